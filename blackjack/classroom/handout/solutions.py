"""Tries each task with its own solution, so that the teacher finds a fault before the class."""

from collections.abc import Collection

from blackjack.classroom.handout.weak_spots import weak_spots
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.solutions import Solutions, require_passing
from blackjack.tutor.judges.comparison import Comparison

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
        if isinstance(task.judge, Comparison):  # a teacher's, as it was recorded
            require_passing(course, task.name, solutions.load(task.name), solutions.path)
            for warning in weak_spots(task, task.judge, solutions):
                print(warning)
        elif task.name in solutions.defined and code not in _passed:
            require_passing(course, task.name, solutions.load(task.name), solutions.path)
            _passed.add(code)
