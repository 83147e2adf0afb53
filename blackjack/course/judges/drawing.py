"""Judges a function that draws one card from a deck array."""

import random
from typing import Any

from blackjack.assignment.cards import COPIES, KING, LOWEST_CARD, cards_of, is_whole_number
from blackjack.assignment.part1 import card_value
from blackjack.assignment.part2 import new_deck
from blackjack.tutor.judges import chance
from blackjack.tutor.judges.values import Mistake, same, wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown

CARDS = cards_of(new_deck())
UNEVEN_DECK = [2, 0, 0, 0, 0, 3, 0, 0, 0, 1, 0, 4]
NOT_THERE = (
    "draws a card that is not there",
    "A generated card may only be drawn if one is left. If not, generate another, as often as "
    "it takes: that needs a loop, not an `if`.",
)


def deck_of(*cards: int) -> list[int]:
    """The deck array that holds just these cards.

    >>> deck_of(2, 2, 13)
    [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    """
    return [cards.count(card) for card in CARDS]


def sample_decks() -> list[list[int]]:
    """Decks of every size from empty to full, the small ones first."""
    generator = random.Random(1)
    pile = [*CARDS] * COPIES
    decks = [deck_of(*[card] * count) for count in (1, 2) for card in CARDS]
    decks += [deck_of(*generator.sample(pile, size)) for size in range(49) for _ in range(4)]
    return sorted(decks, key=sum)


def without(deck: list[int], card: int) -> list[int]:
    return [count - (card == each) for each, count in zip(cards_of(deck), deck, strict=True)]


def judge_draws(trial: Trial) -> None:
    """From any deck that has cards: one that is there, taken out, with fair chances."""
    one_draw(trial, new_deck())
    for card in sorted(CARDS, key=lambda card: abs(card - 7)):  # the edge cards last
        for _ in range(3):
            _draw_the_last(trial, card)
    for _ in range(3):
        deck = new_deck()
        while any(deck):
            one_draw(trial, deck)
    _require_fair_draws(trial)


def one_draw(trial: Trial, deck: list[int]) -> None:
    before = list(deck)
    require_good_draw(trial.call_text(before), before, deck, trial.call(deck), trial.printed)


def require_good_draw(call: str, before: list[int], after: Any, card: Any, printed: str) -> None:
    left = [each for each, count in zip(CARDS, before, strict=True) if count > 0]
    taken = next((each for each in CARDS if same(after, without(before, each))), None)
    is_left = is_whole_number(card) and card in left
    if is_left and taken == card:
        return
    expected = f"card {left[0]}" if len(left) == 1 else "a card that is in the deck"
    facts = {"call": call, "expected": expected, "got": shown(card)}
    if not is_whole_number(card):
        why = wrong_kind(card, 0, printed) or ("not a whole number", "A card is a whole number.")
        raise NotYet(*why, **facts)
    if taken in left and taken != card:
        facts["expected"] = f"{taken}, the card that left the deck"
        raise NotYet(*_why_another_card(taken, card), **facts)
    if not is_left:
        raise NotYet(*NOT_THERE, **facts)
    facts |= {"expected": f"the deck becomes {without(before, card)}"}
    facts |= {"got": f"card {card}, and the deck is {shown(after)}"}
    if same(after, before):
        raise NotYet("never subtracts", "Take the drawn card out of the list you got.", **facts)
    raise NotYet(
        "takes the wrong cards out",
        "Exactly one count goes down by 1: that of the card you return. A card that was "
        "generated and rejected changes nothing.",
        **facts,
    )


def _why_another_card(taken: int, card: int) -> tuple[str, str]:
    if card == card_value(taken):
        return "returns the points", "Return the card itself. `card_value` gives its points later."
    if abs(card - taken) == LOWEST_CARD:
        return "mixes up card and index", "Card `c` is counted at index `c - 2`. Return the card."
    return "returns another card", "Generate once, keep the card in a variable, and use that."


def _draw_the_last(trial: Trial, card: int) -> None:
    try:
        one_draw(trial, deck_of(card))
    except NotYet as problem:
        if "cannot be taken out" in str(problem.failure.advice):
            raise problem.renamed(*NOT_THERE) from None
        if problem.stopped_for != "loop":
            raise
        if _finishes(trial, deck_of(*[card] * COPIES)):
            advice = "A count of 1 means that one is still left. Check your loop's condition."
            raise problem.renamed("overlooks the last card", advice) from None
        if card in (LOWEST_CARD, KING):
            advice = f"Only card {card} is left. Can your code ever generate it?"
            raise problem.renamed("cannot generate every card", advice) from None
        raise problem.renamed(
            "loops without generating again",
            "The loop must generate a new card each time round, and end when that card is in "
            "the deck. Otherwise it tests the same card for ever.",
        ) from None


def _finishes(trial: Trial, deck: list[int]) -> bool:
    try:
        _draws_from(trial, deck, times=10)
    except NotYet:
        return False
    return True


def _draws_from(trial: Trial, deck: list[int], times: int) -> list[Any]:
    draws = trial.repeat(lambda: trial.answer(list(deck)), times, trial.call_text(deck))
    return [int(card) if is_whole_number(card) else 0 for card in draws]


def _require_fair_draws(trial: Trial) -> None:
    draws = _draws_from(trial, new_deck(), chance.DRAWS)
    chance.require_fair(draws, chance.shares_of(CARDS), trial.call_text(new_deck()))

    pile = [card for card, count in zip(CARDS, UNEVEN_DECK, strict=True) for _ in range(count)]
    draws = _draws_from(trial, UNEVEN_DECK, chance.DRAWS // 6)
    if chance.fits(draws, chance.shares_of(pile)):
        trial.remarks.append(
            "You draw as from a real deck: a rank with more cards left comes more often. The "
            "assignment's way, generating again, makes every rank that is left equally likely."
        )
        return
    neighbour = Mistake(
        "uneven chances",
        "When a card is gone, generate a completely new one. Moving on to the next card makes "
        "the cards beside a gap come too often.",
        when=lambda draws: True,
    )
    ranks_left = chance.shares_of(sorted(set(pile)))
    if not chance.fits(draws, ranks_left):
        chance.require_fair(draws, ranks_left, trial.call_text(UNEVEN_DECK), [neighbour])
