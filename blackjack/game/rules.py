"""The five rule sets, as five values of one frozen class."""

from dataclasses import dataclass, replace

from blackjack.assignment.cards import COPIES, RANKS
from blackjack.assignment.part1 import winner
from blackjack.assignment.table import MOST_PLAYERS, table_result

SWITCHES = {
    "drawing": ("regenerate", "shuffled", "endless"),
    "running_out": ("stop", "new_deck", "keep_one"),
    "ace_value": ("best", "ask"),
}
RULE_NAMES = ("part1", "part2", "part3", "aces", "table")


def require_choice(value: object, choices: tuple[str, ...], what: str) -> None:
    if value not in choices:
        raise ValueError(f"{value!r} is not {what}. Choose from: {', '.join(choices)}.")


@dataclass(frozen=True)
class Rules:
    """How a game is played. Make one with `Rules.named`.

    >>> Rules.named("aces", ace_value="ask")
    Rules(name='aces', drawing='regenerate', running_out='new_deck', ace_value='ask')
    >>> Rules.named("part4")
    Traceback (most recent call last):
    ValueError: 'part4' is not a rule set. Choose from: part1, part2, part3, aces, table.
    """

    name: str
    drawing: str
    running_out: str
    ace_value: str

    def __post_init__(self) -> None:
        require_choice(self.name, RULE_NAMES, "a rule set")
        for switch, choices in SWITCHES.items():
            require_choice(getattr(self, switch), choices, f"a value for {switch}")
        if self.ace_value == "ask" and not self.has_aces:
            raise ValueError(f"{self.name} has no aces to ask about. Use the rule set 'aces'.")
        if self.running_out == "keep_one" and not self.keeps_deck:
            raise ValueError(
                "keep_one needs a deck that runs low. An endless deck never does, and the "
                "table's deck is shuffled anew for each round. Use the rule set 'part3'."
            )

    @staticmethod
    def named(name: str, **switches: str) -> "Rules":
        """A rule set by its name, with any of its switches changed."""
        require_choice(name, RULE_NAMES, "a rule set")
        for switch in switches:
            require_choice(switch, tuple(SWITCHES), "a switch")
        return replace(_RULE_SETS[name], **switches)

    @property
    def has_aces(self) -> bool:
        return self.name in ("aces", "table")

    @property
    def is_table(self) -> bool:
        """Named seats, suits, a hidden dealer's card, and a tie when both bust."""
        return self.name == "table"

    @property
    def is_endless(self) -> bool:
        return self.drawing == "endless"

    @property
    def keeps_deck(self) -> bool:
        """Does a round start with the cards that the last one left?"""
        return not self.is_endless and not self.is_table

    @property
    def most_players(self) -> int:
        return MOST_PLAYERS if self.is_table else 1

    @property
    def cards_to_start(self) -> int:
        """With fewer cards than this, a round starts on a fresh deck."""
        # The dealer's card, the player's two, and one to spare.
        return 4 if self.running_out == "keep_one" else 0

    def full_deck(self) -> list[int]:
        return [COPIES] * (RANKS + 1 if self.has_aces else RANKS)

    def result(self, player_total: int, dealer_total: int) -> str:
        """Who wins under these rules: "player", "dealer" or "tie"."""
        decide = table_result if self.is_table else winner
        return decide(player_total, dealer_total)


_RULE_SETS = {
    "part1": Rules("part1", "endless", "stop", "best"),
    "part2": Rules("part2", "regenerate", "stop", "best"),
    "part3": Rules("part3", "regenerate", "new_deck", "best"),
    "aces": Rules("aces", "regenerate", "new_deck", "best"),
    "table": Rules("table", "shuffled", "new_deck", "best"),
}


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.named(rules)
