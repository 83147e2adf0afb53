"""The folder of results. It replaces only files that are exactly as marking left them."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

RECORD = ".blackjack-marks"  # a line for every file written: its SHA-256, a space, and its name
_NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class Output:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise ValueError(f"{folder} is a file. --out takes a folder.")
        self.folder = folder
        self._record = folder / RECORD
        text = self._record.read_text("utf-8", "replace") if self._record.exists() else ""
        self._ours = set(text.split("\n"))
        self._written: set[Path] = set()

    def require_unedited(self, *names: str) -> None:
        for name in names:
            if not self._is_free(name):
                raise ValueError(
                    f"{self.folder / name} has been edited, or was not written by this command, "
                    "so nothing was marked. Rename it, or choose another folder with --out."
                )

    def write(self, name: str, content: bytes) -> str:
        """Return the name that was used: "grades (2).csv" if "grades.csv" is edited or open."""
        stem, ending = os.path.splitext(name)
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        for number in count(2):
            path = self.folder / name
            if self._is_free(name) and path not in self._written:
                try:
                    self._save(name, content)
                    break
                except PermissionError:
                    if not path.exists():
                        raise
            name = f"{stem} ({number}){ending}"
        return name

    def remove_leftovers(self) -> None:
        """An earlier run's page must not be taken for one of this run's."""
        written = {str(path).casefold() for path in self._written}
        for path in [*self.folder.glob("*"), *self.folder.glob("feedback/*")]:
            name = path.relative_to(self.folder).as_posix()
            if path.is_file() and str(path).casefold() not in written:
                with suppress(OSError):
                    if self._is_ours(name):
                        path.unlink()

    def _save(self, name: str, content: bytes) -> None:
        line = _line(name, content)
        with self._record.open("a", encoding="utf-8") as record:
            record.write("" if line in self._ours else line + "\n")
        draft = self.folder / f"{RECORD}.part"  # so that no file is ever left half written
        draft.write_bytes(content)
        draft.replace(self.folder / name)
        self._written.add(self.folder / name)

    def _is_free(self, name: str) -> bool:
        return not (self.folder / name).exists() or self._is_ours(name)

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        is_known = any(name.endswith(ending) for ending in (".csv", ".xlsx", ".html"))
        return is_known and path.is_file() and _line(name, path.read_bytes()) in self._ours


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {name}"


def page_names(students: Iterable[str]) -> list[str]:
    """A file name for each student that every system takes, and that no other has in any case."""
    names: dict[str, str] = {}
    for student in students:
        stem = _NOT_ON_WINDOWS.sub("_", student)[:55].strip(" .") or "_"
        name = stem = f"_{stem}" if _DEVICES.match(stem) else stem
        numbers = count(2)
        while name.casefold() in names:
            name = f"{stem} ({next(numbers)})"
        names[name.casefold()] = f"feedback/{name}.html"
    return list(names.values())
