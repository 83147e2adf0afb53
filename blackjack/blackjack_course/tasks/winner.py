"""Who has won."""

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.results import OTHER_WORD, WINNER_MISTAKES
from blackjack.blackjack_course.judges.samples import TOTALS
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import compare
from blackjack.tutor.trial import Trial
from blackjack.words import Text


@exercise(
    "winner(player_total, dealer_total)",
    sheet=1,
    number=5,
    right=part1.winner,
    hints=[
        Text("Write the rules as a chain of `if` tests, each with a `return`."),
        Text(
            "The first test that is true decides, so deal with the busts before you compare totals."
        ),
        Text(
            "Try (22, 22) and (21, 21) on paper. The player's bust has to be tested first of all."
        ),
    ],
)
def judge(trial: Trial) -> None:
    compare(trial, TOTALS, [OTHER_WORD, *WINNER_MISTAKES])
