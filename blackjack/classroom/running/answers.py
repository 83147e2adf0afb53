"""Remembers what a notebook has defined, whatever later statements do to the names."""

import ast
import builtins
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from blackjack.classroom.running.statements import Statement
from blackjack.course.tasks import EXERCISES
from blackjack.tutor.inspection import functions_in, is_blank

# A name keeps its latest meaning of the highest rank.
BLANK, BORROWED, OWN = range(3)


@dataclass(frozen=True)
class Meaning:
    value: Any
    rank: int
    cell: int = 0


class Answers:
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.meanings = {name: Meaning(value, BLANK) for name, value in names.items()}
        self._before = dict(names)

    def notice(self, statement: Statement) -> None:
        """Call this after each statement."""
        for name, value in list(self.names.items()):
            if _is_tool(value) and value is not self._before.get(name):
                rank = _rank(name, value, statement)
                if name not in self.meanings or rank >= self.meanings[name].rank:
                    self.meanings[name] = Meaning(value, rank, statement.cell)
        self._before = dict(self.names)

    def put_back(self, statements: list[Statement]) -> None:
        """Undo `winner = play_round()` and `sum = 0`, but leave the variables that answers use."""
        called, dotted = _used_in_functions(statements)
        for name, meaning in self.meanings.items():
            is_module = isinstance(meaning.value, ModuleType)
            is_answer = name in EXERCISES and meaning.cell
            if is_answer or name in called or (is_module and name in dotted):
                self.names[name] = meaning.value
        for name in called & vars(builtins).keys() - self.meanings.keys():
            self.names.pop(name, None)


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _rank(name: str, value: Any, statement: Statement) -> int:
    if isinstance(value, ModuleType):
        return BORROWED
    named_so = functions_in(value) and getattr(value, "__name__", "") in (name, "<lambda>")
    if not (named_so or name in statement.defines):
        return BORROWED
    return BLANK if name in EXERCISES and is_blank(value) else OWN


def _used_in_functions(statements: list[Statement]) -> tuple[set[str], set[str]]:
    """The names that stand before a bracket, and those that stand before a dot."""
    called, dotted = set(), set()
    for statement in statements:
        if statement.tree and (statement.defines or "lambda" in statement.text):
            for node in ast.walk(statement.tree):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    called.add(node.func.id)
                elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                    dotted.add(node.value.id)
    return called, dotted
