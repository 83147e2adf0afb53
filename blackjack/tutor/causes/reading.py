"""Causes that the code itself shows, on lines that the failing call has run."""

import ast
import builtins
from collections.abc import Iterator

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.traces import Finding
from blackjack.tutor.evidence.recording import Recording
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.places import Place

_OPPOSITE = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}


def findings_in_code(recording: Recording) -> Iterator[Finding]:
    for tree, file in recording.trees.items():
        for node in ast.walk(tree):
            for kind, line in _faults_of(node, tree):
                steps = recording.steps_at(place := Place(tree.name, line, file))
                name = kind.values.get("name")
                # A list can change without getting a new value, so these hold only for the rest.
                if steps and (not name or type(steps[0].variables.get(name)) in (int, bool, str)):
                    yield kind, place


def _faults_of(node: ast.AST, tree: ast.FunctionDef) -> Iterator[tuple[Mistake, int]]:
    match node:
        case ast.If(test):
            for later in _tested_only_if_false(node, tree):
                if _is_same_test(test, later.test):
                    yield kinds.SAME_TEST.about(other=node.lineno), later.lineno
        case ast.BoolOp(values=[ast.Compare(), *_between, ast.Constant(str() | int() as value)]):
            if not isinstance(value, bool):
                yield kinds.ONE_SIDED, node.lineno
        case ast.While():
            yield from _old_values(node, tree)
        case ast.For(ast.Name(name), ast.Name() | ast.Attribute()):
            yield from _changed_copies(name, node.lineno, node)
        case ast.Assign([ast.Name(name)], ast.Subscript()):
            yield from _changed_copies(name, node.lineno, tree)


def _uses(tree: ast.AST, name: str, kind: type) -> list[ast.Name]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == name)
    return [node for node in names if isinstance(node.ctx, kind)]


def _old_values(loop: ast.While, tree: ast.FunctionDef) -> Iterator[tuple[Mistake, int]]:
    """The loop tests what a call gave before it, and never makes that call again."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) if node.lineno < loop.lineno:
                calls = {ast.unparse(n.func) for n in ast.walk(value) if isinstance(n, ast.Call)}
                may_change = calls - (vars(builtins).keys() - {"input", "sum"})
                is_shared = any(isinstance(each, ast.Global) for each in ast.walk(tree))
                end = loop.end_lineno or loop.lineno
                is_set = any(node.lineno < n.lineno <= end for n in _uses(tree, name, ast.Store))
                is_old = _uses(loop.test, name, ast.Load) and not is_set
                if may_change and is_old and not is_shared and not _counts_up_to(loop, name):
                    yield kinds.STALE.about(name=name, before=node.lineno), loop.lineno


def _counts_up_to(loop: ast.While, name: str) -> bool:
    """In `while done < wanted`, only one side has to change."""
    compared = [
        n for n in ast.walk(loop.test) if isinstance(n, ast.Compare) and _uses(n, name, ast.Load)
    ]
    names = {n.id for test in compared for n in ast.walk(test) if isinstance(n, ast.Name)}
    return len(names) > 1


def _changed_copies(name: str, line: int, tree: ast.AST) -> Iterator[tuple[Mistake, int]]:
    """A name for one item of a list gets a new value, which nothing then reads."""
    last = max((node.lineno for node in _uses(tree, name, ast.Store)), default=0)
    if last > line and all(line <= node.lineno <= last for node in _uses(tree, name, ast.Load)):
        # A loop that starts between the two lines would read the new value in its next turn.
        loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
        if not any(line < loop.lineno <= last <= (loop.end_lineno or last) for loop in loops):
            yield kinds.ONLY_A_COPY.about(name=name), last


def _tested_only_if_false(first: ast.If, tree: ast.FunctionDef) -> list[ast.If]:
    later, rest = [], first.orelse
    if not rest and first in tree.body and isinstance(first.body[-1], ast.Return):
        rest = tree.body[tree.body.index(first) + 1 :]
    while rest and isinstance(rest[0], ast.If):
        later.append(rest[0])
        rest = rest[0].orelse or (rest[1:] if isinstance(rest[0].body[-1], ast.Return) else [])
    return later


def _is_same_test(one: ast.expr, other: ast.expr) -> bool:
    if any(isinstance(node, ast.Call) for node in ast.walk(one)):
        return False
    match one:
        case ast.Compare(left, [sign], [right]) if type(sign) in _OPPOSITE:
            turned = ast.Compare(right, [_OPPOSITE[type(sign)]()], [left])
            return ast.dump(other) in (ast.dump(one), ast.dump(turned))
    return False
