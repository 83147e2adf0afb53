"""A course as one JSON text: for a handout, which has no solutions, and for a marking worker."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from blackjack.course.course import Course
from blackjack.course.kit_sheets import course_of, kit_subject
from blackjack.course.task_data import task_from_text, task_to_text

_PLAIN_FIELDS = ("title", "language", "points", "scale", "line_puzzles")


def for_students(course: Course) -> bytes:
    """The content of the file HANDED_OUT."""
    return json.dumps(course_to_data(course), indent=1).encode("utf-8")


def course_to_data(course: Course, secrets_of: Collection[int] = ()) -> dict[str, Any]:
    """With the secret inputs of these sheets, and of no others."""
    return {name: getattr(course, name) for name in _PLAIN_FIELDS} | {
        "left_out": sorted(course.left_out),
        "kit_tasks": [name for name, task in course.known.items() if task.module],
        "tasks": [
            task_to_text(task, with_secrets=task.sheet in secrets_of)
            for task in course.tasks.values()
            if not task.module
        ],
    }


def course_from_data(data: dict[str, Any], folder: Path) -> Course:
    fields = {name: data[name] for name in _PLAIN_FIELDS if name in data}
    # A file without this list is of a time when every course had them all.
    kits = data["kit_tasks"] if "kit_tasks" in data else list(kit_subject().tasks)
    own = list(map(task_from_text, data["tasks"]))
    return course_of(folder, kits, own, left_out=frozenset(data["left_out"]), **fields)
