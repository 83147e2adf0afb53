"""Takes the teacher's edits into the record, and says of each whether it was taken."""

import re
from collections import defaultdict
from collections.abc import Iterator

from blackjack.classroom.gradebook.accidents import require_no_accident
from blackjack.classroom.gradebook.columns import Cell, arrow, as_text, cells_of, is_same
from blackjack.classroom.gradebook.edits import ChangedCell, edits_in, remember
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
    task_heading,
)
from blackjack.words import _, _n


def read_back(
    files: list[list[SavedRow]], record: Record, course: Course, is_confirmed: bool
) -> list[str]:
    """Take all or, with a ValueError, nothing. Return what there is to tell."""
    points = [*map(task_heading, course.tasks), *course.hand_items]
    # Each mark is worked out from those before it, so they are entered in this order.
    headings = [*points, *map(sheet_heading, course.sheets), "comment", *OWN_HEADINGS]
    headings += [*map(comment_heading, course.sheets), *map(comment_heading, course.hand_items)]
    known = {member.id: member.name for member in record.members()}
    edits: list[ChangedCell] = []
    with record.transaction():
        for rows in filter(None, files):
            edits += (found := list(edits_in(rows, headings, record)))
            require_no_accident(rows, _taken(found), list(known.values()), points, is_confirmed)
        added = [member.name for member in record.members() if member.id not in known]
        told = _take(edits, headings, record, Gradebook(record, course)) if edits else []
    told[:0] = [_('Added your row "{name}" as a student.', name=name) for name in added]
    own = (e.column for e in _taken(edits) if e.heading not in headings and e.text)
    for column in dict.fromkeys(own):
        told.append(_('Your column "{column}" is kept, but counts for no mark.', column=column))
    return [*told, *(line for rows in filter(None, files) for line in _missing(rows, record))]


def _missing(rows: list[SavedRow], record: Record) -> Iterator[str]:
    own = [row for row in rows if not row.other_tab]
    ids, names = {record.owner_of(row.key) for row in own}, {row.name.casefold() for row in own}
    shown = [each for each in record.members() if record.shown(each.id) and not each.removed]
    if gone := [m.name for m in shown if m.id not in ids and m.name.casefold() not in names]:
        yield _(
            'Not in {file}, but kept: {names}. To remove a row, write "remove" under "same as".',
            file=rows[0].path.name,
            names="; ".join(gone),
        )


def _taken(edits: list[ChangedCell]) -> list[ChangedCell]:
    return [edit for edit in edits if not edit.left_out]


def _take(
    edits: list[ChangedCell], headings: list[str], record: Record, book: Gradebook
) -> list[str]:
    old = {row.member.id: cells_of(book, row) for row in book.rows}
    cells: dict[tuple[int, str], ChangedCell] = {}
    for edit in _taken(edits):
        if edit.student not in book.by_id:
            edit.left_out = _("Not taken, since you have removed their row:")
        elif edit.heading == BY_TEACHER or not (
            edit.heading in headings or edit.heading[0] == ADDED
        ):
            edit.left_out = _("Not taken, since their column counts for nothing:")
        else:
            _require_agreement(cells.setdefault((edit.student, edit.heading), edit), edit)
    warnings, members = [], {member.id: member for member in record.members()}
    members |= {row.member.id: row.member for row in book.rows}
    order = [*(heading for heading in headings if heading != SAME_AS), ADDED, SAME_AS]
    for edit in sorted(cells.values(), key=lambda e: order.index(_kind(e.heading))):
        try:
            if edit.heading == SAME_AS and edit.text:
                settle(edit.student, edit.text, members, record)
            elif warning := _enter(edit, cells, book, record):
                warnings.append(str(edit.row.error(warning, edit.column)))
        except ValueError as problem:
            raise edit.row.error(str(problem), edit.column) from None
    for edit in _taken(edits):
        remember(edit, record)
    return _listing(edits, old) + warnings


def _kind(heading: str) -> str:
    return ADDED if heading.startswith(ADDED) else heading


def _listing(edits: list[ChangedCell], old: dict[int, dict[str, Cell]]) -> list[str]:
    lists: dict[str, dict[str, None]] = defaultdict(dict)  # both files may have the same edit
    for edit in edits:
        was = as_text(old.get(edit.student, {}).get(edit.heading, ""))
        if not is_same(edit.text, was) and (edit.student or edit.heading != "student"):
            name = edit.row.name or f"{edit.row.path.name} {edit.row.line}"
            lists[edit.left_out][f"  {name}, {edit.column}: {arrow(was, edit.text)}"] = None
    count = len(lists.get("", ""))
    taken = _n("Took {count} cell that you typed.", "Took {count} cells that you typed.", count)
    return [line for why in sorted(lists) for line in (why or taken, *lists[why])]


def _enter(
    edit: ChangedCell, others: dict[tuple[int, str], ChangedCell], book: Gradebook, record: Record
) -> str:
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
    return enter(heading, text, row, book, record)


def _own_words(edit: ChangedCell) -> str:
    """What was typed into a note, without the sentences that stood there."""
    text, before = " ".join(edit.text.split()), " ".join(edit.before.split())
    for sentence in [before, *re.split(r"(?<=[.。]) ", before)]:
        letters = (re.escape(each) if each.isascii() else f"[{each}?]" for each in sentence)
        text = re.sub("".join(letters), "", text, count=1)
    return "" if text.strip() in before else " ".join(text.split()).lstrip(";, ")


def _require_agreement(first: ChangedCell, second: ChangedCell) -> None:
    if not is_same(first.text, second.text) and not is_same(second.text, first.text):
        problem = _(
            'It says "{text}", but row {line} of {file} says "{other}". Make them agree.',
            text=second.text,
            line=first.row.line,
            file=first.row.path.name,
            other=first.text,
        )
        raise second.row.error(problem, second.column)
