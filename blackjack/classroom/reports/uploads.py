"""The files that go back to Moodle and Canvas: the marks, and a zip of feedback."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from blackjack.classroom.gradebook.columns import as_number, as_text
from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.joining import row_now
from blackjack.classroom.gradebook.marks import Gradebook, Row, sum_of
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.assignments import main_sheets, upload_name
from blackjack.classroom.reports.feedback import feedback_body, feedback_page
from blackjack.classroom.reports.output import Output
from blackjack.classroom.reports.report import listed
from blackjack.classroom.reports.spreadsheets import no_formula
from blackjack.classroom.reports.worksheets import (
    TOLD_OF_CHANGES,
    Worksheet,
    cell_at,
    find_column,
    title_of,
)
from blackjack.words import Text, _

_CANVAS_MAXIMUM = "Points Possible"
_CANVAS_NOTEBOOK = re.compile(r".*_\d+_.*\.ipynb", re.IGNORECASE)


def write_uploads(book: Gradebook, record: Record, output: Output) -> list[str]:
    """Return what the teacher must know before uploading."""
    warnings: list[str] = []
    told = record.facts(TOLD_OF_CHANGES)
    for name, data in record.facts("worksheet").items():
        worksheet = Worksheet(**data)
        rows = _rows_of(worksheet, book, record)
        fill = _moodle_grades if worksheet.platform == "moodle" else _canvas_grades
        table = fill(worksheet, rows, warnings)
        replaced = _replaced_grades(worksheet, rows)
        if replaced and replaced != told.get(name):
            title = Text("Uploading {file} changes these grades on the platform", file=name)
            warnings.append(listed(title, replaced))
            record.save_fact(TOLD_OF_CHANGES, name, replaced)
        text = io.StringIO()
        delimiter = worksheet.delimiter if worksheet.platform == "moodle" else ","
        csv.writer(text, delimiter=delimiter).writerows(table)
        output.write(name, text.getvalue().encode("utf-8-sig"))
    for (platform, sheets), files in _assignments(book).items():
        entries = _moodle_feedback if platform == "moodle" else _canvas_feedback
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for entry, feedback in entries(files, list(sheets), book, record, warnings):
                # Without a date, the same feedback gives the same file.
                archive.writestr(zipfile.ZipInfo(entry), feedback, zipfile.ZIP_DEFLATED)
        if archive.namelist():
            output.write(upload_name(platform, sheets, "feedback.zip"), content.getvalue())
    return list(dict.fromkeys(warnings))


def _rows_of(worksheet: Worksheet, book: Gradebook, record: Record) -> list[Row | None]:
    """The gradebook's row for each of the worksheet's."""
    moved = record.facts("moved")
    return [book.by_id.get(row_now(student, moved)) for student in worksheet.students]


def _points(row: Row | None, sheets: list[int], maximum: float | None) -> str:
    """On the platform's scale, or "" for a student who has no mark or has handed nothing in."""
    marks = [row.sheets[number] for number in sheets if number in row.sheets] if row else []
    scores = [mark.score for mark in marks if mark.score]
    if not row or not marks or len(scores) < len(marks):
        return ""
    is_typed = any(mark.is_typed for mark in marks)
    is_handed_in = any(m.counted for m in marks) or any(f.sheet in sheets for f in row.files)
    if not is_typed and not is_handed_in:
        return ""
    score = sum_of(scores)
    # Moodle would skip a grade above the maximum.
    return as_text(round(min(score.percent, 100) / 100 * maximum if maximum else score.points, 2))


def _maximum(sheet: Worksheet, cells: list[str]) -> float | None:
    """Moodle has it beside each grade, and Canvas in a row of its own."""
    if sheet.platform == "moodle":
        return as_number(cell_at(cells, (sheet.column or 0) + 1))
    tops = (each for each in sheet.rows if each[0].strip() == _CANVAS_MAXIMUM)
    return as_number(cell_at(next(tops, []), sheet.column))


def _replaced_grades(sheet: Worksheet, rows: list[Row | None]) -> list[str]:
    """The teacher may have given such a grade on the platform, and would lose it unawares."""
    replaced = []
    for cells, row in zip(sheet.rows, rows, strict=True):
        there = cell_at(cells, sheet.column).strip()
        points = _points(row, sheet.sheets, _maximum(sheet, cells)) if there else ""
        if row and points and as_number(there) != as_number(points):
            replaced.append(f"{row.name} {there} → {points}")
    return replaced


def _moodle_grades(
    sheet: Worksheet, rows: list[Row | None], warnings: list[str]
) -> list[list[str]]:
    table, column = [sheet.heading], sheet.column or 0
    for cells, row in zip(sheet.rows, rows, strict=True):
        cells = cells + [""] * (len(sheet.heading) - len(cells))
        cells[column] = _points(row, sheet.sheets, _maximum(sheet, cells)) or cells[column]
        comments = _comments(row, sheet.sheets) if row else []
        if comments and sheet.comments is None:
            warnings.append(
                _(
                    "The worksheet has no column for your comments; name it with --comment-column. "
                    "They are in the feedback files."
                )
            )
        for comment in comments:
            if sheet.comments and comment not in cells[sheet.comments]:
                cells[sheet.comments] = f"{cells[sheet.comments]}\n{no_formula(comment)}".strip()
        table.append(cells)
    return table


def _comments(row: Row, sheets: list[int]) -> list[str]:
    # A comment that was typed before these sheets were marked is about an earlier one.
    is_meant = bool(set(row.member.comment_sheets) & set(sheets))
    general = [row.member.typed["comment"]] if is_meant and "comment" in row.member.typed else []
    return general + [each for n in sheets if n in row.sheets for each in row.sheets[n].comments]


def _canvas_grades(
    sheet: Worksheet, rows: list[Row | None], warnings: list[str]
) -> list[list[str]]:
    """Only one assignment's column, so that no other is touched."""
    columns = [0, 1, find_column(sheet.heading, "Section")]
    title = cell_at(sheet.heading, sheet.column) or title_of(sheet.sheets)
    table = [["Student", "ID", "Section", title]]
    maximum = _maximum(sheet, [])
    for cells, row in zip(sheet.rows, rows, strict=True):
        there = cell_at(cells, sheet.column)  # an empty cell would erase it
        start = [cell_at(cells, column) for column in columns]
        if cells[0].strip() == _CANVAS_MAXIMUM:
            marks = next((each.sheets for each in rows if each), {})
            most = sum(m.score.most for n, m in marks.items() if n in sheet.sheets and m.score)
            table.append([*start, there or as_text(most)])
        elif start[1]:
            table.append([*start, _points(row, sheet.sheets, maximum) or there])
    return table


def _assignments(book: Gradebook) -> dict[tuple[str, tuple[int, ...]], list[HandedIn]]:
    downloads = defaultdict(list)
    for file in (file for row in book.rows for file in row.files):
        if file.platform in ("moodle", "canvas") and file.number:
            downloads[file.platform, file.download].append(file)
    assignments: dict[tuple[str, tuple[int, ...]], list[HandedIn]] = defaultdict(list)
    for (platform, _label), files in downloads.items():
        if sheets := tuple(main_sheets(files, book)):
            assignments[platform, sheets] += files
    return assignments


def _moodle_feedback(
    files: list[HandedIn], sheets: list[int], book: Gradebook, record: Record, warnings: list[str]
) -> Iterator[tuple[str, bytes]]:
    owners = {file.number: (file.owner, book.by_id[file.student]) for file in files}
    for number, row in _in_worksheet(sheets, book, record):
        owners.setdefault(number, (row.name, row))
    for number, (owner, row) in owners.items():
        name = re.sub(r"[_/\\]", " ", owner)  # Moodle splits the name at underscores
        page = feedback_page(row, book, record, sheets)
        yield f"{name}_{number}_assignsubmission_file_feedback.html", page


def _in_worksheet(sheets: list[int], book: Gradebook, record: Record) -> Iterator[tuple[str, Row]]:
    """Moodle's number for each student who has a mark, even from a sheet that came by e-mail."""
    if data := record.facts("worksheet").get(upload_name("moodle", sheets, "grades.csv")):
        worksheet = Worksheet(**data)
        for cells, row in zip(worksheet.rows, _rows_of(worksheet, book, record), strict=True):
            number = re.search(r"\d+$", cells[0])
            if row and number and _points(row, sheets, None):
                yield number[0], row


def _canvas_feedback(
    files: list[HandedIn], sheets: list[int], book: Gradebook, record: Record, warnings: list[str]
) -> Iterator[tuple[str, bytes]]:
    """Canvas shows the feedback under the name of the student's file, so it must be a notebook."""
    names = {file.student: "" for file in files}
    for file in sorted(files, key=lambda file: file.sheet in sheets):
        if _CANVAS_NOTEBOOK.fullmatch(name := PurePosixPath(file.path).name):
            names[file.student] = name
    for student, name in names.items():
        if name:
            yield name, _as_notebook(feedback_body(book.by_id[student], book, record, sheets))
    if left := [book.by_id[student].name for student, name in names.items() if not name]:
        warnings.append(listed(Text("No notebook in Canvas; send their pages yourself"), left))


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
