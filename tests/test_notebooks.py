"""What nbval cannot see: stripped outputs, stale sheets, leaked answers, dead links."""

import ast
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from blackjack.classroom.handout.sheets import BEGIN, blank_sheet, has_been_edited, is_teaching_note
from blackjack.course.material import HOME, notebooks_in, read_notebook
from blackjack.course.tasks import SHEETS, exercises_of

NOTEBOOKS = [
    path for each in ("notebooks", "exercises", "solutions") for path in notebooks_in(each)
]
every_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.name}"
)


def sheet(folder, number):
    return read_notebook(HOME / folder / f"sheet{number}.ipynb")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_three_lessons_and_four_sheets():
    assert [path.parent.name for path in NOTEBOOKS] == (
        ["notebooks"] * 3 + ["exercises"] * 4 + ["solutions"] * 4
    )


@every_notebook
def test_it_was_run_from_top_to_bottom_and_keeps_its_outputs(path):
    cells = code_cells(read_notebook(path))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        if any(isinstance(last, ast.Expr) for last in ast.parse(cell.source).body[-1:]):
            assert cell.outputs, cell.source
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert len(pictures) == len(re.findall(r"plot_\w+\(", cell.source))


@every_notebook
def test_its_links_work(path):
    text = "\n".join(cell.source for cell in read_notebook(path).cells)
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", text)
    assert all((path.parent / link).exists() for link in links)
    assert links or path.name == "sheet4.ipynb"


@pytest.mark.parametrize("number", SHEETS)
def test_the_exercise_is_its_solution_without_answers_and_notes(number):
    def content(notebook):
        return [(cell.source, cell.metadata) for cell in notebook.cells]

    solution, exercise = sheet("solutions", number), sheet("exercises", number)
    assert content(exercise) == content(blank_sheet(solution)), "run: python start.py notebooks"
    assert not has_been_edited(exercise)
    assert sum(map(is_teaching_note, solution.cells)) >= 5
    assert not re.search(f"{BEGIN}|Teaching note", nbformat.writes(exercise))


@pytest.mark.parametrize(
    ("folder", "state"), [("solutions", "passed"), ("exercises", "not started")]
)
@pytest.mark.parametrize("number", SHEETS)
def test_every_task_has_a_check_with_the_right_state(number, folder, state):
    cells = [c for c in code_cells(sheet(folder, number)) if c.source.startswith("check(")]
    headlines = [cell.outputs[0].data["text/plain"].splitlines()[0] for cell in cells]
    assert headlines == [f"{exercise.name}: {state}" for exercise in exercises_of(number)]


def test_an_answer_without_marks_is_refused():
    solution = sheet("solutions", 1)
    cell = next(cell for cell in solution.cells if BEGIN in cell.source)
    cell.source = cell.source.replace(BEGIN, "")
    with pytest.raises(ValueError, match="random_card"):
        blank_sheet(solution)


def test_the_example_of_the_docs_adds_an_exercise(tmp_path):
    for folder in ("blackjack", "solutions", "tools"):
        shutil.copytree(
            HOME / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    page = (HOME / "docs" / "adding-an-exercise.md").read_text(encoding="utf-8")
    with (tmp_path / "blackjack/course/tasks/sheet1.py").open("a", encoding="utf-8") as module:
        module.write(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    script = (
        "from tools.refresh_notebooks import *; from blackjack import check\n"
        "sheet = read_notebook(HOME / 'solutions/sheet1.ipynb'); add_new_tasks(sheet)\n"
        "answer, blank = ([c for c in s.cells if 'def is_face' in c.source][0].source"
        " for s in (sheet, blank_sheet(sheet)))\n"
        "for source in (answer, blank): exec(source); print(check(is_face).state)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["passed", "not started"], done.stderr
