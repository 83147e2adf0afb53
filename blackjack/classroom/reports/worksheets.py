"""Keeps Moodle's grading worksheet and Canvas's export, with the sheet and the column to fill.

They stay in the record, so that late work and the teacher's marks reach them later too.
"""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

from blackjack.classroom.collecting.names import plain
from blackjack.classroom.collecting.roster import Roster
from blackjack.classroom.gradebook.columns import as_number
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.assignments import main_sheets, upload_name
from blackjack.course.course import Course
from blackjack.words import _

# Moodle's headings, as `plain` writes them.
_GRADE = ("grade", "znamka", "bewertung", "成绩")
_MAXIMUM = ("maximumgrade", "maximalniznamka", "bestwertung", "最高分")
_COMMENTS = ("feedbackcomments", "komentarucitele", "feedbackalskommentar", "反馈评语")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
TOLD_OF_CHANGES = "changed grades"  # a kind of fact, so that later runs do not repeat a warning


@dataclass(frozen=True)
class Choices:
    """What the teacher has said, where the worksheet and the downloads cannot."""

    sheets: tuple[int, ...] = ()
    column: str = ""
    comment_column: str = ""


@dataclass(frozen=True)
class Worksheet:
    platform: str
    heading: list[str]
    rows: list[list[str]]
    students: list[int]  # one for each row, 0 for nobody
    delimiter: str
    sheets: list[int]
    column: int | None = None  # of the marks; None for a new assignment in Canvas
    comments: int | None = None


def require_columns(roster: Roster | None, choices: Choices, course: Course) -> None:
    for number in set(choices.sheets) - set(course.sheets):
        raise ValueError(_("The course has no sheet {number}.", number=number))
    if choices != Choices() and not (roster and roster.platform):
        raise ValueError(
            _("--sheet and --column need Moodle's worksheet or Canvas's export as --roster.")
        )
    heading = roster.rows[roster.heading or 0] if roster else []
    for name in filter(None, (choices.column, choices.comment_column)):
        if find_column(heading, name) is None:
            message = _(
                'The roster has no column "{name}". It has: {names}.',
                name=name,
                names="; ".join(heading),
            )
            raise ValueError(message)


def keep_worksheet(
    roster: Roster,
    students: dict[int, int],
    downloads: set[str],
    choices: Choices,
    book: Gradebook,
    record: Record,
) -> Iterator[str]:
    """`students` is by the roster's row, and `downloads` are this run's. It yields warnings."""
    top = roster.heading or 0
    lines = [n for n, row in enumerate(roster.rows) if n > top and any(row)]
    blank = Worksheet(
        roster.platform,
        roster.rows[top],
        [roster.rows[n] for n in lines],
        [students.get(n, 0) for n in lines],
        roster.delimiter or ",",
        list(choices.sheets),
    )
    if roster.platform == "moodle":
        numbers = {(students.get(person.row), person.number) for person in roster.people}
        found, warnings = _for_moodle(blank, numbers, choices, book)
    else:
        found, warnings = _for_canvas(blank, downloads, choices, book)
    for each in found:
        name = upload_name(each.platform, each.sheets, "grades.csv")
        record.save_fact("worksheet", name, asdict(each))
        record.save_fact(TOLD_OF_CHANGES, name, [])
    yield from warnings


def _for_moodle(
    blank: Worksheet, numbers: set[tuple[int | None, str]], choices: Choices, book: Gradebook
) -> tuple[list[Worksheet], list[str]]:
    files = [f for row in book.rows for f in row.files if (f.student, f.number) in numbers]
    # Should two assignments share their numbers, it is the worksheet of the later.
    latest = {file.student: file.download for file in files}
    sheets = blank.sheets or main_sheets(
        [f for f in files if latest[f.student] == f.download], book
    )
    if not sheets:
        return [], [_("No download has this worksheet's numbers. Name its sheet with --sheet.")]
    column = find_column(blank.heading, *[choices.column] if choices.column else _GRADE)
    if column is None and (maximum := find_column(blank.heading, *_MAXIMUM)):
        column = maximum - 1
    if column is None:
        return [], [_("The worksheet is not filled in. Name its column of grades with --column.")]
    if not any(as_number(cell_at(row, column + 1)) for row in blank.rows):
        return [], [_("The worksheet is not filled in: it has no maximum of points.")]
    named = [choices.comment_column] if choices.comment_column else _COMMENTS
    return [
        replace(blank, sheets=sheets, column=column, comments=find_column(blank.heading, *named))
    ], []


def _for_canvas(
    blank: Worksheet, downloads: set[str], choices: Choices, book: Gradebook
) -> tuple[list[Worksheet], list[str]]:
    """The export has every assignment, so each one marked now gets a file of its own."""
    files = [file for row in book.rows for file in row.files]
    by_download = (main_sheets([f for f in files if f.download == d], book) for d in downloads)
    groups = [tuple(each) for each in by_download if each] or [(n,) for n in book.formats]
    groups = [choices.sheets] if choices.sheets else sorted(set(groups))
    if choices.column and len(groups) > 1:
        return [], [_("Say with --sheet which sheet goes into that column.")]
    found, warnings = [], []
    for sheets in groups:
        column = (
            find_column(blank.heading, choices.column) if choices.column else _named(blank, sheets)
        )
        found.append(replace(blank, sheets=list(sheets), column=column))
        if column is None:
            warning = _(
                'The export has no column "{name}", so Canvas will offer a new assignment. '
                "To fill another column, name it with --column.",
                name=title_of(sheets),
            )
            warnings.append(warning)
    return found, warnings


def _named(worksheet: Worksheet, sheets: tuple[int, ...]) -> int | None:
    """The one assignment that is called after the sheet. Any other may be about something else."""
    ends = re.compile("|".join(re.escape(plain(t)) + r"(?!\d)" for t in _titles(sheets)))
    names = (_CANVAS_ASSIGNMENT.fullmatch(each.strip()) for each in worksheet.heading)
    columns = [x for x, name in enumerate(names) if name and ends.search(plain(name[1]))]
    return columns[0] if len(columns) == 1 else None


def _titles(sheets: tuple[int, ...] | list[int]) -> tuple[str, str]:
    numbers = "+".join(map(str, sheets))
    return f"Sheet {numbers}", _("Sheet {number}", number=numbers)


def title_of(sheets: tuple[int, ...] | list[int]) -> str:
    return _titles(sheets)[1]


def find_column(heading: list[str], *names: str) -> int | None:
    """Canvas's id in brackets may be left out."""
    wanted = set(map(plain, names))
    for cells in (heading, [re.sub(r" \(\d+\)$", "", cell) for cell in heading]):
        if columns := [x for x, cell in enumerate(cells) if plain(cell) in wanted]:
            return columns[0]
    return None


def cell_at(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
