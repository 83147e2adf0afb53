"""Real printing, asking and pausing for guarded code, within bounds."""

import builtins
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from blackjack.tutor.guard import Guard, unwatched
from blackjack.tutor.patches import Patches
from blackjack.words import _

LONGEST_LINE = 200  # a longer one counts as several
LAST_LINES = 15  # shown after output was left out, so that a player sees where the game is
FREE_PAUSES = 10  # this many calls of sleep() between two answers are never cut short


class BoundedStream:
    """Passes on so many lines. Of the rest it keeps only the end, until `start_again`."""

    def __init__(self, stream: TextIO, most_lines: int) -> None:
        self._stream = stream
        self._room = self._most = most_lines * LONGEST_LINE
        self._held = ""
        self._has_left_out = False

    def write(self, text: str) -> int:
        if self._room > 0:
            self._pass_on(text)
        else:
            self._hold(text)
        return len(text)

    def flush(self) -> None:
        if self._room > 0:
            self._stream.flush()

    def start_again(self) -> None:
        lines = self._held.splitlines(keepends=True)
        if self._has_left_out or len(lines) > LAST_LINES:
            self._stream.write("\n" + _("[Too much was printed, so some is left out here.]") + "\n")
        if lines:
            self._stream.write("".join(lines[-LAST_LINES:]))
        self._room, self._held, self._has_left_out = self._most, "", False

    def _pass_on(self, text: str) -> None:
        end = 0
        for line in text[: self._room].splitlines(keepends=True):
            if self._room <= 0:
                break
            end += len(line)
            self._room -= len(line) + (LONGEST_LINE if line.endswith("\n") else 0)
        self._stream.write(text[:end])
        self._hold(text[end:])

    def _hold(self, text: str) -> None:
        self._held += text
        if len(self._held) > LAST_LINES * LONGEST_LINE:
            self._held, self._has_left_out = self._held[-LAST_LINES * LONGEST_LINE :], True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class Console:
    """Each answer of the player's gives the code its steps, time and lines afresh."""

    def __init__(self, guard: Guard, most_lines: int, patience: float) -> None:
        """After `patience` seconds without a question, sleep() no longer waits.

        An honest program then hurries to its end, and an endless one to the guard's limit.
        """
        self.guard = guard
        self._patience = patience
        self._out = BoundedStream(sys.stdout, most_lines)
        self._err = BoundedStream(sys.stderr, most_lines)
        self._input, self._sleep = builtins.input, time.sleep
        self._start_again()

    @contextmanager
    def open(self, names: dict[str, Any]) -> Iterator[Patches]:
        """`names` are the student's."""
        with Patches(names) as patches:
            patches.callback(self._start_again)
            patches.enter_context(redirect_stdout(self._out))
            patches.enter_context(redirect_stderr(self._err))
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
            self._sleep(seconds)
            self.guard.restart()

    def _start_again(self) -> None:
        self._out.start_again()
        self._err.start_again()
        self._pauses, self._patient_until = 0, time.monotonic() + self._patience
        self.guard.restart()
