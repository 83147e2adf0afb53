"""The rules as lookup tables, so that NumPy can apply them to many hands at once.

Nothing is decided here: every entry comes from asking the assignment's functions.
A card is known by its *slot*, its index in the deck array. A hand is known by one small
number, made of all that matters for its future: its total, and whether it is soft.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack.assignment.cards import ACE, COPIES, LOWEST_CARD
from blackjack.assignment.part1 import LIMIT, dealer_must_draw, is_bust
from blackjack.assignment.part3 import ACE_VALUES, hand_total, is_soft, may_draw
from blackjack.game.rules import Rules

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Counts = NDArray[np.int8]
Flags = NDArray[np.bool_]

CARDS = range(LOWEST_CARD, ACE + 1)
BUST = LIMIT + 1  # stands for every total that is too high
NO_TOTAL = BUST + 1  # the dealer's "total" in a void round
HANDS = 2 * (BUST + 1)
NO_CARDS = 0  # the number of an empty hand
OPENING_CARDS = 2  # a player gets these without being asked


def hand_number(total: int, soft: bool = False) -> int:
    return 2 * min(total, BUST) + soft


def number_of(cards: list[int]) -> int:
    return hand_number(hand_total(cards), is_soft(cards))


def _hands_after_a_card() -> Integers:
    """Try every card on one example of every hand."""
    after = np.full((HANDS, len(CARDS)), hand_number(BUST), dtype=np.int64)
    examples: list[list[int]] = [[]]
    found = {NO_CARDS, hand_number(BUST)}
    for cards in examples:  # the list grows as new hands turn up
        row = [number_of([*cards, card]) for card in CARDS]
        after[number_of(cards)] = row
        for card, hand in zip(CARDS, row, strict=True):
            if hand not in found:
                found.add(hand)
                examples.append([*cards, card])
    return after


TOTAL, SOFT = np.divmod(np.arange(HANDS, dtype=np.int64), 2)
AFTER = _hands_after_a_card()  # AFTER[hand, slot] is the hand with that card added
IS_BUST = np.array([is_bust(total) for total in TOTAL])
DEALER_DRAWS = np.array([dealer_must_draw(total) for total in TOTAL])


def ways_to_count(ace_value: str) -> Integers:
    """One table like AFTER for each value that an ace may be given. Only the first can bust."""
    if ace_value != "ask":
        return AFTER[np.newaxis]
    low, high = (np.array([hand_number(t + value) for t in TOTAL]) for value in ACE_VALUES)
    ways = np.stack([AFTER, AFTER])
    ways[:, :, ACE - LOWEST_CARD] = low, np.where(IS_BUST[high], low, high)
    return ways


@cache
def wins_and_losses(rules: Rules) -> Floats:
    """[dealer's total, 0 or 1, player's total] is 1 for a win (0) or for a loss (1)."""
    table = np.zeros((NO_TOTAL + 1, 2, BUST + 1))
    for dealer in range(BUST + 1):
        for player in range(BUST + 1):
            result = rules.result(player, dealer)
            table[dealer, :, player] = result == "player", result == "dealer"
    return table


@cache
def may_hit(rules: Rules, cards_left: int) -> bool:
    """Does the player still have a choice, with this many cards in the deck?"""
    slots = range(len(rules.full_deck()))
    deck_of_that_size = [min(max(cards_left - COPIES * slot, 0), COPIES) for slot in slots]
    return rules.running_out != "keep_one" or may_draw(deck_of_that_size)
