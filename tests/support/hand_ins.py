"""Small sheets and downloads, for the tests of collecting and running."""

import io
import json
import zipfile
from dataclasses import replace
from threading import Event

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.running.supervisor import check_notebook
from blackjack.course.folder import load_course

COURSE = load_course()
PLAIN = WorkerLimits()
VALUE = "def card_value(card):\n    return min(card, 10)"
DEALER = "def dealer_must_draw(total):\n    return total < 17"
WRONG_DEALER = "def dealer_must_draw(total):\n    return total <= 17"
NEW_DECK = "def new_deck():\n    return [4] * 12"
IN_DECK = "def is_in_deck(deck, card):\n    return deck[card - 2] > 0"
BOTH = {"card_value", "dealer_must_draw"}


def notebook(*cells, sheet=1, **label):
    """A cell is its code, or a whole dictionary."""
    cells = [each if isinstance(each, dict) else {"source": each} for each in cells]
    metadata = {"blackjack": {"sheet": sheet, "format": 1, **label}} if sheet else {}
    cells = [{"cell_type": "code", **cell} for cell in cells]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}).encode("utf-8")


def marked(read, course=COURSE, within=PLAIN, **limits):
    return check_notebook(course, read, replace(within, pause=0, **limits), Event())


def checked(*cells, sheet=1, **limits):
    return marked(read_notebook(notebook(*cells, sheet=sheet), COURSE), **limits)


def passed(result):
    return {name for name, each in result.results.items() if each.passed}


def note_ids(result):
    return [note.id for note in result.notes]


def zipped(files, code_page=None):
    """With a code page, the names are stored as Windows or a Mac does: without the UTF-8 flag."""
    stored = {name: name.encode(code_page) for name in files} if code_page else {}
    # zipfile flags every name that is not ASCII, so it is given others of the same length.
    stand_ins = {name: f"{n}".ljust(len(stored[name]), "_") for n, name in enumerate(stored)}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(stand_ins.get(name, name), data)
    whole = content.getvalue()
    for name, stand_in in stand_ins.items():
        whole = whole.replace(stand_in.encode(), stored[name])
    return whole


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
