"""Edits that add a step. Each says where it is missing and what it does, but never its code."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import Any

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edits.edit import (
    JUMPS,
    LIKELY,
    LOOPS,
    POSSIBLE,
    UNLIKELY,
    Block,
    Edit,
    Program,
    blocks_of,
    is_elif,
    is_output,
    made,
)
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.places import Place

_FIRST_VALUES = ("0", "[]", "True", "False", "''", "1", "input()")
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


@dataclass(frozen=True)
class Insertion:
    statement: ast.stmt
    kind: Mistake
    rank: int
    reads: frozenset[str]
    changes: frozenset[str]


@dataclass(frozen=True)
class Gap:
    """A place in a block, before the statement of this index."""

    block: Block
    index: int

    @cached_property
    def before(self) -> list[ast.stmt]:
        return list(getattr(*self.block)[: self.index])

    @cached_property
    def after(self) -> list[ast.stmt]:
        return list(getattr(*self.block)[self.index :])

    @property
    def line(self) -> int:
        """The one that it follows."""
        if self.before:
            return self.before[-1].end_lineno or 0
        return int(self.block[0].lineno if self.block[1] == "body" else self.after[0].lineno - 1)


def missing_steps(program: Program) -> Iterator[Edit]:
    for source in program.sources:
        if program.has_run(source.tree):
            yield from _Function(program, source.tree).edits()


def _names(node: ast.AST, context: Any = ast.expr_context) -> set[str]:
    """The variables in it. An attribute of `self` counts as one."""
    found = set()
    for each in ast.walk(node):
        match each:
            case ast.Attribute(ast.Name("self"), name, used) if isinstance(used, context):
                found.add(f"self.{name}")
            case ast.Name(name, used) if isinstance(used, context) and name != "self":
                found.add(name)
    return found


def _changed(node: ast.AST) -> set[str]:
    """The variables that it gives a value, an item, or a call of a method."""
    found = _names(node, ast.Store)
    for each in ast.walk(node):
        match each:
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Expr(ast.Call(ast.Attribute(owner))):
                while isinstance(owner, ast.Subscript):
                    owner = owner.value
                found |= _names(owner)
    return found


def _renamed(code: str, old: str, new: str) -> str:
    return re.sub(rf"(?<![\w.\\]){re.escape(old)}(?![\w=('\"])", new, code)


def _what_it_does(statement: ast.stmt, unset: set[str]) -> Mistake:
    name = min(_changed(statement), default="")
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Name(printed)])):
            return kinds.MISSING_PRINT_OF.about(name=printed)
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Call(called)])):
            return kinds.MISSING_RESULT.about(name=ast.unparse(called))
        case ast.Expr(ast.Call(ast.Name("print"))):
            return kinds.MISSING_PRINT
        case ast.Expr(ast.Call(ast.Attribute(attr="append"))):
            return kinds.MISSING_ITEM.about(name=name)
        case ast.Expr(ast.Call(called)) if not name:
            return kinds.MISSING_CALL.about(name=ast.unparse(called))
        case ast.Assign(_targets, value) if "input" in _names(value):
            return kinds.MISSING_QUESTION.about(name=name)
    return (kinds.MISSING_START if name in unset else kinds.MISSING_CHANGE).about(name=name)


class _Function:
    def __init__(self, program: Program, tree: ast.FunctionDef) -> None:
        self._program, self._tree = program, tree
        self._nodes = [node for node in program.nodes if program.source_of(node).tree is tree]
        self._attributes = [f"self.{name}" for name in program.attributes]
        self._attributes *= "self" in program.source_of(tree).code.co_varnames
        self._variables = [*program.variables_at(tree), *self._attributes]
        # The line after which each variable has a value.
        self._born = dict.fromkeys([*program.parameters_at(tree), *program.left_over], 0)
        self._born |= dict.fromkeys(self._attributes * (tree.name != "__init__"), 0)
        for node in self._nodes:
            if isinstance(node, ast.Assign | ast.For | ast.NamedExpr):
                target = node if isinstance(node, ast.Assign) else node.target
                for name in _names(target, ast.Store) - _names(target, ast.Load):
                    self._born.setdefault(name, node.lineno)

    def edits(self) -> Iterator[Edit]:
        yield from self._other_results()
        steps = self._steps()
        for gap in self._gaps():
            yield from self._exits(gap)
            yield from self._branches(gap)
            yield from self._additions(gap, steps)

    def _gaps(self) -> Iterator[Gap]:
        """Those that the failing call has come to."""
        for block in (block for node in self._nodes for block in blocks_of(node)):
            for gap in (Gap(block, index) for index in range(len(getattr(*block)) + 1)):
                if gap.before and isinstance(gap.before[-1], JUMPS):
                    break
                if self._program.has_run((gap.before[-1:] or gap.after)[0]):
                    yield gap

    def _edit(self, kind: Mistake, rank: int, gap: Gap, statements: list[ast.stmt]) -> Edit:
        source = self._program.source_of(self._tree)
        head = gap.before[-1].lineno if gap.before and blocks_of(gap.before[-1]) else 0
        change = (*gap.block, gap.before + statements)
        place = Place.of(source.code, gap.line)
        return Edit(kind, rank, place, (change,), (source,), is_gap=True, outside=head)

    def _additions(self, gap: Gap, steps: list[Insertion]) -> Iterator[Edit]:
        if is_elif(gap.block):
            return
        is_edge = not gap.before or not gap.after or isinstance(gap.after[0], JUMPS)
        touched = _names(gap.before[-1]) if gap.before else set()
        unborn = {name for name in self._variables if self._born.get(name, 999_999) > gap.line}
        stuck, idle = self._stuck(gap), self._idle(gap)
        for step in steps:
            if step.changes & self._unset:
                if not gap.after or not step.changes & _names(gap.after[0]):
                    continue
            elif not is_edge and not touched & (step.reads | step.changes):
                continue  # here it would do the same as one line higher
            elif "input" in touched and gap.index > 1 and not step.changes:
                continue  # what is to be shown belongs before a question
            if not step.reads & unborn:
                is_wanted = bool(step.changes & stuck or (step.changes and step.reads & idle))
                rank = min(step.rank, POSSIBLE) if is_wanted else step.rank
                yield self._edit(step.kind, rank, gap, [step.statement, *gap.after])

    def _stuck(self, gap: Gap) -> set[str]:
        """Variables that a loop round the gap ought to change, and does not."""
        stuck: set[str] = set()
        for loop in (gap.block[0], *self._program.around(gap.block[0])):
            if isinstance(loop, LOOPS):
                tested = _names(loop.test) if isinstance(loop, ast.While) else set()
                stuck |= (tested | self._never_changed) - _changed(loop)
        return stuck

    def _idle(self, gap: Gap) -> set[str]:
        """Variables that get a value just above the gap, which is then at most printed."""
        owner, idle = gap.block[0], set[str]()
        if isinstance(owner, ast.For):
            idle |= _names(owner.target)
        for statement in getattr(*gap.block):
            if not (isinstance(statement, ast.Expr) and is_output(statement.value)):
                idle -= _names(statement, ast.Load)
            if statement in gap.before and isinstance(statement, ast.Assign):
                idle |= _names(statement, ast.Store) - _names(statement, ast.Load)
        return idle

    @cached_property
    def _never_changed(self) -> set[str]:
        """Variables that start as a plain number or an empty list, and stay so."""
        changes = [(name, n) for n in self._nodes if isinstance(n, _SIMPLE) for name in _changed(n)]
        starts = [n for _name, n in changes if re.search(r" = (\w|\[\]|'')$", ast.unparse(n))]
        return {name for name, _n in changes} - {name for name, n in changes if n not in starts}

    @cached_property
    def _unset(self) -> set[str]:
        """Variables that are used, and get no first value."""
        program = self._program
        unset = {name for name in program.variables_at(self._tree) if name not in self._born}
        unset |= set(program.unknown) & _names(self._tree)
        if self._tree.name == "__init__":
            methods = [each.tree for each in program.sources]
            used = {name for each in methods for name in _names(each) if name.startswith("self.")}
            unset |= used - {f"self.{each.name}" for each in methods} - self._born.keys()
        return unset - program.called

    def _steps(self) -> list[Insertion]:
        ranks: dict[str, int] = {}
        for text, rank in (*self._copies(), *self._prints(), *self._calls(), *self._changes()):
            ranks[text] = min(rank, ranks.get(text, rank))
        steps = []
        for text, rank in ranks.items():
            statement = made(text, self._tree.body[0])
            changes = _changed(statement)
            reads = _names(statement, ast.Load) | (changes - _names(statement, ast.Store))
            reads |= changes if isinstance(statement, ast.AugAssign) else set()
            kind = _what_it_does(statement, self._unset)
            steps.append(Insertion(statement, kind, rank, frozenset(reads), frozenset(changes)))
        return steps

    def _of_type(self, *types: type) -> list[str]:
        names = [each for each in self._variables if self._program.types_of(each)]
        return [n for n in names if object in types or self._program.types_of(n) & set(types)]

    def _copies(self) -> Iterator[tuple[str, int]]:
        """Steps that the function takes elsewhere, also with another variable."""
        for node in self._nodes:
            if isinstance(node, _SIMPLE) and (_changed(node) or isinstance(node.value, ast.Call)):
                yield (text := ast.unparse(node)), POSSIBLE
                for name in sorted(_names(node) & set(self._variables)):
                    for other in self._of_type(*self._program.types_of(name)):
                        yield _renamed(text, name, other), UNLIKELY

    def _prints(self) -> Iterator[tuple[str, int]]:
        yield from ((f"print({name})", POSSIBLE) for name in self._of_type(int, str))
        yield from ((f"print({a}, {b})", UNLIKELY) for a, b in combinations(self._of_type(int), 2))
        for name in self._of_type(list):
            yield from ((f"print({each})", POSSIBLE) for each in (f"*{name}", f"sum({name})"))
        yield from ((f"print({call})", POSSIBLE) for call in self._results(int, of=list))

    def _calls(self) -> Iterator[tuple[str, int]]:
        """Of the functions that only do something."""
        for name, signature in self._program.functions.items():
            if signature.gives is type(None) or name in self._program.trace.gave_none:
                rank = UNLIKELY if name in self._program.called else POSSIBLE
                yield from ((call, rank) for call in self._calls_of(name))
        for method in (each.tree for each in self._program.sources if self._attributes):
            if len(method.args.args) == 1 and method is not self._tree:
                yield f"self.{method.name}()", POSSIBLE

    def _calls_of(self, name: str) -> Iterator[str]:
        choices = [self._values(kind) for kind in self._program.functions[name].takes]
        for values in product(*choices) if len(choices) < 3 else ():
            if len(set(values)) == len(values):
                yield f"{name}({', '.join(values)})"

    def _values(self, kind: type) -> list[str]:
        """Variables of this type, and the values that the function already passes on."""
        passed = [
            ast.unparse(each)
            for node in self._nodes
            if isinstance(node, ast.Call) and ast.unparse(node.func) in self._program.functions
            for each in node.args
            if isinstance(each, ast.Call) and each.args and kind in (int, object)
        ]
        return list(dict.fromkeys([*self._of_type(kind), *passed]))[:6]

    def _results(self, kind: type, of: type | None = None) -> list[str]:
        """Calls that give such a value. With `of`, those that take one of that type."""
        return [
            call
            for name, signature in self._program.functions.items()
            if signature.gives in (kind, object) and name not in self._program.trace.gave_none
            if (signature.takes in ((of,), (object,)) if of else len(signature.takes) < 2)
            for call in self._calls_of(name)
        ]

    def _changes(self) -> Iterator[tuple[str, int]]:
        calls = [n for n in self._nodes if isinstance(n, ast.Call) and not is_output(n)]
        own = [ast.unparse(n) for n in calls if not isinstance(self._program.parents[n], ast.Expr)]
        new = self._results(int)
        known = [each for each in new if each.partition("(")[0] in self._program.called]
        numbers = list(dict.fromkeys([*self._of_type(int), *own, *known]))
        constants = sorted(self._program.constants, key=repr)
        texts = [repr(each) for each in constants if type(each) is str and 0 < len(each) < 8][:8]
        for name in sorted(self._unset):
            values = [*_FIRST_VALUES, *self._variables, *own, *new, *self._results(list)]
            yield from ((f"{name} = {value}", POSSIBLE) for value in values)
        for name in self._of_type(int):
            values = ["1", *numbers, *(each for each in new if each not in known)]
            yield from ((f"{name} += {value}", UNLIKELY) for value in values if value != name)
            yield from ((f"{name} -= {value}", UNLIKELY) for value in (1, 10))
            yield from ((f"{name} = {value}", UNLIKELY) for value in ("0", *numbers))
        for name in self._of_type(list):
            values = [*self._of_type(object), *own, *known]
            yield from ((f"{name}.append({value})", UNLIKELY) for value in values if value != name)
            yield from ((f"{name}[:] = {value}", UNLIKELY) for value in self._results(list))
            for index, step in product(self._of_type(int), ("-= 1", "+= 1")):
                yield f"{name}[{index}] {step}", UNLIKELY
        for name in self._of_type(bool):
            yield from ((f"{name} = {value}", UNLIKELY) for value in ("True", "False", *own))
        for name in self._of_type(str):
            values = ["input()", f"{name}.strip()", f"{name}.lower()", *texts, *own]
            yield from ((f"{name} = {value}", UNLIKELY) for value in values)

    def _exits(self, gap: Gap) -> Iterator[Edit]:
        """At the end of a block, the loop or the function ends."""
        owner, program, near = gap.block[0], self._program, self._tree.body[0]
        if gap.after or is_elif(gap.block):
            return
        if any(isinstance(each, LOOPS) for each in program.around(owner)):
            yield self._edit(kinds.MISSING_BREAK, LIKELY, gap, [made("break", near)])
            if isinstance(owner, ast.If) and not owner.orelse:
                change = (owner, "orelse", [made("break", near)])
                yield program.changing(kinds.NO_OTHER_WAY, POSSIBLE, [owner], change)
        if owner is not self._tree:
            yield self._edit(kinds.MISSING_END, LIKELY, gap, [made("return", near)])
        if program.lacks_return(self._tree):
            yield from self._returns(gap, LIKELY if owner is self._tree else POSSIBLE)

    def _returns(self, gap: Gap, rank: int) -> Iterator[Edit]:
        for value, is_plain in self._returnable():
            statement = made(f"return {value}", self._tree.body[0])
            yield self._edit(kinds.NO_RETURN, rank if is_plain else POSSIBLE, gap, [statement])

    def _other_results(self) -> Iterator[Edit]:
        """Where it hands back the None of a call, that call stays and another value follows."""
        for node in self._nodes:
            match node:
                case ast.Return(ast.Call(called) as call) if node.lineno in self._program.gave_none:
                    kind = kinds.RETURNS_NONE.about(name=ast.unparse(called))
                    for value, _is_plain in self._returnable():
                        new = made(f"A or {value}", call, A=call)
                        yield self._program.replacing(kind, POSSIBLE, (call, new))

    def _returnable(self) -> list[tuple[str, bool]]:
        """Each with whether the function has that value at hand."""
        program = self._program
        given = [n.value for n in self._nodes if isinstance(n, ast.Return) and n.value]
        plain = [*self._variables, *map(ast.unparse, given), "True", "False"]
        others = [repr(each) for each in sorted(program.constants, key=repr) if len(str(each)) < 9]
        others += [call for name in program.functions for call in self._calls_of(name)]
        return [(value, value in plain) for value in dict.fromkeys([*plain, *others[:150]])]

    def _branches(self, gap: Gap) -> Iterator[Edit]:
        """One more branch, made like those that are there."""
        if not gap.after or not (
            gap.block[1] == "orelse" or isinstance(gap.after[0], ast.If | ast.Return)
        ):
            return
        for test, body in self._new_branches:
            branch = made("if A: pass", gap.after[0], A=test)
            branch.body, branch.orelse = [body], gap.after
            edit = self._edit(kinds.MISSING_BRANCH, UNLIKELY, gap, [branch])
            if gap.block[1] == "orelse" and not gap.before:
                line = gap.block[0].body[-1].end_lineno
                edit = replace(edit, place=replace(edit.place, line=line))
            yield replace(edit, outside=0)

    @cached_property
    def _new_branches(self) -> list[tuple[ast.expr, ast.stmt]]:
        program, tests, bodies = self._program, list[str](), list[str]()
        for node in self._nodes:
            match node:
                case ast.If(ast.Compare(left, [sign], [right]) as test, [body]):
                    subject, text = ast.unparse(left), ast.unparse(test)
                    others = [_renamed(text, subject, n) for n in program.alike(node, subject)]
                    now = program.trace.values.get(subject)
                    if type(now) in (int, str):
                        others.insert(
                            0, ast.unparse(ast.Compare(left, [sign], [ast.Constant(now)]))
                        )
                    if not isinstance(right, ast.Constant):
                        others += [f"{subject} {s} {ast.unparse(right)}" for s in ("==", "<", ">")]
                    tests += others
                    bodies += self._with_other_constants(body)
        near = self._tree.body[0]
        pairs = product(list(dict.fromkeys(tests))[:6], list(dict.fromkeys(bodies))[:12])
        return [(made(test, near).value, made(body, near)) for test, body in pairs]

    def _with_other_constants(self, statement: ast.stmt) -> Iterator[str]:
        constants = [n.value for n in ast.walk(statement) if isinstance(n, ast.Constant)]
        if len(constants) == 1 and not blocks_of(statement):
            yield (text := ast.unparse(statement))
            for other in sorted(self._program.constants, key=lambda c: (len(str(c)), str(c))):
                if type(other) is type(constants[0]) and repr(constants[0]) in text:
                    yield repr(other).join(text.rsplit(repr(constants[0]), 1))
