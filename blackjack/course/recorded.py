"""A teacher's task as students get it: what the solution gave for each input, without its code."""

import ast
import builtins
import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges.values import Mistake, compare
from blackjack.tutor.trial import Trial
from blackjack.words import Text

Arguments = tuple[Any, ...]
# What a call returned and its arguments afterwards, or the name of the error that it raised.
Outcome = tuple[Any, Arguments] | str

_NO_HINT = Text("Work out the task's example on paper. Then follow the same steps in your code.")


@dataclass(frozen=True)
class RecordedTask:
    call: str
    sheet: int
    place: int  # of its solution in the sheet, which orders the tasks
    inputs: list[Arguments]
    outcomes: list[Outcome]
    hints: list[str]
    mistakes: list[tuple[str, str, list[Outcome]]]  # name, advice, and what it leads to
    bonus: bool
    may_change: bool

    def to_data(self) -> str:
        """As Python writes values, because JSON has no tuples, sets, or numbers as keys."""
        return repr(vars(self))

    @staticmethod
    def from_data(data: str) -> "RecordedTask":
        return RecordedTask(**ast.literal_eval(data))

    def __call__(self, trial: Trial) -> None:
        """The task is its own judge."""
        mistakes = [
            Mistake(name, advice, like=self._replay(outcomes))
            for name, advice, outcomes in self.mistakes
        ]
        compare(trial, copy.deepcopy(self.inputs), mistakes, may_change=self.may_change)

    def exercise(self) -> Exercise:
        # It knows only the listed inputs, so it cannot stand in while another task is checked.
        right, hints = self._replay(self.outcomes), tuple(self.hints) or (_NO_HINT,)
        return Exercise(self.call, self.sheet, right, hints, self, self.bonus, stands_in=False)

    def _replay(self, outcomes: list[Outcome]) -> Callable[..., Any]:
        """A function that does to each input what the recorded one did."""

        def replayed(*arguments: Any) -> Any:
            equal = [index for index, each in enumerate(self.inputs) if each == arguments]
            # 1, 1.0 and True are equal too, so prefer the input that also looks the same.
            index = max(equal, key=lambda index: repr(self.inputs[index]) == repr(arguments))
            outcome = copy.deepcopy(outcomes[index])
            if isinstance(outcome, str):
                raise getattr(builtins, outcome, Exception)()
            for argument, afterwards in zip(arguments, outcome[1], strict=True):
                _change(argument, afterwards)
            return outcome[0]

        return replayed


def _change(value: Any, wanted: Any) -> None:
    if isinstance(value, list):
        value[:] = wanted
    elif isinstance(value, dict | set):
        value.clear()
        value.update(wanted)
    elif isinstance(value, tuple):
        for inner, wanted_inner in zip(value, wanted, strict=True):
            _change(inner, wanted_inner)
