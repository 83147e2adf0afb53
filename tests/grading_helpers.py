"""Small submissions, and ways to mark them."""

import csv
import json
import zipfile
from dataclasses import replace
from threading import Event

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.limits import Limits
from blackjack.classroom.running.supervisor import check_notebook
from blackjack.cli import main
from blackjack.course.folder import load_course

COURSE = load_course()
VALUE = "def card_value(card):\n    return min(card, 10)"
DEALER = "def dealer_must_draw(total):\n    return total < 17"
WRONG_DEALER = "def dealer_must_draw(total):\n    return total <= 17"
NEW_DECK = "def new_deck():\n    return [4] * 12"
IN_DECK = "def is_in_deck(deck, card):\n    return deck[card - 2] > 0"
BOTH = {"card_value", "dealer_must_draw"}


def notebook(*sources, sheet=1, outputs=()):
    cells = [{"cell_type": "code", "source": each, "outputs": outputs} for each in sources]
    metadata = {"blackjack": {"sheet": sheet, "format": 1}} if sheet else {}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}).encode("utf-8")


def checked(*sources, sheet=1, **limits):
    read = read_notebook(notebook(*sources, sheet=sheet), COURSE)
    return check_notebook(COURSE, read, replace(Limits(), **limits), Event())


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
    return main(["grade", str(source), "--out", str(out), *map(str, options)])
