import pytest
from students import edited, run_cell, sheet_with
from widget_helpers import click, fill, shown_buttons, text

from blackjack import find_the_bug
from blackjack.course.folder import load_course
from blackjack.tutor.trying import check_source, function_in

COURSE = load_course()
BUGS = COURSE.subject.practice.bugs


def hunt_in(names, name):
    return eval(f"find_the_bug({name!r})", names | {"find_the_bug": find_the_bug})


def attempt(widget, *typed):
    fill(widget, *typed)
    click(widget, "Try this input")
    return text(widget)


def mend(widget, source):
    fill(widget, source)
    click(widget, "Check")
    return text(widget)


@pytest.mark.parametrize(
    ("name", "mistake"), [(name, mistake) for name in BUGS for mistake in BUGS[name].sources]
)
def test_each_bug_hides_from_the_example_and_can_be_found(name, mistake):
    bugs = BUGS[name]
    exercise, source = bugs.exercise or COURSE.known[name], bugs.sources[mistake].strip()
    example = [parameter.example for parameter in bugs.parameters]
    assert function_in(source, name)(*example) == exercise.right(*example)
    failure = check_source({**COURSE.known, name: exercise}, name, source).failure
    arguments = eval(str(failure.call), {name: lambda *given: given})
    assert all(each.allows(value) for each, value in zip(bugs.parameters, arguments, strict=True))
    if not bugs.exercise:
        assert failure.mistake == mistake
        assert BUGS[bugs.neighbour].exercise


@pytest.mark.parametrize("name", [name for name in BUGS if name in COURSE.known])
def test_a_task_shows_its_own_bugs_only_once_it_is_passed(name):
    wrong = run_cell(f"def {COURSE.known[name].call}:\n    return 0")
    for names in ({}, wrong, {name: 7}, {name: COURSE.known[name].right}):
        assert f"def {BUGS[name].neighbour}(" in text(hunt_in(names, name))
    assert f"def {name}(" in text(hunt_in(sheet_with(name), name))


def test_finding_and_mending_leave_the_students_own_function_alone():
    names = sheet_with("winner")
    own, widget = names["winner"], hunt_in(names, "winner")
    assert "right result too" in attempt(widget, "22", "22", "")
    assert "player_total must be a whole number from 2 to 32" in attempt(widget, "99", "2", "tie")
    assert "should not give 'tie'" in attempt(widget, "22", "22", "tie")
    assert "A tip" not in attempt(widget, "20", "18", "player") and "and it does" in text(widget)
    assert "A tip: follow winner(22, 22)" in attempt(widget, "20", "18", "player")
    assert "gives 'tie' , but should give 'dealer'" in attempt(widget, "23", "23", "dealer")
    click(widget, "Check")
    assert "winner: not yet" in text(widget) and shown_buttons(widget) == ["Check"]
    assert "Fixed" in mend(widget, edited("winner", "", ""))
    click(widget, "Another bug", "Another bug")
    assert "(2/3)" in text(widget) and shown_buttons(widget) == ["Try this input"]
    assert names["winner"] is own


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "Keep the line def moves(die):"),
        ("def moves(die)\n    return 0", "cannot read line 1"),
        ("def moves(die):\nreturn 0", "indents at line 2"),
        ("def moves(die):\n    while True: pass", "endless loop"),
        ("while True: pass", "never finished"),
        ("x = input()", "was stopped"),
        ("def moves(die):\n    return '<b>'", "'<b>'"),
        ("def moves(die):\n    return die * (1 < die < 6)\nprint(moves(input()))", "Fixed"),
    ],
)
def test_whatever_is_typed_as_the_mended_code_gets_an_answer(source, words):
    widget = find_the_bug("moves")
    attempt(widget, "3", "3")
    assert words in mend(widget, source)


def test_a_list_is_held_to_its_form_and_an_unknown_name_gets_the_choices():
    assert "list of length 3" in attempt(find_the_bug("how_many"), "[1, 2]", "5", "1")
    with pytest.raises(ValueError, match='"winner"'):
        find_the_bug("play_round")
