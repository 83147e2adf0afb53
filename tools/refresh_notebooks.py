"""Runs the lessons and solutions, saves their outputs, and makes exercises/ anew, unrun.

A new exercise that its sheet lacks is added to the solution notebook first.
Run it as `python start.py notebooks`.
"""

import inspect
import os
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

from blackjack.classroom.handout.sheets import (
    BEGIN,
    END,
    Notebook,
    blank_sheet,
    has_been_edited,
    nbgrader_marks,
)
from blackjack.course.course import Course
from blackjack.course.folder import load_course
from blackjack.course.material import notebooks_in, read_notebook
from blackjack.tutor.exercise import Exercise

SUMMARY = "summary"  # the id of the cell that new tasks go in front of
# A sheet's own functions use the global generator. A seed in the sheet itself would deal every
# student the same game, so it is set here, before each table that uses them.
SEED = (
    "get_ipython().events.register('pre_run_cell', "
    "lambda cell: 'using=' in cell.raw_cell and __import__('random').seed(1))"
)


def run(notebook: Notebook, path: Path) -> None:
    print(f"Running {path.parent.name}/{path.name}", flush=True)
    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={SEED}"],
        resources={"metadata": {"path": path.parent}},
    )
    client.execute()
    # Keep only what is the same on every computer and every run.
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


def save(notebook: Notebook, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def add_new_tasks(course: Course, solution: Notebook) -> None:
    cells = solution.cells
    present = {cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells}
    for exercise in course.known.values():  # one without its cells counts as left out
        if (
            exercise.sheet == solution.metadata["blackjack"]["sheet"]
            and exercise.name not in present
        ):
            place = [cell.id for cell in cells].index(SUMMARY)
            cells[place:place] = task_cells(exercise)


def task_cells(exercise: Exercise) -> list[Notebook]:
    """The statement from the judge's docstring, the answer from `right`, and the check."""
    statement = inspect.getdoc(exercise.judge)
    if not statement or not inspect.isfunction(exercise.right):
        sys.exit(f"The exercise {exercise.name} needs a docstring, and a function as right=.")
    body = textwrap.dedent(inspect.getsource(exercise.right).partition(":\n")[2])
    answer = textwrap.indent(f"{BEGIN}\n{body}{END}", "    ")
    to_answer, to_test = nbgrader_marks(exercise.name), nbgrader_marks(f"test_{exercise.name}", 1)
    return [
        new_markdown_cell(f"## `{exercise.call}`\n\n{statement}"),
        new_code_cell(f"def {exercise.call}:\n{answer}", metadata={"nbgrader": to_answer}),
        new_code_cell(f"check({exercise.name})", metadata={"nbgrader": to_test}),
    ]


def refresh(course: Course, path: Path) -> None:
    notebook = read_notebook(path)
    is_solution = path.parent.name == "solutions"
    if is_solution:
        add_new_tasks(course, notebook)
    run(notebook, path)
    if is_solution:
        save(blank_sheet(notebook), course.folder / "exercises" / path.name)
    save(notebook, path)


def main() -> None:
    for path in notebooks_in("exercises"):
        if has_been_edited(read_notebook(path)):
            sys.exit(
                f"Somebody has typed in exercises/{path.name}, so it was not replaced. Move it "
                "to another folder and run this again. A sheet itself is edited in solutions/."
            )
    course = load_course()
    paths = notebooks_in("notebooks") + notebooks_in("solutions")
    # Each thread only waits for a kernel of its own.
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(partial(refresh, course), paths))


if __name__ == "__main__":
    main()
