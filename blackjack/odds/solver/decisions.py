"""Single decisions in a round from a full deck: which move is better, and by how much."""

from dataclasses import dataclass

import numpy as np

from blackjack.game.rules import Rules
from blackjack.odds.solver.exact import game_trees, solve_game
from blackjack.odds.solver.solve import chances_to_reach
from blackjack.odds.strategy import (
    Situation,
    Strategy,
    situations,
    strategy_table,
    with_automatic_aces,
)
from blackjack.odds.tables import CARDS, HANDS, OPENING_CARDS, Flags, Floats, hand_number

_ROUNDING_ERROR = 1e-14


@dataclass(frozen=True)
class CostlyDecision:
    """A strategy hits here (or stands, if `hits` is false), and the other move is better."""

    total: int
    dealer_card: int
    soft: bool
    hits: bool
    cost: float  # in edge per round


def decision_map(rules: Rules | str) -> dict[Situation, float]:
    """For each (total, dealer_card, soft), the worth of hitting minus the worth of standing.

    Hands with the same total are averaged by how often best play meets them.

    >>> gain = decision_map("aces")
    >>> gain[16, 7, False] > 0, gain[16, 6, False] > 0
    (True, False)
    """
    rules = with_automatic_aces(rules)
    reach, gain = _reach_and_gain(rules, None)
    cells = {(t, card, soft): (card, hand_number(t, soft)) for t, card, soft in situations(rules)}
    return {situation: float(gain[cell] / reach[cell]) for situation, cell in cells.items()}


def costly_decisions(rules: Rules | str, strategy: Strategy) -> list[CostlyDecision]:
    """The strategy's wrong decisions, the costliest first.

    A cost is the chance that the strategy gets there, times what the other move would gain,
    with best play after either. A move that is right for a total as a whole is not listed, even
    if it is wrong for a few of the hands that make it: a strategy cannot tell those apart.
    """
    rules = with_automatic_aces(rules)
    table = strategy_table(rules, strategy)
    _, gain = _reach_and_gain(rules, table)
    costs = np.where(table, -gain, gain)
    wrong = []
    for total, card, soft in situations(rules):
        cell = card, hand_number(total, soft)
        if costs[cell] > _ROUNDING_ERROR:
            wrong.append(CostlyDecision(total, card, soft, bool(table[cell]), float(costs[cell])))
    # Rounded, so that equal costs (against 10, Jack, Queen, King) keep their order everywhere.
    return sorted(wrong, key=lambda decision: -round(decision.cost, 12))


def _reach_and_gain(rules: Rules, table: Flags | None) -> tuple[Floats, Floats]:
    """[dealer's card, hand] The chance to get there, and that chance times the gain of a hit."""
    trees, best = game_trees(rules), solve_game(rules, None)
    played = best if table is None else solve_game(rules, table)
    reach, gain = np.zeros((2, CARDS.stop, HANDS))
    for card, tree in trees.items():
        levels = zip(tree, best[card], chances_to_reach(tree, played[card]), strict=True)
        for level, choices, chance in list(levels)[OPENING_CARDS:]:
            reach[card] += np.bincount(level.number, chance, HANDS)
            gain[card] += np.bincount(level.number, chance * choices.gain, HANDS)
    return reach / len(trees), gain / len(trees)
