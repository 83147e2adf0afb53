"""Which cells have run since the kernel started, and what that says about a task."""

import ast
import math
import re
import time
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from blackjack.cells import (
    ANSWER_ID,
    GAP,
    as_python,
    defined_in,
    is_started,
    names_set,
    names_set_in,
    parse,
)
from blackjack.course.course import SHEET_FORMAT, Course
from blackjack.session import saved
from blackjack.session.answers import MISSPELT, VARIABLE_CHANGED, How, judge, without_def
from blackjack.session.definitions import Definitions
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Failure, Result
from blackjack.views.controls import how_to_go_on
from blackjack.words import Lines, Text

NOT_RUN, CELL_FAILED, CHANGED, GONE = "not-run", "cell-failed", "changed-not-run", "cell-gone"
# A sheet of format 1 is known by its checks.
_STARTS = re.compile(r"\bstart_notebook\(|^check\(\w+\)$", re.MULTILINE)


class History:
    def __init__(self, names: dict[str, Any], course: Course) -> None:
        self.definitions = Definitions(names, course)
        self.started = False  # has start_notebook been called?
        self.has_run_a_cell = False  # to its end
        self.sheet: int | None = None
        self.cell: Hashable = None  # the one that is running
        self.source = ""
        self.latest_task = ""  # the last one whose cell was run
        self._ran: set[str] = set()
        self._defined_at: dict[str, float] = {}
        self._defined_by: dict[str, str] = {}  # the source of the cell, as it ran
        self._set_by: dict[str, tuple[float, str]] = {}  # for a variable: when, and the source
        self._on_screen: list[str] | None = None
        self._failed: dict[str, Hashable] = {}  # by name, the cell that did not reach its `def`
        self._at_start: dict[str, Any] = {}
        self._placeholders: dict[str, Any] = {}
        self._without_def: set[str] = set()  # tasks whose cell has code, but not their function

    def begin(self, cell_id: str | None, source: str, on_screen: list[str] | None = None) -> None:
        """Only the web site tells which code cells are on the screen."""
        self._on_screen = on_screen
        self.cell, self.source = cell_id or object(), source.strip()
        self._ran.add(self.source)
        self.forget(self.cell)
        names = self.definitions.names
        self._at_start = {name: names.get(name) for name in defined_in(self.source)}
        self._defined_at |= dict.fromkeys(self._at_start, time.time())
        self._defined_by |= dict.fromkeys(self._at_start, self.source)
        self._set_by |= dict.fromkeys(names_set_in(self.source), (time.time(), self.source))
        for name in self._at_start:
            if name in self.definitions.course.tasks:
                self.latest_task = name

    def end(self, failed: bool) -> None:
        self.has_run_a_cell |= bool(self.source) and not failed
        for name, before in self._at_start.items():
            self._failed.pop(name, None)
            if failed and self.definitions.names.get(name) is before:
                self._failed[name] = self.cell
        task = str(self.cell).removeprefix(ANSWER_ID)
        self._without_def.discard(task)
        if task in self.definitions.course.tasks and _is_only_comments(self.source):
            self._leave_placeholder(task)
        elif self.is_placeholder(task) and task not in self._at_start:
            self._without_def.add(task)

    def forget(self, cell: Hashable) -> None:
        self.definitions.forget(cell)
        self._failed = {name: other for name, other in self._failed.items() if other != cell}

    def start(self, sheet: int | None) -> None:
        self.started, self.sheet = True, sheet
        for task in self.definitions.course.tasks_of(sheet or 0):
            if task.since == SHEET_FORMAT:  # written from an empty cell
                self._leave_placeholder(task.name)

    def result(self, name: str, how: How) -> Result:
        """The verdict that marking would give, with what only a running notebook knows."""
        result = judge(self.definitions, name, how)
        if result.state == NOT_STARTED:
            failure = self.why_missing(name)
            return Result(name, NOT_YET, failure) if failure else result
        if result.failure.mistake in (MISSPELT, VARIABLE_CHANGED):
            return result
        if failure := self._why_out_of_date(name):
            return Result(name, NOT_YET, failure)
        remarks = [not_run(each).advice for each in self._unrun_helpers(name)[:1]]
        # What is typed and not saved cannot be seen from here.
        if not (remarks or result.passed or self._on_screen):
            remarks = [Text("If you have changed your code, run its cell again before you check.")]
        return replace(result, remarks=(*result.remarks, *remarks))

    def is_of_the_course(self) -> bool:
        """Is this a lesson or a sheet, even if its first cell has not run?"""
        return self.started or any(map(_STARTS.search, self._on_screen or saved.read_saved().cells))

    def unrun_cells(self) -> list[str]:
        """The saved cells above the running one that have not run as they are."""
        cells = self._saved().cells
        above = cells[: cells.index(self.source)] if self.source in cells else cells
        return [cell for cell in above if cell not in self._ran]

    def is_placeholder(self, name: str) -> bool:
        placeholder = self._placeholders.get(name)
        return placeholder is not None and placeholder is self.definitions.names.get(name)

    def why_missing(self, name: str) -> Failure | None:
        if name in self._failed:
            return _cell_failed(name)
        never_ran = self.definitions.answer(name) is None and not self.is_placeholder(name)
        if never_ran or self._is_changed(name):
            return not_run(name)
        if name in self._without_def:
            return without_def(self.definitions.course.tasks[name].call)
        return None

    def _why_out_of_date(self, name: str) -> Failure | None:
        """Marking will run other code than Python has, so Python's verdict would mislead."""
        if name in self._failed:
            return _cell_failed(name)
        helpers = self.definitions.names_used(name) - self.definitions.course.known.keys()
        # Of what was made before the kit began to follow the cells, nothing can be said.
        for each in [seen for seen in (name, *sorted(helpers)) if seen in self._set_by]:
            if self._is_changed(each) if each in self._defined_by else self._is_set_otherwise(each):
                return self._changed(each)
        return None

    def _changed(self, name: str) -> Failure:
        if name in self.definitions.course.known or self._makers(name):
            advice = Text(
                "You have changed `{name}` since its cell last ran. Run its cell again, and "
                "then this one.",
                name=name,
            )
            return Failure(CHANGED, Text("cell not run"), advice)
        advice = Text(
            "Your code uses `{name}`, but no cell makes it any more, so it would not be handed in. "
            "Write it again, or do without it.",
            name=name,
        )
        return Failure(GONE, Text("something is missing"), advice)

    def _makers(self, name: str) -> list[str]:
        return [cell for cell in self._saved().cells if name in names_set_in(cell)]

    def _is_set_otherwise(self, variable: str) -> bool:
        """Has the line that gave a variable its value been edited since it ran?"""
        ran_at, ran = self._set_by[variable]
        before, now = (_lines_setting(variable, each) for each in ([ran], self._makers(variable)))
        return bool(now and before - now) and self._saved().time > ran_at

    def _is_changed(self, name: str) -> bool:
        """Does the notebook hold other work under this name than what has run?"""
        file, ran = self._saved(), self._defined_by.get(name, "")
        if file.time <= self._defined_at.get(name, 0):
            return False
        if is_started(ran, name):
            return ran not in file.cells
        cells = [cell for cell in file.cells if is_started(cell, name)]
        return bool(cells) and self._ran.isdisjoint(cells)

    def _unrun_helpers(self, name: str) -> list[str]:
        """The names that this answer needs, and that are made in a cell which has not run."""
        missing = self.definitions.names_used(name) - self.definitions.names.keys()
        made = {each for cell in self.unrun_cells() for each in names_set_in(cell)}
        if not self._saved().cells:
            made = {task.name for task in self.definitions.course.tasks_of(self.sheet or 0)}
        return sorted(missing & made - self._failed.keys())

    def _saved(self) -> saved.Saved:
        if self._on_screen:
            return saved.Saved(tuple(cell.strip() for cell in self._on_screen), math.inf)
        file = saved.read_saved()
        # After a rename, another notebook may have the file's name.
        return saved.Saved() if self._ran.isdisjoint(file.cells) else file

    def _leave_placeholder(self, name: str) -> None:
        """So that `check` below an empty answer cell has something to call not started."""
        names = self.definitions.names
        if name not in names:
            gap = f"def {name}(*arguments):\n    {GAP}"
            exec(compile(gap, "<empty cell>", "exec"), names)
            self._placeholders[name] = names[name]


def not_run(name: str) -> Failure:
    advice = Lines(Text("The cell with `{name}` has not been run yet.", name=name), how_to_go_on())
    return Failure(NOT_RUN, Text("cell not run"), advice)


def _cell_failed(name: str) -> Failure:
    advice = Text(
        "The cell with your `{name}` stopped with an error, so Python has not taken that code. "
        "Mend the error shown under that cell, and run it again.",
        name=name,
    )
    return Failure(CELL_FAILED, Text("error in its cell"), advice)


def _lines_setting(variable: str, cells: list[str]) -> set[str]:
    statements = [each for cell in cells for each in parse(as_python(cell))]
    return {
        ast.unparse(each)
        for each in statements
        if isinstance(each, ast.Assign | ast.AnnAssign) and variable in names_set(each)
    }


def _is_only_comments(source: str) -> bool:
    return all(line.strip()[:1] in ("", "#") for line in source.splitlines())
