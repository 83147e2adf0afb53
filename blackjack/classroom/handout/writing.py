"""Writes a handout's files as a zip or a folder: all of them or none, and over nobody's work."""

import io
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path

from blackjack.course.material import Files
from blackjack.words import _


def is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def write_files(target: Path, files: Files) -> None:
    if is_zip(target):
        _require_free(target, None)
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        _write_all({target: packed.getvalue()})
        return
    if target.is_file():
        raise ValueError(
            _("{file} is a file. Name a folder, or a zip that ends in .zip.", file=target)
        )
    for path, content in files.items():
        _require_free(target / path, content)
    _write_all({target / path: files[path] for path in files if not (target / path).exists()})


def undated_zip(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files:
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _require_free(path: Path, content: bytes | None) -> None:
    if path.exists() and (content is None or path.read_bytes() != content):
        raise ValueError(
            _("{file} exists already, so nothing was written. Choose another name.", file=path)
        )


def _write_all(new_files: dict[Path, bytes]) -> None:
    """Half a handout, as a full disk leaves it, would be in the way of the next try."""
    new_folders = {folder for path in new_files for folder in path.parents if not folder.exists()}
    try:
        for path, content in new_files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except BaseException:
        for path in filter(Path.is_file, new_files):
            path.unlink()
        for folder in new_folders:
            shutil.rmtree(folder, ignore_errors=True)
        raise
