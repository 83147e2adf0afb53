"""Back to Canvas: one column of its gradebook, and a notebook of feedback for each student."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from blackjack.classroom.collecting.headings import CANVAS_ASSIGNMENT
from blackjack.classroom.collecting.identity import plain
from blackjack.classroom.gradebook.columns import as_text
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.reports.feedback import feedback_body
from blackjack.classroom.reports.uploads.assignment import Assignment, main_sheets, points_out_of
from blackjack.classroom.reports.uploads.worksheet import (
    NotFilled,
    UploadOptions,
    Worksheet,
    cell_at,
    find_column,
)
from blackjack.words import Text, _

_MAXIMUM = "Points Possible"
_KEPT = {
    "EX": Text("Excused in Canvas, and left so though they have a mark"),
    "N/A": Text("Canvas takes no mark for them: the assignment is not theirs, or is anonymous"),
}


def choose_columns(
    blank: Worksheet, downloads: set[str], choices: UploadOptions, book: Gradebook
) -> list[Worksheet]:
    """The export has every assignment, so each one marked now gets a file of its own."""
    files = [file for row in book.rows for file in row.files]
    by_download = (main_sheets([f for f in files if f.download == d], book) for d in downloads)
    groups = [tuple(each) for each in by_download if each] or [(n,) for n in book.formats]
    groups = [choices.sheets] if choices.sheets else sorted(set(groups))
    if choices.column and len(groups) > 1:
        raise NotFilled(_("Say with --sheet which sheet goes into that column."))
    named = find_column(blank.heading, choices.column) if choices.column else None
    if named is not None and not CANVAS_ASSIGNMENT.fullmatch(blank.heading[named].strip()):
        raise NotFilled(_('"{name}" is not the column of an assignment.', name=choices.column))
    return [
        replace(blank, sheets=sheets, column=named or _called_after(sheets, blank.heading))
        for sheets in map(list, groups)
    ]


def _called_after(sheets: list[int], heading: list[str]) -> int | None:
    """The one assignment that is called after the sheet. Any other may be about something else."""
    ends = re.compile("|".join(re.escape(plain(title)) + r"(?!\d)" for title in _titles(sheets)))
    names = (CANVAS_ASSIGNMENT.fullmatch(each.strip()) for each in heading)
    columns = [x for x, name in enumerate(names) if name and ends.search(plain(name[1]))]
    return columns[0] if len(columns) == 1 else None


def _titles(sheets: list[int]) -> tuple[str, str]:
    numbers = "+".join(map(str, sheets))
    return _("Sheet {number}", number=numbers), f"Sheet {numbers}"


def grades(assignment: Assignment, worksheet: Worksheet) -> list[list[str]]:
    """Only one assignment's column, so that no other is touched."""
    heading, column = worksheet.heading, worksheet.column
    id_column, section = list(map(plain, heading)).index("id"), find_column(heading, "Section")
    students = [(cells, row) for cells, row in assignment.lines() if cells[id_column].strip()]
    title = cell_at(heading, column) or _titles(worksheet.sheets)[0]
    top = next((cells for cells in worksheet.rows if plain(cells[0]) == plain(_MAXIMUM)), [])
    most = cell_at(top, column)
    _require_points(title, [most, *(cell_at(cells, column) for cells, row in students)])
    maximum = _as_points(most)
    if column is None:
        scores = filter(None, (assignment.score(row) for cells, row in students))
        maximum = max((score.most for score in scores), default=0)
        most = as_text(maximum)
        assignment.note(
            _(
                'The export has no column "{name}", so Canvas will offer a new assignment. '
                "To fill another column, name it with --column.",
                name=title,
            )
        )
    elif not top:
        assignment.note(
            _(
                'The export has no row "Points Possible", so {file} has the points as they are '
                "here. If Canvas has another maximum, export again.",
                file=assignment.file_name("grades.csv"),
            )
        )
    table = [["Student", "ID", "Section", title]] + [[f"    {_MAXIMUM}", "", "", most]] * bool(most)
    for cells, row in students:
        grade = cell_at(cells, column).strip()
        if row and (score := assignment.score(row)):
            if why := _KEPT.get(grade.upper()):
                assignment.note(str(why), row.name)
            else:
                grade = assignment.replacing(grade, points_out_of(maximum, score), row)
        if grade:  # an empty cell would erase a grade or an excuse given since the export
            name, user = ", ".join(cells[:id_column]), cells[id_column].strip().removesuffix(".0")
            table.append([name, user, cell_at(cells, section), grade])
    return table


def _require_points(title: str, cells: list[str]) -> None:
    for cell in map(str.strip, cells):
        if cell and cell.upper() not in _KEPT and _as_points(cell) is None:
            raise NotFilled(
                _(
                    'The column "{name}" holds "{cell}", so it is not in points. In Canvas, edit '
                    'the assignment, set "Display Grade as" to "Points", and export again.',
                    name=title,
                    cell=cell,
                )
            )


def _as_points(cell: str) -> float | None:
    """As Canvas reads a number: the last point or comma is the decimal one.

    >>> _as_points("1.000,50"), _as_points("8"), _as_points("85%")
    (1000.5, 8.0, None)
    """
    found = re.fullmatch(r"(-?\d[\d.,]*?)(?:[.,](\d+))?", "".join(cell.split()))
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def feedback(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    """Canvas shows the feedback under the name of the student's file, so it must be a notebook."""
    book, sheets = assignment.book, assignment.sheets
    files = [file for download in assignment.downloads for file in download]
    names = {file.student: "" for file in files}
    for file in sorted(files, key=lambda file: file.sheet in sheets):
        # Not a name inside a student's own zip, whose numbers could be anybody's.
        parts = PurePosixPath(file.path).parts
        canvas_name = next((part for part in parts if f"_{file.number}_" in part), "")
        if canvas_name.lower().endswith(".ipynb"):
            names[file.student] = canvas_name
    for student, name in names.items():
        row = book.by_id[student]
        if name:
            yield name, _as_notebook(feedback_body(row, book, assignment.record, sheets))
        else:
            assignment.note(_("No notebook in Canvas; send their pages yourself"), row.name)


def _as_notebook(body: str) -> bytes:
    """As an output, the HTML is shown just as it is. Markdown would read the code in it."""
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
    cell = {
        "cell_type": "code",
        "metadata": {"editable": False},
        "execution_count": None,
        "source": "",
        "outputs": [output],
    }
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()
