"""One round in which the player chooses the value of each ace."""

from blackjack.assignment import part3
from blackjack.blackjack_course.judges.deals import deals
from blackjack.blackjack_course.judges.rounds import judge_rounds
from blackjack.game.rules import Rules
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.words import Text

NO_ACES = Mistake(
    "draws without aces",
    "`{name}` is for a deck without aces. Use `draw_with_aces(deck)` every time.",
    id="draws-without-aces",
)

right = part3.play_ace_round
stands_in = False
bonus = True
hints = [
    Text("Start from your round, and take each card from `draw_with_aces(deck)`."),
    Text(
        "Write a helper for the player's cards: for card 14 it asks, otherwise it gives the value."
    ),
    Text(
        "The dealer's ace can change from 11 to 1. Keep the dealer's cards in a list, and"
        " ask `hand_total` after each one."
    ),
]


def judge(trial: Trial) -> None:
    trial.stand_ins.replace("draw_with_aces", part3.draw_with_aces)
    deck = Rules.named("aces").full_deck()
    judge_rounds(trial, deals(aces=True), "`draw_with_aces(deck)`", deck)
    for name in ("draw_or_refill", "draw_card", "random_card", "random_value"):
        if name in trial.stand_ins.called:
            problem = NotYet(NO_ACES.about(name=name))
            problem.needs_cause = False
            raise problem
