"""Fits a solution notebook to its course: every task has a check, and none is left over."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import nbformat

from blackjack.cells import checked_in, defined_in
from blackjack.classroom.handout.questions import add_answer_cells
from blackjack.classroom.handout.sheets import (
    BEGIN,
    Notebook,
    is_teaching_note,
    language_of,
    nbgrader_marks,
    with_tidy_marks,
    without_outputs,
)
from blackjack.course import material
from blackjack.course.course import SHEET_FORMAT, Course
from blackjack.course.task_data import has_secret_inputs
from blackjack.tutor.exercise import Exercise
from blackjack.words import _, speaking

_IMPORTS_CHECK = re.compile(r"^from blackjack import (\([^)]*|.*)(\bcheck\b|\*)", re.MULTILINE)
_IMPORT = re.compile(r"^from blackjack import (\([^)]*|[^#\n]*)", re.MULTILINE)
_START = """from blackjack import check, hint, progress, start_notebook

start_notebook(sheet={sheet})"""


def fitted(course: Course, path: Path) -> Notebook:
    """A teacher writes only text and code. The metadata and a missing check are added here."""
    solution = without_outputs(material.read_notebook(path))
    if solution.nbformat_minor < 5:  # as Colab saves it: its cells have no ids
        solution = nbformat.v4.upgrade(solution)
    add_answer_cells(solution, course, path)
    label = solution.metadata.setdefault("blackjack", {})
    label["sheet"] = material.part_of(path)
    tasks = course.tasks_of(label["sheet"], label.setdefault("format", SHEET_FORMAT))
    if course.is_own:  # marking must know what this sheet had, whatever the course becomes
        label["points"] = course.points_of(label["sheet"], label["format"])
    left_out = [course.known[name] for name in course.known if name in course.left_out]
    for task in left_out:
        if task.sheet == label["sheet"]:
            _leave_out(solution, task, [each.name for each in tasks])
    for task in tasks:
        _mark_cells(solution, task, course.worth(task.name), path)
    if tasks and not any(_IMPORTS_CHECK.search(cell.source) for cell in _code(solution)):
        start = _START.format(sheet=label["sheet"])  # a new sheet of the teacher's may lack it
        place = int(solution.cells[0].cell_type == "markdown")
        solution.cells.insert(place, nbformat.v4.new_code_cell(start, id="start-notebook"))
    _require_free_names(solution, tasks, path)
    for name in {name for cell in _code(solution) for name in checked_in(cell.source)}:
        if name not in course.tasks:
            raise ValueError(
                _("{file} checks {name}, but there is no tasks/{name}.py.", file=path, name=name)
            )
    return solution


def _require_free_names(solution: Notebook, tasks: list[Exercise], path: Path) -> None:
    """The answer would take the place of the kit's function, or the kit's that of the answer."""
    imports = " ".join(names for cell in _code(solution) for names in _IMPORT.findall(cell.source))
    for name in sorted({task.name for task in tasks} & set(re.findall(r"\w+", imports))):
        message = _(
            "{file} imports the kit's {name}, and has a task of that name. Give yours another.",
            file=path,
            name=name,
        )
        raise ValueError(message)


def unchecked_answers(course: Course, path: Path) -> list[str]:
    """The functions that students would have to write, but that no task checks."""
    cells = [
        each
        for each in _code(material.read_notebook(path))
        if BEGIN in with_tidy_marks(each.source)
    ]
    defined = [defined_in(cell.source) for cell in cells]
    return [names[-1] for names in defined if names and course.known.keys().isdisjoint(names)]


def start_cells(notebook: Notebook) -> list[Any]:
    """The cells that a fresh kernel starts from: the first, and one for each period."""
    code = _code(notebook)
    return [cell for cell in code if "start_notebook(" in cell.source] or code[:1]


def _code(notebook: Notebook) -> list[Any]:
    return [c for c in notebook.cells if c.cell_type == "code" and not is_teaching_note(c)]


def _defining(notebook: Notebook, name: str) -> list[Any]:
    return [cell for cell in _code(notebook) if name in defined_in(cell.source)]


def _mark_cells(solution: Notebook, task: Exercise, points: float, path: Path) -> None:
    name = task.name
    answers = _defining(solution, name)
    if not answers:
        raise ValueError(
            _(
                "{file} has no solution of {name}. To drop the task, add it to leave_out in "
                "course.toml.",
                file=path,
                name=name,
            )
        )
    marked = [cell for cell in answers if "SOLUTION" in cell.source.upper()]
    answer = (marked or answers)[-1]
    answer.metadata["nbgrader"] = nbgrader_marks(name)
    checks = [cell for cell in _code(solution) if name in checked_in(cell.source)]
    check = next((cell for cell in checks if cell is not answer), None)
    if check is None:
        check = nbformat.v4.new_code_cell(f"check({name})", id=f"check-{answer.id}"[:64])
        solution.cells.insert(solution.cells.index(answer) + 1, check)
    check.metadata["nbgrader"] = nbgrader_marks(f"test_{name}", points)
    if has_secret_inputs(task):
        with speaking(language_of(solution)):
            told = _("Marking tries more inputs than this check. Solve the task for any input.")
        note = nbformat.v4.new_markdown_cell(told, id=f"more-{answer.id}"[:64])
        solution.cells.insert(solution.cells.index(check), note)
    for cell in solution.cells:
        # A cell that was copied from another task's brings that task's metadata along.
        is_copy = cell is not answer and cell is not check
        if is_copy and cell.metadata.get("nbgrader", {}).get("grade_id") in (name, f"test_{name}"):
            del cell.metadata["nbgrader"]


def _leave_out(solution: Notebook, task: Exercise, others: list[str]) -> None:
    name = task.name
    for answer in _defining(solution, name):
        if answer in solution.cells:
            gone = _section(solution, answer, others)
            solution.cells = [cell for cell in solution.cells if cell not in gone]
    solution.cells = [cell for cell in solution.cells if checked_in(cell.source) != [name]]
    mention = re.compile(rf"\b{name}\b")
    for cell in solution.cells:
        cell.source = re.sub(r"using=\[([\w, ]*)\]", lambda found: _using(found, name), cell.source)
        if others:
            cell.source = cell.source.replace(f'hint("{name}")', f'hint("{others[0]}")')
    if not any(mention.search(cell.source) for cell in solution.cells):
        return
    module = getattr(task.right, "__module__", "")
    if task.module and module.startswith(task.module) and task.right.__name__ == name:
        for cell in start_cells(solution):  # the other tasks may rely on it: give them the kit's
            cell.source = f"from {module} import {name}\n{cell.source}"
        return
    needed = [cell for other in others for cell in _defining(solution, other)]
    call = re.compile(rf"\b{name}\(|\({name}\b")
    users = [cell for cell in _code(solution) if call.search(cell.source) and cell not in needed]
    solution.cells = [cell for cell in solution.cells if cell not in users]


def _using(found: re.Match[str], left_out: str) -> str:
    return f"using=[{', '.join(n for n in re.findall(r'[^, ]+', found[1]) if n != left_out)}]"


def _section(solution: Notebook, answer: Any, others: Collection[str]) -> list[Any]:
    """From the heading above the answer to the next one, but without another task's cells."""
    cells = solution.cells
    headings = [
        place
        for place, cell in enumerate(cells)
        if cell.cell_type == "markdown" and cell.source.startswith("#")
    ]
    answers = [cells.index(cell) for name in others for cell in _defining(solution, name)]
    here = cells.index(answer)
    start = max((place for place in headings if 0 < place < here), default=here)
    if any(start < place < here for place in answers) or start == here:
        start = _with_its_text(cells, here)
    end = min((place for place in headings if place > here), default=here + 1)
    end = min([end, *(_with_its_text(cells, place) for place in answers if place > here)])
    return [cell for cell in cells[start:end] if cell not in start_cells(solution)]


def _with_its_text(cells: list[Any], answer: int) -> int:
    return answer - 1 if answer > 1 and cells[answer - 1].cell_type == "markdown" else answer
