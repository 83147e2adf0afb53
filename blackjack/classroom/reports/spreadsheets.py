"""The gradebook, as CSV and for Excel."""

import csv
import io

import xlsxwriter

from blackjack.classroom.gradebook.columns import BY_TEACHER, KEY, SAME_AS, Cell, Table, as_text

_WIDTHS = {"student": 28, "note": 40, "comment": 40, BY_TEACHER: 22, SAME_AS: 22, KEY: 13}


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([no_formula(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def as_xlsx(table: Table, typed: list[set[str]]) -> bytes:
    """`typed` has the headings of the teacher's own marks in each row. Those cells are coloured."""
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    headings = [str(heading) for heading in table[0]]
    with xlsxwriter.Workbook(content, options) as book:
        sheet = book.add_worksheet("grades")
        sheet.set_row(0, 100)
        level = book.add_format({"bold": True})
        upright = book.add_format({"bold": True, "rotation": 90, "align": "center"})
        teachers = book.add_format({"bg_color": "#FFF0B3"})
        for x, heading in enumerate(headings):
            sheet.write_string(0, x, heading, level if heading in _WIDTHS else upright)
            sheet.set_column(x, x, _WIDTHS.get(heading, 5))
        for y, (row, own) in enumerate(zip(table[1:], typed, strict=True), 1):
            for x, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                if cell != "":
                    value = cell if isinstance(cell, str) else round(cell, 6)
                    write(y, x, value, teachers if headings[x] in own else None)
        sheet.freeze_panes(1, 1)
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
