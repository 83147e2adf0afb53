"""What is wanted of one run of a judge."""

from dataclasses import dataclass, field
from enum import Enum, auto

from blackjack import words


class Goal(Enum):
    EXPLAIN = auto()  # somebody will read the failure, so the judge says what happened
    DECIDE = auto()  # only whether the answer passes, and how far it gets
    TRY_EDIT = auto()  # the same, of a copy that the search for a cause has edited


@dataclass(frozen=True)
class Draws:
    """How a random answer is tried."""

    share: float = 1  # of the draws that a judge would like to make
    only_the_right_ones: bool = False  # other draws than the right answer's fail, uncounted


@dataclass(frozen=True)
class Request:
    goal: Goal = Goal.EXPLAIN
    draws: Draws = Draws()
    language: str = field(default_factory=words.language)  # of what the player types
