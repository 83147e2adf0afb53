"""What every check promises, whichever the exercise."""

import builtins
import itertools
import random
import re
import sys
import time
from math import exp, lgamma, log

import pytest
from students import COURSE, EXERCISES, edited, run_cell, sheet_with, solution

from blackjack import check, hint
from blackjack.tutor.judges import chance
from blackjack.words import speaking

ENDLESS = {
    "one line": ("while True: pass", 2),
    "a bare except": ("while True:\n  try: total += 1\n  except: pass", 2),
    "bare excepts inside each other": (
        "while True:\n  try:\n   while True:\n    try: x = 1\n    except: pass\n  except: continue",
        None,
    ),
    "a comprehension": ("import itertools\n return [n for n in itertools.count() if n < 0]", 3),
    "printing": ("x = 1\n while x:\n  print('x' * 1000)", 3),
    "recursion in a handler": (
        "try: return dealer_must_draw(total)\n except: return dealer_must_draw(total)",
        2,
    ),
    "lines that get slower": ("t = 2\n while t > 0: t = t * t", 3),
    "a growing list": ("kept = []\n while True: kept.append(b'x' * 10**7)", 3),
}


def checked(name, *cells):
    return check(sheet_with(name, *cells)[name])


@pytest.mark.parametrize(("body", "line"), ENDLESS.values(), ids=ENDLESS)
def test_endless_code_is_stopped_at_its_line_with_its_input(body, line):
    tracer = sys.gettrace()
    result = checked("dealer_must_draw", f"def dealer_must_draw(total):\n {body}")
    assert "dealer_must_draw(2)" in result.message and "stopped" in result.message
    assert line is None or f"line {line} of `dealer_must_draw`" in result.message.lower()
    assert sys.gettrace() is tracer


NOT_THEIR_LINES = {
    "a compiled library": ("import numpy", "numpy.random.randint(total, 1)"),
    "eval": ("", "eval(f'{total} <= limit')"),
    "a dataclass": (
        "Total = __import__('dataclasses').make_dataclass('Total', ['n'], order=True)",
        "Total(total) < Total('17')",
    ),
}


@pytest.mark.parametrize(("above", "call"), NOT_THEIR_LINES.values(), ids=NOT_THEIR_LINES)
def test_an_error_is_placed_at_a_line_that_the_student_wrote(above, call):
    source = f"{above}\ndef dealer_must_draw(total):\n    return {call}"
    result = checked("dealer_must_draw", source)
    assert result.line == 3
    assert set(re.findall(r"ine (\d+) of `(.+?)`", result.message)) == {("3", "dealer_must_draw")}


def test_a_loop_that_runs_out_of_time_is_named_by_its_head_too():
    source = "def dealer_must_draw(total):\n while total:" + "\n  sum(range(10000))" * 20
    assert checked("dealer_must_draw", source).line == 2


@pytest.mark.skipif(sys.version_info < (3, 12), reason="switching is cheap before Python 3.12")
@pytest.mark.parametrize("name", ["random_value", "hand_total"])
def test_tracing_stays_on_between_the_calls_of_a_check(name, monkeypatch):
    """Switched off for each call, it makes a check in a notebook take half a minute."""
    tracers, settrace = [], sys.settrace
    monkeypatch.setattr(sys, "settrace", lambda new: (tracers.append(new), settrace(new)))
    assert COURSE.verdict(name, sheet_with(name)[name]).passed
    assert len(tracers) > 1000 and None not in tracers[:-1]


def test_code_without_source_is_stopped_too():
    exec("def card_value(card):\n while True: pass", names := {})
    assert check(names["card_value"]).failure.mistake == "endless-loop"


def test_asking_for_ever_behind_a_bare_except_is_stopped():
    source = "def wants_card():\n while True:\n  try: return bool(int(input()))\n  except: pass"
    assert checked("wants_card", source).state == "not yet"


def test_an_error_is_explained_at_the_students_line_inside_their_helper():
    result = checked("card_value", "def f(c):\n return c + '1'\ndef card_value(c): return f(c)")
    _title, happened, cause = result.message.split("\n")[:3]
    assert "TypeError" in happened and cause.startswith("Line 2 of `f`: '1' is text")


def test_a_forgotten_self_is_named():
    assert "`self.rank`" in checked("Card", edited("Card", "if self.rank", "if rank")).message


def test_exit_does_not_end_the_kernel():
    source = "import sys\ndef card_value(card): sys.exit()"
    assert checked("card_value", source).failure.mistake == "error-SystemExit"


def test_the_kernel_is_as_it_was(capsys):
    names = sheet_with(
        "play_round",
        "from time import sleep\nrounds, log = 0, []",
        edited("announce_winner", "    result =", "    told.append(1)\n    result =")
        + "\ntold = []",
        edited(
            "play_round",
            "def play_round():",
            "def play_round():\n    global rounds, new\n    rounds += 1; new = 1; log.append(1)",
        ),
    )

    def state():
        shared = (builtins.input, time.sleep, sys.stdout, sys.stdin, random.getstate())
        modules = [dict(vars(sys.modules[m])) for m in ("blackjack", "blackjack.assignment.part1")]
        return shared, modules, dict(names), names["log"] + names["told"]

    before = state()
    assert check(names["play_round"]).passed
    assert state() == before and capsys.readouterr() == ("", "")


def test_one_mistake_costs_one_point_and_is_pointed_at():
    names = sheet_with("draw_card", "def is_in_deck(deck, card): return card in deck")
    for name in ("draw_card", "play_deck_round"):
        result = check(names[name])
        assert result.passed and "`is_in_deck`, which is still wrong" in result.message


def test_stand_ins_reach_into_closures():
    source = """def outer():
 def cards_left(deck): return 0
 def may_draw(deck): return cards_left(deck) > 1
 return may_draw"""
    may_draw = run_cell(source)["outer"]()
    assert check(may_draw).passed and not may_draw([4] * 12)


def test_a_weighted_draw_gets_a_remark():
    source = edited("draw_card", "random_card()", "random.choices(range(2, 14), deck)[0]")
    assert "real deck" in checked("draw_card", source).message


@pytest.mark.parametrize("body", ["pass", "...", "'Not done.'", "raise NotImplementedError"])
def test_other_kinds_of_blank(body):
    assert checked("winner", f"def winner(p, d): {body}").state == "not started"


def test_work_above_a_forgotten_stub_is_not_yet():
    result = checked("card_value", "def card_value(c):\n c = 1\n raise NotImplementedError()")
    assert result.state == "not yet" and "Delete this line" in result.message


def test_what_a_student_returns_stays_text():
    page = checked("winner", "def winner(p, d): return '<script>'")._repr_html_()
    assert "<script" not in page and "&lt;script&gt;" in page


def test_a_wrong_call_of_check_or_hint_says_what_to_type():
    with pytest.raises(ValueError, match="without brackets"):
        check("player")
    with pytest.raises(ValueError, match="Did you mean winner"):
        hint("winer")


def test_hints_come_one_by_one():
    count = len(EXERCISES["winner"].hints)
    assert len({hint("winner") for _ in range(count)}) == count


@pytest.mark.parametrize("name", EXERCISES)
def test_no_hint_shows_a_line_of_the_solution(name):
    lines = [line.strip() for line in solution(name).splitlines()[1:] if len(line.strip()) > 14]
    assert not [line for line in lines if line in " ".join(map(str, EXERCISES[name].hints))]


def test_progress_counts_the_bonus_apart():
    names = sheet_with(
        "hand_total", solution("hand_total"), "seen = progress(3)", folder="exercises"
    )
    assert repr(names["seen"]).startswith("Sheet 3: 0 of 6 passed, and 1 of 4 in the bonus")


def chance_of_alarm(draws, claimed, true):
    """The exact binomial chance that a count is called off."""
    log_all = lgamma(draws + 1)
    return sum(
        exp(
            log_all
            - lgamma(k + 1)
            - lgamma(draws - k + 1)
            + k * log(true)
            + (draws - k) * log(1 - true)
        )
        for k in range(draws + 1)
        if chance.is_off(k, draws, claimed)
    )


@pytest.mark.parametrize(("draws", "share"), [(24_000, 1 / 12), (12_000, 1 / 144), (400, 1 / 4)])
def test_a_fair_count_is_called_off_no_more_often_than_the_docs_say(draws, share):
    assert chance_of_alarm(draws, share, share) < 2 * exp(-chance.TOO_SURPRISING) < 1e-6 / 600


@pytest.mark.parametrize(
    ("draw", "is_counted_out"),
    [("random.randrange(2, 14)", False), ("13 - random.randrange(12)", True)],
)
def test_draws_that_are_the_right_answers_own_need_not_all_be_made(draw, is_counted_out):
    calls = itertools.count()
    names = sheet_with("random_card", f"def random_card():\n    next(calls)\n    return {draw}")
    names["calls"] = calls
    assert check(names["random_card"]).passed
    assert next(calls) == 1 + chance.DRAWS // (1 if is_counted_out else 20)


def test_a_fault_in_few_draws_is_not_taken_for_the_right_answer():
    """It agrees with the right answer in 47 draws of 48: only a quarter of the Kings are lost."""
    names = sheet_with(
        "random_card",
        "def random_card():\n    card = random.randint(2, 13)\n"
        "    return 2 if card == 13 and other.random() < 0.25 else card",
        "other = random.Random(1)",
    )
    assert check(names["random_card"]).failure.mistake == "uneven-chances"


@pytest.mark.parametrize("factor", [0.75, 1.25])
def test_a_rank_that_is_a_quarter_off_is_caught(factor):
    assert chance_of_alarm(chance.DRAWS, 1 / 12, factor / 12) > 0.99999
    weights = [(12 - factor) / 11] * 11 + [factor]
    source = f"def random_card(): return random.choices(range(2, 14), {weights})[0]"
    result = checked("random_card", source)
    assert [bar.label for bar in result.failure.picture if bar.remark] == ["13"]


@pytest.mark.parametrize(("code", "no"), [("en", "n"), ("zh", "否")])
def test_the_answers_of_a_round_are_shown_as_the_player_types_them(code, no):
    with speaking(code):
        result = checked("play_round", "def play_round():\n    return 'tie'")
        assert re.search(rf" {no}\b", str(result.failure.call))
