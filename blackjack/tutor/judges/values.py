"""Judges a function that has one right answer for each input, by trying the inputs."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

from blackjack.game.functions import is_yes_or_no
from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import copied, shown
from blackjack.words import Text

__all__ = ["Mistake", "Try", "compare", "require_each", "same", "wrong_kind"]

CHANGES_ARGUMENT = Mistake(
    "changes the list it was given",
    "The list belongs to the caller, who still needs it. Only read from it, and keep what you "
    "work out in variables of your own.",
    id="changes-argument",
)
PRINTS = Mistake(
    "prints, and returns nothing",
    "`print` shows a value to a person. `return` hands it back to the code that called the "
    "function. Without a `return`, that code gets None.",
    id="prints-instead",
)
RETURNS_NOTHING = Mistake(
    "returns nothing",
    "With this call your function gives None. Every way through it needs a `return` with a value.",
    id="returns-nothing",
)
RETURNS_FUNCTION = Mistake(
    "returns a function",
    "To get a function's value, call it with brackets: `name()`.",
    id="returns-function",
)
NOT_TRUE_OR_FALSE = Mistake(
    "not True or False",
    "Return `True` or `False`, without quotes. A comparison such as `x > 0` gives one.",
    id="not-true-or-false",
)
TEXT_FOR_NUMBER = Mistake(
    "text instead of a number",
    "`'7'` is text and `7` is a number. `int()` converts.",
    id="text-for-number",
)
NOT_A_LIST = Mistake(
    "not a list", "Return a list. It is written with square brackets.", id="not-a-list"
)
SPELLING = Mistake(
    "spelled differently", "Other code compares this text, so each letter counts.", id="spelling"
)
WRONG_TYPE = Mistake(
    "returns the wrong kind of value", "Read again what the task says to return.", id="wrong-type"
)


@dataclass(frozen=True)
class Try:
    arguments: tuple[Any, ...]
    expected: Any
    got: Any
    printed: str


def same(got: Any, expected: Any) -> bool:
    """Equal, allowing for NumPy's numbers, rounding, and 1 and 0 as True and False."""
    if got is expected:
        return True
    if isinstance(expected, bool):
        return is_yes_or_no(got) and bool(got) == expected
    if isinstance(expected, int | float):
        if type(got) is not int and (not isinstance(got, Real) or isinstance(got, bool)):
            return False
        is_near = type(expected) is float and math.isclose(got, expected, abs_tol=1e-9)
        return is_near or bool(got == expected)
    if not isinstance(got, type(expected)):
        return False
    if isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[k], expected[k]) for k in expected)
    return bool(got == expected)


def compare(
    trial: Trial,
    inputs: Iterable[tuple[Any, ...]],
    mistakes: Sequence[Mistake] = (),
    may_change: bool = False,
) -> None:
    """The answer must return what the right one does, and leave its arguments alone.

    With `may_change` they must end as the right one leaves them, if that one changes them.
    List the inputs from the smallest up: the first that fails is the one shown.
    """

    def right(*arguments: Any) -> Any:
        return trial.exercise.right(*copied(arguments))

    def returned(*arguments: Any) -> Any:
        theirs, due = copied(arguments), arguments
        got = trial.call(*theirs)
        if may_change:
            trial.exercise.right(*(due := copied(arguments)))
        if not may_change or not same(due, arguments):
            _require_arguments(trial.call_text, arguments, theirs, due)
        return got

    def report(wrong: Try, known: Mistake | None) -> NotYet:
        return NotYet(
            wrong_kind(wrong.got, wrong.expected, wrong.printed) or known,
            call=trial.call_text(*wrong.arguments),
            expected=shown(wrong.expected),
            got=shown(wrong.got),
        )

    require_each(trial, list(inputs), right, returned, report, mistakes)


def _require_arguments(call_text: Callable[..., str], before: Any, after: Any, due: Any) -> None:
    for start, now, right in zip(before, after, due, strict=True):
        if now is not right and not same(now, right):
            raise NotYet(
                CHANGES_ARGUMENT if same(start, right) else None,
                call=call_text(*before),
                expected=Text("afterwards it is {value}", value=shown(right)),
                got=Text("afterwards it is {value}", value=shown(now)),
            )


def require_each(
    trial: Trial,
    inputs: Sequence[tuple[Any, ...]],
    right: Callable[..., Any],
    observe: Callable[..., Any],
    report: Callable[[Try, Mistake | None], NotYet],
    mistakes: Sequence[Mistake] = (),
) -> None:
    """For each input, what `observe` sees of the answer must be what `right` gives."""

    def require_one(arguments: tuple[Any, ...]) -> None:
        got, expected = observe(*arguments), right(*arguments)
        if not same(got, expected):
            if not trial.explains:
                raise NotYet()
            wrong, case = Try(arguments, expected, got, trial.printed), trial.cases[-1]
            problem = report(wrong, _recognise(wrong, mistakes, acts_like))
            problem.case = case
            raise problem

    def acts_like(wrong_solution: Callable[..., Any]) -> bool:
        return all(_agree(partial(observe, *each), wrong_solution, each) for each in inputs)

    for arguments in inputs:
        trial.require(require_one, arguments)


def _recognise(
    wrong: Try, mistakes: Sequence[Mistake], acts_like: Callable[[Any], bool]
) -> Mistake | None:
    for mistake in mistakes:
        if mistake.like and acts_like(mistake.like):
            return mistake
        if mistake.when and mistake.when(*wrong.arguments, wrong.got):
            return mistake
    return None


def _agree(observe: Callable[[], Any], wrong_solution: Any, arguments: tuple[Any, ...]) -> bool:
    """They give the same value, or raise the same kind of error."""
    try:
        expected = wrong_solution(*copied(arguments))
    except Exception as error:
        expected = error
    try:
        return same(observe(), expected)
    except NotYet as problem:
        return type(problem.error) is type(expected)


def wrong_kind(got: Any, expected: Any, printed: str = "") -> Mistake | None:
    """The mistakes that any function can make: it returns nothing, or the wrong sort of thing."""
    if got is None:
        return PRINTS if printed.strip() else RETURNS_NOTHING
    if callable(got):
        return RETURNS_FUNCTION
    if isinstance(expected, bool):
        return None if is_yes_or_no(got) else NOT_TRUE_OR_FALSE
    if isinstance(expected, int | float):
        is_number = isinstance(got, Real) and not isinstance(got, bool)
        return None if is_number else TEXT_FOR_NUMBER if isinstance(got, str) else WRONG_TYPE
    if isinstance(expected, str) and isinstance(got, str):
        is_near = got != expected and got.strip(" .!").lower() == expected.lower()
        return lookalike(got, expected) or (SPELLING if is_near else None)
    if isinstance(got, type(expected)):
        return None
    return NOT_A_LIST if isinstance(expected, list) else WRONG_TYPE
