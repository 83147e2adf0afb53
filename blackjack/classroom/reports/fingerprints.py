"""The shape of an answer, without what is easy to change: names, comments, layout and messages."""

import ast
import builtins
import io
import tokenize
import warnings
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

RUN = 6  # tokens in a row that make one fingerprint

_Definition = ast.FunctionDef | ast.ClassDef
_FIXED_NAMES = set(vars(builtins))


@dataclass(frozen=True)
class Shape:
    length: int  # in tokens
    prints: frozenset[int]  # of each run of tokens
    messages: frozenset[int]
    docstrings: frozenset[str]
    whole: int  # the same for code that differs only in names, comments and layout


@lru_cache(maxsize=512)
def definitions_in(code: str) -> Mapping[str, str]:
    """The functions and classes of a cell, written out anew."""
    # Lines for IPython, such as %time, are no Python.
    lines = [line for line in code.split("\n") if not line.startswith(("%", "!"))]
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(lines))
        return {node.name: ast.unparse(node) for node in tree.body if isinstance(node, _Definition)}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}


def shapes_of(cells: Mapping[str, str], tasks: Collection[str]) -> dict[str, Shape]:
    """Each task's answer, with the helpers in its cell. A helper counts for one task only."""
    shapes, seen = {}, set()
    for task, cell in cells.items():
        found = definitions_in(cell)
        own = [code for name, code in found.items() if name == task or name not in tasks]
        own = [code for code in own if code not in seen]
        seen.update(own)
        if own and task in tasks:
            shapes[task] = shape_of(*own)
    return shapes


@lru_cache(maxsize=512)
def shape_of(*definitions: str) -> Shape:
    """The order of the definitions does not matter."""
    prints, messages, docstrings, wholes, length = set[int](), set[str](), set[str](), [], 0
    for code in definitions:
        tree = ast.parse(code)
        docstrings |= _strip(tree)
        nodes = list(ast.walk(tree))
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
        tokens = _tokens(tree)
        prints |= {hash(tuple(tokens[n : n + RUN])) for n in range(len(tokens) - RUN + 1)}
        messages.update(text for text in texts if len(text) > 7)
        wholes.append(hash((*tokens, *texts)))
        length += len(tokens)
    told = frozenset(map(hash, messages))
    return Shape(length, frozenset(prints), told, frozenset(docstrings), hash(frozenset(wholes)))


def _strip(tree: ast.AST) -> set[str]:
    """Take out annotations and docstrings, and return the docstrings."""
    docstrings = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, _Definition) and (text := ast.get_docstring(node)) is not None:
            docstrings.add(text.partition("\n")[0])
            node.body = node.body[1:] or [ast.Pass()]
    return docstrings


class _Blanker(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return ast.Constant(b"")  # Pythons differ in how they split an f-string into tokens

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name("x")

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg("x")

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = node.func
        self.generic_visit(node)
        if isinstance(called, ast.Name) and called.id in _FIXED_NAMES:
            node.func = called
        return node


def _tokens(tree: ast.AST) -> list[str]:
    code = ast.unparse(_Blanker().visit(tree))
    tokens: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        is_own_name = tokens[-1:] in (["def"], ["class"]) or (
            tokens[-1:] == ["."]
            and not any(hasattr(kind, token.string) for kind in (str, list, dict))
        )
        if token.type == tokenize.DEDENT:
            tokens.append("end")
        elif token.string.strip():
            tokens.append("x" if is_own_name else token.string)
    return tokens
