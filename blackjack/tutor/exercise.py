"""What an exercise is: its call, its hints, and the function that judges an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from blackjack.words import Words

Judge = Callable[[Any], None]  # takes a Trial, and raises NotYet for a wrong answer


@dataclass(frozen=True)
class Exercise:
    call: str  # as the sheet writes it: "area(width, height)"
    sheet: int
    right: Any  # a right answer, which stands in while other exercises are checked
    hints: tuple[Words, ...]
    judge: Judge
    bonus: bool = False
    stands_in: bool = True  # False if a later sheet may use its name for a helper
    since: int = 1  # the first format of the sheets that has it
    number: int = 99  # its place on the sheet
    module: str = ""  # the one that a sheet may import `right` from, and call it through
    source: str = ""  # its file, if that is a teacher's and is handed out as it is

    @property
    def name(self) -> str:
        return self.call.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return self.call.partition("(")[2].rstrip(")").replace(",", " ").split()


Tasks = Mapping[str, Exercise]


def exercise(
    call: str,
    *,
    sheet: int,
    right: Any,
    hints: Sequence[Words],
    bonus: bool = False,
    stands_in: bool = True,
    since: int = 1,
    number: int = 99,
) -> Callable[[Judge], Exercise]:
    """Put this above a judge to make it an exercise."""

    def make(judge: Judge) -> Exercise:
        can_stand_in = stands_in and right is not None
        return Exercise(call, sheet, right, tuple(hints), judge, bonus, can_stand_in, since, number)

    return make
