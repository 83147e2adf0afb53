"""Judges a function that draws one card from a deck array."""

from contextlib import suppress
from typing import Any

from blackjack.assignment.cards import COPIES, LOWEST_CARD, is_whole_number
from blackjack.assignment.part1 import card_value
from blackjack.assignment.part2 import CardNotInDeck, new_deck
from blackjack.blackjack_course.judges.samples import CARDS, deck_of, without
from blackjack.tutor.judges import chance
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

UNEVEN_DECK = [2, 0, 0, 0, 0, 3, 0, 0, 0, 1, 0, 4]

NOT_THERE = Mistake(
    "draws a card that is not there",
    "A generated card may only be drawn if one is left. If not, generate another, as often as "
    "it takes.",
    id="card-not-there",
)
NEVER_SUBTRACTS = Mistake(
    "the deck does not change", "Take the drawn card out of the list you got.", id="never-subtracts"
)
WRONG_CARDS_OUT = Mistake(
    "takes the wrong cards out",
    "Exactly one count goes down by 1: that of the card you return. A card that was generated "
    "and rejected changes nothing.",
    id="wrong-cards-out",
)
RETURNS_POINTS = Mistake(
    "returns the points",
    "Return the card itself. `card_value` gives its points later.",
    id="returns-points",
)
CARD_AND_INDEX = Mistake(
    "mixes up card and index",
    "Card `c` is counted at index `c - 2`. Return the card.",
    id="card-and-index",
)
ANOTHER_CARD = Mistake(
    "returns another card", "Return the same card that leaves the deck.", id="another-card"
)
LAST_CARD = Mistake(
    "overlooks the last card", "A count of 1 means that one is still left.", id="last-card"
)
NEVER_FINDS = Mistake(
    "never finds the card",
    "Only card {card} is left, and your code never comes to draw it.",
    id="never-finds",
)
UNEVEN_RANKS = Mistake(
    "uneven chances",
    "When some ranks are gone, those that are left must be equally likely. After a rejected card, "
    "generate a completely new one.",
    when=lambda draws: True,
    id="uneven-chances",
)


def judge_draws(trial: Trial) -> None:
    """From any deck that has cards: one that is there, taken out, with fair chances."""
    trial.require(one_draw, trial, new_deck())
    for card in sorted(CARDS, key=lambda card: abs(card - 7)):  # the edge cards last
        for _again in range(3):
            trial.require(_draw_the_last, trial, card)
    for _again in range(3):
        deck = new_deck()
        while any(deck):
            before = list(deck)
            deck = without(before, trial.require(one_draw, trial, before))
    _require_fair_draws(trial)


def one_draw(trial: Trial, before: list[int]) -> int:
    deck = list(before)
    card = trial.call(deck)
    require_good_draw(trial, before, deck, card)
    return int(card)


def require_good_draw(trial: Trial, before: list[int], after: Any, card: Any) -> None:
    left = [each for each, count in zip(CARDS, before, strict=True) if count > 0]
    is_left = is_whole_number(card) and card in left
    if is_left and same(after, without(before, int(card))):
        return
    taken = _taken(before, after)
    expected = str(left[0]) if len(left) == 1 else Text("a card that is in the deck")
    facts: dict[str, Any] = {"call": trial.text_of(trial.cases[-1]), "got": shown(card)}
    if not is_whole_number(card):
        why = wrong_kind(card, 0, trial.printed) or chance.NOT_WHOLE
        raise NotYet(why, **facts, expected=expected)
    if taken is not None and taken in left:
        expected = Text("{card}, the card that left the deck", card=taken)
        case = trial.cases[-1]  # to confirm a mistake takes more calls
        why = _why_another_card(trial) if trial.explains else ANOTHER_CARD
        raise NotYet(why, case=case, **facts, expected=expected)
    if not is_left:
        raise NotYet(NOT_THERE, **facts, expected=expected)
    facts["expected"], facts["got"] = (
        Text("card {card}, and the deck is {deck}", card=int(card), deck=shown(deck))
        for deck in (without(before, int(card)), after)
    )
    if same(after, before):
        words = Text("Card {card} was drawn, and the deck stayed as it was.", card=int(card))
        raise NotYet(NEVER_SUBTRACTS, happened=words, **facts)
    words = Text("Card {card} was drawn, but the deck changed in another way.", card=int(card))
    raise NotYet(WRONG_CARDS_OUT, happened=words, **facts)


def _taken(before: list[int], after: Any) -> int | None:
    return next((card for card in CARDS if same(after, without(before, card))), None)


def _why_another_card(trial: Trial) -> Mistake:
    """One draw cannot tell: a Queen's points and its index are both 10."""
    draws = []
    for _again in range(40):
        with suppress(NotYet):
            got = trial.call(deck := new_deck())
            draws += [(taken, got)] if (taken := _taken(new_deck(), deck)) else []
    if draws and all(same(got, card_value(taken)) for taken, got in draws):
        return RETURNS_POINTS
    if draws and all(got in (taken - LOWEST_CARD, taken + LOWEST_CARD) for taken, got in draws):
        return CARD_AND_INDEX
    return ANOTHER_CARD


def _draw_the_last(trial: Trial, card: int) -> None:
    try:
        one_draw(trial, deck_of(card))
    except NotYet as problem:
        if isinstance(problem.error, CardNotInDeck):
            problem.renamed(NOT_THERE).adding(cause="")
        elif problem.stopped_for == "loop" and trial.explains:
            finds_one_of_four = _finishes(trial, deck_of(*[card] * COPIES))
            problem.renamed(LAST_CARD if finds_one_of_four else NEVER_FINDS.about(card=card))
        raise


def _finishes(trial: Trial, deck: list[int]) -> bool:
    try:
        for _again in range(10):
            trial.call(list(deck))
    except NotYet:
        return False
    return True


def _draws_from(trial: Trial, deck: list[int], times: int) -> list[Any]:
    trial.call(list(deck))  # one call to show, if the counts are off
    draws = trial.repeat(chance.how_many(trial, times), deck)
    return [
        card if type(card) is int else int(card) if is_whole_number(card) else 0 for card in draws
    ]


def _require_fair_draws(trial: Trial) -> None:
    draws = _draws_from(trial, new_deck(), chance.DRAWS)
    chance.require_fair(draws, chance.shares_of(CARDS), trial.call_text(new_deck()))

    pile = [card for card, count in zip(CARDS, UNEVEN_DECK, strict=True) for _n in range(count)]
    draws = _draws_from(trial, UNEVEN_DECK, chance.DRAWS // 6)
    ranks_left = chance.shares_of(sorted(set(pile)))
    if chance.fits(draws, ranks_left):
        return
    if not chance.fits(draws, chance.shares_of(pile)):
        chance.require_fair(draws, ranks_left, trial.call_text(UNEVEN_DECK), [UNEVEN_RANKS])
    trial.remarks.append(
        Text(
            "You draw as from a real deck: a rank with more cards left comes more often. The "
            "assignment's way, generating again, makes every rank that is left equally likely."
        )
    )
