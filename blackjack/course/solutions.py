"""Takes one task's solution out of a notebook, without running its panels, checks or games."""

import ast
import io
import linecache
import re
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from blackjack.course.course import Course
from blackjack.course.material import read_json
from blackjack.words import _

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_FILLING = {"append", "extend", "insert", "add", "update", "remove", "pop", "sort", "reverse"}


class Solutions:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._statements: list[tuple[str, ast.stmt]] = []  # each with the name of its cell
        self._broken: list[tuple[str, SyntaxError]] = []
        for number, cell in enumerate(read_json(path).get("cells", []), 1):
            is_note = "teaching-note" in cell.get("metadata", {}).get("tags", [])
            if cell.get("cell_type") == "code" and not is_note:  # a note may show a wrong answer
                self._read(f"<{path.name}, cell {number}>", "".join(cell["source"]))

    def _read(self, cell: str, source: str) -> None:
        if re.search(r"^\s*[%!][a-z%]", source, re.MULTILINE):
            from IPython.core.inputtransformer2 import TransformerManager  # slow to load

            source = TransformerManager().transform_cell(source)
        try:
            self._statements += [(cell, statement) for statement in ast.parse(source).body]
        except SyntaxError as error:
            self._broken.append((source, error))
        linecache.cache[cell] = (len(source), None, source.splitlines(keepends=True), cell)

    def defines(self, name: str) -> bool:
        for source, error in self._broken:
            if re.search(rf"^\s*(def|class) +{name}\b", source, re.MULTILINE):
                raise self._failure(name, error)
        return name in self.defined

    @property
    def defined(self) -> list[str]:
        return [each.name for _cell, each in self._statements if isinstance(each, _DEFINITIONS)]

    def load(self, name: str) -> Any:
        """The function or class, after only those statements that it depends on."""
        names: dict[str, Any] = {"__name__": "solutions"}
        try:
            with redirect_stdout(io.StringIO()):
                for cell, statement in self._needed_by(name):
                    exec(compile(ast.Module([statement], []), cell, "exec"), names)
        except Exception as error:
            raise self._failure(name, error) from None
        return names[name]

    def code_of(self, name: str) -> list[str]:
        """All that `load` would run, to tell whether a solution has changed."""
        return [ast.dump(statement) for _cell, statement in self._needed_by(name)]

    def _needed_by(self, name: str) -> list[tuple[str, ast.stmt]]:
        wanted = {name, "*"}
        while True:
            needed = [each for each in self._statements if _sets(each[1]) & wanted]
            used = {name for _cell, statement in needed for name in _uses(statement)}
            if used <= wanted:
                return needed
            wanted |= used

    def _failure(self, name: str, error: Exception) -> ValueError:
        return _failure(name, self.path, f"{type(error).__name__}: {error}")


def require_passing(course: Course, name: str, solution: Any, path: Path) -> None:
    if not course.verdict(name, solution).passed:
        lines = course.check(name, solution).message.splitlines()
        # The last line offers a hint, which is for students.
        raise _failure(name, path, "\n".join(lines[:-1]))


def _failure(name: str, path: Path, reason: str) -> ValueError:
    headline = _("The solution of {name} in {file} fails.", name=name, file=path)
    return ValueError(f"{headline}\n{reason}")


def _sets(node: ast.AST) -> set[str]:
    """The names that a statement makes or fills. Games stand under `if` or `while`: not those."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.For):
        inner = [each for each in ast.walk(node) if isinstance(each, ast.stmt) and each is not node]
        return {name for statement in inner for name in _sets(statement)}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _sets(target)}
    if isinstance(node, ast.AugAssign | ast.AnnAssign):
        return _sets(node.target)
    if isinstance(node, ast.Tuple):
        return {name for each in node.elts for name in _sets(each)}
    if isinstance(node, ast.Subscript | ast.Attribute):
        return _sets(node.value)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        fills = isinstance(method, ast.Attribute) and method.attr in _FILLING
        return _sets(method) if fills else set()
    return {node.id} if isinstance(node, ast.Name) else set()


def _uses(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, _DEFINITIONS):
        own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return {node.id for node in names} - own
