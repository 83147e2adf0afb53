"""The shape of an answer, without what is easy to change: names, comments, layout and messages."""

import ast
import builtins
import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from blackjack.cells import UNREADABLE, as_python, parse

RUN = 6  # tokens in a row that make one fingerprint
SHORTEST_MESSAGE = 8  # letters

_Definition = ast.FunctionDef | ast.ClassDef
_METHODS = {name for kind in (str, list, dict) for name in dir(kind)}
# Enough for the tidy code that `ast.unparse` writes, and the same in every Python.
_TOKEN = re.compile(
    r"""(?P<text>[fb]?(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"))"""
    r"|(?P<name>[^\W\d]\w*)|[\d.]+|[-+*/%<>=!]+|\S"
)


@dataclass(frozen=True)
class Shape:
    length: int  # in tokens
    prints: frozenset[int]  # of each run of tokens
    messages: frozenset[int]
    docstrings: frozenset[str]
    whole: int  # the same for code that differs only in names, comments and layout


@dataclass(frozen=True)
class ShapedCode:
    name: str
    code: str  # as it was written
    shape: Shape


@lru_cache(maxsize=512)
def definitions_in(cell: str) -> tuple[ShapedCode, ...]:
    """The functions and classes of a cell. One with a syntax error has none."""
    python = as_python(cell)
    lines = python.split("\n")
    try:
        return tuple(
            ShapedCode(node.name, "\n".join(lines[node.lineno - 1 : node.end_lineno]), _shape(node))
            for node in parse(python)
            if isinstance(node, _Definition)
        )
    except UNREADABLE:
        return ()


def shapes_of(cells: Mapping[str, str], tasks: Collection[str]) -> dict[str, Shape]:
    """Each task's answer, with the helpers in its cell. A helper counts for one task only."""
    shapes = {}
    seen: set[str] = set()
    for task, cell in cells.items():
        found = [each for each in definitions_in(cell) if each.code not in seen]
        own = [each for each in found if each.name == task or each.name not in tasks]
        seen.update(each.code for each in own)
        if own and task in tasks:
            shapes[task] = _together([each.shape for each in own])
    return shapes


def _together(shapes: list[Shape]) -> Shape:
    """Their order does not matter."""
    return Shape(
        sum(shape.length for shape in shapes),
        frozenset().union(*(shape.prints for shape in shapes)),
        frozenset().union(*(shape.messages for shape in shapes)),
        frozenset().union(*(shape.docstrings for shape in shapes)),
        sum(shape.whole for shape in shapes),
    )


def _shape(definition: _Definition) -> Shape:
    docstrings = _strip(definition)
    tokens, texts = _tokens(ast.unparse(definition))
    runs = zip(*(tokens[n:] for n in range(RUN)), strict=False)
    messages = frozenset(hash(text) for text in texts if len(text) >= SHORTEST_MESSAGE)
    whole = hash((*tokens, *texts))
    return Shape(len(tokens), frozenset(map(hash, runs)), messages, frozenset(docstrings), whole)


def _strip(definition: _Definition) -> set[str]:
    """Take out annotations and docstrings, and return the docstrings' first lines."""
    docstrings = set()
    if (text := ast.get_docstring(definition)) is not None:
        docstrings.add(text.partition("\n")[0])
        definition.body = definition.body[1:] or [ast.Pass()]
    if isinstance(definition, ast.FunctionDef):
        definition.returns = None
        for argument in definition.args.args:
            argument.annotation = None
    for node in definition.body:
        if isinstance(node, _Definition):
            docstrings |= _strip(node)
    return docstrings


def _tokens(code: str) -> tuple[list[str], list[str]]:
    """The tokens, with "x" for the student's own names and '' for texts; and those texts."""
    tokens, texts, depth = [""], [], 0
    for line in filter(None, code.split("\n")):
        before, depth = depth, (len(line) - len(line.lstrip())) // 4
        tokens += ["end"] * (before - depth)
        for found in _TOKEN.finditer(line):
            token = found[0]
            if found.lastgroup == "text":
                texts.append(re.sub(r"\{.*?\}", "{}", token.lstrip("fb")[1:-1]))
                token = "''"
            elif found.lastgroup == "name" and not keyword.iskeyword(token):
                is_call = line.startswith("(", found.end()) and tokens[-1] != "def"
                pythons = _METHODS if tokens[-1] == "." else vars(builtins)
                token = token if is_call and token in pythons else "x"
            tokens.append(token)
    return tokens[1:], texts
