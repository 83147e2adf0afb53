"""Runs a student's code as a notebook would, on top of a solved or a blank sheet."""

import itertools
import linecache
from functools import cache

from blackjack.course.folder import load_course
from blackjack.course.material import HOME, read_notebook

COURSE = load_course()
EXERCISES = COURSE.tasks
_cell_numbers = itertools.count()


def run_cell(source, names=None):
    names = {"__name__": "__main__"} if names is None else names
    filename = f"<cell {next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), names)
    return names


@cache
def definitions(sheet, folder="solutions"):
    """The sheet's imports, its `Suit` and its answers, by cell id."""
    cells = read_notebook(HOME / folder / f"sheet{sheet}.ipynb").cells
    return {
        cell.metadata.get("nbgrader", {}).get("grade_id", cell.id): cell.source
        for cell in cells
        if cell.cell_type == "code"
        and cell.source.startswith(("import", "def ", "class ", "### BEGIN"))
        if "class Pet" not in cell.source
    }


def solution(name):
    return definitions(EXERCISES[name].sheet)[name]


def sheet_with(name, *cells, folder="solutions"):
    """The names of the sheet that has this exercise, after these cells have been run too."""
    names = run_cell("")
    for source in (*definitions(EXERCISES[name].sheet, folder).values(), *cells):
        run_cell(source, names)
    return names


def edited(name, *changes):
    """The solution, with each (old, new) pair of texts replaced."""
    source = solution(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, (name, old)
        source = source.replace(old, new)
    return source
