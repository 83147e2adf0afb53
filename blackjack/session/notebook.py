"""`start_notebook`, and the hooks through which the kit follows a running notebook."""

import ast
import builtins
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from types import CodeType
from typing import Any

from blackjack.cells import parse
from blackjack.course.course import Course
from blackjack.course.folder import course_here
from blackjack.session import page_scripts, site_page
from blackjack.session.cell_guard import guarding
from blackjack.session.history import History
from blackjack.session.output_limit import OutputLimit
from blackjack.session.slips import extra_brackets
from blackjack.session.tracebacks import explain_odd_character, show_error
from blackjack.tutor.guard import IN_BROWSER, Stopped, unwatched
from blackjack.tutor.patches import Patches
from blackjack.tutor.values import shown
from blackjack.views.controls import stop_button
from blackjack.words import _

GUARD_CELLS = IN_BROWSER
MOST_LINES = 300  # of a cell, from the student's last answer on


class Hooks:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.history = History(shell.user_ns, course_here())
        self._waiting: list[ast.stmt] = []  # of the running cell
        self._statement: ast.stmt | None = None
        self._has_asked = False
        self._patches = Patches()  # for the running cell
        self._page = site_page.SitePage()
        self._publish = shell.display_pub.publish  # without a limit
        self._output = OutputLimit(MOST_LINES, self._explain_flood)
        self._is_limited = False
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.set_custom_exc((Exception, KeyboardInterrupt, Stopped), self._show_error)
        # IPython calls this once for each statement of a cell, and has no event for that.
        self._run_code, shell.run_code = shell.run_code, self._run_statement
        self._go_on_after_errors()

    def _go_on_after_errors(self) -> None:
        """Running up to a cell must reach it, as marking does, though a cell above has an error.

        ipykernel would drop the cells that wait, and has no setting for that.
        """
        kernel: Any = getattr(self.shell, "kernel", None)
        if drop_waiting := getattr(kernel, "_abort_queues", None):
            kernel._abort_queues = lambda *which: (
                None if self.history.is_of_the_course() else drop_waiting(*which)
            )

    def _before_cell(self, info: Any) -> None:
        metadata = getattr(info, "cell_meta", None) or {}
        for deleted in metadata.get("deletedCells", ()):
            self.history.forget(deleted)
        self._page = site_page.SitePage(**metadata.get(site_page.KEY, {}))
        self.history.begin(getattr(info, "cell_id", None), info.raw_cell, self._page.cells)
        self._waiting = parse(self.shell.transform_cell(info.raw_cell))
        self._patches.replace_input(partial(self._ask, builtins.input))
        if IN_BROWSER or self.history.is_of_the_course():  # a user's own notebook is left alone
            self._limit_output()

    def _ask(self, ask: Callable[[object], str], prompt: object = "") -> str:
        self._has_asked = True
        self._output.start_again()
        answer = ask(prompt)
        if answer == self._page.stop_answer:
            raise KeyboardInterrupt
        return answer

    def start(self, sheet: int | None) -> None:
        self.history.start(sheet)
        self._limit_output()
        if isinstance(self.history.cell, str):  # only a page names its cells
            page_scripts.keep_output_in_view(self._publish)

    def _limit_output(self) -> None:
        """Until the running cell ends."""
        if not self._is_limited:
            self._patches.put(vars(self), "_is_limited", True)
            self._output.limit_printing(self._patches)
            self._output.limit_displays(self._patches, self.shell)

    def _explain_flood(self) -> None:
        note = _(
            "This cell has printed so much that the rest is left out. If it does not end by "
            "itself, look for a loop that never ends. To stop it, press {button} at the top.",
            button=stop_button(),
        )
        if hasattr(self.shell, "kernel"):
            page_scripts.show_in_view(self._publish, note)

    async def _run_statement(self, code: CodeType, *arguments: Any, **named: Any) -> Any:
        statement = self._statement = self._waiting.pop(0) if self._waiting else None
        if isinstance(statement, ast.Expr) and extra_brackets(statement, self.history):
            # Say so at once: `check(play_round())` would first play a round, or never end.
            code = compile("raise ValueError", "<cell>", "exec")
        guard = guarding(statement, self.shell.user_ns, self._page.is_stop_pressed)
        try:
            with guard if GUARD_CELLS else nullcontext():
                return await self._run_code(code, *arguments, **named)
        finally:
            self._statement = None
            self.history.definitions.notice(self.history.cell, statement)

    def _after_cell(self, result: Any) -> None:
        self._patches.close()
        failed = result is None or not result.success
        self.history.end(failed)
        explain_odd_character(result and result.error_before_exec)
        has_page = hasattr(self.shell, "kernel")  # a terminal has none
        if has_page and self._has_asked and (not failed or _was_interrupted(result)):
            page_scripts.move_on(self._publish)
        self._waiting, self._has_asked = [], False

    def _show_error(self, shell: Any, kind: Any, error: Any, *rest: Any, **named: Any) -> None:
        self._output.start_again()  # the last lines belong above the error
        # The cell's guard is still on, and after a stop it would stop this too.
        unwatched(show_error, shell, error, self._statement, self.history)


def _was_interrupted(result: Any) -> bool:
    return isinstance(result and result.error_in_exec, KeyboardInterrupt)


_hooks: dict[Any, Hooks] = {}


def load_ipython_extension(shell: Any) -> None:
    """Follow this shell's cells from now on. A second call changes nothing."""
    if shell not in _hooks:
        _hooks[shell] = Hooks(shell)


def _hooks_here() -> Hooks | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return None
    load_ipython_extension(shell)
    return _hooks[shell]


def history_here() -> History | None:
    """That of the running notebook, or None in a plain program."""
    hooks = _hooks_here()
    return hooks.history if hooks else None


def start_notebook(sheet: int | None = None) -> None:
    """Switch on the help with slips. A sheet gives its number: `start_notebook(sheet=1)`."""
    if sheet is not None:
        require_sheet(sheet, course_here())
    if hooks := _hooks_here():
        hooks.start(sheet)
    else:
        History(sys._getframe(1).f_globals, course_here()).start(sheet)


def require_sheet(sheet: object, course: Course) -> None:
    if sheet not in course.sheets:
        raise ValueError(
            _(
                "There is no sheet {sheet}. Write one of these numbers, without quotes: {sheets}.",
                sheet=shown(sheet),
                sheets=", ".join(map(str, course.sheets)),
            )
        )
