"""The points of a random card."""

from blackjack.assignment import part1
from blackjack.assignment.cards import JACK, KING, QUEEN
from blackjack.assignment.part1 import card_value
from blackjack.blackjack_course.judges.samples import CARDS, FACES_KEEP_NUMBER
from blackjack.tutor.judges import chance
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.trial import Trial
from blackjack.words import Text


def _keeps_numbers(draws: list[int]) -> bool:
    kept = {JACK, QUEEN, KING} & set(draws)
    points = [card if card in kept else card_value(card) for card in CARDS]
    return chance.fits(draws, chance.shares_of(points))


MISTAKES = [
    Mistake(
        "a ten is too rare",
        "Four of the twelve cards count 10: the 10, Jack, Queen and King. So pick a card "
        "first, and then take its points.",
        when=lambda draws: chance.fits(draws, chance.shares_of(range(2, 11))),
        id="ten-too-rare",
    ),
    FACES_KEEP_NUMBER.shown_by(when=_keeps_numbers),
]

right = part1.random_value
hints = [
    Text("You have a function that picks a card, and one that gives a card's points."),
    Text("Call the first, and hand its result to the second."),
    Text("Pick only one card. Four of the twelve count 10, so 10 must come most often."),
]


def judge(trial: Trial) -> None:
    points = chance.shares_of([card_value(card) for card in CARDS])
    chance.require_fair(chance.draw_numbers(trial), points, trial.call_text(), MISTAKES)
