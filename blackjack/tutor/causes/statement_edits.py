"""Small edits of whole statements: their kind, their indent, their place, one that is missing."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edit import LIKELY, POSSIBLE, UNLIKELY, Change, Edit, Program, made
from blackjack.tutor.mistake import Mistake

Block = tuple[Any, str]  # a statement, and "body" or "orelse"
_LOOPS = (ast.For, ast.While)


def statement_edits(program: Program) -> Iterator[Edit]:
    for node in program.nodes:
        if isinstance(node, ast.FunctionDef):
            yield from _of_function(program, node)
        elif isinstance(node, ast.stmt):
            for kind, rank, new in _other_forms(program, node):
                yield program.replacing(kind, rank, (node, new))
        for block in _blocks_of(node):
            yield from _indents(program, block)
            yield from _moves(program, block)
            yield from _additions(program, block)
    prints = [(node, new) for node in program.nodes if (new := _returned_instead(node))]
    if len(prints) > 1:
        yield program.replacing(kinds.PRINTS, LIKELY, *prints)


def _blocks_of(node: ast.AST) -> list[Block]:
    fields = ("body", "orelse") if isinstance(node, ast.stmt) else ()
    return [(node, name) for name in fields if getattr(node, name, None)]


def _filled(statements: list[ast.stmt], near: ast.stmt) -> list[ast.stmt]:
    return statements or [made("pass", near)]


def _returned_instead(node: ast.AST) -> ast.stmt | None:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            return ast.Return(value)
    return None


def _other_forms(program: Program, node: ast.stmt) -> Iterator[tuple[Mistake, int, Any]]:
    match node:
        case ast.If(test, body, orelse):
            # Round a `break`, a new loop would only swallow it.
            if not orelse and not isinstance(body[-1], ast.Break | ast.Continue | ast.Return):
                yield kinds.IF_FOR_WHILE, LIKELY, ast.While(test, body, [])
            for part in orelse if len(orelse) == 1 else []:
                if isinstance(part, ast.If):
                    later = ast.copy_location(ast.If(test, body, part.orelse), node)
                    yield kinds.TEST_ORDER, POSSIBLE, ast.If(part.test, part.body, [later])
        case ast.While(test, body):
            yield kinds.WHILE_FOR_IF, LIKELY, ast.If(test, body, [])
        case ast.Expr(value):
            yield from _kept_values(program, node, value)
        case ast.Assign([_target], ast.Call(ast.Attribute(attr="append")) as value):
            yield kinds.NOT_APPENDED, LIKELY, ast.Expr(value)
        case ast.Assign([target], value):
            if isinstance(program.parents[node], ast.If):
                yield kinds.NO_RETURN, POSSIBLE, ast.Return(value)
            if isinstance(target, ast.Name) and target.id in program.parameters_at(node):
                new = made(f"{target.id}[:] = A", node, A=value)
                yield kinds.NEW_LIST.about(name=target.id), LIKELY, new
                if list in program.types.get(target.id, ()):
                    yield kinds.NEW_LIST.about(name=target.id), LIKELY, ast.Pass()
            elif copied := _copied_parameter(program, node):
                name = ast.unparse(target)
                yield kinds.NEW_LIST.about(name=name), LIKELY, made(f"{name} = A", node, A=copied)
            for sign in (ast.Add(), ast.Sub()):
                if isinstance(target, ast.Name | ast.Attribute | ast.Subscript):
                    yield kinds.REPLACES, LIKELY, ast.AugAssign(target, sign, value)
        case ast.Assign([first, second], ast.List() as value):
            new = made(f"{ast.unparse(first)}, {ast.unparse(second)} = A, A", node, A=value)
            yield kinds.SHARED_LIST, LIKELY, new
        case ast.AugAssign(target, sign, value):
            if list in program.types.get(ast.unparse(target), ()):
                new = made(f"{ast.unparse(target)}.append(A)", node, A=value)
                yield kinds.NOT_APPENDED, LIKELY, new
            other = ast.Sub() if isinstance(sign, ast.Add) else ast.Add()
            yield kinds.OPERATOR, LIKELY, ast.AugAssign(target, other, value)
            yield kinds.OPERATOR, POSSIBLE, made(f"{ast.unparse(target)} = A", node, A=value)
        case ast.Break() | ast.Continue():
            other_exit = ast.Break() if isinstance(node, ast.Continue) else ast.Continue()
            yield kinds.NO_WAY_OUT, LIKELY, other_exit
        case ast.Return() if any(isinstance(each, _LOOPS) for each in program.around(node)):
            yield kinds.NO_WAY_OUT, POSSIBLE, ast.Break()
    is_exit = isinstance(node, ast.Break | ast.Continue)
    rank = POSSIBLE if _blocks_of(node) else LIKELY
    yield kinds.NO_WAY_OUT if is_exit else kinds.NEEDLESS_LINE, rank, ast.Pass()


def _copied_parameter(program: Program, node: ast.Assign) -> ast.expr | None:
    match node.value:
        case (
            ast.Call(ast.Attribute(ast.Name() as name, "copy"))
            | ast.Call(ast.Name("list"), [ast.Name() as name])
            | ast.Subscript(ast.Name() as name, ast.Slice(None, None, None))
        ) if name.id in program.parameters_at(node):
            return name
    return None


def _kept_values(
    program: Program, node: ast.Expr, value: ast.expr
) -> Iterator[tuple[Mistake, int, Any]]:
    if returned := _returned_instead(node):
        yield kinds.PRINTS, LIKELY, returned
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "print":
        return
    yield kinds.NO_RETURN, LIKELY, ast.Return(value)
    targets = [] if node.lineno in program.gave_none else program.variables_at(node)
    match value:
        case ast.BinOp(ast.Subscript() | ast.Attribute() as target):
            targets = [ast.unparse(target)]
        case ast.Compare(
            ast.Subscript() | ast.Attribute() | ast.Name() as target, [ast.Eq()], [new]
        ):
            yield kinds.THROWN_AWAY, LIKELY, made(f"{ast.unparse(target)} = A", node, A=new)
    for name in targets:
        for template in (f"{name} = A", f"{name} += A", f"{name}.append(A)", f"{name}[:] = A"):
            yield kinds.THROWN_AWAY, LIKELY, made(template, node, A=value)


def _of_function(program: Program, tree: ast.FunctionDef) -> Iterator[Edit]:
    if tree is not program.source_of(tree).tree:
        return
    parameters = tree.args.args
    places = [n for n, each in enumerate(parameters) if each.arg != "self"]
    for a, b in combinations(places, 2):
        changes = (parameters, a, parameters[b]), (parameters, b, parameters[a])
        yield program.changing(kinds.PARAMETER_ORDER, POSSIBLE, [tree], *changes)
    last = tree.body[-1]
    hands_back = any(isinstance(node, ast.Return) and node.value for node in ast.walk(tree))
    for name in program.variables_at(tree) if not isinstance(last, ast.Return) else []:
        longer = (tree, "body", [*tree.body, made(f"return {name}", last)])
        yield program.changing(kinds.NO_RETURN, LIKELY, [last], longer)
        if name in program.parameters_at(tree) and not hands_back:
            yield from _handing_back(program, tree, name, longer)
    if program.left_over and tree is program.sources[0].tree:
        yield from _fresh_start(program, tree)


def _handing_back(
    program: Program, tree: ast.FunctionDef, name: str, returning: Change
) -> Iterator[Edit]:
    """The helper returns its changed parameter, and each caller keeps that."""
    stores = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    stores = [node for node in stores if node.id == name]
    index, pairs = program.parameters_at(tree).index(name), []
    for node in program.nodes:
        match node:
            case ast.Expr(ast.Call(called, given) as call) if index < len(given):
                is_kept = isinstance(given[index], ast.Name | ast.Attribute)
                if ast.unparse(called).split(".")[-1] == tree.name and is_kept:
                    pairs.append((node, made(f"{ast.unparse(given[index])} = A", node, A=call)))
    if stores and pairs:
        kind = kinds.OWN_COPY.about(helper=tree.name, name=name)
        calls = program.replacing(kind, LIKELY, *pairs)
        nodes = [stores[0], *(old for old, _new in pairs)]
        yield program.changing(kind, LIKELY, nodes, returning, *calls.changes)


def _fresh_start(program: Program, tree: ast.FunctionDef) -> Iterator[Edit]:
    """Each call first empties what the last one has left."""
    names = program.source_of(tree).function.__globals__
    left = [name for name in program.left_over if type(names.get(name)) in (list, int)]
    uses = [node for node in program.nodes if isinstance(node, ast.Name) and node.id in left]
    if uses:
        resets = [made(f"globals()[{name!r}] = {type(names[name])()}", tree) for name in left]
        kind = kinds.LEFT_OVER.about(names=", ".join(f"`{name}`" for name in left))
        yield program.changing(kind, LIKELY, [uses[0], tree], (tree, "body", resets + tree.body))


def _last_blocks(statement: ast.stmt) -> Iterator[Block]:
    """The blocks that end where this statement ends, from the outermost in."""
    while (blocks := _blocks_of(statement)) and not isinstance(statement, ast.FunctionDef):
        yield blocks[-1]
        statement = getattr(*blocks[-1])[-1]


def _indents(program: Program, block: Block) -> Iterator[Edit]:
    """Lines stay in their order, and go into a block or out of it."""
    outer = getattr(*block)
    for n, statement in enumerate(outer):
        before, after = outer[: n + 1], outer[n + 1 :]
        for inner_block in _last_blocks(statement):
            inner, head = getattr(*inner_block), inner_block[0].lineno
            for cut in reversed(range(len(inner))):
                kept = _filled(inner[:cut], statement)
                changes = (*inner_block, kept), (*block, before + inner[cut:] + after)
                is_elif = inner_block[1] == "orelse" and inner[0].col_offset == statement.col_offset
                kind = kinds.NOT_A_CHAIN if is_elif else kinds.INSIDE.about(head=head)
                yield program.changing(kind, LIKELY if cut else POSSIBLE, [inner[cut]], *changes)
            for cut in range(1, len(after) + 1):
                changes = (*inner_block, inner + after[:cut]), (*block, before + after[cut:])
                yield program.changing(kinds.OUTSIDE.about(head=head), LIKELY, after[:1], *changes)
        if isinstance(statement, ast.If) and not statement.orelse and after:
            changes = (statement, "orelse", after[:1]), (*block, before + after[1:])
            yield program.changing(kinds.NOT_A_CHAIN, LIKELY, after[:1], *changes)
        match statement, *after[:1]:
            case ast.Assign([ast.Subscript() as a], b), ast.Assign([ast.Subscript() as c], d):
                swap = made(f"{ast.unparse(a)}, {ast.unparse(c)} = B, D", statement, B=b, D=d)
                change = (*block, [*outer[:n], swap, *after[1:]])
                yield program.changing(kinds.OVERWRITTEN, LIKELY, [statement], change)
        if isinstance(statement, _LOOPS):
            yield from _round_a_loop(program, block, n)


def _round_a_loop(program: Program, block: Block, n: int) -> Iterator[Edit]:
    """Assignments go from before the loop to its start, or the other way."""
    outer = getattr(*block)
    loop = outer[n]
    for start, end in combinations(range(max(0, n - 6), n + 1), 2):
        if all(isinstance(each, ast.Assign) for each in outer[start:end]):
            moved = outer[start:end]
            changes = (loop, "body", moved + loop.body), (*block, outer[:start] + outer[end:])
            yield program.changing(kinds.NOT_RESET, LIKELY, moved[:1], *changes)
    for each in loop.body:
        if isinstance(each, ast.Assign) and len(loop.body) > 1:
            rest = [other for other in loop.body if other is not each]
            changes = (loop, "body", rest), (*block, [*outer[:n], each, *outer[n:]])
            yield program.changing(kinds.RESET, LIKELY, [each], *changes)


def _moves(program: Program, block: Block) -> Iterator[Edit]:
    """One statement goes to another place in its function."""
    statements = getattr(*block)
    tree = program.source_of(block[0]).tree
    for n, moved in enumerate(statements):
        rest = statements[:n] + statements[n + 1 :]
        order_kind = kinds.TEST_ORDER if isinstance(moved, ast.If) else kinds.PLACE
        for place in range(len(rest) + 1):
            if place not in (n, n + 1):  # one step down is the next one's step up
                order = [*rest[:place], moved, *rest[place:]]
                yield program.changing(order_kind, POSSIBLE, [moved], (*block, order))
        inside = set(ast.walk(moved))
        for other in (b for node in ast.walk(tree) if node not in inside for b in _blocks_of(node)):
            there = getattr(*other)
            for place in range(len(there) + 1) if other != block else ():
                order = [*there[:place], moved, *there[place:]]
                changes = (*block, _filled(rest, moved)), (*other, order)
                rank = POSSIBLE if there[:place][-1:] == [block[0]] else UNLIKELY
                kind = kinds.INSIDE.about(head=block[0].lineno) if rank == POSSIBLE else kinds.PLACE
                yield program.changing(kind, rank, [moved], *changes)


def _additions(program: Program, block: Block) -> Iterator[Edit]:
    """A block gets a `break`, or a step that stands elsewhere in its function."""
    owner, statements = block[0], getattr(*block)
    if isinstance(owner, ast.FunctionDef):
        return
    if any(isinstance(each, _LOOPS) for each in program.around(owner)):
        leaving = [*statements, made("break", owner)]
        yield program.changing(kinds.NO_WAY_OUT, POSSIBLE, [owner], (*block, leaving))
        if isinstance(owner, ast.If) and not owner.orelse:
            change = (owner, "orelse", leaving[-1:])
            yield program.changing(kinds.NO_WAY_OUT, POSSIBLE, [owner], change)
    for step in ast.walk(program.source_of(owner).tree):
        if isinstance(step, ast.Assign | ast.AugAssign | ast.Expr) and step not in statements:
            # Most often, a loop does not do again what was done before it.
            is_likely = isinstance(owner, _LOOPS) and step.lineno < owner.lineno
            for place in range(len(statements), -1, -1):
                longer = (*block, [*statements[:place], step, *statements[place:]])
                rank = POSSIBLE if is_likely else UNLIKELY
                yield program.changing(kinds.MISSING_STEP, rank, [owner], longer)
