"""The table project: cards with suits, and its own rule for the result."""

from dataclasses import dataclass
from enum import Enum

from blackjack.assignment.cards import rank_label
from blackjack.assignment.part1 import is_bust, winner

MOST_PLAYERS = 7


class Suit(Enum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


@dataclass(frozen=True)
class Card:
    """A card on the table. Only the table project has suits.

    >>> str(Card(10, Suit.CLUBS)) == "10" + Suit.CLUBS.value
    True
    """

    rank: int
    suit: Suit | None = None

    def __str__(self) -> str:
        return rank_label(self.rank) + (self.suit.value if self.suit else "")


def table_result(player_total: int, dealer_total: int) -> str:
    """Like `winner`, but when both are bust it is a tie.

    >>> table_result(22, 25), table_result(22, 20)
    ('tie', 'dealer')
    """
    if is_bust(player_total) and is_bust(dealer_total):
        return "tie"
    return winner(player_total, dealer_total)
