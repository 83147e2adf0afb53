"""Finds the cells that the teacher has changed in the spreadsheets.

A row's key tells how the row looked when it was written. Only a cell that differs from that is
the teacher's, so sorting changes nothing, and an old copy of the file takes no newer mark away.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.classroom.collecting.identity import plain
from blackjack.classroom.gradebook.columns import KEY_PATTERN, is_same, remember_row
from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SavedRow, require_distinct
from blackjack.course.headings import ADDED, KEY
from blackjack.words import _

# What a teacher calls a row of sums beneath the class, as `plain` writes it.
_NO_STUDENT = ("", "total", "average", "mean", "celkem", "soucet", "prumer", "合计", "总计", "平均")


@dataclass(eq=False)
class ChangedCell:
    student: int  # 0 for nobody
    heading: str
    text: str
    before: str  # what the teacher has typed over
    row: SavedRow
    key: str = ""
    left_out: str = ""  # why it is not taken, as the title of a list

    @property
    def column(self) -> str:
        return self.heading.removeprefix(ADDED)


def edits_in(rows: list[SavedRow], headings: list[str], record: Record) -> Iterator[ChangedCell]:
    """Of one file. Call this in a transaction: it adds the students whose rows were typed."""
    file = rows[0].path.name
    taken = record.facts(f"read {file}")
    # Until the file is replaced, typing the old value back is an edit too.
    is_same_file = record.facts("unreplaced").get(file)
    record.save_fact("unreplaced", file, True)
    for row, student, key in _owners(rows, headings, record):
        written = record.shown(student).get(key, {})
        for heading, text in _by_heading(row, [*written, *headings]).items():
            first = written.get(heading, "")
            before = first if row.other_tab else taken.get(key, {}).get(heading, first)
            if heading == KEY or is_same(text, before) or not (text or row.name):
                continue
            edit = ChangedCell(student, heading, text, before, row, key)
            if row.other_tab:
                edit.left_out = _(
                    'Not taken, since they are on the tab "{tab}":', tab=row.other_tab
                )
            elif not student or not row.name:
                edit.left_out = _("Not taken, since their row names no student:")
            elif is_same(text, first) and not is_same_file:
                edit.left_out = _(
                    "Not taken, since they are old values in an older copy of the file:"
                )
                remember(edit, record)
            yield edit


def is_student(name: str) -> bool:
    return plain(name) not in _NO_STUDENT


def remember(edit: ChangedCell, record: Record) -> None:
    """So that it is no edit when the same copy of the file is saved again."""
    kind = f"read {edit.row.path.name}"
    record.save_fact(kind, edit.key, record.fact(kind, edit.key, {}) | {edit.heading: edit.text})


def _by_heading(row: SavedRow, known: list[str]) -> dict[str, str]:
    """Case and spaces do not matter. A column that is not known, the teacher has added."""
    exactly = {each.removeprefix(ADDED): each for each in reversed(known)}
    loosely = (
        {} if row.cells.keys() <= exactly.keys() else {plain(n): h for n, h in exactly.items()}
    )
    headings = [exactly.get(n) or loosely.get(plain(n) or n, ADDED + n) for n in row.cells]
    if not row.other_tab:
        require_distinct(headings, row.path)
    return dict(zip(headings, row.cells.values(), strict=True))


def _owners(
    rows: list[SavedRow], headings: list[str], record: Record
) -> Iterator[tuple[SavedRow, int, str]]:
    """Each row with its student, and the key of the version that it was made from."""
    members = {member.name.casefold(): member.id for member in record.members()}
    names = {row.key: _name_as_written(row, record) for row in rows}
    in_place = {row.key for row in rows if is_same(row.name, names[row.key])}
    for row in rows:
        is_kept = is_same(row.name, names[row.key])
        if names[row.key] and (is_kept or row.key not in in_place):
            student = record.owner_of(row.key)
            if (
                not (is_kept or row.other_tab)
                and members.get(row.name.casefold(), student) != student
            ):
                problem = _(
                    'This name stands beside the "row id" of {other}. Sort whole rows only. If '
                    'the two are one student, write the name under "same as".',
                    other=names[row.key],
                )
                raise row.error(problem)
            yield row, student, row.key
        else:  # typed anew, or a copy of another row with the name changed
            student = members.get(row.name.casefold()) or _by_earlier_name(row, record)
            if not student and is_student(row.name) and not row.other_tab:
                record.save_member(member := Member(row.name, [row.name]))
                student = members[row.name.casefold()] = member.id
            yield row, student, _nearest_version(row, student, headings, record) if student else ""


def _name_as_written(row: SavedRow, record: Record) -> str:
    if student := record.owner_of(row.key):
        return record.shown(student)[row.key]["student"]
    if row.other_tab:
        return ""
    if not KEY_PATTERN.fullmatch(row.key) and any(map(KEY_PATTERN.fullmatch, row.cells.values())):
        problem = _(
            "The cells do not stand under their headings. If commas part the cells, write half a "
            'point as 0.5. Look also for a " that is not closed.'
        )
        raise row.error(problem)
    if row.key:
        problem = _(
            'The "row id" is not from this folder\'s gradebook. Move the file out of the folder, '
            "or empty that cell."
        )
        raise row.error(problem)
    return ""


def _by_earlier_name(row: SavedRow, record: Record) -> int:
    fits = [
        member
        for member in record.members()
        if any(is_same(row.name, each["student"]) for each in record.shown(member.id).values())
    ]
    if len(fits) > 1:
        names = "; ".join(member.name for member in fits)
        raise row.error(_("This could be any of: {names}. Write the name in full.", names=names))
    return fits[0].id if fits else 0


def _nearest_version(row: SavedRow, student: int, headings: list[str], record: Record) -> str:
    def differences(key: str) -> int:
        cells = _by_heading(row, [*versions[key], *headings])
        return sum(not is_same(text, versions[key].get(each, "")) for each, text in cells.items())

    if versions := record.shown(student):
        return min(reversed(versions), key=differences)
    return remember_row(record, student, {"student": row.name})
