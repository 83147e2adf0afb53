import io
import os
import subprocess
import sys

import pytest

from blackjack import play_panel
from blackjack.cli import main
from blackjack.game.rules import RULE_NAMES
from blackjack.words import _, speaking


@pytest.fixture
def play(monkeypatch, capsys):
    def run(options, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        assert main(["play", *options.split()]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_the_same_seed_gives_the_panels_game(play, rules):
    panel = play_panel(rules, seed=7)
    panel.game.stand()
    seats = ["1", ""] if rules == "table" else []
    screen = play(f"--rules {rules} --seed 7", *seats, "n", "n")
    assert panel._words.hand(None) in screen and panel._words.hand(0) in screen
    assert "Play again?" in screen
    assert ("Deck: [" in screen) == (rules != "part1")


@pytest.mark.parametrize(
    ("lang", "yes", "no"),
    [
        ("en", " HIT! ", "0"),
        ("en", "ｙ", "Stand."),
        ("cs", "Jo", "dost!"),
        ("cs", "\ufeffy", "NE"),
        ("zh", "要。", "不要！"),
    ],
)
def test_typed_answers(play, lang, yes, no):
    screen = play(f"--lang {lang} --first-cards 10,2,3,4,8", yes, no, no)
    with speaking(lang):
        assert "2, 3, 4" in screen and _("Dealer wins") in screen
    assert "y, yes" not in screen


def test_anything_else_is_asked_again_with_the_accepted_answers(play):
    screen = play("--first-cards 10,10,9,8", "", "ano", "n", "n")
    assert screen.count("y, yes, h, hit, 1") == 2 and "You win" in screen


def test_the_table_asks_for_count_and_names_and_hides_the_first_card(play):
    typed = ["0", "8", "two", "２", "Ann", "\x1b[2J", "n", "n", "n"]
    screen = play("--rules table --first-cards 14,7,10,9,5,6", *typed)
    before, after = screen.split("turns the hidden card")
    assert before.count("from 1 to 7") == 3 and "\x1b" not in screen
    assert "soft 18" not in before and "[4, 4, 4, 3, 3, 3, 4, 3, 3, 4, 4, 4, 4]" in before
    assert "soft 18" in after and "Ann wins" in after


def test_choosing_an_ace(play):
    screen = play("--rules aces --ace-value ask --first-cards 10,14,9,8", "5", "11", "n", "n")
    assert "Please type 1 or 11" in screen and "20 beats 18" in screen


def test_an_empty_deck_in_part2_offers_a_new_one(play):
    screen = play("--rules part2 --deck 1,1,1,0,0,0,0,0,0,0,0,0", "n", "y")
    assert screen.index("Part 3") < screen.index("A new deck is opened") < screen.index("Goodbye")


def test_ctrl_c_ends_politely(monkeypatch, capsys):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert main(["play"]) == 0
    assert "Goodbye" in capsys.readouterr().out


def test_closed_input_ends_politely(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", "--seed", "1"]) == 0
    assert capsys.readouterr().out.endswith("Goodbye!\n")


def test_a_wrong_deck_is_one_clear_line(capsys):
    assert main(["play", "--rules", "part2", "--deck", "4,4"]) == 2
    assert "12 counts" in capsys.readouterr().err


@pytest.mark.parametrize(("lang", "words"), [("en", " of "), ("cs", "Krupier"), ("zh", "English")])
def test_a_console_without_suits(lang, words):
    done = subprocess.run(
        [sys.executable, "-m", "blackjack", "play", "--rules", "table", "--lang", lang],
        input=b"1\n\xff\xfe\nn\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert words in done.stdout.decode("ascii")


def test_the_odds_command(capsys):
    assert main(["odds", "--rules", "table"]) == 0
    assert "best play     0.419229  0.170218  0.410553  +0.008676" in capsys.readouterr().out
