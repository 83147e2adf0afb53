"""Teams: `Submitted files/Ann Lee/Sheet 1/Version 1/sheet1.ipynb`, beside `Working files`."""

import re
from collections import defaultdict
from dataclasses import replace

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.collecting.platforms.reader import Owned
from blackjack.classroom.collecting.students import Student
from blackjack.words import Text

NOT_TURNED_IN = Note(
    "not-turned-in", Text("Nothing was turned in on Teams, so the working files were marked.")
)
_VERSION = re.compile(r"[^\W\d_]+ ?\d{1,3}")  # the word is translated

Folder = tuple[str, ...]


def read(files: list[File]) -> list[Owned]:
    submitted = _folders_called("submitted files", files) or _folders_with_versions(files)
    working = _folders_called("working files", files)
    if not working:  # in another language, it is the folder beside, with the same students
        names = {name for file in files if (name := _owner(file, submitted))}
        working = {
            file.path.parts[: len(folder)]
            for folder in submitted
            for file in files
            if folder and file.path.parts[: len(folder) - 1] == folder[:-1]
            if names.intersection(file.path.parts[len(folder) : len(folder) + 1])
        } - submitted
    turned_in = {_owner(file, submitted) for file in files} - {""}
    owned = []
    for file in files:
        if name := _owner(file, submitted):
            owned.append(Owned(file, Student.called(name)))
        elif (name := _owner(file, working)) in turned_in:
            owned.append(Owned(replace(file, ignored=Text("not turned in")), Student.called(name)))
        elif name:
            owned.append(Owned(file, replace(Student.called(name), notes=[NOT_TURNED_IN])))
    return owned


def _owner(file: File, folders: set[Folder]) -> str:
    parts = file.path.parts
    return next((parts[n] for n in range(len(parts) - 1) if parts[:n] in folders), "")


def _folders_called(name: str, files: list[File]) -> set[Folder]:
    return {
        file.path.parts[: depth + 1]
        for file in files
        for depth, part in enumerate(file.path.parts[:-3])
        if part.lower() == name
    }


def _folders_with_versions(files: list[File]) -> set[Folder]:
    """Where several students have an assignment of the same name, with versions in it."""
    students = defaultdict(set)
    for file in files:
        if len(file.path.parts) > 3 and _VERSION.fullmatch(file.path.parts[-2]):
            *folder, name, assignment, version = file.path.parts[:-1]
            is_first = version.endswith("1")
            students[tuple(folder), assignment].update([name] * is_first)
    sizes = defaultdict(list)
    for (top, _assignment), names in students.items():
        sizes[top].append(len(names))
    return {top for top, counts in sizes.items() if min(counts) > 1}
