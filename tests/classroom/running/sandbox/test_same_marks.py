"""The sandbox gives the marks, notes and feedback that plain marking gives."""

import re
from dataclasses import replace
from itertools import zip_longest

import pytest
from answers_right import RIGHT
from answers_styles import STYLES
from answers_wrong import WRONG
from course_helpers import contents, own_course
from grading_helpers import gradebook
from hand_ins import COURSE, marked, notebook, passed
from students import definitions

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.cli import main
from blackjack.course.folder import load_course

pytestmark = pytest.mark.slow


def sheets_of_all_answers():
    """A worker takes a second to start, so each sheet has an answer to every task."""
    for sheet in range(1, 5):
        answers = [
            [(name, source) for source in RIGHT[name]]
            + [style for style in STYLES if style[0] == name]
            + [(name, source) for mistake, source in WRONG[name]]
            for name in (task.name for task in COURSE.tasks_of(sheet))
        ]
        for number, row in enumerate(zip_longest(*answers)):
            yield pytest.param(sheet, dict(filter(None, row)), id=f"{sheet}-{number}")


def as_shown(checked):
    """Not the results themselves: the last digit of a sum differs between Pythons."""
    pages = {name: each.html(in_notebook=False) for name, each in checked.results.items()}
    takes_no_seed = re.search("secrets|default_rng", str(checked.answers))
    samples = checked.samples.keys() if takes_no_seed else checked.samples
    return pages, passed(checked), list(map(str, checked.notes)), checked.answers, samples


def same_in_both(read, sandbox, course=COURSE):
    boxed = marked(read, course, within=sandbox)
    assert as_shown(boxed) == as_shown(marked(read, course))
    return boxed


@pytest.mark.parametrize(("sheet", "answers"), list(sheets_of_all_answers()))
def test_every_answer_in_the_tests(sheet, answers, sandbox):
    saved = notebook(*(definitions(sheet) | answers).values(), sheet=sheet, format=2)
    read = replace(read_notebook(saved, COURSE), lacks=COURSE.tasks.keys() - answers.keys())
    assert same_in_both(read, sandbox).answers.keys() == answers.keys()


def test_the_example_class(runtime, tmp_path, capsys):
    plain, boxed = tmp_path / "plain" / "marks", tmp_path / "boxed" / "marks"
    command = ["grade", "--example", "--out"]
    assert main([*command, str(plain)]) == 0
    assert capsys.readouterr().out.count("--sandbox") == 1
    assert main([*command, str(boxed), "--sandbox", "--pyodide", str(runtime)]) == 0
    assert "--sandbox" not in capsys.readouterr().out
    ours, theirs = contents(plain), contents(boxed)
    assert ours.keys() == theirs.keys() and "report.html" in ours
    assert [name for name in ours if name.endswith(".html") and ours[name] != theirs[name]] == []
    rows = [[row | {"row id": ""} for row in gradebook(out).values()] for out in (plain, boxed)]
    assert rows[0] == rows[1]


def test_a_teachers_own_tasks_with_secret_inputs(sandbox, tmp_path):
    twice = "def twice(n):\n    return 2 * n"
    tasks = {
        "twice": (twice, "inputs = [1, 2]"),
        "half": ("def half(n):\n    return n // 2", "inputs = [2, 3]\nsecret_inputs = [40]"),
        "predict": ("def predict(n):\n    return n + 1", "inputs = [1, 2]"),  # a display's name
    }
    course = load_course(own_course(tmp_path, tasks))
    read = read_notebook(notebook(twice, "def half(n):\n    return 1", format=2), course)
    results = same_in_both(read, sandbox, course).results
    assert [each.state for each in results.values()] == ["passed", "not yet", "not started"]
    assert "half(40)" in results["half"].message


def test_everyday_slips_and_libraries(sandbox):
    cells = [
        "import randon",
        "import os, time\nos.system('cls')\ntime.sleep(100)\nname = input('Name? ')\nexit()",
        "class Loop:\n    def __repr__(self):\n        return repr(self)",
        "try:\n    repr(Loop())\nexcept RecursionError:\n    pass",
        "import numpy as np\ndef card_value(card):\n    return int(np.minimum(card, 10))",
        "from IPython.display import clear_output\nclear_output()",
        "def dealer_must_draw(total):\n    while total < 17:\n        total = total",
        "def winner(a, b):\n    return winner(a, b)",
    ]
    read = read_notebook(notebook(*cells, language="cs"), COURSE)
    assert passed(same_in_both(read, sandbox)) == {"card_value"}
