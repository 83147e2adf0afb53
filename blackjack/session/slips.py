"""Recognises a beginner's slip behind an error in a cell. Any other error is left as it is."""

import ast
import re
import sys
from types import FrameType

import blackjack
from blackjack.cells import names_set_in
from blackjack.session.answers import misspelt_advice, taken_advice
from blackjack.session.definitions import task_like
from blackjack.session.history import History, not_run
from blackjack.tutor.places import Place, raised_by_student
from blackjack.views.controls import how_to_go_on
from blackjack.words import Lines, Text, Words

TAKE_A_FUNCTION = ("check", "hint", "run_game", "replay")


def extra_brackets(statement: ast.stmt | None, history: History) -> Words:
    """For `check(winner())`, whatever went wrong because of it."""
    for node in ast.walk(statement) if statement else ():
        match node:
            case ast.Call(
                ast.Name(tool) | ast.Attribute(ast.Name("blackjack"), tool),
                [ast.Call(ast.Name(name)), *others],
            ) if tool in TAKE_A_FUNCTION and name in history.definitions.course.known:
                call = f"{tool}({', '.join([name, *map(ast.unparse, others)])})"
                return Text(
                    "Leave out the brackets after `{name}`. Write `{call}`.", name=name, call=call
                )
    return ""


def cause_of(error: BaseException, history: History) -> Words:
    """One or two sentences, or "" if this is no slip that can be confirmed."""
    if not (step := raised_by_student(error)):
        return ""
    if type(error) is NameError and error.name:
        return _unknown_name(error.name, history)
    if isinstance(error, TypeError | AttributeError):
        return _taken_name(error, step.tb_frame, Place.at(step).text, history)
    return ""


def _unknown_name(name: str, history: History) -> Words:
    definitions = history.definitions
    course = definitions.course
    makers = [cell for cell in history.unrun_cells() if name in names_set_in(cell)]
    is_fresh = not history.started and definitions.names.keys().isdisjoint(("blackjack", "check"))
    is_the_kits = name == "blackjack" or name in blackjack.__all__
    if is_fresh and (makers or is_the_kits or not history.has_run_a_cell):
        afresh = Text(
            "Python has started afresh and does not know `{name}` yet, but nothing is lost.",
            name=name,
        )
        return Lines(afresh, how_to_go_on())
    if name in course.tasks and _is_task_here(name, history):
        if wrong_name := definitions.misspelt(name):
            return misspelt_advice(wrong_name, name)
        return (history.why_missing(name) or not_run(name)).advice
    if makers:
        return not_run(name).advice
    if definitions.answer(task := task_like(name, course)):
        return Text("Nothing is called `{name}`. Did you mean `{task}`?", name=name, task=task)
    return ""


def _is_task_here(name: str, history: History) -> bool:
    if history.started:
        return history.definitions.course.tasks[name].sheet == history.sheet
    return "check" in history.definitions.names  # a sheet of format 1 does not give its number


def _taken_name(error: Exception, frame: FrameType, line: str, history: History) -> Words:
    """The line calls a name, or puts a dot after it, and Python complains of that very value."""
    definitions = history.definitions
    is_call = isinstance(error, TypeError)
    for name in re.findall(r"(?<![\w.])(\w+) *" + (r"\(" if is_call else r"\."), line):
        if definitions.is_taken(name) and name not in frame.f_code.co_varnames:
            value = definitions.names[name]
            not_callable = f"{type(value).__name__}' object is not callable"
            was_module = name in sys.modules and getattr(error, "obj", None) is value
            if str(error).endswith(not_callable) if is_call else was_module:
                return taken_advice(definitions, name)
    return ""
