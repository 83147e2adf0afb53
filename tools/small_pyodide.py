"""Puts together a small Pyodide runtime from npm and PyPI, for the tests of the web site.

    python tools/small_pyodide.py FOLDER

It has what a stock JupyterLite kernel needs, in the versions of Pyodide's own lock file, and NumPy.
It has no matplotlib, because neither registry has that for Pyodide.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from blackjack.classroom.pyodide_release import CORE, KERNEL_PACKAGES, LOCK, with_dependencies

NUMPY = "2.6.0rc1"  # PyPI has no wheel for Pyodide of the lock's own version


def assemble(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lock = fetch_core(folder)
    names = with_dependencies([*KERNEL_PACKAGES, "jedi", "numpy", "tqdm"], lock["packages"])
    packages = {name: lock["packages"][name] for name in sorted(names)}
    packages["numpy"]["version"] = NUMPY
    for wheel in fetch_wheels(packages, lock["info"]["abi_version"], folder):
        package = packages[wheel.name.partition("-")[0].lower().replace("_", "-")]
        package["file_name"] = wheel.name
        package["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
    # The lock comes last: a folder that has it is complete.
    (folder / LOCK).write_text(json.dumps(lock | {"packages": packages}), encoding="utf-8")


def fetch_core(folder: Path) -> Any:
    """Writes Python itself into the folder, and returns the lock."""
    npm = shutil.which("npm") or sys.exit("npm is not installed.")
    with TemporaryDirectory() as scratch:
        subprocess.run([npm, "pack", "-s", f"pyodide@{PYODIDE_VERSION}"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            files = {
                Path(member.name).name: file.read()
                for member in archive
                if (file := archive.extractfile(member))
            }
    for name in CORE:
        (folder / name).write_bytes(files[name])
    return json.loads(files[LOCK])


def fetch_wheels(packages: dict[str, Any], abi: str, folder: Path) -> list[Path]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    target = [f"--python-version={PYODIDE_PYTHON_VERSION}", f"--platform=pyemscripten_{abi}_wasm32"]
    pins = [f"{name}=={package['version']}" for name, package in packages.items()]
    subprocess.run([*pip, *target, f"--dest={folder}", *pins], check=True)
    return list(folder.glob("*.whl"))


if __name__ == "__main__":
    assemble(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
