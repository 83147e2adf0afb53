"""Taking one card out of the deck."""

from blackjack.assignment import part2
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges.samples import CARDS, WRONG_INDEX, decks_and_cards, without
from blackjack.tutor.judges.values import same
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    Mistake(
        "adds or removes an item",
        "The list always keeps its twelve counts. Lower a count instead.",
        when=lambda deck, card, got: len(got) != len(deck),
        id="removes-item",
    ),
    Mistake(
        "the deck does not change",
        "The new count must be stored in the list that you were given.",
        when=lambda deck, card, got: same(got, deck),
        id="deck-unchanged",
    ),
    WRONG_INDEX.shown_by(
        when=lambda deck, card, got: any(same(got, without(deck, each)) for each in CARDS)
    ),
    Mistake(
        "does not subtract 1",
        "The card's count goes down by exactly 1, and nothing else changes.",
        when=lambda deck, card, got: True,
        id="not-minus-one",
    ),
]

right = part2.update_deck
inputs = [(new_deck(), card) for card in CARDS]
inputs += [case for case in decks_and_cards() if part2.is_in_deck(*case)]
may_change = True
hints = [
    Text("One count in the list has to go down by 1. Nothing is added or removed."),
    Text("`numbers[3] = numbers[3] - 1` changes one item of a list. Which index is your card's?"),
    Text("Change the list that you were given. A copy of it would leave the real deck as it was."),
]
