"""Handouts and `blackjack lab`, from the checkout and from a wheel."""

import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from students import run_cell, sheet_with

from blackjack.classroom.lab import prepare
from blackjack.cli import main
from blackjack.course import material

SECRETS = (b"BEGIN SOLUTION\\n", b"**Teaching note", b"def play_one_round")


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def holds_answers(files):
    return any(s in data for name, data in files.items() if ".ipynb" in name for s in SECRETS)


def run_kit(folder, *words, cwd):
    """The `blackjack` command of the copy in `folder`."""
    script = f"import sys; sys.path.insert(0, {str(folder)!r}); import blackjack.__main__ as m"
    command = [sys.executable, "-c", f"{script}; sys.exit(m.main())", *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    wheel = next(
        WheelBuilder(str(material.HOME)).build(directory=str(folder), versions=["standard"])
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_an_installed_kit_hands_out_the_same_files_without_solutions(installed, tmp_path):
    assert run_kit(installed, "handout", "wheel.zip", cwd=tmp_path).returncode == 0
    assert main(["handout", str(tmp_path / "checkout.zip")]) == 0
    files = contents(tmp_path / "wheel.zip")
    assert files == contents(tmp_path / "checkout.zip")
    assert sum(name.endswith(".ipynb") for name in files) == 7 and not holds_answers(files)
    assert {"start.py", "pyproject.toml", "environment.yml", "blackjack/views/panel.css"} < set(
        files
    )


def test_the_teachers_copy_has_the_solutions(installed, tmp_path):
    run_kit(installed, "handout", "teacher.zip", "--teacher", cwd=tmp_path)
    assert holds_answers(contents(tmp_path / "teacher.zip"))


@pytest.mark.parametrize(("parts", "count"), [(["2"], 2), (["1,3"], 4), (["4"], 1)])
def test_chosen_parts_have_no_dead_links(tmp_path, parts, count):
    assert main(["handout", str(tmp_path), "--parts", *parts]) == 0
    notebooks = list(tmp_path.rglob("*.ipynb"))
    assert len(notebooks) == count
    for page in (tmp_path / "START.md", *notebooks):
        for link in re.findall(r"\]\(([^)]+\.ipynb)\)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists()


def test_a_students_copy_cannot_give_solutions(tmp_path):
    main(["handout", str(tmp_path / "kit")])
    done = run_kit(tmp_path / "kit", "handout", "x.zip", "--teacher", cwd=tmp_path)
    assert done.returncode == 2 and "none in its solutions" in done.stderr


def test_answers_typed_into_the_teachers_own_sheet_are_not_handed_out(tmp_path):
    main(["handout", str(tmp_path / "kit"), "--teacher"])
    sheet = tmp_path / "kit/exercises/sheet1.ipynb"
    sheet.write_bytes(sheet.read_bytes().replace(b"# YOUR CODE HERE", b"return 'mine'"))
    run_kit(tmp_path / "kit", "handout", "class.zip", cwd=tmp_path)
    assert b"mine" not in contents(tmp_path / "class.zip")["exercises/sheet1.ipynb"]


@pytest.mark.parametrize("target", ["class.zip", "class"])
def test_nothing_is_replaced(tmp_path, capsys, target):
    mine = tmp_path / ("class.zip" if target == "class.zip" else "class/exercises/sheet2.ipynb")
    mine.parent.mkdir(parents=True, exist_ok=True)
    mine.write_bytes(b"my work")
    assert main(["handout", str(tmp_path / target)]) == 2
    assert "exists already" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"my work"]


def test_an_unknown_part_is_refused(tmp_path, capsys):
    assert main(["handout", str(tmp_path / "x.zip"), "--parts", "5"]) == 2
    assert "only the parts 1, 2, 3, 4" in capsys.readouterr().err


def test_an_nbgrader_test_cell_raises_unless_the_task_has_passed(tmp_path):
    main(["handout", str(tmp_path), "--format", "nbgrader", "--parts", "1"])
    source = material.read_notebook(tmp_path / "source/sheet1/sheet1.ipynb")
    assert "Teaching note" not in nbformat.writes(source)
    test = next(cell.source for cell in source.cells if "check(winner)" in cell.source)
    assert run_cell(test, sheet_with("winner"))["checked"].passed
    with pytest.raises(AssertionError):
        run_cell(test, sheet_with("winner", folder="exercises"))


def test_lab_copies_what_is_missing_and_keeps_existing_work(tmp_path):
    mine = tmp_path / "exercises/sheet1.ipynb"
    mine.parent.mkdir()
    mine.write_bytes(b"my work")
    folder, lesson = prepare(tmp_path)
    assert (folder / lesson).name == "1_random_card.ipynb" and mine.read_bytes() == b"my work"
    assert len(list(tmp_path.rglob("*.ipynb"))) == 7


def test_lab_does_not_take_an_options_value_for_the_folder(tmp_path, capsys):
    assert main(["lab", "--browser", str(tmp_path / "firefox")]) == 2
    assert "--name=value" in capsys.readouterr().err and not list(tmp_path.iterdir())
