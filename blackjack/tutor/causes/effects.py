"""Keeps an edited copy of an answer from having any effect outside the check.

Python tells an audit hook before it touches a file, a program, a connection or a thread.
"""

import _thread
import gc
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from blackjack.tutor.guard import Guard
from blackjack.tutor.patches import Patches

MOST_LOOKED_AT = 5000  # objects

# The events that change nothing outside Python. Every other is refused, so none can be forgotten.
_HARMLESS = frozenset(
    {
        *("builtins.id", "object.__getattr__", "object.__setattr__", "object.__delattr__"),
        *("sys.settrace", "sys._getframe", "sys._getframemodulename", "sys.unraisablehook"),
        *("compile", "exec", "import", "marshal.loads", "code.__new__", "function.__new__"),
        *("os.listdir", "os.scandir", "pathlib.Path.glob", "array.__new__", "time.sleep"),
    }
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_guards: dict[int, Guard] = {}  # by thread: a kernel's other threads must go on working


@contextmanager
def effects_refused(guard: Guard) -> Iterator[None]:
    """Inside this block, a call under the guard is stopped before it can have an effect."""
    _listen()
    with Patches() as patches:
        patches.put(vars(sys), "dont_write_bytecode", True)
        if sys.version_info < (3, 12):
            patches.swap(_thread.start_new_thread, _start_thread, vars(threading))
        patches.callback(_guards.pop, threading.get_ident())
        _guards[threading.get_ident()] = guard
        yield


@cache
def _listen() -> None:
    """A hook cannot be removed and slows all tracing, so it is added only when first needed."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _HARMLESS or (event == "open" and not arguments[2] & _WRITING):
        return
    guard = _guards.get(threading.get_ident())
    if guard and guard.is_running:
        raise guard.stop("effect")


def _start_thread(*arguments: Any) -> int:
    """Python 3.11 tells no hook of a new thread, whose effects would then go unseen."""
    sys.audit("_thread.start_new_thread", *arguments)
    return _thread.start_new_thread(*arguments)


def holds_open_file(values: Iterable[Any]) -> bool:
    """Or a socket or a database. No hook hears of writing to one that is open already."""
    found, seen = list(values), set()
    for value in found:  # the list grows while we walk it
        if id(value) in seen or isinstance(value, ModuleType | FunctionType | type):
            continue
        if hasattr(type(value), "fileno") or hasattr(type(value), "rollback"):
            return True
        seen.add(id(value))
        if len(found) < MOST_LOOKED_AT:
            found += gc.get_referents(value)
    return False
