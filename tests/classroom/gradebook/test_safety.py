"""No mark is lost, and no fault of the machine becomes a 0."""

import errno
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    column,
    grade,
    gradebook,
    moodle,
    notebook,
    report,
    start_grade,
    type_in,
    wait_for_marked,
)

from blackjack.classroom import batch
from blackjack.classroom.collecting.notes import MachineFault
from blackjack.classroom.gradebook import record

FIRST = {"Ida_1": notebook(VALUE, DEALER), "Ota_2": notebook(VALUE)}
SECOND = {"Ida_3": notebook(NEW_DECK, sheet=2), "Ota_4": notebook(NEW_DECK, "# fault", sheet=2)}
ENDLESS = notebook(NEW_DECK, *["while True: pass"] * 3, sheet=2)


@pytest.fixture
def out(tmp_path, quick_checks):
    grade(moodle(tmp_path / "first.zip", FIRST), tmp_path / "marks")
    return tmp_path / "marks"


@pytest.fixture
def second(tmp_path):
    return moodle(tmp_path / "second.zip", SECOND)


@pytest.mark.parametrize("fault", [MachineFault("The disk is full."), OSError("The disk is full.")])
def test_a_fault_of_the_machine_leaves_the_mark_empty(fault, out, second, monkeypatch, capsys):
    def check(course, sheet, *rest, check=batch.check_notebook):
        if "# fault" in sheet.cells:
            raise fault
        return check(course, sheet, *rest)

    def grade_with_fault():
        with monkeypatch.context() as patch:
            patch.setattr(batch, "check_notebook", check)
            assert grade(second, out) == 1

    grade_with_fault()
    assert "The disk is full." in capsys.readouterr().out
    ota = gradebook(out)["Ota"]
    assert [ota[each] for each in ("sheet 1", "new_deck", "total", "percent")] == ["1", "", "", ""]
    assert "The disk is full." in ota["note"]
    assert grade(second, out) == 0
    grade_with_fault()
    assert column(out) == {"Ida": "3", "Ota": "2"}


def test_a_disk_that_is_full_for_the_record_loses_nothing(out, tmp_path, monkeypatch, capsys):
    def small(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # it may not grow
        return database

    long = moodle(
        tmp_path / "long.zip", {"Ida_3": notebook(f"{NEW_DECK} #{'x' * 50_000}", sheet=2)}
    )
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", small)
        assert grade(long, out) == 2
    assert "disk is full" in capsys.readouterr().err
    assert column(out) == {"Ida": "2", "Ota": "1"}
    assert grade(long, out) == 0
    assert column(out) == {"Ida": "3", "Ota": "1"}


def test_a_disk_that_is_full_for_the_reports_loses_nothing(out, second, monkeypatch, capsys):
    def half(path, content, write=Path.write_bytes):
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", half)
        assert grade(second, out) == 2
    assert "No space left" in capsys.readouterr().err
    assert column(out) == {"Ida": "2", "Ota": "1"}
    assert report(out) == 0
    assert column(out) == {"Ida": "3", "Ota": "2"}
    assert not (out / "earlier").exists()


def test_what_is_typed_during_a_run_is_kept(out, second, monkeypatch):
    def check(course, sheet, *rest, check=batch.check_notebook):
        if "# fault" in sheet.cells:
            type_in(out / "grades.xlsx", "Ota", {"winner": 1})
        return check(course, sheet, *rest)

    monkeypatch.setattr(batch, "check_notebook", check)
    grade(second, out)
    assert column(out) == {"Ida": "3", "Ota": "3"}


def test_a_newer_a_damaged_and_a_lost_record_are_refused(out, second, capsys):
    path, before = out / record.RECORD, (out / "grades.csv").read_bytes()
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {record.FORMAT + 1}")
    for cause in ("newer version", "is damaged", "has lost its"):
        assert grade(second, out) == 2
        assert cause in capsys.readouterr().err
        path.write_bytes(b"no database" * 100 * (cause == "newer version"))
    assert (out / "grades.csv").read_bytes() == before


@pytest.mark.slow
def test_a_kill_keeps_each_sheet_that_was_finished(out, tmp_path):
    with start_grade(moodle(tmp_path / "b.zip", SECOND | {"Ota_4": ENDLESS}), out) as running:
        wait_for_marked(out, 3, running)
        running.kill()
    assert report(out) == 0
    assert column(out) == {"Ida": "3", "Ota": ""}
    assert column(out, "sheet 1") == {"Ida": "2", "Ota": "1"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
def test_ctrl_c_three_times_writes_what_is_finished(out, tmp_path):
    with start_grade(moodle(tmp_path / "b.zip", SECOND | {"Ota_4": ENDLESS}), out) as running:
        wait_for_marked(out, 3, running)
        for _ in range(3):
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGINT)
            time.sleep(0.02)
    assert running.returncode in (130, -signal.SIGINT)
    assert column(out) == {"Ida": "3", "Ota": ""}


@pytest.mark.slow
def test_two_runs_at_once_both_count(out, tmp_path):
    downloads = [moodle(tmp_path / f"{who}.zip", {who: SECOND[who]}) for who in SECOND]
    with record.open_record(out, print, print):
        runs = [start_grade(each, out, stdout=subprocess.PIPE) for each in downloads]
        assert all(any(b"Waiting" in line for line in each.stdout) for each in runs)
    for each in runs:
        each.communicate()
    assert [each.returncode for each in runs] == [0, 0]
    assert column(out) == {"Ida": "3", "Ota": "2"}
