"""One student's page: their marks, their code, what the check says, and the next hint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from blackjack import words
from blackjack.classroom.gradebook.marks import Gradebook, Row, SheetMark
from blackjack.classroom.gradebook.notes import file_notes, spoken
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.page import as_bytes, lines_of, render
from blackjack.course.course import Course
from blackjack.course.headings import OF_THE_TERM, comment_heading, sheet_heading
from blackjack.tutor.display import CodeLine, paragraphs
from blackjack.tutor.result import NOT_STARTED, PASSED, Result

MOST_NOTES = 50


@dataclass
class _Task:
    name: str
    state: str
    bonus: bool
    result: Markup = Markup("")
    code: Sequence[CodeLine] = ()
    is_shown_above: bool = False
    hint: Markup = Markup("")
    hint_number: int = 0
    hint_count: int = 0


def has_feedback(row: Row) -> bool:
    return bool(row.files or row.versions or row.member.typed or row.member.old_note)


def language_of(row: Row, course: Course) -> str:
    """That of the student's latest sheet."""
    sheets = [mark.counted for mark in row.sheets.values() if mark.counted]
    return _known(sheets[-1].language if sheets else "", course)


def _known(language: str, course: Course) -> str:
    return language if language in words.languages() else course.language


def feedback_page(row: Row, book: Gradebook, record: Record, first: list[int]) -> bytes:
    """The sheets named in `first` come first."""
    body = feedback_body(row, book, record, first)
    with words.speaking(language_of(row, book.course)):
        return as_bytes(render("feedback.html", name=row.name, body=body))


def feedback_body(row: Row, book: Gradebook, record: Record, first: list[int]) -> Markup:
    typed, language = row.member.typed, language_of(row, book.course)
    sheets = []
    for mark in sorted(row.sheets.values(), key=lambda mark: mark.number not in first):
        with words.speaking(
            _known(mark.counted.language, book.course) if mark.counted else language
        ):
            sheets.append(_sheet(mark, typed, book.course, record))
    with words.speaking(language):
        notes = file_notes(book, row)
        if row.member.old_note and not row.versions and row.files:
            notes.append(row.member.old_note)  # why an old folder has no sheet of theirs
        values = {
            "row": row,
            "sheets": sheets,
            "notes": notes,
            "comment": typed.get("comment", ""),
            "is_adjusted": any(heading in typed for heading in (*OF_THE_TERM, "grade")),
        }
        return Markup(render("student.html", **values))


def _sheet(mark: SheetMark, typed: dict[str, Any], course: Course, record: Record) -> Markup:
    work = record.work(mark.counted) if mark.counted else {}
    states = mark.counted.states if mark.counted else {}
    tasks = [_Task(n, states[n], course.tasks[n].bonus) for n in mark.earned if n in states]
    # What still needs work comes first.
    answers = sorted(tasks, key=lambda task: task.state == PASSED) if "results" in work else []
    shown: set[str] = set()
    for task in answers:
        _fill(task, work, course, shown)
    values = {
        "mark": mark,
        "tasks": tasks,
        "answers": answers,
        "notes": spoken(mark.counted.notes[:MOST_NOTES]) if mark.counted else [],
        "comment": typed.get(comment_heading(mark.number), ""),
        "old_page": Markup(work.get("page", "")),
        "is_set": sheet_heading(mark.number) in typed,
        "by_teacher": [(n, points, course.worth(n)) for n, points in mark.by_teacher.items()],
        "by_hand": [
            (name, points, course.hand_items[name].points, typed.get(comment_heading(name), ""))
            for name, points in mark.by_hand.items()
            if points is not None or name in mark.open or comment_heading(name) in typed
        ],
    }
    return Markup(render("sheet.html", **values))


def _with_findings(cell: str, checked: Sequence[CodeLine]) -> list[CodeLine]:
    """The cell, with what its lines did in the check, and then what ran in other cells."""
    found = {(line.number, line.source[:100]): line for line in checked}
    lines = [found.pop((line.number, line.source[:100]), line) for line in lines_of(cell)]
    return [*lines, *[CodeLine(0, "")] * bool(found), *found.values()]


def _fill(task: _Task, work: dict[str, Any], course: Course, shown: set[str]) -> None:
    """Each answer is listed once. `shown` has the cells that stand above."""
    result = Result.from_data(work["results"][task.name])
    checked, cell = result.failure.code, work["code"].get(task.name, "")
    task.result = replace(result, failure=replace(result.failure, code=())).html(in_notebook=False)
    if checked and (not cell or list(work["code"].values()).count(cell) > 1):
        task.code = checked  # and not the whole of a script
    elif cell and task.state != NOT_STARTED:
        task.is_shown_above = cell in shown
        task.code = _with_findings(cell, checked)
        shown.add(cell)
    hints = course.tasks[task.name].hints
    if hints and task.state != PASSED:
        task.hint_count = len(hints)
        task.hint_number = min(work["hints_seen"].get(task.name, 0) + 1, len(hints))
        task.hint = paragraphs(str(hints[task.hint_number - 1]))
