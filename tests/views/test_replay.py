import html
import random
import re
import subprocess
import sys

import pytest
from students import edited, run_cell, sheet_with

import blackjack
from blackjack import replay

DICE = """import random
def roll():
    return random.randint(1, 6)

def walk(goal):
    steps = 0
    while steps < goal:
        steps = steps + roll()
        print("So far:", steps)
    return steps
"""
WRONG_DRAW = edited("draw_card", "while not", "if not")


def replay_of(source, *arguments):
    return replay(run_cell(source)["f"], *arguments)


def page(widget, step=-1):
    widget.slider.value = step % len(widget.steps)
    heading, _controls, *rest = widget.children
    shown = "".join(part.value.rpartition("</style>")[2] for part in (heading, *rest))
    assert "Something went wrong" not in shown
    return shown


def text(widget, step=-1):
    return html.unescape(" ".join(re.sub("<[^>]+>", " ", page(widget, step)).split()))


def test_steps_follow_helpers_and_repeat_after_a_seed():
    names = run_cell(DICE)
    random.seed(1)
    widget = replay(names["walk"], 3)
    assert [step.line for step in widget.steps] == [6, 7, 8, 3, 3, 9, 7, 8, 3, 3, 9, 7, 10, 10]
    assert widget.steps[6].variables == {"goal": 3, "steps": 2}
    assert widget.steps[-1].returned == names["walk"](3) == 7
    assert "Call: walk(3)" in text(widget, 0)
    assert "0 < 3 is True" in text(widget, 2)
    assert "walk is waiting goal 3 steps 0" in text(widget, 3)
    assert "So far: 2" in text(widget, 6)
    assert "So far: 7" not in text(widget, 6)
    assert "walk returns 7" in text(widget)
    assert "walk(3)" in repr(widget)
    assert "return steps  # returns 7" in repr(widget)


def test_the_buttons_stop_at_the_ends():
    widget = replay_of("def f():\n    return 1")
    for button, step in ((widget.back, 0), (widget.forward, 1), (widget.forward, 1)):
        button.click()
        assert widget.slider.value == step


def test_arguments_and_variables_stay_as_they_were(capsys):
    names = run_cell(
        "seen, calls = [], 0\ndef f(bag):\n    global calls\n    calls += 1\n"
        "    seen.append(bag.pop())\n    print(calls)\n    return len(bag)"
    )
    bag, before = list(range(900)), dict(names)
    last = replay(names["f"], bag).steps[-1]
    assert (last.returned, last.variables["seen"], last.variables["calls"]) == (899, [899], 1)
    assert (len(bag), names["seen"], names) == (900, [], before)
    assert capsys.readouterr().out == ""


def test_a_method_runs_on_a_copy_of_its_object():
    names = run_cell(
        "class Pet:\n    def __init__(self):\n        self.meals = 0\n"
        "    def feed(self):\n        self.meals += 1\npet, meals = Pet(), 'other'"
    )
    widget = replay(names["pet"].feed)
    assert "self.meals 1" in text(widget)
    assert "meals" not in widget.steps[-1].variables
    assert names["pet"].meals == 0


def test_it_asks_for_real_and_shows_what_was_typed(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt) or "blue")
    widget = replay_of("def f():\n    print('Hello')\n    return input('Colour? ')")
    assert capsys.readouterr().out == "Hello\nColour? \n"
    assert "Hello Colour? typed: 'blue'" in text(widget)
    assert "typed" not in text(widget, 1)


def test_stop_leaves_a_call_that_keeps_asking(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "stop")
    assert "You have left" in text(replay_of("def f():\n    while True:\n        input()"))


def test_two_names_for_one_list_show_one_list():
    widget = replay_of("def f():\n    a = [7, 1]\n    b = a\n    c = [7, 1]\n    rows = [c, c]")
    variables = widget.steps[-1].variables
    assert variables["a"] is variables["b"] is not variables["c"]
    shown = text(widget).partition("Variables of f")[2]
    assert (shown.count("[7, 1]"), shown.count("same list as a")) == (2, 1)
    assert shown.count("same list as c") == 2


def test_a_helper_shares_a_list_until_it_makes_its_own():
    widget = replay_of("def g(some):\n    some = []\ndef f():\n    bag = [2]\n    g(bag)")
    assert "the same list as some (g)" in text(widget, 2)
    assert "same list" not in text(widget, 3)


@pytest.mark.parametrize(
    ("name", "value", "drawn"),
    [
        ("deck", [0, -1, *[1] * 10], ["bj-array"]),
        ("d", [4] * 13, ["bj-array"]),
        ("my_hand", [14, 7], ["bj-cards"]),
        ("tally", [0, 0, 1, 0, 2, 3, 1, 4, 2, 0, 1, 0, 0], []),
        ("rolls", [3, 6, 2], []),
        ("hand_values", [11, 10], []),
        ("deck", list(range(2, 14)), []),
    ],
)
def test_only_decks_and_hands_are_drawn_so(name, value, drawn):
    shown = page(replay_of(f"def f({name}):\n    return len({name})", value))
    assert [kind for kind in ("bj-array", "bj-cards") if kind in shown] == drawn


def test_a_tasks_hand_may_have_any_name():
    names = run_cell("def hand_total(ruka):\n    return sum(ruka)")
    assert 'aria-label="Ace"' in page(replay(names["hand_total"], [14, 5]))


def test_text_stays_text_and_showing_runs_no_code_of_the_students():
    widget = replay_of(
        "class Odd:\n    def __repr__(self): raise SystemExit\n    __str__ = __eq__ = __repr__\n"
        "def f(word):\n    odd = [Odd(), {word: Odd()}]\n    print(word)  # <img>\n"
        "    raise ValueError(word)",
        "<img src=x>",
    )
    assert all("<img" not in page(widget, step) for step in range(len(widget.steps)))
    assert "ValueError: <img src=x>" in text(widget)


def test_an_endless_loop_is_not_taken_for_its_helpers_loop():
    widget = replay_of(
        "def g():\n    for i in range(16):\n        pass\n"
        "def f():\n    n = 0\n    while n < 3:\n        g()"
    )
    assert [step.line for step in widget.steps].count(6) == 7
    assert "line 6, n never changes: it stays 0" in text(widget, 0)


def test_a_long_loop_that_ends_is_not_called_endless():
    widget = replay_of(
        "def f():\n    for i in range(2000):\n        n = 1\n    while n:\n        i = 0"
    )
    assert "loop at line 2" not in text(widget)
    assert "no room for more steps" in text(widget)
    assert "line 4" in text(widget)


def test_a_long_function_keeps_its_current_line_in_view():
    widget = replay_of("def f():\n" + "".join(f"    x = {n}\n" for n in range(60)))
    assert all(f"▸ {n + 2} x = {n} " in text(widget, n) for n in range(60))


def test_a_task_shows_the_call_that_fails():
    answer = sheet_with("winner", "def winner(a, b):\n    return 'player'")["winner"]
    call = str(blackjack.check(answer).failure.call)
    assert f"Call: {call}" in text(replay(answer), 0)


@pytest.mark.slow
def test_a_wrong_table_starts_at_its_own_first_line():
    wrong = edited("Table", "while dealer_must_draw", "if dealer_must_draw")
    widget = replay(sheet_with("Table", wrong)["Table"])
    assert list(widget.steps[0].variables) == ["self", "names", "cards"]
    assert 'aria-label="5 of spades"' in page(widget)


def test_arguments_bring_in_the_students_own_helpers():
    names = sheet_with("draw_card", WRONG_DRAW)
    assert "is_in_deck" in {step.function for step in replay(names["draw_card"], [4] * 12).steps}


def test_a_blank_answer_is_told_so():
    result = replay(sheet_with("winner", folder="exercises")["winner"])
    assert not result.steps
    assert "`winner` is still empty" in repr(result)


def test_a_task_that_cannot_be_called_points_to_its_check():
    assert "check(winner)" in repr(replay(run_cell("def winner(a):\n    return a")["winner"]))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ((), "replay(random_card)"),
        (("draw_card",), "replay(draw_card)"),
        ((run_cell(DICE)["walk"],), "replay(walk, goal)"),
        ((run_cell(DICE)["roll"], 6), "replay(roll)"),
        ((blackjack.winner, 20, 18), "not your own code"),
    ],
)
def test_bad_arguments_say_what_to_type(arguments, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        replay(*arguments)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("random_card", "random_card returns"),
        ("play_round", "typed: 'y'"),
        ("Card", "self.suit Suit.SPADES"),
        ("Table", "self.hands[0]"),
    ],
)
def test_a_right_answer_has_a_call_to_show(name, part):
    widget = replay(sheet_with(name)[name])
    assert widget.steps[-1].kind == "return"
    assert part in text(widget)


@pytest.mark.slow
def test_it_needs_no_numpy_or_matplotlib():
    program = (
        "import sys, blackjack\nblackjack.replay(lambda deck: deck[0], [4] * 12)\n"
        "print({'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_every_step_is_on_a_line_that_the_student_wrote():
    """The judge's own dataclasses, which `draw_with_aces` reaches, have lines without a file."""
    steps = replay(sheet_with("play_ace_round")["play_ace_round"]).steps
    assert steps and all(step.file.startswith("<cell") for step in steps)
