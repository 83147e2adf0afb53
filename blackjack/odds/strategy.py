"""A way to play, turned into a table of when to hit."""

import reprlib
from collections.abc import Callable

import numpy as np

from blackjack.assignment.cards import cards_of, is_whole_number
from blackjack.game.functions import call_text, is_yes_or_no
from blackjack.game.rules import Rules, as_rules
from blackjack.odds.tables import (
    AFTER,
    BUST,
    CARDS,
    HANDS,
    IS_BUST,
    NO_CARDS,
    OPENING_CARDS,
    SOFT,
    TOTAL,
    Flags,
    hand_number,
)
from blackjack.words import _

Situation = tuple[int, int, bool]  # the total, the dealer's card, and whether the hand is soft
Strategy = Callable[[int, int, bool], object]


def with_automatic_aces(rules: Rules | str) -> Rules:
    rules = as_rules(rules)
    if rules.ace_value == "ask":
        raise ValueError(
            _(
                "The odds of a whole game need automatic aces, because a strategy only says hit or "
                "stand. Leave out ace_value='ask'."
            )
        )
    return rules


def situations(rules: Rules | str) -> list[Situation]:
    """Every (total, dealer_card, soft) in which a player can be asked, in ascending order.

    >>> situations("part1")[:2], situations("aces")[-1]
    ([(4, 2, False), (4, 3, False)], (21, 14, True))
    """
    cards = cards_of(with_automatic_aces(rules).full_deck())
    hands, asked = {NO_CARDS}, set[int]()
    for held in range(1, BUST):
        hands = {new for hand in hands for new in AFTER[hand, : len(cards)].tolist()}
        hands = {hand for hand in hands if not IS_BUST[hand]}
        if held >= OPENING_CARDS:
            asked |= hands
    return sorted((int(TOTAL[hand]), card, bool(SOFT[hand])) for hand in asked for card in cards)


def threshold_table(stand_on: int | None) -> Flags:
    """[dealer's card, hand] is true below `stand_on`."""
    if stand_on is None or not is_whole_number(stand_on) or not 0 <= stand_on <= BUST:
        message = _(
            "stand_on is {value}, but it must be the total to stop at: a whole number "
            "from 0 to {highest}, such as 17.",
            value=repr(stand_on),
            highest=BUST,
        )
        if callable(stand_on):
            message += " " + _("A function goes in strategy=.")
        raise ValueError(message)
    return np.tile((stand_on > TOTAL) & ~IS_BUST, (CARDS.stop, 1))


def strategy_table(rules: Rules, strategy: Strategy) -> Flags:
    """[dealer's card, hand] is true where the strategy hits. It is asked once about each."""
    if not callable(strategy):
        raise ValueError(
            _(
                "strategy is {value}, but it must be a function of (total, dealer_card, soft). Give"
                " its name without brackets, as in strategy=should_hit.",
                value=reprlib.repr(strategy),
            )
        )
    table = np.zeros((CARDS.stop, HANDS), dtype=np.bool_)
    for total, dealer_card, soft in situations(rules):
        table[dealer_card, hand_number(total, soft)] = _ask(strategy, (total, dealer_card, soft))
    return table


def _ask(strategy: Strategy, situation: Situation) -> bool:
    call = call_text(getattr(strategy, "__name__", "strategy"), situation)
    try:
        answer = strategy(*situation)
    except Exception as error:
        error.add_note(
            _("This happened in {call}. The arguments are total, dealer_card and soft.", call=call)
        )
        raise
    if not is_yes_or_no(answer):
        message = _(
            "Your {call} gave {value}, but a strategy must return True to hit or False to stand.",
            call=call,
            value=reprlib.repr(answer),
        )
        if answer is None:
            message += " " + _("Is a return missing?")
        raise ValueError(message)
    return bool(answer)
