"""The gradebook, as CSV and for Excel."""

import csv
import io

import xlsxwriter

from blackjack.classroom.gradebook.columns import UNFINISHED, Cell, Table, as_text
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.course.headings import BY_TEACHER, KEY, SAME_AS, sheet_heading

_WIDTHS = {"student": 28, "note": 40, "comment": 40, BY_TEACHER: 22, SAME_AS: 22, KEY: 13}


def as_csv(table: Table) -> bytes:
    return csv_of([[no_formula(cell) for cell in row] for row in table])


def csv_of(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def as_xlsx(table: Table, book: Gradebook) -> bytes:
    """The same cells, with the results first. The teacher's own marks are coloured."""
    first = ["student", *map(sheet_heading, book.formats), "total", "bonus", "percent", "grade"]
    headings = [str(heading) for heading in table[0]]
    later = [name for name in (*book.items, "comment", "note") if name in headings]
    places = [headings.index(heading) for heading in dict.fromkeys([*first, *later, *headings])]
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as workbook:
        tab = workbook.add_worksheet("grades")
        tab.set_row(0, 100)
        level = workbook.add_format({"bold": True})
        upright = workbook.add_format({"bold": True, "rotation": 90, "align": "center"})
        teachers = workbook.add_format({"bg_color": "#FFF0B3"})
        for x, place in enumerate(places):
            heading, *cells = (row[place] for row in table)
            width = _WIDTHS.get(headings[place].partition(" ")[0]) or _WIDTHS.get(headings[place])
            tab.write_string(0, x, heading, level if width else upright)
            tab.set_column(x, x, width or (10 if UNFINISHED in cells else 5))
            for y, (cell, row) in enumerate(zip(cells, book.rows, strict=True), 1):
                style = teachers if heading in row.member.typed else None
                if not isinstance(cell, str):
                    tab.write_number(y, x, round(cell, 6), style)
                elif cell:
                    tab.write_string(y, x, cell, style)
        tab.freeze_panes(1, 1)
    return content.getvalue()


def no_formula(cell: Cell) -> str:
    """A spreadsheet would compute a cell that starts like a formula."""
    if not isinstance(cell, str):
        return as_text(cell)
    # A Czech Excel splits at semicolons instead, so a cell can start after any of them.
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(("=", "+", "-", "@")) else piece
        for piece in cell.split(";")
    )
