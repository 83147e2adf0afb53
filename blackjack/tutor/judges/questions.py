"""Judges a function that asks with `input()` until it gets a good answer."""

from typing import Any

from blackjack.tutor.judges.asking import SECOND_LOST
from blackjack.tutor.judges.calls import Call, Outcome
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.trial import Trial

Script = tuple[list[str], Any]  # what is typed (only the last is good), and what to return


def scripts_for(good: dict[str, Any], bad: list[str]) -> list[Script]:
    """Each good answer alone, then after each bad one, then after all the bad ones, twice."""
    first_two = list(good.items())[:2]
    scripts = [([typed], value) for typed, value in good.items()]
    scripts += [([wrong, typed], value) for wrong in bad for typed, value in first_two]
    return scripts + [([*bad, *bad, typed], value) for typed, value in first_two]


def interview(trial: Trial, scripts: list[Script]) -> None:
    calls = [Call(typed=tuple(typed)) for typed, _value in scripts]
    Comparison(calls, [Outcome(value, asked=len(typed)) for typed, value in scripts])(trial)


def remark_unless(trial: Trial, typed: list[str], expected: Any) -> None:
    with trial.only_remarking(SECOND_LOST.about(typed=repr(typed[-1]))):
        interview(trial, [(typed, expected)])
