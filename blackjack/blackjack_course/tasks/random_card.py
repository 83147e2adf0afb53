"""A card from 2 to 13, each equally likely."""

from blackjack.assignment import part1
from blackjack.blackjack_course.judges.samples import CARDS
from blackjack.tutor.judges import chance
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.trial import Trial
from blackjack.words import Text

MISTAKES = [
    Mistake(
        "the range is off by one",
        "The cards go from 2 to 13. `randint(a, b)` includes b, but `range` and `randrange` "
        "stop just before it.",
        when=lambda draws: max(abs(min(draws) - 2), abs(max(draws) - 13)) == 1,
        id="range-off-by-one",
    ),
    Mistake(
        "the wrong range",
        "This function gives the card, from 2 to 13. Its points come later.",
        when=lambda draws: (min(draws), max(draws)) != (2, 13),
        id="wrong-range",
    ),
]

right = part1.random_card
hints = [
    Text("A random card is like the roll of a die with twelve sides."),
    Text("`random.randint(a, b)` gives a whole number from a to b. `return` it."),
    Text("`randint` includes both ends. The lowest card is 2, and the King is 13."),
]


def judge(trial: Trial) -> None:
    draws = chance.draw_numbers(trial)
    chance.require_fair(draws, chance.shares_of(CARDS), trial.call_text(), MISTAKES)
