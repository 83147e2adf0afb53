"""What a handout holds, and what it never replaces."""

import ast
import re
import tomllib
from pathlib import Path

import nbformat
import pytest
from course_helpers import add_cells, code_of, contents, edit, new_course, run_kit
from students import run_cell, sheet_with

from blackjack.classroom.handout.notebooks import as_files, student_notebooks
from blackjack.classroom.handout.package import student_kit
from blackjack.classroom.handout.sheets import blank_sheet
from blackjack.classroom.handout.writing import write_files
from blackjack.cli import main
from blackjack.course import material
from blackjack.course.folder import load_course
from blackjack.course.kit_sheets import kit_subject


def handout(*words):
    return main(["handout", *map(str, words)])


def test_students_get_no_answers_notes_outputs_or_counts():
    notebooks = student_notebooks(load_course())
    assert len(notebooks) == 7
    for notebook in notebooks.values():
        assert not re.search("BEGIN SOLUTION|Teaching note", nbformat.writes(notebook))
        assert not any(c.get("outputs") or c.get("execution_count") for c in notebook.cells)


@pytest.mark.parametrize(
    ("source", "blank"),
    [
        ("### BEGIN SOLUTION\ndef f():\n    return 1\n### END SOLUTION", "# YOUR CODE HERE"),
        (
            "def f():\n  # Begin solution \n  return 1\n  ##END SOLUTION",
            "def f():\n  # YOUR CODE HERE\n  raise NotImplementedError()",
        ),
        (
            "class A:\n  ### BEGIN SOLUTION\n  def f(self): pass\n  ### END SOLUTION",
            "class A:\n  # YOUR CODE HERE\n  pass",
        ),
    ],
)
def test_an_answer_is_blanked_however_its_marks_are_typed(source, blank):
    solution = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    assert blank_sheet(solution).cells[0].source == blank


@pytest.mark.parametrize("mark", ["=== {} ===", "**{}**", "__{}__", "<!-- {} -->", "{}"])
def test_a_written_answer_is_blanked_however_its_marks_are_typed(mark):
    lines = ["Why?", mark.format("BEGIN SOLUTION"), "Because.", mark.format("End solution")]
    solution = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("\n".join(lines))])
    assert blank_sheet(solution).cells[0].source == "Why?\nYOUR ANSWER HERE"


@pytest.mark.parametrize("source", ["end_solution = 1", "End solution steps with a full stop."])
def test_code_and_sentences_are_no_marks(source):
    solution = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    assert blank_sheet(solution).cells[0].source == source


@pytest.mark.parametrize("metadata", [{}, {"kernelspec": {"name": "mine", "display_name": "Mine"}}])
def test_a_sheet_asks_for_the_kernel_that_every_student_has(metadata):
    sheet = blank_sheet(nbformat.v4.new_notebook(metadata=metadata))
    assert sheet.metadata.kernelspec.name == "python3"
    assert sheet.metadata.language_info.name == "python"


def test_an_answer_without_its_first_end_mark_is_refused():
    source = "### BEGIN SOLUTION\na = 1\nb = None\n### BEGIN SOLUTION\nc = 1\n### END SOLUTION"
    with pytest.raises(ValueError, match="END SOLUTION"):
        blank_sheet(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))


def test_a_students_copy_has_no_marking_and_declares_what_it_imports():
    files = student_kit(load_course())
    assert not [path for path in files if re.search("collecting|running/|reports|grade_", path)]
    ours = tomllib.loads(material.read_text(material.HOME / "pyproject.toml"))
    theirs = tomllib.loads(files["pyproject.toml"].decode())
    dropped = set(ours["project"]["dependencies"]) - set(theirs["project"]["dependencies"])
    names = {re.match(r"[\w-]+", need)[0].replace("-", "_").lower() for need in dropped}
    imported = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for path in files
        if path.endswith(".py")
        for node in ast.walk(ast.parse(files[path]))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert "xlsxwriter" in names and not names & imported
    assert b"xlsxwriter" not in files["environment.yml"]


@pytest.mark.slow
def test_a_students_copy_says_that_it_cannot_mark_or_give_solutions(tmp_path):
    handout(tmp_path / "kit", "--parts", 2)
    done = run_kit(tmp_path / "kit", "handout", "x.zip", "--teacher", cwd=tmp_path)
    assert done.returncode == 2 and "none of the solutions" in done.stderr
    done = run_kit(tmp_path / "kit", "grade", "x.zip", "--out", "marks", cwd=tmp_path)
    assert done.returncode == 2 and "teacher's copy" in done.stderr


@pytest.mark.parametrize(("parts", "count"), [([2], 2), ([1, 3], 4), ([4], 1)])
def test_chosen_parts_have_no_dead_links(parts, count):
    notebooks = student_notebooks(load_course(), parts)
    assert len(notebooks) == count
    names = {Path(path).name for path in notebooks}
    for notebook in notebooks.values():
        links = re.findall(r"\]\([^)]*?(\w+\.ipynb)\)", nbformat.writes(notebook))
        assert set(links) <= names


def test_a_course_folder_has_the_guide_and_settings_that_work(tmp_path, capsys):
    assert handout(tmp_path, "--teacher") == 0
    assert "Using the course in" in capsys.readouterr().out
    for page in (tmp_path / "START.md", *tmp_path.glob("docs/*.md")):
        for link in re.findall(r"\]\(([^):#]+)[#)]", material.read_text(page)):
            assert (page.parent / link).exists(), (page, link)
    assert (tmp_path / "docs/marking.md").exists()
    assert list(load_course(tmp_path).tasks) == list(kit_subject().tasks)
    settings = tmp_path / "course.toml"
    settings.write_text(re.sub(r"# (\S+ = )", r"\1", material.read_text(settings)), "utf-8")
    course = load_course(tmp_path)
    assert course.worth("play_round") == 3 and course.scale and course.left_out and course.title


@pytest.mark.slow
def test_edits_reach_the_next_handout_but_typed_answers_do_not(tmp_path, monkeypatch, capsys):
    handout(tmp_path / "mine", "--teacher")
    monkeypatch.chdir(tmp_path / "mine")
    edit(Path("solutions/sheet2.ipynb"), "Write `new_deck()`", "Kindly write `new_deck()`")
    edit(Path("notebooks/2_deck_array.ipynb"), "# Lesson 2", "# Tuesday")
    edit(Path("exercises/sheet2.ipynb"), "# YOUR CODE HERE", "return 'my own try'")
    Path("notebooks/Untitled.ipynb").touch()
    assert handout("class", "--parts", 2) == 0
    said, files = capsys.readouterr().out, contents(Path("class"))
    assert b"Kindly" in files["exercises/sheet2.ipynb"] and b"[Tuesday" in files["START.md"]
    assert b"my own try" not in files["exercises/sheet2.ipynb"]
    assert "Untitled.ipynb is left out" in said and "sheet2.ipynb is left out" in said
    assert "does hold working versions" in said


def test_a_picture_goes_with_its_sheet_but_an_answer_key_does_not(tmp_path):
    add_cells(new_course(tmp_path), "## Look\n![cards](my%20cards.png)")
    for name in ("my cards.png", "key.txt"):
        (tmp_path / "solutions" / name).write_bytes(b"content")
    course = load_course(tmp_path)
    files = as_files(course, student_notebooks(course, [1]))
    assert [path for path in files if ".ipynb" not in path] == ["exercises/my cards.png"]


def test_a_kits_task_whose_edited_solution_fails_is_refused(tmp_path, capsys):
    edit(new_course(tmp_path) / "solutions/sheet2.ipynb", "[4] * 12", "[4] * 13")
    assert handout(tmp_path / "class.zip", "--course", tmp_path, "--parts", 2) == 2
    assert "solution of new_deck" in capsys.readouterr().err
    assert not (tmp_path / "class.zip").exists()


def test_a_task_whose_cells_were_deleted_is_named(tmp_path):
    edit(new_course(tmp_path) / "solutions/sheet2.ipynb", "def new_deck(", "def fresh_deck(")
    with pytest.raises(ValueError, match="no solution of new_deck.*leave_out"):
        student_notebooks(load_course(tmp_path), [2])


@pytest.mark.parametrize("name", kit_subject().tasks)
def test_a_task_that_is_left_out_takes_nothing_else_with_it(tmp_path, name):
    (tmp_path / "course.toml").write_text(f'leave_out = ["{name}"]', encoding="utf-8")
    course, number = load_course(tmp_path), kit_subject().tasks[name].sheet
    sheet = student_notebooks(course, [number])[f"exercises/sheet{number}.ipynb"]
    code = code_of(sheet)
    assert re.findall(r"^check\((\w+)\)", code, re.M) == [t.name for t in course.tasks_of(number)]
    assert not re.search(rf"^(def|class) {name}\b", code, re.M) and f"progress({number})" in code
    if any(getattr(node, "id", "") == name for node in ast.walk(ast.parse(code))):
        assert name in run_cell(code.partition("\n")[0])


def test_a_sheet_without_tasks_is_not_handed_out(tmp_path):
    names = [task.name for task in load_course().tasks_of(4)]
    (tmp_path / "course.toml").write_text(f"leave_out = {names}", encoding="utf-8")
    assert "sheet4" not in str(student_notebooks(load_course(tmp_path)))


@pytest.mark.parametrize("target", ["class.zip", "class"])
def test_nothing_is_replaced(tmp_path, target):
    mine = tmp_path / ("class.zip" if target == "class.zip" else "class/b")
    mine.parent.mkdir(exist_ok=True)
    mine.write_bytes(b"my work")
    with pytest.raises(ValueError, match="exists already"):
        write_files(tmp_path / target, {"a": b"new", "b": b"new"})
    assert list(contents(tmp_path).values()) == [b"my work"]


@pytest.mark.parametrize("target", ["new/class.zip", "new/class"])
def test_a_full_disk_leaves_nothing_in_the_way(tmp_path, monkeypatch, target):
    def fill_disk(path, content):
        path.touch()
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    with pytest.raises(OSError, match="No space"):
        write_files(tmp_path / target, {"folder/a": b"new"})
    assert not list(tmp_path.iterdir())


def test_an_unknown_part_or_course_is_refused(tmp_path, capsys):
    assert handout(tmp_path / "x.zip", "--parts", 5) == 2
    assert "only the parts 1, 2, 3, 4" in capsys.readouterr().err
    assert handout(tmp_path / "x.zip", "--course", tmp_path) == 2
    assert "not a course folder" in capsys.readouterr().err


@pytest.mark.slow
def test_an_nbgrader_test_cell_has_its_points_and_raises_unless_it_has_passed(tmp_path):
    (tmp_path / "course.toml").write_text("[points]\nwinner = 2.5", encoding="utf-8")
    handout(tmp_path / "out", "--format", "nbgrader", "--parts", 1, "--course", tmp_path)
    source = material.read_notebook(tmp_path / "out/source/sheet1/sheet1.ipynb")
    assert "Teaching note" not in nbformat.writes(source)
    test = next(cell for cell in source.cells if "check(winner)" in cell.get("source")[:25])
    assert test.metadata.nbgrader.points == 2.5
    assert run_cell(test.source, sheet_with("winner"))["checked"].passed
    with pytest.raises(AssertionError):
        run_cell(test.source, sheet_with("winner", folder="exercises"))
