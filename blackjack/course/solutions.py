"""Takes one task's solution out of a notebook, without running its panels, checks or games."""

import ast
import io
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path
from typing import Any

from blackjack.cells import Cell, as_python, cells_of, checked_in, defined_in, parse
from blackjack.course.course import Course
from blackjack.course.material import part_of, read_json
from blackjack.tutor.source import keep_lines
from blackjack.words import _

Statements = list[tuple[str, ast.stmt]]  # each with the name of its cell

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_FILLING = {"append", "extend", "insert", "add", "update", "remove", "pop", "sort", "reverse"}


class Solutions:
    def __init__(self, path: Path) -> None:
        self.path, self.number = path, part_of(path)
        self._cells = {
            f"<{path.name}, cell {number}>": cell
            for number, cell in enumerate(cells_of(read_json(path)), 1)
            if cell.is_code and not cell.is_teaching_note  # a note may show a wrong answer
        }
        self.defined = [name for cell in self._cells.values() for name in defined_in(cell.source)]
        self.checked = [name for cell in self._cells.values() for name in checked_in(cell.source)]

    @cached_property
    def _statements(self) -> Statements:
        statements = []
        for name, cell in self._cells.items():
            source = as_python(cell.source)
            statements += [(name, statement) for statement in parse(source)]
            keep_lines(name, source)
        return statements

    def cells_with(self, name: str) -> list[Cell]:
        return [cell for cell in self._cells.values() if name in defined_in(cell.source)]

    def load(self, name: str, statements: Statements | None = None) -> Any:
        """The function or class, after only those statements that it depends on."""
        names: dict[str, Any] = {"__name__": "solutions"}
        try:
            for source in self.cells_with(name):
                ast.parse(as_python(source.source))  # for its error, if Python cannot read it
            with redirect_stdout(io.StringIO()):
                for cell, statement in statements or self.needed_by(name):
                    exec(compile(ast.Module([statement], []), cell, "exec"), names)
        except Exception as error:
            raise failure_of(name, self.path, f"{type(error).__name__}: {error}") from None
        return names[name]

    def code_of(self, name: str) -> list[str]:
        """All that `load` would run, to tell whether a solution has changed."""
        return [ast.dump(statement) for _cell, statement in self.needed_by(name)]

    def needed_by(self, name: str) -> Statements:
        wanted = {name, "*"}
        while True:
            needed = [each for each in self._statements if _sets(each[1]) & wanted]
            used = {name for _cell, statement in needed for name in _uses(statement)}
            if used <= wanted:
                return needed
            wanted |= used


def require_passing(course: Course, name: str, solution: Any, path: Path) -> None:
    if not course.verdict(name, solution).passed:
        lines = course.check(name, solution).message.splitlines()
        lines = [line for line in lines if f'hint("{name}")' not in line]  # that is for students
        if course.known[name].module:
            lines.append(
                _(
                    "It is checked as the kit's task of that name. If it is a task of your own, "
                    "add tasks/{name}.py.",
                    name=name,
                )
            )
        raise failure_of(name, path, "\n".join(lines))


def failure_of(name: str, path: Path, reason: str) -> ValueError:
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
