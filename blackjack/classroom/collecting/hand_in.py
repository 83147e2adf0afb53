"""Finds the sheets among the files of one student."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from blackjack.classroom import limits
from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.notebook import Notebook, read_notebook
from blackjack.classroom.collecting.notes import Note, Unusable
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.collecting.zips import ANY_BYTES, files_in_zip
from blackjack.course.course import Course
from blackjack.words import Text, Words

# A sheet may import or open such a file.
_HELPERS = (".py", ".txt", ".csv", ".json")
# Beside a sheet these need no note: they are the rest of the student's working folder.
_HARMLESS = ("lesson", "no-exercise", "not-a-notebook")


@dataclass
class HandIn:
    sheets: list[tuple[File, Notebook]] = field(default_factory=list)
    problems: list[tuple[File, Note]] = field(default_factory=list)
    passed_over: list[tuple[File, Words]] = field(default_factory=list)


def read_hand_in(student: Student, course: Course) -> HandIn:
    """Raises MachineFault if the system cannot read a file."""
    reader = _Reader(course)
    for file in student.files:
        reader.take(file)
    found = HandIn(passed_over=reader.passed_over)
    for file, notebook in reader.sheets:
        found.sheets.append((file, replace(notebook, beside=reader.helpers[file.path.parent])))
    for file, note in reader.problems:
        if found.sheets and note.id in _HARMLESS and not _is_named_as_sheet(file, note):
            found.passed_over.append((file, note.words))
        else:
            found.problems.append((file, note))
    return found


def _is_named_as_sheet(file: File, note: Note) -> bool:
    return note.id == "not-a-notebook" and ".ipynb" in file.name


class _Reader(HandIn):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.helpers: dict[PurePosixPath, dict[str, bytes]] = defaultdict(dict)
        self._course = course
        self._room = limits.MOST_BYTES_BESIDE

    def take(self, file: File, may_be_zip: bool = True) -> None:
        try:
            if file.ignored:
                self.passed_over.append((file, file.ignored))
            elif file.is_zip and may_be_zip:
                self._take_zip(file)
            else:
                self._take_file(file)
        except Unusable as problem:
            self.problems.append((file, problem.note))

    def _take_zip(self, file: File) -> None:
        if file.size > limits.MOST_BYTES_IN_OWN_ZIP:
            raise file.too_large(limits.MOST_BYTES_IN_OWN_ZIP)
        try:
            self._take_members(file, "utf-8")
        except UnicodeError:
            self._take_members(file, ANY_BYTES)  # these names decide nothing

    def _take_members(self, file: File, encoding: str) -> None:
        with files_in_zip(file, encoding) as members:
            if not members:
                raise Unusable("empty", Text("{file} is empty.", file=file.name))
            if sum(not each.ignored for each in members) > limits.MOST_FILES_IN_OWN_ZIP:
                words = Text(
                    "{file} holds more than {most:,} files.",
                    file=file.name,
                    most=limits.MOST_FILES_IN_OWN_ZIP,
                )
                raise Unusable("too-many-files", words)
            # In the zip's own order, because going back in a zip inside a zip is slow.
            for member in members:
                self.take(replace(member, path=file.path / member.path), may_be_zip=False)

    def _take_file(self, file: File) -> None:
        content = file.read()
        if file.name.lower().endswith(_HELPERS) and len(content) <= self._room:
            self.helpers[file.path.parent][file.name] = content
            self._room -= len(content)
        notebook = read_notebook(content, self._course, file.name)
        if len(self.sheets) == limits.MOST_SHEETS_OF_STUDENT:
            words = Text(
                "{file} is past the limit of {most} sheets for one student.",
                file=file.name,
                most=limits.MOST_SHEETS_OF_STUDENT,
            )
            raise Unusable("too-many-sheets", words)
        self.sheets.append((file, notebook))
