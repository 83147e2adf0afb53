"""Who a student is, and the one way to tell whether two are the same."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property

BY_CONTENT = "files"  # the issuer of a digest: the same files again are the same student's


@dataclass(frozen=True)
class Number:
    issuer: str  # such as "canvas", or "moodle 2" for the assignment of one sheet
    value: str
    is_stable: bool = field(default=False, compare=False)  # the same in every assignment


@dataclass(frozen=True)
class Identity:
    """What a download, a roster or the gradebook knows of one person."""

    names: tuple[str, ...] = ()  # none if marking is blind, or a file does not say whose it is
    logins: tuple[str, ...] = ()  # and e-mail addresses
    numbers: tuple[Number, ...] = ()
    on_roster: bool = False

    def __or__(self, other: "Identity") -> "Identity":
        return Identity(
            tuple(dict.fromkeys(self.names + other.names)),
            tuple(dict.fromkeys(self.logins + other.logins)),
            tuple(dict.fromkeys(self.numbers + other.numbers)),
            self.on_roster or other.on_roster,
        )

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def number(self) -> str:
        return self.numbers[0].value if self.numbers else ""

    @cached_property
    def spellings(self) -> set[str]:
        """Ann Lee is also "Lee, Ann", and Canvas's "leeann".

        >>> sorted(Identity(("Ann Lee",)).spellings)
        ['annlee', 'leeann']
        """
        names = [re.split(r"[\s,]+", name.partition("@")[0]) for name in self.names]
        return {plain("".join(w[n:] + w[:n])) for w in names for n in range(len(w))} - {""}

    @cached_property
    def accounts(self) -> set[tuple[str, str]]:
        """Each login, and its host if it has one. A roster may give a stable number as a login."""
        logins = [*self.logins, *(number.value for number in self.numbers if number.is_stable)]
        parts = (login.partition("@") for login in logins)
        return {(plain(user), plain(host)) for user, _at, host in parts if plain(user)}

    @cached_property
    def users(self) -> set[str]:
        return {user for user, host in self.accounts}


class Alike(Flag):
    """What two identities have in common, and what speaks against their being one."""

    NUMBER = auto()  # and nothing that shows it to be another assignment's
    LOGIN = auto()
    NAME = auto()
    SPELLING = auto()  # the same name in any order or without accents, or as a login
    IN_DOUBT = auto()  # another number in the same assignment, or another address


def compare(new: Identity, known: Identity) -> Alike:
    """
    >>> compare(Identity(("Král, Eva",), ("ek@x.cz",)), Identity(("Eva Kral",), ("ek",)))
    <Alike.LOGIN|SPELLING: 10>
    """
    issuers = {number.issuer for number in known.numbers} - {BY_CONTENT}
    same = [number for number in new.numbers if number in known.numbers]
    other = [number for number in new.numbers if number.issuer in issuers and number not in same]
    if any(number.is_stable for number in other):
        return Alike(0)
    is_name = not set(map(exactly, new.names)).isdisjoint(map(exactly, known.names))
    is_spelt = bool(new.names) and bool(
        is_name or new.spellings & (known.spellings | known.users) or new.users & known.spellings
    )
    is_login = any(
        user == its_user and (host == its_host or not (host and its_host))
        for user, host in new.accounts
        for its_user, its_host in known.accounts
    )
    has_other_login = bool(new.logins and known.logins) and not is_login
    is_unopposed = is_spelt or not (new.names and known.names)
    found = {
        Alike.NUMBER: any(number.is_stable or is_unopposed for number in same),
        Alike.LOGIN: is_login,
        Alike.NAME: is_name,
        Alike.SPELLING: is_spelt,
        Alike.IN_DOUBT: bool(other) or (has_other_login and (new.on_roster or "@" in new.name)),
    }
    return Alike(sum(flag.value for flag, is_so in found.items() if is_so))


@dataclass
class Match:
    """By their places among the known."""

    alike: dict[int, Alike]
    same: int | None = None
    could_be: list[int] = field(default_factory=list)  # where it cannot be told

    def having(self, wanted: Alike) -> list[int]:
        return [n for n, found in self.alike.items() if wanted in found]


def match(
    people: Sequence[Identity], known: Sequence[Identity], namesakes: Counter[str] | None = None
) -> list[Match]:
    """The people are all different. `namesakes` counts the roster's names, `exactly` written."""
    matches = _compare_all(people, known)
    for each in matches:
        sure = each.having(Alike.NUMBER) or each.having(Alike.LOGIN | Alike.SPELLING)
        each.same = sure[0] if len(sure) == 1 else None
    # If most of the class is in doubt, this is another assignment, or another kind of roster.
    alone = [m.alike[places[0]] for m in matches if len(places := m.having(Alike.NAME)) == 1]
    doubts = sum(Alike.IN_DOUBT in each for each in alone)
    is_renumbered = doubts > max(1, len(alone) - doubts)
    for wanted in (Alike.NAME, Alike.SPELLING, Alike.LOGIN):
        taken = {each.same for each in matches}
        fits = [
            (person, each, [n for n in each.having(wanted) if n not in taken])
            for person, each in zip(people, matches, strict=True)
            if each.same is None and not each.could_be
        ]
        asked_for = Counter(n for person, each, places in fits for n in places)
        for person, each, places in fits:
            if wanted is Alike.LOGIN:  # a changed name, or a family's shared address
                each.could_be = places if person.on_roster else []
                continue
            on_roster = (namesakes or Counter())[exactly(person.name)]
            is_alone = len(places) == 1 == asked_for[places[0]]
            is_alone = is_alone and on_roster <= len(each.having(wanted))
            if is_alone and (is_renumbered or Alike.IN_DOUBT not in each.alike[places[0]]):
                each.same = places[0]
            else:
                each.could_be = places
    return matches


def _compare_all(people: Sequence[Identity], known: Sequence[Identity]) -> list[Match]:
    """Only those are compared who share something, so that a large class takes no longer each."""

    def keys(person: Identity) -> set[object]:
        return {*map(exactly, person.names), *person.spellings, *person.users, *person.numbers}

    places = defaultdict(set)
    for n, each in enumerate(known):
        for key in keys(each):
            places[key].add(n)
    near = (sorted({n for key in keys(person) for n in places[key]}) for person in people)
    return [
        Match({n: compare(person, known[n]) for n in some})
        for person, some in zip(people, near, strict=True)
    ]


def plain(text: str) -> str:
    """Only letters and digits, without case or accents.

    >>> plain("Novák, Jiří")
    'novakjiri'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def exactly(name: str) -> str:
    """Without differences of case, of spacing, or in the way an accent is stored."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
