"""Learn Python by building Blackjack.

The names in `__all__` are the kit's public interface. Everything else may change.
"""

from importlib import import_module
from typing import Any

from blackjack.assignment.part1 import (
    announce_winner,
    card_value,
    dealer_must_draw,
    play_round,
    random_card,
    random_value,
    wants_card,
    winner,
)
from blackjack.assignment.part2 import draw_card, is_in_deck, new_deck, play_deck_round, update_deck
from blackjack.assignment.part3 import (
    cards_left,
    cards_played,
    choose_ace_value,
    draw_or_refill,
    draw_with_aces,
    hand_total,
    may_draw,
    play_ace_round,
    play_game,
)
from blackjack.course.language import set_language
from blackjack.game.rules import Rules

# These are loaded on first use, so that `import blackjack` needs no NumPy, charts or widgets.
_LOADED_LATER = {
    "check": "session.checker",
    "hint": "session.checker",
    "progress": "session.progress",
    "start_notebook": "session.notebook",
    "run_game": "session.playing",
    "replay": "session.replaying",
    "predict": "session.practice",
    "predict_loop": "session.practice",
    "find_the_bug": "session.practice",
    "exact_odds": "odds",
    "simulate": "odds",
    "play_panel": "views.panel",
    "plot_cards_left": "views.deck_charts",
    "plot_cards_over_time": "views.deck_charts",
    "plot_cards_seen": "views.deck_charts",
    "plot_deck_map": "views.deck_charts",
    "plot_generations": "views.deck_charts",
    "plot_edge": "views.odds_charts",
    "plot_simulation": "views.odds_charts",
    "plot_strategy_map": "views.odds_charts",
    "experiment": "views.experiments",
}

__all__ = [
    "Rules",
    "announce_winner",
    "card_value",
    "cards_left",
    "cards_played",
    "choose_ace_value",
    "dealer_must_draw",
    "draw_card",
    "draw_or_refill",
    "draw_with_aces",
    "hand_total",
    "is_in_deck",
    "may_draw",
    "new_deck",
    "play_ace_round",
    "play_deck_round",
    "play_game",
    "play_round",
    "random_card",
    "random_value",
    "set_language",
    "update_deck",
    "wants_card",
    "winner",
    *_LOADED_LATER,
]


def __getattr__(name: str) -> Any:
    if name not in _LOADED_LATER:
        raise AttributeError(f"module 'blackjack' has no attribute {name!r}")
    return getattr(import_module(f"blackjack.{_LOADED_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
