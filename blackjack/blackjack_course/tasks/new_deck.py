"""A full deck array."""

from blackjack.assignment import part2
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges.samples import SAME_LIST_TWICE
from blackjack.tutor.judges.values import compare, same
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

MISTAKES = [
    Mistake(
        "lists the cards instead of counting them",
        "The deck holds one count for each rank, and not the cards themselves.",
        when=lambda got: isinstance(got, list) and 5 in got and 6 in got,
        id="lists-cards",
    ),
    Mistake(
        "not twelve counts",
        "The cards 2 to 13 are twelve ranks. The ace comes later.",
        when=lambda got: isinstance(got, list) and len(got) != 12,
        id="not-twelve-counts",
    ),
]

right = part2.new_deck
hints = [
    Text("The deck does not list the cards. It counts how many of each are left."),
    Text("There are twelve ranks, and four cards of each. `[0] * 3` makes `[0, 0, 0]`."),
    Text("Make the list inside the function, so that every call gives a new one."),
]


def judge(trial: Trial) -> None:
    compare(trial, [()], MISTAKES)
    first = trial.call()
    if same(first, new_deck()):
        first[9] -= 1
    if not same(second := trial.call(), new_deck()):
        raise NotYet(
            SAME_LIST_TWICE if second is first else None,
            call=Text("{call}, after a card was taken from the last deck", call=trial.call_text()),
            expected=shown(new_deck()),
            got=shown(second),
        )
