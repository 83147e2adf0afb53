"""Reads a task's file, the kit's or a teacher's. docs/adding-an-exercise.md has its keys."""

import ast
import difflib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeGuard

from blackjack.tutor.exercise import Exercise, exercise
from blackjack.tutor.judges.comparison import EITHER, Comparison
from blackjack.tutor.judges.printing import NUMBERS
from blackjack.tutor.judges.values import comparison_with
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text, _

Keys = dict[str, Any]


def _list_of(fits: Callable[[Any], object]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(fits, value))


def _is_a(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kinds)


_TEXTS = _list_of(_is_a(str))
# Each name that the file may set: its default, a test of its value, and an example of one.
_KEYS: dict[str, tuple[Any, Callable[[Any], bool], str]] = {
    "inputs": ([], _is_a(list), "[1, 2, 3]"),
    "secret_inputs": ([], _is_a(list), "[4, 5]"),
    "typed": ([], _list_of(_TEXTS), '[["7"], ["x", "12"]]'),
    "scripts": ([], _list_of(_TEXTS), '[["w = Wallet()", "w.total()"]]'),
    "prints": (None, lambda value: value in (None, True, False, NUMBERS), f'"{NUMBERS}"'),
    "may_change": (False, lambda value: value in (True, False, EITHER), f'"{EITHER}"'),
    "forbid": ([], _list_of(lambda name: str(name).isidentifier()), '["sum", "sorted"]'),
    "hints": ([], _list_of(_is_a(str, Text)), '["...", "..."]'),
    "mistakes": ([], _list_of(_is_a(Mistake)), '[Mistake("...", "...", like=wrong_solution)]'),
    "bonus": (False, _is_a(bool), "True"),
    "judge": (None, lambda value: value is None or callable(value), "judge_of_mine"),
    "right": (None, lambda value: value is None or callable(value), "module.function"),
    "stands_in": (True, _is_a(bool), "False"),
    "since": (1, _is_a(int), "2"),
}
# Words that a file may well use for values of its own.
_ONLY_IF_CALLABLE = ("right", "judge")


def run_file(source: str, name: str) -> dict[str, Any]:
    names: dict[str, Any] = {"Mistake": Mistake}
    try:
        exec(compile(source, f"{name}.py", "exec"), names)
    except Exception as error:
        raise ValueError(f"{type(error).__name__}: {error}") from None
    # Other names may be the teacher's helpers, so only an unused near miss is taken for a slip.
    used = {node.id for node in ast.walk(ast.parse(source)) if _is_read(node)}
    for given, value in names.items():
        close = difflib.get_close_matches(given.lower(), _KEYS, n=1, cutoff=0.85)
        if close and close[0] not in names and given not in used and not callable(value):
            raise ValueError(
                _("{name} is not known. Did you mean {other}?", name=given, other=close[0])
            )
    return names


def _is_read(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def keys_in(names: Mapping[str, Any]) -> Keys:
    keys = {}
    for key, (default, fits, example) in _KEYS.items():
        value = names.get(key, default)
        value = list(value) if isinstance(value, tuple | range) else value
        if not fits(value) and key not in _ONLY_IF_CALLABLE:
            raise wrongly_written(key, example)
        keys[key] = value if fits(value) else default
    return keys


def wrongly_written(key: str, example: str = "") -> ValueError:
    example = f"{key} = {example or _KEYS[key][2]}"
    return ValueError(_("Write {key} like this: {example}", key=key, example=example))


def decorated(names: Mapping[str, Any]) -> Exercise | None:
    """The task of a file that is written with `@exercise`."""
    return next((each for each in names.values() if isinstance(each, Exercise)), None)


def task_with_code(call: str, sheet: int, names: Mapping[str, Any]) -> Exercise | None:
    """A file that names its `judge`, or a `right` answer, needs no solution to be recorded."""
    keys = keys_in(names)
    if found := decorated(names):
        return replace(found, sheet=sheet)
    if not (keys["judge"] or keys["right"]):
        return None
    unused = ["secret_inputs", "typed", "scripts", "prints"]
    unused += ["inputs", "forbid", "may_change"] if keys["judge"] else []
    if given := next(filter(keys.get, unused), None):
        other = "judge" if keys["judge"] else "right"
        raise ValueError(_("{key} and {other} cannot be used together.", key=given, other=other))

    @cache  # its outcomes are worked out at the first check, and not for every task at the start
    def comparison() -> Comparison:
        inputs = arguments_for(task, keys["inputs"])
        wanted = {key: keys[key] for key in ("may_change", "forbid")}
        return comparison_with(keys["right"], inputs, keys["mistakes"], **wanted)

    options = {key: keys[key] for key in ("right", "hints", "bonus", "stands_in", "since")}
    task = exercise(call, sheet=sheet, **options)(keys["judge"] or (lambda t: comparison()(t)))
    return task


def arguments_for(task: Exercise, inputs: list[Any]) -> list[tuple[Any, ...]]:
    """For one parameter an input is the value itself, and for several a tuple or a list."""
    count = len(task.parameters)
    if not inputs and count:
        raise ValueError(_("The task needs a list of inputs, such as: inputs = [1, 2, 3]"))
    arguments = []
    for given in inputs or [()]:
        if count == 1 and not (isinstance(given, tuple) and len(given) == 1):
            given = (given,)
        if not isinstance(given, tuple | list) or len(given) != count:
            raise ValueError(
                _(
                    "The input {value} does not fit {call}. Give one value for each parameter, "
                    "in round brackets.",
                    value=repr(given),
                    call=task.call,
                )
            )
        arguments.append(tuple(given))
    return arguments
