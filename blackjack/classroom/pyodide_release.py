"""`--pyodide PATH`: copies the part of a Pyodide release that a site or the sandbox needs."""

import json
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from blackjack.words import _

PYODIDE_VERSION, PYODIDE_PYTHON_VERSION = "314.0.8", "3.14"  # as JupyterLite has them

LOCK = "pyodide-lock.json"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
KERNEL_PACKAGES = ("micropip", "ipython")
RELEASE = f"pyodide-{PYODIDE_VERSION}.tar.bz2"


def copy_runtime(source: Path, target: Path, modules: list[str]) -> list[str]:
    """Copy from a folder or an archive. Returns the names of the packages that were copied."""
    if not source.exists():
        raise ValueError(_("{path} does not exist.", path=source))
    if source.is_dir():
        inner = source / "pyodide"  # the archive's own top folder
        return _copy_from(inner if (inner / LOCK).exists() else source, source, target, modules)
    with TemporaryDirectory() as unpacked:
        _unpack(source, Path(unpacked))
        return _copy_from(Path(unpacked), source, target, modules)


def packages_for(modules: list[str], packages: dict[str, Any]) -> list[str]:
    """Those of a lock that a kernel needs to import these modules."""
    imported = [name for name, each in packages.items() if set(each["imports"]) & set(modules)]
    return sorted(with_dependencies([*KERNEL_PACKAGES, *imported], packages))


def with_dependencies(names: Iterable[str], packages: dict[str, Any]) -> set[str]:
    keys = {name.lower().replace("_", "-") for name in names}  # a lock has both spellings
    return keys.union(*(with_dependencies(packages[key]["depends"], packages) for key in keys))


def _unpack(archive_path: Path, folder: Path) -> None:
    try:
        with tarfile.open(archive_path) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    (folder / PurePosixPath(member.name).name).write_bytes(file.read())
    except (tarfile.TarError, EOFError):
        raise ValueError(
            _(
                "{path} is damaged, or is not a tar archive. Download {release}.",
                path=archive_path,
                release=RELEASE,
            )
        ) from None


def _copy_from(folder: Path, source: Path, target: Path, modules: list[str]) -> list[str]:
    if not (folder / LOCK).is_file():
        raise _incomplete(source, LOCK)
    lock = json.loads((folder / LOCK).read_bytes())
    if not lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(
            _("{path} is another version of Pyodide. Use {release}.", path=source, release=RELEASE)
        )
    packages = lock["packages"]
    try:
        names = packages_for(modules, packages)
    except KeyError as missing:
        raise _incomplete(source, missing.args[0]) from None
    target.mkdir(parents=True)
    for file in [*CORE, *(packages[name]["file_name"] for name in names)]:
        if not (folder / file).is_file():
            raise _incomplete(source, file)
        shutil.copyfile(folder / file, target / file)
    lock["packages"] = {name: packages[name] for name in names}
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return names


def _incomplete(source: Path, missing: str) -> ValueError:
    return ValueError(
        _(
            "{path} lacks {name}. Use Pyodide's full release, {release}.",
            path=source,
            name=missing,
            release=RELEASE,
        )
    )
