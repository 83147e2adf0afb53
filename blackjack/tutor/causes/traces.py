"""Causes that the steps of a call show, whatever the task."""

import ast
from collections.abc import Iterator
from numbers import Number
from typing import Any

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.lookalikes import lookalike
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.places import Place
from blackjack.tutor.values import attributes_of, brief, shown

Finding = tuple[Mistake, Place]

SEEN_SHARED = Mistake(
    "one list under several names",
    "`{name}` holds one and the same list several times: a change in one place shows in all.",
    id="shared-list",
)
_CHANGES_NOTHING = ("strip", "lower", "upper", "replace", "copy")


def findings_in(recording: Recording) -> Iterator[Finding]:
    """Each is a fault wherever it stands, but perhaps not the one that this call shows."""
    statements = {
        (file, node.lineno): node
        for tree, file in recording.trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr)
    }
    yield from _own_copies(recording, statements)
    latest: dict[int, Step] = {}
    for step in recording.steps:
        statement = statements.get((step.file, step.line))
        for found in (_bad_comparison(step), _thrown_away(step, statement)):
            if found:
                yield found, step.place
        before, latest[step.call] = latest.get(step.call), step
        if before and (name := _holder_of_twins(step)) and not _holder_of_twins(before):
            yield SEEN_SHARED.about(name=name), before.place


def _type_of(value: Any) -> type:
    return Number if isinstance(value, Number) else type(value)


def _bad_comparison(step: Step) -> Mistake | None:
    """Not if the line also compares like with like: `a == 1 or a == "1"` is sound."""
    pairs = []
    for node in step.seen:
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                pairs.append((step.seen[left], step.seen[right]))
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                if type(step.seen[right]) in (list, tuple):
                    pairs += [(step.seen[left], item) for item in step.seen[right]]
    for a, b in pairs:
        odd_first = (a, b) if isinstance(a, str) and not a.isascii() else (b, a)
        if twin := lookalike(*odd_first):
            return twin
    if pairs and all(
        _type_of(a) is not _type_of(b) and a is not None and b is not None for a, b in pairs
    ):
        return kinds.OTHER_TYPE.about(left=brief(pairs[0][0]), right=brief(pairs[0][1]))
    return None


def _thrown_away(step: Step, statement: ast.Expr | None) -> Mistake | None:
    if statement is None or statement.value not in step.seen:
        return None
    match statement.value:
        case ast.BinOp() | ast.Compare():
            return kinds.THROWN_AWAY
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
            is_pure = name in (*_CHANGES_NOTHING, "int", "str", "sorted")
            return kinds.THROWN_AWAY if is_pure else None
    return kinds.NO_BRACKETS if callable(step.seen[statement.value]) else None


def _holder_of_twins(step: Step) -> str:
    named = dict(step.variables)
    named |= {f"self.{k}": v for k, v in (attributes_of(named.get("self")) or {}).items()}
    for name, value in named.items():
        items = (
            list(value.values()) if type(value) is dict else value if type(value) is list else []
        )
        lists = [id(item) for item in items if type(item) is list]
        if len(set(lists)) < len(lists):
            return name
    return ""


def _own_copies(recording: Recording, statements: dict[Any, ast.Expr]) -> Iterator[Finding]:
    """A helper has changed a number that it was given, and its caller keeps nothing of that."""
    calls: dict[int, list[Step]] = {}
    callers: dict[int, Step] = {}
    for before, step in zip([None, *recording.steps], recording.steps, strict=False):
        if step.call not in calls and before and len(before.callers) < len(step.callers):
            callers[step.call] = before
        calls.setdefault(step.call, []).append(step)
    for call, caller in callers.items():
        first, last = calls[call][0], calls[call][-1]
        if (caller.file, caller.line) not in statements or last.kind != "return":
            continue
        for name, given in first.variables.items():
            if type(given) is int and name not in first.outside and last.returned is None:
                pairs = zip(calls[call], calls[call][1:], strict=False)
                changes = [a for a, b in pairs if shown(b.variables.get(name)) != shown(given)]
                if changes:
                    yield kinds.OWN_COPY.about(helper=first.function, name=name), changes[0].place
