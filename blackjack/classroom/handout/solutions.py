"""Refuses a course in which a task's own solution does not pass its check."""

from collections.abc import Collection

from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.solutions import Solutions, require_passing

# Checking them all takes seconds, so code that is known to pass is not checked again.
_passed: set[tuple[str, ...]] = set()


def require_right_solutions(course: Course, parts: Collection[int] = ()) -> None:
    if material.IS_INSTALLED:  # nobody edits an installed kit's solutions
        for shipped in map(Solutions, material.notebooks_in("solutions")):
            _passed.update((name, *shipped.code_of(name)) for name in shipped.defined)
    for path in material.notebooks_in("solutions", course.folder):
        if not parts or material.part_of(path) in parts:
            _check_sheet(course, Solutions(path))


def _check_sheet(course: Course, solutions: Solutions) -> None:
    for task in course.tasks_of(solutions.number):
        code = (task.name, *solutions.code_of(task.name))
        if task.name in solutions.defined and code not in _passed:
            require_passing(course, task.name, solutions.load(task.name), solutions.path)
            _passed.add(code)
