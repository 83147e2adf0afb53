"""One round from a deck."""

from blackjack.assignment import part2
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges.deals import deals
from blackjack.blackjack_course.judges.rounds import judge_rounds
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part2.play_deck_round
stands_in = False
hints = [
    Text("Start from your `play_round` of sheet 1. Only the source of the cards changes."),
    Text("Wherever you took a random value, now draw a card from `deck`."),
    Text("`draw_card` gives a card, not its points. A Queen is card 12 but counts 10."),
]


def judge(trial: Trial) -> None:
    judge_rounds(trial, deals(), "`draw_card(deck)`", new_deck())
