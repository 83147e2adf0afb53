import pytest
from students import run_cell
from widget_helpers import click, fill, shown_buttons, text

from blackjack import predict, predict_loop
from blackjack.words import speaking

LOOPS = """def grow(size):
    days = 0
    while size < 10:
        size = size * 2
        days = days + 1
    return days

def add_up(bag):
    total = 0
    for count in bag:
        total += count
    return total

def wrapped(n):
    while (n > 0
           and n < 9):
        for _ in range(2):
            n -= 1

def endless(n):
    while n > 0:
        n += 1

def plain(n):
    return n
"""


def answer(widget, *guesses):
    for guess in guesses:
        if isinstance(guess, bool):
            click(widget, str(guess))
        else:
            fill(widget, guess)
            click(widget, "Check")
    return text(widget)


def test_a_value_stays_hidden_until_its_prediction_is_made():
    bag = [2, 41, 3]
    widget = predict(bag[1], 7 in bag)
    assert text(widget) == "What is bag[1] ?" and "41" not in repr(widget)
    assert "Write a value as in Python" in answer(widget, "", "two")
    assert "41" not in text(widget)
    assert "✗ You predicted 2 , but bag[1] is 41 ." in answer(widget, "2")
    assert shown_buttons(widget) == ["True", "False"]
    assert "✓ Right: 7 in bag is False ." in answer(widget, False)
    assert "You predicted 2" in answer(widget, True, "5")  # late presses change nothing
    click(widget, "Start again")
    assert text(widget) == "What is bag[1] ?"


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (10, ["10", " 10 ", "１０", "10.0", "10,0"], ["'10'", "1", "True", "None", "1,0"]),
        (-3, ["-3", "−3"], ["3"]),
        ("tie", ["tie", "'tie'", "“tie”", "„tie“"], ["Tie", "7", "<b>"]),
        ("Rex (3)", ["Rex (3)"], ["Rex"]),
        ("银牌", ["银牌", "“银牌”"], ["金牌"]),
        (None, ["None", "none"], ["0", "False"]),
        ([9, 1], ["[9,1]", "9, 1", "【9，1】"], ["[1, 9]", "9"]),
    ],
)
def test_a_guess_counts_as_students_type_it(value, right, wrong):
    assert [each for each in right + wrong if "✓" in answer(predict(value), each)] == right
    assert all("✗" in answer(predict(value), each) for each in wrong)


def test_an_estimate_may_be_near():
    assert "✓ 500 is close" in answer(predict(488, within=50), "500")
    assert "✗" in answer(predict(488, within=50), "200")


def test_the_value_is_as_it_was_when_the_cell_ran():
    bag = [1]
    widget = predict(bag)
    bag.append(2)
    assert "✓" in answer(widget, "[1]")


def test_it_answers_in_the_language_that_it_was_made_in():
    with speaking("cs"):
        widget = predict(1 < 2)
    assert "Správně" in answer(widget, True)


@pytest.mark.parametrize("values", [(), (len,), (object(),), (float("nan"),)])
def test_what_cannot_be_typed_is_refused(values):
    with pytest.raises(ValueError, match="needs numbers"):
        predict(*values)


def test_a_while_loop_is_asked_turn_by_turn():
    widget = predict_loop(run_cell(LOOPS)["grow"], 3)
    assert "size days size < 10 Before the loop 3 0 ?" in text(widget)
    assert "After turn" not in text(widget)
    assert "So the loop goes on." in answer(widget, True)
    assert "size is 6 . It was last changed by line 4." in answer(widget, "5")
    shown = answer(widget, "1", True, "12", "2", False)
    assert "After turn 1 6 ✗ 1 ✓ True ✓ After turn 2 12 ✓ 2 ✓ False ✓" in shown
    assert "So the loop ends. grow(3) returns 2." in shown


def test_a_for_loop_and_a_test_on_two_lines_around_another_loop():
    names = run_cell(LOOPS)
    shown = answer(predict_loop(names["add_up"], [2, 0]), "2", "2", "0", "2")
    assert "count total Before the loop 0 After turn 1 2 ✓ 2 ✓ After turn 2 0 ✓ 2 ✓" in shown
    assert "This turn has not changed it." in shown
    shown = answer(predict_loop(names["wrapped"], 2), True, "1", "0", False)
    assert "✗" not in shown and "returns None" in shown


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("endless", [1], "never finished"),
        ("plain", [1], "needs a loop"),
        ("grow", [50], "needs a loop"),
        ("add_up", [[1] * 11], "1 to 10 turns"),
        ("grow", ["a"], "TypeError"),
        ("grow", [], "TypeError"),
    ],
)
def test_a_call_that_gives_no_table_says_why(name, values, words):
    with pytest.raises(ValueError, match=words):
        predict_loop(run_cell(LOOPS)[name], *values)
