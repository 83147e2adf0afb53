"""A class for a card with a rank and a suit."""

from functools import partial
from typing import Any

from blackjack.assignment import table
from blackjack.assignment.cards import JACK, rank_label
from blackjack.blackjack_course.judges.cards import PAIRS, their_suits
from blackjack.tutor.case import Case
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

NOT_STORED = Mistake(
    "an attribute is not stored",
    "`__init__` must keep the value as `self.{name}`.",
    id="attribute-missing",
)
CHANGED = Mistake(
    "an attribute has another value",
    "`self.{name}` must be the {name} that the card was made with, unchanged.",
    id="attribute-changed",
)
NO_STR = Mistake(
    "no __str__", "`str()` calls the method `__str__`, with two underscores each side.", id="no-str"
)
OTHER_SUIT = Mistake(
    "the sign of another suit", "The card's own suit is `self.suit`.", id="other-suit"
)
NO_SIGN = Mistake("the suit's sign is missing", "A suit's sign is its `.value`.", id="no-sign")
NO_LETTER = Mistake(
    "a number in the place of a letter",
    "11, 12, 13 and 14 are written J, Q, K and A.",
    id="faces-keep-number",
)
OTHER_TEXT = Mistake(
    "written differently",
    "The rank comes first, then the suit, with nothing between them.",
    id="written-differently",
)

right = table.Card
hints = [
    Text("`__init__` stores its two values on the card, as `self.rank` and `self.suit`."),
    Text("`__str__` returns text: the rank, then the sign of the suit, which is its `.value`."),
    Text("A dictionary can turn 11 to 14 into J, Q, K and A. Other ranks only need `str()`."),
]


def judge(trial: Trial) -> None:
    suits = their_suits(trial)
    for rank, suit in PAIRS:
        trial.require(_require_card, trial, table.Card(rank, suit), suits[suit.name])


def _require_card(trial: Trial, right: table.Card, suit: Any) -> None:
    call = f"Card({right.rank}, Suit.{suit.name})"

    def attribute(name: str, case: Case, *given: Any) -> Any:
        return getattr(trial.answer(*given), name, None)

    def text_of(case: Case, *given: Any) -> Any:
        return trial.answer(*given).__str__()

    for name, value in (("rank", right.rank), ("suit", suit)):
        got = trial.call(right.rank, suit, text=f"{call}.{name}", perform=partial(attribute, name))
        if not same(got, value):
            raise NotYet(
                (NOT_STORED if got is None else CHANGED).about(name=name),
                call=f"{call}.{name}",
                expected=shown(value),
                got=Text("no such attribute") if got is None else shown(got),
            )
    text = trial.call(right.rank, suit, text=f"str({call})", perform=text_of)
    if not same(text, str(right)):
        why = wrong_kind(text, str(right), trial.printed) or _why_text(trial.answer, right, text)
        raise NotYet(why, call=f"str({call})", expected=shown(str(right)), got=shown(text))


def _why_text(card_class: Any, right: table.Card, text: str) -> Mistake | None:
    if card_class.__str__ is object.__str__ and not text.endswith(str(right)[-1]):
        return NO_STR
    if str(right)[-1] not in text:
        return OTHER_SUIT if any(suit.value in text for suit in table.Suit) else NO_SIGN
    if right.rank >= JACK and str(right.rank) in text:
        return NO_LETTER
    return OTHER_TEXT if rank_label(right.rank) in text else None
