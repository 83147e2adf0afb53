"""How likely each card is to come next, for many decks at once.

The first axis of every array here is the slot. A deck is written as "what was there minus what
was drawn", so after a new deck has been opened its counts add up to less than nothing.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from blackjack.assignment.cards import LOWEST_CARD
from blackjack.assignment.part1 import card_value
from blackjack.game.rules import Rules
from blackjack.odds.tables import CARDS, Counts, Flags, Floats

_VALUES = [card_value(card) for card in CARDS]


def slot_of_value(card: int) -> int:
    """The slot of the lowest card that is worth the same: for a King, that of the 10."""
    return _VALUES.index(card_value(card))


def slot_of(rules: Rules, card: int) -> int:
    """Cards of one value share a slot, which saves work. Regeneration can tell them apart."""
    return card - LOWEST_CARD if rules.drawing == "regenerate" else slot_of_value(card)


def as_counts(rules: Rules, deck: Sequence[int]) -> Counts:
    counts = np.zeros(len(deck), dtype=np.int8)
    for card, count in enumerate(deck, start=LOWEST_CARD):
        counts[slot_of(rules, card)] += count
    return counts


@cache
def full_counts(rules: Rules) -> Counts:
    return as_counts(rules, rules.full_deck())


def refilled(rules: Rules, decks: Counts, gone: int = 0) -> Counts:
    """Add a new deck, if the rules say so, to each that is empty once `gone` more cards left."""
    if rules.running_out != "new_deck":
        return decks
    empty = decks.sum(axis=0, dtype=np.int8) <= gone
    if not empty.any():
        return decks
    with_new_deck: Counts = decks + np.multiply.outer(full_counts(rules), empty)
    return with_new_deck


def may_come(rules: Rules, decks: Counts, gone: int) -> Flags:
    """The cards that can come next, if up to `gone` unknown cards are missing from the decks."""
    return refilled(rules, decks, gone) > 0


def weights(rules: Rules, decks: Counts) -> Counts:
    """A card's chance is its share of these weights."""
    decks = refilled(rules, decks)
    if rules.drawing == "regenerate":
        return (decks > 0).view(np.int8)
    return np.maximum(decks, 0)


def chances(rules: Rules, decks: Counts) -> Floats:
    """The chance of each card to come next. They are all 0 when no card can be drawn."""
    weight = weights(rules, decks)
    shares: Floats = weight / np.maximum(weight.sum(axis=0, dtype=np.int8), 1.0, dtype=np.float64)
    return shares
