"""One small edit of a student's code, and what the makers of edits know about that code."""

import ast
import builtins
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from blackjack.tutor.causes.kinds import GENERAL
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.places import Place
from blackjack.tutor.source import Source

# Edits are tried in this order: a slip that explains much comes before a patch that might hide it.
LIKELY, POSSIBLE, UNLIKELY = range(3)

Change = tuple[Any, str | int, Any]  # a node and its field, or a list and an index; the new value


@dataclass(frozen=True)
class Edit:
    kind: Mistake
    rank: int
    place: Place
    changes: tuple[Change, ...]
    sources: tuple[Source, ...]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with ExitStack() as undo:
            for holder, key, value in self.changes:
                undo.callback(_put, holder, key, _put(holder, key, value))
            for source in self.sources:
                undo.enter_context(source.in_use())
            yield


def _put(holder: Any, key: str | int, value: Any) -> Any:
    if isinstance(key, int):
        holder[key], old = value, holder[key]
    else:
        old = getattr(holder, key)
        setattr(holder, key, value)
    return old


@dataclass
class Program:
    """An answer's functions, and the words from which an edit may choose."""

    sources: list[Source]
    constants: set[Any]
    functions: dict[str, int]  # that the answer can call, each with its number of parameters
    left_over: list[str]  # global names that calls have changed
    types: dict[str, set[type]]  # of each variable, as far as the failing call has shown them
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
                        if isinstance(child, ast.expr | ast.stmt | ast.keyword | ast.comprehension):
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

    def variables_at(self, node: ast.AST) -> list[str]:
        code = self.source_of(node).code
        names = (*code.co_varnames, *code.co_cellvars, *self.left_over)
        return [name for name in dict.fromkeys(names) if name not in ("self", "_")]

    def alike(self, node: ast.AST, name: str) -> list[str]:
        """The other variables that could be meant, where `name` stands."""
        mine = self.types.get(name)
        return [
            other
            for other in self.variables_at(node)
            if other != name and (not mine or mine & self.types.get(other, mine))
        ]

    @cached_property
    def unknown(self) -> list[str]:
        """Names that the code reads, but that nothing has made."""
        return [
            node.id
            for node in self.nodes
            if isinstance(node, ast.Name) and node.id not in self.variables_at(node)
            if node.id not in {"self", "_", *vars(builtins)}
            if node.id not in self.source_of(node).function.__globals__
        ]

    def parameters_at(self, node: ast.AST) -> list[str]:
        return [each.arg for each in self.source_of(node).tree.args.args if each.arg != "self"]

    def replacing(self, kind: Mistake, rank: int, *pairs: tuple[Any, Any]) -> Edit:
        """Each pair is an old node and its new one. The first gives the line."""
        if kind.id in GENERAL:
            kind = kind.about(
                code=textwrap.shorten(
                    ast.unparse(pairs[0][0]).split("\n")[0], 70, placeholder=" ..."
                )
            )
        changes = [(*self._homes[old][1:], _at(new, old)) for old, new in pairs]
        return self.changing(kind, rank, [old for old, _new in pairs], *changes)

    def changing(self, kind: Mistake, rank: int, nodes: list[Any], *changes: Change) -> Edit:
        sources = tuple(dict.fromkeys(map(self.source_of, nodes)))
        return Edit(kind, rank, Place.of(sources[0].code, nodes[0].lineno), changes, sources)


def is_output(node: ast.AST) -> bool:
    called = node.func if isinstance(node, ast.Call) else None
    return isinstance(called, ast.Name) and called.id in ("print", "input")


def _at(new: Any, old: Any) -> Any:
    return new if hasattr(new, "lineno") else ast.copy_location(new, old)


def made(template: str, near: ast.AST, **parts: Any) -> Any:
    """New code at the place of `near`. A name in the template stands for the part of that name."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return parts.get(node.id, node)

    statement = ast.parse(template).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, near)
    filled = Filler().visit(statement)
    return filled.value if isinstance(filled, ast.Expr) and isinstance(near, ast.expr) else filled
