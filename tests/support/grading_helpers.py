"""Small submissions, and ways to mark them."""

import csv
import io
import json
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from dataclasses import replace
from threading import Event

import openpyxl

from blackjack.classroom import batch
from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.running.supervisor import Answer, Checked, check_notebook
from blackjack.cli import main
from blackjack.course.folder import load_course
from blackjack.course.material import HOME
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED, Result

COURSE = load_course()

VALUE = "def card_value(card):\n    return min(card, 10)"
DEALER = "def dealer_must_draw(total):\n    return total < 17"
WRONG_DEALER = "def dealer_must_draw(total):\n    return total <= 17"
NEW_DECK = "def new_deck():\n    return [4] * 12"
IN_DECK = "def is_in_deck(deck, card):\n    return deck[card - 2] > 0"
BOTH = {"card_value", "dealer_must_draw"}


def notebook(*sources, sheet=1, outputs=(), **label):
    cells = [{"cell_type": "code", "source": each, "outputs": outputs} for each in sources]
    metadata = {"blackjack": {"sheet": sheet, "format": 1} | label} if sheet else {}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}).encode("utf-8")


def checked(*sources, sheet=1, **limits):
    read = read_notebook(notebook(*sources, sheet=sheet), COURSE)
    return check_notebook(COURSE, read, replace(WorkerLimits(), **limits), Event())


def passed(result):
    return {name for name, each in result.results.items() if each.passed}


def notes(result):
    return " ".join(map(str, result.notes))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def gradebook(out, name="grades.csv"):
    with (out / name).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def grade(source, out, *options):
    return main(["grade", "--out", str(out), str(source), *map(str, options)])


def report(out, *options):
    return main(["report", str(out), *map(str, options)])


def use_quick_checks(monkeypatch):
    """In place of a worker: an answer passes unless it is WRONG_DEALER."""

    def check(course, sheet, limits, cancel):
        found = Checked()
        for name in (task.name for task in course.tasks_of(sheet.sheet, sheet.format)):
            code = next((cell for cell in sheet.cells if f"def {name}(" in cell), "")
            state = NOT_YET if WRONG_DEALER in code else PASSED if code else NOT_STARTED
            found.results[name] = Result(name, state)
            if code:
                found.answers[name] = Answer(1, code)
        return found

    monkeypatch.setattr(batch, "check_notebook", check)


def moodle(path, students):
    """`students` gives a notebook for each "Ann Lee_11"."""
    files = {f"{who}_assignsubmission_file/work.ipynb": each for who, each in students.items()}
    return zipped(path, files)


def column(out, heading="total", name="grades.csv"):
    return {student: row[heading] for student, row in gradebook(out, name).items()}


def page(out, student):
    return (out / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def table_in(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def save_table(path, rows, delimiter=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding, "replace"))
    return path


def type_in(path, student, cells):
    """As a teacher does, in grades.csv or grades.xlsx. A heading that is not there is added."""
    if path.suffix == ".csv":
        rows = table_in(path)
        table = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        next(row for row in table if row["student"] == student).update(cells)
        headings = list(dict.fromkeys([*rows[0], *cells]))
        save_table(path, [headings, *([row.get(each, "") for each in headings] for row in table)])
        return
    book = openpyxl.load_workbook(path)
    sheet = book.active
    headings = list(dict.fromkeys([*(cell.value for cell in sheet[1]), *cells]))
    y = [cell.value for cell in sheet["A"]].index(student) + 1
    for heading, value in cells.items():
        sheet.cell(1, headings.index(heading) + 1).value = heading
        sheet.cell(y, headings.index(heading) + 1).value = value
    book.save(path)


def start_grade(source, out, *options, stdout=subprocess.DEVNULL):
    words = [sys.executable, "-m", "blackjack", "grade", source, "--out", out, *options]
    return subprocess.Popen(words, stdout=stdout, cwd=HOME, start_new_session=True)


def wait_for_marked(out, count, running):
    """Until the record holds the results of this many sheets."""
    with closing(sqlite3.connect(out / "gradebook.sqlite", timeout=60)) as database:
        while database.execute("SELECT count(work) FROM sheets").fetchone()[0] < count:
            assert running.poll() is None
            time.sleep(0.02)
