"""Sheet 4: the table project, with classes."""

import random
import sys
from enum import Enum
from itertools import permutations, product
from typing import Any

from blackjack.assignment import table
from blackjack.assignment.cards import ACE, LOWEST_CARD
from blackjack.assignment.part1 import is_bust
from blackjack.course.judges.table_game import TableJudge
from blackjack.course.tasks.sheet1 import TOTALS, WINNER_MISTAKES
from blackjack.tutor.exercise import REGISTERED, exercise
from blackjack.tutor.judges import chance
from blackjack.tutor.judges.questions import interview, scripts_for
from blackjack.tutor.judges.values import Mistake, compare, same, wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown


def all_cards() -> list[table.Card]:
    return [table.Card(*pair) for pair in product(range(LOWEST_CARD, ACE + 1), table.Suit)]


def their_suits(trial: Trial) -> Any:
    """The sheet's `Suit`, or the kit's if that cell is lost."""
    suits = trial.theirs.get("Suit")
    names = set(table.Suit.__members__)
    if not (
        isinstance(suits, type) and issubclass(suits, Enum) and set(suits.__members__) == names
    ):
        suits = table.Suit
    trial.replace("Suit", suits)
    return suits


def their_cards(trial: Trial) -> Any:
    """The student's `Card` if it is right, since it may have extra methods; else the kit's."""
    trial.called.add("Card")
    theirs = trial.theirs.get("Card")
    is_right = callable(theirs) and Trial(REGISTERED["Card"], theirs).verdict().passed
    trial.replace("Card", theirs if is_right else table.Card)
    return theirs if is_right else table.Card


@exercise(
    "Card(rank, suit)",
    sheet=4,
    right=table.Card,
    hints=[
        "`__init__` stores its two values on the card, as `self.rank` and `self.suit`.",
        "`__str__` returns text: the rank, then the sign of the suit, which is its `.value`.",
        "A dictionary can turn 11 to 14 into J, Q, K and A. Other ranks only need `str()`.",
    ],
)
def card(trial: Trial) -> None:
    suits = their_suits(trial)
    for right in all_cards():
        assert right.suit
        suit = suits[right.suit.name]
        call = f"Card({right.rank}, Suit.{suit.name})"
        made = trial.call(right.rank, suit, text=call)
        for name, value in (("rank", right.rank), ("suit", suit)):
            got = trial.run(lambda: getattr(made, name, None), f"{call}.{name}")  # noqa: B023
            if not same(got, value):
                raise NotYet(
                    "an attribute is not stored",
                    f"`__init__` must keep the value, unchanged, as `self.{name}`. A plain "
                    "variable is forgotten when the method ends.",
                    call=f"{call}.{name}",
                    expected=shown(value),
                    got="no such attribute" if got is None else shown(got),
                )
        text = trial.run(made.__str__, f"str({call})")
        if not same(text, str(right)):
            why = _why_text(right, text, trial.printed)
            raise NotYet(*why, call=f"str({call})", expected=shown(str(right)), got=shown(text))


def _why_text(right: table.Card, text: Any, printed: str) -> tuple[str, str]:
    if kind := wrong_kind(text, "", printed):
        return kind
    if "object at" in text or text.startswith("Card("):
        return "no __str__", "`str()` calls the method `__str__`, with two underscores each side."
    if str(right)[-1] not in text and any(suit.value in text for suit in table.Suit):
        return "the sign of another suit", "The card's own suit is `self.suit`, with the `self`."
    if str(right)[-1] not in text:
        return "the suit's sign is missing", "A suit's sign is its `.value`."
    if right.rank > 10 and str(right.rank) in text:
        return "face cards keep their number", "11, 12, 13 and 14 are written J, Q, K and A."
    return "written differently", "The rank comes first, then the suit, with nothing between them."


@exercise(
    "make_deck()",
    sheet=4,
    right=all_cards,
    hints=[
        "You need one `Card` for every pair of a suit and a rank.",
        "Put one `for` loop inside another. A loop over `Suit` goes through the four suits.",
        "The ranks are 2 to 14, and `range` stops just before its second number.",
    ],
)
def make_deck(trial: Trial) -> None:
    suits, card_class = their_suits(trial), their_cards(trial)
    for call in ("make_deck()", "make_deck(), after a card was dealt from the last deck"):
        cards = trial.call()
        facts = {"call": call, "expected": "a list of 52 different cards"}
        if kind := wrong_kind(cards, [], trial.printed):
            raise NotYet(*kind, **facts, got=shown(cards))
        if strays := [
            each
            for each in cards
            if not (isinstance(each, card_class) and isinstance(each.suit, suits))
        ]:
            advice = "Make each with `Card(rank, suit)`: first a number, then one of the `Suit`s."
            stray = strays[0]
            is_card = isinstance(stray, card_class)
            got = (
                f"a card has the suit {shown(stray.suit)}"
                if is_card
                else f"it holds {shown(stray)}"
            )
            raise NotYet("not made of cards", advice, **facts, got=got)
        held = [(each.rank, each.suit.name) for each in cards]
        missing = [c for c in all_cards() if c.suit and (c.rank, c.suit.name) not in held]
        if missing or len(cards) != 52:
            got = f"{len(cards)} cards" + (f", without {missing[0]}" if missing else "")
            raise NotYet(*_why_deck(held, second="after" in call), **facts, got=got)
        cards.pop()


def _why_deck(held: list[tuple[Any, str]], second: bool) -> tuple[str, str]:
    if second:
        return "hands out the same list twice", "Start a new, empty list inside the function."
    if len({suit for _, suit in held}) < len(table.Suit):
        return "a suit is missing", "Go through all four suits, and `return` after both loops."
    if {rank for rank, _ in held} != set(range(LOWEST_CARD, ACE + 1)):
        return "the range is off", "The ranks are 2 to 14. `range(a, b)` stops just before b."
    return "cards are repeated", "Each pair of a rank and a suit is added exactly once."


@exercise(
    "shuffle(cards)",
    sheet=4,
    right=random.shuffle,
    hints=[
        "Go through the positions from the last down to 1, and settle one card at each step.",
        "At position `i`, pick a random position `j` and swap the two cards.",
        "`j` is from 0 to `i`, and may be `i` itself. The settled cards behind are left alone.",
    ],
)
def shuffle(trial: Trial) -> None:
    _forbid_ready_made(trial)

    def shuffled(size: int) -> Any:
        cards = list(range(1, size + 1))
        trial.answer(cards)
        return cards

    for size in (3, 2, 1, 0, 4, 52):
        start = list(range(1, size + 1))
        for cards in trial.repeat(lambda: shuffled(size), 30, trial.call_text(start)):  # noqa: B023
            if len(cards) != size or not all(any(same(a, b) for a in cards) for b in start):
                raise NotYet(
                    "cards are lost",
                    "A swap must keep both cards. `a = b` and then `b = a` loses the first: "
                    "write `a, b = b, a`.",
                    call=trial.call_text(start),
                    expected="the same cards in some order",
                    got=f"the list is now {shown(cards)}",
                )
    call = trial.call_text([1, 2, 3])
    orders = [tuple(cards) for cards in trial.repeat(lambda: shuffled(3), chance.DRAWS, call)]
    if set(orders) == {(1, 2, 3)}:
        advice = "Swap the cards inside the list you were given. A shuffled copy is not enough."
        raise NotYet("the list does not change", advice, call=call, got="[1, 2, 3] every time")
    every_order = chance.shares_of(list(permutations((1, 2, 3))))
    chance.require_fair(orders, every_order, call, SHUFFLE_MISTAKES)
    # A long list too: its first and its last card must land in each quarter equally often.
    call = trial.call_text(list(range(1, 53)))
    decks = trial.repeat(lambda: shuffled(52), 400, call)
    for tracked in (1, 52):
        quarters = [cards.index(tracked) // 13 + 1 for cards in decks if tracked in cards]
        if not chance.fits(quarters, chance.shares_of(range(1, 5))):
            advice = "The loop must run over the whole list, however long it is."
            expected, got = f"card {tracked} lands anywhere", "it mostly lands in the same part"
            raise NotYet("shuffles only a part", advice, call=call, expected=expected, got=got)


def _forbid_ready_made(trial: Trial) -> None:
    def refuse(*arguments: Any) -> None:
        raise trial.stage.guard.stop("ready-made")

    for method in (random.Random.shuffle, random.Random.sample):
        trial.stage.guard.forbid(method, "ready-made")
    if numpy := sys.modules.get("numpy"):
        for function in (numpy.random.shuffle, numpy.random.permutation):
            trial.stage.swap(function, refuse, vars(numpy.random))


SHUFFLE_MISTAKES = [
    Mistake(
        "swaps with any position",
        "That looks more random, but some orders then come more often than others. At each step, "
        "pick only from the positions that are not settled yet, this one included.",
        when=lambda orders: len(set(orders)) == 6,
    ),
    Mistake(
        "a card may never stay",
        "The random position must be allowed to be the card's own.",
        when=lambda orders: set(orders) == {(2, 3, 1), (3, 1, 2)},
    ),
    Mistake(
        "some orders never come",
        "Check both ends of your loop, and both ends of your random range.",
        when=lambda orders: True,
    ),
]


@exercise(
    "ask_player_count()",
    sheet=4,
    right=None,  # no other exercise calls it
    hints=[
        "Ask in a `while True:` loop, and return only when the answer is good.",
        "`answer.isdigit()` tells you whether `int(answer)` will work.",
        "1 and 7 are allowed; 0 and 8 are not. Return a number, not text.",
    ],
)
def ask_player_count(trial: Trial) -> None:
    good = {str(count): count for count in range(1, table.MOST_PLAYERS + 1)}
    interview(trial, scripts_for(good, bad=["8", "0", "x", "", "-1", "12", "23", "70", "2.5"]))


@exercise(
    "table_result(player_total, dealer_total)",
    sheet=4,
    right=table.table_result,
    hints=[
        "Only one case is different from `winner`.",
        "Test for that case first, and leave all the others to `winner`.",
        "It is a tie when both are over 21, even if their totals differ.",
    ],
)
def table_result(trial: Trial) -> None:
    mistakes = [
        WINNER_MISTAKES[0],
        Mistake(
            "both bust is not a tie",
            "At the table it is a tie when both are over 21, whatever their totals. Test it first.",
            when=lambda player, dealer, got: is_bust(min(player, dealer)),
        ),
        Mistake(
            "one bust makes a tie",
            "It is a tie only when both are over 21. Each side of `and` needs its own comparison.",
            when=lambda player, dealer, got: (
                is_bust(max(player, dealer)) and 21 not in (player, dealer) and got == "tie"
            ),
        ),
        *WINNER_MISTAKES[1:],
    ]
    compare(trial, TOTALS, mistakes)


@exercise(
    "Table(names, cards)",
    sheet=4,
    right=None,  # no other exercise calls it
    hints=[
        "A hand is a list of cards. Keep one for the dealer, and a list of hands for the players.",
        "Small methods help: one that takes the next card, one for a hand's total, one for a turn.",
        "Every method has `self` as its first parameter. Reach attributes and other methods "
        "through it: `self.cards`, `self.next_card()`.",
        "`hand_total` wants ranks, not `Card` objects: collect `card.rank` for each card first.",
        "Print the dealer's first card and total only after the last player has finished. The "
        "dealer draws even when every player is bust.",
    ],
)
def table_class(trial: Trial) -> None:
    suits, card_class = their_suits(trial), their_cards(trial)
    if card_class is table.Card:
        suits = table.Suit
    TableJudge(trial, all_cards(), lambda c: card_class(c.rank, suits[c.suit.name])).judge()  # type: ignore[union-attr]
