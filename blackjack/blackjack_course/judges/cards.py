"""The student's `Suit` and `Card`, or the kit's where theirs are missing or wrong."""

from enum import Enum
from itertools import product
from typing import Any

from blackjack.assignment import table
from blackjack.assignment.cards import ACE, LOWEST_CARD
from blackjack.tutor.checking import verdict
from blackjack.tutor.trial import Trial
from blackjack.words import Text

PAIRS = list(product(range(LOWEST_CARD, ACE + 1), table.Suit))


def all_cards() -> list[table.Card]:
    return [table.Card(rank, suit) for rank, suit in PAIRS]


def their_suits(trial: Trial) -> Any:
    suits = trial.stand_ins.theirs.get("Suit")
    if suits is None:
        trial.warnings.append(
            Text("`Suit` is missing, and your game needs it. Run the cell with `class Suit`.")
        )
    is_enum = isinstance(suits, type) and issubclass(suits, Enum)
    if not is_enum or set(suits.__members__) != set(table.Suit.__members__):  # type: ignore[union-attr]
        suits = table.Suit
    trial.stand_ins.replace("Suit", suits)
    return suits


def their_cards(trial: Trial) -> Any:
    """The student's `Card` if it is right, since it may have extra methods; else the kit's."""
    trial.stand_ins.called.add("Card")
    theirs = trial.stand_ins.theirs.get("Card")
    is_right = callable(theirs) and verdict(trial.tasks, "Card", theirs).passed
    trial.stand_ins.replace("Card", theirs if is_right else table.Card)
    return theirs if is_right else table.Card
