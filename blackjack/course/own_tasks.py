"""Reads a teacher's tasks/NAME.py, and records what the task's solution gives for its inputs."""

import ast
import copy
import difflib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from blackjack.blackjack_course.tasks import shipped_tasks
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.recorded import Arguments, Outcome, RecordedTask
from blackjack.course.solutions import Solutions, require_passing
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges.values import Mistake
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.trial import Trial
from blackjack.words import _

# Each name that the file may set: its default, and an example for the message about a wrong one.
_SETTINGS: dict[str, tuple[Any, str]] = {
    "inputs": ([], "[1, 2, 3]"),
    "hints": ([], '["...", "..."]'),
    "mistakes": ([], '[Mistake("...", "...", like=wrong_solution)]'),
    "bonus": (False, "True"),
    "may_change": (False, "True"),
}


def record_task(path: Path) -> RecordedTask:
    try:
        return _record(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _record(path: Path) -> RecordedTask:
    name = path.stem
    if name in shipped_tasks():
        raise ValueError(_("The kit has a task called {name}. Choose another name.", name=name))
    given = _read_settings(path)
    solutions = _solutions_with(name, path.parent.parent)
    solution = solutions.load(name)
    parameters = list(inspect.signature(solution).parameters)
    call = f"{name}({', '.join(parameters)})"
    inputs = [_as_arguments(each, call, len(parameters)) for each in given["inputs"]]
    if not inputs and parameters:
        raise ValueError(_("The task needs a list of inputs, such as: inputs = [1, 2, 3]"))
    inputs = inputs or [()]
    outcomes: list[Outcome] = []
    mistakes: list[tuple[str, str, list[Outcome]]] = []

    def watch(trial: Trial) -> None:
        # Twice over, because a solution that is random has no one right result.
        outcomes[:] = [_outcome(trial, solution, arguments) for arguments in inputs * 2]
        mistakes[:] = [
            (str(each.name), str(each.advice), _wrong_outcomes(trial, each.like, inputs))
            for each in given["mistakes"]
        ]

    # It runs as a check does, so that an endless loop or an input() cannot hang the command.
    sheet = material.part_of(solutions.path)
    watching = Exercise(call, sheet, None, (), watch, bonus=False, stands_in=False)
    course = Course(path.parent.parent, shipped_tasks() | {name: watching})
    require_passing(course, name, solution, solutions.path)
    first, second = outcomes[: len(inputs)], outcomes[len(inputs) :]
    _require_checkable(inputs, first, second, given["may_change"])
    given |= {"inputs": inputs, "mistakes": mistakes}
    return RecordedTask(call, sheet, solutions.defined.index(name), outcomes=first, **given)


def _read_settings(path: Path) -> dict[str, Any]:
    names: dict[str, Any] = {"Mistake": Mistake}
    source = material.read_text(path)
    try:
        exec(compile(source, path.name, "exec"), names)
    except Exception as error:
        raise ValueError(f"{type(error).__name__}: {error}") from None
    # Other names may be the teacher's helpers, so only a near miss is taken for a slip.
    for name, value in names.items():
        close = difflib.get_close_matches(name.lower(), _SETTINGS, n=1, cutoff=0.8)
        if close and close[0] not in names and not callable(value):
            raise ValueError(
                _("{name} is not known. Did you mean {other}?", name=name, other=close[0])
            )
    given = {key: names.get(key, default) for key, (default, _example) in _SETTINGS.items()}
    for key, (default, example) in _SETTINGS.items():
        if isinstance(given[key], tuple | range):
            given[key] = list(given[key])
        if not isinstance(given[key], type(default)) or not _has_right_items(key, given[key]):
            raise ValueError(
                _("Write {key} like this: {example}", key=key, example=f"{key} = {example}")
            )
    return given


def _has_right_items(key: str, items: Any) -> bool:
    if key == "mistakes":
        # A `when=` test is code, and students get no code of a task.
        return all(isinstance(each, Mistake) and each.like and not each.when for each in items)
    return key != "hints" or all(isinstance(each, str) for each in items)


def _solutions_with(name: str, folder: Path) -> Solutions:
    sheets = map(Solutions, material.notebooks_in("solutions", folder))
    # A later sheet may repeat the function as a helper.
    if found := next((sheet for sheet in sheets if sheet.defines(name)), None):
        return found
    raise ValueError(
        _("No cell in solutions/ starts with `def {name}(`. Is the notebook saved?", name=name)
    )


def _as_arguments(given: Any, call: str, count: int) -> Arguments:
    """For one parameter an input is the value itself, and for several a tuple or a list."""
    _require_plain(given)
    if count == 1 and not (isinstance(given, tuple) and len(given) == 1):
        given = (given,)
    if not isinstance(given, tuple | list) or len(given) != count:
        raise ValueError(
            _(
                "The input {value} does not fit {call}. Give one value for each parameter, "
                "in round brackets.",
                value=repr(given),
                call=call,
            )
        )
    return tuple(given)


def _outcome(trial: Trial, function: Callable[..., Any], arguments: Arguments) -> Outcome:
    handed_over = copy.deepcopy(arguments)
    returned = trial.call(*handed_over, perform=lambda case, *given: function(*given))
    return copy.deepcopy(returned) if _is_plain(returned) else returned, handed_over


def _wrong_outcomes(trial: Trial, wrong: Any, inputs: list[Arguments]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for arguments in inputs:
        try:
            outcome = _outcome(trial, wrong, arguments)
        except NotYet as problem:
            outcome = type(problem.error).__name__
        outcomes.append(outcome if _is_plain(outcome) else "Exception")
    return outcomes


def _require_checkable(
    inputs: list[Arguments], first: list[Any], second: list[Any], may_change: bool
) -> None:
    for returned, afterwards in first:
        _require_plain(returned)
        for value in afterwards:
            _require_plain(value)
    changes = [afterwards for _returned, afterwards in first] != inputs
    if first != second:
        raise ValueError(_("The solution gives different results for the same input."))
    if changes and not may_change:
        raise ValueError(
            _("The solution changes its argument. If it should, add: may_change = True")
        )
    if not changes and all(returned is None for returned, _afterwards in first):
        raise ValueError(_("The solution returns nothing, so a check has nothing to compare."))


def _is_plain(value: Any) -> bool:
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def _require_plain(value: Any) -> None:
    if not _is_plain(value):
        raise ValueError(
            _(
                "{value} cannot be kept for a check. Inputs and results are numbers, text, True, "
                "False or None, or lists, tuples, sets and dictionaries of those.",
                value=repr(value),
            )
        )
