"""Back to Moodle: its own grading worksheet, filled in, and a page of feedback for each student."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup, escape

from blackjack.classroom.collecting.headings import MAXIMUM
from blackjack.classroom.collecting.identity import plain
from blackjack.classroom.collecting.platforms.moodle import are_groups, participant_number
from blackjack.classroom.gradebook.columns import as_number
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.reports.feedback import feedback_page
from blackjack.classroom.reports.uploads.assignment import Assignment, main_sheets, points_out_of
from blackjack.classroom.reports.uploads.worksheet import (
    NotFilled,
    UploadOptions,
    Worksheet,
    find_column,
)
from blackjack.course.course import Score
from blackjack.words import _

# Moodle's words in English, Czech, German and Chinese, as `plain` writes them.
_GRADE = ("grade", "znamka", "bewertung", "成绩")
_COMMENTS = (
    *("feedbackcomments", "komentarucitele", "komentare", "feedbackalskommentar"),
    *("反馈评语", "反馈意见"),
)
_NO = ("no", "ne", "nein", "否")
# In a worksheet, some versions write three spaces for a line break, and leave the tags out.
_LINE_BREAK = re.compile(r"(?:<br ?/?>\s*|\s*\n| {3,})+")
_TAG = re.compile(r"</\w+>|<(?:br|img|hr)\b")


def choose_columns(
    blank: Worksheet, downloads: set[str], choices: UploadOptions, book: Gradebook
) -> list[Worksheet]:
    numbers = (participant_number(cells[0]) for cells in blank.rows)
    people = set(zip(blank.students, numbers, strict=True))
    files = [f for row in book.rows for f in row.files if (f.student, f.number) in people]
    # Should two assignments share their numbers, it is the worksheet of the later.
    latest = {file.student: file.download for file in files}
    files = [file for file in files if latest[file.student] == file.download]
    if not (sheets := blank.sheets or main_sheets(files, book)):
        raise NotFilled(_("No download has this worksheet's numbers. Name its sheet with --sheet."))
    column = find_column(blank.heading, *[choices.column] if choices.column else _GRADE)
    if column is None and (maximum := find_column(blank.heading, *MAXIMUM)):
        column = maximum - 1
    if column is None:
        raise NotFilled(
            _("The worksheet is not filled in. Name its column of grades with --column.")
        )
    named = [choices.comment_column] if choices.comment_column else _COMMENTS
    comments = find_column(blank.heading, *named)
    if comments in (0, column):
        raise NotFilled(_('"{name}" is not the column of comments.', name=blank.heading[comments]))
    return [replace(blank, sheets=sheets, column=column, comments=comments)]


def grades(assignment: Assignment, worksheet: Worksheet) -> list[list[str]]:
    table, column, comments = [worksheet.heading], worksheet.column or 0, worksheet.comments
    for cells, row in assignment.lines():
        # After the grade come its maximum or its scale, perhaps a state, and whether it can change.
        maximum, *flags = [
            cell for x, cell in enumerate([*cells, ""]) if column < x < column + 4 and x != comments
        ]
        score, own = assignment.score(row), _comments(row, worksheet.sheets) if row else []
        if row and (score or own) and any(plain(flag) in _NO for flag in flags):
            title = _("Locked in Moodle, and left as they are; unlock them and download it again")
            assignment.note(title, row.name)
            score, own = None, []
        if row and score:
            grade = _grade(assignment, row, score, maximum)
            cells[column] = assignment.replacing(cells[column], grade, row)
        if comments:
            cells[comments] = _with_comments(cells[comments], own)
        elif own:
            assignment.note(
                _(
                    "The worksheet has no column for your comments; name it with --comment-column. "
                    "They are in the feedback files."
                )
            )
        table.append(cells)
    return table


def _grade(assignment: Assignment, row: Row, score: Score, maximum: str) -> str:
    if most := as_number(maximum):
        return points_out_of(most, score)
    scale = {step.strip().casefold(): step.strip() for step in _LINE_BREAK.split(maximum.strip())}
    if len(scale) < 2:
        raise NotFilled(_("The worksheet is not filled in: it has no maximum of points."))
    course = assignment.book.course
    # The grade in the gradebook, which the teacher may have typed, is that of all sheets.
    is_whole_term = assignment.sheets == list(row.sheets)
    grade = row.grade if is_whole_term and row.grade else course.grade(score)
    if not {each.casefold() for each in (grade, *course.scale)} <= scale.keys():
        raise NotFilled(
            _(
                "The assignment has the scale {scale}. Give your grades these names, under "
                "[grades] in course.toml, or set the assignment to points in Moodle.",
                scale="; ".join(scale.values()),
            )
        )
    return scale[grade.casefold()]


def _comments(row: Row, sheets: list[int]) -> list[str]:
    # A comment that was typed before these sheets were marked is about an earlier one.
    is_meant = bool(set(row.member.comment_sheets) & set(sheets))
    general = [row.member.typed["comment"]] if is_meant and "comment" in row.member.typed else []
    return general + [each for n in sheets if n in row.sheets for each in row.sheets[n].comments]


def _with_comments(there: str, comments: list[str]) -> str:
    """Moodle reads the cell as HTML. What is there stays, and nothing is said twice.

    >>> _with_comments("Seen.   a<b", ["a<b\\n- so"])
    'Seen.<br>\\na&lt;b<br>\\n&#45; so'
    """
    if "<" in there and not _TAG.search(there):
        there = str(escape(there.replace("&#39;", "'")))  # the one reference that it leaves
    if not comments:
        return there
    new = [_as_html(line) for comment in comments for line in comment.splitlines()]
    said = set(map(_words_of, ["", *new]))
    kept = [line for line in _LINE_BREAK.split(there) if _words_of(line) not in said]
    return "<br>\n".join(kept + new)


def _words_of(html: str) -> str:
    return " ".join(Markup(html).unescape().split())


def _as_html(line: str) -> str:
    """Runs of spaces are kept. No spreadsheet takes it for a formula, even after a semicolon."""
    html = re.sub(r" (?= )|^ ", "&nbsp;", str(escape(line.expandtabs(4))).replace("&#39;", "'"))

    def as_references(signs: re.Match[str]) -> str:
        return re.sub(r"[-=+@]", lambda sign: f"&#{ord(sign[0])};", signs[0])

    return re.sub(r"(?:^|;)[-=+@ ]+", as_references, html)


def feedback(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    book, record = assignment.book, assignment.record
    for number, (owner, row) in _participants(assignment).items():
        name = re.sub(r"[_/\\]", " ", owner).lstrip(".~")  # Moodle splits the name at underscores
        page = feedback_page(row, book, record, assignment.sheets)
        yield f"{name}_{number}_assignsubmission_file_feedback.html", page


def _participants(assignment: Assignment) -> dict[str, tuple[str, Row]]:
    """By number, which alone decides who gets a file. So it must never be that of a group."""
    name = assignment.file_name("feedback.zip")
    listed = {participant_number(cells[0]): row for cells, row in assignment.lines()}
    # The worksheet is the authority, and also has those whose sheet came by e-mail.
    found = {n: (row.name, row) for n, row in listed.items() if row and assignment.has_work(row)}
    in_worksheet = {row.member.id for row in listed.values() if row}
    for files in assignment.downloads:
        rest = {(f.owner, f.number): f.student for f in files if f.student not in in_worksheet}
        is_shared = len({file.path for file in files}) < len({(f.path, f.student) for f in files})
        if is_shared:
            assignment.note(
                _(
                    "For work in groups, some versions of Moodle read the numbers in {file} as "
                    "those of groups. Check the names in Moodle's preview before you confirm.",
                    file=name,
                )
            )
        is_of_groups = is_shared or are_groups(rest)
        for (owner, number), student in rest.items():
            if is_of_groups or number in listed:
                title = _(
                    "These may be groups, so they get no feedback file. Mark the download again "
                    "with its grading worksheet as --roster"
                )
                assignment.note(title, owner)
            else:
                found[number] = owner, assignment.book.by_id[student]
                assignment.note(
                    _(
                        "No grading worksheet confirms the numbers in {file}. If groups handed in "
                        "this work, do not upload it: it could reach other students.",
                        file=name,
                    )
                )
    return found
