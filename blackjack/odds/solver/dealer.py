"""The dealer's turn, worked out for many decks at once: one for each hand of the player's."""

import numpy as np

from blackjack.game.rules import Rules
from blackjack.odds.solver.drawing import refilled, weights
from blackjack.odds.solver.hands import NOWHERE, Hands, list_hands
from blackjack.odds.tables import (
    BUST,
    DEALER_DRAWS,
    NO_TOTAL,
    TOTAL,
    Counts,
    Floats,
    Integers,
    ways_to_count,
    wins_and_losses,
)

_DECKS_AT_ONCE = 1024  # few enough for the processor's cache


def dealer_hands(rules: Rules, start: int, deck: Counts, gone: int) -> Hands:
    return list_hands(rules, start, deck, DEALER_DRAWS, ways_to_count("best"), gone)


def final_totals(rules: Rules, deck: Counts, dealer: Hands, starts: Integers) -> Floats:
    """[start, total] The chance that the dealer ends on this total, or on NO_TOTAL."""
    one_for_each_total = np.eye(NO_TOTAL + 1)[:, :, np.newaxis]
    return _play(rules, deck[:, np.newaxis], dealer, starts, one_for_each_total)[:, :, 0]


def showdowns(rules: Rules, deck: Counts, player: Hands, dealer: Hands, starts: Integers) -> Floats:
    """[start, 0 or 1, hand] The chance to win (0) and to lose (1) if the player's turn ends here.

    `starts` are the hands, out of `dealer`, that the dealer may hold before drawing.
    """
    table = wins_and_losses(rules)
    lasts = deck.sum() >= player.most_drawn + dealer.most_drawn
    if not (rules.hides_a_card and rules.drawing == "shuffled" and lasts):
        return _showdowns(rules, deck, player, dealer, starts, table)
    # A short cut past the thousands of bust hands. However the player draws from a shuffled pile,
    # the dealer's chances stay the same on average. So the result of a bust is worked out once,
    # for the deck as it is, and each hand only adds how it differs from a bust. Later hands' own
    # figures shift, but not those of the first hand, nor any gap between hitting and standing.
    bust = table[:, :, [BUST]]
    busting_now = _play(rules, deck[:, np.newaxis], dealer, starts, bust)
    return busting_now + _showdowns(rules, deck, player, dealer, starts, table - bust)


def _showdowns(
    rules: Rules, deck: Counts, player: Hands, dealer: Hands, starts: Integers, table: Floats
) -> Floats:
    totals = TOTAL[player.number]
    decks = refilled(rules, deck[:, np.newaxis] - player.drawn)
    # Most rules settle a bust whatever the dealer does, unless the round turns out void.
    is_open = (table[:NO_TOTAL] != table[0]).any(axis=(0, 1))[totals]
    if rules.running_out == "stop":
        is_open |= decks.sum(axis=0) <= dealer.most_drawn
    results = np.tile(table[0][:, totals], (len(starts), 1, 1))

    decks, totals = _as_the_dealer_sees(rules, decks[:, is_open], dealer), totals[is_open]
    examples, which = _distinct_columns(np.vstack([totals.astype(np.int8), decks]))
    played = np.zeros((len(starts), 2, len(examples)))
    for first in range(0, len(examples), _DECKS_AT_ONCE):
        part = slice(first, first + _DECKS_AT_ONCE)
        prizes = table.take(totals[examples[part]], axis=2)
        kinds = prizes.any(axis=(0, 2))  # a part with only bust hands has no wins to work out
        some_decks = decks.take(examples[part], axis=1)
        played[:, kinds, part] = _play(rules, some_decks, dealer, starts, prizes[:, kinds])
    results[:, :, is_open] = played[:, :, which]
    return results


def _as_the_dealer_sees(rules: Rules, decks: Counts, dealer: Hands) -> Counts:
    """Regeneration only asks if a rank is left, so all counts too high to use up are alike."""
    if rules.drawing != "regenerate":
        return decks
    most_used = dealer.drawn[:, DEALER_DRAWS[dealer.number]].max(axis=1, initial=0)
    capped: Counts = np.minimum(decks, most_used[:, np.newaxis] + 1)
    return capped


def _distinct_columns(table: Counts) -> tuple[Integers, Integers]:
    """One example of each different column, and for every column the example that it equals."""
    as_bytes = np.ascontiguousarray(table.T).view(f"V{len(table)}").ravel()
    _, examples, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    return examples, which


def _play(rules: Rules, decks: Counts, dealer: Hands, starts: Integers, prizes: Floats) -> Floats:
    """[start, kind, deck] The average of prizes[dealer's final total, kind, deck].

    A hand is worth the average of its children, so the longest hands are worked out first.
    """
    drawing = np.flatnonzero(DEALER_DRAWS[dealer.number])
    row = TOTAL[dealer.number]  # a finished hand is worth the prize for its total
    row[drawing] = len(prizes) + np.arange(len(drawing))
    worth = np.empty((len(prizes) + len(drawing), *prizes.shape[1:]))
    worth[: len(prizes)] = prizes

    weight = weights(rules, decks[:, np.newaxis] - dealer.drawn[:, drawing, np.newaxis])
    all_weight = weight.sum(axis=0, dtype=np.int8)
    is_dry, divisor = all_weight == 0, np.maximum(all_weight, 1)
    children = dealer.children[0][:, drawing]
    for index, hand in reversed(list(enumerate(drawing))):
        slots = np.flatnonzero(children[:, index] != NOWHERE)
        later = worth.take(row[children[slots, index]], axis=0)
        summed = np.einsum("sd,skd->kd", weight[slots, index].astype(np.float64), later)
        np.divide(summed, divisor[index], out=worth[row[hand]])
        if rules.running_out == "keep_one":  # a dealer who runs dry stands; otherwise it is void
            np.copyto(worth[row[hand]], prizes[TOTAL[dealer.number[hand]]], where=is_dry[index])
        elif rules.running_out == "stop":
            np.copyto(worth[row[hand]], prizes[NO_TOTAL], where=is_dry[index])
    return worth[row[starts]]
