"""Small edits of whole statements: their kind, their indent, their place."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edits.edit import (
    JUMPS,
    LIKELY,
    LOOPS,
    POSSIBLE,
    UNLIKELY,
    Block,
    Change,
    Edit,
    Program,
    blocks_of,
    is_elif,
    made,
    quoted,
    together,
)
from blackjack.tutor.causes.edits.expressions import OTHER_OPERATORS
from blackjack.tutor.mistake import Mistake


def statement_edits(program: Program) -> Iterator[Edit]:
    prints = []
    for node in program.nodes:
        if isinstance(node, ast.FunctionDef):
            yield from _of_function(program, node)
        elif isinstance(node, ast.stmt):
            for kind, rank, new in _other_forms(program, node):
                yield (edit := program.replacing(kind, rank, (node, new)))
                prints += [edit] * (kind is kinds.PRINTS)
        if isinstance(node, ast.If) and program.has_run(node):
            yield from _other_orders(program, node)
        for block in blocks_of(node) if program.has_run(node) else []:
            yield from _removals(program, block)
            yield from _indents(program, block)
            yield from _moves(program, block)
    for source in program.sources:
        if len(own := [edit for edit in prints if edit.sources == (source,)]) > 1:
            yield together(own, LIKELY)


def _filled(statements: list[ast.stmt], near: ast.stmt) -> list[ast.stmt]:
    return statements or [made("pass", near)]


def _other_forms(program: Program, node: ast.stmt) -> Iterator[tuple[Mistake, int, Any]]:
    match node:
        case ast.If(test, body, orelse):
            # Round a `break`, a new loop would only swallow it.
            if not orelse and not isinstance(body[-1], JUMPS):
                yield kinds.IF_FOR_WHILE, LIKELY, ast.While(test, body, [])
        case ast.While(test, body):
            yield kinds.WHILE_FOR_IF, LIKELY, ast.If(test, body, [])
        case ast.Expr(value):
            yield from _kept_values(program, node, value)
        case ast.Assign([_target], ast.Call(ast.Attribute(attr="append")) as value):
            yield kinds.APPEND_KEPT, LIKELY, ast.Expr(value)
        case ast.Assign([target], value):
            if isinstance(program.parents[node], ast.If) and program.lacks_return(node):
                yield kinds.NOT_RETURNED, POSSIBLE, ast.Return(value)
            if isinstance(target, ast.Name) and target.id in program.parameters_at(node):
                new = made(f"{target.id}[:] = A", node, A=value)
                yield kinds.NEW_LIST.about(name=target.id), LIKELY, new
                if list in program.types_of(target.id):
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
            if list in program.types_of(ast.unparse(target)):
                new = made(f"{ast.unparse(target)}.append(A)", node, A=value)
                yield kinds.NOT_APPENDED, LIKELY, new
            for other in OTHER_OPERATORS.get(type(sign), []):
                yield kinds.OPERATOR, LIKELY, ast.AugAssign(target, other(), value)
            yield kinds.OPERATOR, POSSIBLE, made(f"{ast.unparse(target)} = A", node, A=value)
        case ast.Break() | ast.Continue():
            other_exit = ast.Break() if isinstance(node, ast.Continue) else ast.Continue()
            yield kinds.NO_WAY_OUT, LIKELY, other_exit
            loops = [each for each in program.around(node) if isinstance(each, LOOPS)]
            if isinstance(node, ast.Break) and len(loops) > 1:
                kind = kinds.INNER_BREAK.about(inner=loops[0].lineno, outer=loops[1].lineno)
                yield kind, LIKELY, ast.Return(None)
        case ast.Return(value):
            if any(isinstance(each, LOOPS) for each in program.around(node)):
                yield kinds.RETURN_IN_LOOP, POSSIBLE, ast.Break()
            if value:
                yield kinds.RETURNS, POSSIBLE, made("return print(A)", node, A=value)


def _removals(program: Program, block: Block) -> Iterator[Edit]:
    statements = getattr(*block)
    for node in filter(program.has_run, statements):
        rest = [each for each in statements if each is not node]
        kind = kinds.NEEDLESS_LINE.about(code=quoted(node))
        if isinstance(node, ast.Break | ast.Continue):
            kind = kinds.NO_WAY_OUT
        elif isinstance(block[0], LOOPS) and _is_set_before(program, node, block[0]):
            kind = kinds.RESET
        if rest or block[1] == "orelse":
            rank = POSSIBLE if blocks_of(node) else LIKELY
            yield program.changing(kind, rank, [node], (*block, rest))


def _is_set_before(program: Program, node: ast.stmt, loop: ast.stmt) -> bool:
    earlier = (n for n in ast.walk(program.source_of(node).tree) if isinstance(n, ast.Assign))
    return any(n.lineno < loop.lineno and ast.dump(n) == ast.dump(node) for n in earlier)


def _other_orders(program: Program, first: ast.If) -> Iterator[Edit]:
    """Of the branches of an `if` and its `elif`s: a later one comes first, or all are reversed."""
    chain = [first]
    while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
        chain.append(chain[-1].orelse[0])
    orders = [[each, *(other for other in chain if other is not each)] for each in chain[1:]]
    orders += [chain[::-1], [*chain[1:], first]] if len(chain) > 2 else []
    for order in orders:
        rest = chain[-1].orelse
        for branch in reversed(order):
            rest = [ast.copy_location(ast.If(branch.test, branch.body, rest), branch)]
        kind = kinds.TEST_ORDER.about(later=order[0].lineno)
        yield program.replacing(kind, POSSIBLE, (first, rest[0]))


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
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "print":
        if value.args and program.lacks_return(node):
            yield kinds.PRINTS, LIKELY, ast.Return(value.args[-1])
        return
    # A later `return` may hide that one is missing here. Only a call does more than give a value.
    may_be_result = program.lacks_return(node) or not isinstance(value, ast.Call)
    if may_be_result and node.lineno not in program.gave_none:
        yield kinds.NOT_RETURNED, LIKELY, ast.Return(value)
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
    while (blocks := blocks_of(statement)) and not isinstance(statement, ast.FunctionDef):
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
                is_else = inner_block[1] == "orelse"  # which goes with its last line
                kept = inner[:cut] if is_else else _filled(inner[:cut], statement)
                changes = (*inner_block, kept), (*block, before + inner[cut:] + after)
                kind = kinds.ELIF_FOR_IF if is_elif(inner_block) else kinds.INSIDE.about(head=head)
                rank = LIKELY if cut or is_else else POSSIBLE
                yield program.changing(kind, rank, [inner[cut]], *changes)
            for cut in range(1, len(after) + 1):
                changes = (*inner_block, inner + after[:cut]), (*block, before + after[cut:])
                rank = POSSIBLE if _has_jump(after[:cut]) else LIKELY
                yield program.changing(kinds.OUTSIDE.about(head=head), rank, after[:1], *changes)
        yield from _chains(program, block, n)
        match statement, *after[:1]:
            case ast.Assign([ast.Subscript() as a], b), ast.Assign([ast.Subscript() as c], d):
                swap = made(f"{ast.unparse(a)}, {ast.unparse(c)} = B, D", statement, B=b, D=d)
                change = (*block, [*outer[:n], swap, *after[1:]])
                yield program.changing(kinds.OVERWRITTEN, LIKELY, [statement], change)
        if isinstance(statement, LOOPS):
            yield from _round_a_loop(program, block, n)


def _has_jump(statements: list[ast.stmt]) -> bool:
    """In another loop, it would mean something else."""
    nodes = (node for each in statements if not isinstance(each, LOOPS) for node in ast.walk(each))
    return any(isinstance(node, ast.Break | ast.Continue) for node in nodes)


def _chains(program: Program, block: Block, start: int) -> Iterator[Edit]:
    """What follows an `if` becomes its `else`, and so on down a row of them."""
    outer = getattr(*block)
    links: list[Change] = []
    for n in range(start, len(outer) - 1):
        if not isinstance(outer[n], ast.If) or outer[n].orelse:
            return
        links.append((outer[n], "orelse", [outer[n + 1]]))
        shorter = (*block, outer[: start + 1] + outer[n + 2 :])
        kind = kinds.NO_ELSE.about(head=outer[start].lineno)
        yield program.changing(kind, LIKELY, [outer[start + 1]], *links, shorter)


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
        for place in range(len(rest) + 1):
            if place not in (n, n + 1):  # one step down is the next one's step up
                order = [*rest[:place], moved, *rest[place:]]
                yield _moving(program, moved, rest[min(place, n) : max(place, n)], (*block, order))
        inside = set(ast.walk(moved))
        for other in (b for node in ast.walk(tree) if node not in inside for b in blocks_of(node)):
            there = getattr(*other)
            for place in range(len(there) + 1) if other != block else ():
                order = [*there[:place], moved, *there[place:]]
                changes = (*block, _filled(rest, moved)), (*other, order)
                rank = POSSIBLE if there[:place][-1:] == [block[0]] else UNLIKELY
                kind = kinds.INSIDE.about(head=block[0].lineno) if rank == POSSIBLE else kinds.PLACE
                yield program.changing(kind, rank, [moved], *changes)


def _moving(program: Program, moved: ast.stmt, passed: list[ast.stmt], change: Change) -> Edit:
    """Within its block, past these statements."""
    first, *_between, last = sorted([moved, *passed], key=lambda each: each.lineno)
    if all(isinstance(n, ast.If) and isinstance(n.body[-1], JUMPS) for n in (first, last)):
        kind = kinds.TEST_ORDER.about(later=last.lineno)
        return program.changing(kind, POSSIBLE, [first], change)
    kind = kinds.TOO_EARLY.about(other=last.lineno)
    if moved is last:
        kind = kinds.TOO_LATE.about(other=first.lineno)
    return program.changing(kind, POSSIBLE, [moved], change)
