"""`check`, `hint` and `progress`: what a student types."""

import difflib
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

from blackjack.course.folder import course_here
from blackjack.markup import tag
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.result import COLOURS, NOT_STARTED, PASSED, SIGNS, Result, framed, paragraphs
from blackjack.tutor.trial import shown

_hints_given: Counter[str] = Counter()


def check(function: Any) -> Result:
    """Check your answer to an exercise: `check(winner)`. The function's name says which."""
    if not callable(function):
        raise ValueError(
            f"check needs a function, but it got {shown(function)}. Write the function's name "
            "without brackets or quotes: check(winner). If you did, a variable has taken that "
            "name: rename the variable, and run the function's cell again."
        )
    task = _exercise_called(getattr(function, "__name__", shown(function)))
    return course_here().check(task.name, function)


def _exercise_called(name: str) -> Exercise:
    tasks = course_here().known
    if name in tasks:
        return tasks[name]
    close = difflib.get_close_matches(name, tasks, n=1)
    help_ = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(tasks)}."
    raise ValueError(f"No exercise is called {name}. {help_}")


class Hint(str):
    """A hint's text, which a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return str(framed("#2B8CCA", paragraphs(self)))


def hint(name: Any) -> Hint:
    """The next hint for an exercise: `hint("winner")`. After the last one they start again."""
    exercise = _exercise_called(getattr(name, "__name__", str(name)))
    count = len(exercise.hints)
    number = _hints_given[exercise.name] % count
    _hints_given[exercise.name] += 1
    return Hint(f"Hint {number + 1} of {count} for {exercise.name}: {exercise.hints[number]}")


@dataclass(frozen=True, repr=False)
class Progress:
    sheet: int
    results: tuple[Result, ...]

    def _headline(self) -> str:
        def count(bonus: bool) -> str:
            some = [
                result for result in self.results if course_here().known[result.name].bonus == bonus
            ]
            return f"{sum(map(bool, some))} of {len(some)}" if some else ""

        bonus = f", and {count(True)} in the bonus" if count(True) else ""
        return f"Sheet {self.sheet}: {count(False)} passed{bonus}"

    def _line(self, result: Result) -> str:
        bonus = course_here().known[result.name].bonus
        return f"{result.name}{' (bonus)' if bonus else ''}: {result.state}"

    def __repr__(self) -> str:
        return "\n  ".join([self._headline(), *map(self._line, self.results)])

    def _repr_html_(self) -> str:
        lines = [tag("div", f"{SIGNS[each.state]} {self._line(each)}") for each in self.results]
        colour = COLOURS[PASSED if all(self.results) else NOT_STARTED]
        return str(framed(colour, tag("b", self._headline()), *lines))


def progress(sheet: int) -> Progress:
    """Check every exercise of a sheet, and show how far you are: `progress(1)`."""
    course = course_here()
    if sheet not in course.sheets:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {course.sheets}.")
    names = sys._getframe(1).f_globals
    results = [
        course.verdict(exercise.name, names[exercise.name])
        if callable(names.get(exercise.name))
        else Result(exercise.name, NOT_STARTED)
        for exercise in course.tasks_of(sheet)
    ]
    return Progress(sheet, tuple(results))
