"""Keeping the last card for the dealer."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.samples import COUNTS_SLOTS, ranks_left, sample_decks
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    Mistake(
        "always true",
        "With one card left, or none, the player may not draw.",
        like=lambda deck: True,
        id="always-true",
    ),
    COUNTS_SLOTS.shown_by(like=lambda deck: ranks_left(deck) > 1),
    *(
        Mistake(
            "off by one",
            "With two cards left the player may draw. With one left they may not.",
            like=lambda deck, kept=kept: sum(deck) > kept,
            id="off-by-one",
        )
        for kept in (0, 2)
    ),
]

right = part3.may_draw
inputs = sample_decks()
hints = [
    Text("The answer depends only on how many cards are left."),
    Text("Compare `cards_left(deck)` with a number, and return the comparison."),
    Text("With two cards left the player may draw. The very last card is the dealer's."),
]
