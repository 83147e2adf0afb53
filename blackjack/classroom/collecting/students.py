"""Tells from its path whose a file is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from blackjack.classroom.collecting.files import File, Unusable
from blackjack.classroom.collecting.notebook import read_notebook

_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"(.+_.+?)_attempt_\d{4}(?:-\d\d){5}")
_CANVAS = re.compile(r"(.+?)(_LATE|_late)?_(\d+)_(\d+)_.")
# Names that say what a file or a folder holds, not whose it is.
_NOBODYS = re.compile(
    r"(sheet|untitled|exercises|notebooks|solutions|submissions|blackjack(-\w+)?|\d_[a-z_]+)"
    r"[\d _()-]*(copy[\d ]*)?",
    re.IGNORECASE,
)
_SHEET_IN_NAME = re.compile(r"^sheet ?\d[ _-]+|[ _-]+sheet ?\d$", re.IGNORECASE)
_ENDINGS = re.compile(r"(\.ipynb)?(\.[a-z]\w{0,4})?$", re.IGNORECASE)
_HANDED_IN = (".ipynb", ".py", ".pdf", ".doc", ".docx", ".html", ".zip", ".rar", ".7z")
_TEACHERS = ("readme", "index", "roster")


@dataclass
class Student:
    name: str
    number: str = ""  # the platform's, which tells namesakes apart
    files: list[File] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def sort_by_student(files: list[File]) -> tuple[list[Student], list[tuple[str, str]]]:
    """The students, and the files that are nobody's, each with the reason."""
    strays = [(str(file.path), file.ignored) for file in files if file.ignored]
    files = [file for file in files if not file.ignored]
    depth = _wrapping_folders([file.path.parts for file in files if not _is_paperwork(file)])
    title = _blackboard_title(files)
    students: dict[tuple[str, str], Student] = {}
    for file in files:
        parts = file.path.parts[depth:] or (file.path.name,)
        found = _from_platform(parts, title)
        if not found and len(parts) == 1 and _is_paperwork(file) and not _is_sheet(file):
            strays.append((str(file.path), "not a notebook, and in no student's folder"))
            continue
        found = found or Student(_from_folders(parts))
        student = students.setdefault((found.name, found.number), found)
        student.files.append(file)
        student.notes += [note for note in found.notes if note not in student.notes]
    return list(students.values()), strays


def tell_namesakes_apart(students: list[Student]) -> None:
    counts = Counter(student.name.casefold() for student in students)
    seen: Counter[str] = Counter()
    for student in students:
        key = student.name.casefold()
        if counts[key] > 1:
            seen[key] += 1
            student.notes.append(f"{counts[key]} students are called {student.name}.")
            student.name += f" ({student.number or seen[key]})"


def _from_platform(parts: tuple[str, ...], blackboard_title: int) -> Student | None:
    for part in parts:
        if found := _MOODLE.match(part):
            return Student(found[1], found[2])
        if found := _BLACKBOARD.match(part):
            return Student("_".join(found[1].split("_")[blackboard_title:]) or found[1])
    for depth, part in enumerate(parts):
        found = _CANVAS.match(part)
        # In a student's folder, "work_2026_01_30.ipynb" holds a date, not Canvas's numbers.
        if found and not _NOBODYS.fullmatch(found[1]) and (depth == 0 or len(found[4]) > 4):
            return Student(found[1], found[3], notes=["Handed in late."] if found[2] else [])
    return None


def _blackboard_title(files: list[File]) -> int:
    """How many words of "title_login" are the title. Both may hold underscores."""
    matches = [_BLACKBOARD.match(part) for file in files for part in file.path.parts]
    names = [found[1].split("_") for found in matches if found]
    if not names:
        return 0
    return max(1, min(_shared_start(names), min(map(len, names)) - 1))


def _shared_start(rows: Sequence[Sequence[str]]) -> int:
    """For how many words all the rows begin alike."""
    columns = zip(*rows, strict=False)
    return len(list(takewhile(lambda words: len(set(words)) == 1, columns)))


def _from_folders(parts: tuple[str, ...]) -> str:
    names = [*parts[:-1], _bare(parts[-1])]
    return next((name for name in names if not _NOBODYS.fullmatch(name)), names[0])


def _bare(filename: str) -> str:
    return _SHEET_IN_NAME.sub("", _ENDINGS.sub("", filename, count=1)).strip() or filename


def _wrapping_folders(paths: list[tuple[str, ...]]) -> int:
    """How many folders lie around the whole class. One student's own folder is not among them."""
    for depth in range(_shared_start([path[:-1] for path in paths]), 0, -1):
        inside = [path[depth:] for path in paths]
        folders = {name for path in inside for name in path[:-1]}
        named = {name for name in map(_from_folders, inside) if not _NOBODYS.fullmatch(name)}
        if len(named) > 1 or named & folders:
            above = paths[0][:depth]
            return 0 if _from_platform(above, 1) else depth
    return 0


def _is_paperwork(file: File) -> bool:
    name = file.path.name.lower()
    return name.startswith(_TEACHERS) or not (name.endswith(_HANDED_IN) or ".ipynb" in name)


def _is_sheet(file: File) -> bool:
    try:
        read_notebook(file.read())
    except Unusable:
        return False
    return True
