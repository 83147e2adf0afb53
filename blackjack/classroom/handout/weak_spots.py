"""Tells a teacher where a task's inputs would let a wrong answer pass."""

import ast
import copy
import linecache
from collections.abc import Iterator
from itertools import islice
from typing import Any

from blackjack.course.solutions import Solutions
from blackjack.tutor.causes.effects import effects_refused
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.request import Goal, Request
from blackjack.tutor.trial import Trial
from blackjack.words import _

MOST_CHANGES = 3  # that are named for one task
_SIGNS: list[tuple[Any, str, Any, str]] = [
    (ast.Lt, "<", ast.LtE, "<="),
    (ast.Gt, ">", ast.GtE, ">="),
    (ast.Eq, "==", ast.NotEq, "!="),
    (ast.Add, "+", ast.Sub, "-"),
    (ast.Div, "/", ast.FloorDiv, "//"),
    (ast.And, "and", ast.Or, "or"),
]
# Each sign, how it is written, and the same for the one that is most often put in its place.
_SWAPS = {a: (a_text, b, b_text) for a, a_text, b, b_text in _SIGNS} | {
    b: (b_text, a, a_text) for a, a_text, b, b_text in _SIGNS
}


def weak_spots(task: Exercise, judge: Comparison, sheet: Solutions) -> Iterator[str]:
    for mistake, outcomes in judge.mistakes:
        if all(map(judge.cannot_tell, judge.calls, outcomes, judge.outcomes)):
            yield _(
                '{name}: no input tells the mistake "{mistake}" from the solution, so it passes. '
                "Add one that does.",
                name=task.name,
                mistake=mistake.name,
            )
    yield from islice(_changes_that_pass(task, sheet), MOST_CHANGES)


def _changes_that_pass(task: Exercise, sheet: Solutions) -> Iterator[str]:
    statements = copy.deepcopy(sheet.needed_by(task.name))
    own = [(cell, each) for cell, each in statements if getattr(each, "name", "") == task.name]
    told = set()
    for cell, statement in statements:
        if cell == own[-1][0] and isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for node, old, new in _changed(statement):
                if node.lineno not in told and _passes(task, sheet, statements):
                    told.add(node.lineno)
                    yield _warning(task.name, node, old, new, linecache.getline(cell, node.lineno))


def _changed(tree: ast.AST) -> Iterator[tuple[Any, str, str]]:
    """Makes one small change at a time, and takes it back when the next is asked for."""
    nodes: list[Any] = list(ast.walk(tree))
    for node in nodes:
        signs = node.ops if isinstance(node, ast.Compare) else []
        for place, sign in enumerate(signs):
            if type(sign) in _SWAPS:
                old, other, new = _SWAPS[type(sign)]
                signs[place] = other()
                yield node, old, new
                signs[place] = sign
        if type(operator := getattr(node, "op", None)) in _SWAPS:
            old, other, new = _SWAPS[type(operator)]
            node.op = other()
            yield node, old, new
            node.op = operator
        if isinstance(node, ast.Constant) and type(number := node.value) is int:
            node.value = number + 1
            yield node, str(number), str(number + 1)
            node.value = number


def _passes(task: Exercise, sheet: Solutions, statements: Any) -> bool:
    try:
        trial = Trial({}, task, sheet.load(task.name, statements), request=Request(Goal.DECIDE))
        with trial.open(), effects_refused(trial.stage.guard):
            task.judge(trial)
    except (NotYet, ValueError):
        return False
    return True


def _warning(name: str, node: Any, old: str, new: str, text: str) -> str:
    facts = {"name": name, "old": old, "new": new, "line": node.lineno}
    if old[0] in "<>":
        warning = _(
            "{name}: with `{new}` for `{old}` on line {line} it still passes; add an input at the "
            "limit, unless that is right too.",
            **facts,
        )
    else:
        warning = _(
            "{name}: with `{new}` for `{old}` on line {line} it still passes; add an input that "
            "shows the difference, unless that is right too.",
            **facts,
        )
    return f"{warning}\n    {text.strip()}"
