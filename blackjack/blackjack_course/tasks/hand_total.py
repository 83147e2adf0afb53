"""The best total of a hand with aces."""

import random
from itertools import combinations_with_replacement, product

from blackjack.assignment import part3
from blackjack.assignment.cards import ACE, JACK, KING, QUEEN
from blackjack.assignment.part1 import LIMIT
from blackjack.blackjack_course.judges.counting import all_elevens, deciding_at_once
from blackjack.blackjack_course.judges.round_mistakes import CARDS_FOR_POINTS
from blackjack.blackjack_course.judges.table_model import HIGH_ACE
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text


def hands() -> list[tuple[list[int]]]:
    """Every hand of up to three cards, in every order, and many longer ones."""
    # The Jack comes last: a Queen that counts 12 is plain, but a Jack that counts 11 is not.
    ranks = [*range(2, JACK), QUEEN, KING, JACK, ACE]
    short = [list(hand) for size in (1, 2, 3) for hand in product(ranks, repeat=size)]
    few = (ACE, 2, 3, 7, 9, 13)
    longer = [list(hand) for size in (4, 5) for hand in combinations_with_replacement(few, size)]
    generator = random.Random(1)
    pile = [ACE, 2, 3, 4] * 4 + ranks[3:-1]
    longer += [generator.sample(pile, size) for size in range(4, 12) for _ in range(25)]
    return [(hand,) for hand in short + sorted(longer, key=len) if hand.count(ACE) <= 4]


def lowering(cards: list[int], times: int, above: int = LIMIT) -> int:
    """The usual way to a best total: count aces as 11, then take 10 off up to so many times."""
    total = all_elevens(cards)
    for _ in range(times):
        total -= 10 * (total > above)
    return total


mistakes = [
    HIGH_ACE.shown_by(like=all_elevens),
    Mistake(
        "an ace is always 1",
        "An ace counts 11 as long as the hand stays at 21 or below.",
        like=part3.low_total,
        id="ace-always-1",
    ),
    Mistake(
        "lowers only one ace",
        "A hand can hold several aces, and more than one may have to count 1.",
        like=lambda cards: lowering(cards, times=ACE in cards),
        id="lowers-one-ace",
    ),
    Mistake(
        "decides about an ace too early",
        "A later card can turn an ace from 11 into 1. Decide after you have seen all cards.",
        like=deciding_at_once,
        id="ace-decided-early",
    ),
    Mistake(
        "takes the Jack for an ace",
        "Card 11 is the Jack, which counts 10 and never 11. The ace is card 14.",
        like=lambda cards: lowering(cards, times=cards.count(JACK)),
        when=lambda cards, got: got in (1, 11) if cards == [JACK] else None,
        id="jack-for-ace",
    ),
    CARDS_FOR_POINTS.shown_by(when=lambda cards, got: None if cards[1:] else cards == [got]),
    *(
        Mistake(
            "off by one at 21",
            "An ace may count 11 when that makes exactly 21, but not when it makes 22.",
            like=lambda cards, above=above: lowering(cards, cards.count(ACE), above),
            id="off-by-one",
        )
        for above in (LIMIT - 1, LIMIT + 1)
    ),
]

right = part3.hand_total
bonus = True
inputs = hands()
hints = [
    Text("Add the cards up first. Decide about the aces only when you know the whole hand."),
    Text("Count every ace as 1, and remember whether there was one. Can one of them be 11?"),
    Text(
        "Two aces as 11 make 22, so at most one ever is. The ace is card 14; card 11 is the Jack."
    ),
]
