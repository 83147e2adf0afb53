"""Finds the sheets among the files of one student."""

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
        found.sheets.append((file, reader.with_helpers(notebook, file.path.parent)))
    for file, note in reader.problems:
        is_large_helper = note.id == "too-much-code" and file.name.endswith(_HELPERS)
        is_harmless = is_large_helper or note.id in _HARMLESS
        if found.sheets and is_harmless and not _is_named_as_sheet(file, note):
            found.passed_over.append((file, note.words))
        else:
            found.problems.append((file, note))
    return found


def _is_named_as_sheet(file: File, note: Note) -> bool:
    return note.id == "not-a-notebook" and ".ipynb" in file.name


def _left_out(file: File) -> Note:
    words = Text(
        "{file} was not there when the sheet ran: the files beside it are more than {size} MB.",
        file=file.name,
        size=limits.MOST_BYTES_BESIDE // limits.MB,
    )
    return Note("no-room", words)


class _Reader(HandIn):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self._course = course
        self._helpers: dict[File, bytes] = {}
        self._left_out: list[File] = []

    def with_helpers(self, notebook: Notebook, folder: PurePosixPath) -> Notebook:
        beside = {f.name: each for f, each in self._helpers.items() if f.path.parent == folder}
        notes = [_left_out(file) for file in self._left_out if file.path.parent == folder]
        return replace(notebook, beside=beside, notes=(*notebook.notes, *notes))

    def _keep_helper(self, file: File, content: bytes) -> None:
        """Where there is no room for all, data goes before modules, and the largest first."""
        helpers, room = self._helpers, limits.MOST_BYTES_BESIDE
        helpers[file] = content
        while sum(map(len, helpers.values())) > room:
            last = max(helpers, key=lambda f: (f.size > room, not f.name.endswith(".py"), f.size))
            self._left_out.append(last)
            del helpers[last]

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
        if file.name.lower().endswith(_HELPERS):
            self._keep_helper(file, content)
        notebook = read_notebook(content, self._course, file.name)
        if len(self.sheets) == limits.MOST_SHEETS_OF_STUDENT:
            words = Text(
                "{file} is past the limit of {most} sheets for one student.",
                file=file.name,
                most=limits.MOST_SHEETS_OF_STUDENT,
            )
            raise Unusable("too-many-sheets", words)
        self.sheets.append((file, notebook))
