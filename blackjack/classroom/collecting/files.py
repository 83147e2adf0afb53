"""Lists the files in a zip or a folder. Nothing is unpacked, and nothing is changed."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from blackjack.classroom import limits
from blackjack.classroom.reports.output import RECORD

_SYSTEM_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
SYSTEM_FILE = "a hidden file or a backup"


class Unusable(ValueError):
    """One file cannot be marked. The message goes on from its name: "is empty"."""


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # inside the submissions
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    ignored: str = ""  # why it is nobody's work

    def read(self) -> bytes:
        most = limits.MOST_BYTES_IN_FILE
        if self.size > most:
            raise Unusable(f"is larger than {most // limits.MB} MB")
        try:
            with self.open() as stream:
                return stream.read(self.size + 1)  # a zip may understate a size
        except Exception as error:  # each kind of compression has errors of its own
            cause = getattr(error, "strerror", None) or error
            raise Unusable(f"could not be read ({cause})") from None


@contextmanager
def files_in(source: Path, out: Path) -> Iterator[list[File]]:
    if not source.exists():
        raise ValueError(f"There is no file or folder called {source}.")
    if source.is_dir():
        yield _within_limits(_walk(source, out.resolve()), source)
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with _open_zip(source) as archive:
            yield _within_limits(_members(archive, source), source)
    else:
        yield [_on_disk(source, _tidy(source.name))]


def files_in_own_zip(file: File) -> list[File]:
    """What a student has zipped. Trouble here is that student's alone."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read()))
        if len(archive.infolist()) > limits.MOST_FILES_IN_OWN_ZIP:
            raise Unusable(f"holds more than {limits.MOST_FILES_IN_OWN_ZIP:,} files")
        members = list(_members(archive, "it"))
    except Unusable:
        raise
    except Exception as error:
        raise Unusable(f"is a zip that cannot be used ({error})") from None
    return [File(file.path / each.path, each.size, each.open, each.ignored) for each in members]


def _within_limits(files: Iterable[File], source: Path) -> list[File]:
    found, size = [], 0
    for file in files:
        found.append(file)
        size += file.size
        if len(found) > limits.MOST_FILES:
            raise ValueError(f"{source} holds more than {limits.MOST_FILES:,} files, the limit.")
        if size > limits.MOST_BYTES_IN_ALL:
            gigabytes = limits.MOST_BYTES_IN_ALL // (1000 * limits.MB)
            raise ValueError(f"{source} holds more than {gigabytes} GB of files, the limit.")
    return sorted(found, key=lambda file: file.path)


def _walk(top: Path, out: Path) -> Iterator[File]:
    folders = [top]
    for folder in folders:  # the list grows while we walk it
        for path in folder.iterdir():
            inner = _tidy(path.relative_to(top).as_posix())
            if _is_system(inner):
                yield File(inner, ignored=SYSTEM_FILE)
            elif not path.is_dir():
                yield _on_disk(path, inner)
            elif not os.access(path, os.R_OK | os.X_OK):
                yield File(inner, ignored="a folder that may not be read")
            elif path.resolve() == out or (path / RECORD).exists():
                yield File(inner, ignored="a folder of marks")
            elif path.is_symlink():
                yield File(inner, ignored="a link to a folder, which is not followed")
            else:
                folders.append(path)


def _on_disk(path: Path, inner: PurePosixPath) -> File:
    if not path.is_file():
        return File(inner, ignored="a broken link or no ordinary file")
    return File(inner, path.stat().st_size, lambda: path.open("rb"))


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise ValueError(f"{source} is damaged or is not a zip. Download it again.") from None


def _members(archive: zipfile.ZipFile, source: object) -> Iterator[File]:
    for member in archive.infolist():
        path = _tidy(_name_of(member).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
            raise ValueError(f"{source} is refused: the path {path} leads out of its folder.")
        if member.flag_bits & 1:
            raise ValueError(f"{source} is locked with a password. Unpack it first.")
        if path.parts and not member.filename.endswith(("/", "\\")):
            ignored = SYSTEM_FILE if _is_system(path) else ""
            yield File(path, member.file_size, partial(archive.open, member), ignored)


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and zipfile then reads them as DOS."""
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _tidy(name: str) -> PurePosixPath:
    # A Mac also stores a letter and its accent apart.
    return PurePosixPath(unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode()))


def _is_system(path: PurePosixPath) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_NAMES for part in path.parts)
