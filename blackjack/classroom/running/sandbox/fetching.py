"""Fetches the part of Pyodide that the sandbox needs. Each file is checked, and then kept."""

import hashlib
import json
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from blackjack.classroom.pyodide_release import (
    LOCK,
    PYODIDE_VERSION,
    RELEASE,
    packages_for,
)
from blackjack.words import _

CORE_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}"
WHEELS_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full"
# The lock has the hash of each wheel.
SHA256 = {
    LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}


def fetch_runtime(folder: Path, modules: list[str]) -> None:
    """Python itself, and the libraries that have these modules."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, sha256 in SHA256.items():
        _fetch(CORE_ADDRESS, folder / name, sha256)
    packages = json.loads((folder / LOCK).read_bytes())["packages"]
    for name in packages_for(modules, packages):
        _fetch(WHEELS_ADDRESS, folder / packages[name]["file_name"], packages[name]["sha256"])


def _fetch(site: str, path: Path, sha256: str) -> None:
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256:
        return
    address = f"{site}/{path.name}"
    try:
        with urlopen(address, timeout=60) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise _not_fetched(address, str(error)) from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise _not_fetched(address, _("its hash is not the expected one"))
    with TemporaryDirectory(dir=path.parent) as scratch:  # another run may be reading the file
        (whole := Path(scratch, path.name)).write_bytes(content)
        whole.replace(path)


def _not_fetched(address: str, cause: str) -> ValueError:
    return ValueError(
        _(
            "{address} could not be fetched ({cause}). Try again, or download {release} and name "
            "it with --pyodide.",
            address=address,
            cause=cause,
            release=RELEASE,
        )
    )
