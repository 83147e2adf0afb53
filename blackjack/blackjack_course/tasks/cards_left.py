"""Counting the cards in the deck."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.samples import COUNTS_SLOTS, ranks_left, sample_decks
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    COUNTS_SLOTS.shown_by(like=len),
    COUNTS_SLOTS.shown_by(like=ranks_left),
    Mistake(
        "counts only the first slot",
        "Every count of the list belongs in the sum.",
        like=lambda deck: deck[0],
        id="first-slot-only",
    ),
]

right = part3.cards_left
inputs = sample_decks()
hints = [
    Text("Each item of the list says how many cards of one rank are left."),
    Text("Add all the items up, with a `for` loop or with a built-in function."),
    Text("`len(deck)` is always 12, however many cards are left."),
]
