"""Gives each student of a download, and each person on a roster, their one row."""

from collections import Counter
from dataclasses import replace
from itertools import count

from blackjack.classroom.collecting.downloads import Download
from blackjack.classroom.collecting.names import spellings
from blackjack.classroom.collecting.roster import Person, Roster
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.gradebook.columns import one_line
from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.matching import BY_CONTENT, Claim, exactly, match
from blackjack.classroom.gradebook.record import Record


class Enrolment:
    """Use it in a transaction: first every download, then `rest_of_roster`."""

    def __init__(self, record: Record, roster: Roster | None) -> None:
        self._record, self._roster = record, roster
        self._members = record.members()
        self._people = roster.people if roster else []
        self._namesakes = Counter(exactly(person.name) for person in self._people)
        self.rows: dict[int, int] = {}  # the student of each row of the roster

    def in_groups(self, download: Download) -> list[Student]:
        """Where the roster names a student's group, the group's work is theirs."""
        if not self._roster or not download.platform == self._roster.platform == "moodle":
            return download.students
        students = []
        for student in download.students:
            own = [
                replace(student, name=person.name, number=person.number, group=False)
                for person in self._people
                if student.name in self._roster.rows[person.row] and student.name != person.name
            ]
            students += own or [student]
        return students

    def download(
        self, platform: str, sheet: int, students: list[tuple[Student, str]]
    ) -> list[Member]:
        """Each student comes with a digest of their files. `sheet` stands for the assignment."""
        claims = [_claim(platform, sheet, student, digest) for student, digest in students]
        people = self._on_roster(platform, claims)
        match(claims, self._members)
        members = self._enter(claims)
        for claim, member in zip(claims, members, strict=True):
            if claim in people:
                self.rows[people[claim].row] = member.id
        return members

    def nameless_rows(self, besides: list[Member]) -> list[Member]:
        """Those of files that did not say whose they are."""
        rows = (row for row in self._members if not row.names and set(row.numbers) == {BY_CONTENT})
        return [row for row in rows if row not in besides]

    def rest_of_roster(self) -> None:
        """Those who have handed in nothing get a row too."""
        claims, kind = {}, self._kind_of_numbers()
        for person in self._people:
            if person.row not in self.rows:
                claim = Claim(
                    person.name, [], kind, person.number if kind else "", kind == "canvas"
                )
                claims[person.row] = claim
                self._describe(claim, person)
                claim.named = not _is_anonymous(person)
        taken = set(self.rows.values())
        match(list(claims.values()), [each for each in self._members if each.id not in taken])
        rows = Counter(name for each in self._members for name in set(map(exactly, each.names)))
        for line, claim in list(claims.items()):
            name = exactly(claim.name)
            is_there = claim.could_be and rows[name] >= claim.namesakes  # but which row is it?
            if not claim.row and (is_there or not claim.named):
                del claims[line]
            rows[name] += not claim.row
        members = self._enter(list(claims.values()), has_work=False)
        self.rows |= {line: member.id for line, member in zip(claims, members, strict=True)}

    def _kind_of_numbers(self) -> str:
        """Moodle's worksheet does not name its assignment, but its numbers give it away."""
        if not self._roster or self._roster.platform != "moodle":
            return self._roster.platform if self._roster else ""
        names = {person.number: exactly(person.name) for person in self._people}
        kinds = Counter(
            kind
            for member in self._members
            for kind, numbers in member.numbers.items()
            for number in numbers
            if kind.startswith("moodle") and number in names
            if not member.names or names[number] in map(exactly, member.names)
        )
        known = Counter(kind for member in self._members for kind in member.numbers)
        fitting = sorted((kind for kind in kinds if 2 * kinds[kind] > known[kind]), reverse=True)
        return max(fitting, key=kinds.__getitem__, default="")

    def _on_roster(self, platform: str, claims: list[Claim]) -> dict[Claim, Person]:
        """A student who is found there gets the roster's name and logins."""
        if not self._roster or not claims:
            return {}
        numbered = self._roster.platform == platform and self._numbers_fit(claims)
        people = {
            Member(
                p.name, [p.name], list(p.logins), {claims[0].kind: [p.number]} if numbered else {}
            ): p
            for p in self._people
        }
        match(claims, list(people))
        found = {claim: people[claim.row] for claim in claims if claim.row}
        for claim in claims:
            fits = {exactly(each.name) for each in claim.could_be}
            if claim in found and not _is_anonymous(found[claim]):
                self._describe(claim, found[claim])
            elif len(fits) == 1:  # one of several namesakes, or one of their two folders
                self._describe(claim, Person(claim.could_be[0].name))
            claim.on_roster |= claim in found
        return found

    def _numbers_fit(self, claims: list[Claim]) -> bool:
        """Moodle's worksheet may be that of another assignment."""
        names = {person.number: spellings(person.name) for person in self._people}
        fitting = sum(
            claim.number in names
            and (not claim.named or bool(names[claim.number] & spellings(claim.name)))
            for claim in claims
        )
        return claims[0].stable or 2 * fitting > len(claims)

    def _describe(self, claim: Claim, person: Person) -> None:
        claim.name, claim.named, claim.on_roster = person.name, True, True
        claim.logins = [*claim.logins, *person.logins]
        claim.namesakes = self._namesakes[exactly(person.name)]

    def _enter(self, claims: list[Claim], has_work: bool = True) -> list[Member]:
        names = Counter(exactly(claim.name) for claim in claims)
        taken = {exactly(member.name) for member in self._members}
        members = []
        for claim in claims:
            member = claim.row or Member("", could_be=[each.id for each in claim.could_be])
            is_new_name = claim.named and exactly(claim.name) not in map(exactly, member.names)
            is_official = claim.on_roster and claim.name not in claim.logins
            is_better_name = is_new_name and (is_official or not member.names)
            if not claim.row or (is_better_name and exactly(claim.name) not in taken):
                is_shared = max(names[exactly(claim.name)], claim.namesakes) > 1
                member.name = _free_name(claim, is_shared, taken)
                taken.add(exactly(member.name))
            _learn(member, claim)
            member.off_roster = not claim.on_roster if self._roster else member.off_roster
            member.removed &= not has_work
            self._record.save_member(member)
            self._members += [] if claim.row else [member]
            members.append(member)
        return members


def _claim(platform: str, sheet: int, student: Student, digest: str) -> Claim:
    claim = Claim(
        student.name, stable=student.stable, named=student.named and not student.anonymous
    )
    claim.logins = [each for each in (student.login, student.number * student.stable) if each]
    if student.number:
        claim.kind, claim.number = (
            platform if student.stable else f"{platform} {sheet}",
            student.number,
        )
    else:
        claim.kind, claim.number = BY_CONTENT, digest
    return claim


def _is_anonymous(person: Person) -> bool:
    """Marking is blind, and the worksheet says "Participant 11"."""
    return bool(person.number) and person.name.endswith(person.number)


def _learn(member: Member, claim: Claim) -> None:
    member.names = list(dict.fromkeys([*member.names, *[claim.name] * claim.named]))
    logins = [login for login in claim.logins if not (claim.stable and login == claim.number)]
    member.logins = list(dict.fromkeys([*member.logins, *logins]))
    if claim.number and claim.number not in member.numbers.setdefault(claim.kind, []):
        member.numbers[claim.kind].append(claim.number)


def _free_name(claim: Claim, is_shared: bool, taken: set[str]) -> str:
    name = " ".join(one_line(claim.name).split()) or "?"
    if not is_shared and exactly(name) not in taken:
        return name
    number = claim.number * (claim.kind != BY_CONTENT)
    for mark in (number, *claim.logins, *(number + letter for letter in "bcd" if number)):
        if mark and exactly(f"{name} ({mark})") not in taken:
            return f"{name} ({mark})"
    first = 2 if exactly(name) in taken else 1
    return next(f"{name} ({n})" for n in count(first) if exactly(f"{name} ({n})") not in taken)
