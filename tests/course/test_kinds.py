"""Each kind of task that the docs show, and a course that has no Blackjack in it."""

import csv
import re

import nbformat
import pytest
from course_helpers import as_handed_out, check, code_of, contents, own_course, run_python
from students import run_cell

from blackjack.classroom.handout.packing import write_handout
from blackjack.classroom.handout.solutions import require_right_solutions
from blackjack.cli import main
from blackjack.course import material
from blackjack.course.folder import load_course


def examples():
    page = material.read_text(material.HOME / "docs/adding-an-exercise.md")
    section = page.partition("## Kinds of task")[2].partition("\n## ")[0]
    blocks = re.findall(r"(?s)```python\n(.*?)```", section)
    pairs = zip(blocks[::2], blocks[1::2], strict=True)
    return {re.search(r"\w+ (\w+)", solution)[1]: (solution, keys) for solution, keys in pairs}


EXAMPLES = examples()
RIGHT = {
    "countdown": """def countdown(n):
    while n > 0:
        print(n, "")
        n -= 1
    print("\\nGo!")""",
    "two_dice": "def two_dice():\n    return sum(random.choices(range(1, 7), k=2))",
    "ask_age": """def ask_age():
    try:
        return int(input("Kolik? "))
    except ValueError:
        return ask_age()""",
    "share": "def share(n):\n    if not n:\n        raise ValueError\n    return 10 / n",
    "Wallet": """class Wallet:
    money = 0
    def add(self, coin):
        self.money += coin
    def total(self):
        return self.money""",
    "add_up": """def add_up(numbers):
    sum = 0
    for each in numbers:
        sum = sum + each
    return sum""",
    "middle": "def middle(xs):\n    xs.sort()\n    return xs[len(xs) // 2]",
    "is_leap": "import calendar\ndef is_leap(year):\n    return calendar.isleap(year)",
}
# Each is the solution with one text replaced, and then the line at fault and what is said.
WRONG = {
    "countdown": ("start, 0, -1", "start, -1, -1", 2, "countdown(0)"),
    "two_dice": ("6) + random.randint(1, 6)", "11) + 1", None, "uneven chances"),
    "ask_age": ("return int(reply)", "return reply", 5, "'7'"),
    "share": ("raise ValueError", "return str", None, "raise ValueError"),
    "Wallet": ("sum(self.coins)", "len(self.coins)", None, "w.total()"),
    "add_up": ("return result", "return sum(numbers)", 5, "without `sum`"),
    "middle": ("// 2]", "// 2 - 1]", 2, "middle([3, 1, 2])"),
    "is_leap": ("year % 400 == 0", "year % 400 != 0", 2, "is_leap(1900)"),
}
BY_ROTE = "def is_leap(year):\n    return year in (2024, 2000)"
OF_BLACKJACK = r"(?i)\b(cards?|deck|dealer|ace|play_round|card_value|random_card)\b"


def wrong(name):
    return EXAMPLES[name][0].replace(*WRONG[name][:2])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return own_course(tmp_path_factory.mktemp("mine"), EXAMPLES)


@pytest.fixture(scope="module")
def students(folder):
    return as_handed_out(folder)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_kind_passes_a_right_answer_and_explains_a_wrong_one(students, name):
    for right in (EXAMPLES[name][0], RIGHT[name]):
        result = check(students, name, right)
        assert result.passed, result.message
    result, (line, said) = check(students, name, wrong(name)), WRONG[name][2:]
    assert result.state == "not yet" and said in result.message, result.message
    assert line is None or result.failure.line == line, result.message
    assert not re.search(OF_BLACKJACK, result.message)


def test_an_edit_that_only_happens_to_raise_the_right_error_is_no_cause(students):
    result = check(students, "share", wrong("share"))  # int() round its text would pass
    assert "must `raise" in result.message and not result.failure.proof, result.message
    result = check(students, "share", RIGHT["share"].replace("not n", "n < 0"))
    assert result.failure.line == 2 and result.failure.proof, result.message


def one_task(folder, solution, keys):
    return load_course(own_course(folder, {"f": (solution, keys)}))


def test_only_the_numbers_can_be_asked_for(tmp_path):
    keys = 'inputs = [2]\nprints = "numbers"'
    course = one_task(tmp_path, "def f(x):\n    print('Twice:', 2 * x)", keys)
    assert check(course, "f", "def f(x):\n    print(f'dvakrát je {x + x}.')").passed
    assert not check(course, "f", "def f(x):\n    print('Twice:', 3 * x)").passed


def test_kinds_combine(tmp_path):
    solution = "def f():\n    print(random.randint(1, int(input())))"
    course = one_task(tmp_path, solution, 'typed = [["2"], ["3"]]')
    assert check(course, "f", "def f():\n    print(random.randrange(int(input('?'))) + 1)").passed
    assert not check(course, "f", "def f():\n    print(random.randrange(int(input())))").passed


def test_a_wrong_result_is_named_before_a_changed_list(tmp_path):
    course = one_task(tmp_path, "def f(xs):\n    return max(xs)", "inputs = [[2, 1], [-1, -3]]")
    changes = "def f(xs):\n    xs.sort()\n    return {}"
    only_that = check(course, "f", changes.format("xs[-1]")).failure
    both = check(course, "f", changes.format("abs(xs[-1])")).failure
    assert (only_that.only_for, both.only_for) == ("may_change", "")
    assert "[-1, -3]" in str(both.call)


@pytest.mark.parametrize(
    ("body", "keys", "warning"),
    [
        ("return x <= 17", "inputs = [3, 18, 30]", "with `<` for `<=` on line 3 it still passes"),
        ("return x <= 17", "inputs = [17, 18]", ""),
        ("return x * x", "inputs = [0, 2]\nmistakes = [Mistake('a', 'b', like=lambda x: x + x)]",
         'no input tells the mistake "a"'),
        ("return random.randint(1, x)",
         "import random\ninputs = [3]\nmistakes = [Mistake('a', 'b', like=random.randrange)]", ""),
        ("return random.randint(1, x)",
         "import random\ninputs = [3]\n"
         "mistakes = [Mistake('a', 'b', like=lambda x: random.randint(1, 3))]", "no input tells"),
    ],
)  # fmt: skip
def test_the_teacher_hears_of_weak_inputs(tmp_path, capsys, body, keys, warning):
    require_right_solutions(one_task(tmp_path, f"def f(x):\n    {body}", keys))
    said = capsys.readouterr().out
    assert warning in said and bool(said) == bool(warning), said


def test_a_task_cannot_take_a_name_that_the_sheet_needs(tmp_path):
    own_course(tmp_path, {"check": ("def check(x):\n    return x", "inputs = [1]")})
    with pytest.raises(ValueError, match="Give yours another"):
        write_handout(load_course(tmp_path), tmp_path / "class")


def test_a_helper_in_the_answers_cell_is_never_replaced(tmp_path):
    tasks = {
        "winner": ("def winner(votes):\n    return max(votes, key=votes.get)", "inputs = [{1: 2}]"),
        "f": ("def f(x):\n    return -x", "inputs = [2]"),
    }
    course = as_handed_out(own_course(tmp_path, tasks))
    assert list(course.known) == ["winner", "f"]
    for helper in ("winner", "card_value"):
        source = f"def {helper}(x):\n    return -x\ndef f(x):\n    return {helper}(x)"
        assert check(course, "f", source).passed


def test_nbgrader_gets_secret_inputs_as_hidden_tests(tmp_path):
    mine = own_course(tmp_path / "mine", {"is_leap": EXAMPLES["is_leap"]})
    write_handout(load_course(mine), tmp_path / "out", nbgrader=True)
    source = code_of(material.read_notebook(tmp_path / "out/source/sheet1/sheet1.ipynb"))
    hidden = re.search(r"(?s)### BEGIN HIDDEN TESTS.*### END HIDDEN TESTS", source)[0]
    assert "2400" in hidden and "2400" not in source.replace(hidden, "")
    for answer, passes in ((RIGHT["is_leap"], True), (BY_ROTE, False)):
        done = run_python(tmp_path / "out/kit", f"{answer}\n{hidden}", cwd=tmp_path / "out/kit")
        assert (done.returncode == 0) is passes and passes != ("1996" in done.stderr), done.stderr


@pytest.mark.slow
def test_a_sheet_of_every_kind_is_handed_out_answered_and_marked(folder, students, tmp_path):
    assert main(["handout", str(tmp_path / "class"), "--course", str(folder)]) == 0
    handed_out = contents(tmp_path / "class")
    recorded = handed_out[material.HANDED_OUT].decode() + handed_out[
        "exercises/sheet1.ipynb"
    ].decode("utf-8")
    assert "Marking tries more inputs" in recorded and not re.search(OF_BLACKJACK, recorded)
    assert not re.search(r"\b(1996|2100|2400),|isdigit|randint|self\.coins|% 400", recorded)
    assert students.verdict("is_leap", run_cell(BY_ROTE)["is_leap"]).passed

    answers = {"Ada": RIGHT, "Ben": {name: wrong(name) for name in WRONG} | {"is_leap": BY_ROTE}}
    (tmp_path / "in").mkdir()
    for student, sources in answers.items():
        sheet = material.read_notebook(tmp_path / "class/exercises/sheet1.ipynb")
        for cell in sheet.cells:
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            cell.source = sources.get(name, cell.source)
        nbformat.write(sheet, tmp_path / f"in/{student}.ipynb")
    marks = tmp_path / "marks"
    assert main(["grade", str(tmp_path / "in"), "--out", str(marks), "--course", str(folder)]) == 0
    with (marks / "grades.csv").open(encoding="utf-8-sig") as file:
        ada, ben = csv.DictReader(file)
    assert [(ada[name], ben[name]) for name in EXAMPLES] == [("1", "0")] * len(EXAMPLES)
    pages = {name: text.decode() for name, text in contents(marks).items() if name.endswith("html")}
    assert "secret_inputs" in pages["report.html"]
    assert any("is_leap(1996)" in text for name, text in pages.items() if "Ben" in name)
    shown = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", " ".join([*pages.values(), *ada]))
    assert not re.findall(OF_BLACKJACK, shown)
