"""A beginner's slips, made in a real kernel."""

import os
import re

import pytest
from real_kernel import running_kernel
from students import solution

from blackjack.course.material import notebooks_in, read_notebook
from blackjack.views.live_widget import WIDGET_VIEW

pytestmark = pytest.mark.slow

IMPORTS = "import random\nfrom blackjack import check, hint, progress, run_game, start_notebook\n"
FIRST = IMPORTS + "start_notebook(sheet=1)"
BLANK = "def dealer_must_draw(total):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
RIGHT = "def dealer_must_draw(total):\n    return total < 17"
WRONG = "def dealer_must_draw(total):\n    return total < 15"
GO_ON = "Restart Kernel and Run up to Selected Cell"
CHECK = "check(dealer_must_draw)"
NOT_FOLLOWED = """from blackjack.session import history, notebook
hooks = notebook._hooks[get_ipython()]
hooks.history = history.History(get_ipython().user_ns, hooks.history.definitions.course)
"""
ASKS = """def wants_card():
    while True:
        answer = input("Card? ").strip().lower()
        if answer in ("y", "n"):
            return answer == "y"
"""


@pytest.fixture(scope="module")
def one_kernel(tmp_path_factory):
    extension = "--IPKernelApp.extra_extensions=blackjack.session.notebook"
    with running_kernel(tmp_path_factory.mktemp("kernel"), extension) as kernel:
        yield kernel


@pytest.fixture
def fresh(one_kernel):
    one_kernel.restart()
    return one_kernel


@pytest.fixture
def sheet(fresh):
    assert fresh.run(FIRST).text == ""
    return fresh


def test_an_answer_that_has_never_run(sheet):
    python_says, we_say, way_on = sheet.run(CHECK).text.splitlines()
    assert python_says == "NameError: name 'dealer_must_draw' is not defined"
    assert "has not been run" in we_say and GO_ON in way_on


def test_an_answer_typed_over_a_gap_that_has_run(sheet):
    sheet.run(BLANK)
    sheet.save(FIRST, BLANK)
    assert "not started" in sheet.run(CHECK).text
    sheet.save(FIRST, RIGHT)
    assert "has not been run" in sheet.run(CHECK).text
    assert "dealer_must_draw: not run" in sheet.run("progress(1)").text


def test_a_mended_answer_that_has_not_run_again(sheet):
    sheet.run(WRONG)
    assert "If you have changed your code" in sheet.run(CHECK).text
    sheet.save(FIRST, RIGHT)
    for asked in (CHECK, "progress(1)"):
        assert "You have changed `dealer_must_draw`" in sheet.run(asked).text


@pytest.mark.parametrize("typed", [WRONG, BLANK, ""])
def test_a_pass_is_not_shown_for_code_that_is_no_longer_there(sheet, typed):
    for cell in (typed, RIGHT):
        sheet.run(cell, "answer")
    sheet.save(FIRST, typed)
    for asked in (CHECK, "progress(1)"):
        text = sheet.run(asked).text
        assert "You have changed `dealer_must_draw`" in text and ": passed" not in text


@pytest.mark.parametrize(
    ("helper", "use"), [("def limit():\n    return 17", "limit()"), ("limit = 17", "limit")]
)
def test_a_changed_helper_counts_as_a_changed_answer(sheet, helper, use):
    answer = RIGHT.replace("17", use)
    sheet.run(helper)
    sheet.run(answer)
    sheet.save(FIRST, helper, answer)
    assert sheet.run(CHECK).text == "dealer_must_draw: passed"
    sheet.save(FIRST, helper.replace("17", "18"), answer)
    assert "You have changed `limit`" in sheet.run(CHECK).text


def test_a_helper_whose_cell_is_gone_is_missed(sheet):
    answer = RIGHT.replace("17", "limit()")
    sheet.run("def limit():\n    return 17")
    sheet.run(answer)
    sheet.save(FIRST, answer)
    for asked in (CHECK, "progress(1)"):
        assert "uses `limit`, but no cell makes it any more" in sheet.run(asked).text


@pytest.mark.parametrize("is_saved", [True, False])
def test_an_answer_that_uses_one_which_has_not_run(sheet, is_saved):
    if is_saved:
        sheet.save(FIRST, solution("random_card"), solution("card_value"))
    sheet.run(solution("random_card"))
    sheet.run(solution("random_value"))
    text = sheet.run("check(random_value)").text
    assert "The cell with `card_value` has not been run" in text and GO_ON in text


@pytest.mark.parametrize(
    "step",
    [
        "print('dealer', n)",
        "print(n, end='', flush=True)",
        "print('x' * 10_000, file=sys.stderr)",
        "display(n)",
        "clear_output(); print(n)",
    ],
)
def test_a_flood_is_cut_off_with_a_note(sheet, step):
    sheet.run("import sys\nfrom IPython.display import clear_output")
    seen = sheet.run(f"for n in range(30_000):\n    {step}\nprint('The end')")
    assert "press ■" in seen.text and seen.text.endswith("The end\n")
    assert len(seen.text) < 70_000 and len(seen.data) < 120
    assert sheet.run("print(1)").text == "1\n"


def test_a_huge_value_is_cut_off(sheet):
    assert 1000 < len(sheet.run("'x' * 10**7").text) < 70_000


def test_each_answer_gives_a_cell_room_to_print(sheet):
    code = "for turn in range(3):\n    print('card\\n' * 200, end='')\n    input()"
    assert sheet.run(code, typed="yyy").text == "card\n" * 600


def test_only_a_lesson_or_a_sheet_is_cut_off(fresh):
    code = "import blackjack\nfor n in range(1000):\n    print(n)"
    fresh.save(code)
    assert fresh.run(code).text.count("\n") == 1000
    fresh.save(FIRST, code)  # though its first cell has not run
    assert "left out" in fresh.run(code).text


def test_the_stop_button_names_the_line(sheet):
    text = sheet.run("kept = 7\ninput('Card? ')", typed=[sheet.interrupt]).text
    assert "You have stopped" in text and "line 2" in text and "Traceback" not in text


@pytest.mark.parametrize("fault", ["older", "another notebook", "damaged"])
def test_nothing_is_claimed_from_a_file_that_proves_nothing(sheet, fault):
    sheet.run(WRONG)
    sheet.save("x = 1" if fault == "another notebook" else FIRST, RIGHT)
    if fault == "older":
        os.utime(sheet.file, (1, 1))
    if fault == "damaged":
        sheet.file.write_bytes(b'{"cells": [')
    assert "If you have changed your code" in sheet.run(CHECK).text


@pytest.mark.parametrize("cell", ["answer", None])
def test_an_answer_that_python_cannot_read_is_started(sheet, cell):
    sheet.run(BLANK, cell)
    assert sheet.run(RIGHT.replace(":", ""), cell).error == "SyntaxError"
    for asked in (CHECK, "progress(1)"):
        text = sheet.run(asked).text
        assert "stopped with an error" in text and "not started" not in text
    sheet.run(RIGHT, cell)
    assert sheet.run(CHECK).text == "dealer_must_draw: passed"


@pytest.mark.parametrize("code", ["print\uff081)", "x = \u201ca\u201d", "if 1:\n\u3000x = 1"])
def test_a_character_from_another_keyboard_is_explained_beneath_the_error(sheet, code):
    assert "English keyboard" in sheet.run(code).text.partition("SyntaxError")[2]
    assert "English keyboard" not in sheet.run("print('\uff08' 1)").text


@pytest.mark.parametrize("name", ["dealer_must_drow", "DealerMustDraw", "bank_rule"])
@pytest.mark.parametrize("gap_has_run", [True, False])
def test_a_misspelt_name(sheet, name, gap_has_run):
    if gap_has_run:
        sheet.run(BLANK, "answer-dealer_must_draw")
    sheet.run(RIGHT.replace("dealer_must_draw", name), "answer-dealer_must_draw")
    for asked in (CHECK, "progress(1)"):
        text = sheet.run(asked).text
        assert f"called it `{name}`" in text and "not started" not in text


@pytest.mark.parametrize("user", ["", "def play_game(deck, rounds):\n    play_one_round(deck)"])
def test_a_helper_with_a_similar_name_is_no_misspelling(sheet, user):
    sheet.run("def play_ace_round(deck):\n    raise NotImplementedError()")
    sheet.run(f"def play_one_round(deck):\n    return 'tie'\n{user}")
    assert "not started" in sheet.run("check(play_ace_round)").text


def test_a_misspelt_check(sheet):
    sheet.run(RIGHT)
    assert "Did you mean `dealer_must_draw`?" in sheet.run("check(dealer_must_drow)").text


@pytest.mark.parametrize(
    "call", ["dealer_must_draw()", "dealer_must_draw(5)", "dealer_must_draw(total)"]
)
@pytest.mark.parametrize("answer", [RIGHT, BLANK, "def dealer_must_draw(total=0): input()"])
def test_brackets_in_a_check(sheet, call, answer):
    sheet.run(answer)
    text = sheet.run(f"check({call})").text
    assert text == f"Leave out the brackets after `dealer_must_draw`. Write `{CHECK}`."


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("hint()", 'hint("dealer_must_draw")'),
        ("check()", CHECK),
        ('check("winner")', "check(winner)"),
        ("progress()", "progress(1)"),
        ('progress("1")', "without quotes"),
        ("run_game()", "run_game(dealer_must_draw)"),
    ],
)
def test_what_belongs_in_the_brackets(sheet, typed, shown):
    sheet.run(RIGHT)
    seen = sheet.run(typed)
    assert seen.error == "ValueError"
    assert shown in seen.text and "\n" not in seen.text


@pytest.mark.parametrize("call", ["card_value(99)", "draw_card(None)", "Rules.named('poker')"])
def test_a_bad_argument_shows_the_students_lines_only(sheet, call):
    text = sheet.run(f"import blackjack\ndef mine():\n    return blackjack.{call}\nmine()").text
    assert "ValueError: " in text and "line 3" in text
    assert ".py" not in text and "raise " not in text


@pytest.mark.parametrize(
    ("code", "last"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("print(colour)", "NameError: name 'colour' is not defined"),
        ("x = 5\nx()", "TypeError: 'int' object is not callable"),
    ],
)
def test_other_errors_keep_pythons_own_message(sheet, code, last):
    text = sheet.run(code).text
    assert "Traceback" in text and text.endswith(last)


def test_progress_on_the_next_day(fresh):
    fresh.run(IMPORTS + "start_notebook(sheet=3)")
    text = fresh.run("progress(3)").text
    assert "Nothing is lost" in text and GO_ON in text and "not started" not in text


WIDGETS_AND_CHECKS = re.compile(
    r"\b(play_panel|replay|experiment|predict|predict_loop|find_the_bug|check|progress)\("
)


@pytest.mark.parametrize(
    "path", notebooks_in("notebooks") + notebooks_in("solutions"), ids=lambda path: path.stem
)
def test_the_one_way_to_go_on_from_every_widget_and_check(fresh, path):
    cells = [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    places = [cell for cell in cells if WIDGETS_AND_CHECKS.search(cell.source)]
    assert len(places) >= 5
    for cell in places:  # each as the first to run on the next day
        fresh.restart()
        fresh.save(*(each.source for each in cells))
        assert GO_ON in fresh.run(cell.source, cell.id).text, cell.source
    # Running up to any of them is the start of this one run. Charts only take time.
    needed = [cell for cell in cells if not re.match(r"(blackjack\.)?plot_", cell.source)]
    for source, shown in fresh.run_notebook(needed):
        if re.search(r"^check\(", source):
            assert ": passed" in shown.text.splitlines()[0]
        if any(WIDGET_VIEW in data for data in shown.data):
            assert GO_ON in shown.text


def test_a_forgotten_import_in_another_notebook_is_no_restart(fresh):
    fresh.run("sides = 6")
    assert fresh.run("random.randint(1, sides)").text.endswith("'random' is not defined")


def test_a_later_cell_before_the_first(fresh):
    assert GO_ON in fresh.run("roll()").text
    fresh.run("sides = 6")
    assert GO_ON in fresh.run("play_panel('part1')").text
    fresh.save("import blackjack", "def roll():\n    return 4", "roll()")
    assert GO_ON in fresh.run("roll()").text
    fresh.run("import blackjack")
    assert "The cell with `roll` has not been run" in fresh.run("roll()").text


@pytest.mark.parametrize("same_cell", [True, False])
def test_a_variable_takes_an_answers_name(sheet, same_cell):
    slip = "dealer_must_draw = dealer_must_draw(12)"
    for cell in [f"{RIGHT}\n{slip}"] if same_cell else [RIGHT, slip]:
        sheet.run(cell)
    assert "dealer_must_draw: passed" in sheet.run("progress(1)").text
    for asked in ("progress(1)", CHECK, slip):
        assert "`dealer_must_draw = True` has taken" in sheet.run(asked).text
    sheet.run(RIGHT)
    assert "has taken" not in sheet.run("progress(1)").text


def test_a_variable_takes_a_built_ins_name(sheet):
    sheet.run(ASKS)
    sheet.run('input = "y"')
    for asked in ("progress(1)", "check(wants_card)"):
        assert "wants_card: passed" in sheet.run(asked).text
    for asked in ("progress(1)", "check(wants_card)", "wants_card()", "run_game(wants_card)"):
        assert "`del input`" in sheet.run(asked).text
    sheet.run("del input")
    assert "`del input`" not in sheet.run("progress(1)").text


def test_a_variable_takes_a_modules_name(sheet):
    sheet.run("random = random.randint(3, 3)")
    assert "`random = 3` has taken" in sheet.run("random.randint(1, 6)").text


@pytest.mark.parametrize(
    ("first", "read", "later", "said"),
    [
        ("limit = 17", "limit", "limit = 21", "`limit` from 17 to 21"),
        ("limit = [17]", "limit[0]", "limit[0] = 21", "`limit` from [17] to [21]"),
    ],
)
def test_a_later_cell_changes_a_variable(sheet, first, read, later, said):
    sheet.run(f"{first}\ncalls = 0\n" + RIGHT.replace("17", f"{read} + 0 * calls"))
    assert sheet.run(CHECK).text == "dealer_must_draw: passed"
    sheet.run(f"calls = 1\n{later}")
    assert said in sheet.run("progress(1)").text
    assert said in sheet.run(CHECK).text
    assert sheet.run(f"{CHECK}.failure.mistake").text == "'variable-changed'"


def test_a_changed_variable_that_does_not_matter_is_not_blamed(sheet):
    sheet.run("calls = 0\n" + WRONG + " + 0 * calls")
    sheet.run("calls = 1")
    assert "later cell" not in sheet.run(CHECK).text


def test_progress_forgets_an_answer_that_marking_will_not_find(sheet):
    sheet.run(RIGHT, "spare")
    assert "dealer_must_draw: passed" in sheet.run("progress(1)").text
    assert "no longer holds it" in sheet.run(CHECK, "spare").text
    assert "dealer_must_draw: passed" not in sheet.run("progress(1)").text


def test_my_blackjack_counts_on_a_new_sheet_and_starts_as_not_started(fresh):
    fresh.run(IMPORTS + "start_notebook(sheet=3)")
    assert "my_blackjack: not started" in fresh.run("check(my_blackjack)").text
    assert "0 of 6 passed" in fresh.run("progress(3)").text


def test_a_program_written_without_its_def_is_not_called_not_started(fresh):
    fresh.run(IMPORTS + "start_notebook(sheet=3)")
    fresh.run("total = 5\nprint(total)", "answer-my_blackjack")
    assert "`def my_blackjack():`" in fresh.run("check(my_blackjack)").text
    fresh.run("# YOUR CODE HERE", "answer-my_blackjack")
    assert "not started" in fresh.run("check(my_blackjack)").text


def test_progress_says_that_a_given_cell_was_skipped(fresh):
    fresh.run(IMPORTS + "start_notebook(sheet=4)")
    fresh.run(solution("Card") + "\n" + solution("make_deck"))
    assert "`Suit`" in fresh.run("progress(4)").text


def test_an_empty_answer_cell_can_be_checked(sheet):
    sheet.run("# YOUR CODE HERE", "answer-dealer_must_draw")
    assert "not started" in sheet.run(CHECK).text
    sheet.run(RIGHT, "answer-dealer_must_draw")
    assert sheet.run(CHECK).text == "dealer_must_draw: passed"


def test_a_sheet_of_format_1_gets_the_help_and_stays_light(tmp_path):
    with running_kernel(tmp_path) as kernel:
        kernel.run("from blackjack import check, hint, progress")
        assert "Traceback" in kernel.run(CHECK).text  # an import alone changes nothing
        assert kernel.run("'run_code' in vars(get_ipython())").text == "False"
        assert "0 of 5 passed" in kernel.run("progress(3)").text
        assert "has not been run" in kernel.run(CHECK).text
        kernel.run(f"{FIRST}\n{RIGHT}\n{CHECK}\nhint('winner')")
        heavy = "{'numpy', 'matplotlib', 'ipywidgets'}"
        assert kernel.run(f"import sys\n{heavy} & sys.modules.keys()").text == "set()"


@pytest.mark.parametrize("saved", [False, True])
def test_an_answer_that_ran_before_the_kit_followed_the_cells(fresh, saved):
    cells = ["from blackjack import *", "LIMIT = 17\n" + RIGHT.replace("17", "LIMIT"), CHECK]
    fresh.run(cells[0])
    fresh.run(cells[1])
    fresh.run(NOT_FOLLOWED)
    if saved:
        fresh.save(*cells)
    assert fresh.run(CHECK).text == "dealer_must_draw: passed"
    assert "1 of " in fresh.run("progress(1)").text


def test_the_stop_button_ends_a_game_that_catches_everything(sheet):
    sheet.run("def game():\n while True:\n  try:\n   input()\n  except:\n   pass")
    assert "left the game" in sheet.run("run_game(game)", typed=[sheet.interrupt]).text


def test_exit_in_a_game_leaves_the_kernel_running(sheet):
    text = sheet.run("def game():\n    exit()\n    print('on')\nrun_game(game)").text
    assert text == "To leave the game, type stop, or press ■ at the top.\n"
    assert sheet.run("get_ipython().exit_now").text == "False"


@pytest.fixture
def in_browser(sheet):
    sheet.run(
        "from blackjack.session import cell_guard as c, notebook as n\n"
        "c.LIMITS = c.Limits(steps=100_000, seconds=8)\nn.GUARD_CELLS = True"
    )
    return sheet


@pytest.mark.parametrize(
    "code",
    [
        "kept = 7\nwhile True: pass",
        "kept = 7\nwhile kept:\n    print(kept)",
        "kept = 7\nwhile True:\n    try:\n        kept += 0\n    except:\n        pass",
        "def spin():\n    while True:\n        pass\nkept = 7\nif kept:\n    hint(spin())",
        "kept = 7; import itertools\n[0 for n in itertools.count() if n < 0]",
    ],
)
def test_an_endless_cell_ends_in_a_browser(in_browser, code):
    seen = in_browser.run(code)
    assert "never finished" in seen.text and ".py" not in seen.text
    assert "line 2" in seen.text or "except" in code
    assert seen.text.count("\n") < 350
    assert in_browser.run("kept").text == "7"


def test_honest_cells_are_left_alone_in_a_browser(in_browser):
    rounds = "for turn in range(4):\n    input()\n    for n in range(20_000):\n        pass\nturn"
    assert in_browser.run(rounds, typed="yyyy").text == "3"
    assert in_browser.run(f"{RIGHT}\nprint({CHECK})").text == "dealer_must_draw: passed\n"
