"""Cuts cells into statements, so that a bad one costs nothing but itself."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from blackjack.cells import UNREADABLE, defined_in, names_read, names_set, parse_without_commands

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_MOST_JOINED = 40  # lines at the margin inside one statement, as in a long string


@dataclass(frozen=True)
class Statement:
    cell: int  # counted from 1
    line: int  # within the cell
    text: str
    tree: ast.stmt | None = None  # None if Python cannot read it
    error: BaseException | None = None

    @property
    def filename(self) -> str:
        return f"<cell {self.cell}>"

    @cached_property
    def defines(self) -> list[str]:
        return defined_in(self.text)

    @property
    def is_import(self) -> bool:
        return isinstance(self.tree, ast.Import | ast.ImportFrom)

    @property
    def uses(self) -> set[str]:
        return names_read(self.tree) if self.tree else set()

    @property
    def makes(self) -> set[str]:
        return names_set(self.tree) if self.tree else set(self.defines)


def statements_in(cells: list[str]) -> list[Statement]:
    return [each for number, cell in enumerate(cells, 1) for each in _of_cell(number, cell)]


def _of_cell(number: int, source: str) -> Iterator[Statement]:
    lines = source.split("\n")
    try:
        yield from _parse(number, lines, 0, len(lines))
    except UNREADABLE:
        yield from _piece_by_piece(number, lines)


def _piece_by_piece(number: int, lines: list[str]) -> Iterator[Statement]:
    """A statement starts at the margin. If a piece is unreadable, it may go on in the next."""
    ends = [n for n in range(1, len(lines)) if _starts_statement(lines, n)] + [len(lines)]
    start = 0
    while ends:
        errors = []
        for end in ends[:_MOST_JOINED]:
            try:
                yield from _parse(number, lines, start, end)
                break
            except UNREADABLE as error:
                errors.append(error)
        else:
            end = ends[0]
            text = "\n".join(lines[start:end]).strip()
            yield Statement(number, start + 1, text, error=_moved_down(errors[0], start))
        start, ends = end, ends[ends.index(end) + 1 :]


def _starts_statement(lines: list[str], n: int) -> bool:
    return bool(_STARTS_STATEMENT.match(lines[n])) and not lines[n - 1].startswith("@")


def _parse(number: int, lines: list[str], start: int, end: int) -> list[Statement]:
    tree = ast.increment_lineno(parse_without_commands(lines[start:end]), start)
    return [
        Statement(number, node.lineno, "\n".join(lines[node.lineno - 1 : node.end_lineno]), node)
        for node in tree.body
    ]


def _moved_down(error: BaseException, lines_above: int) -> BaseException:
    """Python counts the lines from the start of the piece, also in its own "on line 3"."""
    if isinstance(error, SyntaxError):
        error.lineno = (error.lineno or 1) + lines_above
        error.msg = re.sub(r"line (\d+)", lambda n: f"line {int(n[1]) + lines_above}", error.msg)
    return error
