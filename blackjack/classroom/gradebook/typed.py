"""Enters one cell of the teacher's in a student's row, from a spreadsheet or the marking page."""

from blackjack.classroom.gradebook.columns import as_number, one_line
from blackjack.classroom.gradebook.marks import MARKED_BY_HAND, Gradebook, Row
from blackjack.classroom.gradebook.record import Record
from blackjack.course.headings import ADDED, OF_THE_TERM, sheet_heading
from blackjack.words import _


def enter(heading: str, text: str, row: Row, book: Gradebook, record: Record) -> str:
    """An empty text takes the cell back. Return any warning, and raise for a wrong text."""
    member, warning = row.member, ""
    member.typed.pop(heading, None)
    book.add_up(row)
    if heading == "student":
        member.name = one_line(text)
        member.names.append(member.name)
    elif heading in ("grade", "comment") or heading.startswith(ADDED):
        if text and (heading, text) != ("grade", row.grade):
            member.typed[heading] = text
        if heading == "comment":
            member.comment_sheets = list(book.formats)
    elif text:
        warning = _enter_points(heading, points_in(text, heading), row, book)
    if heading in book.items:
        mark = row.sheets.get(book.items[heading].sheet)
        read = mark.counted.digest if mark and mark.counted else ""
        record.save_fact(MARKED_BY_HAND, f"{member.id} {heading}", read)
    book.add_up(row)
    record.save_member(member)
    return warning


def points_in(text: str, heading: str) -> float:
    number = as_number(text)
    if number is None or number < 0 or ("%" in text and heading != "percent"):
        problem = _(
            '"{text}" is not a number of points. If Excel has made a date of it, type 1,5 for 1.5, '
            'or the other way round. Words go under "comment".',
            text=text,
        )
        raise ValueError(problem)
    return number


def _enter_points(heading: str, points: float, row: Row, book: Gradebook) -> str:
    own, most = _worked_out(heading, row, book)
    if own is not None and abs(points - own) < 1e-6:
        return ""  # the kit's own mark is back
    if heading not in ("total", "bonus"):
        row.member.typed[heading] = points
    elif own is None:
        raise ValueError(_("A sheet is not marked yet. Type the points under that sheet."))
    else:
        row.member.typed[heading] = round(points - own, 6)
    if most is None or points <= most:
        return ""
    return _(
        "{points:g} is more than the full {most:g}. It counts until you change it.",
        points=points,
        most=most,
    )


def _worked_out(heading: str, row: Row, book: Gradebook) -> tuple[float | None, float | None]:
    """What the cell holds without the teacher, and the most that it can be."""
    if heading in book.items:
        return None, book.items[heading].points
    if task := book.task_under.get(heading):
        mark = row.sheets.get(task.sheet)
        return mark.checked.get(task.name) if mark else None, book.course.worth(task.name)
    if heading == "percent":
        return row.percent and round(row.percent, 1), 100
    scores = {sheet_heading(number): mark.added_up for number, mark in row.sheets.items()}
    score = row.added_up if heading in OF_THE_TERM else scores.get(heading)
    if not score:
        return None, None
    return (score.bonus, None) if heading == "bonus" else (score.points, score.most)
