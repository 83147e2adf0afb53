"""Compares what an answer has printed with what the solution did."""

import re
from itertools import zip_longest
from typing import Any

from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.values import shown
from blackjack.words import Text, Words

NUMBERS = "numbers"  # as the key `prints`: the words around them are free
_NUMBER = re.compile(r"(?:(?<![\d-])-)?\d+(?:\.\d+)?")

RETURNS = Mistake(
    "returns instead of printing",
    "The task is to show it on the screen: use `print`.",
    id="returns-instead",
)
SILENT = Mistake("prints nothing", "With this call, nothing is printed.", id="prints-nothing")


def what_counts(printed: str, prints: bool | str) -> list[Any]:
    """Its lines, or its numbers.

    >>> what_counts("3 to go  \\n\\n2.50 or 1-2\\n", True), what_counts("-3, 2.50 or 1-2", NUMBERS)
    (['3 to go', '2.50 or 1-2'], [-3, 2.5, 1, 2])
    """
    if prints == NUMBERS:
        numbers = map(float, _NUMBER.findall(printed))
        return [int(each) if each.is_integer() else round(each, 9) for each in numbers]
    return [line.rstrip() for line in printed.splitlines() if line.strip()] if prints else []


def misprint(got: str, due: str, prints: bool | str, returned: Any) -> NotYet:
    """About the first place where they differ."""
    ours, theirs = what_counts(due, prints), what_counts(got, prints)
    silence = None if got.strip() else SILENT if returned is None else RETURNS
    if prints == NUMBERS:
        return NotYet(silence, expected=_numbers(ours), got=_numbers(theirs))
    pairs = enumerate(zip_longest(ours, theirs, fillvalue=""), 1)
    number, (right, wrong) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    mistake = silence or lookalike(wrong, right)
    return NotYet(mistake, expected=_line(number, right), got=_line(number, wrong))


def _numbers(numbers: list[Any]) -> Words:
    if not numbers:
        return Text("no number is printed")
    return Text("the numbers {numbers} are printed", numbers=shown(numbers)[1:-1])


def _line(number: int, text: str) -> Words:
    if text:
        return Text("printed line {number} is {text}", number=number, text=shown(text))
    if number == 1:
        return Text("nothing is printed")
    return Text("the printing ends after line {number}", number=number - 1)
