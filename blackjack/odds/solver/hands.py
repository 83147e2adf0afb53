"""Every hand that can grow out of a given one, each listed once whatever its cards' order."""

from dataclasses import dataclass

import numpy as np

from blackjack.game.rules import Rules
from blackjack.odds.solver.drawing import may_come
from blackjack.odds.tables import HANDS, Counts, Flags, Integers

NOWHERE = -1  # in `children`: this card is never added to this hand
_BASE = 16  # more copies of a card than any hand can hold


@dataclass(frozen=True)
class Hands:
    """Hands in order of their number of cards. The first is the one that they all grow from."""

    number: Integers  # [hand] its total and softness, as in `tables`
    drawn: Counts  # [slot, hand] the cards that it has taken out of the deck
    children: Integers  # [way to count an ace, slot, hand] what it becomes with one more card

    @property
    def most_drawn(self) -> int:
        return int(self.drawn[:, -1].sum())


def list_hands(
    rules: Rules, start: int, deck: Counts, draws_on: Flags, ways: Integers, gone: int
) -> Hands:
    """Grow hands card by card, for as long as `draws_on` says so.

    Somebody else may take up to `gone` cards first, and so bring a new deck into play.
    """
    # The drawn cards are the digits of one code, so that equal hands are quick to find.
    digit = _BASE ** np.arange(len(deck), dtype=np.int64)
    number, code = np.array([start], dtype=np.int64), np.zeros(1, dtype=np.int64)
    numbers, all_drawn, all_children = [], [], []
    listed = 0
    while number.size:
        drawn = (code // digit[:, np.newaxis] % _BASE).astype(np.int8)
        possible = may_come(rules, deck[:, np.newaxis] - drawn, gone) & draws_on[number]
        slot, parent = np.nonzero(possible)
        new_code = code[parent] + (0 if rules.is_endless else digit[slot])
        keys = new_code * HANDS + ways[:, number[parent], slot]
        distinct, which = np.unique(keys.ravel(), return_inverse=True)
        listed += number.size
        children = np.full((len(ways), *drawn.shape), NOWHERE, dtype=np.int64)
        children[:, slot, parent] = listed + which.reshape(keys.shape)
        numbers.append(number)
        all_drawn.append(drawn)
        all_children.append(children)
        code, number = np.divmod(distinct, HANDS)
    return Hands(np.concatenate(numbers), np.hstack(all_drawn), np.dstack(all_children))
