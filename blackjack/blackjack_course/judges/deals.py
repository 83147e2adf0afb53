"""Rounds dealt to order: the cards, the player's answers, and how each must end."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from blackjack.assignment.cards import ACE, COPIES, KING, LOWEST_CARD
from blackjack.assignment.part1 import LIMIT, card_value, dealer_must_draw, is_bust, winner
from blackjack.assignment.part3 import ACE_VALUES, hand_total
from blackjack.blackjack_course.judges.counting import Counting
from blackjack.blackjack_course.judges.playing import Script


@dataclass(frozen=True)
class Deal:
    """One round. The player takes all of `player`, and then stands unless bust."""

    dealer: tuple[int, ...]
    player: tuple[int, ...]
    ace_values: tuple[int, ...] = ()

    @property
    def cards(self) -> list[int]:
        return [self.dealer[0], *self.player, *self.dealer[1:]]

    @property
    def player_total(self) -> int:
        return sum(Counting().points(list(self.player), list(self.ace_values)))

    @property
    def winner(self) -> str:
        return winner(self.player_total, hand_total(list(self.dealer)))

    @property
    def answers(self) -> list[bool]:
        return [True] * (len(self.player) - 2) + [False] * (not is_bust(self.player_total))

    def with_resting_dealer(self) -> "Deal":
        """An answer may skip the dealer's turn after the player's bust."""
        return replace(self, dealer=self.dealer[:1]) if is_bust(self.player_total) else self


def script_of(rounds: list[Deal]) -> Script:
    return Script(
        cards=tuple(card for deal in rounds for card in deal.cards),
        answers=tuple(answer for deal in rounds for answer in deal.answers),
        ace_values=tuple(value for deal in rounds for value in deal.ace_values),
        rounds=len(rounds),
    )


# Small rounds first, each with one thing more, so that a failure is easy to follow.
_PLAIN = [
    Deal((10, 8), (9, 4)),  # stand and lose
    Deal((12, 9), (13, 2)),  # face cards
    Deal((7, 10), (2, 3, 6)),  # one hit, and the dealer stands on 17
    Deal((10, 8), (10, 9)),  # stand and win
    Deal((8, 10), (9, 9)),  # a tie
    Deal((9, 13), (11, 8)),
    Deal((7, 10), (5, 4, 12)),
    Deal((7, 5, 6), (10, 9)),  # the dealer draws twice
    Deal((6, 10, 9), (10, 3)),  # the dealer draws on 16 and is bust
    Deal((10, 9), (2, 3, 6, 9)),  # two hits
    Deal((7, 10), (10, 6, 9)),  # the player is bust
    Deal((10, 6, 8), (10, 7, 5)),  # both are bust
    Deal((10, 8), (10, 10, 2)),  # a hit on 20
    Deal((10, 4, 7), (10, 5, 6)),  # both have 21
    Deal((2, 3, 2, 4, 3, 5), (2, 3, 4, 2, 4, 5)),  # long hands
]
_WITH_ACES = [
    Deal((10, 8), (ACE, 9), (11,)),
    Deal((10, 8), (9, ACE), (1,)),
    Deal((10, 8), (ACE, ACE), (11, 1)),
    Deal((10, 7), (10, 7, ACE), (1,)),
    Deal((10, 7), (10, 7, ACE), (11,)),  # the choice stands, even when it busts
    Deal((10, 7), (ACE, 5, 9), (11,)),
    Deal((ACE, 6), (10, 8)),  # the dealer stands on a soft 17
    Deal((9, ACE), (10, 9)),
    Deal((10, 6, ACE), (10, 8)),
    Deal((ACE, 5, 10, 3), (10, 8)),  # the dealer's ace drops to 1
    Deal((ACE, ACE, 7), (10, 8)),
]


@cache
def deals(aces: bool = False) -> tuple[Deal, ...]:
    generator = random.Random(1)
    extra = [_random_deal(generator, ACE if aces else KING) for _ in range(100)]
    possible = [deal for deal in extra if _fit_one_deck([deal])]
    return (*_PLAIN, *(_WITH_ACES if aces else []), *sorted(possible, key=lambda d: len(d.cards)))


def from_one_deck(candidates: list[Deal], count: int) -> list[Deal]:
    """The first so many of these rounds that one deck has the cards for."""
    chosen: list[Deal] = []
    for deal in candidates:
        if len(chosen) < count and _fit_one_deck([*chosen, deal]):
            chosen.append(deal)
    return chosen


def _fit_one_deck(rounds: list[Deal]) -> bool:
    return max(Counter(card for deal in rounds for card in deal.cards).values()) <= COPIES


def _random_deal(generator: random.Random, highest: int) -> Deal:
    player: list[int] = []
    ace_values: list[int] = []
    # Never a hit on 21, because an answer is free not to ask there.
    stand_on, total = generator.randint(8, LIMIT), 0
    while len(player) < 2 or total < stand_on:
        player.append(generator.randint(LOWEST_CARD, highest))
        if player[-1] == ACE:
            ace_values.append(generator.choice(ACE_VALUES))
        total += ace_values[-1] if player[-1] == ACE else card_value(player[-1])
    dealer: list[int] = []
    while dealer_must_draw(hand_total(dealer)):
        dealer.append(generator.randint(LOWEST_CARD, highest))
    return Deal(tuple(dealer), tuple(player), tuple(ace_values))
