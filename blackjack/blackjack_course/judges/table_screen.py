"""Compares what a student's table has asked and shown with what the model has."""

import re
from typing import Any

from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, RESULT
from blackjack.blackjack_course.judges.table_model import Outcome
from blackjack.tutor.judges.values import same
from blackjack.tutor.mistake import Mistake
from blackjack.words import Lines, Text, Words

HAND_HIDDEN = Mistake(
    "the hand is not shown",
    "Before a player is asked, print the dealer's second card, and the player's name, cards and "
    "total. A card is printed as `str(card)` gives it.",
    id="hand-not-shown",
)
DEALER_HIDDEN = Mistake(
    "the dealer's cards are not shown",
    "At the end, print the dealer's whole hand: the hidden card, and those drawn.",
    id="dealer-not-shown",
)


def _questions_agree(theirs: Outcome, right: Outcome) -> bool:
    asked = len(right.questions)
    return len(theirs.questions) in ((asked, asked - 1) if right.on_21 == [asked - 1] else (asked,))


def agrees(theirs: Outcome, right: Outcome) -> bool:
    return same(theirs.results, right.results) and _questions_agree(theirs, right)


def not_shown(right: Outcome, theirs: Outcome) -> tuple[Mistake, str, str] | None:
    """The mistake, what is missing, and what was printed."""
    for printed, due in zip(theirs.questions, right.questions, strict=False):
        if missing := _not_in(printed, due):
            return HAND_HIDDEN, missing, printed
    missing = _not_in(theirs.printed, right.printed.split())
    return (DEALER_HIDDEN, missing, theirs.printed) if missing else None


def first_broken_stage(right: Outcome, theirs: Outcome) -> int:
    """A stage holds only if the screen shows that it does."""
    first = theirs.questions[0] if theirs.questions else theirs.printed
    open_card, _name, *cards, _total = right.questions[0]
    if _not_in(first, [open_card, *cards]):
        return DEAL
    unshown = not_shown(right, theirs)
    if not _questions_agree(theirs, right) or (unshown and unshown[0] is HAND_HIDDEN):
        return PLAYER
    return DEALER if unshown else RESULT


def departure(right: Outcome, theirs: Outcome) -> Words:
    """The first question that does not come as the rules have it."""
    for number, (_open_card, name, *cards, total) in enumerate(right.questions):
        is_asked = number < len(theirs.questions)
        if is_asked and not _not_in(theirs.questions[number], [*cards, total]):
            continue
        if not is_asked and _questions_agree(theirs, right):
            break
        due = Text(
            "At question {number}, the rules give {name} the cards {cards}, which make {total}.",
            number=number + 1,
            name=name,
            cards=" ".join(map(str, cards)),
            total=total,
        )
        did = (
            Text("Your table shows something else.")
            if is_asked
            else Text("Your table does not ask.")
        )
        return Lines(due, did)
    if len(theirs.questions) > len(right.questions):
        return Text("Your table asks again when every player has finished.")
    return Text("By the rules, the dealer ends with the cards {cards}.", cards=right.printed)


def _not_in(printed: str, things: list[Any]) -> str:
    text = printed.replace(" ", "").lower()
    return next((str(thing) for thing in things if str(thing).lower() not in text), "")


def lines_shown(outcome: Outcome) -> list[str]:
    return re.sub(r" at 0x\w+", "", "".join(outcome.questions[-1:])).splitlines()
