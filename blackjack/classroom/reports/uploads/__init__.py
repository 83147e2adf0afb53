"""The files that go back to a platform: the marks, and a zip of feedback.

A platform that takes them has a module here with the three functions of `UploadFormat`.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Protocol

from blackjack.classroom.collecting.roster import Roster
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.handout.writing import undated_zip
from blackjack.classroom.reports.output import Output
from blackjack.classroom.reports.spreadsheets import csv_of
from blackjack.classroom.reports.uploads import canvas, moodle
from blackjack.classroom.reports.uploads.assignment import Assignment, main_sheets, upload_name
from blackjack.classroom.reports.uploads.worksheet import (
    NotFilled,
    UploadOptions,
    Worksheet,
    find_column,
)
from blackjack.course.course import Course
from blackjack.words import _

_TOLD = "changed grades"  # a kind of fact: what was last said of a file; None for a new worksheet


class UploadFormat(Protocol):
    def choose_columns(
        self, blank: Worksheet, downloads: set[str], choices: UploadOptions, book: Gradebook
    ) -> list[Worksheet]:
        """The worksheet once for each assignment that it is to be filled in for."""

    def grades(self, assignment: Assignment, worksheet: Worksheet) -> list[list[str]]:
        """The table to upload. Both of these may raise NotFilled."""

    def feedback(self, assignment: Assignment) -> Iterator[tuple[str, bytes]]:
        """The name and the content of each file in the zip."""


PLATFORMS: dict[str, UploadFormat] = {"moodle": moodle, "canvas": canvas}


def require_columns(roster: Roster | None, choices: UploadOptions, course: Course) -> None:
    for number in set(choices.sheets) - set(course.sheets):
        raise ValueError(_("The course has no sheet {number}.", number=number))
    if choices != UploadOptions() and not (roster and roster.platform):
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
    choices: UploadOptions,
    book: Gradebook,
    record: Record,
) -> list[str]:
    """`students` is by the roster's row, and `downloads` are this run's. Return what to tell."""
    top = roster.heading or 0
    heading = roster.rows[top]
    lines = [n for n, row in enumerate(roster.rows) if n > top and any(row) and row != heading]
    rows, owners = [roster.rows[n] for n in lines], [students.get(n, 0) for n in lines]
    blank = Worksheet(roster.platform, heading, rows, owners, list(choices.sheets))
    try:
        found = PLATFORMS[roster.platform].choose_columns(blank, downloads, choices, book)
    except NotFilled as why:
        return [str(why)]
    for each in found:
        name = upload_name(each.platform, each.sheets, "grades.csv")
        record.save_fact("worksheet", name, asdict(each))
        record.save_fact(_TOLD, name, None)
    return []


def write_uploads(book: Gradebook, record: Record, output: Output) -> tuple[list[str], list[str]]:
    """Return why files could not be written, and what the teacher must know of the new ones."""
    refusals, news, told = [], [], record.facts(_TOLD)
    for assignment in _assignments(book, record):
        name = assignment.file_name("grades.csv")
        try:
            grades = _write_grades(assignment, output)
        except NotFilled as why:
            grades = ""
            refusals.append(_("{file} is not written. {why}", file=name, why=why))
        if grades in output.changed and told.get(name) is not None:
            news.append(
                _(
                    "{file} builds on the --roster of an earlier run. If anything was changed on "
                    "the platform since, give a new one before you upload.",
                    file=name,
                )
            )
        feedback = _write_feedback(assignment, output)
        if assignment.notes != told.get(name) or output.changed & {grades, feedback}:
            news += assignment.notes
            record.save_fact(_TOLD, name, assignment.notes)
    return refusals, list(dict.fromkeys(news))


def _assignments(book: Gradebook, record: Record) -> list[Assignment]:
    found = {}
    for name, data in record.facts("worksheet").items():
        data.pop("delimiter", None)  # which records of format 1 have
        sheet = Worksheet(**data)
        found[name] = Assignment(sheet.platform, sheet.sheets, book, record, worksheet=sheet)
    downloads = defaultdict(list)
    for file in (file for row in book.rows for file in row.files if file.platform in PLATFORMS):
        downloads[file.platform, file.download].append(file)
    for (platform, _label), files in downloads.items():
        if sheets := main_sheets(files, book):
            new = Assignment(platform, sheets, book, record)
            found.setdefault(new.file_name("grades.csv"), new).downloads.append(files)
    return list(found.values())


def _write_grades(assignment: Assignment, output: Output) -> str:
    """Return the file's name, if there is one."""
    if not assignment.worksheet:
        return ""
    name = assignment.file_name("grades.csv")
    table = PLATFORMS[assignment.platform].grades(assignment, assignment.worksheet)
    in_worksheet = {row.member.id for cells, row in assignment.lines() if row}
    for row in assignment.book.rows:
        if row.member.id not in in_worksheet and assignment.score(row):
            title = _("No row in {file}, so these marks do not reach the platform", file=name)
            assignment.note(title, row.name)
    return output.write(name, csv_of(table))


def _write_feedback(assignment: Assignment, output: Output) -> str:
    files = list(PLATFORMS[assignment.platform].feedback(assignment))
    return output.write(assignment.file_name("feedback.zip"), undated_zip(files)) if files else ""
