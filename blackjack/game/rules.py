"""The five rule sets, as five values of one frozen class."""

from dataclasses import dataclass, replace

from blackjack.assignment.cards import COPIES, RANKS, NotADeck, require_deck
from blackjack.assignment.part1 import winner
from blackjack.assignment.table import MOST_PLAYERS, table_result
from blackjack.words import _

SWITCHES = {
    "drawing": ("regenerate", "shuffled", "endless"),
    "running_out": ("stop", "new_deck", "keep_one"),
    "ace_value": ("best", "ask"),
}


@dataclass(frozen=True)
class FixedRules:
    """What comes with a rule set's name, and no switch changes."""

    has_aces: bool = False
    has_suits: bool = False
    hides_a_card: bool = False  # the dealer's first
    both_bust_is_tie: bool = False
    shuffles_each_round: bool = False
    most_players: int = 1


FIXED_RULES = {
    "part1": FixedRules(),
    "part2": FixedRules(),
    "part3": FixedRules(),
    "aces": FixedRules(has_aces=True),
    "table": FixedRules(
        has_aces=True,
        has_suits=True,
        hides_a_card=True,
        both_bust_is_tie=True,
        shuffles_each_round=True,
        most_players=MOST_PLAYERS,
    ),
}
RULE_NAMES = tuple(FIXED_RULES)


def _require_name(name: str) -> None:
    if name not in RULE_NAMES:
        raise ValueError(
            _(
                "{value} is not a rule set. Choose from: {choices}.",
                value=repr(name),
                choices=", ".join(RULE_NAMES),
            )
        )


def _require_switch(switch: str, value: str) -> None:
    if switch not in SWITCHES:
        raise ValueError(
            _(
                "{value} is not a switch. Choose from: {choices}.",
                value=repr(switch),
                choices=", ".join(SWITCHES),
            )
        )
    if value not in SWITCHES[switch]:
        raise ValueError(
            _(
                "{value} is not a value for {switch}. Choose from: {choices}.",
                value=repr(value),
                switch=switch,
                choices=", ".join(SWITCHES[switch]),
            )
        )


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
        _require_name(self.name)
        for switch in SWITCHES:
            _require_switch(switch, getattr(self, switch))
        if self.ace_value == "ask" and not self.has_aces:
            raise ValueError(
                _("{name} has no aces to ask about. Use the rule set 'aces'.", name=self.name)
            )
        if self.running_out == "keep_one" and not self.keeps_deck:
            raise ValueError(
                _(
                    "keep_one needs a deck that runs low. An endless deck never does, and the "
                    "table's deck is shuffled anew for each round. Use the rule set 'part3'."
                )
            )

    @staticmethod
    def named(name: str, **switches: str) -> "Rules":
        """A rule set by its name, with any of its switches changed."""
        _require_name(name)
        for switch, value in switches.items():
            _require_switch(switch, value)
        return replace(_RULE_SETS[name], **switches)

    @property
    def has_aces(self) -> bool:
        return FIXED_RULES[self.name].has_aces

    @property
    def has_suits(self) -> bool:
        return FIXED_RULES[self.name].has_suits

    @property
    def hides_a_card(self) -> bool:
        return FIXED_RULES[self.name].hides_a_card

    @property
    def both_bust_is_tie(self) -> bool:
        return FIXED_RULES[self.name].both_bust_is_tie

    @property
    def shuffles_each_round(self) -> bool:
        return FIXED_RULES[self.name].shuffles_each_round

    @property
    def most_players(self) -> int:
        return FIXED_RULES[self.name].most_players

    @property
    def is_endless(self) -> bool:
        return self.drawing == "endless"

    @property
    def keeps_deck(self) -> bool:
        """Does a round start with the cards that the last one left?"""
        return not self.is_endless and not self.shuffles_each_round

    @property
    def cards_to_start(self) -> int:
        """With fewer cards than this, a round starts on a fresh deck."""
        # The dealer's card, the player's two, and one to spare.
        return 4 if self.running_out == "keep_one" else 0

    def full_deck(self) -> list[int]:
        return [COPIES] * (RANKS + 1 if self.has_aces else RANKS)

    def require_fitting(self, deck: list[int]) -> None:
        require_deck(deck)
        if len(deck) != len(self.full_deck()):
            message = _(
                "This deck has {size} counts, but the rule set {name} needs {needed}.",
                size=len(deck),
                name=self.name,
                needed=len(self.full_deck()),
            )
            raise NotADeck(message, deck)

    def result(self, player_total: int, dealer_total: int) -> str:
        """Who wins under these rules: "player", "dealer" or "tie"."""
        decide = table_result if self.both_bust_is_tie else winner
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
