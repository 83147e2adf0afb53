"""An edit that passes by leaving dead or empty code has only hidden the fault."""

import ast
from collections import Counter
from collections.abc import Iterator

from blackjack.tutor.causes.edits.edit import JUMPS, LOOPS, Edit, Program, blocks_of
from blackjack.tutor.causes.kinds import REMOVALS
from blackjack.tutor.causes.retrial import Line


def leaves_waste(program: Program, edit: Edit) -> bool:
    """Has it more lines that cannot run, empty blocks, unread variables or unused helpers?"""
    before = _waste(program, edit)
    with edit.applied():
        added = _waste(program, edit) - before
    if edit.kind.id in REMOVALS:
        del added["unread"]  # what only the removed part has read goes with it
    return bool(added)


def _waste(program: Program, edit: Edit) -> Counter[str]:
    trees = [source.tree for source in program.sources]
    nodes = (node for tree in trees for node in ast.walk(tree))
    named = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    waste = Counter(each for source in edit.sources for each in _waste_in(source.tree))
    return waste + Counter(unused=sum(tree.name not in named for tree in trees[1:]))


def _waste_in(tree: ast.FunctionDef) -> Iterator[str]:
    nodes = list(ast.walk(tree))
    for node in nodes:
        for statements in (getattr(*block) for block in blocks_of(node)):
            if all(isinstance(each, ast.Pass) for each in statements):
                yield "empty"
            if any(map(_always_leaves, statements[:-1])):
                yield "unreachable"
        if isinstance(node, LOOPS) and _runs_once(node):
            yield "no loop"
    names = [node for node in nodes if isinstance(node, ast.Name)]
    kept = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    unread = {name.id for name in names} | {each.arg for each in tree.args.args}
    yield from ("unread" for _name in unread - read - kept - {"self", "_"})


def _always_leaves(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        branches = (statement.body, statement.orelse)
        return all(any(map(_always_leaves, branch)) for branch in branches)
    return isinstance(statement, JUMPS)


def _runs_once(loop: ast.For | ast.While) -> bool:
    goes_on = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    return not goes_on and any(map(_always_leaves, loop.body))


def guarded_lines(program: Program, edit: Edit) -> set[Line]:
    """The first line under each test that the edit changes. It must still run for some case."""
    if edit.kind.id in REMOVALS or edit.is_gap:
        return set()
    return {
        (place.file, node.body[0].lineno)
        for place in edit.places
        for node in program.nodes
        if isinstance(node, ast.If | ast.While) and node.lineno == place.line
        if program.source_of(node).code.co_filename == place.file
        if not isinstance(node.body[0], ast.Pass | ast.Global)
    }
