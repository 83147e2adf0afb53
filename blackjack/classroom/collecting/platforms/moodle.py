"""Moodle: `Ann Lee_11_assignsubmission_file/sheet1.ipynb`. The number holds for one assignment."""

import re
from collections import Counter
from collections.abc import Collection

from blackjack.classroom.collecting import headings
from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity, Number, plain
from blackjack.classroom.collecting.platforms.reader import Owned, matches
from blackjack.classroom.collecting.students import Student

_PATH = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]*_?")
_PARTICIPANT = {"participant", "ucastnik", "teilnehmer", "teilnehmerin", "参与人", "参与者"}
_IDENTIFIER = re.compile(r"[^\W\d_]\D+?(\d+)")  # a translated word, and the number
_BLIND = ("status", "stav", "状态", "group", "skupina", "gruppe", "小组")  # in the names' place
_COLUMNS = 7  # a worksheet has at least so many
# A word for a group, a last word such as "B" or "2", or a single word in Latin letters.
_GROUP = re.compile(
    r"\b(?:team|group|pair|table|the|skupina|t[yý]m|dvojice|gruppe)\b|[组队]|\d$| [a-z]$"
    r"|^[^ \u2e80-\uffff]+$",
    re.IGNORECASE,
)


def read(files: list[File]) -> list[Owned]:
    found = list(matches(_PATH, files))
    owned = []
    for folder in dict.fromkeys(each.folder for each in found):
        here = [each for each in found if each.folder == folder]
        people = {each.found.group("name", "number") for each in here}
        names = [name for name, number in people]
        is_blind = len(set(names)) == 1 and (len(names) > 2 or plain(names[0]) in _PARTICIPANT)
        follow_groups = _follow_their_groups(names)
        for each in here:
            name, number = each.found["name"], each.found["number"] or ""
            if is_blind:
                name = f"{name} {number}"
            elif follow_groups:
                name = name.partition("-")[2]
            numbers = (Number("moodle", number),) if number else ()
            student = Student(name, Identity(() if is_blind else (name,), numbers=numbers))
            owned.append(Owned(each.file, student, folder))
    return owned


def _follow_their_groups(names: list[str]) -> bool:
    """Older versions write "Team A-Ann Lee". One such name alone may be "Ann Lee-Smith"."""
    groups = Counter(name.partition("-")[0] for name in set(names))
    is_shared = any(count > 1 for count in groups.values())
    is_first_name = len(groups) == 1 and next(iter(groups)).isalpha()  # Jean-Luc and Jean-Paul
    return all("-" in name for name in names) and is_shared and not is_first_name


def read_roster(heading: list[str], rows: dict[int, list[str]]) -> dict[int, Identity]:
    """Its grading worksheet. Blind marking leaves the names out."""
    names = [*map(plain, heading), "", ""]
    # "ID" is German Moodle's word, but also that of any list with numbers such as "AB12".
    is_moodles = names[0] in headings.IDENTIFIER and (names[0] != "id" or "bewertung" in names)
    is_foreign = len(heading) >= _COLUMNS and not headings.is_heading(heading[0])
    numbers = {n: participant_number(row[0]) for n, row in rows.items()}
    if is_moodles and headings.is_a_platforms(heading):  # then a row of sums does no harm
        rows = {n: row for n, row in rows.items() if numbers[n]}
    words = {row[0].removesuffix(numbers[n]) for n, row in rows.items()}
    if not (is_moodles or is_foreign) or len(words) != 1 or not all(map(numbers.get, rows)):
        return {}
    people = {}
    for n, row in rows.items():
        person = headings.person_in(heading[1:], row[1:])
        # Each language pack has its own word for the name.
        second = tuple(filter(None, row[1:2])) if names[1] not in _BLIND else ()
        people[n] = Identity(person.names or second, person.logins, (Number("moodle", numbers[n]),))
    return people


def participant_number(identifier: str) -> str:
    """
    >>> participant_number("Účastník11"), participant_number("Ann Lee")
    ('11', '')
    """
    found = _IDENTIFIER.fullmatch(identifier.strip())
    return found[1] if found else ""


def are_groups(owners: Collection[tuple[str, str]]) -> bool:
    """By the names and numbers of a download. Only the default group has no number.

    >>> are_groups([("Reds", "7"), ("Team B", "8")]), are_groups([("Ann Lee", "7"), ("李娜", "8")])
    (True, False)
    """
    named = (name for name, n in owners if plain(name.removesuffix(n)) not in _PARTICIPANT)
    alike = sum(bool(_GROUP.search(name)) for name in named)
    return not all(number for name, number in owners) or 2 * alike >= len(owners)
