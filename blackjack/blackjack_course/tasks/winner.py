"""Who has won."""

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.results import OTHER_WORD, WINNER_MISTAKES
from blackjack.blackjack_course.judges.samples import TOTALS
from blackjack.words import Text

right = part1.winner
inputs = TOTALS
hints = [
    Text("Write the rules as a chain of `if` tests, each with a `return`."),
    Text("The first test that is true decides, so deal with the busts before you compare totals."),
    Text("Try (22, 22) and (21, 21) on paper. The player's bust has to be tested first of all."),
]
mistakes = [OTHER_WORD, *WINNER_MISTAKES]
