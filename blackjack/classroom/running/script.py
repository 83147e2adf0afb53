"""Runs a notebook's statements one by one, without a kernel."""

import __future__

import ast
import inspect
import linecache
from typing import Any

from blackjack.classroom.running.keyboard import Keyboard
from blackjack.classroom.running.statements import Statement
from blackjack.classroom.running.surroundings import DISPLAYS, NOTHING, Snapshot, fresh_names
from blackjack.course.course import Course
from blackjack.session.definitions import Definitions
from blackjack.tutor.patches import Patches, do_nothing


class Script:
    """It takes over the process for good, so only the worker makes one."""

    def __init__(
        self, course: Course, sheet: int, cells: list[str], ids: list[str], keyboard: Keyboard
    ) -> None:
        patches = Patches()
        patches.replace_input(keyboard.input)
        patches.replace_sleep(do_nothing, in_libraries=do_nothing)
        patches.replace_exit()
        self.names = fresh_names(course, sheet)
        self.definitions = Definitions(self.names, course)
        self.snapshot = Snapshot()
        # Names whose value here is not the one that the student had.
        self.unsure: set[str] = set()
        self.changed_by: dict[str, Statement] = {}  # the last to change a variable that was there
        self._contents: dict[str, Any] = {}
        self._keyboard = keyboard
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        # `Definitions` knows a task's own cell by its id.
        self._keys: dict[int, str | int] = {n: n for n in range(1, len(cells) + 1)}
        self._keys |= {ids.index(id) + 1: id for id in ids if id.startswith("answer-")}
        for number, cell in enumerate(cells, 1):
            # The checks quote the student's lines from here.
            name = Statement(number, 1, cell).filename
            lines = [line + "\n" for line in cell.split("\n")]
            linecache.cache[name] = (len(cell), None, lines, name)

    def cell_of(self, name: str) -> int:
        """Where a function is defined, or 0."""
        return self._number_of(self.definitions.cell_of(name))

    def own_cell(self, task: str) -> int:
        """The cell that the sheet has for this task's answer, or 0."""
        return self._number_of(f"answer-{task}")

    def _number_of(self, key: object) -> int:
        return next((number for number, each in self._keys.items() if each == key), 0)

    def run(self, statement: Statement) -> BaseException | None:
        if statement.tree is None:
            return statement.error
        if self._only_displays(statement.tree):
            return None
        self._keyboard.attend(statement)
        error = self._execute(statement.tree, statement.filename)
        if statement in self._keyboard.made_up_for:
            self.unsure |= statement.makes
        self.definitions.notice(self._keys[statement.cell], statement.tree)
        self._notice_changes(statement)
        return error

    def uses_a_display(self, statement: Statement) -> bool:
        """Then an error is most likely our doing: the real one would have given a result."""
        return any(self.names.get(name) is NOTHING for name in statement.uses)

    def _only_displays(self, tree: ast.stmt) -> bool:
        match tree:
            case ast.Expr(ast.Call(ast.Name(name))):
                return name in DISPLAYS and self.names.get(name, NOTHING) is NOTHING
        return False

    def _execute(self, tree: ast.stmt, filename: str) -> BaseException | None:
        try:
            code = compile(ast.Module([tree], []), filename, "exec", self._flags)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            outcome = eval(code, self.names)
            if code.co_flags & inspect.CO_COROUTINE:
                import asyncio  # slow to load, and seldom needed

                asyncio.run(outcome)
        except BaseException as error:
            return error
        finally:
            self.snapshot.restore()
        return None

    def _notice_changes(self, statement: Statement) -> None:
        now = {name: _contents(each) for name, each in self.names.items() if not callable(each)}
        for name in now.keys() & self._contents.keys():
            if now[name] != self._contents[name]:
                self.changed_by[name] = statement
        self._contents = now


def _contents(value: Any) -> Any:
    """Enough to tell whether a variable, or the short list in it, has changed."""
    if type(value) in (list, set, dict) and len(value) < 100:
        return list(map(_plain, value.values() if type(value) is dict else value))
    return _plain(value)


def _plain(value: Any) -> Any:
    return value if type(value) in (int, float, str, bool) else [id(value)]
