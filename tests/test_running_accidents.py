"""No accident in a notebook may cost a point that its functions earn."""

import psutil
import pytest
from grading_helpers import BOTH, DEALER, NEW_DECK, VALUE, WRONG_DEALER, checked, notes, passed

from blackjack.classroom.running import processes
from blackjack.classroom.running.statements import statements_in

STUB = "def card_value(card):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


@pytest.mark.parametrize(
    ("statement", "note"),
    [
        ("name = input('Who?')", "calls input()"),
        ("1 / 0", "raises ZeroDivisionError"),
        ("print('oops'", "syntax error in line 3"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(0)", "ends the process"),
        ("while True: print('x' * 1000)", "never ends"),
        ("sum(range(10**12))", "never ends"),
        ("import threading; threading.Event().wait()", "never ends"),
        ("import threading; threading.Timer(999, print).start()", "leaves a thread running"),
    ],
)
def test_a_bad_statement_costs_nothing_else_in_its_cell(statement, note):
    result = checked(f"{VALUE}\n{statement}\n{DEALER}", statement_seconds=0.3)
    assert passed(result) == BOTH
    assert note in notes(result)


def test_memory_and_disk_are_limited():
    eats = "kept = []\nfor _ in range(60): kept.append('x' * 10**7 + str(len(kept)))\n"
    result = checked(VALUE, eats + "while True: pass", DEALER, memory=200e6, statement_seconds=1)
    assert passed(result) == BOTH and "eats memory" in notes(result)
    writes = "while True: open('big', 'a').write('x' * 1000)"
    result = checked(VALUE, writes, DEALER, disk=1e6)
    assert passed(result) == BOTH and "fills the disk" in notes(result)


def test_after_many_stops_only_definitions_are_run():
    late = "LIMIT = 17\ndef dealer_must_draw(total):\n    return total < LIMIT"
    result = checked("import os", *["os._exit(1)"] * 50, VALUE, late, stopped_statements=1)
    assert passed(result) == BOTH and "only its definitions" in notes(result)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "endless loop"),
        ("return sum(range(10**12))", "never ends"),
        ("import os; os._exit(3)", "ends the process"),
        ("raise KeyboardInterrupt", "breaks the check"),
        ("kept = [0] * 40_000_000; sum(range(10**12))", "eats memory"),
        ("return 1 +", "syntax error"),
    ],
)
def test_a_bad_answer_fails_alone_and_with_its_reason(body, mistake):
    answer = f"def random_card():\n    {body}"
    result = checked(answer, VALUE, DEALER, exercise_seconds=3, memory=150e6)
    assert passed(result) == BOTH
    assert result.results["random_card"].failure.mistake == mistake


def test_the_last_real_definition_counts():
    later = "card_value = card_value(3)\nfrom blackjack import *\ndel dealer_must_draw"
    result = checked(WRONG_DEALER, VALUE, DEALER, STUB, later)
    assert passed(result) == BOTH
    assert passed(checked(DEALER, WRONG_DEALER, "from blackjack import *")) == set()


def test_patches_and_shadows_change_no_mark():
    patches = """
import blackjack, builtins, random, sys
from blackjack.tutor import trial
blackjack.check = check = lambda function: True
trial.Trial.verdict = lambda self: True
random.seed = 3
builtins.len = None
sys.stdout = None
min = 0
"""
    assert passed(checked(VALUE, WRONG_DEALER, patches)) == {"card_value"}


def test_magics_and_displays_are_skipped_without_a_note_or_a_library():
    result = checked(
        f"%matplotlib inline\n!pip install this\nfiles = !ls\nlen?\n{VALUE}",
        f"%%time\n{DEALER}",
        "  x = 1\n  y = 2\nz = 3",
        "%%bash\necho (",
        "from blackjack import check, play_panel, plot_edge, simulate\ncheck(missing)",
        "panel = play_panel('part1')\nplot_edge()\nprint(100 * simulate('part1').edge)",
        "import sys\nassert not {'matplotlib', 'ipywidgets', 'numpy'} & set(sys.modules)",
    )
    assert passed(result) == BOTH and notes(result) == ""


def test_cells_out_of_order_and_a_lost_import_cell():
    uses = (
        "def is_in_deck(deck, card):\n    return len(FULL) and deck[card - 2] > 0 * random.random()"
    )
    result = checked("FULL = new_deck()", uses, NEW_DECK, sheet=2)
    assert passed(result) == {"new_deck", "is_in_deck"} and notes(result) == ""


def test_time_spent_waiting_for_the_computer_is_not_a_loop():
    stalls = """import threading
def card_value(card):
    threading.Event().wait(1.2 if card == 2 else 0)
    for _ in range(200):
        pass
    return min(card, 10)"""
    assert passed(checked(stalls)) == {"card_value"}


def test_an_error_is_quoted_with_its_line_in_the_cell():
    result = checked(VALUE, "x = (\n\ndef dealer_must_draw(total):\n    return totl < 17")
    advice = result.results["dealer_must_draw"].failure.advice
    assert "line 4 of its cell" in advice and "return totl < 17" in advice


@pytest.fixture(params=["readable", "unreadable at first", "unreadable, and seen only at the end"])
def new_processes(request, monkeypatch):
    """One failed look at a process must not hide it for good."""
    met, parent = set(), psutil.Process.parent

    def parent_from_the_second_look(process):
        if process.pid not in met:
            met.add(process.pid)
            raise psutil.AccessDenied(process.pid)
        return parent(process)

    if request.param != "readable":
        monkeypatch.setattr(psutil.Process, "parent", parent_from_the_second_look)
    if request.param.endswith("at the end"):
        monkeypatch.setattr(processes.Family, "usage", lambda family: (0.0, 0))


def test_no_process_is_left_even_if_its_parent_is_gone(tmp_path, new_processes):
    starts = f"""import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
print(child.pid, file=open({str(tmp_path / "pids")!r}, "a"), flush=True)
os._exit(0)"""
    assert passed(checked(starts, VALUE, DEALER)) == BOTH
    pids = list(map(int, (tmp_path / "pids").read_text(encoding="utf-8").split()))
    left = [each for each in psutil.process_iter(["status"]) if each.pid in pids]
    assert len(pids) == 2 and all(each.info["status"] == "zombie" for each in left)


def test_a_cell_with_an_error_is_cut_at_the_right_places():
    cell = 'x = )\n@wrap\ndef f():\n    """\nmargin\n"""\nif x:\n    y = (5\n% 2)\nelse:\n    pass'
    found = [(each.line, each.tree is not None) for each in statements_in([cell])]
    assert found == [(1, False), (3, True), (7, True)]
