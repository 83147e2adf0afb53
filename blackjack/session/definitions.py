"""Remembers what a notebook has defined, whatever later statements do to the names.

A running notebook and marking both keep one of these, so they agree on which function counts.
"""

import ast
import builtins
import difflib
import inspect
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from blackjack.cells import ANSWER_ID
from blackjack.course.course import Course
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.inspection import functions_in, is_blank, names_in, with_helpers
from blackjack.tutor.values import shown

# Of a name's definitions, the latest of the highest rank counts.
BLANK, BORROWED, OWN = range(3)
MISSING: Any = object()
ALIKE = 0.8  # difflib's measure, from which one name may be a misspelling of another


@dataclass(frozen=True)
class Definition:
    value: Any
    rank: int
    cell: Hashable = None
    # The notebook's variables, as the cell left them.
    variables: dict[str, Any] = field(default_factory=dict)


class Definitions:
    def __init__(self, names: dict[str, Any], course: Course) -> None:
        self.names = names
        self.course = course
        self._made: dict[str, list[Definition]] = {}
        self._called: set[str] = set()  # names before a bracket, inside functions
        self._dotted: set[str] = set()  # names before a dot, inside functions
        self._before: dict[str, Any] = {}
        self._variables: dict[str, Any] = {}  # with a copy of each short list
        self.changed_by: dict[str, ast.AST | None] = {}  # the last statement to change a variable
        self.notice(None)

    def notice(self, cell: Hashable, statement: ast.AST | None = None) -> None:
        """Call this after each statement."""
        now = {name: value for name, value in list(self.names.items()) if name[:1] != "_"}
        for name, value in now.items():
            if _is_tool(value) and value is not self._before.get(name):
                new = Definition(value, self._rank(name, value), cell)
                self._made.setdefault(name, []).append(new)
        self._before = now
        self._note_variables(cell, statement)
        if statement:
            self._read(statement)

    def forget(self, cell: Hashable) -> None:
        """The cell is about to run again, or is deleted: the functions in it are gone."""
        for made in self._made.values():
            made[:] = [each for each in made if each.cell != cell or each.rank == BORROWED]

    def answer(self, name: str) -> Any:
        """The function or class that counts for this task, or None."""
        definition = self._counting(name)
        return definition.value if definition and callable(definition.value) else None

    def cell_of(self, name: str) -> Hashable:
        definition = self._counting(name)
        return definition.cell if definition else None

    def hidden(self) -> dict[str, Any]:
        """The names that answers need and something else has taken, with what they should be.

        A built-in should be MISSING. A variable such as `max = 21` is fine until `max` is called.
        """
        should_be = dict.fromkeys(self._called & vars(builtins).keys(), MISSING)
        for name in self._made:
            if definition := self._counting(name):
                is_module = isinstance(definition.value, ModuleType)
                is_answer = name in self.course.known and definition.rank == OWN
                if is_answer or name in self._called or (is_module and name in self._dotted):
                    should_be[name] = definition.value
        return {
            name: value
            for name, value in sorted(should_be.items())
            if self.names.get(name, value) is not value
        }

    def is_taken(self, name: str) -> bool:
        """Does a plain variable have the name of a function, a module or a built-in?"""
        was_tool = bool(self._made.get(name)) or name in vars(builtins)
        return was_tool and name in self.names and not _is_tool(self.names[name])

    def changed_variables(self, name: str) -> dict[str, Any]:
        """The old values of the variables that this answer uses and another cell has changed."""
        definition = self._counting(name)
        if not definition:
            return {}
        return {
            variable: definition.variables[variable]
            for variable in sorted(self.names_used(name) & definition.variables.keys())
            if variable in self.names
            if shown(self.names[variable]) != shown(definition.variables[variable])
        }

    def names_used(self, name: str) -> set[str]:
        functions = with_helpers(self.answer(name), stop_at=set())
        return {used for function in functions for used in names_in(function)}

    def misspelt(self, name: str) -> str:
        """The name of a function of the student's that was meant to be this task, or ""."""
        for other in self._made:
            definition = self._counting(other)
            is_own = definition and definition.rank == OWN and other not in self.course.known
            if is_own and self._was_meant_as(other, name):
                return other
        return ""

    def _was_meant_as(self, other: str, name: str) -> bool:
        """A helper may have a name much like a task's, as play_one_round has."""
        if _is_typo(other, name):
            return True
        if other in self._called or not _takes(self.answer(other), self.course.known[name]):
            return False
        if self.cell_of(other) == ANSWER_ID + name != self.cell_of(name):
            return True  # alone in the task's own cell, any name was meant to be the task's
        return self.answer(name) is None and task_like(other, self.course) == name

    @contextmanager
    def setting(self, values: Mapping[str, Any]) -> Iterator[None]:
        """Give some of the notebook's names other values for a while."""
        before = {name: self.names.get(name, MISSING) for name in values}
        self._set(values)
        try:
            yield
        finally:
            self._set(before)

    def _set(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if value is MISSING:
                self.names.pop(name, None)
            else:
                self.names[name] = value

    def _note_variables(self, cell: Hashable, statement: ast.AST | None) -> None:
        variables = {
            name: value.copy() if _is_short(value) else value
            for name, value in self._before.items()
            if not _is_tool(value)
        }
        for name in variables.keys() & self._variables.keys():
            if not _is_same(variables[name], self._variables[name]):
                self.changed_by[name] = statement
        self._variables = variables
        for name in self.course.known:
            if definition := self._counting(name):
                # Once its own cell is over, each variable keeps the first value that it had.
                first = {} if definition.cell == cell else definition.variables
                definition.variables.update(variables | first)

    def _counting(self, name: str) -> Definition | None:
        return max(reversed(self._made.get(name, [])), key=lambda each: each.rank, default=None)

    def _rank(self, name: str, value: Any) -> int:
        is_own_class = isinstance(value, type) and value.__module__ == self.names.get("__name__")
        if isinstance(value, ModuleType) or not (is_own_class or functions_in(value)):
            return BORROWED
        if any(value is other for key, other in self._before.items() if key != name):
            return BORROWED  # only a second name, as after `winner = play_round`
        return BLANK if name in self.course.known and is_blank(value) else OWN

    def _read(self, statement: ast.AST) -> None:
        for function in ast.walk(statement):
            if isinstance(function, ast.FunctionDef | ast.Lambda):
                for node in ast.walk(function):
                    match node:
                        case ast.Call(ast.Name(name)):
                            self._called.add(name)
                        case ast.Attribute(ast.Name(name)):
                            self._dotted.add(name)


def task_like(name: str, course: Course) -> str:
    """The task whose name is most like this one, or "" if none is close."""
    tasks = {task.lower(): task for task in course.tasks}
    close = difflib.get_close_matches(name.lower(), tasks, n=1, cutoff=ALIKE)
    return tasks[close[0]] if close else ""


def _is_typo(written: str, name: str) -> bool:
    """Apart from capitals and underscores, do they differ by a letter, or by the letters' order?"""
    ours, theirs = (Counter(each.lower().replace("_", "")) for each in (name, written))
    is_close = max((ours - theirs).total(), (theirs - ours).total()) <= 1
    return is_close and difflib.SequenceMatcher(a=written.lower(), b=name.lower()).ratio() >= 0.75


def _takes(function: Any, task: Exercise) -> bool:
    try:
        inspect.signature(function).bind(*task.parameters)
    except (TypeError, ValueError):
        return False
    return True


def _is_short(value: Any) -> bool:
    return type(value) in (list, dict, set) and len(value) < 100


def _is_same(one: Any, other: Any) -> bool:
    """Without the `==` of a student's class, which may do anything."""

    def plain(value: Any) -> Any:
        return value if type(value) in (int, float, str, bool) else (id(value),)

    def contents(value: Any) -> Any:
        if not _is_short(value):
            return plain(value)
        items = list(map(plain, value.values() if type(value) is dict else value))
        return set(items) if type(value) is set else items

    return one is other or bool(contents(one) == contents(other))


def _is_tool(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)
