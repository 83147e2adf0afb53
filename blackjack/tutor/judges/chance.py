"""Judges a random function by many of its draws. docs/checker.md has the calculation."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import inf, log
from typing import Any

from blackjack.assignment.cards import is_whole_number
from blackjack.tutor.judges.values import Mistake, wrong_kind
from blackjack.tutor.result import Bar
from blackjack.tutor.trial import NotYet, Trial, shown

DRAWS = 24_000
# By Chernoff's bound, a fair count is this surprising with a chance below 2 * e**-21.
TOO_SURPRISING = 21
CYCLE_LENGTH = 40  # this many draws in the same order twice is no coincidence

Shares = Mapping[Any, float]


def shares_of(values: Sequence[Hashable]) -> dict[Any, float]:
    """The chance of each value, when every item of the list is equally likely."""
    return {value: count / len(values) for value, count in Counter(values).items()}


def is_off(seen: int, draws: int, chance: float) -> bool:
    """Is this count too far from `draws * chance` to be luck?"""

    def part(count: int, share: float) -> float:
        if count == 0:
            return 0
        return count * log(count / (draws * share)) if share > 0 else inf

    return part(seen, chance) + part(draws - seen, 1 - chance) > TOO_SURPRISING


def fits(draws: Sequence[Any], shares: Shares) -> bool:
    seen = Counter(draws)
    return not any(is_off(seen[v], len(draws), shares.get(v, 0)) for v in {*seen, *shares})


def draw_numbers(trial: Trial) -> list[int]:
    """Call an answer that takes nothing and must return a whole number."""
    call = trial.call_text()
    first = trial.call()
    draws = trial.repeat(trial.answer, DRAWS, call) if is_whole_number(first) else [first]
    for got in draws:
        if not is_whole_number(got):
            why = wrong_kind(got, 0, trial.printed) or (
                "not a whole number",
                "`random.randint` gives whole numbers.",
            )
            raise NotYet(*why, call=call, expected="a whole number", got=shown(got))
    return [int(number) for number in draws]


def require_fair(
    draws: Sequence[Any], shares: Shares, call: str, mistakes: Sequence[Mistake] = ()
) -> None:
    """The draws must have these chances, and must not depend on each other.

    A mistake's `when` gets the list of draws.
    """
    call = f"{call}, {len(draws):,} times"
    if len(set(draws)) == 1:
        raise NotYet(
            "always the same",
            "Make a new random choice inside the function on every call, and do not call "
            "`random.seed` there: it starts the same numbers again.",
            call=call,
            expected="different results",
            got=f"{shown(draws[0])} every time",
        )
    if not fits(draws, shares):
        known = next((m for m in mistakes if m.when and m.when(draws)), None)
        name, advice = (known.name, known.advice) if known else _UNEVEN
        expected, got = _worst(draws, shares)
        picture = _picture(draws, shares)
        raise NotYet(name, advice, call=call, expected=expected, got=got, picture=picture)
    _require_no_pattern(draws, shares, call)


_UNEVEN = ("uneven chances", "Some results come more often than they should, and others less.")


def _worst(draws: Sequence[Any], shares: Shares) -> tuple[str, str]:
    seen = Counter(draws)
    if strays := sorted(seen.keys() - shares.keys()):
        return f"never {shown(strays[0])}", f"{shown(strays[0])} came {seen[strays[0]]:,} times"
    value = max(shares, key=lambda v: (seen[v] == 0, abs(seen[v] - shares[v] * len(draws))))
    expected = f"{shown(value)} comes about 1 time in {1 / shares[value]:.3g}"
    if seen[value] == 0:
        return expected, f"{shown(value)} never came"
    return expected, f"{shown(value)} came about 1 time in {len(draws) / seen[value]:.3g}"


def _picture(draws: Sequence[Any], shares: Shares) -> tuple[Bar, ...]:
    seen = Counter(draws)
    bars = []
    for value in sorted({*shares, *sorted(seen.keys() - shares.keys())[:4]}):
        share = shares.get(value, 0)
        remark = "too often" if seen[value] > share * len(draws) else "too seldom"
        off = is_off(seen[value], len(draws), share)
        bars.append(Bar(shown(value), seen[value], share * len(draws), remark if off else ""))
    return tuple(bars)


def _require_no_pattern(draws: Sequence[Any], shares: Shares, call: str) -> None:
    advice = "Each result must be a fresh random choice that knows nothing of the ones before."
    ending = list(draws[-CYCLE_LENGTH:])
    for start in range(len(draws) - CYCLE_LENGTH - 1, -1, -1):
        if draws[start] == ending[0] and list(draws[start : start + CYCLE_LENGTH]) == ending:
            period = len(draws) - CYCLE_LENGTH - start
            got = f"the same results again after every {period} calls"
            raise NotYet("goes round in a cycle", advice, call=call, expected="no pattern", got=got)
    pairs = list(zip(draws[::2], draws[1::2], strict=False))
    pair_shares = {(a, b): shares[a] * shares[b] for a in shares for b in shares}
    repeats, chance = sum(a == b for a, b in pairs), sum(share**2 for share in shares.values())
    if is_off(repeats, len(pairs), chance):
        expected = f"the same twice running in about {chance:.0%} of the pairs of calls"
        got = f"in {repeats / len(pairs):.0%} of them"
    elif not fits(pairs, pair_shares):
        expected, got = (f"the pair {text}" for text in _worst(pairs, pair_shares))
    else:
        return
    raise NotYet("one draw depends on the last", advice, call=call, expected=expected, got=got)
