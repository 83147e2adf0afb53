"""`check`, `hint` and `progress`: what a student types."""

import difflib
import sys
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from blackjack.course.tasks import EXERCISES, SHEETS, exercises_of
from blackjack.markup import tag
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.result import COLOURS, NOT_STARTED, PASSED, SIGNS, Result, framed, paragraphs
from blackjack.tutor.trial import Trial, shown

_hints_given: Counter[str] = Counter()


def check(function: Any) -> Result:
    """Check your answer to an exercise: `check(winner)`. The function's name says which."""
    if not callable(function):
        raise ValueError(
            f"check needs a function, but it got {shown(function)}. Write the function's name "
            "without brackets or quotes: check(winner). If you did, a variable has taken that "
            "name: rename the variable, and run the function's cell again."
        )
    trial = Trial(_exercise_called(getattr(function, "__name__", shown(function))), function)
    result = trial.verdict()
    notes = [
        f"It uses `{name}`, which {trouble}. The check put a right one in its place, but your "
        f"own game needs yours: see check({name})."
        for name, trouble in _troubles_below(trial, {trial.exercise.name}).items()
    ]
    return replace(result, remarks=(*result.remarks, *notes))


def _troubles_below(trial: Trial, seen: set[str]) -> dict[str, str]:
    """The student's other exercises that this one relies on and that do not pass."""
    troubles = {}
    for name in sorted(trial.called):
        theirs = trial.theirs.get(name)
        if name in seen or theirs is EXERCISES[name].right:
            continue
        seen.add(name)
        if theirs is None:
            if not _reached_through_the_kit(trial):
                troubles[name] = "is not defined yet"
            continue
        below = Trial(EXERCISES[name], theirs)
        state = below.verdict().state
        if state != PASSED:
            troubles[name] = "is not started" if state == NOT_STARTED else "is still wrong"
        troubles |= _troubles_below(below, seen)
    return troubles


def _reached_through_the_kit(trial: Trial) -> bool:
    """After `import blackjack`, `blackjack.winner(...)` needs no name of its own."""
    return any(value is sys.modules["blackjack"] for value in trial.theirs.values())


def _exercise_called(name: str) -> Exercise:
    if name in EXERCISES:
        return EXERCISES[name]
    close = difflib.get_close_matches(name, EXERCISES, n=1)
    help_ = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(EXERCISES)}."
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
            some = [result for result in self.results if EXERCISES[result.name].bonus == bonus]
            return f"{sum(map(bool, some))} of {len(some)}" if some else ""

        bonus = f", and {count(True)} in the bonus" if count(True) else ""
        return f"Sheet {self.sheet}: {count(False)} passed{bonus}"

    def _line(self, result: Result) -> str:
        return f"{result.name}{' (bonus)' if EXERCISES[result.name].bonus else ''}: {result.state}"

    def __repr__(self) -> str:
        return "\n  ".join([self._headline(), *map(self._line, self.results)])

    def _repr_html_(self) -> str:
        lines = [tag("div", f"{SIGNS[each.state]} {self._line(each)}") for each in self.results]
        colour = COLOURS[PASSED if all(self.results) else NOT_STARTED]
        return str(framed(colour, tag("b", self._headline()), *lines))


def progress(sheet: int) -> Progress:
    """Check every exercise of a sheet, and show how far you are: `progress(1)`."""
    if sheet not in SHEETS:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {SHEETS}.")
    names = sys._getframe(1).f_globals
    results = [
        Trial(exercise, names[exercise.name]).verdict()
        if callable(names.get(exercise.name))
        else Result(exercise.name, NOT_STARTED)
        for exercise in exercises_of(sheet)
    ]
    return Progress(sheet, tuple(results))
