"""The functions that the engine plays with: the assignment's, or a student's in their place."""

import reprlib
from collections.abc import Callable, Mapping
from typing import Any

from blackjack.assignment import part1, part2, part3
from blackjack.assignment.cards import COPIES, KING, LOWEST_CARD, RANKS, is_whole_number
from blackjack.game.events import Event, WrongResult
from blackjack.game.rules import Rules
from blackjack.words import Text, Words, _, _n

Function = Callable[..., Any]


class FunctionFailed(Exception):
    """A student's function did something that the game cannot go on with."""


def _is_card(value: Any) -> bool:
    return is_whole_number(value) and LOWEST_CARD <= value <= KING


def _is_points(value: Any) -> bool:
    return _is_card(value) and part1.card_value(value) == value


def _is_counts(value: Any) -> bool:
    fits = isinstance(value, list) and len(value) == RANKS and all(map(is_whole_number, value))
    return fits and max(value) > 0


def is_yes_or_no(value: Any) -> bool:
    """True and False, or what stands for them: 1, 0 and NumPy's booleans."""
    return getattr(value, "ndim", 0) == 0 and value in (True, False)


def _is_winner(value: Any) -> bool:
    return isinstance(value, str) and value in ("player", "dealer", "tie")


_CARD = (Text("The game needs a card from 2 to 13."), _is_card)
_NUMBER = (Text("The game needs a whole number."), is_whole_number)
_YES_OR_NO = (Text("The game needs True or False."), is_yes_or_no)

# Each function that a student may bring, and what the game needs back from it.
NEEDS: dict[str, tuple[Words, Callable[[Any], bool]]] = {
    "random_card": _CARD,
    "card_value": _NUMBER,
    "random_value": (Text("The game needs points from 2 to 10."), _is_points),
    "dealer_must_draw": _YES_OR_NO,
    "winner": (Text('The game needs "player", "dealer" or "tie".'), _is_winner),
    "new_deck": (Text("The game needs a list of 12 counts, with cards in it."), _is_counts),
    "is_in_deck": _YES_OR_NO,
    "update_deck": ("", lambda value: True),
    "draw_card": _CARD,
    "cards_left": _NUMBER,
    "cards_played": _NUMBER,
    "may_draw": _YES_OR_NO,
    "draw_or_refill": _CARD,
    "hand_total": _NUMBER,
    "should_hit": _YES_OR_NO,
}

# The functions with one right answer, which a student's answer can be held against.
_EXACT: dict[str, Function] = {
    "card_value": part1.card_value,
    "dealer_must_draw": part1.dealer_must_draw,
    "winner": part1.winner,
    "new_deck": part2.new_deck,
    "is_in_deck": part2.is_in_deck,
    "cards_left": part3.cards_left,
    "cards_played": part3.cards_played,
    "may_draw": part3.may_draw,
    "hand_total": part3.hand_total,
}


# The engine calls the bigger function, and leaves the smaller ones to it.
COVERS = {
    "draw_or_refill": ("draw_card", "random_card", "is_in_deck", "update_deck"),
    "draw_card": ("random_card", "is_in_deck", "update_deck"),
    "random_value": ("random_card",),
    "hand_total": ("card_value",),
}


def places(rules: Rules) -> set[str]:
    """The functions that these rules have a use for."""
    has_deck = not rules.is_endless
    # Apart from the bonus, the sheets' functions know only the 12 ranks without the ace.
    plain, plain_deck = not rules.has_aces, not rules.has_aces and has_deck
    used = {
        "random_card": plain and rules.drawing != "shuffled",
        "card_value": plain,
        "random_value": plain and rules.is_endless,
        "winner": not rules.both_bust_is_tie,
        "new_deck": plain_deck,
        "is_in_deck": rules.drawing == "regenerate",
        "update_deck": has_deck,
        "draw_card": plain_deck,
        "cards_left": has_deck,
        "cards_played": plain_deck,
        "may_draw": rules.running_out == "keep_one",
        "draw_or_refill": plain_deck and rules.running_out == "new_deck",
    }
    return {name for name in NEEDS if used.get(name, True)}


def call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(repr(argument) for argument in arguments)})"


def _tidy(argument: Any) -> Any:
    """A student's functions can push a count out of range, which the kit's would refuse."""
    if isinstance(argument, list):
        return [min(max(count, 0), COPIES) for count in argument]
    return argument


class Functions:
    def __init__(self, rules: Rules, using: Mapping[str, Function], events: list[Event]) -> None:
        self.theirs = {name: using[name] for name in using if name in places(rules)}
        self._events = events

    def covered_by(self, name: str) -> str | None:
        return next((big for big in COVERS if big in self.theirs and name in COVERS[big]), None)

    def call(self, name: str, *arguments: Any) -> Any:
        """Call the student's function, and make sure that the game can use what it returns."""
        call = call_text(name, arguments)
        result = self.theirs[name](*arguments)
        needed, is_usable = NEEDS[name]
        if not is_usable(result):
            said = [
                _("Your {call} gave {value}.", call=call, value=reprlib.repr(result)),
                str(needed),
            ]
            if result is None:
                said.append(_("Is a return missing?"))
            if isinstance(result, list):
                said.append(
                    _n("That list has {count} item.", "That list has {count} items.", len(result))
                )
            raise FunctionFailed(" ".join(said))
        return result

    def answer(self, name: str, *arguments: Any) -> Any:
        """The student's answer if they brought this function, otherwise the kit's."""
        tidy = arguments if name == "hand_total" else tuple(map(_tidy, arguments))
        expected = _EXACT[name](*tidy)
        if name not in self.theirs:
            return expected
        # Copies, so that a function which should only look cannot change a hand or the deck.
        copies = [list(each) if isinstance(each, list) else each for each in arguments]
        result = self.call(name, *copies)
        if result != expected and tidy == arguments:
            call = call_text(name, arguments)
            self._events.append(WrongResult("answer", call, repr(result), repr(expected)))
        return result
