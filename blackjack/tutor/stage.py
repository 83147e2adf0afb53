"""A stage for a student's code: scripted `input`, captured printing, and no waiting.

Everything that is changed for the performance is put back afterwards.
"""

import builtins
import io
import sys
import time
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any

from blackjack.tutor.guard import RESTING, Guard

MOST_PRINTED = 100_000  # characters in one call

Names = MutableMapping[str, Any]
_MISSING = object()


class Screen(io.TextIOBase):
    """Keeps what is printed, up to a limit."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._kept = io.StringIO()

    def write(self, text: str) -> int:
        self._kept.write(text[: MOST_PRINTED - self._kept.tell()])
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
        self.namespaces = list(namespaces)  # where the student's code looks names up
        self.answer: Callable[[], str] = self.refuse_input  # gives what the "player" types
        self._undo = ExitStack()

    @contextmanager
    def open(self) -> Iterator["Stage"]:
        with self._undo:
            for stream, stand_in in (
                ("stdout", self.screen),
                ("stderr", Screen()),
                ("stdin", io.StringIO()),
            ):
                self.put(vars(sys), stream, stand_in)
            self.swap(builtins.input, self._input, vars(builtins))
            self.swap(time.sleep, _no_wait, vars(time))
            for names in self.namespaces:
                # In a notebook, exit() would shut the kernel down.
                for name in ("exit", "quit"):
                    if type(names.get(name)).__module__.startswith("IPython"):
                        self.put(names, name, sys.exit)
            if "IPython" in sys.modules:
                from IPython.utils.capture import capture_output

                self._undo.enter_context(capture_output(stdout=False, stderr=False))
            self._undo.callback(sys.settrace, sys.gettrace())
            sys.settrace(RESTING)
            yield self

    def put(self, names: Names, name: str, value: Any) -> None:
        """Give a name another value until the stage closes."""
        old = names.get(name, _MISSING)
        if old is _MISSING:
            self.afterwards(lambda: names.pop(name, None))
        else:
            self.afterwards(lambda: names.update({name: old}))
        names[name] = value

    def swap(self, old: object, new: object, *homes: Names) -> None:
        """Replace a function under every name it has, as after `from time import sleep`."""
        for names in (*homes, *self.namespaces):
            for name in [name for name, value in names.items() if value is old]:
                self.put(names, name, new)

    def afterwards(self, undo: Callable[[], object]) -> None:
        self._undo.callback(undo)

    def refuse_input(self) -> str:
        raise self.guard.stop("input")

    def _input(self, prompt: object = "") -> str:
        self.screen.write(f"{prompt}\n")
        return self.answer()


def _no_wait(seconds: float) -> None:
    pass
