"""What can happen in a game. The panel, the terminal and the charts only show these."""

from dataclasses import dataclass

from blackjack.assignment.table import Card


@dataclass(frozen=True)
class Drawn:
    """A card was drawn, after the `rejected` ones were generated in vain."""

    card: Card
    seat: int | None  # None is the dealer
    rejected: tuple[int, ...]
    before: tuple[int, ...]  # the deck array
    after: tuple[int, ...]
    hidden: bool = False
    generated: bool = True  # False when no generating was seen: a fixed card, or a student's draw


@dataclass(frozen=True)
class NewDeck:
    """A fresh deck was opened."""


@dataclass(frozen=True)
class Revealed:
    """The dealer turned the hidden card."""

    card: Card


@dataclass(frozen=True)
class Settled:
    seat: int
    winner: str
    player_total: int
    dealer_total: int


@dataclass(frozen=True)
class Notice:
    """The deck ran low: "void", "kept_back" or "dealer_dry"."""

    kind: str


@dataclass(frozen=True)
class WrongResult:
    """A student's function did something that the rules don't.

    `kind` is "answer", "deck" or "too_many". The game goes on with the student's result.
    """

    kind: str
    subject: str
    got: str = ""
    expected: str = ""


Event = Drawn | NewDeck | Revealed | Settled | Notice | WrongResult
