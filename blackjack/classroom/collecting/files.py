"""Lists the files in a folder. Nothing is changed."""

import io
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from blackjack.classroom import limits
from blackjack.classroom.collecting.notes import MachineFault, Unusable
from blackjack.words import Text, Words, _

SYSTEM_FILE = Text("a hidden file or a backup")
SOFTWARE = Text("installed software")

_SYSTEM_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
# A folder that holds one of these is an environment of Python, or the kit's own module.
_SOFTWARE_SIGNS = ("pyvenv.cfg", "conda-meta/history", "assignment/part1.py")
_MARKS_SIGNS = ("gradebook.sqlite", ".blackjack-marks")


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # inside the download
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    ignored: Words = ""  # why it is nobody's work
    own_name: str = ""  # what the student called it, if the platform has added to that

    @property
    def name(self) -> str:
        return self.own_name or self.path.name

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    def read(self) -> bytes:
        if self.size > limits.MOST_BYTES_IN_FILE:
            raise self.too_large(limits.MOST_BYTES_IN_FILE)
        try:
            with self.open() as stream:
                return stream.read(self.size + 1)  # a zip may understate a size
        except Exception as error:  # each kind of compression has errors of its own
            raise self.unreadable(error) from None

    def too_large(self, most: int) -> Unusable:
        words = Text("{file} is larger than {size} MB.", file=self.name, size=most // limits.MB)
        return Unusable("too-large", words)

    def unreadable(self, error: Exception) -> Unusable | MachineFault:
        """An error of the system has a number. Any other means that the file is damaged."""
        cause = getattr(error, "strerror", None) or str(error)
        words = Text("{file} could not be read ({cause}).", file=self.name, cause=cause)
        return MachineFault(words) if getattr(error, "errno", 0) else Unusable("damaged", words)


def within_limits(files: Iterable[File], source: str) -> list[File]:
    found, size = [], 0
    for file in files:
        found.append(file)
        size += file.size
        if len(found) > limits.MOST_FILES:
            raise ValueError(
                _(
                    "{source} holds more than {most:,} files, the limit.",
                    source=source,
                    most=limits.MOST_FILES,
                )
            )
        if size > limits.MOST_BYTES_IN_ALL:
            raise ValueError(
                _(
                    "{source} holds more than {most} GB of files, the limit.",
                    source=source,
                    most=limits.MOST_BYTES_IN_ALL // (1000 * limits.MB),
                )
            )
    return sorted(found, key=lambda file: file.path)


def files_in_folder(top: Path, out: Path | None) -> Iterator[File]:
    folders = [top]
    for folder in folders:  # the list grows while we walk it
        for path in folder.iterdir():
            inner = tidy(path.relative_to(top).as_posix())
            if _is_system(inner.name):
                yield File(inner, ignored=SYSTEM_FILE)
            elif not path.is_dir():
                yield on_disk(path, inner)
            elif why := _why_not_entered(path, out):
                yield File(inner, ignored=why)
            else:
                folders.append(path)


def _why_not_entered(folder: Path, out: Path | None) -> Words:
    if not os.access(folder, os.R_OK | os.X_OK):
        return Text("a folder that may not be read")
    is_out = out and folder.resolve() == out.resolve()
    if is_out or any((folder / sign).exists() for sign in _MARKS_SIGNS):
        return Text("a folder of marks")
    if folder.is_symlink():
        return Text("a link to a folder, which is not followed")
    return SOFTWARE if any((folder / sign).exists() for sign in _SOFTWARE_SIGNS) else ""


def on_disk(path: Path, inner: PurePosixPath) -> File:
    if not path.is_file():
        return File(inner, ignored=Text("a broken link or no ordinary file"))
    return File(inner, path.stat().st_size, lambda: path.open("rb"))


def without_clutter(files: list[File]) -> Iterator[File]:
    """For a zip's files. A folder of software, with its thousands, is listed as one."""
    software = {
        file.path.parents[sign.count("/")]
        for file in files
        for sign in _SOFTWARE_SIGNS
        if str(file.path).endswith(f"/{sign}")
    }
    yield from (File(folder, ignored=SOFTWARE) for folder in sorted(software))
    inside = tuple(f"{folder}/" for folder in software)
    for file in files:
        if not str(file.path).startswith(inside):
            is_system = any(map(_is_system, file.path.parts))
            yield replace(file, size=0, ignored=SYSTEM_FILE) if is_system else file


def tidy(name: str) -> PurePosixPath:
    # A Mac stores a letter and its accent apart.
    return PurePosixPath(unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode()))


def _is_system(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES
