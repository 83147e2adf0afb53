"""What the solver and the simulator both answer with."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Odds:
    """The player's chances in one round."""

    win: float
    tie: float
    loss: float

    @property
    def edge(self) -> float:
        """Win minus loss: what a round is worth to the player on average."""
        return self.win - self.loss

    def __repr__(self) -> str:
        return f"Odds({self._figures()})"

    def _figures(self) -> str:
        return (
            f"win={self.win:.4f}, tie={self.tie:.4f}, loss={self.loss:.4f}, edge={self.edge:+z.4f}"
        )
