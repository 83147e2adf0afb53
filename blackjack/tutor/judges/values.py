"""Judges a function that has one right result for each input, by a right answer that is at hand."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from blackjack.tutor.judges.calls import Call, outcome_of
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.judges.equality import same, wrong_kind
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.trial import Trial

__all__ = ["Mistake", "compare", "same", "wrong_kind"]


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
    comparison_with(trial.exercise.right, inputs, mistakes, may_change=may_change)(trial)


def comparison_with(
    right: Callable[..., Any],
    inputs: Iterable[tuple[Any, ...]],
    mistakes: Sequence[Mistake],
    **wanted: Any,
) -> Comparison:
    calls = list(map(Call, inputs))
    outcomes = [outcome_of(right, call) for call in calls]
    return Comparison(calls, outcomes, [(mistake, []) for mistake in mistakes], **wanted)
