"""A class that plays a game for up to seven players."""

from blackjack.assignment import table
from blackjack.blackjack_course.judges.cards import their_cards, their_suits
from blackjack.blackjack_course.judges.table_game import TableJudge
from blackjack.tutor.trial import Trial
from blackjack.words import Text

hints = [
    Text(
        "A hand is a list of cards. Keep one for the dealer, and a list of hands for the players."
    ),
    Text(
        "Small methods help: one that takes the next card, one for a hand's total, one for a turn."
    ),
    Text(
        "Every method has `self` as its first parameter. Reach attributes and other "
        "methods through it: `self.cards`, `self.next_card()`."
    ),
    Text("`hand_total` wants ranks, not `Card` objects: collect `card.rank` for each card first."),
    Text(
        "Print the dealer's first card and total only after the last player has finished."
        " The dealer draws even when every player is bust."
    ),
]


def judge(trial: Trial) -> None:
    suits, card_class = their_suits(trial), their_cards(trial)
    if card_class is table.Card:
        suits = table.Suit
    TableJudge(trial, card_class, suits).judge()
