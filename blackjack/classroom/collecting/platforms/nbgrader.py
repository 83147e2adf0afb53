"""nbgrader: `submitted/alee/sheet1/sheet1.ipynb`, and `timestamp.txt`."""

import re
from dataclasses import replace

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.labels import is_nobodys
from blackjack.classroom.collecting.platforms.reader import RECEIPT, Owned, matches
from blackjack.classroom.collecting.students import Student

_SUBMITTED = re.compile(r"submitted$")
_OTHER_STEPS = ("source", "release", "autograded", "feedback")


def read(files: list[File]) -> list[Owned]:
    owned = []
    for each in matches(_SUBMITTED, files):
        file, inside = each.original, each.original.path.parts[each.depth + 1 :]
        if len(inside) >= 3 and not is_nobodys(inside[0]):
            if file.name == "timestamp.txt":
                file = replace(file, ignored=RECEIPT)
            owned.append(Owned(file, Student.called(inside[0], inside[0]), each.folder))
    others = {(*one.folder, step) for one in owned for step in _OTHER_STEPS}
    return owned + [
        Owned(file, None)
        for file in files
        if any(file.path.parts[: len(folder)] == folder for folder in others)
    ]
