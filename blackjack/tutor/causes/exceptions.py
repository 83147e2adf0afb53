"""The cause of an exception, read from the expression that raised it and the values in it."""

import ast
import builtins
import difflib
import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from numbers import Number
from types import FrameType, ModuleType
from typing import Any

from blackjack.cells import is_gap
from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.source import tree_of
from blackjack.tutor.values import attributes_of, brief, is_data

UNKNOWN = object()  # a value that cannot be found without running the student's code

# A mistake without a name keeps the error's own title.
GAP = Mistake("", "This line marks a gap in the sheet. Replace it with your code.")
GAP_LEFT_IN = Mistake(
    "the gap's line is still there",
    "Delete this line: it stops your function, although your own code is there.",
    id="gap-left-in",
)
HIDDEN = Mistake(
    "a name hides a function",
    "`{name}` is a variable here, with the value {value}. It hides the function `{name}`. Give "
    "the variable another name. If it is outside the function, run `del {name}` too.",
    id="hidden-function",
)
HIDDEN_BY_LOCAL = Mistake(
    "a name hides a function",
    "This function has a variable called `{name}`, which hides the function `{name}`. Give the "
    "variable another name.",
    id="hidden-function",
)
HIDDEN_MODULE = Mistake(
    "a name hides a module",
    "`{name}` is not the module here, but {value}. An import such as `from {name} import {name}`, "
    "or a variable, has taken its name. Remove that, and run `import {name}` again.",
    id="hidden-module",
)
BLANK_LEFT_IN = Mistake(
    "a blank is not filled in",
    "`{name}` marks a blank in the outline. Write your own code in its place.",
    id="blank-left-in",
)
MODULE_MISSING = Mistake(
    "the module's name is missing",
    "`{name}` belongs to the module `{module}`, so write `{module}.{name}`.",
    id="module-missing",
)
NOT_IMPORTED = Mistake("", "Run the cell with `import {name}` first.")
CAPITAL = Mistake("", "`True`, `False` and `None` start with a capital letter.")
NO_SELF = Mistake("", "A method needs `self` as its first parameter.")
SELF_MISSING = Mistake("", "`{name}` belongs to the object, so write `self.{name}`.")
NEAR_NAME = Mistake("", "There is no `{name}` here, but there is `{near}`.")
UNKNOWN_NAME = Mistake("", "Nothing called `{name}` has been made when this line runs.")
OUTER_VARIABLE = Mistake(
    "",
    "This function assigns to `{name}`, so it has a `{name}` of its own, which has no value yet. "
    "The `{name}` outside the function is another variable.",
)
NO_VALUE_YET = Mistake("", "`{name}` has no value yet when this line runs.")
NO_ATTRIBUTE = Mistake("", "Nothing has been stored as `{name}` on this object.")
OUTSIDE = Mistake("", "The index is {index}, but the length of `{name}` is {length}.")
NO_KEY = Mistake("", "The dictionary has no key {key}.")
NOT_A_NUMBER = Mistake(
    "", "`int()` fails on text that is no number. Check the text first, and convert it after."
)
ROUND_BRACKETS = Mistake("", "`{name}` is a list, and an index goes in square brackets.")
NOT_CALLED = Mistake("", "`{name}` is a function. To run it, put brackets after its name.")
IS_NONE = Mistake("", "`{name}` is None here. A function without `return` gives that.")
TEXT_AND_NUMBER = Mistake(
    "",
    "{text} is text and {number} is a number, and they do not mix. `int()` and `str()` convert.",
)
VALUE_THERE = Mistake("", "At that moment, `{name}` is {value}.")
WHOLE_OBJECT = Mistake(
    "", "It is given the whole object {value}, where only one of its attributes is needed."
)
EXITS = Mistake("", "`exit()` ends the whole program. Use `return` to leave a function.")


def cause_of_error(
    error: BaseException, frame: FrameType, instruction: int, functions: Collection[str]
) -> Mistake | None:
    tree = tree_of(frame.f_code)
    node = _node_at(tree, frame, instruction) if tree else None
    if isinstance(error, NotImplementedError) and tree and any(map(is_gap, tree.body)):
        ends_by_itself = any(isinstance(each, ast.Return) for each in ast.walk(tree))
        is_last = is_gap(tree.body[-1])
        return GAP if is_last and (ends_by_itself or len(tree.body) == 1) else GAP_LEFT_IN
    if isinstance(error, SystemExit):
        return EXITS
    if isinstance(error, UnboundLocalError):
        return _about_local(node.id, frame) if isinstance(node, ast.Name) else None
    if isinstance(error, NameError) and error.name:
        return _about_name(error.name, frame, _is_called(error.name, tree))
    if isinstance(error, KeyError) and isinstance(node, ast.Subscript) and error.args:
        return NO_KEY.about(key=brief(error.args[0]))
    if isinstance(error, ValueError) and attributes_of(getattr(error, "value", None)) is not None:
        return WHOLE_OBJECT.about(value=brief(getattr(error, "value", None)))
    if node is None:
        return None
    return _about_expression(error, node, frame, functions) or _about_parts(node, frame)


def _node_at(tree: ast.AST, frame: FrameType, instruction: int) -> ast.AST | None:
    """The smallest piece of the code that holds the failing instruction."""
    first, last, start, end = next(islice(frame.f_code.co_positions(), instruction // 2, None))
    if first is None or last is None or start is None or end is None:
        return None
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.expr | ast.stmt)
        if (node.lineno, node.col_offset) <= (first, start)
        if (last, end) <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    return around[-1] if around else None


def _names_in(frame: FrameType) -> dict[str, Any]:
    return {**vars(builtins), **frame.f_globals, **frame.f_locals}


def _peek(node: ast.AST, frame: FrameType) -> Any:
    """The value of a simple expression."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return _names_in(frame).get(name, UNKNOWN)
        case ast.Attribute(owner, name):
            value = _peek(owner, frame)
            return UNKNOWN if value is UNKNOWN else inspect.getattr_static(value, name, UNKNOWN)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            a, b = _peek(left, frame), _peek(right, frame)
            if type(a) is type(b) is int:
                return a + b if isinstance(sign, ast.Add) else a - b
        case ast.Subscript(owner, index):
            items, place = _peek(owner, frame), _peek(index, frame)
            if type(items) is list and type(place) is int and -len(items) <= place < len(items):
                return items[place]
    return UNKNOWN


def _about_name(name: str, frame: FrameType, is_called: bool) -> Mistake:
    owner, names = frame.f_locals.get("self"), _names_in(frame)
    if set(name) == {"_"} and len(name) > 2:
        return BLANK_LEFT_IN.about(name=name)
    if name in ("true", "false", "none"):
        return CAPITAL
    if name == "self":
        return NO_SELF
    if owner is not None and inspect.getattr_static(owner, name, UNKNOWN) is not UNKNOWN:
        return SELF_MISSING.about(name=name)
    if name in ("random", "time", "math", "os", "sys"):
        return NOT_IMPORTED.about(name=name)
    modules = [each for each, value in names.items() if isinstance(value, ModuleType)]
    for module in modules if is_called else []:
        if not module.startswith("_") and name in vars(names[module]):
            return MODULE_MISSING.about(name=name, module=module)
    # A variable `mine` is no slip for Python's function `min`.
    alike = [n for n, value in names.items() if is_called or not _is_built_in(n, value)]
    return _near(name, [*alike, *frame.f_code.co_varnames]) or UNKNOWN_NAME.about(name=name)


def _is_built_in(name: str, value: Any) -> bool:
    return callable(value) and value is vars(builtins).get(name)


def _near(name: str, known: list[str]) -> Mistake | None:
    known = [each for each in known if each != name and not each.startswith("_")]
    twins = (lookalike(name, other) for other in known)
    near = [each for each in reversed(known) if _is_one_slip_from(name, each)]
    near += difflib.get_close_matches(name, known, n=1, cutoff=0.8)
    return next(filter(None, twins), NEAR_NAME.about(name=name, near=near[0]) if near else None)


def _is_one_slip_from(one: str, other: str) -> bool:
    """A capital, or a letter that is missing, wrong or swapped with the next."""

    def shortened(name: str) -> set[str]:
        return {name, *(name[:n] + name[n + 1 :] for n in range(len(name)))}

    is_long = min(len(one), len(other)) > 2 and one[0].lower() == other[0].lower()
    return one.lower() == other.lower() or (is_long and bool(shortened(one) & shortened(other)))


def _is_called(name: str, tree: ast.AST | None) -> bool:
    calls = (node.func for node in ast.walk(tree or ast.Pass()) if isinstance(node, ast.Call))
    return any(ast.unparse(called) == name for called in calls)


def _about_local(name: str, frame: FrameType) -> Mistake:
    outer = frame.f_globals.get(name, vars(builtins).get(name, UNKNOWN))
    if callable(outer) and _is_called(name, tree_of(frame.f_code)):
        return HIDDEN_BY_LOCAL.about(name=name)
    if outer is not UNKNOWN and is_data(outer):
        return OUTER_VARIABLE.about(name=name)
    return _near(name, list(frame.f_locals)) or NO_VALUE_YET.about(name=name)


def _about_expression(
    error: BaseException, node: ast.AST, frame: FrameType, functions: Collection[str]
) -> Mistake | None:
    match error, node:
        case IndexError(), ast.Subscript(owner, index):
            items, place = _peek(owner, frame), _peek(index, frame)
            if isinstance(items, list | str | tuple) and type(place) is int:
                return OUTSIDE.about(index=place, name=ast.unparse(owner), length=len(items))
        case AttributeError(name=str(name), obj=value), ast.Attribute(owner):
            return _about_attribute(name, value, ast.unparse(owner))
        case ValueError(), ast.Call(ast.Name("int")):
            return NOT_A_NUMBER
        case TypeError(), ast.Call(called):
            return _about_call(called, frame, functions)
    return None


def _about_attribute(name: str, value: Any, owner: str) -> Mistake | None:
    if hasattr(sys.modules.get(owner), name) and not isinstance(value, ModuleType):
        return HIDDEN_MODULE.about(name=owner, value=brief(value))
    if attributes_of(value) is not None:
        return _near(name, list(object.__dir__(value))) or NO_ATTRIBUTE.about(name=name)
    return None


def _about_call(called: ast.expr, frame: FrameType, functions: Collection[str]) -> Mistake | None:
    name, value = ast.unparse(called), _peek(called, frame)
    if value is UNKNOWN:
        return None
    if not callable(value):
        if name in frame.f_locals and callable(frame.f_globals.get(name)):
            return HIDDEN_BY_LOCAL.about(name=name)
        if name in functions or callable(vars(builtins).get(name)):
            return HIDDEN.about(name=name, value=brief(value))
        return ROUND_BRACKETS.about(name=name) if isinstance(value, list) else None
    is_method = isinstance(called, ast.Attribute) and inspect.isfunction(value)
    if is_method and "." in value.__qualname__ and value.__code__.co_varnames[:1] != ("self",):
        return NO_SELF
    return None


def _about_parts(node: ast.AST, frame: FrameType) -> Mistake | None:
    """What the failing operation was given."""
    parts = [(ast.unparse(part), _peek(part, frame), part) for part in _operands(node)]

    def first(fits: Callable[[Any], bool]) -> tuple[str, Any] | None:
        return next(((text, value) for text, value, _part in parts if fits(value)), None)

    if found := first(lambda value: value is None):
        return IS_NONE.about(name=found[0])
    if found := first(inspect.isroutine):
        return NOT_CALLED.about(name=found[0])
    text, number = first(lambda v: isinstance(v, str)), first(lambda v: isinstance(v, Number))
    if text and number and not isinstance(node, ast.Call | ast.Subscript):
        return TEXT_AND_NUMBER.about(text=brief(text[1]), number=brief(number[1]))
    named = [
        (t, v) for t, v, part in parts if v is not UNKNOWN and not isinstance(part, ast.Constant)
    ]
    return VALUE_THERE.about(name=named[0][0], value=brief(named[0][1])) if named else None


def _operands(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Call(_called, arguments):
            yield from arguments
        case ast.For(_target, items):
            yield items
        case ast.BinOp() | ast.AugAssign() | ast.Compare() | ast.Subscript() | ast.Attribute():
            yield from (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
