"""course.toml, a teacher's own tasks, and the whole way from a wheel to the marks."""

import csv
import os
import re
import zipfile

import nbformat
import pytest
from course_helpers import (
    add_cells,
    add_task,
    answer,
    as_handed_out,
    check,
    code_of,
    contents,
    edit,
    new_course,
    run_kit,
    run_python,
)
from hatchling.builders.wheel import WheelBuilder

from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.classroom.handout.package import student_package
from blackjack.classroom.handout.writing import write_files
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.folder import course_here, load_course
from blackjack.course.task_file import run_file, task_with_code

SETTINGS = """title = "Třída 4.B"
leave_out = ["should_hit"]
[points]
play_round = 2.5
[grades]
1 = 90
"2-" = 0
"""
WITH_DECORATOR = """from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import Mistake, compare
@exercise("is_face(card)", sheet=1, right=lambda card: card > 10, hints=["Three cards."])
def judge(trial):
    ten = Mistake("takes the 10 for a face", "Faces start at 11.", like=lambda card: card >= 10)
    compare(trial, [(card,) for card in range(2, 14)], [ten])
"""


def course_with(folder, settings):
    (folder / "course.toml").write_text(settings, encoding="utf-8")
    return load_course(folder)


def test_settings_saved_by_notepad_are_read_and_handed_out(tmp_path):
    (tmp_path / "course.toml").write_text(SETTINGS, encoding="utf-8-sig", newline="\r\n")
    for course in (load_course(tmp_path), as_handed_out(tmp_path)):
        assert course.title == "Třída 4.B" and "should_hit" not in course.tasks
        assert (course.worth("play_round"), course.worth("winner")) == (2.5, 1)
        assert course.scale == {"1": 90, "2-": 0}


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ('titel = "x"', "titel is not known. Did you mean title"),
        ("title = 4", "title cannot be 4"),
        ('language = "klingon"', "'klingon' is not a language"),
        ('leave_out = "winner"', "leave_out cannot be 'winner'"),
        ('leave_out = ["winer"]', "winer is not known. Did you mean winner"),
        ("winner = 3", r"winner belong below the line \[points\]"),
        ("points = 3", "points cannot be 3"),
        ("[points]\nplay_rond = 3", "play_rond is not known"),
        ("[points]\nwinner = -1", "winner cannot be -1"),
        ("[points]\nwinner = true", "winner cannot be True"),
        ("[points]\nwinner = 1,5", "line 2"),
        ('[points]\nleave_out = ["winner"]', "Move leave_out up"),
        ("[grades]\nA = 120", "A cannot be 120"),
        ("[grades]\nA = 50\nB = 50", "A starts at the same"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, settings, named):
    with pytest.raises(ValueError, match=f"course.toml: .*{named}"):
        course_with(tmp_path, settings)


def test_a_notebook_finds_its_course_and_sees_it_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert course_here().folder == material.HOME
    monkeypatch.chdir(new_course(tmp_path, "[points]\nwinner = 2") / "solutions")
    assert course_here() is course_here() and course_here().worth("winner") == 2
    course_with(tmp_path, "[points]\nwinner = 3")
    os.utime(tmp_path / "course.toml", (1, 1))
    assert course_here().worth("winner") == 3


def test_a_half_written_task_stops_no_other_check(tmp_path, monkeypatch, capsys):
    (new_course(tmp_path) / "tasks/later.py").write_text("inputs = [1]", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert "winner" in course_here().tasks and "def later(" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("head", "inputs", "right", "wrong"),
    [
        ("f(text)", '["", "abba", "ab"]', "text == text[::-1]", "len(text) != 2 or None"),
        ("f(a, b)", "[(1, 2), [3, 4]]", "(b, a)", "(a, b)"),
        ("f(xs)", "[[1], [1, 2, 2]]", "sum(xs) / len(xs)", "sum(xs) // len(xs)"),
        ("f(xs)", '[(1, 2), ("a", "a", 3)]', "{x: xs.count(x) for x in xs}", "{}"),
        ("f(x)", "[1, 1.0, True, {9, 1, 17}]", "type(x).__name__", '"int"'),
        ("f(card)", "range(2, 14)", "card_value(card) if card > 2 else None", "card"),
        ("f()", "[]", '"hello"', '"hi"'),
    ],
)
def test_a_task_on_any_subject_is_checked(tmp_path, head, inputs, right, wrong):
    add_task(new_course(tmp_path), "f", f"inputs = {inputs}", answer(head, f"return {right}"))
    course = as_handed_out(tmp_path)
    assert check(course, "f", answer(head, f"return {right}")).passed
    assert check(course, "f", answer(head, f"return {wrong}")).state == "not yet"


def test_students_get_hints_and_mistakes_but_no_code(tmp_path):
    settings = """inputs = ["a", "Ae", "xyz"]
hints = ["Go through the letters."]
bonus = True
def wrong(word):
    return sum(small_only in "aeiou" for small_only in word)
mistakes = [Mistake("misses capitals", "A is a vowel too.", like=wrong)]
"""
    solution = answer("vowels(word)", "return sum(secret in VOWELS for secret in word.lower())")
    constant = 'VOWELS = []\nfor letter in "aeiou":\n    VOWELS.append(letter)\n%time input()'
    add_task(new_course(tmp_path), "vowels", settings, constant, solution, sheet=2)
    course = as_handed_out(tmp_path)
    task = course.tasks_of(2)[-1]
    assert (task.name, task.bonus, task.hints) == ("vowels", True, ("Go through the letters.",))
    result = check(course, "vowels", answer("vowels(w)", 'return sum(map(w.count, "aeiou"))'))
    assert "misses capitals" in result.message and "A is a vowel too." in result.message
    sheet = code_of(student_notebooks(load_course(tmp_path), [2])["exercises/sheet2.ipynb"])
    assert "check(vowels)" in sheet
    assert not re.search("secret|small_only", sheet + str(contents(tmp_path / "class")))


def test_a_task_may_change_its_argument(tmp_path):
    right = answer("add(counts, key)", "counts[key] = counts.get(key, 0) + 1")
    settings = 'inputs = [({}, "a"), ({"a": 1}, "a")]\nmay_change = True'
    add_task(new_course(tmp_path), "add", settings, right)
    course = as_handed_out(tmp_path)
    assert not check(course, "add", answer("add(counts, key)", "counts[key] = 1")).passed
    assert check(course, "add", right).passed and check(course, "add", right).passed


@pytest.mark.parametrize(
    ("settings", "body", "named"),
    [
        ("inputs = [1, 0]", "return 1 / x", "solution of f .* fails.*ZeroDivisionError"),
        ("inputs = [1]", "while True: x += 1", "solution of f .* fails"),
        ("inputs = [1]", "return int(input())", "solution of f .* fails.*typed = "),
        ("inputs = [1]", "return (x", "solution of f .* fails.*SyntaxError"),
        ("inputs = [1]", "return random.random()", "more than 200 different results"),
        ("inputs = [1]", "y = x", "returns nothing"),
        ("inputs = [1]", "import time; return time.time_ns()", "different results"),
        ("inputs = [1]", "raise ValueError", "returns nothing"),
        ("inputs = [1]\ntyped = [['a', 'b']]", "return input()", "does not ask for all of"),
        ("inputs = [1]\ntyped = ['a']", "return input()", "Write typed like this"),
        ("inputs = [1]\nmay_change = 'yes'", "return x", "Write may_change like this"),
        ("inputs = [1]\njudge = print", "return x", "inputs and judge cannot"),
        ("scripts = [['f(']]", "return x", "SyntaxError"),
        ("inputs = [[2, 1]]", "x.sort()", "may_change = True"),
        ("inputs = [1]", "return range(x)", r"range\(0, 1\) cannot be kept"),
        ("", "return x", "needs a list of inputs"),
        ("inputs = [1", "return x", "SyntaxError"),
        ("inputs = [1]\nhint = ['a']", "return x", "Did you mean hints"),
        ("inputs = [1]\nhints = 'a'", "return x", "Write hints like this"),
        ("inputs = [1]\nmistakes = [Mistake('a', 'b', when=max)]", "return x", "like="),
    ],
)
def test_a_task_that_cannot_be_checked_is_refused(tmp_path, settings, body, named):
    add_task(new_course(tmp_path), "f", settings, answer("f(x)", body))
    with pytest.raises(ValueError, match=f"(?s)f.py: .*{named}"):
        load_course(tmp_path)


@pytest.mark.parametrize(
    ("has_file", "cells", "named"),
    [
        (True, ["def f(x):\n    return x"], "cell f must stand between"),
        (False, [answer("f(x)", "return x"), "check(f)"], "no tasks/f.py"),
    ],
)
def test_half_a_task_is_not_handed_out(tmp_path, has_file, cells, named):
    add_cells(new_course(tmp_path), *cells)
    if has_file:
        (tmp_path / "tasks/f.py").write_text("inputs = [1]", encoding="utf-8")
    with pytest.raises(ValueError, match=named):
        student_notebooks(load_course(tmp_path), [1])


def test_a_new_sheet_needs_only_its_solution(tmp_path):
    cells = [nbformat.v4.new_code_cell(answer("twice(x)", "return 2 * x"))]
    path = new_course(tmp_path) / "solutions/sheet5.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    (tmp_path / "tasks/twice.py").write_text("inputs = [1, 2]", encoding="utf-8")
    sheet = student_notebooks(load_course(tmp_path), [5])["exercises/sheet5.ipynb"]
    assert sheet.metadata.blackjack.sheet == 5
    assert re.search(r"(?s)import check.*sheet=5.*def twice.*check\(twice\)", code_of(sheet))


def test_an_own_task_can_be_left_out(tmp_path):
    add_task(
        new_course(tmp_path, 'leave_out = ["f"]'), "f", "inputs = [1]", answer("f(x)", "return x")
    )
    courses = load_course(tmp_path), load_course()
    own, kits = (student_notebooks(each, [1])["exercises/sheet1.ipynb"] for each in courses)
    assert own.cells == kits.cells and "f" not in own.metadata.blackjack.points
    assert "f" not in as_handed_out(tmp_path).known


def test_the_examples_of_the_docs_work(tmp_path):
    page = material.read_text(material.HOME / "docs/adding-an-exercise.md")
    own, *_kinds, shipped = re.findall(r"(?s)```python\n(.*?)```", page)
    count = 'return sum(map(word{}.count, "aeiou"))'
    add_task(
        new_course(tmp_path),
        "count_vowels",
        own,
        answer("count_vowels(word)", count.format(".lower()")),
    )
    wrong = answer("count_vowels(word)", count.format(""))
    assert check(load_course(tmp_path), "count_vowels", wrong).failure.mistake == "misses capitals"
    for source in (shipped, WITH_DECORATOR):
        task = task_with_code("is_face(card)", 1, run_file(source, "is_face"))
        course = Course(tmp_path, {"is_face": task})
        assert check(course, "is_face", answer("is_face(card)", "return card >= 11")).passed
        assert not check(course, "is_face", answer("is_face(card)", "return card >= 10")).passed


@pytest.mark.slow
def test_the_package_of_a_site_carries_its_course(tmp_path):
    solution = answer("twice(x)", "return 2 * x")
    add_task(new_course(tmp_path / "mine"), "twice", "inputs = [1, 2]", solution)
    write_files(tmp_path / "site", student_package(load_course(tmp_path / "mine")))
    script = f"from blackjack import check\n{solution}\nprint(check(twice).passed)"
    assert run_python(tmp_path / "site", script, cwd=tmp_path).stdout == "True\n"


def install(project, target):
    """What pip would put into site-packages."""
    wheel = next(WheelBuilder(str(project)).build(directory=str(target), versions=["standard"]))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(target / "site")
    return target / "site"


@pytest.mark.slow
def test_from_a_wheel_a_course_is_changed_handed_out_solved_and_marked(tmp_path):
    site, mine = install(material.HOME, tmp_path / "pip"), tmp_path / "mine"
    assert run_kit(site, "handout", "mine", "--teacher", cwd=tmp_path).returncode == 0
    guide = material.read_text(mine / "docs/teaching.md").partition("## Make the course")[2]
    solution, settings = re.findall(r"(?s)```python\n(.*?)```", guide)[:2]
    name = re.search(r"def (\w+)", solution)[1]
    add_task(mine, name, settings, solution, sheet=2)
    edit(mine / "solutions/sheet2.ipynb", "Write `new_deck()`", "Kindly write `new_deck()`")
    course_with(mine, f"[points]\nnew_deck = 3\n{name} = 2")
    done = run_kit(site, "handout", "../class", "--parts", "2", cwd=mine)
    assert done.returncode == 0 and str(mine) in done.stdout, done.stderr

    sheet = tmp_path / "class/exercises/sheet2.ipynb"
    assert b"Kindly" in sheet.read_bytes()
    handed_out = str(contents(tmp_path / "class"))
    assert solution.splitlines()[2].strip() not in handed_out and "Ask the class" not in handed_out
    on_hub = install(tmp_path / "class", tmp_path / "hub")
    script = f"from blackjack import *\n{solution}\nprint(check({name}).passed)"
    for kit, folder in ((tmp_path / "class", sheet.parent), (on_hub, tmp_path)):
        assert run_python(kit, script, cwd=folder).stdout == "True\n"

    edit(sheet, "def new_deck():", "def new_deck():\n    return [4] * 12")
    edit(sheet, f"check({name})", solution)
    done = run_kit(site, "grade", sheet, "--out", tmp_path / "marks", cwd=mine)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["new_deck"], row[name], row["draw_card"]) == ("3", "2", "0")
