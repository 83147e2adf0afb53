"""The gradebook as a table. Teachers' formulas rely on its columns: new ones go after `note`."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from typing import Any

from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.notes import teachers_notes
from blackjack.classroom.gradebook.record import Record
from blackjack.course.course import Course
from blackjack.course.headings import ADDED, BY_TEACHER, KEY, SAME_AS, sheet_heading, task_heading
from blackjack.words import _

Cell = str | float
Table = list[list[Cell]]

FIRST_TASKS = """random_card card_value random_value dealer_must_draw winner announce_winner
wants_card play_round new_deck is_in_deck update_deck draw_card play_deck_round cards_left
cards_played may_draw draw_or_refill play_game choose_ace_value hand_total play_ace_round should_hit
Card make_deck shuffle ask_player_count table_result Table""".split()  # noqa: SIM905
UNFINISHED = "unfinished"  # in place of points that wait for the teacher's own
KEY_PATTERN = re.compile(r"r[0-9a-f]{10}")


def table_of(book: Gradebook, record: Record) -> Table:
    """Each row is noted in the record under its key, to tell later what the teacher has changed."""
    tasks = list(map(task_heading, book.tasks))
    added = {name: None for row in book.rows for name in row.member.typed if name.startswith(ADDED)}
    headings = [
        "student",
        *(name for name in FIRST_TASKS if name in tasks),
        *("total", "bonus", "note"),
        *(name for name in tasks if name not in FIRST_TASKS),
        *map(sheet_heading, book.formats),
        *("percent", "grade", "comment", BY_TEACHER, SAME_AS),
        *(name for name, item in book.items.items() if item.sheet in book.formats),
        *added,
    ]
    table: Table = [[*(heading.removeprefix(ADDED) for heading in headings), KEY]]
    with record.transaction():
        for row in book.rows:
            cells = cells_of(book, row)
            line = [cells.get(heading, "") for heading in headings]
            shown = dict(zip(headings, map(as_text, line), strict=True))
            table.append([*line, remember_row(record, row.member.id, shown)])
    return table


def keep_columns_apart(record: Record, course: Course) -> Iterator[str]:
    """The course may gain a task or an item with the name of a column that the teacher added."""
    names = [*map(task_heading, course.tasks), *course.hand_items]
    with record.transaction():
        members = record.members()
        typed = {heading for member in members for heading in member.typed}
        renamed = {name: name for name in names if ADDED + name in typed}
        for name in renamed:
            while renamed[name] in names or ADDED + renamed[name] in typed:
                renamed[name] += " (yours)"
            for member in (member for member in members if ADDED + name in member.typed):
                member.typed[ADDED + renamed[name]] = member.typed.pop(ADDED + name)
                record.save_member(member)
    for old, new in renamed.items():
        yield _(
            'The course has a column "{old}" too, so yours is called "{new}".', old=old, new=new
        )


def cells_of(book: Gradebook, row: Row) -> dict[str, Cell]:
    cells: dict[str, Any] = {"student": row.name}
    for heading, value in row.member.typed.items():
        if heading.startswith(ADDED) or heading == "comment":
            is_number = heading != "comment" and re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d+)?", value)
            cells[heading] = float(value) if is_number else value
    for number, mark in row.sheets.items():
        points = UNFINISHED if mark.open else mark.score and mark.score.points
        cells |= {task_heading(name): earned for name, earned in mark.earned.items()}
        cells |= mark.by_hand | {sheet_heading(number): points}
    cells["total"] = UNFINISHED if row.open else row.score and row.score.points
    cells["bonus"] = row.score and row.score.bonus
    cells["percent"] = None if row.percent is None else round(row.percent, 1)
    cells["grade"] = float(row.grade) if re.fullmatch(r"[1-9]\d?", row.grade) else row.grade
    cells["note"] = one_line(" ".join(teachers_notes(book, row)))
    cells[BY_TEACHER] = ", ".join(typed_marks(book, row))
    return {heading: "" if cell is None else cell for heading, cell in cells.items()}


def typed_marks(book: Gradebook, row: Row) -> list[str]:
    """Such as "winner 0.5" and "total +1"."""
    return [
        f"{heading} {value:+g}" if heading in ("total", "bonus") else f"{heading} {as_text(value)}"
        for heading, value in row.member.typed.items()
        if heading not in ("comment", *book.items) and not heading.startswith(ADDED)
    ]


def remember_row(record: Record, student: int, cells: dict[str, str]) -> str:
    for key, before in list(record.shown(student).items())[-1:]:
        if before == cells and not record.was_edited(key):
            return key
    key = f"r{secrets.token_hex(5)}"  # the letter keeps Excel from taking it for a number
    record.save_shown(key, student, cells)
    return key


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{round(cell, 6):.12g}"


def as_number(text: str) -> float | None:
    """With a decimal point or a decimal comma.

    >>> as_number("0,5"), as_number("87.5 %"), as_number("1.V")
    (0.5, 87.5, None)
    """
    text = unicodedata.normalize("NFKC", text)  # a Chinese keyboard types wide digits
    text = text.strip().removesuffix("%").strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d+(\.\d+)?|\.\d+)(E[+-]\d\d)?", text) else None


def is_same(text: str, written: str) -> bool:
    """Apart from what saving does: a decimal comma, or "?" for a letter that a code page lacks."""
    number, was = as_number(text), as_number(written)
    if number is not None and was is not None:
        return abs(number - was) < 1e-6
    text, written = " ".join(text.split()), " ".join(written.split())
    return len(text) == len(written) and all(
        new == old or (new == "?" and not old.isascii())
        for new, old in zip(text, written, strict=True)
    )


def arrow(old: str, new: str) -> str:
    """
    >>> arrow("", "0.5")
    '(empty) → 0.5'
    """
    return f"{old or _('(empty)')} → {new or _('(empty)')}"


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()
