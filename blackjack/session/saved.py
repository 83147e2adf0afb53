"""The notebook's file, which shows code that is typed but has not run. It may be out of date."""

import ast
import json
import os
import re
import warnings
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Saved:
    cells: tuple[str, ...] = ()  # the code cells
    time: float = 0


def read_saved() -> Saved:
    """Empty where Jupyter does not name the file, or it cannot be read."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])
        cells = json.loads(path.read_bytes())["cells"]
        code = ["".join(cell["source"]).strip() for cell in cells if cell["cell_type"] == "code"]
        return Saved(tuple(code), path.stat().st_mtime)
    except (OSError, ValueError, LookupError, TypeError):
        return Saved()


def defined_in(cell: str) -> list[str]:
    """The names after `def` and `class`, even in a cell that Python cannot read."""
    return re.findall(r"^(?:def|class) +(\w+)", cell, re.MULTILINE)


def makes(cell: str, name: str) -> bool:
    """Does running this cell give the name a value?"""
    waiting: list[ast.AST] = list(statements_in(cell))
    for node in waiting:  # the list grows while we walk it
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.ListComp():
                pass  # the names inside are not the notebook's
            case ast.Name(made, ast.Store()) | ast.alias(made, None) | ast.alias(_, made):
                if made == name:
                    return True
            case _:
                waiting += ast.iter_child_nodes(node)
    return name in defined_in(cell)


def is_started(cell: str, name: str) -> bool:
    """Is there more in this definition than the sheet's gap?"""
    statements = statements_in(cell)
    own = [each for each in statements if getattr(each, "name", "") == name]
    return name in defined_in(cell) and not (own and _is_gap(own[-1]))


def _is_gap(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return all(map(_is_gap, statement.body))
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return ast.unparse(statement).startswith("raise NotImplementedError")


def statements_in(cell: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):  # running the cell gives them
            return ast.parse(cell).body
    except (SyntaxError, ValueError, RecursionError):
        return []
