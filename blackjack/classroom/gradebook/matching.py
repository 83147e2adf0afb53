"""Tells which row a name in a download or a roster belongs to. Where it cannot tell, it says so."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from blackjack.classroom.collecting.names import plain, spellings
from blackjack.classroom.gradebook.entries import Member

BY_CONTENT = "files"  # a kind of number: the same files again are the same student's


@dataclass(eq=False)
class Claim:
    """One person, as a download or a roster has them."""

    name: str
    logins: list[str] = field(default_factory=list)
    kind: str = ""  # who gave out the number: "canvas", or "moodle 2" for one assignment
    number: str = ""
    stable: bool = False  # the number alone tells who it is
    named: bool = True
    on_roster: bool = False
    namesakes: int = 1  # how many on the roster have this name
    row: Member | None = None
    could_be: list[Member] = field(default_factory=list)


def exactly(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def match(claims: list[Claim], members: list[Member]) -> None:
    """Set each claim's `row`, or else its `could_be`. The claims are all different people."""
    index = _Index(members)
    for claim in claims:
        sure = index.surely(claim)
        claim.row, claim.could_be = sure[0] if len(sure) == 1 else None, []
    is_renumbered = _is_renumbered(claims, index)
    for rows_for in (index.by_name, index.by_spelling):
        taken = {claim.row for claim in claims}
        fits = {
            claim: [row for row in rows_for(claim) if row not in taken and _may_be(claim, row)]
            for claim in claims
            if claim.named and not claim.row and not claim.could_be
        }
        wanted = Counter(row for rows in fits.values() for row in rows)
        for claim, rows in fits.items():
            is_alone = len(rows) == 1 == wanted[rows[0]] and claim.namesakes <= len(rows_for(claim))
            if is_alone and (is_renumbered or not _differs(claim, rows[0])):
                claim.row = rows[0]
            else:
                claim.could_be = rows
    taken = {claim.row for claim in claims}
    for claim in claims:
        if claim.on_roster and not claim.row and not claim.could_be:
            # The same address under another name: a changed name, or a family's shared address.
            rows = index.by_login(claim)
            claim.could_be = [row for row in rows if row not in taken and _may_be(claim, row)]


def _may_be(claim: Claim, row: Member) -> bool:
    return not (claim.stable and row.numbers.get(claim.kind))


def _differs(claim: Claim, row: Member) -> bool:
    """Another number in the same assignment, or another address, is likely to be a namesake's."""
    numbers = row.numbers.get(claim.kind) if claim.kind != BY_CONTENT else []
    if numbers and claim.number not in numbers:
        return True
    return claim.on_roster and bool(claim.logins and row.logins) and not _shares_login(claim, row)


def _is_renumbered(claims: list[Claim], index: "_Index") -> bool:
    """If most of the class differs, this is another assignment, or another kind of roster."""
    pairs = [(claim, rows[0]) for claim in claims if len(rows := index.by_name(claim)) == 1]
    differing = sum(_differs(claim, row) for claim, row in pairs)
    return differing > max(1, len(pairs) - differing)


def _shares_login(claim: Claim, row: Member) -> bool:
    return not set(map(exactly, claim.logins)).isdisjoint(map(exactly, row.logins))


class _Index:
    def __init__(self, members: list[Member]) -> None:
        self._rows: dict[tuple[str, ...], dict[Member, None]] = defaultdict(dict)
        for member in members:
            keys = [
                ("number", kind, n) for kind, numbers in member.numbers.items() for n in numbers
            ]
            keys += [("login", plain(login), "") for login in member.logins]
            for name in [*member.names, member.name] if member.names else []:
                keys += [("name", exactly(name), "")]
                keys += [("spelling", spelling, "") for spelling in spellings(name)]
            for key in keys:
                self._rows[key][member] = None

    def by_name(self, claim: Claim) -> list[Member]:
        return list(self._rows["name", exactly(claim.name), ""])

    def by_login(self, claim: Claim) -> list[Member]:
        found = (row for login in claim.logins for row in self._rows["login", plain(login), ""])
        return list(dict.fromkeys(found))

    def by_spelling(self, claim: Claim) -> list[Member]:
        keys = [("spelling", each, "") for each in sorted(spellings(claim.name, claim.logins))]
        keys.append(("login", plain(claim.name), ""))
        found = [row for key in keys if key[1] for row in self._rows[key]]
        return list(dict.fromkeys(self.by_name(claim) + found))

    def surely(self, claim: Claim) -> list[Member]:
        alike = self.by_spelling(claim) if claim.named else []
        numbered = [
            row
            for row in self._rows["number", claim.kind, claim.number]
            if claim.stable or row in alike or not claim.named or not row.names
        ]
        return numbered or [r for r in alike if _shares_login(claim, r) and _may_be(claim, r)]
