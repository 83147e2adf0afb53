"""A sheet's code can write to the pipe that its reports take."""

import json

import pytest
from hand_ins import BOTH, DEALER, VALUE, checked, note_ids, passed

from blackjack.classroom.running.reports import read_report
from blackjack.classroom.running.watching import NotMarked
from blackjack.tutor.result import NOT_YET, Result

JOB = {"tasks": ["winner"], "cells": ["", ""]}
PIPE = """import inspect
report = next(f.frame for f in inspect.stack() if f.function == "work").f_locals["report"]"""


def read(report):
    return read_report(json.dumps(report).encode(), JOB)


def note(sentence, **values):
    return {"note": {"id": "a", "words": {"text": [sentence], "values": values}}}


def result(cell=1, failure=(), **changes):
    data = Result("winner", NOT_YET).to_data() | changes
    return {"result": data | {"failure": data["failure"] | dict(failure)}, "cell": cell, "code": ""}


def repeated(times):
    return {"text": ["{a}" * 9], "values": {"a": repeated(times - 1)}} if times else "text"


def test_sound_reports_are_read():
    assert read(result())["result"] == Result("winner", NOT_YET)
    assert str(read(note("{a:.1f} {b} {{", a=1, b="{a.b}\ud800"))["note"]) == "1.0 {a.b}? {"
    assert str(read(note("{not filled}"))["note"]) == "{not filled}"


@pytest.mark.parametrize(
    "report",
    [
        {"unknown": 1},
        {"task": "card_value", "cell": 0, "code": ""},
        {"statement": "1", "place": "", "uses": [], "quiet": False, "slow": False},
        {"statement": 1, "place": "", "uses": [[]], "quiet": False, "slow": False},
        {"gave_up": "bored"},
        result(cell=3),
        result(cell=-1),
        result(name="card_value"),
        result(state="excellent"),
        result(remarks=[None]),
        result(failure={"mistake": ["a"]}),
        result(failure={"stages": [{"name": "a", "state": "b"}]}),
        result(failure={"picture": [{"label": "a", "seen": -9, "expected": 1, "remark": ""}]}),
        note("{a.parts}", a=repeated(1)),
        note("{a[0]}", a="text"),
        note("{a:>999999999}", a=1),
        note("{a:{b}}", a=1, b=999999999),
        note("{missing}", a=1),
        note("{a}", a=repeated(12)),
    ],
)
def test_a_report_that_no_worker_would_send_is_not_read(report):
    assert read(report) is None


@pytest.mark.parametrize("line", [b'{"a": }', b'{"\xff": 1}', b'{"a":' + b"[" * 10**5 + b"}"])
def test_a_line_that_is_no_json_is_not_read(line):
    assert read_report(line, JOB) is None


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("report(result=5)", "no report"),
        ("report(done=True)", "early"),
        ("while True: report(reading=True), sum(range(10**5))", "too long"),
    ],
)
def test_a_sheet_that_sends_reports_of_its_own_gets_no_mark(code, why):
    with pytest.raises(NotMarked, match=why):
        checked(PIPE, VALUE, code, sheet_seconds=3 if why == "too long" else 100)


def test_reports_without_end_cost_only_their_statement():
    found = checked(PIPE, VALUE, "while True: report(lacks='?' * 1000)", DEALER, output=100_000)
    assert passed(found) == BOTH and note_ids(found) == ["prints-without-end"]
