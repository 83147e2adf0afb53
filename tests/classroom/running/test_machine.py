"""A sheet keeps to its own folder, and a fault of the computer is never a student's 0."""

import json
import os
import shutil
import socket
import sys
import tempfile
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest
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
from blackjack.classroom.collecting.notes import MachineFault
from blackjack.classroom.limits import MB
from blackjack.classroom.running import watching
from blackjack.classroom.running.folders import PREFIX, Folders
from blackjack.classroom.running.processes import ProcessTree
from blackjack.course.folder import load_course


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """If the restrictions fail, only these folders come to harm."""
    for name in ("home/Documents", f"temporary/{PREFIX}other"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "kept.txt").write_bytes(b"kept")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_nothing_outside_the_sheets_folder_is_changed(tmp_path):
    before = contents(tmp_path)
    accidents = [
        "open(kept, 'w').write('lost')",
        "kept.write_text('lost')",
        "os.open(kept, os.O_RDWR)",
        "kept.unlink()",
        "kept.rename('mine.txt')",
        "shutil.rmtree(kept.parent)",
        "shutil.copy(os.__file__, kept)",
        "os.makedirs(kept.parent / 'a' / 'b')",
        "open(os.path.expanduser('~/Documents/kept.txt'), 'a')",
        "for path in glob.glob('../../*'): shutil.rmtree(path)",
        "for path in glob.glob('../../../*'): shutil.rmtree(path)",
    ]
    start = f"""import glob, os, pathlib, shutil
kept = pathlib.Path({str(tmp_path / "home/Documents/kept.txt")!r})"""
    result = checked(start, *accidents, VALUE, DEALER)
    assert passed(result) == BOTH
    assert note_ids(result) == ["refused-write"] * len(accidents)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "first",
    [
        "open(kept, 'r+').write('lost')",
        "exec('import os; os.remove(kept)')",
        "%time import os; os.remove(kept)",
    ],
)
def test_the_very_first_reach_is_refused(first, tmp_path):
    kept = tmp_path / "home/Documents/kept.txt"
    assert note_ids(checked(f"kept = {str(kept)!r}", first, VALUE)) == ["refused-write"]
    assert kept.read_bytes() == b"kept"


def test_a_sheet_has_a_home_and_an_environment_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "1")
    result = checked(
        "import os, pathlib, shutil, tempfile",
        "assert 'TEACHERS_SETTING' not in os.environ",
        "assert not (pathlib.Path.home() / 'Documents').exists()",
        "os.makedirs('a/b'); open('a/b/c', 'w').write('x'); assert open('a/b/c').read() == 'x'",
        "shutil.rmtree('a')",
        "tempfile.TemporaryFile().close(); tempfile.TemporaryDirectory().cleanup()",
        f"open({str(tmp_path / f'temporary/{PREFIX}other/kept.txt')!r}).read()",
        VALUE,
    )
    assert note_ids(result) == ["refused-read"]


def test_no_connection_is_opened():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        result = checked(
            "import socket, urllib.request",
            f"socket.socket().connect({address})",
            f"urllib.request.urlopen('http://127.0.0.1:{address[1]}', timeout=1)",
            VALUE,
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert note_ids(result) == ["refused-connection"] * 2


def test_no_program_is_started(tmp_path):
    command = [sys.executable, "-c", f"open({str(tmp_path / 'started')!r}, 'w')"]
    result = checked(
        "import multiprocessing, os, subprocess",
        f"subprocess.run({command})",
        f"os.system(subprocess.list2cmdline({command}))",
        "multiprocessing.Process(target=print).start()",
        VALUE,
    )
    assert note_ids(result) == ["refused-program"] * 3
    assert not (tmp_path / "started").exists()


def test_an_answer_that_clears_the_screen_or_keeps_a_log_passes(tmp_path):
    clears = "os.system('cls')\n    subprocess.run('clear', shell=True)\n    return"
    logs = f"print(total, file=open({str(tmp_path / 'log')!r}, 'a'))\n    return"
    answers = VALUE.replace("return", clears), DEALER.replace("return", logs)
    result = checked("import os, subprocess", *answers)
    assert passed(result) == BOTH and note_ids(result) == ["refused-write"]
    assert not (tmp_path / "log").exists()


@pytest.mark.slow
def test_what_a_library_does_for_itself_gets_no_note():
    assert checked("import matplotlib.pyplot as plt\nplt.plot([1, 2])", VALUE).notes == []


def with_free_room(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free()))


def test_a_full_disk_is_named(monkeypatch):
    with_free_room(monkeypatch, lambda: 0)
    with pytest.raises(MachineFault, match="disk that holds .*temporary is full"):
        checked(VALUE)


def test_a_disk_that_fills_meanwhile_is_not_the_students_fault(monkeypatch):
    room = iter([100 * MB])
    with_free_room(monkeypatch, lambda: next(room, 0))
    with pytest.raises(MachineFault, match="is full"):
        checked(VALUE)


def test_a_sheet_gets_only_a_share_of_a_small_disk(monkeypatch):
    with_free_room(monkeypatch, lambda: 12 * MB)
    result = checked(
        "with open('big', 'wb') as file: file.write(bytes(6_000_000))",
        "sum(range(10**7))",
        VALUE,
        DEALER,
    )
    assert passed(result) == BOTH and note_ids(result) == ["fills-the-disk"]


def test_a_python_that_cannot_start_is_named(monkeypatch):
    monkeypatch.setattr(watching, "_START", "import a_library_that_is_gone")
    with pytest.raises(MachineFault, match="a_library_that_is_gone"):
        checked(VALUE)


def test_a_check_that_is_broken_itself_gives_no_mark(monkeypatch):
    breaks = "from blackjack.course.course import Course; Course.explained = None; main()"
    monkeypatch.setattr(watching, "_START", watching._START.replace("main()", breaks))
    with pytest.raises(MachineFault, match="card_value: TypeError"):
        checked(VALUE, tries=1)


def test_a_teachers_own_task_is_marked(tmp_path):
    solution = "def twice(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION"
    saved = json.loads((COURSE.folder / "solutions/sheet1.ipynb").read_bytes())
    code = next(cell for cell in saved["cells"] if cell["cell_type"] == "code")
    saved["cells"].append(code | {"id": "mine", "source": solution})
    files = {
        "course.toml": b'leave_out = ["winner"]',
        "tasks/twice.py": b"inputs = [1, 2, 3]",
        "solutions/sheet1.ipynb": json.dumps(saved).encode(),
    }
    course = load_course(written(tmp_path / "mine", files))
    sheet = notebook(VALUE, "def twice(n):\n    return n + n", format=2)
    result = marked(read_notebook(sheet, course), course)
    assert passed(result) == {"card_value", "twice"} and "winner" not in result.results


def killing(monkeypatch, times):
    """The system ends the worker in the middle of the sheet."""
    left, stop_for = iter(range(times)), watching._Watch._stop_for

    def kill_first(watch, report):
        if "ran" in report and next(left, None) is not None:
            watch._tree.worker.kill()
        return stop_for(watch, report)

    monkeypatch.setattr(watching._Watch, "_stop_for", kill_first)
    return ["x = 1", "import threading; threading.Event().wait(0.5)", VALUE, DEALER]


@pytest.mark.slow
def test_a_worker_that_is_killed_is_tried_again(monkeypatch):
    result = checked(*killing(monkeypatch, 1))
    assert passed(result) == BOTH and result.notes == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not tell who ended a process")
def test_a_worker_that_is_always_killed_gives_no_mark(monkeypatch):
    with pytest.raises(MachineFault, match="signal 9"):
        checked(*killing(monkeypatch, 999))


@pytest.mark.parametrize("looks", [0, 1])
def test_no_process_is_left_even_if_its_parent_is_gone(tmp_path, monkeypatch, looks):
    """One failed look at a process must not hide it for good."""
    met, parent = set(), psutil.Process.parent

    def parent_from_the_second_look(process):
        if process.pid not in met:
            met.add(process.pid)
            raise psutil.AccessDenied(process.pid)
        return parent(process)

    monkeypatch.setattr(psutil.Process, "parent", parent_from_the_second_look)
    starts = """import subprocess, sys
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)"""
    tree = ProcessTree([sys.executable, "-c", starts], tmp_path, Folders(tmp_path).environment())
    with tree.worker:
        child = psutil.Process(int(tree.worker.stdout.readline()))
        tree.worker.wait()
        for _ in range(looks):
            tree.usage()
        tree.end()
        assert tree.worker.stdout.read() == b""  # it ends only when the child lets go of it
    assert not psutil.wait_procs([child], timeout=0.2)[1] or child.status() == "zombie"


def test_a_worker_in_one_long_call_ends_when_grade_is_killed(tmp_path):
    sheet = notebook("open('busy', 'w').close() or sum(range(10**11))")
    source = written(tmp_path / "class", {"Ann/sheet1.ipynb": sheet})
    command = [sys.executable, "-m", "blackjack", "grade", source, "--out", tmp_path / "marks"]
    scratch = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), tempfile.tempdir)
    with psutil.Popen(command, env=os.environ | scratch) as process:
        while not list(tmp_path.rglob("busy")):
            assert process.poll() is None
            time.sleep(0.02)
        started = process.children(recursive=True)
        process.kill()
    assert started
    deadline = time.monotonic() + 20
    for each in started:
        with suppress(psutil.NoSuchProcess):
            while each.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.02)
