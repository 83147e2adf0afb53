"""Blackboard: `Sheet 1_alee_attempt_2026-01-30-20-30-10_sheet1.ipynb`, and a receipt."""

import re
from dataclasses import replace
from os.path import commonprefix

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.platforms.reader import RECEIPT, Owned, matches
from blackjack.classroom.collecting.students import Student

_TIME = r"\d{4}(?:-\d\d){5}"
# The word "attempt" is translated.
_PATH = re.compile(rf"(.+_.+?)_(?:attempt_{_TIME}_?|[^\W\d_]+_{_TIME}(?:_|(?=\.txt$)))")


def read(files: list[File]) -> list[Owned]:
    found = list(matches(_PATH, files))
    owned = []
    for folder in dict.fromkeys(each.folder for each in found):
        here = [each for each in found if each.folder == folder]
        title = _words_in_title([each.found[1].split("_") for each in here])
        for each in here:
            login = "_".join(each.found[1].split("_")[title:])
            file = each.file
            if file.name == ".txt":
                file = replace(file, ignored=RECEIPT, own_name="")
            owned.append(Owned(file, Student.called(login, login), folder))
    return owned


def _words_in_title(names: list[list[str]]) -> int:
    """Both the title and a login may hold underscores. The title is what all begin with."""
    return max(1, min(len(commonprefix(names)), min(map(len, names)) - 1))
