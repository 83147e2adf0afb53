"""Stands in for `input`, `sleep`, `exit` and clearing the screen while a student's code runs."""

import builtins
import io
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, MutableMapping
from contextlib import ExitStack
from functools import partial
from typing import Any, NoReturn

from blackjack.tutor.places import is_students

Names = MutableMapping[str, Any]
Sleep = Callable[[float], object]

_MISSING = object()
_CLEARS_SCREEN = re.compile(r"(cmd(\.exe)? /c )?(cls|clear)(\W+(cls|clear))?", re.IGNORECASE)


def do_nothing(argument: object) -> None:
    pass


class Patches(ExitStack):
    """Closing it puts everything back."""

    def __init__(self, *namespaces: Names) -> None:
        super().__init__()
        self.namespaces = list(namespaces)  # where the student's code looks names up

    def put(self, names: Names, name: str, value: Any) -> None:
        old = names.get(name, _MISSING)
        if old is _MISSING:
            self.callback(names.pop, name, None)
        else:
            self.callback(names.update, {name: old})
        names[name] = value

    def swap(self, old: object, new: object, home: Names) -> None:
        """Replace a function in its module, and under each name that the student has for it."""
        for name in _names_of(old, home):
            self.put(home, name, new)
        for names in self.namespaces:
            # Their code may run `from time import sleep` meanwhile, or set a `sleep` of its own.
            self.callback(_replace, new, old, names, _names_of(new, names))
            _replace(old, new, names, [])

    def replace_input(self, ask: Callable[..., str]) -> None:
        self.swap(builtins.input, ask, vars(builtins))

    def replace_sleep(self, pause: Sleep, in_libraries: Sleep | None = None) -> None:
        """By default libraries go on sleeping, or a kernel's own threads would spin."""
        others = in_libraries or time.sleep

        def sleep(seconds: float) -> None:
            (pause if is_students(sys._getframe(1).f_code.co_filename) else others)(seconds)

        self.swap(time.sleep, sleep, vars(time))

    def replace_exit(self) -> None:
        """A notebook's `exit` would shut the kernel down, and Python's would close the input."""
        for name in ("exit", "quit"):
            self.put(vars(builtins), name, _exit)
            for names in self.namespaces:
                if type(names.get(name)).__module__.startswith("IPython"):
                    self.swap(names[name], _exit, {})

    def replace_commands(self, left_out: Callable[[str], object] = do_nothing) -> None:
        """Nothing clears the screen, and `os` runs no other command: `left_out` is told of it."""

        def system(command: str) -> int:
            if not _clears_screen(command):
                left_out(str(command))
            return 0

        def popen(cmd: str, *arguments: Any, **named: Any) -> io.StringIO:
            system(cmd)
            return io.StringIO()

        self.swap(os.system, system, vars(os))
        self.swap(os.popen, popen, vars(os))
        for start, result in (
            (subprocess.run, subprocess.CompletedProcess[str]("clear", 0)),
            (subprocess.call, 0),
        ):
            self.swap(start, partial(_unless_clearing, start, result), vars(subprocess))


def _names_of(value: object, names: Names) -> list[str]:
    return [name for name, each in list(names.items()) if each is value]


def _replace(old: object, new: object, names: Names, but_not: list[str]) -> None:
    names.update({name: new for name in _names_of(old, names) if name not in but_not})


def _exit(code: Any = None) -> NoReturn:
    sys.exit(code)


def _unless_clearing(
    start: Callable[..., Any], result: Any, /, args: Any, *rest: Any, **named: Any
) -> Any:
    return result if _clears_screen(args) else start(args, *rest, **named)


def _clears_screen(command: Any) -> bool:
    words = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    return bool(_CLEARS_SCREEN.fullmatch(words.strip()))
