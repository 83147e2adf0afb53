"""The whole program, written from an empty cell."""

from blackjack.blackjack_course.judges.dealing import Announcer
from blackjack.blackjack_course.judges.whole_program import Sitting
from blackjack.tutor.trial import Trial
from blackjack.words import Text

# Short sittings come first. In each long one the deck runs out, every time at another point.
ROUNDS = [1, 1, 1, 2, 2, 3, *[12] * 30]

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
    announcer = Announcer(trial)
    for seed, rounds in enumerate(ROUNDS):
        trial.require(Sitting(trial, announcer, rounds, seed).require_right)
