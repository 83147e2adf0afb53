"""The class report: who needs help, what to teach again, what to decide; then all the marks."""

from collections import Counter
from dataclasses import dataclass

from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.notes import teachers_notes, with_fewer_tasks
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.attention import Concern, absences, doubts, is_marked, struggling
from blackjack.classroom.reports.copies import Copy
from blackjack.classroom.reports.mistakes import ClassMistake, failed_only_for, failure_in
from blackjack.classroom.reports.page import as_bytes, render
from blackjack.course.settings import doubts_about_scale
from blackjack.tutor.judges.comparison import CHANGED, SECRET
from blackjack.words import Words, _, from_data

MOST_MISTAKES = 15


@dataclass
class _Sheet:
    number: int
    rows: list[Row]
    counts: dict[str, Counter[str]]  # of each state, by task


def report_page(
    book: Gradebook,
    record: Record,
    pages: dict[int, str],
    mistakes: list[ClassMistake],
    copies: list[Copy],
    not_uploaded: list[str],
) -> bytes:
    notes = [(row, teachers_notes(book, row)) for row in book.rows]
    page = render(
        "report.html",
        book=book,
        pages=pages,
        marked=sum(map(is_marked, book.rows)),
        struggling=struggling(book),
        absences=absences(book),
        mistakes=[(each, _advice(each, record)) for each in mistakes[:MOST_MISTAKES]],
        rarer=len(mistakes) - MOST_MISTAKES,
        decisions=_decisions(book, record),
        messages=[*not_uploaded, *doubts_about_scale(book.course.scale)],
        sheets=[sheet for n in book.formats if (sheet := _sheet(n, book)).rows],
        has_grades=any(row.grade for row in book.rows),
        copies=copies,
        notes=[(row, lines) for row, lines in notes if lines or "comment" in row.member.typed],
        files=_files(book),
    )
    return as_bytes(page)


def _decisions(book: Gradebook, record: Record) -> list[Concern]:
    by_hand = [
        Concern(_('Still to mark by hand, with the command `mark`: "{item}"', item=item), rows)
        for item, rows in book.open_items().items()
    ]
    nearly = [
        Concern(_why_only(task, key), rows)
        for (task, key), rows in failed_only_for(book, record).items()
    ]
    title = _("Their copy of a sheet has fewer tasks, so their maximum is lower")
    concerns = [*by_hand, *doubts(book), *nearly, Concern(title, with_fewer_tasks(book))]
    return [each for each in concerns if each.rows]


def _why_only(task: str, key: str) -> str:
    if key == SECRET:
        return _("`{task}` passed the student's own check, and failed `secret_inputs`", task=task)
    if key == CHANGED:
        return _(
            "`{task}` has right results, and fails only for what it does to its argument. To allow "
            'that, write `may_change = "either"` in its file and mark again',
            task=task,
        )
    return _(
        "`{task}` has right results, and fails only for what it prints. To allow that, write "
        "`prints = False` in its file and mark again",
        task=task,
    )


def _advice(mistake: ClassMistake, record: Record) -> Words:
    """Without an id the mistakes differ, and one student's advice is not true of the others."""
    return failure_in(mistake.made_in[0][1], mistake.task, record).advice if mistake.id else ""


def _sheet(number: int, book: Gradebook) -> _Sheet:
    rows = [row for row in book.rows if row.sheets[number].counted]
    states = [sheet.states for row in rows if (sheet := row.sheets[number].counted)]
    counts = {
        task.name: Counter(each[task.name] for each in states if task.name in each)
        for task in book.course.tasks_of(number)
    }
    return _Sheet(number, rows, {task: count for task, count in counts.items() if count})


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
