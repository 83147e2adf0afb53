"""Exact odds and simulation. docs/odds.md explains the method."""

from blackjack.odds.decisions import CostlyDecision, costly_decisions, decision_map
from blackjack.odds.estimate import Estimate
from blackjack.odds.exact import Odds, exact_odds
from blackjack.odds.position import PositionOdds, deck_position_odds, position_odds
from blackjack.odds.simulation import running_estimates, simulate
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
