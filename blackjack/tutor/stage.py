"""A stage for a student's code: scripted `input`, captured printing, and no waiting.

Everything that is changed for it is put back afterwards.
"""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from blackjack.tutor.guard import RESTING, Guard
from blackjack.tutor.patches import Names, Patches, do_nothing
from blackjack.tutor.values import without_addresses

MOST_PRINTED = 100_000  # characters in one call
MOST_TYPED = 500  # answers in one call


class Screen(io.TextIOBase):
    """Keeps what is printed, up to a limit."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._kept = io.StringIO()

    def write(self, text: str) -> int:
        self._kept.write(without_addresses(text[: MOST_PRINTED - self._kept.tell()]))
        return len(text)

    @property
    def text(self) -> str:
        return self._kept.getvalue()

    def clear(self) -> None:
        self._kept = io.StringIO()


class Stage:
    def __init__(self, namespaces: Iterable[Names]) -> None:
        self.guard = Guard()
        self.screen = Screen()
        self.answer: Callable[[], str] = self.refuse_input  # gives what the "player" types
        self.typed: list[tuple[int, str]] = []  # each answer, after so many printed characters
        self._patches = patches = Patches(*namespaces)
        self.namespaces = patches.namespaces
        # All three hold until the stage closes.
        self.put, self.swap, self.afterwards = patches.put, patches.swap, patches.callback

    @contextmanager
    def open(self) -> Iterator["Stage"]:
        with self._patches:
            for stream, stand_in in (
                ("stdout", self.screen),
                ("stderr", Screen()),
                ("stdin", io.StringIO()),
            ):
                self.put(vars(sys), stream, stand_in)
            self._patches.replace_input(self._input)
            self._patches.replace_sleep(do_nothing)
            self._patches.replace_exit()
            self._patches.replace_commands()
            if "IPython" in sys.modules:
                from IPython.utils.capture import capture_output

                self._patches.enter_context(capture_output(stdout=False, stderr=False))
            self._patches.callback(sys.settrace, sys.gettrace())
            sys.settrace(RESTING)
            yield self

    def refuse_input(self) -> str:
        raise self.guard.stop("input")

    def _input(self, prompt: object = "") -> str:
        if len(self.typed) > MOST_TYPED:  # a stand-in that asks is not watched by the guard
            raise self.guard.stop("loop")
        self.screen.write(f"{prompt}\n")
        return self.type_in(self.answer())

    def type_in(self, text: str) -> str:
        self.typed.append((len(self.screen.text), text))
        return text

    def clear(self) -> None:
        self.screen.clear()
        self.typed.clear()
