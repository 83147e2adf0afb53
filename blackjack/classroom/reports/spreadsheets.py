"""The gradebook, as CSV and for Excel. Teachers' formulas rely on its columns: keep them."""

import csv
import io

import xlsxwriter

from blackjack.classroom.gradebook.marks import Row
from blackjack.course.tasks import EXERCISES
from blackjack.tutor.result import PASSED

Table = list[list[str | int]]


def exercises_in(rows: list[Row]) -> list[str]:
    marked = {name for row in rows for name in row.states}
    return [name for name in EXERCISES if name in marked]


def table_of(rows: list[Row]) -> Table:
    names = exercises_in(rows)
    table: Table = [["student", *names, "total", "bonus", "note"]]
    for row in rows:
        marks = [int(row.states.get(name) == PASSED) for name in names]
        marks += [row.points(), row.points(bonus=True)]
        # Whoever was not reached has no marks, which is not the same as 0.
        shown = [mark if row.finished else "" for mark in marks]
        table.append([_one_line(row.name), *shown, _one_line(" ".join(row.notes))])
    return table


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_no_formula(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def as_xlsx(table: Table) -> bytes:
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        sheet = book.add_worksheet("grades")
        sheet.set_row(0, 100, book.add_format({"bold": True}))
        upright = book.add_format({"bold": True, "rotation": 90, "align": "center"})
        last = len(table[0]) - 1
        for y, row in enumerate(table):
            for x, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(y, x, cell)
                elif cell:
                    sheet.write_string(y, x, cell, upright if y == 0 and 0 < x < last else None)
        sheet.set_column(0, 0, 28)
        sheet.set_column(1, last - 1, 4)
        sheet.set_column(last, last, 90)
        sheet.freeze_panes(1, 1)
    return content.getvalue()


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()


def _no_formula(cell: str | int) -> str | int:
    """A spreadsheet would compute a cell that starts like a formula."""
    if isinstance(cell, int):
        return cell
    # A Czech Excel splits at semicolons instead, so a cell can start after any of them.
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(("=", "+", "-", "@")) else piece
        for piece in cell.split(";")
    )
