"""Finds the students in files that no platform has named.

The folders and the file's own name each may name a person. Which of them does is told from the
sheets: one person hands in a sheet once or twice, and a class many times.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity, plain
from blackjack.classroom.collecting.labels import (
    is_nobodys,
    looks_like_a_full_name,
    looks_like_work,
    name_in,
    stem,
)
from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.collecting.notes import MachineFault, Note, Unusable
from blackjack.classroom.collecting.students import Student
from blackjack.course.course import Course
from blackjack.words import Text

MOST_NAMES = 3  # under which one student's folder may hold the same sheet
MOST_COPIES = 6

NAMELESS = Note(
    "nameless",
    Text("The file's name does not say whose it is. Name it after the student, and mark it again."),
)
_OWN_COPY = re.compile(r"-Copy\d+$")  # as Jupyter duplicates a notebook
_CLASS_NAME = re.compile(r"(\D+ )?\d{1,2}\.? ?\w?")  # 4B, 2.A, Group 3


@dataclass(frozen=True)
class Entry:
    file: File
    names: tuple[str, ...]  # that are still to be looked at, the outermost first
    ends_in_file: bool  # the last of them is the file's own
    is_work: bool

    @property
    def first(self) -> str:
        return self.names[0] if self.names else ""


class ByHand:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._sheet_in = cache(self._read_sheet)

    def students(self, files: list[File], source: str) -> list[Student]:
        """`source` is the name of the folder or zip that holds the files, if any."""
        return self._in_outer_folder(list(map(self._entry, files)), source, is_source=True)

    def is_class(self, files: list[File], source: str) -> bool:
        return self._is_class(source, list(map(self._entry, files)))

    def _entry(self, file: File) -> Entry:
        is_work = looks_like_work(file) or (len(file.path.parts) == 1 and self._sheet_in(file) > 0)
        own = name_in(file.path.name) if is_work else ""
        folders = [name for name in file.path.parts[:-1] if not is_nobodys(name)]
        return Entry(file, (*folders, own) if own else tuple(folders), bool(own), is_work)

    def _in_outer_folder(self, entries: list[Entry], name: str, is_source: bool) -> list[Student]:
        """A folder with nothing beside it is one student's, or lies around the class."""
        work = [entry for entry in entries if entry.is_work]
        inner = {entry.first for entry in work}
        if not work:
            return [] if is_source else [_student(name, entries)]
        if len(inner) == 1 and (only := work[0].first):
            is_file = all(entry.ends_in_file and len(entry.names) == 1 for entry in work)
            if not is_file:
                return self._in_outer_folder(_by_first_name(entries)[only], only, False)
            is_folders = not is_source or plain(only) in map(plain, name.split())
            if not (is_folders and self._copies(work) > 1 and _CLASS_NAME.fullmatch(name)):
                return [_student(name if is_folders else only, entries)]
        unnamed = [entry for entry in work if not entry.first]
        is_mostly_unnamed = 2 * self._sheets(unnamed) >= max(1, self._sheets(work))
        most_copies = self._most_copies(name, work)
        if (inner == {""} or is_mostly_unnamed) and self._copies(work) <= most_copies:
            if name and not is_nobodys(name):
                return [_student(name, entries)]
            if inner == {""} or most_copies > 1:
                return [_nameless(name or stem(work[0].file.name), entries)]
        return self._in_class(entries)

    def _most_copies(self, name: str, work: list[Entry]) -> int:
        """How often a folder may hold one sheet, and still be one student's."""
        sheets = Counter(sheet for sheet, entry in self._with_sheets(work))
        if _CLASS_NAME.fullmatch(name):
            return 1
        is_handout = any(entry.file.path.parent.name == "exercises" for entry in work)
        # A class hands in every sheet several times, and one student only the sheet at hand.
        is_mostly_single = 2 * list(sheets.values()).count(1) >= max(1, len(sheets))
        if (
            is_handout
            and is_mostly_single
            and sum(bool(entry.first) for entry in work) <= MOST_NAMES
        ):
            return MOST_COPIES
        is_unnamed = not any(entry.first for entry in work)
        is_a_persons = looks_like_a_full_name(name) or (is_mostly_single and len(sheets) > 2)
        return 2 if (is_handout and not is_nobodys(name)) or (is_unnamed and is_a_persons) else 1

    def _in_class(self, entries: list[Entry]) -> list[Student]:
        folders = _by_first_name(entries)
        loose = [entry for entry in folders.pop("", []) if entry.is_work]
        students = [_nameless(stem(str(entry.file.path)), [entry]) for entry in loose]
        all_are_classes = all(self._people(inside) > 1 for inside in folders.values())
        for name, inside in folders.items():
            if all_are_classes or self._is_class(name, inside):
                students += self._in_class(inside)
            else:
                students.append(_student(name, inside))
        return students

    def _is_class(self, name: str, entries: list[Entry]) -> bool:
        if (is_nobodys(name) or _CLASS_NAME.fullmatch(name)) and self._people(entries) > 1:
            return True
        if _CLASS_NAME.fullmatch(name) and self._copies(entries) > 1:
            return True
        return self._people(entries) > MOST_NAMES or self._copies(entries) > MOST_COPIES

    def _people(self, entries: list[Entry]) -> int:
        """Under how many names the same sheet comes."""
        found = {(sheet, entry.first) for sheet, entry in self._with_sheets(entries) if entry.first}
        return max(Counter(sheet for sheet, name in found).values(), default=0)

    def _copies(self, entries: list[Entry]) -> int:
        """How often the same sheet comes. A copy beside the handout's own folder adds nothing."""
        found = {
            (sheet, file.parent.name == "exercises", _OWN_COPY.sub("", stem(str(file))))
            for sheet, entry in self._with_sheets(entries)
            for file in [entry.file.path]
        }
        return max(Counter(each[:2] for each in found).values(), default=0)

    def _with_sheets(self, entries: list[Entry]) -> list[tuple[int, Entry]]:
        work = [entry for entry in entries if entry.is_work]
        if len(work) < 2:
            return []  # nothing can come twice, so nothing needs reading
        return [(sheet, entry) for entry in work if (sheet := self._sheet_in(entry.file))]

    def _sheets(self, entries: list[Entry]) -> int:
        return sum(self._sheet_in(entry.file) > 0 for entry in entries)

    def _read_sheet(self, file: File) -> int:
        try:
            return 0 if file.is_zip else read_notebook(file.read(), self._course, file.name).sheet
        except (Unusable, MachineFault):
            return 0  # the cause is told when the file is marked


def _by_first_name(entries: list[Entry]) -> dict[str, list[Entry]]:
    folders = defaultdict(list)
    for entry in entries:
        folders[entry.first].append(replace(entry, names=entry.names[1:]))
    return folders


def _student(name: str, entries: list[Entry]) -> Student:
    return Student(name, Identity((name,)), files=[entry.file for entry in entries])


def _nameless(name: str, entries: list[Entry]) -> Student:
    return replace(_student(name, entries), identity=Identity(), notes=[NAMELESS])
