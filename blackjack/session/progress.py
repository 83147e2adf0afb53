"""`progress`: every task of a sheet at a glance, as marking would count it."""

import sys
from dataclasses import dataclass
from typing import Any

from blackjack.course.course import SHEET_FORMAT, Course
from blackjack.course.folder import course_here
from blackjack.markup import tag
from blackjack.session.answers import MISSPELT, NO_DEF, VARIABLE_CHANGED, judge, taken_advice
from blackjack.session.definitions import Definitions
from blackjack.session.history import CELL_FAILED, CHANGED, GONE, NOT_RUN, History, not_run
from blackjack.session.notebook import history_here, require_sheet
from blackjack.tutor.display import COLOURS, SIGNS, STATES, framed, paragraphs
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED, Result
from blackjack.views.controls import how_to_go_on
from blackjack.words import Text, Words, _

# Their advice is shown under the list.
SLIPS = (MISSPELT, VARIABLE_CHANGED, CELL_FAILED, NO_DEF, CHANGED, GONE)


@dataclass(frozen=True, repr=False)
class Progress:
    sheet: int
    results: tuple[Result, ...]
    course: Course
    notes: tuple[Words, ...] = ()

    def _headline(self) -> str:
        core = [each for each in self.results if not self.course.known[each.name].bonus]
        bonus = [each for each in self.results if self.course.known[each.name].bonus]
        counts = {"sheet": self.sheet, "passed": sum(map(bool, core)), "tasks": len(core)}
        if not bonus:
            return _("Sheet {sheet}: {passed} of {tasks} passed", **counts)
        return _(
            "Sheet {sheet}: {passed} of {tasks} passed, and {bonus} of {most} in the bonus",
            **counts,
            bonus=sum(map(bool, bonus)),
            most=len(bonus),
        )

    def _line(self, result: Result) -> str:
        is_waiting = result.failure.mistake in (NOT_RUN, CHANGED)
        state = _("not run") if is_waiting else str(STATES[result.state])
        if self.course.known[result.name].bonus:
            return _("{name} (bonus): {state}", name=result.name, state=state)
        return f"{result.name}: {state}"

    def _closing(self) -> list[str]:
        closing = [str(note) for note in self.notes]
        if any(self.course.worth(each.name) != 1 for each in self.results):
            score = self.course.score(self.course.earned(self.results))
            closing.insert(0, _("Points: {score}", score=score))
        return closing

    def __repr__(self) -> str:
        tasks = "\n  ".join([self._headline(), *map(self._line, self.results)])
        return "\n".join([tasks, *self._closing()])

    def _repr_html_(self) -> str:
        lines = [
            tag(
                "div",
                SIGNS[NOT_STARTED if _is_not_run(each) else each.state],
                " ",
                self._line(each),
            )
            for each in self.results
        ]
        colour = COLOURS[PASSED if all(self.results) else NOT_STARTED]
        closing = map(paragraphs, self._closing())
        return str(framed(colour, tag("b", self._headline()), *lines, *closing))


def progress(sheet: Any = None) -> Progress:
    """Check every exercise of a sheet, and show how far you are: `progress(1)`."""
    course, names, history = course_here(), sys._getframe(1).f_globals, history_here()
    if sheet is None:
        call = f"progress({(history and history.sheet) or 1})"
        raise ValueError(_("Put the sheet's number in the brackets, as in `{call}`.", call=call))
    require_sheet(sheet, course)
    if history and history.definitions.names is names:
        definitions = history.definitions
        definitions.notice(history.cell)
        results = _in_notebook(_tasks(sheet, definitions, history.sheet), history)
    else:
        definitions = Definitions(names, course)
        results = [judge(definitions, name, Course.verdict) for name in _tasks(sheet, definitions)]
    return Progress(sheet, tuple(results), course, tuple(_notes(results, definitions)))


def _tasks(sheet: int, definitions: Definitions, started_as: int | None = None) -> list[str]:
    """A sheet of format 1 never calls start_notebook, and lacks the tasks that came later."""
    return [
        task.name
        for task in definitions.course.tasks_of(sheet)
        if task.since < SHEET_FORMAT or started_as == sheet or task.name in definitions.names
    ]


def _in_notebook(tasks: list[str], history: History) -> list[Result]:
    results = [history.result(name, Course.verdict) for name in tasks]
    if not any(map(_is_not_run, results)):
        return results
    # Then a placeholder does not show that the cell is empty: it may not have run either.
    return [
        Result(each.name, NOT_YET, not_run(each.name))
        if each.state == NOT_STARTED and history.is_placeholder(each.name)
        else each
        for each in results
    ]


def _notes(results: list[Result], definitions: Definitions) -> list[Words]:
    notes = [taken_advice(definitions, name) for name in definitions.hidden()]
    notes += [each.failure.advice for each in results if each.failure.mistake in SLIPS]
    notes += dict.fromkeys(warning for each in results for warning in each.warnings)
    if any(map(_is_not_run, results)):
        notes += [
            Text("Nothing is lost: Python only knows the cells that have run since it started."),
            how_to_go_on(),
        ]
    return notes


def _is_not_run(result: Result) -> bool:
    return result.failure.mistake == NOT_RUN
