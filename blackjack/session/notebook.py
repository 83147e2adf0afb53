"""`start_notebook`, and the hooks through which the kit follows a running notebook."""

import ast
import builtins
import sys
from contextlib import nullcontext
from types import CodeType
from typing import Any

from blackjack.cells import parse
from blackjack.course.course import Course
from blackjack.course.folder import course_here
from blackjack.session.cell_guard import guarding
from blackjack.session.history import History
from blackjack.session.moving_on import move_on
from blackjack.session.slips import extra_brackets
from blackjack.session.tracebacks import explain_odd_character, show_error
from blackjack.tutor.guard import IN_BROWSER, Stopped, unwatched
from blackjack.tutor.patches import Patches
from blackjack.tutor.values import shown
from blackjack.words import _

GUARD_CELLS = IN_BROWSER


class Hooks:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.history = History(shell.user_ns, course_here())
        self._waiting: list[ast.stmt] = []  # of the running cell
        self._statement: ast.stmt | None = None
        self._has_asked = False
        self._patches = Patches()
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.set_custom_exc((Exception, KeyboardInterrupt, Stopped), self._show_error)
        # IPython calls this once for each statement of a cell, and has no event for that.
        self._run_code, shell.run_code = shell.run_code, self._run_statement

    def _before_cell(self, info: Any) -> None:
        for deleted in (getattr(info, "cell_meta", None) or {}).get("deletedCells", ()):
            self.history.forget(deleted)
        self.history.begin(getattr(info, "cell_id", None), info.raw_cell)
        self._waiting = parse(self.shell.transform_cell(info.raw_cell))
        ask = builtins.input

        def input(prompt: object = "") -> str:
            self._has_asked = True
            return ask(prompt)

        self._patches.replace_input(input)

    async def _run_statement(self, code: CodeType, *arguments: Any, **named: Any) -> Any:
        statement = self._statement = self._waiting.pop(0) if self._waiting else None
        if isinstance(statement, ast.Expr) and extra_brackets(statement, self.history):
            # Say so at once: `check(play_round())` would first play a round, or never end.
            code = compile("raise ValueError", "<cell>", "exec")
        try:
            with guarding(statement, self.shell.user_ns) if GUARD_CELLS else nullcontext():
                return await self._run_code(code, *arguments, **named)
        finally:
            self._statement = None
            self.history.definitions.notice(self.history.cell, statement)

    def _after_cell(self, result: Any) -> None:
        self._patches.close()
        failed = result is None or not result.success
        self.history.end(failed)
        explain_odd_character(result and result.error_before_exec)
        if self._has_asked and (not failed or _was_interrupted(result)):
            move_on(self.shell)
        self._waiting, self._has_asked = [], False

    def _show_error(self, shell: Any, kind: Any, error: Any, *rest: Any, **named: Any) -> None:
        # The cell's guard is still on, and after a stop it would stop this too.
        unwatched(show_error, shell, error, self._statement, self.history)


def _was_interrupted(result: Any) -> bool:
    return isinstance(result and result.error_in_exec, KeyboardInterrupt)


_hooks: dict[Any, Hooks] = {}


def load_ipython_extension(shell: Any) -> None:
    """Follow this shell's cells from now on. A second call changes nothing."""
    if shell not in _hooks:
        _hooks[shell] = Hooks(shell)


def history_here() -> History | None:
    """That of the running notebook, or None in a plain program."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return None
    load_ipython_extension(shell)
    return _hooks[shell].history


def start_notebook(sheet: int | None = None) -> None:
    """Switch on the help with slips. A sheet gives its number: `start_notebook(sheet=1)`."""
    if sheet is not None:
        require_sheet(sheet, course_here())
    history = history_here() or History(sys._getframe(1).f_globals, course_here())
    history.start(sheet)


def require_sheet(sheet: object, course: Course) -> None:
    if sheet not in course.sheets:
        raise ValueError(
            _(
                "There is no sheet {sheet}. Write one of these numbers, without quotes: {sheets}.",
                sheet=shown(sheet),
                sheets=", ".join(map(str, course.sheets)),
            )
        )
