"""The kit's own versions of the sheets' functions."""

import pytest
from students import EXERCISES, run_cell

import blackjack
from blackjack import check
from blackjack.assignment.cards import NotACard, NotADeck, NotATotal
from blackjack.assignment.part2 import CardNotInDeck, EmptyDeck
from blackjack.words import speaking

OF_THE_KIT = [name for name, each in EXERCISES.items() if each.sheet <= 3 and each.right]


@pytest.mark.parametrize("name", OF_THE_KIT)
def test_the_kit_has_each_function_under_the_sheets_name_and_parameters(name):
    code = getattr(blackjack, name).__code__
    assert list(code.co_varnames[: code.co_argcount]) == EXERCISES[name].parameters


@pytest.mark.parametrize("name", OF_THE_KIT)
def test_the_kits_function_would_pass_its_check_if_it_were_allowed(name, monkeypatch):
    monkeypatch.setattr("blackjack.tutor.guard.Guard.forbid", lambda *given: None)
    call = EXERCISES[name].call
    names = run_cell(f"import blackjack\ndef {call}: return blackjack.{call}")
    if name in ("draw_card", "draw_or_refill", "random_card"):
        monkeypatch.setattr("blackjack.tutor.judges.chance.DRAWS", 3000)
    result = check(names[name])
    assert result.passed, result.message


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("card_value(1)", "1 is not a card"),
        ("card_value('K')", "'K' is not a card"),
        ("card_value(True)", "True is not a card"),
        ("winner('20', 18)", "'20' is not a total"),
        ("is_in_deck(new_deck(), 14)", "from 2 to 13"),
        ("is_in_deck([4] * 11, 2)", "is not a deck"),
        ("cards_left([5] + [4] * 11)", r"deck\[0\] is 5"),
        ("update_deck([0] * 12, 7)", "none left"),
        ("draw_card([0] * 12)", "Part 3"),
        ("draw_with_aces(new_deck())", "no slot for the ace"),
        ("hand_total(14)", "is not a hand"),
        ("play_game(new_deck(), -1)", "number of rounds"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        eval(call, dict(vars(blackjack)))


def test_a_deck_of_only_aces_can_be_drawn_from():
    assert blackjack.draw_card([0] * 12 + [1]) == 14


@pytest.mark.parametrize(
    ("lang", "typed", "wants"),
    [("cs", "Ano", True), ("cs", "ne", False), ("cs", "y", True), ("zh", "否", False)],
)
def test_wants_card_takes_the_languages_answers_and_y_or_n(monkeypatch, lang, typed, wants):
    answers = [typed]
    monkeypatch.setattr("builtins.input", lambda prompt: answers.pop())
    with speaking(lang):
        assert blackjack.wants_card() is wants


def test_errors_have_types_and_keep_the_wrong_value():
    deck = [[4]] * 12
    for kind, function, value in [
        (NotACard, blackjack.card_value, "K"),
        (NotATotal, blackjack.dealer_must_draw, None),
        (NotADeck, blackjack.cards_left, deck),
    ]:
        with pytest.raises(kind) as caught:
            function(value)
        assert caught.value.value is value
    with pytest.raises(EmptyDeck):
        blackjack.draw_card([0] * 12)
    with pytest.raises(CardNotInDeck):
        blackjack.update_deck([0] * 12, 2)
