"""The class report: how the class did, what to teach again, marks, alike work, and the files."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from markupsafe import Markup

from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.notes import (
    teachers_notes,
)
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.attention import is_marked, warnings_about
from blackjack.classroom.reports.copies import Copy
from blackjack.classroom.reports.page import as_bytes, render
from blackjack.tutor.display import paragraphs
from blackjack.tutor.result import Result
from blackjack.words import _, from_data

MOST_MISTAKES = 15


@dataclass
class _Sheet:
    number: int
    rows: list[Row]
    counts: dict[str, Counter[str]]  # of each state, by task


@dataclass
class _Mistake:
    task: str
    title: str
    advice: Markup
    rows: list[Row]


def report_page(
    book: Gradebook, record: Record, pages: dict[int, str], copies: list[Copy]
) -> bytes:
    makers = _makers(book)
    commonest = sorted(makers, key=lambda key: -len(makers[key]))[:MOST_MISTAKES]
    notes = [(row, teachers_notes(book, row)) for row in book.rows]
    page = render(
        "report.html",
        book=book,
        pages=pages,
        marked=sum(map(is_marked, book.rows)),
        sheets=[sheet for n in book.formats if (sheet := _sheet(n, book)).rows],
        warnings=warnings_about(book),
        mistakes=[_mistake(task, makers[task, id], book, record) for task, id in commonest],
        rarer=len(makers) - MOST_MISTAKES,
        has_grades=any(row.grade for row in book.rows),
        copies=copies,
        notes=[(row, lines) for row, lines in notes if lines or "comment" in row.member.typed],
        files=_files(book),
    )
    return as_bytes(page)


def _sheet(number: int, book: Gradebook) -> _Sheet:
    rows = [row for row in book.rows if row.sheets[number].counted]
    states = [sheet.states for row in rows if (sheet := row.sheets[number].counted)]
    counts = {
        task.name: Counter(each[task.name] for each in states if task.name in each)
        for task in book.course.tasks_of(number)
    }
    return _Sheet(number, rows, {task: count for task, count in counts.items() if count})


def _makers(book: Gradebook) -> dict[tuple[str, str], list[Row]]:
    """Who has made each mistake, by task and the mistake's id."""
    makers = defaultdict(list)
    for name, task in book.course.tasks.items():
        for row in book.rows if task.sheet in book.formats else []:
            sheet = row.sheets[task.sheet].counted
            if sheet and name in sheet.mistakes:
                makers[name, sheet.mistakes[name][0]].append(row)
    return makers


def _mistake(task: str, rows: list[Row], book: Gradebook, record: Record) -> _Mistake:
    number = book.course.tasks[task].sheet
    sheet = next(sheet for row in rows if (sheet := row.sheets[number].counted))
    mistake, title = sheet.mistakes[task]
    result = record.work(sheet).get("results", {}).get(task)
    # Without an id the mistakes differ, and one student's advice is not true of the others.
    advice = Result.from_data(result).failure.advice if result and mistake else ""
    return _Mistake(task, str(from_data(title)), paragraphs(advice), rows)


def _files(book: Gradebook) -> list[tuple[str, str, str]]:
    files = [(f.path, row.name, _fate(f, row, book)) for row in book.rows for f in row.files]
    return files + [(file.path, "", str(from_data(file.ignored))) for file in book.strays]


def _fate(file: HandedIn, row: Row, book: Gradebook) -> str:
    if file.problem or file.ignored:
        return str(from_data(file.problem or file.ignored))
    sheet = next((each for each in row.versions if each.digest == file.digest), None)
    if not sheet or not sheet.states:
        return _("Sheet {number}: not marked yet", number=file.sheet)
    score = book.score_of(sheet)
    if sheet.number not in row.sheets:
        return _("Sheet {number} is not started.", number=sheet.number)
    if row.sheets[sheet.number].counted is sheet:
        return _("Sheet {number}: {score}", number=sheet.number, score=score)
    return _("Sheet {number}: {score}. Another version counts.", number=sheet.number, score=score)
