"""Who has won at the table, where two busts make a tie."""

from blackjack.assignment import table
from blackjack.assignment.part1 import is_bust
from blackjack.blackjack_course.judges.results import OTHER_WORD, WINNER_MISTAKES
from blackjack.blackjack_course.judges.samples import TOTALS
from blackjack.blackjack_course.judges.table_model import NO_TIE
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    OTHER_WORD,
    NO_TIE.shown_by(when=lambda player, dealer, got: is_bust(min(player, dealer))),
    Mistake(
        "one bust makes a tie",
        "It is a tie only when both are over 21.",
        when=lambda player, dealer, got: is_bust(max(player, dealer)) and got == "tie",
        id="one-bust-ties",
    ),
    *WINNER_MISTAKES,
]

right = table.table_result
inputs = TOTALS
hints = [
    Text("Only one case is different from `winner`."),
    Text("Test for that case first, and leave all the others to `winner`."),
    Text("It is a tie when both are over 21, even if their totals differ."),
]
