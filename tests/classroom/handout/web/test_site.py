"""The parts of the site's build that need no browser."""

import io
import json
import re
import tarfile
import urllib.request
import zipfile
from dataclasses import replace

import pytest
from course_helpers import own_course

from blackjack.cells import imported_modules
from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.classroom.handout.web.publishing import publish
from blackjack.classroom.handout.web.wheels import starting_wheels
from blackjack.cli import main
from blackjack.course.folder import load_course
from blackjack.words import languages, speaking

pytest.importorskip("jupyterlite_pyodide_kernel", reason="the extra `web` is not installed")

from web_browser import serving  # noqa: E402

from blackjack.classroom import pyodide_release  # noqa: E402
from blackjack.classroom.handout.web.interface import name_the_buttons  # noqa: E402
from blackjack.classroom.pyodide_release import CORE, LOCK, copy_runtime  # noqa: E402


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    return folder


def read(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes().decode()
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".blackjack-site"
    }


@pytest.fixture
def published(tmp_path):
    first = write(tmp_path / "first", {"index.html": "one\n", "kit/1/a.whl": "a", "old.txt": "old"})
    publish(first, tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def second(tmp_path):
    return write(tmp_path / "second", {"index.html": "two\n", "kit/2/a.whl": "b", "new.txt": "new"})


def test_publishing_again_replaces_the_site_and_keeps_the_teachers_files(published, second):
    own = {"CNAME": "school.example", ".git/HEAD": "main", "old.txt": "changed by the teacher"}
    write(published, own)
    publish(second, published)
    assert read(published) == read(second) | own
    assert not (published / "kit/1").exists()


@pytest.mark.parametrize("path", ["index.html", "new.txt", "kit/2", "new.txt/inner"])
def test_a_teachers_file_in_the_way_stops_everything(published, second, path):
    before = read(write(published, {path: "mine"}))
    with pytest.raises(ValueError, match="nothing was written"):
        publish(second, published)
    assert read(published) == before


def test_line_ends_that_git_changed_are_no_edit(published, second):
    publish(second, write(published, {"index.html": "one\r\n"}))
    assert read(published) == read(second)


def test_a_publication_that_was_stopped_can_be_followed_by_another(published, second, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("blackjack.classroom.handout.web.publishing._remove", stop)
        publish(second, published)
    publish(write(second.with_name("third"), {"index.html": "three"}), published)
    assert read(published) == {"index.html": "three"}


def release(folder, python="3.14.2", without=()):
    needs = {"micropip": [], "ipython": ["pure_eval"], "pure-eval": [], "jedi": [], "scipy": []}
    needs |= {"matplotlib": ["numpy"], "numpy": []}
    packages = {
        name: {"depends": depends, "imports": [name], "file_name": f"{name}.whl"}
        for name, depends in needs.items()
    }
    files = dict.fromkeys([*CORE, *(f"{name}.whl" for name in needs)], "")
    files[LOCK] = json.dumps({"info": {"python": python}, "packages": packages})
    return write(folder, {name: text for name, text in files.items() if name not in without})


@pytest.mark.parametrize("given", ["unpacked/pyodide", "unpacked", "release.tar.bz2"])
def test_only_what_the_course_needs_is_taken_from_a_release(tmp_path, given):
    with tarfile.open(tmp_path / "release.tar.bz2", "w:bz2") as archive:
        archive.add(release(tmp_path / "unpacked/pyodide"), "pyodide")
    names = copy_runtime(tmp_path / given, tmp_path / "copy", ["matplotlib", "random"])
    assert names == ["ipython", "matplotlib", "micropip", "numpy", "pure-eval"]
    copied = read(tmp_path / "copy")
    assert set(copied) == {LOCK, *CORE, *(f"{name}.whl" for name in names)}
    assert list(json.loads(copied[LOCK])["packages"]) == names


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.write_bytes(b"<html>Not found</html>"), "is not a tar archive"),
        (lambda path: path.mkdir(), "lacks pyodide-lock.json"),
        (lambda path: release(path, without=["ipython.whl"]), "lacks ipython.whl"),
        (lambda path: release(path, python="3.12.7"), "another version"),
    ],
)
def test_a_wrong_runtime_is_named(tmp_path, make, cause):
    make(tmp_path / "given")
    with pytest.raises(ValueError, match=cause):
        copy_runtime(tmp_path / "given", tmp_path / "copy", [])


def test_imports_are_found_inside_functions_but_not_in_prose():
    sources = ["import numpy as np", "def chart():\n    from matplotlib.axes import Axes"]
    assert imported_modules([*sources, "from regex to rule"]) == ["matplotlib", "numpy"]


def test_the_same_kit_gives_the_same_wheels():
    wheels = starting_wheels({"blackjack/__init__.py": b""})
    assert wheels == starting_wheels({"blackjack/__init__.py": b""})
    inside = {
        path for wheel in wheels.values() for path in zipfile.ZipFile(io.BytesIO(wheel)).namelist()
    }
    assert {f"{name}/__init__.py" for name in ("blackjack", "comm", "markupsafe")} <= inside
    assert [path for path in inside if path.endswith((".so", ".pyd", ".pyc"))] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("handout site --format web --teacher", "--teacher"),
        ("handout site.zip --format web", "is a folder"),
        ("handout course --format web", "holds solutions"),
        ("handout site --format web --parts 9", "only the parts"),
        ("handout site --pyodide runtime", "--format web"),
        ("preview course", "holds no site"),
    ],
)
def test_a_command_that_cannot_work_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    before = read(write(tmp_path, {"course/solutions/sheet1.ipynb": "{}"}))
    monkeypatch.chdir(tmp_path)
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err
    assert read(tmp_path) == before


def test_the_preview_serves_on_loopback_and_names_a_busy_port(tmp_path, capsys):
    write(tmp_path, {"app/jupyter-lite.json": "{}", "app/pyodide.mjs": ""})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving(tmp_path) as address, direct.open(f"{address}app/pyodide.mjs") as answer:
        assert answer.headers["Content-Type"] == "text/javascript"
        port = address.removeprefix("http://127.0.0.1:").rstrip("/")
        assert main(["preview", str(tmp_path), "--port", port, "--no-browser"]) == 2
    assert "--port" in capsys.readouterr().err


@pytest.mark.parametrize("language", languages())
def test_the_texts_name_only_the_sites_controls(language):
    with speaking(language):
        notebooks = student_notebooks(replace(load_course(), language=language))
        name_the_buttons(notebooks)
    cells = [cell for notebook in notebooks.values() for cell in notebook.cells]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.findall(r"Shift \+ Enter|Ctrl|(?:Kernel|File|Run|内核|文件) >|\*\*[■+]\*\*", text)


@pytest.mark.slow
def test_the_pages_of_a_course_without_blackjack_do_not_speak_of_it(tmp_path):
    task = {"double": ("def double(number):\n    return 2 * number", "inputs = [1, 2]")}
    course, site = own_course(tmp_path / "course", task), tmp_path / "site"
    assert main(["handout", str(site), "--format", "web", "--course", str(course)]) == 0
    for page in ("index.html", "app/notebooks/index.html", "app/files/exercises/sheet1.ipynb"):
        text = (site / page).read_text(encoding="utf-8")
        assert not re.findall(r"Blackjack|(?i:\b(?:winner|dealer|cards?|play_round)\b)", text)


def test_the_kit_and_jupyterlite_mean_the_same_pyodide():
    from jupyterlite_pyodide_kernel import constants

    for name in ("PYODIDE_VERSION", "PYODIDE_PYTHON_VERSION"):
        assert getattr(pyodide_release, name) == getattr(constants, name)
