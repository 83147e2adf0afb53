"""`blackjack lab`: where the work is kept, and that none is lost."""

import shutil
import zipfile

import pytest
from course_helpers import contents, edit, new_course

from blackjack.classroom.lab import choose_folders, jupyter_options
from blackjack.classroom.lab_folder import prepare
from blackjack.cli import main
from blackjack.course import material
from blackjack.course.folder import course_here, load_course


def test_lab_copies_what_is_missing_and_keeps_existing_work(tmp_path):
    mine = tmp_path / "exercises/sheet1.ipynb"
    mine.parent.mkdir()
    mine.write_bytes(b"my work")
    lesson = prepare(load_course(), tmp_path)
    assert lesson.name == "1_random_card.ipynb" and mine.read_bytes() == b"my work"
    assert len(contents(tmp_path)) == 7 and b"output_type" not in lesson.read_bytes()


def test_a_checkout_keeps_its_outputs_and_its_worked_sheets_go_on(tmp_path):
    (new_course(tmp_path) / "course.toml").unlink()
    shutil.copytree(material.HOME / "exercises", tmp_path / "exercises")
    edit(tmp_path / "exercises/sheet1.ipynb", "# YOUR CODE HERE", "return 'monday'")
    before = contents(tmp_path)
    lesson = prepare(load_course(tmp_path), tmp_path)
    assert lesson.parent.parent.name == "blackjack-lessons"
    assert b"output_type" not in lesson.read_bytes()
    copy = lesson.parent.parent / "exercises/sheet1.ipynb"
    edit(copy, "monday", "tuesday")
    prepare(load_course(tmp_path), tmp_path)
    assert b"tuesday" in copy.read_bytes() and before.items() <= contents(tmp_path).items()


def test_a_copy_follows_its_course_until_somebody_works_in_it(tmp_path, monkeypatch):
    mine, work = new_course(tmp_path / "mine", "[points]\nwinner = 4"), tmp_path / "work"
    prepare(load_course(mine), work)
    edit(work / "exercises/sheet1.ipynb", "# YOUR CODE HERE", "return 'my work'")
    for number in (1, 2):
        edit(mine / f"solutions/sheet{number}.ipynb", "# Sheet", "# Reworded")
    prepare(load_course(mine), work)
    assert b"my work" in (work / "exercises/sheet1.ipynb").read_bytes()
    assert b"Reworded" in (work / "exercises/sheet2.ipynb").read_bytes()
    monkeypatch.chdir(work / "exercises")
    assert course_here().worth("winner") == 4
    assert choose_folders(work, None) == (work, work) and choose_folders(mine, None) == (mine, mine)


def test_a_teacher_can_open_a_course_that_needs_mending(tmp_path, capsys):
    edit(new_course(tmp_path) / "solutions/sheet1.ipynb", "### END SOLUTION", "")
    before = contents(tmp_path)
    assert prepare(load_course(tmp_path), tmp_path).parent == tmp_path / "notebooks"
    assert "END SOLUTION" in capsys.readouterr().out and contents(tmp_path) == before


@pytest.mark.slow
def test_a_later_zip_adds_its_parts_and_blanks_no_sheet(tmp_path):
    kit = tmp_path / "kit"
    for name, parts in (("first.zip", ["2"]), ("later.zip", ["1", "2"])):
        main(["handout", str(tmp_path / name), "--parts", *parts])
        with zipfile.ZipFile(tmp_path / name) as archive:
            archive.extractall(kit)
        prepare(load_course(kit), kit)
        if name == "first.zip":
            edit(kit / "exercises/sheet2.ipynb", "# YOUR CODE HERE", "return 'my work'")
    assert b"my work" in (kit / "exercises/sheet2.ipynb").read_bytes()
    assert (kit / "exercises/sheet1.ipynb").exists()


def test_in_a_handouts_own_folder_lab_changes_and_says_nothing(tmp_path, capsys):
    prepare(load_course(new_course(tmp_path / "mine")), kit := tmp_path / "kit")
    edit(kit / "exercises/sheet1.ipynb", "# YOUR CODE HERE", "return 'my work'")
    edit(kit / "notebooks/2_deck_array.ipynb", "# Lesson 2", "# My notes")
    before = contents(kit)
    prepare(load_course(kit), kit)
    assert contents(kit) == before and capsys.readouterr().out == ""


def test_lab_does_not_take_an_options_value_for_the_folder(tmp_path, capsys):
    assert main(["lab", "--browser", str(tmp_path / "firefox")]) == 2
    assert "--name=value" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("names", [("ip", "notebook-dir"), ("ServerApp.ip", "ServerApp.root_dir")])
def test_the_users_options_replace_labs_own(tmp_path, names):
    given = [f"--{names[0]}=localhost", f"--{names[1]}={tmp_path}", "--port=8899"]
    options = jupyter_options(tmp_path / "unit", tmp_path / "unit/a b.ipynb", given)
    assert [each for each in options if "ip=" in each or "dir=" in each or "port" in each] == [
        "--ServerApp.ip=localhost",
        f"--ServerApp.root_dir={tmp_path}",
        "--port=8899",
    ]
    assert "--LabApp.default_url=/lab/tree/unit/a%20b.ipynb" in options
