"""One long game on a deck that is kept from round to round.

The order in which a deck gives up its cards does not depend on the play. So many decks are put
in order first and then played side by side, and read one after the other they are one game.
"""

from __future__ import annotations  # so that the solver does not wait for numpy.random

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from blackjack.assignment.cards import COPIES
from blackjack.game.rules import Rules
from blackjack.odds.simulator.machine import COLUMNS, START, VOID, Machine
from blackjack.odds.tables import Counts, Integers, may_hit

_DECKS_AT_ONCE = 2**13

States = NDArray[np.int16]


def play_kept_deck(rules: Rules, machine: Machine, random: np.random.Generator) -> Iterator[Counts]:
    """The endings of one stretch of the game after another, for ever."""
    state = START
    # Used again and again, as asking for this much memory takes longer than filling it.
    times = np.empty((_DECKS_AT_ONCE, COPIES, len(rules.full_deck())))
    while True:
        endings, state = play_decks(rules, machine, ordered_decks(rules, random, times), state)
        yield endings


def ordered_decks(rules: Rules, random: np.random.Generator, times: NDArray[np.float64]) -> Counts:
    """[deck, place] Fill `times[deck, copy, slot]` at random, and draw the cards in that order.

    Under regeneration each rank has one clock, which starts again after each copy. Exponential
    waits have no memory, so every rank that is left is always as likely as any other to be next.
    """
    if rules.drawing == "shuffled":
        random.random(out=times)
    else:
        random.standard_exponential(out=times)
        for copy in range(1, COPIES):
            times[:, copy] += times[:, copy - 1]
    # Positive floats sort as their bits do. Each card's slot rides along in the last four bits
    # of its time, because sort is several times faster than argsort.
    cards = times.view(np.int64).reshape(len(times), -1)
    cards &= -COLUMNS
    cards |= np.tile(np.arange(times.shape[-1]), COPIES)
    cards.sort()
    return cards.astype(np.int8) & np.int8(COLUMNS - 1)


def play_decks(rules: Rules, machine: Machine, decks: Counts, state: int) -> tuple[Counts, int]:
    """Play through `decks[deck, place]` from this state. Give the endings and the last state."""
    starts = np.full(len(decks), START, dtype=np.int64)
    starts[0] = state
    states = _play_through(rules, machine, decks, starts)
    # A round may run on into the next deck, which then began in the wrong state. Playing that one
    # again often leaves its end as it was, so fewer decks are wrong each time, and soon none.
    while rules.running_out == "new_deck":
        wrong = np.flatnonzero(starts[1:] != states[:-1, -1]) + 1
        if not wrong.size:
            break
        starts[wrong] = states[wrong - 1, -1]
        states[wrong] = _play_through(rules, machine, decks.take(wrong, axis=0), starts[wrong])
    last = int(states[-1, -1]) if rules.running_out == "new_deck" else START
    in_order = states.ravel()
    return in_order.compress(in_order < START).astype(np.int8), last


def _play_through(rules: Rules, machine: Machine, decks: Counts, state: Integers) -> States:
    """[deck, place] The state after each card, and after running out if the rules say stop."""
    after_card = machine.after_card.copy()
    after_card[:START] = after_card[START]  # after an ending, the next card opens a new round
    size = decks.shape[1]
    states = np.full((len(decks), size + (rules.running_out == "stop")), VOID, dtype=np.int16)
    for place in range(size):
        before, state = state, after_card.take(state * COLUMNS + decks[:, place])
        if rules.running_out == "keep_one":
            state = _keep_one_back(rules, machine, before, state, left=size - place - 1)
        states[:, place] = state
    return states


def _keep_one_back(
    rules: Rules, machine: Machine, before: Integers, state: Integers, left: int
) -> Integers:
    if not may_hit(rules, left):
        state = machine.player_stopped[state]
    if left == 0:
        state = machine.dealer_stopped[state]
    if left + 1 < rules.cards_to_start:
        state[before <= START] = START  # too few cards to open a round: they stay unplayed
    return state
