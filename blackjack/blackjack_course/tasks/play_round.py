"""One round with endless cards."""

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.deals import deals
from blackjack.blackjack_course.judges.rounds import judge_rounds
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part1.play_round
stands_in = False
hints = [
    Text("A round has four parts: the deal, the player's turn, the dealer's turn, the result."),
    Text("Keep two totals. Each turn is a `while` loop that adds `random_value()` to one of them."),
    Text("The player's loop needs two things: no bust so far, `and` a yes from `wants_card()`."),
    Text(
        "Test for the bust first, so that a bust player is not asked. End with "
        "`announce_winner` and return what `winner` says."
    ),
]


def judge(trial: Trial) -> None:
    judge_rounds(trial, deals(), "`random_value()`")
