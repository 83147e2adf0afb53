"""A teacher's task travels without its solution, and its failures still get line and cause."""

import pytest
from course_helpers import as_handed_out, check, own_course

TASKS = {
    "mean": ("def mean(a, b):\n    return (a + b) / 2", "inputs = [(2, 4), (1, 2), (0, 9)]"),
    "is_even": ("def is_even(n):\n    return n % 2 == 0", "inputs = range(6)"),
    "area": ("def area(r):\n    return 3.14 * r ** 2", "inputs = [1, 2, 5]"),
    "grade": (
        "def grade(points):\n    if points >= 90:\n        return 'A'\n    elif points >= 75:\n"
        "        return 'B'\n    elif points >= 60:\n        return 'C'\n    return 'F'",
        "inputs = [0, 59, 60, 74, 75, 89, 90, 100]",
    ),
    "vowels": (
        "def vowels(text):\n    count = 0\n    for letter in text.lower():\n"
        "        if letter in 'aeiou':\n            count += 1\n    return count",
        "inputs = ['', 'b', 'banana', 'Apple']",
    ),
    "largest": (
        "def largest(numbers):\n    best = numbers[0]\n    for n in numbers:\n"
        "        if n > best:\n            best = n\n    return best",
        "inputs = [[1], [1, 5, 2], [9, 2], [-3, -1]]",
    ),
    "is_teen": ("def is_teen(age):\n    return age >= 13 and age <= 19", "inputs = range(10, 23)"),
    "countdown": (
        "def countdown(n):\n    while n > 0:\n        print(n)\n        n -= 1\n    print('Go')",
        "inputs = [0, 1, 3]\nprints = True",
    ),
    "die": ("def die():\n    return random.randint(1, 6)", ""),
}
CHAIN = (
    "def grade(points):\n    if points >= 60:\n        return 'C'\n    elif points >= 75:\n"
    "        return 'B'\n    elif points >= 90:\n        return 'A'\n    return 'F'"
)
# The task, each old text of its solution with the new one, the lines to be named, and the cause.
WRONG = [
    ("mean", {"/": "//"}, [2], "drops what comes after the decimal point"),
    ("mean", {"(a + b)": "a + b"}, [2], "Brackets set the order"),
    ("is_even", {"%": "/"}, [2], "the remainder"),
    ("area", {"**": "^"}, [2], "`^` does not raise"),
    ("grade", {TASKS["grade"][0]: CHAIN}, [2], "never gets its turn"),
    ("grade", {">=": ">"}, [2, 4, 6], "comparison sign"),
    ("grade", {"75": "70"}, [4], "number 70"),
    ("grade", {"'B'": "B"}, [5], "needs quotes"),
    ("grade", {"    elif points >= 60:\n        return 'C'\n": ""}, [5], "A test is missing"),
    ("vowels", {".lower()": ""}, [4], "`.lower()`"),
    ("vowels", {"+= 1": "= 1"}, [5], "replaces the old value"),
    ("vowels", {"    return": "        return"}, [6], "belongs after that block"),
    ("vowels", {"    count = 0\n": ""}, [1], "`count` must get its first value"),
    ("largest", {"numbers[0]": "0"}, [2], "number 0"),
    ("is_teen", {" and age <= 19": ""}, [2], "One more test, about `age`"),
    ("countdown", {"        n -= 1\n": ""}, [3], "`n` must change"),
    ("countdown", {"n > 0": "n >= 0", "'Go'": "'go'"}, [2], "more to mend"),
    ("die", {"randint": "randrange"}, [2], "number 6"),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return as_handed_out(own_course(tmp_path_factory.mktemp("mine"), TASKS))


@pytest.mark.parametrize(("name", "changes", "lines", "cause"), WRONG)
def test_the_line_and_the_cause(course, name, changes, lines, cause):
    source = TASKS[name][0]
    for old, new in changes.items():
        source = source.replace(old, new)
    result = check(course, name, source)
    assert course.tasks[name].right is None
    assert [line.number for line in result.failure.code if line.marked] == lines, result.message
    assert cause in f"{result.failure.cause} {result.failure.proof}", result.message
