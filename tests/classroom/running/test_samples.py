"""The sample game that a teacher reads beside a program."""

import pytest
from course_helpers import add_task, answer, new_course
from grading_helpers import checked

from blackjack.course.folder import load_course
from blackjack.tutor.sample import sample_of
from blackjack.tutor.trying import function_in

ASKS = """
def my_blackjack():
    print("Hello")
    while {}:
        print("A round")
"""


@pytest.mark.parametrize(
    ("test", "typed", "rest", "has_ended"),
    [
        ("input('Again?') != 'n'", "tyn", "", True),
        ("input('Again?') == 'y'", "t", "", True),
        ("{'y': 1, 'n': 0}[input('Again?')]", "t", "KeyError: 't'", False),
    ],
)
def test_the_player_mistypes_and_then_plays(test, typed, rest, has_ended):
    program = function_in(ASKS.format(test), "my_blackjack")
    sample = sample_of(load_course().known, "my_blackjack", program)
    assert sample.turns[0] == ["Hello\nAgain?", "t"]
    assert "".join(text for printed, text in sample.turns) == typed
    assert (sample.rest, sample.has_ended) == (rest, has_ended)


@pytest.mark.parametrize("test", ["False", "input('1 or 11?') != '1'"])
def test_there_is_none_without_questions_that_the_player_can_answer(test):
    program = function_in(ASKS.format(test), "my_blackjack")
    assert sample_of(load_course().known, "my_blackjack", program) is None


def test_a_teacher_s_task_is_played_with_its_own_replies(tmp_path):
    solution = answer("add(a)", "print(a + int(input('Plus?')))")
    add_task(new_course(tmp_path), "add", 'inputs = [1]\ntyped = [["7"]]', solution)
    sample = sample_of(load_course(tmp_path).known, "add", function_in(solution, "add"))
    assert (sample.turns, sample.rest) == ([["Plus?", "7"]], "8\n")


def test_marking_keeps_the_game_and_a_game_that_dies_changes_no_mark():
    wants_card = """
def wants_card():
    while (typed := input("Card?").strip().lower()) not in ("y", "n", "yes", "no"):
        if typed == "t":
            {}
    return typed[0] == "y"
"""
    played, died = (
        checked(wants_card.format(line)) for line in ("print('Oh')", "__import__('os')._exit(1)")
    )
    assert played.samples["wants_card"].turns == [["Card?", "t"], ["Oh\nCard?", "y"]]
    assert played.results["wants_card"].passed and died.results["wants_card"].passed
    assert not died.samples
