"""The kit in real JupyterLab. The tests are in one file, so that they share a server."""

import re
import urllib.error
import urllib.request

import nbformat
import pytest
from axe import barriers
from lab_browser import KERNEL, command
from students import edited

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
expect.set_options(timeout=60_000)

PANELS = """from blackjack import *
display(
    play_panel("part1", first_cards=[10, 10, 9, 8]),
    play_panel("part2", first_cards=[10, 10, 9, 8]),
    play_panel("part3", first_cards=[10, 10, 9], deck=[0] * 7 + [1, 2, 0, 0, 0], seed=1),
    play_panel(Rules.named("part3", running_out="keep_one"), deck=[4, 1] + [0] * 10),
    play_panel("aces", first_cards=[10, 14, 8, 8]),
    play_panel(Rules.named("aces", ace_value="ask"), first_cards=[10, 14, 8, 8]),
    play_panel("table", players=["<b>Ann</b>", "Ben"], first_cards=[14, 7, 10, 9, 5, 6]),
)"""
THEIR_CODE = """from blackjack import *
def dealer_must_draw(total):
    while True: pass
display(check(dealer_must_draw))
play_panel(using=[dealer_must_draw])"""


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True)


def test_the_command_opens_lesson_1_which_runs_and_needs_the_token(lab):
    with lab.open() as page:
        expect(page.get_by_role("heading", name="Lesson 1")).to_be_attached()
        page.locator("[role=slider][aria-valuetext='19']").press("ArrowLeft")
        expect(page.get_by_text("If you stand on 18 or more")).to_be_visible()
        expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.address}/api/contents")


def test_a_round_of_each_rule_set_at_700_pixels(lab):
    with lab.open(lab.write("panels.ipynb", PANELS), width=700, dark=True) as page:
        expect(page.locator(".bj-felt")).to_have_count(7)
        part1, part2, part3, keep_one, aces, ask, table = page.locator(".bj-panel").all()
        for panel in (part1, part2, aces):
            expect(button(panel, "Hit")).to_be_enabled()  # the earlier clicks did not reach it
            button(panel, "Stand").click()
            expect(panel).to_contain_text("You win 19 beats 18.")
            expect(button(panel, "Hit")).to_be_disabled()
        button(part3, "Stand").click()
        expect(part3).to_contain_text("A new deck is opened.")
        button(keep_one, "Hit").click()
        expect(keep_one).to_contain_text("The last card was kept for the dealer.")
        button(ask, "11").click()
        button(ask, "Stand").click()
        expect(ask).to_contain_text("You win")

        expect(table.get_by_role("img", name="face-down card")).to_be_visible()
        button(table, "Stand").click()
        expect(table).to_contain_text("Ben: hit or stand?")
        button(table, "Stand").click()
        expect(table).to_contain_text("<b>Ann</b> wins")
        expect(table.get_by_role("img", name="Ace of")).to_be_visible()
        too_wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
        assert page.locator(".bj-panel, .bj-felt, .bj-box").evaluate_all(too_wide) == 0


def test_the_keyboard_is_enough(lab):
    cell = "import blackjack\nblackjack.play_panel(first_cards=[10, 10, 9, 8])"
    with lab.open(lab.write("keys.ipynb", cell)) as page:
        button(page, "Hit").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        expect(button(page, "New round")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".bj-felt")).to_contain_text("Round 2")
        page.get_by_role("checkbox", name="Show odds").press("Space")
        expect(page.locator(".bj-panel")).to_contain_text("Better move")


def test_a_move_and_its_result_are_announced_by_an_element_that_stays(lab):
    cell = "import blackjack\nblackjack.play_panel(first_cards=[10, 10, 5, 4, 8])"
    with lab.open(lab.write("spoken.ipynb", cell)) as page:
        status = page.locator(".bj-panel").get_by_role("status")
        status.evaluate("element => element.dataset.first = 'yes'")
        button(page, "Hit").click()
        expect(status).to_contain_text("19")
        button(page, "Stand").click()
        expect(status).to_contain_text("You win")
        expect(status).to_have_attribute("data-first", "yes")


WIDGETS = [
    "from blackjack import *\npredict(6 * 7)",
    "def climb(n):\n    while n < 3:\n        n = n + 2\n    return n\npredict_loop(climb, 2)",
    'find_the_bug("is_middle")',
    'while "in order" not in (last := hint("draw_card")):\n    pass\nlast',
    'play_panel("table", players=2, seed=1)',
    "replay(climb, 0)",
    "experiment(1)",
    edited("play_round", "while dealer_must", "if dealer_must") + "\ncheck(play_round)",
    "progress(1)",
]


def enter(page, *answers):
    """Types each answer, with Tab between them and Enter after the last."""
    for number, answer in enumerate(answers, 1):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(answer)
        page.keyboard.press("Tab" if number < len(answers) else "Enter")


@pytest.mark.parametrize("dark", [False, True])
def test_practice_works_by_keyboard_and_no_widget_has_a_barrier(lab, dark):
    with lab.open(lab.write(f"practice{dark}.ipynb", *WIDGETS), dark=dark) as page:
        expect(page.locator(".bj-practice")).to_have_count(4)
        guess, loop, bug, order = page.locator(".bj-practice").all()
        guess.get_by_role("textbox").focus()
        enter(page, "41")
        expect(guess.get_by_role("status")).to_contain_text("You predicted 41, but 6 * 7 is 42")

        button(loop, "True").press("Enter")
        expect(loop.get_by_role("textbox")).to_be_focused()
        enter(page, "4")
        expect(loop.get_by_role("status")).to_contain_text("Right: n is 4")

        bug.get_by_role("textbox").first.focus()
        enter(page, "5", "True")
        expect(bug.get_by_label("Fix it here")).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text("def is_middle(die):\n    return 1 < die < 6")
        page.keyboard.press("Shift+Enter")
        expect(bug.get_by_role("status")).to_contain_text("Fixed")

        order.get_by_role("button", name="+ return card").press("Enter")
        expect(order.get_by_role("status")).to_contain_text("Line 2, indent 1")
        page.keyboard.press("ArrowRight")
        expect(order.get_by_role("status")).to_contain_text("Line 2, indent 2")

        expect(page.locator(".jp-Notebook")).to_contain_text("an if where a loop belongs")
        assert barriers(page, ".jp-OutputArea-output") == []


def test_an_endless_loop_is_stopped_and_the_kernel_lives(lab):
    with lab.open(lab.write("loop.ipynb", THEIR_CODE)) as page:
        expect(page.get_by_text("not yet (endless loop)")).to_be_visible()
        button(page, "Stand").click()
        expect(page.locator(".bj-error")).to_contain_text("while True: pass")
        button(page, "New round").click()
        expect(page.locator(".bj-felt")).to_contain_text("Round 2")


def cell(page, number):
    return page.locator(".jp-Notebook .jp-Cell").nth(number)


def move_on(page, number):
    """Shift+Enter in this cell, which must be the active one, and wait until it has run."""
    prompt = cell(page, number).locator(".jp-InputPrompt")
    before = prompt.inner_text()
    page.keyboard.press("Shift+Enter")
    expect(prompt).not_to_have_text(re.compile(re.escape(before) + r"|\*"))
    expect(cell(page, number + 1)).to_have_class(re.compile("jp-mod-active"))


def test_shift_enter_keeps_the_game_and_the_setting_and_moves_on(lab):
    cells = [
        "from blackjack import experiment, play_panel, plot_cards_seen",
        "panel = play_panel(first_cards=[10, 10, 9, 8, 10, 2, 3])\npanel",
        "print(plot_cards_seen(panel.game).get_title('left'))",
        "experiment(1)",
        "experiment(3)",
        "",
    ]
    with lab.open(lab.write("moving.ipynb", *cells), run=False) as page:
        cell(page, 0).click()
        move_on(page, 0)
        move_on(page, 1)
        button(page, "Stand").click()
        button(page, "New round").click()
        expect(button(page, "Hit")).to_be_focused()
        move_on(page, 1)
        move_on(page, 2)
        expect(cell(page, 2)).to_contain_text("in 7 draws")  # 8 if the key had pressed Hit
        expect(cell(page, 1)).to_contain_text("Won 1")
        expect(cell(page, 1).locator(".bj-saved")).to_be_hidden()

        move_on(page, 3)
        page.get_by_role("slider").click()
        page.keyboard.press("ArrowLeft")
        expect(page.get_by_text("If you stand on 18 or more")).to_be_visible()
        move_on(page, 3)
        expect(page.get_by_text("If you stand on 18 or more")).to_be_visible()
        move_on(page, 4)
        page.get_by_role("checkbox", name="With aces").click()
        expect(page.get_by_text("With aces, at best play")).to_be_visible()
        move_on(page, 4)
        expect(page.get_by_text("With aces, at best play")).to_be_visible()

        button(page, "Start again").click()
        expect(cell(page, 1)).to_contain_text("Won 0")


NAMES = [f"Maximiliana Wolfeschlegelsteinhausen-Bergerdorff {seat}" for seat in range(1, 8)]
FULL_TABLE = f"""import blackjack
blackjack.play_panel("table", players={NAMES}, seed=4, first_cards=[10, 7, 2, 2])"""


def test_a_full_table_fits_a_small_screen_and_its_buttons_stay_put(lab):
    with lab.open(lab.write("full.ipynb", FULL_TABLE), width=1024, height=768) as page:
        page.evaluate("jupyterapp.shell.expandLeft()")
        felt, turn = page.locator(".bj-felt"), page.locator(".bj-turn")
        button(page, "Stand").dblclick()
        button(page, "Hit").hover()  # waits until the buttons work again
        expect(turn).to_have_attribute("aria-label", NAMES[1])
        button(page, "Stand").dblclick(delay=80)
        button(page, "Hit").hover()
        expect(turn).to_have_attribute("aria-label", NAMES[2])

        places = set()
        while turn.count():
            before = felt.inner_html()
            button(page, "Hit").click()
            page.wait_for_function(
                "html => document.querySelector('.bj-felt').innerHTML !== html", arg=before
            )
            top, row = felt.bounding_box()["y"], button(page, "Hit").bounding_box()
            places.add((round(row["x"]), round(row["y"] + row["height"] - top)))
        [(_left, height)] = places
        assert height < page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]


def test_a_round_by_touch(lab):
    source = "import blackjack\nblackjack.play_panel('table', players=2, seed=1)"
    with lab.open(lab.write("touch.ipynb", source), width=820, height=1180, touch=True) as page:
        button(page, "Stand").tap()
        page.get_by_role("checkbox", name="Show odds").tap()
        expect(page.locator(".bj-panel")).to_contain_text("Better move")
        button(page, "Stand").tap()
        button(page, "New round").tap()
        expect(page.locator(".bj-felt")).to_contain_text("Round 2")
        sizes = [each.bounding_box() for each in page.locator(".bj-panel button").all()]
        assert min(min(size["width"], size["height"]) for size in sizes) >= 44


# Long enough for a failed check to fold some of it.
LONG_ROUND = edited("play_round", "while dealer_must", "print()\n    " * 3 + "if dealer_must")


def test_the_replay_by_touch_and_keyboard(lab):
    first = "from blackjack import *\nstart_notebook()\n" + LONG_ROUND
    name = lab.write("replay.ipynb", first, "check(play_round)", "replay(play_round)", "1 + 1")
    with lab.open(name, width=820, touch=True) as page:
        forward, counter = page.get_by_text("Forward ▸"), page.locator(".bj-counter")

        def wait_for_step(pattern):
            counter.get_by_text(re.compile(f"^{pattern}")).wait_for()

        forward.wait_for()
        page.get_by_text("What your code did").tap()
        page.locator("details[open]").get_by_text("def play_round").wait_for()

        forward.tap()
        wait_for_step("2 /")
        place = forward.bounding_box()
        assert place["height"] >= 44
        page.keyboard.press("Enter")
        wait_for_step("3 /")
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        wait_for_step("4 /")
        bar = page.locator(".bj-replay .noUi-base").bounding_box()
        page.touchscreen.tap(bar["x"] + bar["width"] - 2, bar["y"] + 12)
        wait_for_step(r"(\d+) / \1$")
        assert forward.bounding_box() == place
        assert page.locator(".bj-replay").evaluate("e => e.scrollWidth <= e.clientWidth")

        last = counter.inner_text()
        page.keyboard.press("Shift+Enter")
        page.get_by_text("[5]:").first.wait_for()
        wait_for_step(last.strip())


FIRST = "from blackjack import run_game, start_notebook\nstart_notebook(sheet=1)"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"


def run_cells(page, count):
    page.click(".jp-Cell .cm-content")
    for number in range(count):
        page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === {number}")
        page.keyboard.press("Shift+Enter")


def test_a_game_that_prints_for_ever_is_stopped_and_saves_no_flood(lab):
    game = "def game():\n    total = 0\n    while total < 17:\n        print('Card', total)"
    with lab.open(lab.write("flood.ipynb", FIRST, game, "run_game(game)"), run=False) as page:
        run_cells(page, 3)
        page.get_by_text("never finished").wait_for()
        shown = page.locator(".jp-OutputArea").nth(2).inner_text()
        saved = page.evaluate(f"{NOTEBOOK}.model.toString()")
    assert "line 3" in shown and "while total < 17:" in shown
    assert 0 < saved.count("Card 0") < 150


def stop(page):
    page.locator(".jp-NotebookPanel [data-command='notebook:interrupt-kernel']").click()


def test_a_cell_that_prints_for_ever_leaves_the_stop_button_within_reach(lab):
    cells = [FIRST, "while True:\n    print('Card')", "input('Card? ')", "6 * 7"]
    with lab.open(lab.write("endless.ipynb", *cells), run=False) as page:
        run_cells(page, 2)
        expect(page.get_by_text("press ■ at the top")).to_be_in_viewport()
        stop(page)
        expect(cell(page, 1)).to_contain_text("You have stopped this cell")
        assert len(page.evaluate(f"{NOTEBOOK}.model.toString()")) < 20_000

        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-Stdin-input")).to_be_focused()
        stop(page)
        expect(page.locator(".jp-Stdin-input")).to_be_hidden()
        page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === 3")


def test_the_way_to_go_on_gets_past_an_error(lab):
    with lab.open(lab.write("on.ipynb", FIRST, "1 / 0", "6 * 7", "7 * 8"), run=False) as page:
        cell(page, 2).click()
        page.get_by_role("menuitem", name="Kernel").click()
        page.get_by_role("menuitem", name="Restart Kernel and Run up to Selected Cell").click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(cell(page, 2)).to_contain_text("42")
        expect(cell(page, 3)).not_to_contain_text("56")


def test_shift_enter_leaves_the_whole_table_in_view(lab):
    long = "pass\n" * 12
    cells = [FIRST, long, "import blackjack\nblackjack.play_panel()", *[long] * 4]
    with lab.open(lab.write("view.ipynb", *cells), width=1024, height=768, run=False) as page:
        run_cells(page, 3)
        expect(page.locator(".bj-panel .bj-main")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("cell", "key"), [("run_game(ask_colour)", "Enter"), ("ask_colour()", "Shift+Enter")]
)
def test_shift_enter_moves_on_after_a_cell_that_has_asked(lab, cell, key):
    asks = "def ask_colour():\n    return input('Red or blue? ').upper()"
    with lab.open(lab.write("asks.ipynb", FIRST, asks, cell, "6 * 7", ""), run=False) as page:
        run_cells(page, 3)
        page.locator(".jp-Stdin-input").press_sequentially("red")
        page.keyboard.press(key)
        page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === 3", timeout=30_000)
        page.keyboard.press("Shift+Enter")
        page.get_by_text("42", exact=True).wait_for()
        assert "'RED'" in page.locator(".jp-OutputArea").nth(2).inner_text()
        assert "javascript" not in page.evaluate(f"{NOTEBOOK}.model.toString()")


def test_a_saved_notebook_says_how_to_go_on_after_the_server_was_restarted(lab):
    name = lab.write("saved.ipynb", "import blackjack", "blackjack.play_panel('part2', seed=1)")
    with lab.open(name) as page:
        button(page, "Stand").click()
        command(page, "docmanager:save")
    lab.restart()
    advice = "Restart Kernel and Run up to Selected Cell"
    with lab.open(name, run=False) as page:
        expect(page.get_by_text("model not found")).to_be_attached()  # Jupyter has given up
        expect(page.get_by_text(advice)).to_be_visible()
        assert "Error" not in page.locator(".jp-Notebook").inner_text()
        command(page, "notebook:run-all-cells")
        expect(button(page, "Hit")).to_be_enabled()
        expect(page.get_by_text(advice)).to_be_hidden()
        page.evaluate(f"{KERNEL}.restart()")
        expect(page.get_by_text(advice)).to_be_visible()

    # Changed outside Jupyter, it is no longer trusted, like a notebook from another computer.
    notebook = nbformat.read(lab.folder / name, as_version=4)
    notebook.cells[0].source += "\n"
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    with lab.open("untrusted.ipynb", run=False) as page:
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
        expect(page.get_by_text(advice)).to_be_visible()
