"""Gives each student of a download, and each person on a roster, their one row."""

from collections import Counter
from dataclasses import replace
from itertools import count

from blackjack.classroom.collecting.downloads import Download
from blackjack.classroom.collecting.identity import (
    BY_CONTENT,
    Alike,
    Identity,
    Match,
    Number,
    exactly,
    match,
    plain,
)
from blackjack.classroom.collecting.roster import Roster
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.gradebook.columns import one_line
from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.record import Record

_ASKED = "asked if the same"  # a kind of fact, so that "nobody" ends a question for good


class Enrolment:
    """Use it in a transaction: first every download, then `rest_of_roster`."""

    def __init__(self, record: Record, roster: Roster | None) -> None:
        self._record, self._roster = record, roster
        self._members = record.members()
        self._people = roster.people if roster else {}
        self._namesakes = Counter(exactly(person.name) for person in self._people.values())
        self.rows: dict[int, int] = {}  # the student of each row of the roster

    def in_groups(self, download: Download) -> list[Student]:
        """Where the roster names a student's group, the group's work is theirs."""
        if not self._roster or not download.platform == self._roster.platform == "moodle":
            return download.students
        cells = {n: set(map(plain, self._roster.rows[n][1:])) - {""} for n in self._people}
        students = []
        for student in download.students:
            label = plain(student.name)
            own = [
                replace(student, name=person.name or student.name, identity=person)
                for n, person in self._people.items()
                if label in cells[n] and label not in person.spellings | person.users
            ]
            students += own or [student]
            if own:
                self._hide_row_of(student)
        return students

    def _hide_row_of(self, group: Student) -> None:
        """A run without the worksheet has taken the group for a student."""
        for member in self._members:
            if member.names == [group.name] and not member.typed:
                member.removed = True
                self._record.save_member(member)

    def download(self, sheet: int, students: list[tuple[Student, str]]) -> list[Member]:
        """Each student comes with a digest of their files. `sheet` stands for the assignment."""
        found = self._on_roster([student.identity for student, digest in students])
        people = [
            _with_lasting_number(person, sheet, digest)
            for (line, person), (student, digest) in zip(found, students, strict=True)
        ]
        labels = [student.name for student, digest in students]
        members = self._enter(people, self._match(people), labels)
        for (line, _person), member in zip(found, members, strict=True):
            if line is not None:
                self.rows[line] = member.id
        return members

    def nameless_rows(self, besides: list[Member]) -> list[Member]:
        """Those of files that did not say whose they are."""
        rows = (row for row in self._members if not row.names and set(row.numbers) == {BY_CONTENT})
        return [row for row in rows if row not in besides]

    def rest_of_roster(self) -> None:
        """Those who have handed in nothing get a row too."""
        issuer = self._issuer_of_worksheet()
        everyone = {n: _numbered_by(issuer, person) for n, person in self._people.items()}
        rest = {n: person for n, person in everyone.items() if n not in self.rows}
        matches = self._match(list(rest.values()), taken=set(self.rows.values()))
        rows = Counter(name for each in self._members for name in set(map(exactly, each.names)))
        wanted = Counter(n for each in matches for n in each.could_be)
        entering = {}
        for (line, person), found in zip(rest.items(), matches, strict=True):
            name = exactly(person.name)
            if found.same is None:
                # They have a row already, but which is it?
                is_there = bool(found.could_be) and rows[name] >= self._namesakes[name]
                is_there |= sum(wanted[n] == 1 for n in found.could_be) > 1
                if is_there or not person.names:
                    continue
                rows[name] += 1
            entering[line] = found
        members = self._enter([rest[line] for line in entering], list(entering.values()))
        self.rows |= {line: member.id for line, member in zip(entering, members, strict=True)}
        self._ask_about_second_rows(everyone)

    def _ask_about_second_rows(self, people: dict[int, Identity]) -> None:
        """The roster may show that two rows are one person's, such as "alee" and "Ann Lee"."""
        matches, placed = self._match(list(people.values())), set(self.rows.values())
        fitting = Counter(n for each in matches for n in each.having(Alike.SPELLING))
        asked = self._record.facts(_ASKED)
        for line, found in zip(people, matches, strict=True):
            rows = [self._members[n] for n in found.having(Alike.SPELLING) if fitting[n] == 1]
            rows = [row for row in rows if row.id not in placed and not row.removed]
            first = self.rows.get(line) or (rows[0].id if rows else 0)
            for row in rows:
                if row.id != first and first not in asked.get(str(row.id), []):
                    self._ask(row, [*row.could_be, first])

    def _ask(self, member: Member, others: list[int]) -> None:
        member.could_be = list(dict.fromkeys(others))
        self._record.save_member(member)
        self._record.save_fact(_ASKED, str(member.id), member.could_be)

    def _match(self, people: list[Identity], taken: set[int] | None = None) -> list[Match]:
        known = [Identity() if m.id in (taken or ()) else m.identity for m in self._members]
        return match(people, known, self._namesakes)

    def _issuer_of_worksheet(self) -> str:
        """Moodle's worksheet does not name its assignment, but its numbers give it away."""
        known = Counter(issuer for member in self._members for issuer in member.numbers)
        platform, fitting = self._roster.platform if self._roster else "", {}
        for issuer in sorted(known, reverse=True):
            if issuer.startswith(f"{platform} "):
                people = [_numbered_by(issuer, person) for person in self._people.values()]
                fitting[issuer] = sum(bool(m.having(Alike.NUMBER)) for m in self._match(people))
        issuers = (issuer for issuer in fitting if 2 * fitting[issuer] > known[issuer])
        return max(issuers, key=fitting.__getitem__, default="")

    def _on_roster(self, students: list[Identity]) -> list[tuple[int | None, Identity]]:
        """Each one's row of the roster, if any. They get its name and logins."""
        lines, people = list(self._people), list(self._people.values())
        matches = match(students, people)
        if 2 * sum(bool(each.having(Alike.NUMBER)) for each in matches) <= len(students):
            # Moodle's worksheet may be that of another assignment.
            matches = match(students, [_numbered_by("", person) for person in people])
        found: list[tuple[int | None, Identity]] = []
        for student, each in zip(students, matches, strict=True):
            official = Identity()
            if each.same is not None:
                official = replace(people[each.same], numbers=())
            elif len({exactly(people[n].name) for n in each.could_be}) == 1:
                # One of several namesakes, or one of their two folders.
                official = Identity(people[each.could_be[0]].names, on_roster=True)
            person = replace(student | official, names=official.names or student.names)
            found.append((None if each.same is None else lines[each.same], person))
        return found

    def _enter(
        self, people: list[Identity], matches: list[Match], labels: list[str] | None = None
    ) -> list[Member]:
        """`labels` are what a download calls them. Without these, they have handed nothing in."""
        names = [
            person.name or (labels or [""] * len(people))[n] for n, person in enumerate(people)
        ]
        shared = Counter(map(exactly, names)) | self._namesakes
        taken = {exactly(member.name) for member in self._members}
        members = []
        for person, found, name in zip(people, matches, names, strict=True):
            is_new = found.same is None
            member = Member("") if found.same is None else self._members[found.same]
            if is_new or (_is_better_name(person, member) and exactly(name) not in taken):
                member.name = _free_name(name, person, shared[exactly(name)] > 1, taken)
                taken.add(exactly(member.name))
            member.learn(person)
            member.off_roster = not person.on_roster if self._roster else member.off_roster
            member.removed &= not labels
            self._record.save_member(member)
            if found.could_be:
                self._ask(member, [self._members[n].id for n in found.could_be])
            self._members += [member] * is_new
            members.append(member)
        return members


def _numbered_by(issuer: str, person: Identity) -> Identity:
    """A number that is not stable says something only together with its assignment."""
    kept = (each for each in person.numbers if each.is_stable or issuer)
    return replace(
        person, numbers=tuple(n if n.is_stable else Number(issuer, n.value) for n in kept)
    )


def _with_lasting_number(person: Identity, sheet: int, digest: str) -> Identity:
    if not person.numbers:
        return replace(person, numbers=(Number(BY_CONTENT, digest),))
    return _numbered_by(f"{person.numbers[0].issuer} {sheet}", person)


def _is_better_name(person: Identity, member: Member) -> bool:
    is_new = bool(person.names) and exactly(person.name) not in map(exactly, member.names)
    is_official = person.on_roster and person.name not in person.logins
    return is_new and (is_official or not member.names)


def _free_name(name: str, person: Identity, is_shared: bool, taken: set[str]) -> str:
    name = " ".join(one_line(name).split()) or "?"
    if not is_shared and exactly(name) not in taken:
        return name
    number = next((each.value for each in person.numbers if each.issuer != BY_CONTENT), "")
    users = (login.partition("@")[0] for login in person.logins)
    for mark in (number, *users, *(number + letter for letter in "bcd" if number)):
        if mark and exactly(f"{name} ({mark})") not in taken:
            return f"{name} ({mark})"
    first = 2 if exactly(name) in taken else 1
    return next(f"{name} ({n})" for n in count(first) if exactly(f"{name} ({n})") not in taken)
