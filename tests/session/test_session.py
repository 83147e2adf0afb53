"""`run_game`, `hint` and `progress` in a plain program."""

import builtins
import os
import sys
import time
from dataclasses import replace

import pytest

from blackjack import hint, progress, run_game, start_notebook
from blackjack.course.folder import course_here
from blackjack.session import playing


@pytest.fixture
def types(monkeypatch):
    def answer_with(*answers):
        waiting = list(answers)
        monkeypatch.setattr(builtins, "input", lambda prompt="": waiting.pop(0))

    return answer_with


def test_a_game_gets_its_arguments_and_gives_its_result(types, capsys):
    types("Ann")
    before = sys.stdout, builtins.input, time.sleep
    assert run_game(lambda word: print(word, input()) or "tie", "Hello") == "tie"
    assert capsys.readouterr().out.endswith("Hello Ann\n")
    assert (sys.stdout, builtins.input, time.sleep) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "step",
    [
        lambda: print("card"),
        lambda: print("card", end=""),
        lambda: print("card\n" * 10_000, file=sys.stderr),
        lambda: time.sleep(0.01),
    ],
)
def test_an_endless_game_ends_with_its_line_and_little_output(step, capsys):
    def game():
        while step:
            step()

    assert run_game(game) is None
    shown = "".join(capsys.readouterr())
    assert "never finished" in shown and "while step:" in shown
    assert shown.count("\n") < 150 and len(shown) < 30_000


def test_each_answer_gives_a_game_new_steps(types, monkeypatch):
    def game():
        for _turn in range(5):
            input()
            for _step in range(1000):
                pass
        return "over"

    monkeypatch.setattr(playing, "LIMITS", replace(playing.LIMITS, steps=3000))
    types(*"yyyyy")
    assert run_game(game) == "over"


def test_a_few_long_pauses_are_kept_whole(monkeypatch):
    paused = []
    monkeypatch.setattr(time, "sleep", paused.append)
    assert run_game(lambda: [time.sleep(5) for _card in range(6)])
    assert paused == [5] * 6


def test_a_pause_of_the_kernels_own_is_not_the_games(monkeypatch):
    paused = []
    monkeypatch.setattr(time, "sleep", paused.append)
    monkeypatch.setattr(playing, "PATIENCE", 0)
    poll = compile("time.sleep(1)", os.__file__, "exec")
    run_game(lambda: [exec(poll) for _second in range(20)])
    assert len(paused) == 20


def test_the_player_sees_the_end_of_a_long_output_before_a_question(monkeypatch, capsys):
    def game():
        for number in range(5000):
            print(number)
        return input()

    monkeypatch.setattr(builtins, "input", lambda prompt: capsys.readouterr().out)
    shown = run_game(game)
    assert "left out" in shown and shown.endswith("4998\n4999\n")


def test_the_word_stop_leaves_even_a_game_that_catches_everything(types, capsys):
    def game():
        while True:
            try:
                int(input())
            except BaseException:
                continue

    types("x", " Stop ")
    run_game(game)
    assert capsys.readouterr().out == "To leave the game, type stop.\nYou have left the game.\n"


def test_a_game_that_offers_the_word_stop_gets_it(types):
    types("stop")
    assert run_game(lambda: input("Hit or stop? ")) == "stop"


def test_an_error_in_a_game_is_shown_at_its_line(capsys):
    def game(cards):
        return cards[2]

    run_game(game, [10])
    shown = capsys.readouterr().out
    assert "return cards[2]" in shown and "IndexError: list index out of range" in shown


@pytest.mark.parametrize(
    "call", [hint, progress, run_game, lambda: run_game("tie"), lambda: start_notebook(9)]
)
def test_bad_arguments_raise_value_error(call):
    with pytest.raises(ValueError):
        call()


def test_a_saved_hint_tells_marking_its_number():
    count = len(course_here().known["may_draw"].hints)
    pages = "".join(hint("may_draw")._repr_html_() for _ in range(count))
    assert all(f'data-blackjack-hint="may_draw:{n + 1}"' in pages for n in range(count))


def test_progress_shows_points_where_the_course_gives_some():
    names = {"progress": progress}
    exec("def dealer_must_draw(total):\n    return total < 17\nseen = progress(1)", names)
    assert "Points" not in repr(names["seen"])
    weighted = replace(course_here(), points={"dealer_must_draw": 3})
    assert "Points: 3 of 10" in repr(replace(names["seen"], course=weighted))
