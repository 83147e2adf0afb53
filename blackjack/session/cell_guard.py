"""Guards every cell in a browser's Python, which no signal can interrupt."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time
from types import ModuleType
from typing import Any

from blackjack.session.console import Console
from blackjack.tutor.guard import Guard, Limits

LIMITS = Limits(steps=100_000_000, seconds=60, depth=900)
PATIENCE = 60
LONGEST_STEP = 0.1  # seconds that one line counts for, so that a row of charts is no endless loop
ASK_EVERY = 0.3  # seconds between two questions to the page
STOP_BUTTON = "stop-button"  # the guard's reason


@contextmanager
def guarding(
    statement: ast.stmt | None, names: dict[str, Any], is_stop_pressed: Callable[[], bool]
) -> Iterator[None]:
    if statement and not _may_not_end(statement, names):
        yield  # watching would slow down imports and charts
        return
    guard = _CellGuard(is_stop_pressed)
    with Console(guard, PATIENCE).open(names), guard.watching():
        yield
    sys.stdout.flush()


class _CellGuard(Guard):
    """Whenever it looks at the clock, it also minds the site's stop button."""

    def __init__(self, is_stop_pressed: Callable[[], bool]) -> None:
        self._is_stop_pressed = is_stop_pressed
        self._counted = 0.0
        self._last_tick = self._asked_at = process_time()
        super().__init__(LIMITS, clock=self._tick)

    def _tick(self) -> float:
        now = process_time()
        self._counted += min(now - self._last_tick, LONGEST_STEP)
        self._last_tick = now
        if now > self._asked_at + ASK_EVERY:
            self._asked_at = now
            sys.stdout.flush()  # what waits for its batch
            if self._is_stop_pressed():
                self.stop(STOP_BUTTON)
        return self._counted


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
