"""One small edit of a student's code, and what the makers of edits know about that code."""

import ast
import builtins
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from blackjack.tutor.causes.kinds import GENERAL
from blackjack.tutor.causes.retrial import Trace
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.places import Place
from blackjack.tutor.source import Source

# Edits are tried in this order: a slip that explains much comes before a patch that might hide it.
LIKELY, POSSIBLE, UNLIKELY = range(3)
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)

Change = tuple[Any, str | int, Any]  # a node and its field, or a list and an index; the new value
Block = tuple[Any, str]  # a statement, and "body" or "orelse"


@dataclass(frozen=True)
class Edit:
    kind: Mistake
    rank: int
    place: Place
    changes: tuple[Change, ...]
    sources: tuple[Source, ...]
    is_reached: bool = True  # by the failing call. If not, this edit alone cannot mend that call.
    is_gap: bool = False  # it adds a step, after the line of `place`
    outside: int = 0  # the head of a block that ends on that line, and which the step is not in
    pieces: tuple["Edit", ...] = ()  # if it mends the same slip in several places

    @property
    def places(self) -> list[Place]:
        return list(dict.fromkeys(each.place for each in self.pieces or [self]))

    @contextmanager
    def applied(self) -> Iterator[None]:
        """To the trees alone."""
        with ExitStack() as undo:
            for holder, key, value in self.changes:
                undo.callback(_put, holder, key, _put(holder, key, value))
            yield

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with self.applied(), ExitStack() as undo:
            for source in self.sources:
                undo.enter_context(source.in_use())
            yield


def together(pieces: Sequence[Edit], rank: int = POSSIBLE) -> Edit:
    """As one edit, which speaks first of a piece that the failing call has reached."""
    if len(pieces) == 1:
        return pieces[0]
    return replace(
        next((each for each in pieces if each.is_reached), pieces[0]),
        rank=rank,
        changes=tuple(change for each in pieces for change in each.changes),
        sources=tuple(dict.fromkeys(source for each in pieces for source in each.sources)),
        pieces=tuple(pieces),
    )


def _put(holder: Any, key: str | int, value: Any) -> Any:
    if isinstance(key, int):
        holder[key], old = value, holder[key]
    else:
        old = getattr(holder, key)
        setattr(holder, key, value)
    return old


@dataclass(frozen=True)
class Signature:
    """Of a function that the answer can call. A type that is not known is `object`."""

    takes: tuple[type, ...]
    gives: type

    def fits(self, other: "Signature") -> bool:
        pairs = zip(self.takes, other.takes, strict=True)
        return all(object in pair or pair[0] is pair[1] for pair in pairs)


@dataclass
class Program:
    """An answer's functions, one failing call of them, and the words that an edit may choose."""

    sources: list[Source]
    trace: Trace
    constants: set[Any]
    functions: dict[str, Signature]
    left_over: list[str]  # global names that calls have changed
    needs_result: bool  # False if the task is known to return nothing
    gave_none: set[int]  # the lines on which it made a call that gives nothing
    _homes: dict[ast.AST, tuple[Source, Any, str | int]] = field(default_factory=dict)
    parents: dict[ast.AST, ast.AST] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for source in self.sources:
            self._homes[source.tree] = (source, None, "")
            for parent in ast.walk(source.tree):
                for name, value in ast.iter_fields(parent):
                    items = enumerate(value) if isinstance(value, list) else [(name, value)]
                    for key, child in items:
                        if isinstance(child, ast.AST):
                            self._homes[child] = (source, parent if key == name else value, key)
                            self.parents[child] = parent

    @cached_property
    def nodes(self) -> list[Any]:
        """Every statement and expression, from the top down."""
        found = [node for node in self._homes if isinstance(node, ast.expr | ast.stmt)]
        return sorted(found, key=lambda node: (node.lineno, node.col_offset))

    def source_of(self, node: ast.AST) -> Source:
        return self._homes[node][0]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.around(node)) if isinstance(each, ast.stmt))

    def has_run(self, node: ast.AST) -> bool:
        statement, file = self.statement_of(node), self.source_of(node).code.co_filename
        lines = range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
        return any((file, line) in self.trace.lines for line in lines)

    def types_of(self, name: str) -> set[type]:
        """As far as the failing call has shown them."""
        return self.trace.types.get(name, set())

    def variables_at(self, node: ast.AST) -> list[str]:
        code = self.source_of(node).code
        names = (*code.co_varnames, *code.co_cellvars, *self.left_over)
        return [name for name in dict.fromkeys(names) if name not in ("self", "_")]

    def alike(self, node: ast.AST, name: str) -> list[str]:
        """The other variables that could be meant, where `name` stands."""
        mine = self.types_of(name)
        return [
            other
            for other in self.variables_at(node)
            if other != name and (not mine or mine & (self.types_of(other) or mine))
        ]

    @cached_property
    def unknown(self) -> list[str]:
        """Names that the code reads, but that nothing has made."""
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        stored = {(self.source_of(n), n.id) for n in names if isinstance(n.ctx, ast.Store)}
        unknown = (
            node.id
            for node in names
            if node.id not in self.variables_at(node) and node.id != "self"
            if (self.source_of(node), node.id) not in stored and node.id not in vars(builtins)
            if node.id not in self.source_of(node).function.__globals__
        )
        return list(dict.fromkeys(unknown))

    @cached_property
    def attributes(self) -> list[str]:
        stored = (
            n for n in self.nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store
        )
        return list(dict.fromkeys(node.attr for node in stored))

    @cached_property
    def called(self) -> set[str]:
        return {ast.unparse(node.func) for node in self.nodes if isinstance(node, ast.Call)}

    @cached_property
    def values_called(self) -> list[str]:
        """The calls of the course's functions and of helpers, where the value is used."""
        calls = (
            ast.unparse(node)
            for node in self.nodes
            if isinstance(node, ast.Call) and ast.unparse(node.func) in self.functions
            if not isinstance(self.parents[node], ast.Expr)
        )
        return list(dict.fromkeys(calls))

    def lacks_return(self, node: ast.AST) -> bool:
        """Has its function given None, where a value is wanted?"""
        source = self.source_of(node)
        name = source.tree.name
        calls = [n for n in self.nodes if isinstance(n, ast.Call) and _last_name(n.func) == name]
        is_used = any(not isinstance(self.parents[call], ast.Expr) for call in calls)
        is_for_judge = self.needs_result and (source is self.sources[0] or not calls)
        return name in self.trace.gave_none and name != "__init__" and (is_used or is_for_judge)

    def taking(self, count: int) -> list[str]:
        """The functions that take so many values."""
        return [name for name, each in self.functions.items() if len(each.takes) == count]

    def parameters_at(self, node: ast.AST) -> list[str]:
        return [each.arg for each in self.source_of(node).tree.args.args if each.arg != "self"]

    def replacing(self, kind: Mistake, rank: int, *pairs: tuple[Any, Any]) -> Edit:
        """Each pair is an old node and its new one. The first gives the line."""
        if kind.id in GENERAL and "{code}" in kind.advice:
            kind = kind.about(code=quoted(pairs[0][0]), **kind.values)
        changes = [(*self._homes[old][1:], _at(new, old)) for old, new in pairs]
        edit = self.changing(kind, rank, [old for old, _new in pairs], *changes)
        return edit if self.has_run(pairs[0][0]) else replace(edit, is_reached=False)

    def changing(self, kind: Mistake, rank: int, nodes: list[Any], *changes: Change) -> Edit:
        sources = tuple(dict.fromkeys(map(self.source_of, nodes)))
        return Edit(kind, rank, Place.of(sources[0].code, nodes[0].lineno), changes, sources)


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def quoted(node: ast.AST) -> str:
    """The start of its code."""
    if not hasattr(node, "quoted"):  # each node has dozens of edits
        line = ast.unparse(node).partition("\n")[0]
        vars(node)["quoted"] = textwrap.shorten(line, 70, placeholder=" ...")
    return str(vars(node)["quoted"])


def blocks_of(node: ast.AST) -> list[Block]:
    fields = ("body", "orelse") if isinstance(node, ast.stmt) else ()
    return [(node, name) for name in fields if getattr(node, name, None)]


def is_elif(block: Block) -> bool:
    first = getattr(*block)[0]
    return block[1] == "orelse" and first.col_offset == block[0].col_offset


def is_output(node: ast.AST) -> bool:
    called = node.func if isinstance(node, ast.Call) else None
    return isinstance(called, ast.Name) and called.id in ("print", "input")


def _at(new: Any, old: Any) -> Any:
    return new if hasattr(new, "lineno") else ast.copy_location(new, old)


def made(template: str, near: ast.AST, **parts: Any) -> Any:
    """New code at the place of `near`. A name in the template stands for the part of that name."""
    statement = _filled(ast.parse(template).body[0], near, parts)
    is_value = isinstance(statement, ast.Expr) and isinstance(near, ast.expr)
    return statement.value if is_value else statement


def _filled(node: Any, near: ast.AST, parts: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_filled(each, near, parts) for each in node]
    if isinstance(node, ast.Name) and node.id in parts:
        return parts[node.id]
    if isinstance(node, ast.AST):
        for name in node._fields:
            setattr(node, name, _filled(getattr(node, name), near, parts))
        for name in node._attributes:
            setattr(node, name, getattr(near, name))
    return node
