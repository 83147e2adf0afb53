"""A list of the 52 cards."""

from typing import Any

from blackjack.assignment import table
from blackjack.assignment.cards import ACE, LOWEST_CARD
from blackjack.blackjack_course.judges.cards import PAIRS, all_cards, their_cards, their_suits
from blackjack.blackjack_course.judges.samples import (
    SAME_LIST_TWICE,
)
from blackjack.tutor.judges.values import wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text, Words

NOT_CARDS = Mistake(
    "not made of cards",
    "Make each with `Card(rank, suit)`: first a number, then one of the `Suit`s.",
    id="not-cards",
)
SUIT_MISSING = Mistake("a suit is missing", "The deck needs all four suits.", id="suit-missing")
RANKS_OFF = Mistake(
    "the range is off",
    "The ranks are 2 to 14. `range(a, b)` stops just before b.",
    id="wrong-range",
)
NOT_ONCE = Mistake(
    "not each card once",
    "Each pair of a rank and a suit is added exactly once.",
    id="not-each-once",
)

right = all_cards
hints = [
    Text("You need one `Card` for every pair of a suit and a rank."),
    Text("Put one `for` loop inside another. A loop over `Suit` goes through the four suits."),
    Text("The ranks are 2 to 14, and `range` stops just before its second number."),
]


def judge(trial: Trial) -> None:
    suits, card_class = their_suits(trial), their_cards(trial)

    def require_deck(call: Words, earlier: Any) -> Any:
        cards = trial.call(text=call)
        facts: dict[str, Any] = {"call": call, "expected": Text("a list of 52 different cards")}
        if kind := wrong_kind(cards, [], trial.printed):
            raise NotYet(kind, **facts, got=shown(cards))
        for each in cards:
            if not (isinstance(each, card_class) and isinstance(each.suit, suits)):
                raise NotYet(NOT_CARDS, **facts, got=Text("it holds {value}", value=shown(each)))
        held = [(each.rank, each.suit.name) for each in cards]
        missing = [table.Card(rank, suit) for rank, suit in PAIRS if (rank, suit.name) not in held]
        if missing or len(cards) != len(PAIRS):
            got = Plural("{count} card", "{count} cards", len(cards))
            lacking = Text("The deck has no {card}.", card=str(missing[0])) if missing else ""
            mistake = SAME_LIST_TWICE if cards is earlier else _why_deck(held)
            raise NotYet(mistake, **facts, got=got, happened=lacking)
        return cards

    first = trial.require(require_deck, trial.call_text(), None)
    first.pop()
    require_deck(
        Text("{call}, after a card was taken from the last deck", call=trial.call_text()), first
    )


def _why_deck(held: list[tuple[Any, str]]) -> Mistake:
    if len({suit for _rank, suit in held}) < len(table.Suit):
        return SUIT_MISSING
    ranks = [rank for rank, _suit in held]
    right = range(LOWEST_CARD, ACE + 1)
    is_off = any(rank not in right for rank in ranks) or any(rank not in ranks for rank in right)
    return RANKS_OFF if is_off else NOT_ONCE
