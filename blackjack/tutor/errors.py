"""Describes an exception or a stopped call at the student's own line, without the kit's frames."""

import dis
import re
from collections.abc import Collection

from blackjack.tutor.causes.exceptions import cause_of_error
from blackjack.tutor.guard import Stopped
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place, at_lines, raised_by_student, showed_at, students_steps
from blackjack.words import Lines, Text, Words

# By the guard's reason. A judge may add reasons of its own, and explains those itself.
STOPS = {
    "loop": Mistake("endless loop", "", id="endless-loop"),
    "recursion": Mistake(
        "endless recursion",
        "A function that calls itself needs a case in which it does not.",
        id="endless-recursion",
    ),
    "memory": Mistake("eats memory", "It was filling the computer's memory.", id="eats-memory"),
    "input": Mistake(
        "asks when it should not",
        "It called input(), but the task has no question at this point.",
        id="asks-needlessly",
    ),
    "copied": Mistake(
        "uses the kit's answer",
        "This calls the kit's own function for this task. The task is to write it yourself.",
        id="uses-the-kits-answer",
    ),
    "debugger": Mistake(
        "the debugger is still in",
        "This line starts the debugger. Delete it, and run the cell again.",
        id="debugger",
    ),
}
NEVER_FINISHED = Text("Your code never finished, so it was stopped.")
_ENDLESS = ("loop", "recursion", "memory")


def describe(error: BaseException, call: Words) -> Words:
    """What happened to `call`, and why, if the error proves that."""
    problem = problem_from(error, call)
    if not isinstance(error, Stopped):
        opening = Text("{call} stopped with an error.", call=call)
    elif error.reason in _ENDLESS:
        opening = Text("{call} never finished, so it was stopped.", call=call)
    else:
        opening = Text("{call} was stopped.", call=call)
    where = problem.place.words() if problem.place else ""
    pythons_words = "" if isinstance(error, Stopped) else _as_python_says(error)
    return Lines(opening, where, pythons_words, problem.failure.advice, problem.failure.cause)


def problem_from(error: BaseException, call: Words, functions: Collection[str] = ()) -> NotYet:
    """`functions` are the names that the course gives to functions."""
    problem = _of_stop(error) if isinstance(error, Stopped) else _of_error(error, functions)
    if place := problem.place:
        where = at_lines([place]) if problem.failure.cause else showed_at(place)
        problem.adding(where=where, line=place.line)
    return problem.adding(call=call)


def _of_stop(stop: Stopped) -> NotYet:
    happened = NEVER_FINISHED if stop.reason in _ENDLESS else Text("Your code was stopped.")
    problem = NotYet(STOPS.get(stop.reason), place=stop.place, happened=happened)
    problem.needs_cause = stop.reason in ("loop", "recursion", "input")
    return problem


def _of_error(error: BaseException, functions: Collection[str]) -> NotYet:
    kind = _kind_of(error)
    happened = Text("Your code stopped with an error: `{error}`", error=_as_python_says(error))
    problem = NotYet(happened=happened)
    problem.adding(mistake=f"error-{kind}", title=Text("error: {kind}", kind=kind))
    if steps := students_steps(error):
        last = steps[-1]
        problem.place = Place.at(last)
        if cause := cause_of_error(error, last.tb_frame, last.tb_lasti, functions):
            said = cause.fields()
            problem.adding(cause=said.pop("advice"), **(said if cause.name else {}))
            problem.needs_cause = not cause.name
    return problem


def _kind_of(error: BaseException) -> str:
    """The kit's own kinds of ValueError are for programs, and mean nothing to a student."""
    kit = __name__.partition(".")[0] + "."
    return next(k for k in type(error).__mro__ if not k.__module__.startswith(kit)).__name__


def _as_python_says(error: BaseException) -> str:
    return f"{_kind_of(error)}: {message_of(error)}".removesuffix(": ")


def is_meant(error: BaseException | None) -> bool:
    """Does it come from a `raise` or an `assert` in the code that is checked?"""
    if not isinstance(error, Exception) or isinstance(error, NotImplementedError):
        return False
    step = raised_by_student(error)
    return bool(step and dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]] == "RAISE_VARARGS")


def message_of(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:300]
