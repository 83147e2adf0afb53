"""The points of a card."""

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.samples import CARDS, FACES_KEEP_NUMBER
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    FACES_KEEP_NUMBER.shown_by(when=lambda card, got: card > 10 and got == card),
    Mistake(
        "a number card counts 10",
        "Only the cards above 10 lose their number.",
        when=lambda card, got: got == 10,
        id="number-counts-10",
    ),
]

right = part1.card_value
inputs = CARDS
hints = [
    Text("There are two kinds of card: those that count their number, and those that count 10."),
    Text("Use `if` to tell the two kinds apart, and give each its own `return`."),
    Text("The Jack is card 11. Does your condition include it?"),
]
