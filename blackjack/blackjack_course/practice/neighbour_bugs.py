"""Faulty functions about the lessons' dice and marbles. Mending one gives no task away."""

from collections.abc import Callable
from itertools import product
from typing import Any

from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges.values import compare
from blackjack.tutor.practice import Bugs, Parameter
from blackjack.words import Text

DIE, SIZES, COUNTS = range(1, 7), range(5, 8), range(10)
BAGS = [list(counts) for counts in product(range(3), repeat=3)]
ROLLS = [list(rolls) for length in (1, 2, 3) for rolls in product((1, 5, 6), repeat=length)]


def _exercise(call: str, right: Callable[..., Any], *values: Any) -> Exercise:
    """It is tried on every combination of the values."""
    return Exercise(call, 0, right, (), lambda trial: compare(trial, product(*values)))


def score(first: int, second: int) -> int:
    if 1 in (first, second):
        return 0
    return 20 if first == second else first + second


NEIGHBOUR_BUGS = {
    "moves": Bugs(
        Text("`moves` gets a die. A 1 or a 6 gives 0 moves, and any other die gives its number."),
        (Parameter(1, DIE),),
        {
            "bare-or": """
def moves(die):
    if die == 1 or 6:
        return 0
    return die""",
        },
        exercise=_exercise("moves(die)", lambda die: 0 if die in (1, 6) else die, DIE),
    ),
    "is_middle": Bugs(
        Text("`is_middle` gets a die. It returns `True` from 2 to 5, and `False` for 1 and 6."),
        (Parameter(3, DIE),),
        {
            "off-by-one": """
def is_middle(die):
    return die >= 2 and die < 5""",
            "or-for-and": """
def is_middle(die):
    return die > 1 or die < 6""",
        },
        exercise=_exercise("is_middle(die)", lambda die: 2 <= die <= 5, DIE),
    ),
    "score": Bugs(
        Text(
            "`score` gets two dice. If there is a 1 among them, it returns 0. Otherwise a pair "
            "scores 20, and two different dice score their sum."
        ),
        (Parameter(3, DIE), Parameter(4, DIE)),
        {
            "order-of-tests": """
def score(first, second):
    if first == second:
        return 20
    if first == 1 or second == 1:
        return 0
    return first + second""",
            "and-for-or": """
def score(first, second):
    if first == 1 and second == 1:
        return 0
    if first == second:
        return 20
    return first + second""",
        },
        exercise=_exercise("score(first, second)", score, DIE, DIE),
    ),
    "how_many": Bugs(
        Text(
            "A bag is a list of three counts, for the sizes 5, 6 and 7. `how_many` returns the "
            "count of one size."
        ),
        (Parameter([2, 2, 2], COUNTS, range(3, 4)), Parameter(6, SIZES)),
        {
            "wrong-index": """
def how_many(bag, size):
    return bag[size - 6]""",
        },
        exercise=_exercise("how_many(bag, size)", lambda bag, size: bag[size - 5], BAGS, SIZES),
    ),
    "missing": Bugs(
        Text(
            "A bag is a list of three counts. `missing` returns how many of the three sizes "
            "have no marble."
        ),
        (Parameter([2, 0, 3], COUNTS, range(3, 4)),),
        {
            "sets-and-does-not-add": """
def missing(bag):
    sizes = 0
    for count in bag:
        if count == 0:
            sizes = 1
    return sizes""",
            "skips-the-first": """
def missing(bag):
    sizes = 0
    for index in range(1, len(bag)):
        if bag[index] == 0:
            sizes += 1
    return sizes""",
        },
        exercise=_exercise("missing(bag)", lambda bag: bag.count(0), BAGS),
    ),
    "sixes": Bugs(
        Text("`sixes` gets a list of dice, and returns how many of them are sixes."),
        (Parameter([6, 2, 3], DIE, range(1, 10)),),
        {
            "returns-too-early": """
def sixes(rolls):
    count = 0
    for die in rolls:
        if die == 6:
            count += 1
        return count""",
        },
        exercise=_exercise("sixes(rolls)", lambda rolls: rolls.count(6), ROLLS),
    ),
}
