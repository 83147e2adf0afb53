"""Which cells have run since the kernel started, and what that says about a task."""

import time
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from blackjack.cells import GAP, defined_in, is_started
from blackjack.course.course import SHEET_FORMAT, Course
from blackjack.session import saved
from blackjack.session.answers import MISSPELT, VARIABLE_CHANGED, How, judge, without_def
from blackjack.session.definitions import Definitions
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Failure, Result
from blackjack.words import Text, Words

NOT_RUN, CELL_FAILED = "not-run", "cell-failed"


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
        self._failed: dict[str, Hashable] = {}  # by name, the cell that did not reach its `def`
        self._at_start: dict[str, Any] = {}
        self._placeholders: dict[str, Any] = {}
        self._without_def: set[str] = set()  # tasks whose cell has code, but not their function

    def begin(self, cell_id: str | None, source: str) -> None:
        self.cell, self.source = cell_id or object(), source.strip()
        self._ran.add(self.source)
        self.forget(self.cell)
        names = self.definitions.names
        self._at_start = {name: names.get(name) for name in defined_in(self.source)}
        self._defined_at |= dict.fromkeys(self._at_start, time.time())
        for name in self._at_start:
            if name in self.definitions.course.tasks:
                self.latest_task = name

    def end(self, failed: bool) -> None:
        self.has_run_a_cell |= bool(self.source) and not failed
        for name, before in self._at_start.items():
            self._failed.pop(name, None)
            if failed and self.definitions.names.get(name) is before:
                self._failed[name] = self.cell
        task = str(self.cell).removeprefix("answer-")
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
        remark = self.why_out_of_date(name)
        if not (remark or result.passed):  # what is typed and not saved cannot be seen from here
            remark = Text("If you have changed your code, run its cell again before you check.")
        return replace(result, remarks=(*result.remarks, remark)) if remark else result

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
            return Failure(CELL_FAILED, Text("error in its cell"), _mend_the_cell(name))
        never_ran = self.definitions.answer(name) is None and not self.is_placeholder(name)
        if never_ran or self._is_changed(name):
            return not_run(name)
        if name in self._without_def:
            return without_def(self.definitions.course.tasks[name].call)
        return None

    def why_out_of_date(self, name: str) -> Words:
        if name in self._failed:
            return _mend_the_cell(name)
        if self._is_changed(name):
            return Text(
                "You have changed `{name}` since its cell last ran, so the old code was checked. "
                "Run its cell again with Shift+Enter.",
                name=name,
            )
        return ""

    def _is_changed(self, name: str) -> bool:
        """Does the file hold work on this task that is newer than what has run?"""
        file = self._saved()
        cells = [cell for cell in file.cells if is_started(cell, name)]
        is_newer = file.time > self._defined_at.get(name, 0)
        return is_newer and bool(cells) and self._ran.isdisjoint(cells)

    def _saved(self) -> saved.Saved:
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
    advice = Text(
        "The cell with your `{name}` has not been run yet. Click in that cell and press "
        "Shift+Enter, then try again.",
        name=name,
    )
    return Failure(NOT_RUN, Text("cell not run"), advice)


def _mend_the_cell(name: str) -> Words:
    return Text(
        "The cell with your `{name}` stopped with an error, so Python has not taken that code. "
        "Mend the error shown under that cell, and run it again.",
        name=name,
    )


def _is_only_comments(source: str) -> bool:
    return all(line.strip()[:1] in ("", "#") for line in source.splitlines())
