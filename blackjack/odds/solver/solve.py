"""Walking through a tree: back from the longest hands for worth, and forward for chances."""

from dataclasses import dataclass

import numpy as np

from blackjack.odds.solver.tree import Level, Tree
from blackjack.odds.tables import Flags, Floats


@dataclass(frozen=True)
class Choices:
    """What is done on one level of a tree, and what comes of it. The last axis is the spot."""

    hits: Flags
    standing: Floats  # the chance to win (row 0) and to lose (row 1)
    hitting: Floats

    @property
    def result(self) -> Floats:
        return np.where(self.hits, self.hitting, self.standing)

    @property
    def gain(self) -> Floats:
        """How much more hitting is worth than standing."""
        return worth(self.hitting) - worth(self.standing)


def worth(result: Floats) -> Floats:
    """Win minus loss."""
    return np.asarray(result[0] - result[1])


def solve(tree: Tree, hits_on: Flags | None = None, dealt: int = 0) -> list[Choices]:
    """Play by `hits_on[hand]`, or best without it. The first `dealt` cards are no choice."""
    solved: list[Choices] = []
    later = np.zeros((2, 0))
    for cards, level in reversed(list(enumerate(tree))):
        hitting = _hitting(level, later)
        if cards < dealt:
            hits = np.ones(len(level.number), dtype=np.bool_)
        elif hits_on is None:
            hits = worth(hitting) > worth(level.standing)
        else:
            hits = hits_on[level.number]
        solved.append(Choices(hits & level.may_hit, level.standing, hitting))
        later = solved[-1].result
    return solved[::-1]


def _hitting(level: Level, later: Floats) -> Floats:
    child = level.child[0]
    for other in level.child[1:]:  # a player who is asked gives an ace its better value
        child = np.where(worth(later)[other] > worth(later)[child], other, child)
    spots = len(level.number)
    goes_on = [np.bincount(level.parent, level.chance * row[child], spots) for row in later]
    return level.busting + np.array(goes_on, dtype=np.float64)


def chances_to_reach(tree: Tree, solved: list[Choices]) -> list[Floats]:
    """For each level, the chance of getting to each spot. Aces are automatic here."""
    reach = [np.ones(1)]
    for level, choices in zip(tree[:-1], solved, strict=False):
        flow = (reach[-1] * choices.hits)[level.parent] * level.chance
        reach.append(np.bincount(level.child[0], flow).astype(np.float64))
    return reach
