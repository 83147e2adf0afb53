"""`blackjack lab` and start.py: where the work is kept, and that none is lost."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from course_helpers import contents, edit, new_course

import start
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


@pytest.mark.slow
def test_start_installs_nothing_in_a_python_that_has_the_libraries(tmp_path):
    main(["handout", str(tmp_path / "kit"), "--parts", "2"])
    moved = (tmp_path / "kit").rename(tmp_path / "moved")
    done = subprocess.run(
        [sys.executable, moved / "start.py", "handout", "again.zip"],
        cwd=tmp_path,
        env=os.environ | {"PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and str(moved) in done.stdout, done.stderr
    assert not (moved / ".venv").exists()


def test_start_sees_a_library_that_is_missing_or_too_old():
    assert start.ready_python(["pytest>=8", "colorama>=999; python_version < '3'"])
    assert not start.ready_python(["pytest>=999"]) and not start.ready_python(["no-such-library"])


def test_start_names_a_folder_that_cannot_be_written(monkeypatch):
    def refuse(dir):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(start.tempfile, "TemporaryFile", refuse)
    with pytest.raises(SystemExit, match="cannot write in .*Read-only"):
        start.install([])


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("not created successfully because ensurepip is not available", "python3-venv"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Error: [Errno 13] Permission denied: '.venv'", "may not install"),
        ("Retrying after connection broken by 'NewConnectionError'", "internet"),
        ("something unheard of", "lines above"),
    ],
)
def test_start_gives_the_advice_that_fits(said, advice):
    assert advice in start.advice(said)


def test_start_finds_the_language_for_the_menus(tmp_path):
    Path(tmp_path, "course.toml").write_text('# language = "zh"\nlanguage = "cs"', "utf-8-sig")
    assert start.language_of(["lab", "--course", str(tmp_path)]) == "cs"
    assert start.language_of(["lab", f"--course={tmp_path}", "--lang=zh"]) == "zh"
