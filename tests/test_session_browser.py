"""Playing one's own game in real JupyterLab, with Shift+Enter."""

import pytest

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
