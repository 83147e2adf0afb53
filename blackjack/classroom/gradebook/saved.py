"""Reads grades.csv and grades.xlsx as a spreadsheet program has saved them again."""

import csv
import io
import re
import unicodedata
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from blackjack.classroom.collecting.names import plain
from blackjack.classroom.collecting.tables import text_of
from blackjack.classroom.gradebook.columns import (
    KEY,
    KEY_PATTERN,
    OWN_HEADINGS,
    as_text,
)
from blackjack.classroom.gradebook.marks import ADDED, comment_heading, sheet_heading
from blackjack.course.course import Course
from blackjack.words import _

SPREADSHEETS = ("grades.csv", "grades.xlsx")
_QUOTE_BEFORE_FORMULA = re.compile(r"""(^|;)'(?=[ "]*[=+@-])""")
# What a teacher calls a row of sums beneath the class, as `plain` writes it.
_NO_STUDENT = ("", "total", "average", "mean", "celkem", "soucet", "prumer", "合计", "总计", "平均")

Remarks = dict[tuple[int, int], str]  # Excel's yellow notes, by row and column


@dataclass
class SavedRow:
    line: int
    cells: dict[str, str]  # by heading
    remarks: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " ".join(self.cells["student"].split())

    @property
    def key(self) -> str:
        return self.cells.get(KEY, "").lower()


def read_saved(path: Path, content: bytes, course: Course, code_page: str | None) -> list[SavedRow]:
    try:
        if path.suffix == ".xlsx":
            lines, remarks = _from_workbook(content)
        else:
            lines, remarks = _from_text(text_of(content, course.language, code_page)), {}
    except Exception as error:  # a damaged workbook fails in many ways
        raise _unreadable(path) from error
    top = _heading_line(lines)
    if top is None:
        raise _unreadable(path)
    headings = _headings(lines[top], max(map(len, lines)), course, path)
    rows = []
    for y, line in enumerate(lines[top + 1 :], top + 1):
        texts = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n").strip() for cell in line]
        texts += [""] * (len(headings) - len(texts))
        row = SavedRow(y + 1, dict(zip(headings, texts, strict=True)))
        row.remarks = [remarks[y, x] for x in range(len(headings)) if (y, x) in remarks]
        is_shifted = not KEY_PATTERN.fullmatch(row.key) and any(map(KEY_PATTERN.fullmatch, texts))
        if is_shifted and KEY in headings:
            raise ValueError(
                _(
                    "{path}, row {line}: the cells do not stand under their headings. "
                    "If commas part the cells, write half a point as 0.5.",
                    path=path,
                    line=row.line,
                )
            )
        if (row.key or plain(row.name) not in _NO_STUDENT) and line != lines[top]:
            rows.append(row)
    return rows


def _unreadable(path: Path) -> ValueError:
    return ValueError(
        _(
            '{path} has been edited, and cannot be read as a gradebook with a column "student". '
            "Mend it, or move it out of the folder.",
            path=path,
        )
    )


def _heading_line(lines: list[list[str]]) -> int | None:
    """A title may stand above it."""
    for y, line in enumerate(lines[:20]):
        cells = [cell.strip().casefold() for cell in line]
        if "student" in cells and sum(map(bool, cells)) > 1:
            return y
    return None


def _headings(line: list[str], width: int, course: Course, path: Path) -> list[str]:
    ours = [*course.known, *OWN_HEADINGS, *map(sheet_heading, course.sheets)]
    loosely = {plain(heading): heading for heading in [*ours, *map(comment_heading, course.sheets)]}
    headings = []
    for x, cell in enumerate(line + [""] * (width - len(line)), 1):
        text = " ".join(cell.split()) or f"column {x}"
        heading = text if text in ours else loosely.get(plain(text), ADDED + text)
        if heading in headings:
            message = _("{path} has two columns called {name}. Rename one.", path=path, name=text)
            raise ValueError(message)
        headings.append(heading)
    return headings


def _from_text(text: str) -> list[list[str]]:
    by_commas, by_semicolons, *others = (_split(text, delimiter) for delimiter in ",;\t|")
    tables = [by_commas, by_semicolons, *others]
    if by_semicolons and "".join(by_semicolons[0]).startswith("student,"):
        # A Czech Excel opens a file with commas as one column, and saves each line as one cell.
        is_saved_so = len(by_semicolons[0]) > 1 or any(
            len(line) < 3 and "," in "".join(line) for line in by_commas
        )
        if is_saved_so:
            tables = [[_unpacked(line) for line in by_semicolons]]
    table = next((table for table in tables if _heading_line(table) is not None), [])
    return [[_QUOTE_BEFORE_FORMULA.sub(r"\1", cell) for cell in line] for line in table]


def _split(text: str, delimiter: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))


def _unpacked(line: list[str]) -> list[str]:
    *cells, last = next(csv.reader([";".join(line).rstrip(";")])) or [""]
    # What is typed beside that one column comes after the row's last cell.
    return cells + (last.split(";") if last.startswith(KEY) or KEY_PATTERN.match(last) else [last])


def _from_workbook(content: bytes) -> tuple[list[list[str]], Remarks]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.title != "grades"):
        rows = list(sheet.iter_rows())
        lines = [[_cell_text(cell.value) for cell in row] for row in rows]
        if _heading_line(lines) is not None:
            cells = ((y, x, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
            return lines, {(y, x): cell.comment.text for y, x, cell in cells if cell.comment}
    return [], {}


def _cell_text(value: object) -> str:
    if isinstance(value, int | float):
        return as_text(value)
    return "" if value is None else str(value).removesuffix(" 00:00:00")
