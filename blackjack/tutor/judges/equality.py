"""Whether a value is the one that is due and, if not, whether it is even of the right kind."""

import math
from numbers import Real
from typing import Any

from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.mistake import Mistake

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


def is_truth_value(value: Any) -> bool:
    """True or False, NumPy's too, or 1 or 0."""
    return getattr(value, "ndim", 0) == 0 and value in (0, 1)


def same(got: Any, expected: Any) -> bool:
    """Equal, allowing for NumPy's numbers, rounding, and 1 and 0 as True and False."""
    if got is expected:
        return True
    if isinstance(expected, bool):
        return is_truth_value(got) and bool(got) == expected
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


def wrong_kind(got: Any, expected: Any, printed: str = "") -> Mistake | None:
    """The mistakes that any function can make: it returns nothing, or the wrong sort of thing."""
    if got is None:
        return PRINTS if printed.strip() else RETURNS_NOTHING
    if callable(got):
        return RETURNS_FUNCTION
    if isinstance(expected, bool):
        return None if is_truth_value(got) else NOT_TRUE_OR_FALSE
    if isinstance(expected, int | float):
        is_number = isinstance(got, Real) and not isinstance(got, bool)
        return None if is_number else TEXT_FOR_NUMBER if isinstance(got, str) else WRONG_TYPE
    if isinstance(expected, str) and isinstance(got, str):
        is_near = got != expected and got.strip(" .!").lower() == expected.lower()
        return lookalike(got, expected) or (SPELLING if is_near else None)
    if isinstance(got, type(expected)):
        return None
    return NOT_A_LIST if isinstance(expected, list) else WRONG_TYPE
