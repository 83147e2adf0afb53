"""How a round is dealt and counted: by the rules, or in one of the usual wrong ways."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from blackjack.assignment.cards import ACE
from blackjack.assignment.part1 import card_value, is_bust
from blackjack.assignment.part3 import hand_total, low_total
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.tutor.mistake import Mistake

# The four places at which a round draws.
DEALERS_FIRST, PLAYERS_TWO, HIT, DEALERS_LATER = ROLES = range(4)


@dataclass(frozen=True)
class Counting:
    is_player_first: bool = False
    ranks_at: tuple[int, ...] = ()  # where a face card counts its number
    players_ace: int | None = None  # None for the value that was chosen
    dealers_total: Callable[[list[int]], int] = hand_total

    def points(self, cards: list[int], chosen: list[int]) -> list[int]:
        """Of each of the player's cards."""
        values = iter(chosen)
        return [
            self.players_ace or next(values, card_value(ACE))
            if card == ACE
            else card_value(card) + self._excess(card, PLAYERS_TWO if held < 2 else HIT)
            for held, card in enumerate(cards)
        ]

    def dealer(self, cards: list[int]) -> int:
        roles = [DEALERS_FIRST, *[DEALERS_LATER] * len(cards)]
        return self.dealers_total(cards) + sum(map(self._excess, cards, roles))

    def _excess(self, card: int, role: int) -> int:
        return card - card_value(card) if role in self.ranks_at else 0


def all_elevens(cards: list[int]) -> int:
    return sum(map(card_value, cards))


def deciding_at_once(cards: list[int]) -> int:
    total = 0
    for card in cards:
        total += 1 if card == ACE and is_bust(total + 11) else card_value(card)
    return total


def wrong_countings() -> Iterator[tuple[Mistake, Counting]]:
    yield wrong.PLAYER_FIRST, Counting(is_player_first=True)
    for size in ROLES:
        for roles in combinations(ROLES, size + 1):
            yield wrong.CARDS_FOR_POINTS, Counting(ranks_at=roles)
    for value in (1, 11, ACE):
        yield wrong.CHOICE_UNUSED, Counting(players_ace=value)
    for total in (all_elevens, low_total, deciding_at_once):
        yield wrong.DEALERS_ACE, Counting(dealers_total=total)
