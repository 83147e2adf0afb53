"""The cards in front of one player, and what they add up to."""

from dataclasses import dataclass, field

from blackjack.assignment.cards import ACE
from blackjack.assignment.part1 import is_bust
from blackjack.assignment.part3 import low_total
from blackjack.assignment.table import Card
from blackjack.game.functions import Functions


@dataclass
class Hand:
    chooses_aces: bool = False
    cards: list[Card] = field(default_factory=list)
    ace_values: list[int] = field(default_factory=list)  # the choices made so far
    total: int = 0  # without the aces that still wait for a choice
    soft: bool = False

    @property
    def ranks(self) -> list[int]:
        return [card.rank for card in self.cards]

    @property
    def waiting_aces(self) -> int:
        return self.ranks.count(ACE) - len(self.ace_values) if self.chooses_aces else 0

    @property
    def is_bust(self) -> bool:
        return is_bust(self.total)

    def add_up(self, functions: Functions) -> None:
        ranks = [rank for rank in self.ranks if not (self.chooses_aces and rank == ACE)]
        if "card_value" in functions.theirs and "hand_total" not in functions.theirs:
            total = sum(functions.answer("card_value", rank) for rank in ranks)
        else:
            total = functions.answer("hand_total", ranks)
        self.soft = ACE in ranks and total > low_total(ranks)
        self.total = int(total) + sum(self.ace_values)
