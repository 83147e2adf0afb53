"""Exact odds and simulation. docs/odds.md explains the method."""

from blackjack.odds.outcome import Odds
from blackjack.odds.simulator.estimate import Estimate
from blackjack.odds.simulator.simulation import running_estimates, simulate
from blackjack.odds.solver.decisions import CostlyDecision, costly_decisions, decision_map
from blackjack.odds.solver.exact import exact_odds
from blackjack.odds.solver.position import PositionOdds, deck_position_odds, position_odds
from blackjack.odds.strategy import Strategy, situations

__all__ = [
    "CostlyDecision",
    "Estimate",
    "Odds",
    "PositionOdds",
    "Strategy",
    "costly_decisions",
    "decision_map",
    "deck_position_odds",
    "exact_odds",
    "position_odds",
    "running_estimates",
    "simulate",
    "situations",
]
