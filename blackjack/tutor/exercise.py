"""What an exercise is: its call, its hints, and the function that judges an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Judge = Callable[[Any], None]  # takes a Trial, and raises NotYet for a wrong answer


@dataclass(frozen=True)
class Exercise:
    call: str  # as the sheet writes it: "winner(player_total, dealer_total)"
    sheet: int
    right: Any  # a right answer, which stands in while other exercises are checked
    hints: tuple[str, ...]
    judge: Judge
    bonus: bool
    stands_in: bool  # False for a round: on a later sheet its name may be the student's helper
    since: int = 1  # the first format of the sheets that has it

    @property
    def name(self) -> str:
        return self.call.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return self.call.partition("(")[2].rstrip(")").replace(",", " ").split()


REGISTERED: dict[str, Exercise] = {}


def exercise(
    call: str,
    *,
    sheet: int,
    right: Any,
    hints: Sequence[str],
    bonus: bool = False,
    stands_in: bool = True,
) -> Callable[[Judge], Judge]:
    """Put this above a judge to make it an exercise."""

    def register(judge: Judge) -> Judge:
        new = Exercise(
            call, sheet, right, tuple(hints), judge, bonus, stands_in and right is not None
        )
        if new.name in REGISTERED:
            raise ValueError(f"There is an exercise called {new.name} already.")
        REGISTERED[new.name] = new
        return judge

    return register
