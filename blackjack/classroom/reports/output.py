"""Writes into the folder of results. No file is left half written, and no edit is lost."""

import hashlib
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from blackjack.classroom.gradebook.record import Record
from blackjack.words import _

EARLIER = "earlier"  # the folder for files as the teacher saved them
_NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_FILE_NAMES = sys.getfilesystemencoding()  # on an old server, it may be only ASCII
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class Output:
    def __init__(self, record: Record) -> None:
        self.folder = record.folder
        self._record = record
        self._ours: dict[str, list[str]] = record.facts("written")  # the digests of each file
        self.written: list[str] = []
        self.changed: set[str] = set()  # of those, the ones whose content is new
        self.locked: list[str] = []  # open in another program, and so left as they were

    def is_ours(self, name: str, content: bytes) -> bool:
        return _digest(content) in self._ours.get(name, [])

    def write(self, name: str, content: bytes) -> str:
        """Return the name that was used: "Ann (2).html" if the teacher has edited "Ann.html"."""
        stem, ending = os.path.splitext(name)
        numbers = count(2)
        while name in self.written or not self._is_free(name):
            name = f"{stem} ({next(numbers)}){ending}"
        self._save(name, content)
        return name

    def replace(self, name: str, content: bytes) -> bool:
        """Write under this very name. A file that is not ours is first copied to `earlier`."""
        if not self._is_free(name):
            with self._unless_locked(name):
                self._set_aside(name)
        if name not in self.locked:
            self._save(name, content)
        return name not in self.locked

    def keep_copy(self, name: str) -> None:
        with suppress(FileNotFoundError, PermissionError):  # then it is not replaced either
            self._set_aside(name)

    def remove_leftovers(self) -> None:
        """The page of a row that is gone must not be taken for a current one."""
        written = {name.casefold() for name in (*self.written, *self.locked)}
        for name in self._ours:
            if name.casefold() not in written:
                with suppress(OSError, UnicodeError):
                    if self._is_free(name):
                        (self.folder / name).unlink()

    @contextmanager
    def _unless_locked(self, name: str) -> Iterator[None]:
        try:
            yield
        except PermissionError:  # on Windows, while Excel has it open
            self.locked.append(name)

    def _is_free(self, name: str) -> bool:
        path = self.folder / name
        try:
            return not path.exists() or (path.is_file() and self.is_ours(name, path.read_bytes()))
        except PermissionError:
            return False

    def _set_aside(self, name: str) -> None:
        content = (self.folder / name).read_bytes()
        stem, ending = os.path.splitext(os.path.basename(name))
        copies = (self.folder / EARLIER).glob(f"*{_digest(content)[:6]}{ending}")
        if not any(copy.read_bytes() == content for copy in copies):
            date = time.strftime("%Y-%m-%d %H.%M")
            self._put(f"{EARLIER}/{stem} {date} {_digest(content)[:6]}{ending}", content)

    def _save(self, name: str, content: bytes) -> None:
        path = self.folder / name
        with self._unless_locked(name):
            before = path.read_bytes() if path.exists() else b""
            if not self.is_ours(name, content):
                # Both are noted first, so that a kill leaves no file that looks edited.
                kept = [_digest(before)] * self.is_ours(name, before)
                self._ours[name] = [*kept, _digest(content)]
                self._record.save_fact("written", name, self._ours[name])
            if before != content:
                self._put(name, content)
                self.changed.add(name)
            self.written.append(name)

    def _put(self, name: str, content: bytes) -> None:
        path, draft = self.folder / name, self.folder / ".part"
        try:
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(content)
            draft.replace(path)
        except OSError as error:
            if isinstance(error, PermissionError) and path.exists():
                raise
            message = _(
                "{path} could not be written ({cause}). The marks are saved. See whether the disk "
                "is full or read-only, then run `blackjack report` on the folder.",
                path=path,
                cause=error.strerror,
            )
            raise OSError(message) from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def page_names(students: Iterable[str]) -> list[str]:
    """A file name for each student that every system takes, and that no other has in any case."""
    names: dict[str, str] = {}
    for student in students:
        nameable = student.encode(_FILE_NAMES, "replace").decode(_FILE_NAMES)
        stem = _NOT_ON_WINDOWS.sub("_", nameable)[:55].strip(" .") or "_"
        name = stem = f"_{stem}" if _DEVICES.match(stem) else stem
        numbers = count(2)
        while name.casefold() in names:
            name = f"{stem} ({next(numbers)})"
        names[name.casefold()] = f"feedback/{name}.html"
    return list(names.values())
