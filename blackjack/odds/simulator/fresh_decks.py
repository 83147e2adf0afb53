"""Many rounds side by side, each from a full deck of its own."""

from __future__ import annotations  # so that the solver does not wait for numpy.random

from collections.abc import Iterator

import numpy as np

from blackjack.assignment.cards import COPIES
from blackjack.game.rules import Rules
from blackjack.odds.simulator.machine import COLUMNS, START, Machine
from blackjack.odds.tables import Counts, Integers

_ROUNDS_AT_ONCE = 2**14  # few enough for the processor's cache
_CARDS_AT_FIRST = 5  # most rounds need this many, so there is no use in looking sooner
_CARDS_LATER = 2

# A deck is one integer, with four bits for the count of each rank.
_BITS = 4
_ONE_COUNT = 2**_BITS - 1
_NO_CARD = COLUMNS - 1


def play_fresh_decks(
    rules: Rules, machine: Machine, random: np.random.Generator
) -> Iterator[Counts]:
    """The endings of one batch of rounds after another, for ever."""
    while True:
        yield _play_batch(rules, machine, random)


def _play_batch(rules: Rules, machine: Machine, random: np.random.Generator) -> Counts:
    full = sum(count << _BITS * slot for slot, count in enumerate(rules.full_deck()))
    endings = np.empty(_ROUNDS_AT_ONCE, dtype=np.int8)
    playing = np.arange(_ROUNDS_AT_ONCE)
    state = np.full(_ROUNDS_AT_ONCE, START, dtype=np.int64)
    decks = np.full(_ROUNDS_AT_ONCE, full, dtype=np.int64)
    cards = _CARDS_AT_FIRST
    while playing.size:
        for _ in range(cards):
            state = machine.after_card.take(state * COLUMNS + _draw(rules, decks, random))
        endings[playing] = state  # a round that is not over yet is written again later
        go_on = np.flatnonzero(state >= START)
        playing, state, decks = playing.take(go_on), state.take(go_on), decks.take(go_on)
        cards = _CARDS_LATER
    return endings


def _draw(rules: Rules, decks: Integers, random: np.random.Generator) -> Integers:
    """Generate a card for each deck and take it out. If it is gone, that round waits a step.

    Regeneration accepts a rank while any copy is left. A shuffled pile is drawn from by pointing
    at one of all the copies that there were, and accepts it only if that very copy is left.
    """
    ranks = len(rules.full_deck())
    if rules.drawing == "shuffled":
        pick = random.integers(ranks * COPIES, size=len(decks))
        slot = pick // COPIES
        copy = pick - slot * COPIES
    else:
        slot, copy = random.integers(ranks, size=len(decks)), np.zeros((), dtype=np.int64)
    if rules.is_endless:
        return slot
    place = slot * _BITS
    is_left = (decks >> place) & _ONE_COUNT > copy
    decks -= is_left << place
    return np.where(is_left, slot, _NO_CARD)
