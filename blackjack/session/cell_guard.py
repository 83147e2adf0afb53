"""Guards every cell in a browser's Python, where the stop button does nothing."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time
from types import ModuleType
from typing import Any

from blackjack.session.console import Console
from blackjack.tutor.guard import Guard, Limits

LIMITS = Limits(steps=30_000_000, seconds=8, depth=900)
MOST_LINES = 2000
PATIENCE = 30
LONGEST_STEP = 0.1  # seconds that one line counts for, so that a row of charts is no endless loop


@contextmanager
def guarding(statement: ast.stmt | None, names: dict[str, Any]) -> Iterator[None]:
    if statement and not _may_not_end(statement, names):
        yield  # watching would slow down imports and charts
        return
    guard = Guard(LIMITS, clock=_Clock())
    with Console(guard, MOST_LINES, PATIENCE).open(names), guard.watching():
        yield


class _Clock:
    def __init__(self) -> None:
        self._seconds, self._last = 0.0, process_time()

    def __call__(self) -> float:
        now = process_time()
        self._seconds += min(now - self._last, LONGEST_STEP)
        self._last = now
        return self._seconds


def _may_not_end(statement: ast.stmt, names: dict[str, Any]) -> bool:
    """Imports end, and the kit has its own guard for the functions that it is given."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    simple = (ast.Expr, ast.Assign, ast.If)
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and not _is_the_kits(node.func, names):
            return True
        if isinstance(node, ast.stmt | ast.comprehension) and not isinstance(node, simple):
            return True
    # Without a call of the kit there is nothing to slow down, and `card` may run a __repr__.
    return not any(isinstance(node, ast.Call) for node in ast.walk(statement))


def _is_the_kits(called: ast.expr, names: dict[str, Any]) -> bool:
    match called:
        case ast.Name(name):
            return str(getattr(names.get(name), "__module__", "")).startswith("blackjack.")
        case ast.Attribute(ast.Name(name)):
            module = names.get(name)
            return isinstance(module, ModuleType) and module.__name__ == "blackjack"
    return False
