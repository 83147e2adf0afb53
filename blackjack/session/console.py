"""Real asking and pausing for guarded code."""

import builtins
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from blackjack.tutor.guard import Guard, unwatched
from blackjack.tutor.patches import Patches

FREE_PAUSES = 10  # this many calls of sleep() between two answers are never cut short


class Console:
    """Each answer of the player's gives the code its steps and time afresh."""

    def __init__(self, guard: Guard, patience: float) -> None:
        """After `patience` seconds without a question, sleep() no longer waits.

        An honest program then hurries to its end, and an endless one to the guard's limit.
        """
        self.guard = guard
        self._patience = patience
        self._input, self._sleep = builtins.input, time.sleep
        self._start_again()

    @contextmanager
    def open(self, names: dict[str, Any]) -> Iterator[Patches]:
        """`names` are the student's."""
        with Patches(names) as patches:
            patches.replace_input(self.ask)
            patches.replace_sleep(self._pause)
            yield patches

    def ask(self, prompt: object = "") -> str:
        self._start_again()
        try:
            return str(unwatched(self._input, prompt))
        finally:
            self._start_again()

    def _pause(self, seconds: float) -> None:
        self._pauses += 1
        if self._pauses <= FREE_PAUSES or time.monotonic() < self._patient_until:
            sys.stdout.flush()
            self._sleep(seconds)
            self.guard.restart()

    def _start_again(self) -> None:
        self._pauses, self._patient_until = 0, time.monotonic() + self._patience
        self.guard.restart()
