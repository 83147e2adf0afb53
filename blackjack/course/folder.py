"""Reads a course from its folder."""

from pathlib import Path

from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.tasks import shipped_tasks


def load_course(folder: Path | None = None) -> Course:
    """The course in this folder, or the one that comes with the kit."""
    return Course(folder or material.HOME, shipped_tasks())


def course_here() -> Course:
    """The course that a running notebook belongs to."""
    return load_course()
