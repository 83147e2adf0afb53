"""`check` and `hint`: what a student types below an answer."""

import difflib
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from blackjack.course.course import Course
from blackjack.course.folder import course_here
from blackjack.markup import tag
from blackjack.session.answers import taken_advice
from blackjack.session.history import NOT_RUN, History
from blackjack.session.notebook import history_here
from blackjack.tutor.display import framed, paragraphs
from blackjack.tutor.inspection import is_blank
from blackjack.tutor.result import Result
from blackjack.tutor.values import shown
from blackjack.words import Text, Words, _, language

NOTHING: Any = object()  # for empty brackets, since None is what many a wrong call gives

_hints_given: Counter[str] = Counter()
_puzzles: dict[tuple[str, str], Any] = {}  # the widgets, by task and language


def check(function: Any = NOTHING) -> Result:
    """Check your answer to an exercise: `check(double)`. The function's name says which."""
    require_function(function, "check")
    name = _task_of(function, sys._getframe(1).f_globals)
    history = history_here()
    if history is None or history.definitions.names.get(name) is not function:
        return course_here().check(name, function)
    history.definitions.notice(history.cell)
    return _check_in_notebook(name, function, history)


def _check_in_notebook(name: str, function: Any, history: History) -> Result:
    result = history.result(name, Course.check)
    if result.failure.mistake != NOT_RUN or is_blank(function):
        return result
    if history.definitions.answer(name) is not None:
        return result
    gone = Text(
        "The cell that made this `{name}` no longer holds it, so it would not be handed in. "
        "Write it in its answer cell, and run that cell.",
        name=name,
    )
    result = course_here().check(name, function)
    return replace(result, remarks=(*result.remarks, gone))


def require_function(function: Any, tool: str) -> None:
    if callable(function):
        return
    _refuse_a_variable(function)
    if function is NOTHING:
        message = _(
            "Put the name of your function in the brackets, as in `{call}`.",
            call=f"{tool}({_example()})",
        )
    else:
        is_task = isinstance(function, str) and function in course_here().known
        message = _(
            "{tool} needs a function, but it got {value}. Write the function's name without "
            "brackets or quotes, as in `{call}`.",
            tool=tool,
            value=shown(function),
            call=f"{tool}({function if is_task else _example()})",
        )
    raise ValueError(message)


def _refuse_a_variable(value: Any) -> None:
    """`check(winner)` after `winner = winner(20, 18)`."""
    if history := history_here():
        definitions = history.definitions
        for name in definitions.course.known:
            is_meant = f"({name})" in history.source.replace(" ", "")
            if is_meant and definitions.is_taken(name) and definitions.names[name] is value:
                raise ValueError(str(taken_advice(definitions, name)))


def _example() -> str:
    """The task that was run last, since that is most likely the one that is meant."""
    course, history = course_here(), history_here()
    if history and history.latest_task:
        return history.latest_task
    tasks = course.tasks_of(history.sheet or 0) if history else []
    return tasks[0].name if tasks else next(iter(course.tasks), "my_function")


def _task_of(function: Any, names: dict[str, Any]) -> str:
    """By the function's own name, or else by the task's name that it was put under."""
    known = course_here().known
    name = str(getattr(function, "__name__", shown(function)))
    others = (other for other in known if names.get(other) is function)
    return _require_task(name if name in known else next(others, name))


def _require_task(name: str) -> str:
    course = course_here()
    if name in course.known:
        return name
    if close := difflib.get_close_matches(name, course.tasks, n=1):
        message = _("No exercise is called {name}. Did you mean {task}?", name=name, task=close[0])
    else:
        tasks = ", ".join(course.tasks)
        message = _("No exercise is called {name}. There are: {tasks}.", name=name, tasks=tasks)
    raise ValueError(message)


class Hint(str):
    """A hint's text, which a notebook shows without quotes."""

    key = ""  # "winner:2". Marking finds it in the saved output.

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        box = framed("#2B8CCA", paragraphs(self))
        return str(tag("div", box, data_blackjack_hint=self.key) if self.key else box)


class PuzzleHint(Hint):
    """A notebook shows the task's lines below it, as the student left them."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from blackjack.views.line_order import LineOrder

        course, task = course_here(), self.key.partition(":")[0]
        if (task, language()) not in _puzzles:
            lines = course.subject.practice.puzzles[task]()
            _puzzles[task, language()] = LineOrder(lines, course.known[task], course.around(task))
        display({"text/plain": str(self), "text/html": self._repr_html_()}, raw=True)
        display(_puzzles[task, language()])


def hint(name: Any = NOTHING) -> Hint:
    """The next hint for an exercise: `hint("double")`. After the last one they start again."""
    if name is NOTHING:
        call = f'hint("{_example()}")'
        raise ValueError(_("Put the name of the task in the brackets, as in `{call}`.", call=call))
    _refuse_a_variable(name)
    task = _require_task(getattr(name, "__name__", str(name)))
    course = course_here()
    hints: list[Words] = [*course.known[task].hints]
    is_kits = bool(course.known[task].module)
    has_puzzle = course.line_puzzles and is_kits and task in course.subject.practice.puzzles
    if has_puzzle:
        hints.append(_("Put these lines in order, and indent them. One of them does not belong."))
    if not hints:
        return Hint(_("There are no hints for {name}.", name=task))
    _hints_given[task] += 1
    if (puzzle := _puzzles.get((task, language()))) and puzzle.is_in_use:
        # Shift+Enter after work on the puzzle only means to move on.
        _hints_given[task], puzzle.is_in_use = len(hints), False
    number = (_hints_given[task] - 1) % len(hints) + 1
    kind = PuzzleHint if has_puzzle and number == len(hints) else Hint
    text = kind(
        _(
            "Hint {number} of {count} for {name}: {hint}",
            number=number,
            count=len(hints),
            name=task,
            hint=str(hints[number - 1]),
        )
    )
    text.key = f"{task}:{number}"
    return text
