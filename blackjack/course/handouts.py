"""Remembers, in a teacher's course folder, which tasks were on every handout of each sheet.

A sheet that is handed in lists its tasks too, but a student can change that list.
"""

import json
from collections.abc import Collection
from contextlib import suppress

from blackjack.course.course import Course
from blackjack.course.material import read_json
from blackjack.words import _

HANDOUTS = "always-handed-out.json"


def always_handed_out(course: Course) -> dict[int, list[str]]:
    """By sheet. A sheet of which no handout is known is missing."""
    path = course.folder / HANDOUTS
    saved = read_json(path) if path.is_file() else {}
    try:
        return {int(sheet): list(names) for sheet, names in saved.items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise ValueError(_("{file} is damaged: {error}", file=path, error=error)) from None


def note_handout(course: Course, parts: Collection[int]) -> None:
    if not course.is_own:
        return
    sheets = always_handed_out(course)
    for sheet in set(parts or course.sheets) & set(course.sheets):
        names = [task.name for task in course.tasks_of(sheet)]
        sheets[sheet] = [name for name in sheets.get(sheet, names) if name in names]
    with suppress(OSError):  # a folder that is read-only; marking then goes by the class
        text = json.dumps(sheets, indent=1, sort_keys=True)
        (course.folder / HANDOUTS).write_text(text + "\n", encoding="utf-8")
