"""The one door from the engine to the tasks of the kit's own sheets."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from blackjack.course.course import Course, Subject
from blackjack.tutor.exercise import Exercise


def kit_subject() -> Subject:
    from blackjack.blackjack_course.contents import subject  # not loaded by other courses' checks

    return subject()


def course_of(
    folder: Path, kits: Collection[str], own: Iterable[Exercise], **fields: Any
) -> Course:
    """On each sheet, the kit's tasks that are named come first, and then the teacher's own."""
    subject = kit_subject() if kits else Subject()
    tasks = [*(task for name, task in subject.tasks.items() if name in kits), *own]
    known = {task.name: task for task in sorted(tasks, key=lambda task: task.sheet)}
    return Course(folder, known, subject=subject, **fields)
