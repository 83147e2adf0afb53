"""Asking for 1 or 11."""

from blackjack.assignment import part3
from blackjack.tutor.judges.questions import interview, scripts_for
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part3.choose_ace_value
bonus = True
hints = [
    Text("This is `wants_card` again, with two other good answers."),
    Text('`input()` gives text, so compare with "1" and "11". Return a number.'),
    Text("Use `int()` only after the comparison: it stops with an error on a word."),
]


def judge(trial: Trial) -> None:
    bad = ["5", "x", "", "0", "2", "10", "12", "111", "-1"]
    interview(trial, scripts_for({"1": 1, "11": 11}, bad))
