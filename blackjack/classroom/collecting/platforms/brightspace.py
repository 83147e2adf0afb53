"""Brightspace: `12345-67890 - Ann Lee - Jan 30, 2026 830 PM/sheet1.ipynb`, or flat."""

import re

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity, Number
from blackjack.classroom.collecting.platforms.reader import Owned, matches
from blackjack.classroom.collecting.students import Student

_PATH = re.compile(r"(?P<user>\d+)-\d+ - (?P<name>.+?) - (?:(?! - ).)*\d{4}.*?(?: - |$)")


def read(files: list[File]) -> list[Owned]:
    found = list(matches(_PATH, files))
    people = {each.found.group("user", "name") for each in found}
    # The format is not published, so the first number counts only while it fits the names.
    is_user = len({user for user, name in people}) == len(people)
    owned = []
    for each in found:
        name, numbers = each.found["name"], (Number("brightspace", each.found["user"], True),)
        student = Student(name, Identity((name,), numbers=numbers if is_user else ()))
        owned.append(Owned(each.file, student, each.folder))
    return owned
