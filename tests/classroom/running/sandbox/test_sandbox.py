"""Marking in the sandbox, on files and a server that these tests set up."""

import hashlib
import socket
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from grading_helpers import grade, gradebook
from hand_ins import (
    BOTH,
    COURSE,
    DEALER,
    VALUE,
    checked,
    marked,
    note_ids,
    notebook,
    passed,
    written,
)

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.pyodide_release import CORE
from blackjack.classroom.running.sandbox import preparing
from blackjack.classroom.running.sandbox.fetching import SHA256
from blackjack.classroom.running.watching import NotMarked
from blackjack.course import material

pytestmark = pytest.mark.slow
JS = "import js\nfrom pyodide.code import run_js"


def files_in(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_pinned_hashes_are_those_of_this_pyodide(runtime):
    for name in CORE:
        assert hashlib.sha256((runtime / name).read_bytes()).hexdigest() == SHA256[name]


def test_deno_refuses_files_the_environment_the_network_and_programs(sandbox, tmp_path):
    written(tmp_path, {"kept.json": b'"classified"'})
    kept, new = (tmp_path / "kept.json").as_posix(), (tmp_path / "new").as_posix()
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        url = f"http://127.0.0.1:{port}/a.js"
        tries = [
            f"Deno.readTextFileSync({kept!r})",
            f"[...Deno.readDirSync({tmp_path.as_posix()!r})]",
            "[...Deno.readDirSync('..')]",
            f"Deno.writeTextFileSync({new!r}, '')",
            "Deno.writeTextFileSync('new', '')",
            f"Deno.removeSync({kept!r})",
            f"process.getBuiltinModule('fs').readFileSync({kept!r})",
            f"import({Path(kept).as_uri()!r}, {{with: {{type: 'json'}}}})",
            f"fetch({Path(kept).as_uri()!r})",
            "Deno.env.toObject()",
            f"fetch({url!r})",
            f"import({url!r})",
            f"Deno.connect({{hostname: '127.0.0.1', port: {port}}})",
            f"new Deno.Command({sys.executable!r}, {{args: ['-V']}}).outputSync()",
        ]
        cells = [f"await run_js({f'(async () => {each})()'!r})" for each in tries]
        result = checked(
            JS, "await run_js('(async () => 1)()')", *cells, VALUE, DEALER, within=sandbox
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert passed(result) == BOTH and len(result.notes) == len(tries)
    for note in map(str, result.notes):
        assert " access" in note or "--no-remote" in note or "remote specifier" in note, note
    assert files_in(tmp_path) == {Path("kept.json"): b'"classified"'}


def test_python_sees_its_own_files_and_nothing_of_the_teachers(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "1")
    written(tmp_path, {"kept.txt": b"classified"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [
            "import os, pathlib, socket, subprocess",
            "assert 'TEACHERS_SETTING' not in os.environ",
            "assert not list(pathlib.Path('/lib').rglob('*.ipynb'))",
            "open('mine.txt', 'w').write(open('data.txt').read())",
            "from mine import card_value",
            f"open({str(tmp_path / 'kept.txt')!r}).read()",
            f"socket.socket().connect({server.getsockname()})",
            f"subprocess.run([{sys.executable!r}, '-V'])",
        ]
        read = read_notebook(notebook(*cells, DEALER), COURSE)
        beside = {"mine.py": VALUE.encode(), "data.txt": b"1"}
        result = marked(replace(read, beside=beside), within=sandbox)
    assert passed(result) == BOTH
    assert sorted(str(note)[:6] for note in result.notes) == ["Cell 6", "Cell 7", "Cell 8"]
    assert "FileNotFoundError" in str(result.notes[0])


def test_the_kits_copy_holds_no_solutions(tmp_path, monkeypatch):
    written(tmp_path / "blackjack", {"a.py": b"", "material/tasks/a.py": b""})
    monkeypatch.setattr(material, "PACKAGE", tmp_path / "blackjack")
    assert list(preparing.module_files()) == ["blackjack/a.py"]


def test_one_sheet_leaves_nothing_for_the_next(sandbox):
    looks_and_leaves = """import os
assert not (os.path.exists("left") or hasattr(js, "left") or js.localStorage.length)
assert not await js.caches.has("left")
open("left", "w").close()
js.left = 1
js.localStorage.setItem("left", "1")
await js.caches.open("left")"""
    for _ in range(2):
        assert checked(JS, looks_and_leaves, within=sandbox).notes == []


@pytest.mark.parametrize(
    ("statement", "note", "limit"),
    [
        ("run_js('for (;;);')", "never-ends", {"statement_seconds": 1}),
        (
            "run_js('for (const a = [];;) a.push(new Uint8Array(1e7).fill(1))')",
            "eats-memory",
            {"memory": 600e6},
        ),
        ("while True: js.console.log('x' * 1000)", "prints-without-end", {"output": 100_000}),
        ("while True: open('big', 'a').write('x' * 1_000_000)", "fills-the-disk", {"disk": 5e6}),
        ("js.Deno.exit(0)", "ends-the-process", {}),
    ],
)
def test_limits_hold(statement, note, limit, sandbox):
    result = checked(JS, VALUE, statement, DEALER, within=sandbox, **limit)
    assert passed(result) == BOTH and note_ids(result) == [note]


@pytest.mark.parametrize(
    ("uses", "lacking"),
    [("import psutil", "psutil"), ("import threading; threading.Thread().start()", "threading")],
)
def test_what_pyodide_lacks_gives_a_note_and_no_mark(uses, lacking, sandbox):
    with pytest.raises(NotMarked, match=f"uses {lacking}, which the sandbox lacks"):
        checked(VALUE.replace("return", f"{uses}\n    return"), within=sandbox)


def test_a_course_makes_it_the_default_and_a_lacking_library_leaves_the_mark_empty(
    runtime, tmp_path
):
    course = written(tmp_path / "course", {"course.toml": b"sandbox = true"})
    sheets = {
        "Ann/sheet1.ipynb": notebook("import psutil", VALUE),
        "Bo/sheet1.ipynb": notebook(VALUE),
    }
    source, out = written(tmp_path / "class", sheets), tmp_path / "marks"
    assert grade(source, out, "--course", course, "--pyodide", runtime) == 1
    ann, bo = gradebook(out).values()
    assert (ann["card_value"], bo["card_value"]) == ("", "1") and "psutil" in ann["note"]
    assert grade(source / "Ann", out, "--course", course, "--no-sandbox") == 0
    assert gradebook(out)["Ann"]["card_value"] == "1"
