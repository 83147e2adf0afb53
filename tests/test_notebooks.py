"""What nbval cannot see: stale sheets, leaked answers, dead links, and starting in the middle."""

import ast
import re
import runpy
from dataclasses import replace
from itertools import pairwise

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from students import run_cell

from blackjack.classroom.handout.sheets import BEGIN, blank_sheet, has_been_edited, is_teaching_note
from blackjack.course.course import SHEET_FORMAT
from blackjack.course.folder import load_course
from blackjack.course.material import notebooks_in, read_notebook
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import compare

COURSE = load_course()
HOME = COURSE.folder
LESSONS, BLANKS, SOLUTIONS = map(notebooks_in, ("notebooks", "exercises", "solutions"))
PREDICTS = re.compile(r"predict(_loop)?\(")
every_sheet = pytest.mark.parametrize("number", COURSE.sheets)


def each_of(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def sheet(folder, number):
    return read_notebook(HOME / folder / f"sheet{number}.ipynb")


def code_cells(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def periods(path):
    """The cells of each period, by its number."""
    cells = read_notebook(path).cells
    starts = [n for n, cell in enumerate(cells) if "period-start" in cell.metadata.get("tags", [])]
    return {
        int(re.match(r"# Period (\d+): ", cells[start].source)[1]): cells[start:end]
        for start, end in pairwise([*starts, len(cells)])
    }


def each_period_of(paths):
    cases = [pytest.param(p, n, id=f"{p.stem}-period{n}") for p in paths for n in periods(p)]
    return pytest.mark.parametrize(("path", "period"), cases)


def verdicts(outputs):
    return [shown.text.splitlines()[0] for source, shown in outputs if source.startswith("check(")]


def headlines(cells):
    checks = [cell for cell in code_cells(cells) if cell.source.startswith("check(")]
    return [cell.outputs[0].data["text/plain"].splitlines()[0] for cell in checks]


def test_three_lessons_and_four_sheets():
    assert (len(LESSONS), len(BLANKS), len(SOLUTIONS)) == (3, 4, 4)


@each_of(LESSONS + SOLUTIONS)
def test_it_was_run_from_top_to_bottom_and_keeps_its_outputs(path):
    cells = code_cells(read_notebook(path).cells)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        last = ast.parse(cell.source).body[-1:]
        if last and isinstance(last[0], ast.Expr) and "start_notebook(" not in cell.source:
            assert cell.outputs, cell.source
        if re.search(r"plot_\w+\(", cell.source):
            assert any("image/png" in output.get("data", {}) for output in cell.outputs)


@each_of(LESSONS + BLANKS + SOLUTIONS)
def test_its_links_work(path):
    text = "\n".join(cell.source for cell in read_notebook(path).cells)
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", text)
    assert all((path.parent / link).exists() for link in links)
    assert links or path.name == "sheet4.ipynb"


@every_sheet
def test_the_exercise_is_its_solution_without_answers_notes_and_outputs(number):
    solution, blank = sheet("solutions", number), sheet("exercises", number)
    assert blank.cells == blank_sheet(solution).cells, "run: python start.py notebooks"
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(blank.cells))
    assert blank.metadata.blackjack.format == SHEET_FORMAT
    assert not has_been_edited(blank)
    assert sum(map(is_teaching_note, solution.cells)) >= 5
    assert not re.search(f"{BEGIN}|Teaching note", nbformat.writes(blank))


@every_sheet
def test_every_task_of_a_solution_passed(number):
    expected = [f"{task.name}: passed" for task in COURSE.tasks_of(number)]
    assert headlines(sheet("solutions", number).cells) == expected


@pytest.mark.slow
@every_sheet
def test_a_blank_sheet_runs_clean_and_nothing_is_started(number, shared_kernel):
    outputs = shared_kernel.run_notebook(sheet("exercises", number).cells)
    assert verdicts(outputs) == [f"{task.name}: not started" for task in COURSE.tasks_of(number)]


@pytest.mark.slow
@each_period_of(LESSONS)
def test_a_period_of_a_lesson_needs_nothing_from_above(path, period, shared_kernel):
    (first, _shown), *_rest = shared_kernel.run_notebook(periods(path)[period])
    assert "blackjack.start_notebook()" in first


@pytest.mark.slow
@each_period_of(SOLUTIONS)
def test_a_period_of_a_sheet_works_after_the_answers_above_are_run_again(
    path, period, shared_kernel
):
    earlier = [cell for n, cells in periods(path).items() if n < period for cell in cells]
    today = [cell for cell in periods(path)[period] if not is_teaching_note(cell)]
    if earlier:
        assert "*Kernel > Restart Kernel and Run up to Selected Cell*" in today[0].source
    # What only shows something is left out, which saves time and can only make it harder.
    above = [cell for cell in code_cells(earlier) if not cell.outputs or "class " in cell.source]
    outputs = shared_kernel.run_notebook(above + today)
    assert f"start_notebook(sheet={path.stem[-1]})" in outputs[0][0]
    assert all(line.endswith(": passed") for line in verdicts(outputs))


@each_of(LESSONS + BLANKS)
def test_what_asks_for_a_prediction_takes_it_and_has_a_reason(path):
    cells = read_notebook(path).cells
    for number, cell in enumerate(cells):
        if "**Predict" in cell.source:
            assert any(PREDICTS.search(each.source) for each in cells[number + 1 : number + 3])
        if cell.cell_type == "code" and PREDICTS.search(cell.source):
            assert cells[number + 1].source.startswith("<details>")


@pytest.mark.slow
@each_of([*LESSONS, SOLUTIONS[3]])
def test_a_prediction_is_kept_when_shift_enter_runs_its_cell_again(path, shared_kernel):
    cells = []
    for cell in code_cells(read_notebook(path).cells):
        if PREDICTS.search(cell.source):
            *above, last = cell.source.splitlines()
            again = new_code_cell("\n".join([*above, f"made.append({last})"]))
            compare_both = new_code_cell("assert made[0] is made[1]")
            cells += [new_code_cell("made = []"), again, again, compare_both]
        elif not re.search(r"plot_|experiment\(|play_panel\(|check\(|progress\(", cell.source):
            cells.append(cell)
    assert sum("assert made" in source for source, _shown in shared_kernel.run_notebook(cells)) >= 5


def test_the_guides_plan_names_exactly_the_marked_places():
    guide = (HOME / "docs" / "teaching.md").read_text(encoding="utf-8")
    planned = {
        (int(period), place)
        for period, row in re.findall(r"^\| (\d+) \|(.*)", guide, re.M)
        for place in re.findall(r"\*\*((?:lesson|sheet) \d)\*\*", row)
    }
    marked = {
        (period, f"{kind} {number}")
        for kind, paths in (("lesson", LESSONS), ("sheet", BLANKS))
        for number, path in enumerate(paths, 1)
        for period in periods(path)
    }
    assert planned == marked


def test_the_simulation_confirms_the_figure_that_it_is_offered_for():
    cells = read_notebook(LESSONS[2]).cells
    exact = next(cell for cell in cells if "odds = blackjack.exact_odds(" in cell.source)
    chart = next(cell for cell in cells if "plot_simulation(" in cell.source)
    figure = exact.outputs[0].data["text/plain"]
    names = {}
    exec(f"import blackjack\nax = {chart.source}", names)
    assert names["ax"].lines[0].get_ydata()[-1] == pytest.approx(float(figure), abs=0.2)
    assert figure in cells[cells.index(chart) + 1].source


def test_the_outline_of_a_round_is_text_and_holds_none_of_its_logic():
    cell = next(cell for cell in sheet("exercises", 1).cells if "____" in cell.source)
    outline = re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1]
    calls = {node.func.id for node in ast.walk(ast.parse(outline)) if isinstance(node, ast.Call)}
    assert (cell.cell_type, calls) == ("markdown", {"print"})


def test_the_cell_for_the_whole_program_holds_only_a_comment():
    cell = next(cell for cell in sheet("exercises", 3).cells if cell.id == "answer-my_blackjack")
    assert cell.source.startswith("#") and not ast.parse(cell.source).body


def test_an_answer_without_marks_is_refused():
    solution = sheet("solutions", 1)
    cell = next(cell for cell in solution.cells if BEGIN in cell.source)
    cell.source = cell.source.replace(BEGIN, "")
    with pytest.raises(ValueError, match="random_card"):
        blank_sheet(solution)


def right_is_face(card: int) -> bool:
    return card > 10


def test_refreshing_adds_the_cells_of_a_new_task_once():
    @exercise("is_face(card)", sheet=1, right=right_is_face, hints=[])
    def is_face(trial):
        """Is it a Jack, Queen or King?"""
        compare(trial, [(10,), (11,)], [])

    course = replace(COURSE, known={**COURSE.known, "is_face": is_face})
    add_new_tasks = runpy.run_path(str(HOME / "tools" / "refresh_notebooks.py"))["add_new_tasks"]
    solution = sheet("solutions", 1)
    add_new_tasks(course, solution)
    add_new_tasks(course, solution)
    states = []
    for notebook in (solution, blank_sheet(solution)):
        text, answer, check = (cell.source for cell in notebook.cells if "is_face" in cell.source)
        assert text.endswith("Is it a Jack, Queen or King?") and check == "check(is_face)"
        states.append(course.verdict("is_face", run_cell(answer)["is_face"]).state)
    assert states == ["passed", "not started"]
