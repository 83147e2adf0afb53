"""Judges a function that has one right answer for each input, by trying the inputs."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from blackjack.game.functions import is_yes_or_no
from blackjack.tutor.trial import NotYet, Trial, shown


@dataclass(frozen=True)
class Mistake:
    """A misconception, recognised by what the answer does. Give one of the two tests, or both.

    `like` is a wrong solution: the answer agrees with it on every input.
    `when` gets the smallest failing input, then what came: the mistake shows there.
    """

    name: str
    advice: str
    like: Callable[..., Any] | None = None
    when: Callable[..., Any] | None = None


@dataclass(frozen=True)
class Try:
    arguments: tuple[Any, ...]
    expected: Any
    got: Any  # for a call that raised an error, the NotYet that explains it
    printed: str


def same(got: Any, expected: Any) -> bool:
    """Equal, allowing for NumPy's numbers and for 1 and 0 as True and False."""
    if isinstance(expected, bool):
        return is_yes_or_no(got) and bool(got) == expected
    if isinstance(expected, int):
        return isinstance(got, Real) and not isinstance(got, bool) and got == expected
    if isinstance(expected, list):
        fits = isinstance(got, list) and len(got) == len(expected)
        return fits and all(map(same, got, expected))
    return isinstance(got, type(expected)) and bool(got == expected)


def compare(
    trial: Trial,
    inputs: Iterable[tuple[Any, ...]],
    mistakes: Sequence[Mistake] = (),
) -> None:
    """The answer must return what the right one does, and leave its arguments alone.

    List the inputs from the smallest up: the first that fails is the one shown.
    """

    def returned(*arguments: Any) -> Any:
        handed_over = tuple(map(copy.copy, arguments))
        got = trial.call(*handed_over)
        if not all(map(same, handed_over, arguments)):
            raise NotYet(
                "changes the list it was given",
                "The list belongs to the caller, who still needs it. Only read from it, and "
                "keep what you work out in variables of your own.",
                call=trial.call_text(*arguments),
                expected=f"the list stays {shown(arguments[0])}",
                got=f"the list is now {shown(handed_over[0])}",
            )
        return got

    tries = try_all(trial, inputs, trial.exercise.right, returned)
    if wrong := first_wrong(tries):
        name, advice = wrong_kind(wrong.got, wrong.expected, wrong.printed) or recognise(
            tries, wrong, mistakes
        )
        call = trial.call_text(*wrong.arguments)
        raise NotYet(name, advice, call=call, expected=shown(wrong.expected), got=shown(wrong.got))


def try_all(
    trial: Trial,
    inputs: Iterable[tuple[Any, ...]],
    right: Callable[..., Any],
    observe: Callable[..., Any],
) -> list[Try]:
    tries: list[Try] = []
    for arguments in inputs:
        try:
            got = observe(*arguments)
        except NotYet as problem:
            if not problem.failure.mistake.startswith("error"):
                # Further calls might hang too, so stop here. An earlier failure is still shown.
                return [*tries, Try(arguments, right(*arguments), problem, "")]
            got = problem
        tries.append(Try(arguments, right(*arguments), got, trial.printed))
    return tries


def first_wrong(tries: list[Try]) -> Try | None:
    wrong = next((each for each in tries if not same(each.got, each.expected)), None)
    if wrong and isinstance(wrong.got, NotYet):
        raise wrong.got
    return wrong


def recognise(tries: list[Try], wrong: Try, mistakes: Sequence[Mistake]) -> tuple[str, str]:
    for mistake in mistakes:
        if mistake.like and all(_agrees(each, mistake.like) for each in tries):
            return mistake.name, mistake.advice
        if mistake.when and mistake.when(*wrong.arguments, wrong.got):
            return mistake.name, mistake.advice
    return "", "Follow this call through your code, line by line, and see where it goes wrong."


def _agrees(attempt: Try, wrong_solution: Callable[..., Any]) -> bool:
    try:
        return same(attempt.got, wrong_solution(*attempt.arguments))
    except IndexError:
        return isinstance(attempt.got, NotYet)


def wrong_kind(got: Any, expected: Any, printed: str = "") -> tuple[str, str] | None:
    """The mistakes that any function can make: it returns nothing, or the wrong sort of thing."""
    if got is None and printed.strip():
        return (
            "prints instead of returning",
            "`print` shows a value to a person. `return` hands it back to the code that called "
            "the function. Without a `return`, that code gets None.",
        )
    if got is None:
        return (
            "returns nothing",
            "With this call your function hands no value back with `return`, so it gives None. "
            "Every way through it needs one, with the value after it. Check the indentation.",
        )
    if callable(got):
        return "returns a function", "To get a function's value, call it with brackets: `name()`."
    if isinstance(expected, bool) and not is_yes_or_no(got):
        return (
            "not True or False",
            "Return `True` or `False`, without quotes. A comparison such as `x > 0` gives one.",
        )
    if isinstance(expected, int) and isinstance(got, str):
        return "text instead of a number", "`'7'` is text and `7` is a number. `int()` converts."
    if isinstance(expected, list) and not isinstance(got, list):
        return "not a list", "Return a list. It is written with square brackets."
    if isinstance(expected, str) and isinstance(got, str) and got != expected:
        if got.strip(" .!").lower() == expected:
            return "spelled differently", "Other code compares this text, so each letter counts."
        return None
    if type(got) is not type(expected) and not isinstance(expected, bool):
        is_number = isinstance(got, Real) and not isinstance(got, bool)
        if not (isinstance(expected, int) and is_number):
            return "returns the wrong kind of value", "Read again what the task says to return."
    return None
