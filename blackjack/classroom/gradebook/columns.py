"""The gradebook as a table. Teachers' formulas rely on its columns: new ones go after `note`."""

import re
import secrets
import unicodedata
from typing import Any

from blackjack.classroom.gradebook.marks import ADDED, Gradebook, Row, sheet_heading
from blackjack.classroom.gradebook.notes import teachers_notes
from blackjack.classroom.gradebook.record import Record

Cell = str | float
Table = list[list[Cell]]

FIRST_TASKS = """random_card card_value random_value dealer_must_draw winner announce_winner
wants_card play_round new_deck is_in_deck update_deck draw_card play_deck_round cards_left
cards_played may_draw draw_or_refill play_game choose_ace_value hand_total play_ace_round should_hit
Card make_deck shuffle ask_player_count table_result Table""".split()  # noqa: SIM905
SAME_AS, BY_TEACHER, KEY = "same as", "set by teacher", "row id"
OF_THE_TERM = ("total", "bonus", "percent")
OWN_HEADINGS = ("student", *OF_THE_TERM, "note", "grade", "comment", BY_TEACHER, SAME_AS, KEY)
KEY_PATTERN = re.compile(r"r[0-9a-f]{10}")


def table_of(book: Gradebook, record: Record) -> Table:
    """Each row is noted in the record under its key, to tell later what the teacher has changed."""
    tasks = book.tasks
    added = {name: None for row in book.rows for name in row.member.typed if name.startswith(ADDED)}
    headings = [
        "student",
        *(name for name in FIRST_TASKS if name in tasks),
        *("total", "bonus", "note"),
        *(name for name in tasks if name not in FIRST_TASKS),
        *map(sheet_heading, book.formats),
        *("percent", "grade", "comment", BY_TEACHER, SAME_AS),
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


def cells_of(book: Gradebook, row: Row) -> dict[str, Cell]:
    cells: dict[str, Any] = {"student": row.name}
    for heading, value in row.member.typed.items():
        if heading.startswith(ADDED) or heading == "comment":
            is_number = heading != "comment" and re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d+)?", value)
            cells[heading] = float(value) if is_number else value
    for number, mark in row.sheets.items():
        cells |= mark.earned | {sheet_heading(number): mark.score and mark.score.points}
    if row.score:
        cells |= {"total": row.score.points, "bonus": row.score.bonus}
    cells["percent"] = None if row.percent is None else round(row.percent, 1)
    cells["grade"] = float(row.grade) if re.fullmatch(r"[1-9]\d?", row.grade) else row.grade
    cells["note"] = one_line(" ".join(teachers_notes(book, row)))
    cells[BY_TEACHER] = ", ".join(typed_marks(row))
    return {heading: "" if cell is None else cell for heading, cell in cells.items()}


def typed_marks(row: Row) -> list[str]:
    """Such as "winner 0.5" and "total +1"."""
    return [
        f"{heading} {value:+g}" if heading in ("total", "bonus") else f"{heading} {as_text(value)}"
        for heading, value in row.member.typed.items()
        if heading != "comment" and not heading.startswith(ADDED)
    ]


def remember_row(record: Record, student: int, cells: dict[str, str]) -> str:
    for key, before in list(record.shown(student).items())[-1:]:
        if before == cells:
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


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()
