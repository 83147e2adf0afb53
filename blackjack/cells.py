"""Reads a notebook's cells, and the code in them, without running anything.

nbformat would refuse notebooks that can be marked perfectly well. It is also slow to load, as
IPython is, so a check and a marking worker do without both.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

TEACHING_NOTE = "teaching-note"  # the tag of a cell that students do not get
ANSWER_ID = "answer-"  # with a task's name behind it, the id of that task's own cell
GAP = "raise NotImplementedError()"  # where a blank sheet waits for an answer
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # what `ast.parse` may raise

# A mark that is typed a little differently must not let a solution through. Without a `#` it
# stands alone on its line, where it can be neither code nor a sentence.
SOLUTION_MARK = re.compile(
    r"^([ \t]*)(?:#+[ \t]*|[-=*_<! ]*(?=\w+ +SOLUTION[-=*_> \t]*$))(BEGIN|END)[ _-]+SOLUTION.*$",
    re.MULTILINE | re.IGNORECASE,
)
# Magics, shell lines, help and pasted prompts.
_MAY_BE_IPYTHON = re.compile(r"^\s*(?:[%!?]|>>>|In \[)|= *[%!]|^\s*[\w.*]+\?+\s*$", re.MULTILINE)
# The rest of their cell is Python. As such, it can be run statement by statement.
_AROUND_PYTHON = re.compile(r"\A(\s*)%%(?:time|timeit|capture|prun)\b.*")
# IPython takes `pip install` without its %, and misses a magic below a bracket that is left open.
_COMMAND = re.compile(r"(\s*)(?:[%!]|(?:pip|conda) install |[\w, ]+= *[%!])")
_DEFINITION = re.compile(
    r"^(?:>>> |In \[\d*\]: )?(?:(?:def|class) +(\w+)|(\w+) *= *lambda\b)", re.MULTILINE
)
_CHECK = re.compile(r"^(?:blackjack\.)?check\(\W?(\w+)\W?\)", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ONE_AT_A_TIME = Lock()


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = True
    id: str = ""
    printed: str = ""  # its saved output
    tags: tuple[str, ...] = ()

    @property
    def is_teaching_note(self) -> bool:
        return TEACHING_NOTE in self.tags


def read_cells(path: Path) -> list[Cell]:
    """Raises OSError or ValueError if the file holds no JSON."""
    return cells_of(json.loads(path.read_bytes()))


def cells_of(notebook: Any) -> list[Cell]:
    """From a notebook's JSON. A part that is missing, or of the wrong kind, counts as empty."""
    return [
        Cell(
            _text(cell.get("source")),
            cell.get("cell_type", "code") == "code",
            str(cell.get("id", "")),
            "".join(_text(each.get("text")) for each in _dicts_in(cell, "outputs")),
            tuple(map(str, _list_in(cell.get("metadata"), "tags"))),
        )
        for cell in _dicts_in(notebook, "cells")
    ]


def _list_in(saved: Any, key: str) -> list[Any]:
    value = saved.get(key) if isinstance(saved, dict) else None
    return value if isinstance(value, list) else []


def _dicts_in(saved: Any, key: str) -> list[dict[str, Any]]:
    return [each for each in _list_in(saved, key) if isinstance(each, dict)]


def _text(lines: Any) -> str:
    text = "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")
    return re.sub(r"\r\n?", "\n", text).encode("utf-8", "replace").decode()


def as_python(cell: str) -> str:
    """Plain Python, as a kernel makes it of a cell. The lines keep their numbers."""
    cell = _at_the_margin(_AROUND_PYTHON.sub(r"\1", cell))
    if not _MAY_BE_IPYTHON.search(cell):
        return cell
    with _without_warnings():
        from IPython.core.inputtransformer2 import TransformerManager, leading_empty_lines

        lines = cell.splitlines(keepends=True)
        above = "\n" * (len(lines) - len(leading_empty_lines(lines)))
        try:
            return above + str(TransformerManager().transform_cell(cell))
        except Exception:
            return cell  # Python itself will say what is wrong with it


def _at_the_margin(cell: str) -> str:
    """Jupyter forgives a cell that starts with an indent."""
    lines = cell.split("\n")
    first = next((line for line in lines if line.strip()), "")
    indent = first.removesuffix(first.lstrip())
    return "\n".join(line.removeprefix(indent) for line in lines)


def parse(python: str) -> list[ast.stmt]:
    """The statements, or none if Python cannot read them all."""
    try:
        with _without_warnings():
            return ast.parse(python).body
    except UNREADABLE:
        return []


def parse_without_commands(lines: list[str]) -> ast.Module:
    """For what `as_python` has left of them. Raises what `ast.parse` raises."""
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            n = min(error.lineno or 1, len(lines)) - 1
            if not (command := _COMMAND.match(lines[n])):
                raise
            lines[n] = command[1] + "pass"


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Running the cell gives them. Their filter belongs to all threads."""
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        yield


def defined_in(cell: str) -> list[str]:
    """The functions and classes at a cell's margin, even if Python cannot read the cell.

    >>> defined_in("class Box:\\n    def size(self)\\ndouble = lambda x: 2 * x")
    ['Box', 'double']
    """
    return ["".join(names) for names in _DEFINITION.findall(_at_the_margin(cell))]


def checked_in(cell: str) -> list[str]:
    """The tasks whose `check` the cell runs."""
    return _CHECK.findall(cell)


def names_set(*statements: ast.AST) -> set[str]:
    """The notebook's names that get a value when these statements run."""
    found, nodes = set(), list(statements)
    for node in nodes:  # the list grows while we walk it
        if isinstance(node, _DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif not isinstance(node, ast.Lambda | ast.comprehension):  # their names are their own
            nodes += ast.iter_child_nodes(node)
    return found


def names_set_in(cell: str) -> set[str]:
    return names_set(*parse(as_python(cell))) | set(defined_in(cell))


def names_read(*statements: ast.AST) -> set[str]:
    """The names that these statements look up as they run, so not those in their functions."""
    found, nodes = set(), list(statements)
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            found.add(node.id)
        elif not isinstance(node, (*_DEFINITIONS, ast.Lambda)):
            nodes += ast.iter_child_nodes(node)
    return found


def imported_modules(sources: list[str]) -> list[str]:
    """The top modules that this code imports, also inside its functions."""
    statement = re.compile(r"^\s*(?:import|from(?= \S+ import)) (\w+)", re.MULTILINE)
    return sorted({module for source in sources for module in statement.findall(source)})


def is_gap(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) and "NotImplementedError" in ast.unparse(statement)


def is_stub(definition: ast.FunctionDef | ast.ClassDef) -> bool:
    """Does it hold no more than the sheet's gap, docstrings and `pass`?"""

    def is_filler(statement: ast.stmt) -> bool:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return True
            case ast.FunctionDef() | ast.ClassDef():
                return isinstance(definition, ast.ClassDef) and is_stub(statement)
        return is_gap(statement)

    return all(map(is_filler, definition.body))


def is_started(cell: str, name: str) -> bool:
    """Does the cell define this name, as more than a stub?"""
    if name not in defined_in(cell):
        return False
    own = [each for each in parse(as_python(cell)) if name in names_set(each)]
    return not (own and isinstance(own[-1], ast.FunctionDef | ast.ClassDef) and is_stub(own[-1]))
