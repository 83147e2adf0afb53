"""Takes the teacher's edits into the record, and says of each whether it was taken."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from blackjack.classroom.gradebook import accidents
from blackjack.classroom.gradebook.columns import arrow, as_text, cells_of, is_same
from blackjack.classroom.gradebook.edits import Edit, edits_in, remember
from blackjack.classroom.gradebook.joining import settle
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SavedRow
from blackjack.classroom.gradebook.typed import enter
from blackjack.course.course import Course
from blackjack.course.headings import (
    ADDED,
    BY_TEACHER,
    OWN_HEADINGS,
    SAME_AS,
    comment_heading,
    sheet_heading,
)
from blackjack.words import _, _n


def read_back(
    files: list[list[SavedRow]], record: Record, course: Course, is_confirmed: bool
) -> list[str]:
    """Take all or, with a ValueError, nothing. Return what there is to tell."""
    points = [*course.tasks, *course.hand_items]
    # Each mark is worked out from those before it, so they are entered in this order.
    headings = [*points, *map(sheet_heading, course.sheets), *OWN_HEADINGS]
    headings += [*map(comment_heading, course.sheets), *map(comment_heading, course.hand_items)]
    with record.transaction():
        known = {member.id: member.name for member in record.members()}
        edits, names = [], list(known.values())
        for rows in filter(None, files):
            own = [row for row in rows if not row.other_tab]
            if not is_confirmed:
                _refuse(*accidents.swallowed_rows(own, names), *accidents.garbled_names(own, names))
            edits += (found := list(edits_in(rows, headings, record)))
            if not is_confirmed:
                for edit in accidents.rounded_cells(_taken(found), own):
                    edit.left_out = _(
                        "Not taken, since the spreadsheet seems to have rounded them. If you "
                        "meant them, type them again and add --confirm:"
                    )
                _refuse(*accidents.shuffled_marks(_taken(found), points))
        added = [member.name for member in record.members() if member.id not in known]
        told = _take(edits, headings, record, Gradebook(record, course)) if edits else []
    return [*(_('Added your row "{name}" as a student.', name=name) for name in added), *told]


def _taken(edits: list[Edit]) -> list[Edit]:
    return [edit for edit in edits if not edit.left_out]


def _refuse(*doubts: ValueError) -> None:
    if doubts:
        advice = _("Nothing was taken. Mend the file or, if it is meant so, add --confirm.")
        raise ValueError(f"{doubts[0]}\n{advice}")


def _take(edits: list[Edit], headings: list[str], record: Record, book: Gradebook) -> list[str]:
    order = {heading: place for place, heading in enumerate(headings)}
    old = {row.member.id: cells_of(book, row) for row in book.rows}
    cells: dict[tuple[int, str], Edit] = {}
    for edit in _taken(edits):
        if edit.student not in book.by_id:
            edit.left_out = _("Not taken, since you have removed their row:")
        elif edit.heading == BY_TEACHER or not (edit.heading in order or edit.heading[0] == ADDED):
            edit.left_out = _("Not taken, since their column counts for nothing:")
        else:
            _require_agreement(cells.setdefault((edit.student, edit.heading), edit), edit)
    warnings = []
    for edit in sorted(cells.values(), key=lambda edit: order.get(edit.heading, len(order))):
        with _naming(edit):
            if warning := _enter(edit, cells, book, record):
                warnings.append(str(_at(edit, warning)))
    members = {member.id: member for member in record.members()}
    for edit in cells.values():
        if edit.heading == SAME_AS and edit.text:
            with _naming(edit):
                settle(edit.student, edit.text, members, record)
    for edit in _taken(edits):
        remember(edit, record)
    lines = defaultdict(list)
    for edit in (each for each in edits if each.left_out or each in cells.values()):
        was = as_text(old.get(edit.student, {}).get(edit.heading, ""))
        if not is_same(edit.text, was) and not (edit.heading == "student" and not edit.student):
            name = edit.row.name or f"{edit.row.path.name} {edit.row.line}"
            lines[edit.left_out].append(f"  {name}, {edit.column}: {arrow(was, edit.text)}")
    return [line for why in sorted(lines) for line in _titled(why, lines[why])] + warnings


def _titled(why: str, lines: list[str]) -> list[str]:
    if why:
        return [why, *lines]
    title = _n(
        "Took {count} cell that you typed.", "Took {count} cells that you typed.", len(lines)
    )
    return [title, *lines]


def _enter(edit: Edit, others: dict[tuple[int, str], Edit], book: Gradebook, record: Record) -> str:
    row, heading, text = book.by_id[edit.student], edit.heading, edit.text
    sheets = list(map(sheet_heading, book.formats))
    is_one_sheet = len(sheets) == 1 and (edit.student, sheets[0]) not in others
    if heading == "total" and is_one_sheet and heading not in row.member.typed:
        heading = sheets[0]  # as the sheet's points, it reaches the platform
    if heading == "note":
        comment, words = row.member.typed.get("comment", ""), _own_words(edit)
        heading, text = "comment", f"{comment}\n{words}".strip() if words not in comment else ""
    if not text and (edit.heading == "note" or heading not in row.member.typed):
        edit.left_out = _("Not taken, since the kit fills them in itself:")
        return ""
    return "" if heading == SAME_AS else enter(heading, text, row, book, record)


def _own_words(edit: Edit) -> str:
    """What was typed into a note, without the sentences that stood there."""
    text, before = " ".join(edit.text.split()), " ".join(edit.before.split())
    for sentence in [before, *re.split(r"(?<=[.。]) ", before)]:
        letters = (re.escape(each) if each.isascii() else f"[{each}?]" for each in sentence)
        text = re.sub("".join(letters), "", text, count=1)
    return "" if text.strip() in before else " ".join(text.split()).lstrip(";, ")


def _require_agreement(first: Edit, second: Edit) -> None:
    if not is_same(first.text, second.text) and not is_same(second.text, first.text):
        problem = _(
            'It says "{text}", but row {line} of {file} says "{other}". Make them agree.',
            text=second.text,
            line=first.row.line,
            file=first.row.path.name,
            other=first.text,
        )
        raise _at(second, problem)


@contextmanager
def _naming(edit: Edit) -> Iterator[None]:
    try:
        yield
    except ValueError as problem:
        raise _at(edit, str(problem)) from None


def _at(edit: Edit, problem: str) -> ValueError:
    place = _(
        '{path}, row {line} ({name}), column "{column}":',
        path=edit.row.path,
        line=edit.row.line,
        name=edit.row.name,
        column=edit.column,
    )
    return ValueError(f"{place} {problem}")
