"""Finds what the teacher has typed into the spreadsheets.

A row's key tells how the row looked when it was written. Only a cell that differs from that is
the teacher's, so sorting changes nothing, and an old copy of the file takes no newer mark away.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from blackjack.classroom.gradebook.columns import BY_TEACHER, KEY, as_number, remember_row
from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SavedRow
from blackjack.words import _

REMARKS = "remarks"  # stands in for a heading: Excel's yellow notes on the row's cells


@dataclass(frozen=True)
class Edit:
    member: Member
    heading: str
    text: str
    before: str
    path: Path
    line: int


def edits_in(
    path: Path, rows: list[SavedRow], members: dict[int, Member], record: Record
) -> list[Edit]:
    """Call this in a transaction: it adds typed students, and notes what it has read."""
    read_before = record.facts(f"read {path.name}")
    # While the file cannot be replaced, typing the old value back is an edit too.
    is_same_file = record.facts("unreplaced").get(path.name)
    edits = []
    for row, member, key, written in _Owners(path, members, record).find(rows):
        cells = row.cells | {REMARKS: "\n".join(row.remarks)}
        read = read_before.get(key, {})
        for heading, text in cells.items():
            first = written.get(heading, "")
            before = read.get(heading, first)
            is_new = not is_same(text, before) and (is_same_file or not is_same(text, first))
            if is_new and heading not in (KEY, BY_TEACHER):
                edits.append(Edit(member, heading, text, before, path, row.line))
                read[heading] = text
        if read:
            record.save_fact(f"read {path.name}", key, read)
    record.save_fact("unreplaced", path.name, True)
    return edits


def is_same(text: str, written: str) -> bool:
    """Apart from what saving does: a decimal comma, or "?" for a letter that a code page lacks."""
    number, was = as_number(text), as_number(written)
    if number is not None and was is not None:
        return abs(number - was) < 1e-6
    text, written = " ".join(text.split()), " ".join(written.split())
    return len(text) == len(written) and all(
        new == old or (new == "?" and not old.isascii())
        for new, old in zip(text, written, strict=True)
    )


class _Owners:
    """Tells whose each row of one file is."""

    def __init__(self, path: Path, members: dict[int, Member], record: Record) -> None:
        self.path, self.members, self.record = path, members, record
        self.by_name = {member.name.casefold(): member for member in members.values()}

    def find(self, rows: list[SavedRow]) -> list[tuple[SavedRow, Member, str, dict[str, str]]]:
        """Each row with its student, its key, and its cells as they were written."""
        written = {row.key: self._written(row) for row in rows if row.key}
        in_place = {r.key for r in rows if r.key and is_same(r.name, written[r.key]["student"])}
        found = []
        for row in rows:
            name = written[row.key]["student"] if row.key else ""
            if row.key and (is_same(row.name, name) or row.key not in in_place):
                member = self.members[self.record.owner_of(row.key)]
                self._require_own_name(row, member, name)
                if row.name:  # otherwise the teacher has emptied the row
                    found.append((row, member, row.key, written[row.key]))
            elif row.name:  # typed anew, or a copy of another row with the name changed
                found.append((row, *self._by_name(row)))
        return found

    def _written(self, row: SavedRow) -> dict[str, str]:
        if student := self.record.owner_of(row.key):
            return self.record.shown(student)[row.key]
        raise ValueError(
            _(
                '{path}, row {line}: the "row id" is not from this folder\'s gradebook. '
                "Move the file out of the folder, or empty that cell.",
                path=self.path,
                line=row.line,
            )
        )

    def _require_own_name(self, row: SavedRow, member: Member, written: str) -> None:
        if is_same(row.name, written) or not row.name:
            return
        if self.by_name.get(row.name.casefold(), member) is not member:
            raise ValueError(
                _(
                    '{path}, row {line}: {name} stands beside the "row id" of {other}. Sort whole '
                    'rows only. If the two are one student, write the name under "same as".',
                    path=self.path,
                    line=row.line,
                    name=row.name,
                    other=written,
                )
            )
        self._require_readable(row, written)

    def _require_readable(self, row: SavedRow, name: str) -> None:
        if self.path.suffix == ".csv" and _is_garbled(row.name, name):
            raise ValueError(
                _(
                    '{path}, row {line}: {name} reads as {garbled}. Save the file as "CSV UTF-8", '
                    "or name its code page with --code-page. To change a name, use grades.xlsx.",
                    path=self.path,
                    line=row.line,
                    name=name,
                    garbled=row.name,
                )
            )

    def _by_name(self, row: SavedRow) -> tuple[Member, str, dict[str, str]]:
        member = self.by_name.get(row.name.casefold()) or self._by_earlier_name(row)
        if not member:
            member = Member(row.name, [row.name])
            self.record.save_member(member)
            self.members[member.id] = self.by_name[row.name.casefold()] = member
        versions = self.record.shown(member.id)
        if not versions:
            cells = {"student": member.name}
            return member, remember_row(self.record, member.id, cells), cells

        def changes(key: str) -> int:
            cells = versions[key]
            return sum(not is_same(text, cells.get(h, "")) for h, text in row.cells.items())

        key = min(reversed(versions), key=changes)
        return member, key, versions[key]

    def _by_earlier_name(self, row: SavedRow) -> Member | None:
        fits = [
            member
            for member in self.members.values()
            if any(
                is_same(row.name, each["student"]) for each in self.record.shown(member.id).values()
            )
        ]
        if len(fits) > 1:
            raise ValueError(
                _(
                    "{path}, row {line}: {name} could be any of: {names}. Write the name in full.",
                    path=self.path,
                    line=row.line,
                    name=row.name,
                    names="; ".join(member.name for member in fits),
                )
            )
        if not fits:
            for member in self.members.values():
                self._require_readable(row, member.name)
        return fits[0] if fits else None


def _is_garbled(text: str, name: str) -> bool:
    """Jiří as Jiøí, which a wrong code page does."""
    first, second = (re.sub(r"[^ -~]", "", each) for each in (text, name))
    return first == second and not text.isascii() and not name.isascii()
