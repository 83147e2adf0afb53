"""An edited copy of an answer has no effect outside the check, and cannot run for long."""

import socket
import sys

import pytest
from students import run_cell, sheet_with

from blackjack import check
from blackjack.tutor import guard

# Only an edit of the test on line 2 reaches line 3. The fault is on line 4.
BEHIND_A_TEST = "def card_value(card):\n    if card > 99:\n        {}\n    return min(card, 11)"
EFFECTS = [
    ("from os import remove", "remove('mine.txt')"),
    ("from os import replace", "replace('mine.txt', 'other.txt')"),
    ("from os import truncate", "truncate('mine.txt', 0)"),
    ("from os import mkdir as make", "make('new')"),
    ("from pathlib import Path as P", "P('mine.txt').write_text('')"),
    ("", "open('mine.txt', 'w')"),
    ("import numpy as np", "np.save('log', [card])"),
    ("import sqlite3", "sqlite3.connect('new.db').execute('create table t (a)')"),
    ("import subprocess, sys", "subprocess.run([sys.executable, '-c', 'open(\"new\", \"w\")'])"),
    ("import os, threading", "threading.Thread(target=os.remove, args=['mine.txt']).start()"),
    ("import os", "try: os.remove('mine.txt')\n        except: os.remove('mine.txt')"),
]


def checked(*cells, name="card_value"):
    return check(sheet_with(name, *cells)[name])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("mine", encoding="utf-8")
    return lambda: {each.name: each.read_bytes() for each in tmp_path.iterdir()}


@pytest.mark.parametrize(("setup", "effect"), EFFECTS)
def test_no_edit_touches_a_file_and_the_fault_is_still_found(setup, effect, folder):
    source = BEHIND_A_TEST.format(effect).replace("min(card, 11)", "[0, min(card, 11)][1]")
    result = checked(setup, source.replace("card > 99", "card > 13"))
    assert folder() == {"mine.txt": b"mine"}
    assert result.line == source.count("\n") + 1, result.message


@pytest.mark.parametrize(
    "setup", ["note = log.write", "note = __import__('csv').writer(log).writerow"]
)
def test_an_answer_that_holds_an_open_file_is_not_edited(setup, folder):
    names = sheet_with("card_value", "log = open('mine.txt', 'a')", setup)
    with names["log"]:
        assert not check(run_cell(BEHIND_A_TEST.format("note('x')"), names)["card_value"])
    assert folder() == {"mine.txt": b"mine"}


def test_no_edit_makes_a_connection():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        connect = "socket.create_connection(address)"
        checked(f"import socket\naddress = {server.getsockname()}", BEHIND_A_TEST.format(connect))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_after_a_search_the_students_code_has_its_effects_again(folder):
    writes = sys.dont_write_bytecode
    checked(BEHIND_A_TEST.format("pass"))
    assert checked("def card_value(c):\n    open('log', 'a').close()\n    return min(c, 10)")
    assert "log" in folder() and sys.dont_write_bytecode == writes


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "card.save = 1"),
        ("", "card = 9 ** 9 ** card ** 9"),
        ("", "card **= 10**card"),
        ("", "card = sum(range(10**card * 10**9))"),
        ("", "card = len([0] * 10 ** (card + 8))"),
        ("import itertools", "card = sum(itertools.count())"),
        ("", "from itertools import count; card = sum(count())"),
        ("from itertools import cycle\nendless = cycle([1])", "card = sum(endless)"),
        ("from itertools import permutations as p", "card = max(p(range(52)))"),
    ],
)
def test_what_an_edit_could_make_endless_is_bounded(setup, line):
    source = BEHIND_A_TEST.format(line).replace("min(card, 11)", "min(card, 10) + (card > 12)")
    assert checked(setup, source).line == 4


def test_a_clock_that_moves_in_steps_does_not_shorten_the_time(monkeypatch):
    """Windows counts CPU time in steps of 15.625 ms."""
    now, step = [0.0], 1 / 64
    monkeypatch.setattr(guard, "perf_counter", lambda: now[0])
    watcher = guard.Guard(clock=lambda: now[0] // step * step)
    work = run_cell("def work(now):\n while True:\n  now[0] += 1e-4")["work"]
    with pytest.raises(guard.Stopped):
        watcher.run(lambda: work(now))
    assert now[0] == pytest.approx(watcher.limits.seconds, abs=2 * step)
