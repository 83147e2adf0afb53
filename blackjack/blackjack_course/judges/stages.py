"""The stages of a round, so that a big task is not all or nothing."""

from blackjack.tutor.display import NOT_STARTED, NOT_YET, PASSED, Milestone
from blackjack.words import Text

DEAL, PLAYER, DEALER, RESULT = range(4)
_NAMES = (
    Text("the deal"),
    Text("the player's turn"),
    Text("the dealer's turn"),
    Text("the result"),
)


def milestones(first_broken: int) -> tuple[Milestone, ...]:
    """Nothing is known of the stages after the first that is broken."""
    states = [PASSED] * first_broken + [NOT_YET] + [NOT_STARTED] * len(_NAMES)
    return tuple(map(Milestone, _NAMES, states))
