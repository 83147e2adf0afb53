"""Counting the cards that are gone."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.samples import COUNTS_SLOTS, sample_decks
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    Mistake(
        "counts from 52",
        "This deck has no aces, so a full one has 48 cards.",
        like=lambda deck: 52 - sum(deck),
        id="counts-from-52",
    ),
    Mistake(
        "counts the cards left", "Count the cards that are gone.", like=sum, id="counts-cards-left"
    ),
    COUNTS_SLOTS.shown_by(like=lambda deck: deck.count(0)),
    COUNTS_SLOTS.shown_by(like=lambda deck: 48 - len(deck)),
]

right = part3.cards_played
inputs = sample_decks()
hints = [
    Text("Every card is either still in the deck or has been played."),
    Text("You know how many there were at the start, and `cards_left` knows the rest."),
    Text("This deck has no aces, so it starts with 12 times 4 cards."),
]
