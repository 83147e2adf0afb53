"""A fair shuffle, written by the student."""

import random
import sys
from itertools import permutations, product
from typing import Any

from blackjack.tutor.judges import chance
from blackjack.tutor.judges.values import same
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

READY_MADE = Mistake(
    "uses a ready-made shuffle",
    "This lets the random module do the shuffling. The task is to write the swaps yourself, "
    "with `random.randint`.",
    id="ready-made",
)
CARDS_LOST = Mistake(
    "cards are lost",
    "The list that you were given must end with the same cards, each as often as before.",
    id="cards-lost",
)
UNCHANGED = Mistake(
    "the list does not change",
    "The cards must move inside the list that you were given.",
    id="list-unchanged",
)
ONLY_PART = Mistake(
    "shuffles only a part",
    "Every card of a long list must be able to land anywhere.",
    id="shuffles-part",
)
ORDERS = list(permutations((1, 2, 3)))


def _swaps_with_any(orders: list[Any]) -> bool:
    """Do the orders come as they do when each of these positions swaps with any of the three?"""
    for positions in ((2, 1), (0, 1), (2, 1, 0), (0, 1, 2)):
        ways = []
        for others in product(range(3), repeat=len(positions)):
            cards = [1, 2, 3]
            for here, there in zip(positions, others, strict=True):
                cards[here], cards[there] = cards[there], cards[here]
            ways.append(tuple(cards))
        if chance.fits(orders, chance.shares_of(ways)):
            return True
    return False


MISTAKES = [
    Mistake(
        "swaps with any position",
        "That looks more random, but some orders then come more often than others. At each step, "
        "pick only from the positions that are not settled yet, this one included.",
        when=_swaps_with_any,
        id="swaps-with-any",
    ),
    Mistake(
        "a card may never stay",
        "The random position must be allowed to be the card's own.",
        when=lambda orders: set(orders) == {(2, 3, 1), (3, 1, 2)},
        id="card-never-stays",
    ),
    Mistake(
        "some orders never come",
        "Each of the six orders of three cards must be possible.",
        when=lambda orders: len(set(orders)) < len(ORDERS),
        id="orders-missing",
    ),
]

right = random.shuffle
hints = [
    Text("Go through the positions from the last down to 1, and settle one card at each step."),
    Text("At position `i`, pick a random position `j` and swap the two cards."),
    Text("`j` is from 0 to `i`, and may be `i` itself. The settled cards behind are left alone."),
]


def judge(trial: Trial) -> None:
    _forbid_ready_made(trial)
    try:
        for size in (3, 2, 1, 0, 4, 52):
            trial.require(_require_same_cards, trial, list(range(1, size + 1)))
    except NotYet as problem:
        raise (
            problem.renamed(READY_MADE) if problem.stopped_for == READY_MADE.id else problem
        ) from None
    trial.require(_require_fair, trial)
    trial.require(_require_whole_list, trial)


def _require_same_cards(trial: Trial, start: list[int]) -> None:
    for _again in range(chance.how_many(trial, 30)):
        trial.call(cards := list(start))
        if len(cards) != len(start) or {each for each in cards if type(each) is int} != set(start):
            if len(cards) == len(start) and all(any(same(a, b) for a in cards) for b in start):
                continue  # they have become NumPy's numbers
            raise NotYet(
                CARDS_LOST,
                call=trial.call_text(start),
                expected=Text("the same cards in some order"),
                got=Text("afterwards it is {value}", value=shown(cards)),
            )


def _shuffled(shuffle: Any, cards: list[int]) -> list[int]:
    shuffle(cards)
    return cards


def _require_fair(trial: Trial) -> None:
    call = trial.call_text([1, 2, 3])
    trial.call([1, 2, 3])  # one call to show, if the counts are off
    orders = list(map(tuple, trial.repeat(chance.how_many(trial), [1, 2, 3], through=_shuffled)))
    if set(orders) == {(1, 2, 3)}:
        raise NotYet(UNCHANGED, call=call, got=Text("{value} every time", value="[1, 2, 3]"))
    chance.require_fair(orders, chance.shares_of(ORDERS), call, MISTAKES)


def _require_whole_list(trial: Trial) -> None:
    """The first and the last card of a long list must land in each quarter equally often."""
    start = list(range(1, 53))
    trial.call(list(start))
    decks = trial.repeat(chance.how_many(trial, 400), start, through=_shuffled)
    for tracked in (1, 52):
        quarters = [cards.index(tracked) // 13 + 1 for cards in decks if tracked in cards]
        if not chance.fits(quarters, chance.shares_of(range(1, 5))):
            raise NotYet(
                ONLY_PART,
                call=trial.call_text(start),
                expected=Text("card {card} lands anywhere", card=tracked),
                got=Text("it mostly lands in the same part"),
            )


def _forbid_ready_made(trial: Trial) -> None:
    def refuse(*arguments: Any) -> None:
        raise trial.stage.guard.stop(READY_MADE.id)

    for method in (random.Random.shuffle, random.Random.sample):
        trial.stage.guard.forbid(method, READY_MADE.id)
    if numpy := sys.modules.get("numpy"):
        for function in (numpy.random.shuffle, numpy.random.permutation):
            trial.stage.swap(function, refuse, vars(numpy.random))
