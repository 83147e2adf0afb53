"""Marks everything that one student has handed in."""

from dataclasses import dataclass, field
from threading import Event

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.hand_in import read_hand_in
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.collecting.notes import Unusable
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.limits import Limits
from blackjack.classroom.running.supervisor import Checked, check_notebook
from blackjack.course.course import Course
from blackjack.course.tasks import EXERCISES
from blackjack.tutor.result import NOT_STARTED, PASSED

MOST_NOTES = 5  # of one kind, in the gradebook


@dataclass
class Row:
    """The little that is kept of a student until the gradebook and the report are written."""

    name: str
    notes: list[str] = field(default_factory=list)  # for the teacher
    file_notes: list[str] = field(default_factory=list)  # for the student too
    states: dict[str, str] = field(default_factory=dict)  # by exercise
    mistakes: dict[str, tuple[str, str]] = field(default_factory=dict)  # its name, and advice
    files: list[tuple[str, str]] = field(default_factory=list)  # each with what became of it
    page: str = ""
    finished: bool = True

    def points(self, bonus: bool = False) -> int:
        passed = (name for name, state in self.states.items() if state == PASSED)
        return sum(EXERCISES[name].bonus == bonus for name in passed)


@dataclass
class Sheet:
    """One notebook, marked."""

    file: File
    notebook: Notebook
    checked: Checked

    def points(self, bonus: bool = False) -> int:
        results = self.checked.results.values()
        return sum(each.passed for each in results if EXERCISES[each.name].bonus == bonus)

    def score(self) -> str:
        """Such as "4 of 5, bonus 1 of 4"."""
        kinds = [EXERCISES[name].bonus for name in self.checked.results]
        bonus = f", bonus {self.points(True)} of {kinds.count(True)}" if any(kinds) else ""
        return f"{self.points()} of {kinds.count(False)}{bonus}"

    def started(self) -> int:
        return sum(each.state != NOT_STARTED for each in self.checked.results.values())

    def notes(self) -> list[str]:
        return list(map(str, self.checked.notes))


def mark_student(
    course: Course, student: Student, limits: Limits, cancel: Event
) -> tuple[Row, list[Sheet]]:
    """The student's row, and the sheets that count."""
    row = Row(student.name, list(map(str, student.notes)))
    sheets: list[Sheet] = []
    hand_in = read_hand_in(student, course)
    problems = [(file, str(note)) for file, note in hand_in.problems]
    row.files += [(str(file.path), str(why)) for file, why in hand_in.passed_over]
    for file, notebook in hand_in.sheets:
        try:
            sheets.append(Sheet(file, notebook, check_notebook(course, notebook, limits, cancel)))
        except Unusable as problem:
            problems.append((file, str(problem)))
    counted = _those_that_count(sheets, row)
    for sheet in counted:
        _enter(sheet, row)
    _note_problems(problems, row)
    row.notes += row.file_notes
    return row, counted


def _those_that_count(sheets: list[Sheet], row: Row) -> list[Sheet]:
    """Of two copies the better counts, since few downloads tell which is the later."""
    counted = []
    has_worked = any(sheet.started() for sheet in sheets)
    for number in sorted({sheet.notebook.sheet for sheet in sheets}):
        copies = [sheet for sheet in sheets if sheet.notebook.sheet == number]
        *others, best = sorted(copies, key=lambda s: (s.points(), s.points(True), s.started()))
        for other in others:
            fate = f"sheet {number}, {other.score()}: another copy counts"
            row.files.append((str(other.file.path), fate))
        if others:
            row.file_notes.append(
                f"Sheet {number} was handed in {len(copies)} times. The best counts: "
                f"{best.file.path.name}."
            )
        if has_worked and not best.started():
            # Whoever hands in their whole folder must not add next week's columns.
            row.files.append((str(best.file.path), f"sheet {number}, not started"))
            row.file_notes.append(f"Sheet {number} is not started.")
        else:
            counted.append(best)
    return counted


def _enter(sheet: Sheet, row: Row) -> None:
    number = sheet.notebook.sheet
    row.files.append((str(sheet.file.path), f"sheet {number}, {sheet.score()}"))
    row.notes += _at_most([f"Sheet {number}: {note}" for note in sheet.notes()])
    for name, result in sheet.checked.results.items():
        row.states[name] = result.state
        if result.state not in (PASSED, NOT_STARTED):
            advice = str(result.failure.advice).rpartition("\n")[2]
            row.mistakes[name] = result.failure.mistake, advice[:400]


def _note_problems(problems: list[tuple[File, str]], row: Row) -> None:
    row.files += [(str(file.path), problem) for file, problem in problems]
    row.file_notes += _at_most([problem for file, problem in problems])
    if row.files and not row.states and not problems:
        row.file_notes.append("No notebook was handed in.")


def _at_most(notes: list[str]) -> list[str]:
    more = len(notes) - MOST_NOTES
    return notes if more <= 1 else [*notes[:MOST_NOTES], f"And {more} more like these."]
