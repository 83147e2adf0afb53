"""The variables of one step: decks as bars, hands as cards, and each list drawn once."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from markupsafe import Markup

from blackjack.assignment.cards import ACE, COPIES, DECK_SIZES, LOWEST_CARD
from blackjack.assignment.table import Card, Suit
from blackjack.markup import join, tag
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.exercise import Tasks
from blackjack.tutor.values import attributes_of, shown
from blackjack.views.card_html import cards_html, deck_html
from blackjack.words import Words, _

MOST_CARDS = 8  # more are written, not drawn
MOST_ITEMS = 60
MOST_PARTS = 12  # a list of lists gets a row for each, up to this many
MOST_ROWS = 40  # for one function
MARKS = "●▲■★✚◐"  # no numbers or letters, which would look like values
HAND_WORDS = {"hand", "hands", "cards", "ranks"}
NUMBER_WORDS = {"value", "values", "points", "totals", "count", "counts", "left", "played"}


@dataclass
class NamedValue:
    name: str  # such as self.hands[0]
    value: Any
    function: str
    same_as: "NamedValue | None" = None
    mark: int = 0  # counted from 1; the same sign stands at each name of one list


class Values:
    def __init__(self, recording: Recording, tasks: Tasks) -> None:
        nodes = [node for tree in recording.trees for node in ast.walk(tree)]
        names = {getattr(node, key, None) for node in nodes for key in ("id", "attr", "name")}
        self._draws_cards = bool(tasks)  # they are the Blackjack sheets', if the course has any
        self._is_blackjack = not names.isdisjoint(tasks)
        # A task's parameter is a deck or a hand, whatever the student calls it.
        self._meant = {
            (tree.name, own.arg): name
            for tree in recording.trees
            if tree.name in tasks
            for own, name in zip(tree.args.args, tasks[tree.name].parameters, strict=False)
        }

    def html(self, step: Step, before: Step | None) -> Markup:
        """The running function first, then those that wait for it."""
        seen: dict[int, NamedValue] = {}
        own = _rows(_own(step), step.function, seen)
        if step.kind == "return" and step.function != "__init__":
            own += _rows({"return": step.returned}, step.function, seen)
        groups = [(_("Variables of {name}", name=step.function), own)]
        for scope in reversed(step.callers):
            title = _("{name} is waiting", name=scope.function)
            groups.append((title, _rows(scope.variables, scope.function, seen)))
        if outside := {name: step.variables[name] for name in sorted(step.outside)}:
            groups.append((_("Outside the function"), _rows(outside, "", seen)))
        shared = [row for _title, rows in groups for row in rows if row.same_as]
        for mark, first in enumerate({id(r.same_as): r.same_as for r in shared}.values(), 1):
            if first:
                first.mark = mark
        old = None
        if before:
            rows = _rows(_own(before), step.function, {})
            rows += _rows({name: before.variables[name] for name in before.outside}, "", {})
            old = {(row.function, row.name): row.value for row in rows}
        return join(
            self._box(title, rows, old if rows is own or not rows or not rows[0].function else None)
            for title, rows in groups
        )

    def _box(
        self, title: str, rows: list[NamedValue], old: dict[tuple[str, str], Any] | None
    ) -> Markup:
        lines = []
        for row in rows[:MOST_ROWS]:
            key = row.function, row.name
            is_new = old is not None and (key not in old or _text(old[key]) != _text(row.value))
            mark = (row.same_as or row).mark
            badge = tag("span", MARKS[(mark - 1) % len(MARKS)], class_="bj-mark") if mark else ""
            name = tag("div", row.name, badge, class_="bj-variable")
            value = self._value(row, old.get(key) if old else None)
            look = "bj-row bj-changed" if is_new and not row.same_as else "bj-row"
            lines.append(tag("div", name, value, class_=look))
        more = "..." if len(rows) > MOST_ROWS else "" if rows else tag("div", _("none yet"))
        return tag("div", tag("strong", title), *lines, more, class_="bj-box")

    def _value(self, row: NamedValue, old: Any) -> Markup:
        value = row.value
        if row.same_as:
            return tag("div", _same_as(row, row.same_as), class_="bj-same")
        if not self._draws_cards:
            return tag("div", _text(value), class_="bj-mono")
        words = set(
            re.findall("[a-z]+", self._meant.get((row.function, row.name), row.name).lower())
        )
        if self._is_deck(value, words):
            return tag("div", deck_html(value, _changed_card(value, old)), class_="bj-deck")
        text = tag("div", _text(value), class_="bj-mono")
        cards = _cards_in(value, bool(words & HAND_WORDS) and not words & NUMBER_WORDS)
        if not 0 < len(cards) <= MOST_CARDS:
            return text
        return tag("div", cards_html(cards), "" if cards[0].suit else text, class_="bj-many")

    def _is_deck(self, value: Any, words: set[str]) -> bool:
        """The shape is not enough: the tally of two dice has 13 counts too."""
        if not (_is_numbers(value) and len(value) in DECK_SIZES):
            return False
        if not all(-100 < count < 10 for count in value):  # a wrong answer may count below 0
            return False
        if "deck" in words or value.count(COPIES) > len(value) / 2:
            return True
        return self._is_blackjack and max(value) <= COPIES


def _own(step: Step) -> dict[str, Any]:
    return {name: value for name, value in step.variables.items() if name not in step.outside}


def _rows(
    variables: dict[str, Any], function: str, seen: dict[int, NamedValue]
) -> list[NamedValue]:
    def rows_of(name: str, value: Any, depth: int) -> Iterator[NamedValue]:
        row = NamedValue(name, value, function, seen.get(id(value)))
        if row.same_as is None and _can_change(value):
            seen[id(value)] = row
        parts = {} if row.same_as or depth > 3 else _parts(name, value)
        yield row
        for part, inner in parts.items():
            yield from rows_of(part, inner, depth + 1)

    named = [(name, value) for name, value in variables.items() if not name.startswith("__")]
    return [row for name, value in named for row in rows_of(name, value, 0)]


def _can_change(value: Any) -> bool:
    is_object = attributes_of(value) is not None and not _card(value)
    return is_object or type(value) in (list, dict, set)


def _parts(name: str, value: Any) -> dict[str, Any]:
    """What gets rows of its own: an object's attributes, and lists within a list."""
    if (attributes := attributes_of(value)) is not None:
        is_drawn = _card(value) and name != "self"
        return {} if is_drawn else {f"{name}.{key}": each for key, each in attributes.items()}
    if not _is_nested(value):
        return {}
    items = value.items() if type(value) is dict else enumerate(value)
    return {f"{name}[{shown(key)}]": each for key, each in items}


def _is_nested(value: Any) -> bool:
    if type(value) not in (list, tuple, dict) or len(value) > MOST_PARTS:
        return False
    return any(map(_can_change, value.values() if type(value) is dict else value))


def _same_as(row: NamedValue, first: NamedValue) -> Words:
    name = first.name if first.function == row.function else f"{first.name} ({first.function})"
    if type(row.value) is list:
        return _("the same list as {name}", name=name)
    return _("the same object as {name}", name=name)


def _text(value: Any) -> str:
    """Like `shown`, with room for a whole pile of cards."""
    if card := _card(value):
        return str(card)
    if attributes_of(value) is not None:
        return f"{type(value).__name__}(...)"
    if type(value) not in (list, dict):
        return shown(value)
    if _is_nested(value):
        items = ["..."] * len(value)  # each has a row below
    elif type(value) is dict:
        items = [f"{shown(key)}: {shown(each)}" for key, each in value.items()]
    else:
        items = [str(_card(each) or shown(each)) for each in value[: MOST_ITEMS + 1]]
    text = ", ".join(items[:MOST_ITEMS] + ["..."] * (len(items) > MOST_ITEMS))
    return f"[{text}]" if type(value) is list else f"{{{text}}}"


def _is_numbers(value: Any) -> bool:
    return type(value) is list and all(type(each) is int for each in value)


def _card(value: Any) -> Card | None:
    """The kit's card for an object with a card's rank and suit."""
    attributes = attributes_of(value) or {}
    rank, suit = attributes.get("rank"), attributes.get("suit")
    if type(rank) is not int or not LOWEST_CARD <= rank <= ACE or not isinstance(suit, Enum):
        return None
    return Card(rank, Suit[suit.name]) if suit.name in Suit.__members__ else None


def _cards_in(value: Any, is_called_hand: bool) -> list[Card]:
    """Plain numbers may be dice or marbles, so they are cards only under the name of a hand."""
    if _is_numbers(value):
        is_hand = is_called_hand and all(LOWEST_CARD <= each <= ACE for each in value)
        return list(map(Card, value)) if is_hand else []
    items = value if type(value) is list else [value]
    cards = list(filter(None, map(_card, items)))
    return cards if len(cards) == len(items) else []


def _changed_card(deck: list[int], old: Any) -> int | None:
    if not _is_numbers(old) or len(old) != len(deck):
        return None
    changed = [index for index, count in enumerate(deck) if count != old[index]]
    return changed[0] + LOWEST_CARD if len(changed) == 1 else None
