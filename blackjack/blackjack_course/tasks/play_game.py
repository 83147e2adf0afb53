"""Several rounds on one deck, which may run out at any card."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.rounds import GameJudge
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part3.play_game
stands_in = False
hints = [
    Text("Write a helper that plays one round, like `play_deck_round`, but with `draw_or_refill`."),
    Text("Start with an empty list. In a `for` loop, play a round and `append` its winner."),
    Text("Both totals start anew in each round, but the deck does not. `return` after the loop."),
]


def judge(trial: Trial) -> None:
    GameJudge(trial, "`draw_or_refill(deck)`").judge_all()
