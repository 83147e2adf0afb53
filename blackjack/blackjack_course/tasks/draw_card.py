"""Drawing a card by generating again."""

from blackjack.assignment import part2
from blackjack.blackjack_course.judges.drawing import judge_draws
from blackjack.tutor.trial import Trial
from blackjack.words import Text

right = part2.draw_card
hints = [
    Text("Three steps: find a card that is still there, take it out, return it."),
    Text("Generate a card with `random_card()`. While it is not in the deck, generate another."),
    Text(
        "The new card must go into the same variable that the loop tests. Call "
        "`update_deck` once, after the loop."
    ),
]


def judge(trial: Trial) -> None:
    judge_draws(trial)
