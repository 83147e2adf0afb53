"""One call of an answer or a solution, and all that it did, as plain data."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from types import CodeType
from typing import Any, NamedTuple

from blackjack.tutor.trial import Trial
from blackjack.tutor.values import copied
from blackjack.words import Text, Words


class Call(NamedTuple):
    arguments: tuple[Any, ...] = ()
    typed: tuple[str, ...] = ()  # the replies to `input()`
    lines: tuple[str, ...] = ()  # of a script. Only its last line is looked at.


class Outcome(NamedTuple):
    returned: Any = None
    arguments: tuple[Any, ...] = ()  # as the call left them
    printed: str = ""  # after the last question, if there was one
    raised: str = ""  # the name of the error
    asked: int = 0
    # Of a random solution, in place of the rest: each outcome, and how often it came.
    counts: tuple[tuple[Any, int], ...] = ()


def text_of(trial: Trial, call: Call) -> Words:
    if call.lines:
        return "; ".join(call.lines)
    text, typed = trial.call_text(*call.arguments), ", ".join(map(repr, call.typed))
    return Text("{call}, when the user types {typed}", call=text, typed=typed) if typed else text


def outcome_of(function: Callable[..., Any], call: Call) -> Outcome:
    """For code that is trusted to end, and that neither asks nor prints."""
    arguments = copied(call.arguments)
    try:
        return Outcome(function(*arguments), arguments)
    except Exception as error:
        return Outcome(raised=type(error).__name__)


def observed(trial: Trial, call: Call) -> Outcome:
    """Call the trial's answer. An error or an endless loop comes out as `NotYet`."""
    arguments, script = copied(call.arguments), {}
    if call.typed or call.lines:
        script = {
            "text": text_of(trial, call),
            "typed": call.typed,
            "perform": lambda case, *given: _carry_out(trial, call, trial.answer, *given),
        }
    return _outcome(trial, trial.call(*arguments, **script), arguments)  # type: ignore[arg-type]


def observed_often(trial: Trial, call: Call, times: int) -> list[Outcome]:
    return trial.repeat(times, *copied(call.arguments), through=partial(_afresh, trial, call))


def _afresh(trial: Trial, call: Call, function: Any, *arguments: Any) -> Outcome:
    trial.stage.clear()
    return _outcome(trial, _carry_out(trial, call, function, *arguments), arguments)


def _outcome(trial: Trial, returned: Any, arguments: tuple[Any, ...]) -> Outcome:
    typed = trial.stage.typed
    return Outcome(
        returned, arguments, trial.printed[typed[-1][0] if typed else 0 :], "", len(typed)
    )


def _carry_out(trial: Trial, call: Call, function: Any, *arguments: Any) -> Any:
    stage = trial.stage

    def reply() -> str:
        left = call.typed[len(stage.typed) :]
        return left[0] if left else stage.refuse_input()

    stage.answer = reply
    try:
        return _run_script(trial, call.lines, function) if call.lines else function(*arguments)
    finally:
        stage.answer = stage.refuse_input


def _run_script(trial: Trial, lines: tuple[str, ...], answer: Any) -> Any:
    trial.variables.restore()  # so that the lines which are shown are all that has happened
    names = {**next(iter(trial.stage.namespaces), {}), trial.exercise.name: answer}
    for line in lines[:-1]:
        with suppress(Exception):  # each has had its own turn, and may be meant to raise
            eval(compiled(line), names)
    trial.stage.clear()
    return eval(compiled(lines[-1]), names)


@cache
def compiled(line: str) -> CodeType:
    """Under this file's name, so that an error is never placed on it as on a student's line."""
    is_value = [type(each) for each in ast.parse(line).body] == [ast.Expr]
    return compile(line, __file__, "eval" if is_value else "exec")
