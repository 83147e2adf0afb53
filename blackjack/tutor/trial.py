"""One trial of one answer: it is called on a stage, with right stand-ins for other exercises."""

import inspect
import re
import reprlib
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from time import perf_counter
from types import FunctionType
from typing import Any

import blackjack
from blackjack.assignment import part1, part2, part3, table
from blackjack.tutor.errors import explain
from blackjack.tutor.exercise import REGISTERED, Exercise
from blackjack.tutor.guard import unwatched
from blackjack.tutor.inspection import (
    enclosed,
    functions_in,
    is_blank,
    names_in,
    namespaces_of,
    with_helpers,
)
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED, Failure, Result
from blackjack.tutor.stage import Stage
from blackjack.tutor.state import keep_variables, seed_for_now

SEED = 21  # the same code gets the same verdict, for the student and for the teacher
MOST_SECONDS = 20  # for all the calls of one check

_KIT_NAMES = [vars(module) for module in (part1, part2, part3, table)]
_SHORT = reprlib.Repr()
_SHORT.maxlist, _SHORT.maxstring, _SHORT.maxother = 14, 120, 80


class NotYet(Exception):
    """Raised by a judge. It takes the fields of `Failure`."""

    def __init__(self, mistake: str = "", advice: str = "", **facts: Any) -> None:
        self.failure = Failure(mistake, mistake, advice, **facts)
        self.stopped_for = ""  # the guard's reason, if it stopped the call

    def renamed(self, mistake: str, advice: str) -> "NotYet":
        """The same failure, now that the judge knows what lies behind it."""
        # The guard's explanations end with a line of general advice, which this one replaces.
        text = str(self.failure.advice)
        happened = text.rpartition("\n")[0] if self.stopped_for else text
        self.failure = replace(
            self.failure, mistake=mistake, title=mistake, advice=f"{happened}\n{advice}"
        )
        return self


def shown(value: Any) -> str:
    """A student's value, short enough to print, and the same on every run."""
    if type(value).__module__ == "numpy" and value.ndim == 0:
        value = value.item()
    return re.sub(r" at 0x[0-9a-fA-F]+", "", _SHORT.repr(value))


class Trial:
    def __init__(self, exercise: Exercise, answer: Any, trusted: Collection[str] = ()) -> None:
        """The student's own versions of the `trusted` exercises get no stand-in."""
        self.exercise = exercise
        self.answer = answer
        self.stage = Stage(namespaces_of(answer))
        self.remarks: list[str] = []
        self.called: set[str] = set()  # the other exercises that the answer has used
        self._others = {
            name: other
            for name, other in REGISTERED.items()
            if other is not exercise and other.sheet <= exercise.sheet
            if other.stands_in and name not in trusted
        }
        self._rigged: dict[str, Callable[..., Any]] = {}
        self._functions = with_helpers(answer, stop_at=set(self._others))
        self.names_used = {name for each in self._functions for name in names_in(each)}
        # What the student's own names stand for, before any stand-in takes their place.
        self.theirs: dict[str, Any] = {}
        for names in (*self.stage.namespaces, *map(enclosed, self._functions)):
            self.theirs.update(names)
        self._was_stopped = False
        self._deadline = perf_counter() + MOST_SECONDS

    def verdict(self) -> Result:
        result = self._judge()
        if result.state != NOT_YET or self._was_stopped:
            return result
        # A right helper may do more than its task asks, and the answer may rely on that.
        own = {name: self.theirs.get(name) for name in self.called - self._rigged.keys()}
        trusted = [
            name
            for name, theirs in own.items()
            if functions_in(theirs) and REGISTERED[name].parameters
            if Trial(REGISTERED[name], theirs)._judge().passed
        ]
        return (trusted and Trial(self.exercise, self.answer, trusted)._judge()) or result

    def _judge(self) -> Result:
        name = self.exercise.name
        if is_blank(self.answer):
            return Result(name, NOT_STARTED)
        try:
            self._require_own_work()
            self._require_parameters()
            with self.stage.open():
                keep_variables(self.stage, self.answer)
                seed_for_now(self.stage, SEED)
                self._place_stand_ins()
                self.exercise.judge(self)
            self._require_no_circle()
        except NotYet as problem:
            return Result(name, NOT_YET, problem.failure)
        return Result(name, PASSED, remarks=tuple(self.remarks))

    @property
    def printed(self) -> str:
        """What the latest call has printed."""
        return self.stage.screen.text

    def call_text(self, *arguments: Any) -> str:
        return f"{self.exercise.name}({', '.join(map(shown, arguments))})"

    def call(self, *arguments: Any, text: str = "") -> Any:
        """Call the answer. An error or an endless loop ends the trial with an explanation."""
        return self.run(lambda: self.answer(*arguments), text or self.call_text(*arguments))

    def repeat(self, action: Callable[[], Any], times: int, text: str) -> list[Any]:
        """Many calls, each with steps and time of its own."""

        def again_and_again() -> list[Any]:
            results = []
            for number in range(times):
                if number % 16 == 0:
                    self._require_time()
                self.stage.guard.restart()
                results.append(action())
            return results

        return list(self.run(again_and_again, text))

    def run(self, action: Callable[[], Any], text: str) -> Any:
        self._require_time()
        self.stage.screen.clear()
        try:
            return self.stage.guard.run(action)
        except (KeyboardInterrupt, NotYet):
            raise
        except BaseException as error:
            problem = NotYet(*explain(error, text))
            problem.stopped_for = getattr(error, "reason", "")
            self._was_stopped = bool(problem.stopped_for)
            raise problem from None

    def rig(self, name: str, function: Callable[..., Any]) -> None:
        """Let `function` play the part of another exercise, inside the kit's functions too."""
        self._rigged[name] = function
        for names in _KIT_NAMES:
            if name in names:
                self.stage.put(names, name, function)

    def _require_time(self) -> None:
        if perf_counter() > self._deadline:
            raise NotYet(
                "too slow",
                f"The check gave up after {MOST_SECONDS} seconds. It calls your function many "
                "times, so look for work that one call does not need.",
            )

    def _require_own_work(self) -> None:
        right = self.exercise.right
        inherits = isinstance(self.answer, type) and right in self.answer.__mro__
        if self.answer is right or inherits:
            raise NotYet(
                "uses the kit's answer",
                f"This {self.exercise.name} is the kit's own, and the task is to write yours. "
                "If you have, run its cell again: an import may have taken its name.",
            )
        if isinstance(right, FunctionType):
            self.stage.guard.forbid(right, "copied")
        self.stage.guard.forbid(part1.play_with, "copied")  # the core of all the kit's rounds

    def _require_parameters(self) -> None:
        try:
            inspect.signature(self.answer).bind(*self.exercise.parameters)
        except TypeError:
            if isinstance(self.answer, type) and "__init__" not in vars(self.answer):
                advice = "The method must be called `__init__`, with two underscores on each side."
                raise NotYet("no __init__", advice) from None
            count = len(self.exercise.parameters)
            raise NotYet(
                "wrong parameters",
                f"It is called as `{self.exercise.call}`, with {count} "
                f"value{'' if count == 1 else 's'} in the brackets. Your `def` line must match"
                f"{', with `self` in front' if isinstance(self.answer, type) else ''}.",
            ) from None
        except ValueError:
            pass  # a built-in function does not tell its parameters

    def _require_no_circle(self) -> None:
        """With a stand-in, two functions that only ask each other would both look right."""
        for name in sorted(self.called):
            helpers = with_helpers(self.theirs.get(name), stop_at=set(REGISTERED))
            uses_us = any(self.exercise.name in names_in(helper) for helper in helpers)
            if uses_us and self._others[name].sheet == self.exercise.sheet:
                raise NotYet(
                    "two functions call each other",
                    f"{self.exercise.name} calls {name}, and {name} calls it back, so neither "
                    "ever finishes. One of them has to do the work.",
                )

    def _place_stand_ins(self) -> None:
        for name, other in self._others.items():
            if isinstance(other.right, type):
                continue  # the judges that need a class choose it themselves
            stand_in = self._stand_in(other)
            self.stage.swap(other.right, stand_in, vars(blackjack))
            self.replace(name, stand_in)

    def replace(self, name: str, value: Any) -> None:
        """Make one of the student's names mean something else, unless it is a plain variable."""
        if not callable(self.theirs.get(name, value)):
            return
        for names in self.stage.namespaces:
            self.stage.put(names, name, value)
        for function in self._functions:
            if name in enclosed(function) and function.__closure__:
                cell = function.__closure__[function.__code__.co_freevars.index(name)]
                self.stage.afterwards(partial(setattr, cell, "cell_contents", cell.cell_contents))
                cell.cell_contents = value

    def _stand_in(self, other: Exercise) -> Callable[..., Any]:
        name, count = other.name, len(other.parameters)

        def stand_in(*arguments: Any, **named: Any) -> Any:
            self.called.add(name)
            if named or len(arguments) != count:
                # The student's own version may have other parameter names, or extra ones.
                signature = inspect.signature(self.theirs.get(name, other.right))
                arguments = tuple(signature.bind(*arguments, **named).arguments.values())[:count]
            # Unwatched, because that is faster, and a stand-in may use a forbidden function.
            return unwatched(self._rigged.get(name, other.right), *arguments)

        stand_in.__name__ = stand_in.__qualname__ = name
        return stand_in
