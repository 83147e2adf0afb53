"""A widget's cell is run again, and its output is saved."""

import base64
import io
import sys
from xml.etree import ElementTree

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image
from widget_helpers import click, text

from blackjack import experiment, play_panel
from blackjack.views import reruns

PANEL = "panel = play_panel('part2')"
OWN_CODE = """def limit(): return {}
def dealer_must_draw(total): return total < limit()"""


@pytest.fixture
def run(monkeypatch):
    """Runs a cell, and gives the notebook's names."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell.instance(user_ns={"play_panel": play_panel, "experiment": experiment})

    def run_cell(source, cell_id="first"):
        shell.run_cell(source, cell_id=cell_id).raise_error()
        return dict(shell.user_ns)

    yield run_cell
    InteractiveShell.clear_instance()
    reruns._notebooks.clear()


@pytest.mark.parametrize("cell_id", ["first", None])
def test_the_same_cell_keeps_each_of_its_games(run, cell_id):
    source = "one, two = play_panel(), play_panel()"
    before = run(source, cell_id)
    game = before["one"].game
    click(before["one"], "Stand", "New round")
    after = run(source, cell_id)
    assert after["one"].game is game and game.rounds == 2
    assert after["two"] is before["two"] and after["two"].game.rounds == 1


def test_another_cell_a_changed_cell_or_a_closed_panel_gives_a_new_game(run):
    first = run(PANEL)["panel"]
    assert run(PANEL, "second")["panel"] is not first
    assert run(PANEL)["panel"] is first
    first.close()
    assert run(PANEL)["panel"] is not first
    assert run(PANEL.replace("2", "3"))["panel"].game.rules.name == "part3"


def test_a_changed_variable_takes_effect(run):
    source = "panel = play_panel('part2', deck=deck)"
    run("deck = [4] * 12", "deck")
    first = run(source)["panel"]
    run("deck[0] = 0", "deck")
    assert run(source)["panel"] is not first


def test_a_changed_function_or_helper_takes_effect_and_an_unchanged_one_keeps_the_game(run):
    source = "panel = play_panel(using=[dealer_must_draw])"
    run(OWN_CODE.format(17), "answer")
    first = run(source)["panel"]
    run(OWN_CODE.format(17), "answer")
    assert run(source)["panel"] is first
    run(OWN_CODE.format(16), "answer")
    second = run(source)["panel"]
    run(OWN_CODE.format(16).replace("<", "<="), "answer")
    assert len({first, second, run(source)["panel"]}) == 3


def test_a_function_that_counts_its_calls_keeps_the_game(run):
    run("calls = 0\ndef card_value(c):\n global calls\n calls += 1\n return min(c, 10)", "answer")
    source = "panel = play_panel(using=[card_value])"
    first = run(source)["panel"]
    click(first, "Stand")
    assert run(source)["panel"] is first


def test_a_cell_that_makes_moves_itself_can_be_run_again(run):
    source = f"{PANEL}\npanel.game.stand()"
    assert run(source)["panel"] is not run(source)["panel"]


def test_moves_made_in_another_cell_are_kept_and_shown(run):
    first = run(PANEL)["panel"]
    run("panel.game.stand()\npanel.game.new_round()", "moves")
    with capture_output():
        first._ipython_display_()
    assert run(PANEL)["panel"] is first and "Round 2" in text(first)


def test_an_experiment_keeps_its_setting(run):
    run("shown = experiment(1)")["shown"].children[1].value = 15
    assert "stand on 15" in text(run("shown = experiment(1)")["shown"])


def test_a_program_gets_two_games(run):
    run(PANEL)
    assert play_panel(seed=1).game is not play_panel(seed=1).game


@pytest.mark.parametrize("make", [lambda: play_panel("table", players=7), lambda: experiment(1)])
def test_what_is_saved_is_a_picture_and_how_to_go_on(run, make):
    with capture_output() as captured:
        make()._ipython_display_()
    widget, note = (output.data for output in captured.outputs)
    assert Image.open(io.BytesIO(base64.b64decode(widget["image/png"]))).width >= 600
    assert "Run up to Selected Cell" in note["text/html"]


def test_the_picture_does_not_give_the_hidden_card_away():
    # The hidden card's suit is drawn from the same random numbers, whatever its rank.
    pictures = [
        play_panel("table", seed=1, first_cards=[hidden, 7, 10, 4]).picture() for hidden in (5, 14)
    ]
    assert pictures[0] == pictures[1]


def test_in_a_browser_the_picture_is_svg(monkeypatch):
    panel = play_panel("table", players=["<A&B>"], first_cards=[5, 7, 10, 4])
    monkeypatch.setattr(sys, "platform", "emscripten")
    source = ElementTree.fromstring(panel.picture()["text/html"]).attrib["src"]
    assert "<A&B>  14" in ElementTree.fromstring(base64.b64decode(source.split(",")[1])).itertext()


def test_giving_a_played_table_a_name_keeps_its_game(run):
    played = run("play_panel('part2')")["_"]
    click(played, "Stand")
    assert run(PANEL)["panel"] is played
