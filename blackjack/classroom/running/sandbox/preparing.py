"""Makes the one folder that the sandbox may read: Pyodide, its libraries and the kit's code.

It holds nothing of a course or a student. It is kept, and made again when the kit changes.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from blackjack.cells import imported_modules, read_cells
from blackjack.classroom.handout.writing import write_files
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.pyodide_release import LOCK, PYODIDE_VERSION, copy_runtime
from blackjack.classroom.running.folders import Folders
from blackjack.classroom.running.sandbox.command import SLOWNESS, deno_command
from blackjack.classroom.running.sandbox.fetching import fetch_runtime
from blackjack.course.course import Course
from blackjack.course.material import Files, module_files, notebooks_in
from blackjack.words import _

LIBRARIES = ["IPython", "matplotlib", "numpy", "tqdm"]  # those that a student's kit has
# Plain Python, so the teacher's own copies serve.
_FOR_THE_KIT, _FOR_SHEETS = ("markupsafe", "polib"), ("comm", "ipywidgets")
_KEPT_UNUSED = 7 * 24 * 3600  # seconds


def in_sandbox(
    limits: WorkerLimits, course: Course, pyodide: Path | None, say: Callable[[str], None]
) -> WorkerLimits:
    """The limits of a worker in the sandbox. Raises ValueError if that cannot start."""
    try:
        folder = _prepared(pyodide, _libraries_for(course), say)
    except (ValueError, OSError, zipfile.BadZipFile) as error:
        message = _("The sandbox cannot start, so nothing was marked. {why}", why=error)
        raise ValueError(message) from None
    return replace(
        limits,
        sandbox=folder,
        statement_seconds=SLOWNESS * limits.statement_seconds,
        exercise_seconds=SLOWNESS * limits.exercise_seconds,
        sheet_seconds=SLOWNESS * limits.sheet_seconds,
    )


def _libraries_for(course: Course) -> list[str]:
    sheets = map(read_cells, notebooks_in("solutions", course.folder))
    modules = imported_modules([cell.source for sheet in sheets for cell in sheet if cell.is_code])
    return sorted({*LIBRARIES, *modules} - sys.stdlib_module_names)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("blackjack-teaching-kit", appauthor=False).resolve()


def _prepared(pyodide: Path | None, modules: list[str], say: Callable[[str], None]) -> Path:
    if not (find_spec("deno") and find_spec("platformdirs")):
        raise ValueError(
            _(
                "It needs Deno. Run this command through start.py, with --sandbox, or install it "
                'in the kit\'s folder: pip install ".[sandbox]"'
            )
        )
    cache, kit = cache_folder(), module_files()
    folder = cache / f"sandbox-{_digest(kit, pyodide, modules)}"
    if not folder.is_dir():
        say(_("Preparing the sandbox in {folder}. That is done only once.", folder=cache))
        _remove_unused(cache)
        if not pyodide:
            fetch_runtime(pyodide := cache / f"pyodide-{PYODIDE_VERSION}", modules)
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="sandbox-", dir=cache, ignore_cleanup_errors=True) as name:
            new = Path(name, "new")
            _fill(new, kit, pyodide, modules)
            _save_memory(new, Folders(Path(name)))
            try:
                new.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another run was quicker
                    raise
    folder.touch()
    return folder


def _installed_files(names: tuple[str, ...]) -> Files:
    files = {}
    for spec in filter(None, map(find_spec, names)):
        module = Path(str(spec.origin))
        top = module.parent if spec.submodule_search_locations else module
        for path in [top] if top.is_file() else top.rglob("*.py"):
            files[path.relative_to(top.parent).as_posix()] = path.read_bytes()
    return files


def _digest(kit: Files, pyodide: Path | None, modules: list[str]) -> str:
    copy = (
        [pyodide.resolve(), pyodide.stat().st_mtime_ns] if pyodide and pyodide.exists() else pyodide
    )
    return hashlib.sha256(repr([kit, copy, modules]).encode()).hexdigest()[:16]


def _remove_unused(cache: Path) -> None:
    for folder in cache.glob("sandbox-*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - _KEPT_UNUSED:
                shutil.rmtree(folder)


def _fill(folder: Path, kit: Files, pyodide: Path, modules: list[str]) -> None:
    copy_runtime(pyodide, folder, modules)
    write_files(folder / "libraries", _installed_files(_FOR_SHEETS))
    for package in json.loads((folder / LOCK).read_bytes())["packages"].values():
        with zipfile.ZipFile(folder / package["file_name"]) as wheel:
            wheel.extractall(folder / "libraries")
        (folder / package["file_name"]).unlink()
    names = " ".join(path.stem for path in (folder / "libraries").iterdir())
    write_files(
        folder / "kit", kit | _installed_files(_FOR_THE_KIT) | {"libraries.txt": names.encode()}
    )
    shutil.copyfile(Path(__file__).with_name("start.mjs"), folder / "start.mjs")
    # Pyodide imports this library for its sockets.
    write_files(folder, {"imports.json": b'{"imports": {"ws": "data:text/javascript,"}}'})


def _save_memory(folder: Path, scratch: Folders) -> None:
    """Loading Python and the kit takes seconds. Going on from their memory does not."""
    scratch.make()
    with (folder / "memory").open("wb") as memory:
        ended = subprocess.run(
            [*deno_command(), "save"],
            cwd=folder,
            env=scratch.environment(),
            stdin=subprocess.DEVNULL,
            stdout=memory,
            stderr=subprocess.PIPE,
        )
    if ended.returncode:
        lines = ended.stderr.decode("utf-8", "replace").splitlines()
        said = " ".join(line for line in lines if line[:1].strip())[-1000:] or ended.returncode
        raise ValueError(_("Deno says: {error}", error=said))
