"""Moodle's grading worksheet or Canvas's export, with the sheets and the column to fill."""

import re
from dataclasses import dataclass

from blackjack.classroom.collecting.identity import plain


class NotFilled(Exception):
    """The marks cannot go into this worksheet. `str()` says what the teacher can do."""


@dataclass(frozen=True)
class UploadOptions:
    """What the teacher has said, where the worksheet and the downloads cannot."""

    sheets: tuple[int, ...] = ()
    column: str = ""
    comment_column: str = ""


@dataclass(frozen=True)
class Worksheet:
    """It stays in the record, so that late work and the teacher's marks reach it too."""

    platform: str
    heading: list[str]
    rows: list[list[str]]
    students: list[int]  # one for each row, 0 for nobody
    sheets: list[int]
    column: int | None = None  # of the marks; None for a new assignment in Canvas
    comments: int | None = None


def find_column(heading: list[str], *names: str) -> int | None:
    """Canvas's id in brackets may be left out."""
    wanted = set(map(plain, names))
    for cells in (heading, [re.sub(r" \(\d+\)$", "", cell) for cell in heading]):
        if columns := [x for x, cell in enumerate(cells) if plain(cell) in wanted]:
            return columns[0]
    return None


def cell_at(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
