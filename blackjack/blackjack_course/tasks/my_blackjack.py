"""The whole program, written from an empty cell."""

from blackjack.blackjack_course.judges.whole_program import ProgramJudge
from blackjack.tutor.trial import Trial
from blackjack.words import Text

since = 2
hints = [
    Text("Plan it on paper first: make the deck once, then a loop with one round in each turn."),
    Text("A small helper can draw a card, print it and give its points. Then each turn is short."),
    Text(
        "Decide what happens when the deck is low, and look at every place where a card is drawn."
    ),
    Text("After the round, print the cards played. Then ask, and leave the loop on a no."),
]


def judge(trial: Trial) -> None:
    ProgramJudge(trial).judge_all()
