"""The stages of a round, so that a big task is not all or nothing."""

from collections.abc import Collection, Iterable
from typing import Any

from blackjack.tutor.display import NOT_STARTED, NOT_YET, PASSED, Milestone
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.words import Text, Words

DEAL, PLAYER, DEALER, RESULT = range(4)
_NAMES = (
    Text("the deal"),
    Text("the player's turn"),
    Text("the dealer's turn"),
    Text("the result"),
)


class Departure(NotYet):
    """A game has left the rules. The fault is in one of the stages `suspects`."""

    def __init__(
        self, mistake: Mistake | None, happened: Words, suspects: Collection[int] = (), **facts: Any
    ) -> None:
        super().__init__(mistake, happened=happened, **facts)
        self.suspects = set(suspects)


def milestones(games: Iterable[Collection[int]]) -> tuple[Milestone, ...]:
    """From the suspects of each game that was tried.

    A stage holds if every game got through it. The next one fails if some game has no other
    suspect. Those after it rest on it, so nothing is known of them.
    """
    failed = [set(suspects) for suspects in games if suspects]
    if not failed:
        return ()
    first = min(map(min, failed))
    states = [PASSED] * first + [NOT_YET] * ({first} in failed)
    if not states:
        return ()
    return tuple(map(Milestone, _NAMES, states + [NOT_STARTED] * len(_NAMES)))
