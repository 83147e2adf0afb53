"""A title names a mistake only if the answer really makes it, and not for one like symptom."""

import pytest
from students import COURSE, edited, sheet_with

from blackjack import words

DRAW = """\
def draw_card(deck):
    card = 12 if deck[10] == 4 and random.random() < 0.9 else random_card()
    while not is_in_deck(deck, card):
        card = random_card()
    update_deck(deck, card)
    return {}
"""
ANNOUNCE = """\
def announce_winner(player, dealer):
    print({{"player": {!r}, "dealer": "Dealer wins", "tie": "Tie"}}[{}])
"""


def judged(name, source):
    return COURSE.verdict(name, sheet_with(name, source)[name])


def returning(name, value):
    return f"def {name}():\n    return {value}"


@pytest.mark.parametrize(
    ("name", "source", "mistake"),
    [
        ("random_card", "random.randint(1, 13)", "range-off-by-one"),
        ("random_card", "random.randint(1, 10)", "wrong-range"),
        ("random_value", "random_card()", "faces-keep-number"),
        ("random_value", "c if (c := random_card()) <= 11 else 10", "faces-keep-number"),
        ("random_value", "random.randint(2, 11)", "uneven-chances"),
    ],
)
def test_a_random_mistake_fits_all_the_draws(name, source, mistake):
    assert judged(name, returning(name, source)).failure.mistake == mistake


@pytest.mark.parametrize(
    ("returned", "mistake"),
    [
        ("card_value(card)", "returns-points"),
        ("card - 2", "card-and-index"),
        ("10", "another-card"),
    ],
)
def test_a_queen_that_comes_back_as_10_is_not_enough(returned, mistake):
    assert judged("draw_card", DRAW.format(returned)).failure.mistake == mistake


@pytest.mark.parametrize(
    ("result", "mistake"),
    [
        ("'dealer' if player == dealer < 21 else winner(player, dealer)", "tie-to-one-side"),
        ("'dealer'", ""),
    ],
)
def test_a_mistake_in_announcing_fits_every_wrong_result(result, mistake):
    source = ANNOUNCE.format("You win", result)
    assert judged("announce_winner", source).failure.mistake == mistake


@pytest.mark.parametrize("phrase", ["Vyhrál jsi", "Vyhrála jsi!", "Vyhrál(a) jsi"])
def test_a_win_is_announced_in_czech_to_anybody(phrase):
    with words.speaking("cs"):
        assert judged("announce_winner", ANNOUNCE.format(phrase, "winner(player, dealer)")).passed


def test_a_missing_ace_is_not_laid_on_the_face_cards():
    failure = judged("Card", edited("Card", ', 14: "A"', "")).failure
    assert str(failure.title) == "a number in the place of a letter"


def test_a_refill_without_a_draw_is_told_that_nothing_came_back():
    source = "def draw_or_refill(deck):\n    if any(deck):\n        return draw_card(deck)\n"
    failure = judged("draw_or_refill", source + "    deck[:] = new_deck()").failure
    assert (failure.mistake, str(failure.got)) == ("returns-nothing", "None")


@pytest.mark.parametrize("loop", ["while dealer", "if dealer"])
def test_a_helper_class_called_card_is_not_taken_for_the_task(loop):
    source = edited("play_round", "while dealer", loop, '"You:"', "Card().owner")
    names = sheet_with("play_round", "class Card:\n    owner = 'You:'", source)
    result = COURSE.check("play_round", names["play_round"])
    assert result.passed == (loop == "while dealer") and "`Card`" not in result.message
