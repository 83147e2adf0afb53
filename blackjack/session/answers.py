"""Judges a task as a notebook has it, for `check`, `progress` and marking alike."""

import builtins
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from blackjack.course.course import Course
from blackjack.session.definitions import Definitions
from blackjack.tutor.inspection import is_blank
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Failure, Result
from blackjack.tutor.values import shown
from blackjack.words import Text, Words

MISSPELT, VARIABLE_CHANGED, NO_DEF = "misspelt-name", "variable-changed", "no-def"

How = Callable[[Course, str, Any], Result]  # `Course.verdict`, `.explained` or `.check`


def judge(definitions: Definitions, name: str, how: How) -> Result:
    """A name that something else has taken costs nothing, but gets a remark."""
    answer = definitions.answer(name)
    if answer is None or is_blank(answer):
        if wrong_name := definitions.misspelt(name):
            advice = misspelt_advice(wrong_name, name)
            return Result(name, NOT_YET, Failure(MISSPELT, Text("misspelt name"), advice))
        return Result(name, NOT_STARTED)
    hidden = definitions.hidden()
    with definitions.setting(hidden):
        result = how(definitions.course, name, answer)
        if not result.passed and (failure := _changed_variable(definitions, name)):
            result = Result(name, NOT_YET, failure)
        used = {name, *definitions.names_used(name)}
    remarks = [taken_advice(definitions, each) for each in hidden if each in used]
    return replace(result, remarks=(*result.remarks, *remarks))


def without_def(call: str) -> Failure:
    advice = Text("Put your code under the line `def {call}:`, and indent it.", call=call)
    return Failure(NO_DEF, Text("the function is missing"), advice)


def misspelt_advice(wrong_name: str, name: str) -> Words:
    return Text(
        "You have called it `{wrong}`, but this task needs the name `{name}`. "
        "Change the name, and run that cell again.",
        wrong=wrong_name,
        name=name,
    )


def taken_advice(definitions: Definitions, name: str) -> Words:
    """What has taken this name, and how to undo it."""
    if not definitions.is_taken(name):
        return Text(
            "Another cell has replaced your `{name}`. Delete the other `def` or `import` of "
            "`{name}`, then run your own cell again.",
            name=name,
        )
    value = shown(definitions.names[name])
    if name in vars(builtins) and definitions.answer(name) is None:
        return Text(
            "Your variable `{name} = {value}` has taken the name of Python's own `{name}`. "
            "Give the variable another name, then run `del {name}` once in a new cell.",
            name=name,
            value=value,
        )
    return Text(
        "Your variable `{name} = {value}` has taken the name `{name}`, which was in use. Give the "
        "variable another name, then run the cell with the `def` or `import` of `{name}` again.",
        name=name,
        value=value,
    )


def _changed_variable(definitions: Definitions, name: str) -> Failure | None:
    """The cause is proved if the values that the answer's own cell left give another verdict."""

    def verdict_with(values: dict[str, Any]) -> Result:
        with definitions.setting(values):
            return definitions.course.verdict(name, definitions.answer(name))

    changed = definitions.changed_variables(name)
    if not changed or (before := verdict_with(changed)) == verdict_with({}):
        return None
    for variable in list(changed):  # keep only those that matter
        others = {other: old for other, old in changed.items() if other != variable}
        if others and verdict_with(others) == before:
            changed = others
    variable, old = next(iter(changed.items()))
    advice = Text(
        "A later cell changed `{variable}` from {old} to {new}, and `{name}` uses it. "
        "Set `{variable}` inside the function, or give the two variables different names.",
        variable=variable,
        old=shown(old),
        new=shown(definitions.names[variable]),
        name=name,
    )
    return Failure(VARIABLE_CHANGED, Text("a later cell changed a variable"), advice)
