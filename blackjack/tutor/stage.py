"""A stage for a student's code: scripted `input`, captured printing, and no waiting.

Everything that is changed for it is put back afterwards.
"""

import builtins
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from blackjack.tutor.guard import RESTING, Guard
from blackjack.tutor.places import is_students

MOST_PRINTED = 100_000  # characters in one call
MOST_TYPED = 500  # answers in one call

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
        self.typed: list[tuple[int, str]] = []  # each answer, after so many printed characters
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
            self.swap(time.sleep, partial(_unless_students, time.sleep), vars(time))
            # A game that clears the screen would start a shell for each round of the check.
            self.swap(os.system, lambda command: 0, vars(os))
            for starter in (subprocess.run, subprocess.call):
                self.swap(starter, partial(_unless_clearing, starter), vars(subprocess))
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


def _unless_clearing(starter: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    clears = arguments[:1] in [("cls",), ("clear",), (["cls"],), (["clear"],)]
    return 0 if clears else starter(*arguments, **named)


def _unless_students(sleep: Callable[[float], None], seconds: float) -> None:
    """The kernel's own threads must go on sleeping, or they would spin."""
    if not is_students(sys._getframe(1).f_code.co_filename):
        sleep(seconds)
