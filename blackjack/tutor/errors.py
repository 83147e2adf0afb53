"""Describes an exception or a stopped call at the student's own line, without the kit's frames."""

import re
from types import FrameType

from blackjack.tutor.causes.exceptions import cause_of_error
from blackjack.tutor.guard import Stopped
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place, is_students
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


def describe(error: BaseException, call: Words) -> Words:
    """What happened to `call`, and why, if the error proves that."""
    failure = problem_from(error, call).failure
    return Lines(failure.happened, failure.advice, failure.cause)


def never_finished(call: Words) -> Text:
    return Text("{call} never finished, so it was stopped.", call=call)


def problem_from(error: BaseException, call: Words) -> NotYet:
    if isinstance(error, Stopped):
        problem = NotYet(STOPS.get(error.reason))
        problem.needs_cause = error.reason in ("loop", "recursion", "input")
        if error.reason in ("loop", "recursion", "memory"):
            opening = never_finished(call)
        else:
            opening = Text("{call} was stopped.", call=call)
        return _placed(problem, error.place, opening, "")
    # The kit's own kinds of ValueError are for programs, and mean nothing to a student.
    kind = next(
        k for k in type(error).__mro__ if not k.__module__.startswith("blackjack.")
    ).__name__
    problem = NotYet()
    problem.adding(mistake=f"error-{kind}", title=Text("error: {kind}", kind=kind))
    place = None
    if found := _students_last(error):
        frame, line, instruction = found
        place = Place.of(frame.f_code, line)
        if cause := cause_of_error(error, frame, instruction):
            said = cause.fields()
            problem.adding(cause=said.pop("advice"), **(said if cause.name else {}))
            problem.needs_cause = not cause.name
    opening = Text("{call} stopped with an error.", call=call)
    return _placed(problem, place, opening, f"{kind}: {message_of(error)}".removesuffix(": "))


def _placed(problem: NotYet, place: Place | None, opening: Text, pythons_words: str) -> NotYet:
    problem.place = place
    happened = Lines(opening, place.words() if place else "", pythons_words)
    return problem.adding(happened=happened, line=place and place.line)


def _students_last(error: BaseException) -> tuple[FrameType, int, int] | None:
    """The frame, line and instruction at which the error came out of the student's code."""
    found, entry = None, error.__traceback__
    while entry:
        if is_students(entry.tb_frame.f_code.co_filename):
            found = entry.tb_frame, entry.tb_lineno, entry.tb_lasti
        entry = entry.tb_next
    return found


def message_of(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:300]
