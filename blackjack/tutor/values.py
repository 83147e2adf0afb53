"""Copies and shows a student's values, without running any code of theirs."""

import re
import reprlib
from collections.abc import Iterable
from enum import Enum
from numbers import Number
from types import FunctionType, ModuleType
from typing import Any

from blackjack.tutor.places import is_students

MOST_ITEMS = 500  # the items of a longer list are kept, but not copied
MOST_DEPTH = 20
_PLAIN_NEW: Any = object.__new__
_PLAIN = {int, str, bool, float, type(None)}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")


def is_data(value: Any) -> bool:
    return not callable(value) and not isinstance(value, ModuleType)


def attributes_of(value: Any) -> dict[str, Any] | None:
    """Those of an object of the student's or the kit's own classes."""
    home = str(type(value).__module__)
    is_own = home.startswith("blackjack") or home == "__main__" or _has_students_methods(value)
    if not is_own or isinstance(value, Enum) or not is_data(value):
        return None
    return getattr(value, "__dict__", None)


def _has_students_methods(value: Any) -> bool:
    methods = (each for each in vars(type(value)).values() if isinstance(each, FunctionType))
    return any(is_students(method.__code__.co_filename) for method in methods)


def copied(value: Any, copies: dict[int, Any] | None = None, depth: int = 0) -> Any:
    """The value as it is now. Within one `copies`, one list under two names stays one list."""
    kind = type(value)
    if kind in _PLAIN or depth > MOST_DEPTH:
        return value
    if kind is tuple and _PLAIN.issuperset(map(type, value)):
        return value
    copies = {} if copies is None else copies
    if id(value) in copies:
        return copies[id(value)]
    if kind is list:
        new = copies[id(value)] = value.copy()
        if not _PLAIN.issuperset(map(type, head := value[:MOST_ITEMS])):
            new[:MOST_ITEMS] = [copied(item, copies, depth + 1) for item in head]
        return new
    if kind is tuple:
        return tuple([copied(item, copies, depth + 1) for item in value])
    if kind is set:
        copies[id(value)] = set(value)
    elif kind is dict:
        copies[id(value)] = {}
        copies[id(value)].update({k: copied(v, copies, depth + 1) for k, v in value.items()})
    elif (attributes := attributes_of(value)) is not None and kind.__new__ is _PLAIN_NEW:
        twin = copies[id(value)] = object.__new__(kind)
        vars(twin).update({k: copied(v, copies, depth + 1) for k, v in attributes.items()})
    return copies.get(id(value), value)


def without_addresses(text: str) -> str:
    """An object's address differs from run to run, and its digits could be read as a number."""
    return _ADDRESS.sub(">", text)


class _Short(reprlib.Repr):
    def __init__(self, items: int) -> None:
        super().__init__()
        self.maxlist, self.maxstring, self.maxlevel = items, 120, 3

    def repr_instance(self, value: Any, level: int) -> str:
        if isinstance(value, Enum):
            return f"{type(value).__name__}.{value.name}"
        if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return repr(value.item())
        if (attributes := attributes_of(value)) is not None:
            inside = (self.repr1(each, level - 1) for each in attributes.values())
            is_small = level > 0 and len(attributes) <= 2
            return f"{type(value).__name__}({', '.join(inside) if is_small else '...'})"
        if value is None or isinstance(value, Number | range | bytes):
            return repr(value)[:80]
        return f"<{type(value).__name__} {getattr(value, '__name__', '')}".rstrip() + ">"

    def repr_str(self, value: str, level: int) -> str:
        return super().repr_str(without_addresses(value), level)

    def repr_int(self, value: int, level: int) -> str:
        return repr(value) if abs(value) < 10**40 else "..."


_SHOWN, _BRIEF = _Short(14), _Short(4)


def shown(value: Any) -> str:
    """A student's value, short enough to print, and the same on every run.

    >>> shown([7, "7", None, len])
    "[7, '7', None, <builtin_function_or_method len>]"
    """
    return _SHOWN.repr(value)


def shown_call(name: str, arguments: Iterable[Any]) -> str:
    return f"{name}({', '.join(map(shown, arguments))})"


def brief(value: Any) -> str:
    """Short enough to stand beside a line of code."""
    text = shown(value)
    text = text if len(text) <= 44 else _BRIEF.repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
