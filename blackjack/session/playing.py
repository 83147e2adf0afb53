"""`run_game`: a student plays their own game."""

from collections.abc import Callable
from typing import Any


def run_game(function: Callable[..., Any], *arguments: Any) -> Any:
    """Play your own game: `run_game(play_round)`."""
    return function(*arguments)
