"""Cuts cells into statements, so that a bad one costs nothing but itself."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

_MAGIC = re.compile(r"(\s*)(?:[%!?]|[\w, ]+= *[%!]|[\w.]+\?+\s*$|(?:pip|conda) install )")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_PYTHON_MAGICS = ("time", "timeit", "capture", "prun")  # the rest of their cell is Python
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
_MOST_JOINED = 40  # lines at the margin inside one statement, as in a long string
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    cell: int  # counted from 1
    line: int  # within the cell
    text: str
    tree: ast.stmt | None = None  # None if Python cannot read it
    error: str = ""

    @property
    def filename(self) -> str:
        return f"<cell {self.cell}>"

    @property
    def defines(self) -> list[str]:
        return _DEFINITION.findall(self.text)

    @property
    def place(self) -> str:
        return f"cell {self.cell}, line {self.line} ({self.text.splitlines()[0].strip()[:50]})"


def statements_in(cells: list[str]) -> list[Statement]:
    return [each for number, cell in enumerate(cells, 1) for each in _of_cell(number, cell)]


def _of_cell(number: int, source: str) -> Iterator[Statement]:
    magic = _CELL_MAGIC.match(source)
    if magic and magic[1] not in _PYTHON_MAGICS:
        return
    lines = source.split("\n")
    # Jupyter forgives a cell that starts with an indent.
    first = next((line for line in lines if line.strip()), "")
    lines = [line.removeprefix(first.removesuffix(first.lstrip())) for line in lines]
    try:
        yield from _parse(number, lines, 0, len(lines))
    except _UNREADABLE:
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
            except _UNREADABLE as error:
                errors.append(error)
        else:
            end = ends[0]
            text = "\n".join(lines[start:end]).strip() or "(invisible characters)"
            yield Statement(number, start + 1, text, error=describe(errors[0], start))
        start, ends = end, ends[ends.index(end) + 1 :]


def _starts_statement(lines: list[str], n: int) -> bool:
    return bool(_STARTS_STATEMENT.match(lines[n])) and not lines[n - 1].startswith("@")


def _parse(number: int, lines: list[str], start: int, end: int) -> list[Statement]:
    tree = ast.increment_lineno(_without_magics(lines[start:end]), start)
    return [
        Statement(number, node.lineno, "\n".join(lines[node.lineno - 1 : node.end_lineno]), node)
        for node in tree.body
    ]


def _without_magics(lines: list[str]) -> ast.Module:
    """Only a line that Python refuses is taken for a magic: `% 2` may go on from the line above."""
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            n = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.match(lines[n])):
                raise
            lines[n] = magic[1] + "pass"


def describe(error: BaseException, lines_above: int = 0) -> str:
    if isinstance(error, SyntaxError):
        # Python's own "on line 3" counts from the start of the piece.
        said = re.sub(r"line (\d+)", lambda n: f"line {int(n[1]) + lines_above}", str(error.msg))
        return f"has a syntax error in line {(error.lineno or 1) + lines_above}: {said}"
    try:
        said = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))[:150]
    except Exception:
        said = ""
    return f"raises {type(error).__name__}: {said}".removesuffix(": ")
