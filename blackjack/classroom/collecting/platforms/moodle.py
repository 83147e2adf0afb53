"""Moodle: `Ann Lee_11_assignsubmission_file/sheet1.ipynb`. The number holds for one assignment."""

import re
from collections import Counter

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.names import plain
from blackjack.classroom.collecting.platforms.reader import Claim, matches
from blackjack.classroom.collecting.students import Student

_PATH = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]*_?")
_PARTICIPANT = {"participant", "ucastnik", "teilnehmer", "teilnehmerin", "参与人", "参与者"}


def read(files: list[File]) -> list[Claim]:
    found = list(matches(_PATH, files))
    claims = []
    for folder in dict.fromkeys(each.folder for each in found):
        here = [each for each in found if each.folder == folder]
        people = {each.found.group("name", "number") for each in here}
        names = [name for name, number in people]
        # Only the default group has no number. Without it, groups look just like people.
        are_groups = any(number is None for name, number in people)
        is_blind = len(set(names)) == 1 and (len(names) > 2 or plain(names[0]) in _PARTICIPANT)
        follow_groups = _follow_their_groups(names)
        for each in here:
            name, number = each.found["name"], each.found["number"] or ""
            if is_blind:
                name = f"{name} {number}"
            elif follow_groups:
                name = name.partition("-")[2]
            student = Student(name, number, group=are_groups, anonymous=is_blind)
            claims.append(Claim(each.file, student, folder))
    return claims


def _follow_their_groups(names: list[str]) -> bool:
    """Older versions write "Team A-Ann Lee". One such name alone may be "Ann Lee-Smith"."""
    groups = Counter(name.partition("-")[0] for name in set(names))
    is_shared = any(count > 1 for count in groups.values())
    is_first_name = len(groups) == 1 and next(iter(groups)).isalpha()  # Jean-Luc and Jean-Paul
    return all("-" in name for name in names) and is_shared and not is_first_name
