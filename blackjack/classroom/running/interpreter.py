"""Runs a notebook's statements one by one, without a kernel."""

import __future__

import ast
import inspect

from blackjack.cells import ANSWER_ID
from blackjack.classroom.running.saved_input import SavedInput
from blackjack.classroom.running.saved_modules import SavedModules
from blackjack.classroom.running.starting_names import DISPLAYS, NOTHING, starting_names
from blackjack.classroom.running.statements import Statement
from blackjack.course.course import Course
from blackjack.session.definitions import Definitions
from blackjack.tutor.patches import Patches, do_nothing
from blackjack.tutor.source import keep_lines


class Interpreter:
    """It takes over the process for good, so only the worker makes one."""

    def __init__(
        self, course: Course, sheet: int, cells: list[str], ids: list[str], saved_input: SavedInput
    ) -> None:
        patches = Patches()
        patches.replace_input(saved_input.input)
        patches.replace_sleep(do_nothing, in_libraries=do_nothing)
        patches.replace_exit()
        self.names = starting_names(course, sheet)
        self.definitions = Definitions(self.names, course)
        self.modules = SavedModules()
        # Names whose value here is not the one that the student had.
        self.unsure: set[str] = set()
        self._saved_input = saved_input
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        # `Definitions` knows a task's own cell by its id.
        self._keys: dict[int, str | int] = {n: n for n in range(1, len(cells) + 1)}
        self._keys |= {ids.index(id) + 1: id for id in ids if id.startswith(ANSWER_ID)}
        for number, cell in enumerate(cells, 1):
            keep_lines(Statement(number, 1, cell).filename, cell)

    def cell_of(self, name: str) -> int:
        """Where a function is defined, or 0."""
        return self._number_of(self.definitions.cell_of(name))

    def own_cell(self, task: str) -> int:
        """The cell that the sheet has for this task's answer, or 0."""
        return self._number_of(ANSWER_ID + task)

    def _number_of(self, key: object) -> int:
        return next((number for number, each in self._keys.items() if each == key), 0)

    def run(self, statement: Statement) -> BaseException | None:
        if statement.tree is None:
            return statement.error
        if self._only_displays(statement.tree):
            return None
        self._saved_input.begin(statement)
        error = self._execute(statement.tree, statement.filename)
        if statement in self._saved_input.made_up_for:
            self.unsure |= statement.makes
        self.definitions.notice(self._keys[statement.cell], statement.tree)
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
            self.modules.restore()
        return None
