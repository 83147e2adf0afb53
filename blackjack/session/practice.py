"""`predict`, `predict_loop` and `find_the_bug`: practice that is never marked.

The widgets are imported when they are used, so that a sheet's first cell does not wait for them.
"""

import ast
import inspect
import linecache
import sys
from functools import partial
from types import FrameType, FunctionType
from typing import Any

from blackjack.cells import UNREADABLE, parse
from blackjack.course.folder import course_here
from blackjack.tutor import state
from blackjack.tutor.errors import describe
from blackjack.tutor.evidence.recording import record
from blackjack.tutor.evidence.turns import first_loop
from blackjack.tutor.inspection import namespaces_of
from blackjack.tutor.stage import Stage
from blackjack.tutor.values import copied, shown_call
from blackjack.words import _, language

MOST_TURNS = 10


def predict(*values: Any, within: float = 0) -> Any:
    """Hide each value until you have said what it is: `predict(2 ** 3, len("ace"))`.

    With `within`, a number that is missed by no more than that counts as right.
    """
    if not values or not all(map(_can_be_typed, values)):
        raise ValueError(
            _("`predict` needs numbers, texts, lists, True, False or None, as in `predict(2 + 3)`.")
        )
    from blackjack.views.prediction import HiddenValue, Prediction

    codes = _arguments_at(sys._getframe(1))
    if len(codes) != len(values):
        codes = [_("value {number}", number=number + 1) for number in range(len(values))]
    questions = [
        HiddenValue(code, copied(value), within if type(value) in (int, float) else 0)
        for code, value in zip(codes, values, strict=True)
    ]
    return _kept(repr(questions), partial(Prediction, questions))


def _can_be_typed(value: Any) -> bool:
    try:
        ast.literal_eval(repr(value))
    except UNREADABLE:
        return False
    return True


def _arguments_at(frame: FrameType) -> list[str]:
    """The code between the brackets of the call that this frame is making, if its text is known."""
    place = inspect.getframeinfo(frame, context=0).positions
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    end = place and (place.end_lineno, place.end_col_offset)
    for node in (node for statement in parse(source) for node in ast.walk(statement)):
        if isinstance(node, ast.Call) and (node.end_lineno, node.end_col_offset) == end:
            texts = (ast.get_source_segment(source, each) or "" for each in node.args)
            return [" ".join(map(str.strip, text.splitlines())) for text in texts]
    return []


def predict_loop(function: Any, *arguments: Any) -> Any:
    """Fill in the variables of a function's loop, turn by turn: `predict_loop(grow, 3)`."""
    if not isinstance(function, FunctionType):
        raise ValueError(
            _("Give a function without brackets, then its values: `predict_loop(grow, 3)`.")
        )
    call = shown_call(function.__name__, arguments)
    with Stage(namespaces_of(function)).open() as stage:
        state.keep_variables(stage, function)
        state.keep_random_state(stage)
        action = partial(stage.guard.run, partial(function, *copied(arguments)))
        recording = record(stage, [function], action, call)
    if recording.error:
        raise ValueError(str(describe(recording.error, call)))
    loop = first_loop(recording)
    if not loop or not loop.names or recording.is_cut or len(loop.turns) > MOST_TURNS + 1:
        raise ValueError(
            _(
                "A table needs a loop that changes a variable, in 1 to {most} turns. `{call}` "
                "has none.",
                most=MOST_TURNS,
                call=call,
            )
        )
    from blackjack.views.prediction import LoopTable

    return _kept(repr(loop), partial(LoopTable, loop))


def find_the_bug(name: Any = "") -> Any:
    """A faulty function, to be caught out and mended: `find_the_bug("score")`.

    Until your own answer to that task passes, you get a similar problem in its place.
    """
    course, note = course_here(), ""
    name = getattr(name, "__name__", str(name))
    if not course.subject.practice.bugs:
        raise ValueError(_("This course has no bugs to find."))
    if name not in course.subject.practice.bugs:
        choices = ", ".join(f'"{each}"' for each in course.subject.practice.bugs)
        raise ValueError(_("`find_the_bug` needs one of these names: {choices}.", choices=choices))
    bugs = course.subject.practice.bugs[name]
    answer = sys._getframe(1).f_globals.get(name)
    if bugs.neighbour and not (
        name in course.known and callable(answer) and course.verdict(name, answer)
    ):
        note = _(
            "Here is a similar problem. Once your `{name}` passes in this notebook, this cell "
            "shows bugs in `{name}` itself.",
            name=name,
        )
        name, bugs = bugs.neighbour, course.subject.practice.bugs[bugs.neighbour]
    from blackjack.views.bug_hunt import BugHunt

    tasks = course.subject.tasks
    make = partial(BugHunt, bugs, bugs.exercise or tasks[name], tasks, note)
    return _kept((name, note), make)


def _kept(settings: object, make: Any) -> Any:
    from blackjack.views.reruns import same_as_last_run

    return same_as_last_run((settings, language()), make)
