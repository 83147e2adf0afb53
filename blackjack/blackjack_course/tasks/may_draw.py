"""Keeping the last card for the dealer."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.samples import COUNTS_SLOTS, ranks_left, sample_decks
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import compare
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.trial import Trial
from blackjack.words import Text

MISTAKES = [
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


@exercise(
    "may_draw(deck)",
    sheet=3,
    number=3,
    right=part3.may_draw,
    hints=[
        Text("The answer depends only on how many cards are left."),
        Text("Compare `cards_left(deck)` with a number, and return the comparison."),
        Text("With two cards left the player may draw. The very last card is the dealer's."),
    ],
)
def judge(trial: Trial) -> None:
    compare(trial, sample_decks(), MISTAKES)
