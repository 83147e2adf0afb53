"""Whether a card is still in the deck."""

from blackjack.assignment import part2
from blackjack.blackjack_course.judges.drawing import LAST_CARD
from blackjack.blackjack_course.judges.samples import WRONG_INDEX, decks_and_cards
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    Mistake(
        "searches the counts for the card",
        "It looks for the card's number among the counts, as `card in deck` does. Look at the "
        "one count that belongs to the card.",
        like=lambda deck, card: card in deck,
        id="searches-counts",
    ),
    LAST_CARD.shown_by(like=lambda deck, card: deck[card - 2] > 1),
    Mistake(
        "always true",
        "A count of 0 means that none is left.",
        like=lambda deck, card: True,
        id="always-true",
    ),
    Mistake(
        "the wrong way round",
        "True means that the card is still there.",
        like=lambda deck, card: deck[card - 2] == 0,
        id="wrong-way-round",
    ),
    *(
        WRONG_INDEX.shown_by(like=lambda deck, card, shift=shift: deck[card - shift] > 0)
        for shift in (-2, -1, 0, 1, 3)
    ),
]

right = part2.is_in_deck
inputs = decks_and_cards()
hints = [
    Text("Find the one count in the list that belongs to this card."),
    Text("Card 2 is counted at index 0, card 3 at index 1, and so on."),
    Text("A count of 1 means that the card is still there. Only 0 means that it is gone."),
]
