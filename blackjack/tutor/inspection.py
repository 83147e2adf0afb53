"""Looks at a student's function or class without running it."""

import dis
from types import CodeType, FunctionType
from typing import Any

from blackjack.cells import is_stub
from blackjack.tutor.places import is_students
from blackjack.tutor.source import all_code, tree_of


def functions_in(answer: Any) -> list[FunctionType]:
    """The student's Python functions that make up an answer: itself, or a class's methods."""
    if isinstance(answer, type):
        members = [member for base in answer.__mro__ for member in vars(base).values()]
    else:
        members = [answer]
        while hasattr(members[-1], "__wrapped__") and len(members) < 10:  # decorators
            members.append(members[-1].__wrapped__)
    functions = [member for member in members if isinstance(member, FunctionType)]
    return [function for function in functions if is_students(function.__code__.co_filename)]


def namespaces_of(answer: Any) -> list[dict[str, Any]]:
    """Where the answer looks up names. In a notebook that is one dictionary."""
    found = {id(function.__globals__): function.__globals__ for function in functions_in(answer)}
    return list(found.values())


def names_in(function: FunctionType) -> set[str]:
    return {name for code in all_code(function.__code__) for name in code.co_names}


def constants_in(function: FunctionType) -> set[Any]:
    found = [each for code in all_code(function.__code__) for each in code.co_consts]
    found += [item for each in found if isinstance(each, tuple | frozenset) for item in each]
    return {each for each in found if type(each) in (int, str)}


def with_helpers(answer: Any, stop_at: set[str]) -> list[FunctionType]:
    """The answer's functions and the helpers they use, but not those named in `stop_at`."""
    found = functions_in(answer)
    for function in found:  # the list grows while we walk it
        used = [function.__globals__.get(name) for name in sorted(names_in(function) - stop_at)]
        used += [value for name, value in enclosed(function).items() if name not in stop_at]
        for value in used:
            if callable(value):
                found += [helper for helper in functions_in(value) if helper not in found]
    return found


def enclosed(function: FunctionType) -> dict[str, Any]:
    """The values that a function takes from the function around it."""
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    return values


def is_blank(answer: Any) -> bool:
    """Is this still the sheet's stub, or nothing but `pass`?"""
    functions = functions_in(answer)
    if isinstance(answer, type) and not functions:
        return not any(name in vars(answer) for name in ("__init__", "__new__"))
    return bool(functions) and all(_does_nothing(function.__code__) for function in functions)


def _does_nothing(code: CodeType) -> bool:
    # Python throws away the lines below a `raise`, so only the text tells whether there are any.
    return _runs_nothing(code) and (not (tree := tree_of(code)) or is_stub(tree))


def _runs_nothing(code: CodeType) -> bool:
    if code.co_names[:1] == ("NotImplementedError",):
        steps = list(dis.get_instructions(code))
        if len({step.argval for step in steps if step.opcode in dis.hasname}) > 1:
            return False
        return not any("FAST" in step.opname or "RETURN" in step.opname for step in steps)
    quiet = ("RESUME", "NOP", "RETURN_VALUE")
    return all(
        step.opname in quiet or ("CONST" in step.opname and step.argval is None)
        for step in dis.get_instructions(code)
    )
