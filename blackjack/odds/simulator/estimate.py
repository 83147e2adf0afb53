"""Counting how rounds ended, and how far to trust the count."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from blackjack.odds.outcome import Odds
from blackjack.odds.simulator.machine import LOSS, VOID, WIN
from blackjack.odds.tables import Counts

_Z_95 = 1.96  # 95% of a normal distribution lies within this many standard deviations
_BLOCK = 256  # rounds; they use up about 30 decks


@dataclass(frozen=True, repr=False)
class Estimate(Odds):
    """The shares of the simulated rounds that the player won, tied and lost."""

    margin: float  # 19 times in 20, the true edge is within this of `edge`
    rounds: int  # those with a result
    void_rounds: int = 0
    interrupted: bool = False

    def __repr__(self) -> str:
        void = f", void_rounds={self.void_rounds}" if self.void_rounds else ""
        stopped = ", interrupted=True" if self.interrupted else ""
        size = f"margin={self.margin:.4f}, rounds={self.rounds}"
        return f"Estimate({self._figures()}, {size}{void}{stopped})"


@dataclass(frozen=True)
class Tally:
    """Sums over the rounds so far. It is frozen, so an interrupt cannot leave it half updated."""

    rounds: int = 0
    wins: int = 0
    losses: int = 0
    voids: int = 0
    blocks: int = 0
    block_sum: int = 0  # of wins minus losses in each block of rounds
    block_squares: int = 0

    def plus(self, endings: Counts) -> "Tally":
        settled = endings[endings != VOID]
        won, lost = settled == WIN, settled == LOSS
        scores = won.view(np.int8) - lost.view(np.int8)
        blocks = scores[: len(scores) // _BLOCK * _BLOCK].reshape(-1, _BLOCK).sum(1, dtype=np.int64)
        return Tally(
            rounds=self.rounds + len(settled),
            wins=self.wins + int(np.count_nonzero(won)),
            losses=self.losses + int(np.count_nonzero(lost)),
            voids=self.voids + len(endings) - len(settled),
            blocks=self.blocks + len(blocks),
            block_sum=self.block_sum + int(blocks.sum()),
            block_squares=self.block_squares + int(blocks @ blocks),
        )

    def estimate(self, shared_deck: bool, interrupted: bool = False) -> Estimate:
        # One made-up win and one loss keep a short run of equal results from claiming certainty.
        padded = self.rounds + 2
        variance = (self.wins + self.losses + 2) / padded - (
            (self.wins - self.losses) / padded
        ) ** 2
        if shared_deck and self.blocks > 1:
            # Rounds on one deck depend on each other, but long blocks of them hardly do.
            spread = self.block_squares - self.block_sum**2 / self.blocks
            variance = max(variance, spread / (self.blocks - 1) / _BLOCK)
        return Estimate(
            win=self.wins / self.rounds,
            tie=(self.rounds - self.wins - self.losses) / self.rounds,
            loss=self.losses / self.rounds,
            margin=_Z_95 * sqrt(variance / self.rounds),
            rounds=self.rounds,
            void_rounds=self.voids,
            interrupted=interrupted,
        )
