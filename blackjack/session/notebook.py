"""`start_notebook`: the first cell of each lesson and sheet."""

import sys
from typing import Any


def start_notebook(sheet: int | None = None) -> None:
    """Switch on the help with slips in this notebook: `start_notebook(sheet=1)`."""

    def my_blackjack() -> None:
        pass

    if sheet == 3:
        sys._getframe(1).f_globals.setdefault("my_blackjack", my_blackjack)


def load_ipython_extension(shell: Any) -> None:
    """For `%load_ext`, so that the help is there before the first cell has run."""
