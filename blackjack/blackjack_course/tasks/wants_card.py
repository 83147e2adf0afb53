"""Asking for yes or no."""

from blackjack.assignment import part1
from blackjack.tutor.judges.questions import interview, remark_unless, scripts_for
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part1.wants_card
hints = [
    Text("Put `input()` inside a `while True:` loop. A `return` is the way out."),
    Text(
        "Clean the answer with `.strip().lower()`. Then there are only two texts to compare with."
    ),
    Text("For any other answer, the empty one too, do not return: the loop then asks again."),
]


def judge(trial: Trial) -> None:
    yes, no = trial.yes_and_no()
    good = {yes: True, no: False, yes.upper(): True, no.upper(): False}
    good |= {f" {yes} ": True, f" {no.upper()} ": False}
    interview(trial, scripts_for(good, bad=["x", "", "maybe", "banana", "?"]))
    remark_unless(trial, ["x", f" {yes.upper()} "], True)
