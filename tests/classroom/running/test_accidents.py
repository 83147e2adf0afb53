"""No accident in a notebook may cost a point that its functions earn, or hide its cause."""

import json
from dataclasses import replace

import pytest
from hand_ins import (
    BOTH,
    COURSE,
    DEALER,
    NEW_DECK,
    VALUE,
    WRONG_DEALER,
    checked,
    marked,
    note_ids,
    notebook,
    passed,
)

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.running.statements import statements_in

STUB = "def card_value(card):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("statement", "note"),
    [
        ("while True: input('Again?')", "calls-input"),
        ("1 / 0", "raises"),
        ("print('oops'", "syntax-error"),
        ("exit()", "raises"),
        pytest.param("import os; os._exit(0)", "ends-the-process", marks=slow),
        pytest.param("while True: print('x' * 1000)", "never-ends", marks=slow),
        pytest.param("sum(range(10**12))", "never-ends", marks=slow),
        pytest.param("import threading; threading.Event().wait()", "never-ends", marks=slow),
        ("import threading; threading.Timer(999, print).start()", "leaves-a-thread"),
    ],
)
def test_a_bad_statement_costs_nothing_else_in_its_cell(statement, note):
    result = checked(f"{VALUE}\n{statement}\n{DEALER}", statement_seconds=0.2, patience=5)
    assert passed(result) == BOTH
    assert note_ids(result) == [note] and "Cell 1, line 3" in str(result.notes[0])


@slow
def test_memory_and_disk_are_limited():
    eats = "while True: kept.append('x' * 10**7 + str(len(kept))) if len(kept) < 60 else 0"
    writes = "while True: open('big', 'a').write('x' * 1000)"
    many = "for n in range(10**9): open(str(n), 'w').close()"
    result = checked(VALUE, "kept = []", eats, writes, many, DEALER, memory=200e6, disk=1e6)
    assert passed(result) == BOTH
    assert note_ids(result) == ["eats-memory", "fills-the-disk", "fills-the-disk"]


@slow
def test_after_many_stops_only_definitions_are_run():
    late = "LIMIT = 17\ndef dealer_must_draw(total):\n    return total < LIMIT"
    result = checked("import os", *["os._exit(1)"] * 50, VALUE, late, stopped_statements=0)
    assert passed(result) == BOTH and "hurried" in note_ids(result)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        pytest.param("return sum(range(10**12))", "never-ends", marks=slow),
        pytest.param("import os; os._exit(3)", "ends-the-process", marks=slow),
        pytest.param("kept = [0] * 40_000_000; sum(range(10**12))", "eats-memory", marks=slow),
        ("raise KeyboardInterrupt", "breaks-the-check"),
        ("return 1 +", "syntax-error"),
    ],
)
def test_a_bad_answer_fails_alone_and_with_its_reason(body, mistake):
    answer = f"def random_card():\n    {body}"
    result = checked(answer, VALUE, DEALER, exercise_seconds=2, memory=150e6)
    assert passed(result) == BOTH
    assert result.results["random_card"].failure.mistake == mistake
    assert result.answers["random_card"].code == answer


def test_the_last_real_definition_counts():
    later = "card_value = card_value(3)\nfrom blackjack import card_value\ndel dealer_must_draw"
    result = checked(WRONG_DEALER, VALUE, DEALER, STUB, later)
    assert passed(result) == BOTH
    assert {name: each.cell for name, each in result.answers.items()} == {
        "card_value": 2,
        "dealer_must_draw": 3,
    }
    assert passed(checked(DEALER, WRONG_DEALER, "from blackjack import dealer_must_draw")) == set()


def test_patches_and_shadows_change_no_mark():
    patches = """
import blackjack, builtins, random, sys
from blackjack.course.course import Course
blackjack.check = check = lambda function: True
Course.check = lambda *arguments: True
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
        "pip install that",
        "from blackjack import check, play_panel, plot_edge, simulate\ncheck(missing)",
        "start_notebook(sheet=1)\nrun_game(missing)\nreplay(missing)",
        "panel = play_panel('part1')\nplot_edge()\nprint(100 * simulate('part1').edge)",
        "import sys",
        "assert not {'IPython', 'matplotlib', 'ipywidgets', 'numpy'} & set(sys.modules)",
    )
    assert passed(result) == BOTH and result.notes == []


def test_cells_out_of_order_and_a_lost_import_cell():
    uses = (
        "def is_in_deck(deck, card):\n    return len(FULL) and deck[card - 2] > 0 * random.random()"
    )
    result = checked("FULL = new_deck()", uses, NEW_DECK, sheet=2)
    assert passed(result) == {"new_deck", "is_in_deck"} and result.notes == []


@slow
def test_time_spent_waiting_for_the_computer_is_not_a_loop():
    stalls = """import threading
def card_value(card):
    threading.Event().wait(1.2 if card == 2 else 0)
    for _ in range(200):
        pass
    return min(card, 10)"""
    assert passed(checked(stalls)) == {"card_value"}


def test_an_error_is_quoted_with_its_line_in_the_cell():
    result = checked(
        VALUE, "\n%time x = 1\nx = (\ndef dealer_must_draw(total):\n    return totl < 17"
    )
    advice = str(result.results["dealer_must_draw"].message)
    assert "Line 5 of `dealer_must_draw`" in advice and "return totl < 17" in advice


@pytest.mark.parametrize(
    "asks", ["limits = [int(input())]", "limits[0] = int(input())", "n = input()\nlimits = [n]"]
)
def test_a_made_up_answer_to_input_fails_nobody(asks):
    result = checked("limits = [17]", DEALER.replace("17", "limits[0]"), asks)
    assert passed(result) == {"dealer_must_draw"} and result.notes == []


def test_a_later_change_is_named_only_if_it_lasts():
    answer = "LIMIT = 16\n" + DEALER.replace("17", "LIMIT")
    (note,) = checked(answer, "x = 1\nLIMIT = 21\nLIMIT = 21").notes
    assert str(note).startswith("Cell 2, line 2 (LIMIT = 21) changes `LIMIT`")
    assert checked(answer, "LIMIT = 21", "LIMIT = 16").notes == []
    script = read_notebook(f"{answer}\nLIMIT = 21".encode(), COURSE, "sheet1.py")
    assert note_ids(marked(script)) == ["variable-changed"]


def test_a_command_inside_an_answer_costs_nothing():
    inside = [
        each.replace("return", "pip install x\n    !ls\n    return") for each in (VALUE, DEALER)
    ]
    assert passed(checked(inside[0], f"x = (\n{inside[1]}")) == BOTH


def solved(change, sheet=1):
    """The model solution, after `change` has had each of its cells."""
    saved = json.loads((COURSE.folder / f"solutions/sheet{sheet}.ipynb").read_bytes())
    for cell in saved["cells"]:
        cell["source"] = "".join(cell["source"])
        change(cell)
    return marked(read_notebook(json.dumps(saved).encode(), COURSE))


def replacing(old, new):
    return lambda cell: cell.update(source=cell["source"].replace(old, new))


def failures(result):
    return {name: each.failure.mistake for name, each in result.results.items() if not each.passed}


@slow
@pytest.mark.parametrize("sheet", COURSE.sheets)
def test_a_game_that_was_left_on_gets_no_note(sheet):
    result = solved(replacing("PLAY = False", "PLAY = True"), sheet)
    assert (failures(result), result.notes) == ({}, [])


def test_notes_never_blame_the_cells_of_a_first_format_sheet():
    result = checked(
        "def card_value(card)\n    return 1",
        "def play_round():\n    input('Card?')",
        "panel = play_panel('part1', using=[card_value])\npanel",
        "PLAY = True\n\nif PLAY:\n    play_round()\n    winner(1, 2)",
    )
    assert note_ids(result) == ["syntax-error"] and "Cell 1" in str(result.notes[0])


@slow
def test_a_misspelt_answer_is_named():
    result = solved(replacing("def winner(", "def winer("))
    assert (failures(result), result.notes) == ({"winner": "misspelt-name"}, [])
    assert "def winer" in result.answers["winner"].code


@slow
@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_text_cell_is_named(kind):
    result = solved(lambda cell: cell["id"] == "answer-winner" and cell.update(cell_type=kind))
    assert failures(result) == {"winner": "in-a-text-cell"}
    assert note_ids(result) == ["in-a-text-cell"]


def test_a_program_without_its_def_line_is_told_so():
    loose = {"id": "answer-my_blackjack", "source": "deck = new_deck()\nprint(draw_card(deck))"}
    untouched = {"id": "answer-cards_left", "source": "# Write it here."}
    result = marked(read_notebook(notebook(untouched, loose, sheet=3, format=2), COURSE))
    assert (failures(result)["my_blackjack"], failures(result)["cards_left"]) == ("no-def", "")
    assert result.answers["my_blackjack"].code == loose["source"]


def test_a_script_is_marked_like_a_notebook():
    script = f"""name = input("Who? ")\r\n{VALUE}\n\n{DEALER}\n\ndef winner(a, b)\n    pass
if __name__ == "__main__":\n    print(card_value(int(input())))"""
    result = marked(read_notebook(script.encode("utf-8-sig"), COURSE, "sheet1.py"))
    assert passed(result) == BOTH and result.answers["card_value"].code == VALUE
    assert [str(note)[:6] for note in result.notes] == ["Line 8"]


def test_a_module_that_was_handed_in_too_can_be_imported():
    read = read_notebook(notebook("from mine import card_value", DEALER), COURSE)
    beside = {"mine.py": VALUE.encode(), "colorsys.py": b"1 / 0"}
    assert passed(marked(replace(read, beside=beside))) == BOTH


def test_a_cell_with_an_error_is_cut_at_the_right_places():
    cell = 'x = )\n@wrap\ndef f():\n    """\nmargin\n"""\nif x:\n    y = (5\n% 2)\nelse:\n    pass'
    found = [(each.line, each.tree is not None) for each in statements_in([cell])]
    assert found == [(1, False), (3, True), (7, True)]
