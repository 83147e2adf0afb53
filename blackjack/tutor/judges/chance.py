"""Judges a random function by many of its draws. docs/checker.md has the calculation."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import ceil, inf, log
from numbers import Integral
from typing import Any

from blackjack.tutor.display import Bar
from blackjack.tutor.judges.equality import wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text, Words

DRAWS = 24_000
BASIS = 2 * DRAWS  # of a teacher's solution, whose chances are known only by counting
# By Chernoff's bound, a fair count is this surprising with a chance below 2 * e**-21.
TOO_SURPRISING = 21
CYCLE_LENGTH = 40  # this many draws in the same order twice is no coincidence
MOST_OUTCOMES = 200  # with more, each comes too seldom to be missed
MOST_BARS = 20

Shares = Mapping[Any, float]

NOT_WHOLE = Mistake(
    "not a whole number", "`random.randint` gives whole numbers.", id="not-a-whole-number"
)
ALWAYS_THE_SAME = Mistake(
    "always the same", "Each call must make a new random choice.", id="always-the-same"
)
UNEVEN = Mistake(
    "uneven chances",
    "Some results come more often than they should, and others less.",
    id="uneven-chances",
)
CYCLE = Mistake(
    "goes round in a cycle",
    "Each result must be a fresh random choice that knows nothing of the ones before.",
    id="cycle",
)
DEPENDENT = Mistake(
    "one draw depends on the last",
    "Each result must be a fresh random choice that knows nothing of the ones before.",
    id="dependent-draws",
)


class Label(str):
    """A draw as it is shown, in place of a value that cannot be counted, such as a list."""


def _shown(value: Any) -> str:
    return str(value) if isinstance(value, Label) else shown(value)


def _order(value: Any) -> tuple[int, str]:
    return len(_shown(value)), _shown(value)  # 9 before 10


def shares_of(values: Sequence[Hashable]) -> dict[Any, float]:
    """The chance of each value, when every item of the list is equally likely."""
    return {value: count / len(values) for value, count in Counter(values).items()}


def is_off(seen: int, draws: int, chance: float, basis: int = 0) -> bool:
    """Is this count too far from `draws * chance` to be luck?

    With a `basis`, the chance was itself only counted, in so many draws of a solution.
    """
    if basis:  # of all the times that it came, each side should have its share
        return is_off(seen, seen + round(chance * basis), draws / (draws + basis))

    def part(count: int, share: float) -> float:
        if count == 0:
            return 0
        return count * log(count / (draws * share)) if share > 0 else inf

    return part(seen, chance) + part(draws - seen, 1 - chance) > TOO_SURPRISING


def fits(draws: Sequence[Any], shares: Shares, basis: int = 0) -> bool:
    seen = Counter(draws)
    strays = sum(count for value, count in seen.items() if value not in shares)
    counts = [(strays, 0.0), *((seen[value], share) for value, share in shares.items())]
    return not any(is_off(count, len(draws), share, basis) for count, share in counts)


def how_many(trial: Trial, draws: int = DRAWS) -> int:
    return max(2, round(draws * trial.effort))


def draw_numbers(trial: Trial) -> list[int]:
    """Call an answer that takes nothing and must return a whole number."""
    first = trial.call()
    draws = trial.repeat(how_many(trial)) if _is_whole(first) else [first]
    for got in draws:
        if not _is_whole(got):
            raise NotYet(
                wrong_kind(got, 0, trial.printed) or NOT_WHOLE,
                call=trial.call_text(),
                expected=Text("a whole number"),
                got=shown(got),
            )
    return list(map(int, draws))


def _is_whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def require_fair(
    draws: Sequence[Any],
    shares: Shares,
    call: Words,
    mistakes: Sequence[Mistake] = (),
    basis: int = 0,
) -> None:
    """The draws must have these chances, and must not depend on each other.

    A mistake's `when` gets the list of draws.
    """
    call = Text("{call}, {count} times", call=call, count=len(draws))
    if fits(draws, shares, basis):
        _require_no_cycle(draws, shares, call)
        if not basis:  # that test needs the exact chances
            _require_independent(draws, shares, call)
    elif len(set(draws)) == 1:
        got = Text("{value} every time", value=_shown(draws[0]))
        raise NotYet(ALWAYS_THE_SAME, call=call, expected=Text("different results"), got=got)
    else:
        known = next((m for m in mistakes if m.when and m.when(draws)), UNEVEN)
        picture = _picture(draws, shares, basis)
        raise NotYet(known, call=call, **_worst(draws, shares, basis), picture=picture)


def _worst(draws: Sequence[Any], shares: Shares, basis: int = 0) -> dict[str, Any]:
    def one_in(value: Any, number: float) -> Text:
        return Text("{value} about 1 time in {number:.3g}", value=_shown(value), number=number)

    def is_wrong(value: Any) -> bool:
        return is_off(seen[value], len(draws), shares.get(value, 0), basis)

    seen = Counter(draws)
    strays = sorted(seen.keys() - shares.keys(), key=_order)
    off = list(filter(is_wrong, shares)) or list(shares)
    value = max(off, key=lambda v: (seen[v] == 0, abs(seen[v] - shares[v] * len(draws))))
    # A solution that was only counted may give a rare value too.
    value = next(filter(is_wrong, strays), strays[0] if len(strays) > len(shares) else value)
    never = Text("never {value}", value=_shown(value))
    return {
        "expected": one_in(value, 1 / shares[value]) if value in shares else never,
        "got": one_in(value, len(draws) / seen[value]) if seen[value] else never,
    }


def _picture(draws: Sequence[Any], shares: Shares, basis: int) -> tuple[Bar, ...]:
    seen = Counter(draws)
    bars = []
    strays = sorted(seen.keys() - shares.keys(), key=_order)[:4]
    for value in sorted([*shares, *strays], key=_order):
        share = shares.get(value, 0)
        remark = Text("too often") if seen[value] > share * len(draws) else Text("too seldom")
        off = is_off(seen[value], len(draws), share, basis)
        if off or len(shares) <= MOST_BARS:
            bars.append(Bar(_shown(value), seen[value], share * len(draws), remark if off else ""))
    return tuple(bars[: MOST_BARS + len(strays)])


def _require_no_cycle(draws: Sequence[Any], shares: Shares, call: Words) -> None:
    # The more often two draws are equal by luck, the longer a pattern has to be.
    luck = min(sum(share**2 for share in shares.values()), 0.9999)
    length = max(CYCLE_LENGTH, ceil((TOO_SURPRISING + log(len(draws))) / -log(luck)))
    ending = list(draws[-length:])
    for start in range(len(draws) - length - 1, -1, -1):
        if draws[start] == ending[0] and list(draws[start : start + length]) == ending:
            got = Text("a pattern of length {length}", length=len(draws) - length - start)
            raise NotYet(CYCLE, call=call, expected=Text("no pattern"), got=got)


def _require_independent(draws: Sequence[Any], shares: Shares, call: Words) -> None:
    pairs = list(zip(draws[::2], draws[1::2], strict=False))
    pair_shares = {(a, b): shares[a] * shares[b] for a in shares for b in shares}
    repeats, chance = sum(a == b for a, b in pairs), sum(share**2 for share in shares.values())
    if is_off(repeats, len(pairs), chance):
        expected, got = (
            Text("the same twice running in {share:.0%} of the pairs of calls", share=share)
            for share in (chance, repeats / len(pairs))
        )
        raise NotYet(DEPENDENT, call=call, expected=expected, got=got)
    if not fits(pairs, pair_shares):
        raise NotYet(DEPENDENT, call=call, **_worst(pairs, pair_shares))
