"""Asking for a number from 1 to 7."""

from blackjack.assignment import table
from blackjack.tutor.judges.questions import interview, scripts_for
from blackjack.tutor.trial import Trial
from blackjack.words import Text

hints = [
    Text("Ask in a `while True:` loop, and return only when the answer is good."),
    Text("`answer.isdigit()` tells you whether `int(answer)` will work."),
    Text("1 and 7 are allowed; 0 and 8 are not. Return a number, not text."),
]


def judge(trial: Trial) -> None:
    good = {str(count): count for count in range(1, table.MOST_PLAYERS + 1)}
    interview(trial, scripts_for(good, bad=["8", "0", "x", "", "-1", "12", "23", "70", "2.5"]))
