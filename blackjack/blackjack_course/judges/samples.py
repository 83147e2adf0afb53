"""Inputs that several tasks are tried on, and the mistakes that they share."""

import random
from functools import cache
from itertools import product

from blackjack.assignment.cards import COPIES, cards_of
from blackjack.assignment.part2 import new_deck
from blackjack.tutor.mistake import Mistake

CARDS = cards_of(new_deck())
# Every pair of totals. Those that can end a round come first, as they make better examples.
TOTALS = sorted(product(range(2, 33), repeat=2), key=lambda pair: (min(pair) < 17, sum(pair)))

WRONG_INDEX = Mistake(
    "wrong index",
    "The list starts at index 0 and the cards at 2, so card `c` is at index `c - 2`.",
    id="wrong-index",
)
COUNTS_SLOTS = Mistake(
    "counts slots, not cards",
    "Each slot counts up to four cards. Add the counts up, rather than count the slots.",
    id="counts-slots",
)
FACES_KEEP_NUMBER = Mistake(
    "face cards keep their number",
    "11, 12 and 13 only say which card it is. Jack, Queen and King all count 10.",
    id="faces-keep-number",
)
SAME_LIST_TWICE = Mistake(
    "hands out the same list twice",
    "Both calls gave one and the same list, so a card that is taken from the first is missing "
    "from the second. Make the list inside the function.",
    id="same-list-twice",
)


def deck_of(*cards: int) -> list[int]:
    """The deck array that holds just these cards.

    >>> deck_of(2, 2, 13)
    [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    """
    return [cards.count(card) for card in CARDS]


def without(deck: list[int], card: int) -> list[int]:
    return [count - (card == each) for each, count in zip(cards_of(deck), deck, strict=True)]


def ranks_left(deck: list[int]) -> int:
    return sum(count > 0 for count in deck)


@cache
def sample_decks() -> list[tuple[list[int]]]:
    """Decks of every size from empty to full, the small ones first."""
    generator = random.Random(1)
    pile = [*CARDS] * COPIES
    decks = [deck_of(*[card] * count) for count in (1, 2) for card in CARDS]
    decks += [deck_of(*generator.sample(pile, size)) for size in range(49) for _ in range(4)]
    return [(deck,) for deck in sorted(decks, key=sum)]


@cache
def decks_and_cards() -> list[tuple[list[int], int]]:
    """Each card alone, missing alone, and with every count; then in mixed decks."""
    cases = [(deck_of(*[card] * count), card) for count in (1, 2, 3, 4) for card in CARDS]
    cases += [([4 * (each != card) for each in CARDS], card) for card in CARDS]
    return cases + [(deck, card) for (deck,) in sample_decks()[::4] for card in CARDS]
