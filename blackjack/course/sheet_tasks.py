"""Finds the tasks of a course's sheets. Each has its file in tasks/, or else among the kit's."""

import inspect
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from blackjack.cells import ANSWER_ID, Cell, defined_in
from blackjack.course.kit_sheets import kit_subject
from blackjack.course.material import read_text
from blackjack.course.recording import SolutionFails, record
from blackjack.course.solutions import Solutions, failure_of
from blackjack.course.task_data import recorded_task
from blackjack.course.task_file import keys_in, run_file, task_with_code
from blackjack.tutor.exercise import Exercise
from blackjack.words import _


def kit_tasks(sheets: list[Solutions], own: Collection[str]) -> tuple[list[str], frozenset[str]]:
    """Those on the kit's sheets that the course has kept, and those of them that were deleted.

    A deleted one counts as left out, so that the tasks which need it still get it.
    """
    tasks = {name: task for name, task in kit_subject().tasks.items() if name not in own}
    if not sheets:  # a folder of blank sheets alone can only mean the kit's
        return list(tasks), frozenset()
    kept = {
        name: task.sheet
        for sheet in sheets
        for name, task in tasks.items()
        if task.sheet == sheet.number
        if name in sheet.checked or any(_is_answer_to(name, c, own) for c in sheet.cells_with(name))
    }
    names = [name for name, task in tasks.items() if task.sheet in kept.values()]
    return names, frozenset(names - kept.keys())


def _is_answer_to(name: str, cell: Cell, own: Collection[str]) -> bool:
    """In the answer to a task of the teacher's, a function of any name is a helper."""
    is_answer = "SOLUTION" in cell.source.upper() and not set(defined_in(cell.source)) & set(own)
    return is_answer or cell.id == ANSWER_ID + name


def own_task(path: Path, sheets: list[Solutions]) -> Exercise:
    source = read_text(path)
    try:
        return _own_task(path.stem, source, _sheet_with(path.stem, sheets))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _own_task(name: str, source: str, sheet: Solutions) -> Exercise:
    names, solution = run_file(source, name), sheet.load(name)
    call = f"{name}({', '.join(inspect.signature(solution).parameters)})"
    number = sheet.defined.index(name)
    if "judge" not in names and getattr(names.get("right"), "__globals__", None) is names:
        del names["right"]  # a helper of the teacher's, and no reason to hand the file out
    if task := task_with_code(call, sheet.number, names):
        return replace(task, number=number, source=source)
    keys = keys_in(names)
    task = recorded_task(call, sheet.number, None, keys["hints"], keys["bonus"])
    try:
        return replace(task, number=number, judge=record(task, solution, keys))
    except SolutionFails as reason:
        raise failure_of(name, sheet.path, str(reason)) from None


def _sheet_with(name: str, sheets: list[Solutions]) -> Solutions:
    found = [sheet for sheet in sheets if name in sheet.defined]
    if not found:
        raise ValueError(
            _("No cell in solutions/ starts with `def {name}(`. Is the notebook saved?", name=name)
        )
    # A later sheet may repeat a function as a helper. After one of the kit's, it may be another.
    if len(found) > 1 and any(cell.id == ANSWER_ID + name for cell in found[0].cells_with(name)):
        first, second = (sheet.path.name for sheet in found[:2])
        raise ValueError(
            _(
                "{first} and {second} both have a {name}. Give yours another name.",
                first=first,
                second=second,
                name=name,
            )
        )
    return found[0]
