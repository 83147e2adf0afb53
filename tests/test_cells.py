"""The one reading of cells that the checker, the course and marking share."""

import json
import subprocess
import sys

import pytest

from blackjack.cells import (
    Cell,
    as_python,
    cells_of,
    defined_in,
    is_started,
    names_set_in,
    parse,
    read_cells,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    note = {"cell_type": "markdown", "source": "Eso", "metadata": {"tags": ["teaching-note"]}}
    code = {"source": ["č = 1\r\n", "č"], "id": "a", "outputs": [{"text": ["1", "2"]}, None]}
    path = tmp_path / "sheet.ipynb"
    path.write_text(json.dumps({"cells": [note, 5, code]}, ensure_ascii=False), encoding=encoding)
    assert read_cells(path) == [
        Cell("Eso", is_code=False, tags=("teaching-note",)),
        Cell("č = 1\nč", id="a", printed="12"),
    ]


@pytest.mark.parametrize("notebook", [[], {}, {"cells": None}, {"cells": "text"}])
def test_other_json_has_no_cells(notebook):
    assert cells_of(notebook) == []


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("def a(:\n    def inner(): pass\nclass B:\n def method(self): pass", ["a", "B"]),
        ("\n    def a():\n        def inner(): pass\n    def b(): pass", ["a", "b"]),
        (">>> def a():\n...     pass", ["a"]),
        ("In [3]: def a():\n   ...:     pass", ["a"]),
        ("a = lambda: 1\n# def b():\nprint('def c():')", ["a"]),
    ],
)
def test_what_a_cell_defines(cell, names):
    assert defined_in(cell) == names


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("import os.path, random as r\nfrom a import b", {"os", "r", "b"}),
        ("try:\n    import numpy\nexcept ImportError:\n    pass", {"numpy"}),
        ("a = [x for x in b] + list(y for y in b)\nc = {k: 1 for k in b}", {"a", "c"}),
        ("if a:\n    def f(x):\n        y = 1", {"f"}),
        ("%matplotlib inline\nfor a, b in c:\n    d[0] = e.f = 1", {"a", "b"}),
        ("a = 1\ndef broken(:", {"broken"}),
    ],
)
def test_the_names_that_a_cell_sets(cell, names):
    assert names_set_in(cell) == names


@pytest.mark.parametrize(
    ("cell", "started"),
    [
        ('def a():\n    """Say so."""\n    # YOUR CODE\n    raise NotImplementedError()', False),
        ("%%time\ndef a():\n    pass", False),
        ("class a:\n    def __init__(self):\n        raise NotImplementedError", False),
        ("def other():\n    return 1", False),
        ("def a():\n    raise NotImplementedError()\n    return 1", True),
        ("def a():\n    def inner():\n        pass", True),
        ("def a():\n    pass\na = lambda: 1", True),
        ("def a()\n    pass", True),
    ],
)
def test_a_stub_is_not_started(cell, started):
    assert is_started(cell, "a") == started


@pytest.mark.parametrize(
    "cell", ["%%time\n\nx = 1", "\n!ls\nx = 1", "\n  y = 2\n  x = 1", "\nlen?\nx = 1"]
)
def test_lines_keep_their_numbers(cell):
    assert parse(as_python(cell))[-1].lineno == 3


def test_plain_cells_load_neither_ipython_nor_nbformat():
    code = (
        "import sys, blackjack.classroom.running.worker, blackjack.cells as cells; "
        "cells.is_started('def a(): return 7 % 2', 'a'); "
        "print({'IPython', 'nbformat'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
