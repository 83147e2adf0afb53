"""Judges a random function by many of its draws. docs/checker.md has the calculation."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import inf, log
from typing import Any

from blackjack.assignment.cards import is_whole_number
from blackjack.tutor.display import Bar
from blackjack.tutor.judges.values import wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text, Words

DRAWS = 24_000
# By Chernoff's bound, a fair count is this surprising with a chance below 2 * e**-21.
TOO_SURPRISING = 21
CYCLE_LENGTH = 40  # this many draws in the same order twice is no coincidence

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


def how_many(trial: Trial, draws: int = DRAWS) -> int:
    return max(2, round(draws * trial.effort))


def draw_numbers(trial: Trial) -> list[int]:
    """Call an answer that takes nothing and must return a whole number."""
    first = trial.call()
    draws = trial.repeat(how_many(trial)) if is_whole_number(first) else [first]
    for got in draws:
        if type(got) is not int and not is_whole_number(got):
            raise NotYet(
                wrong_kind(got, 0, trial.printed) or NOT_WHOLE,
                call=trial.call_text(),
                expected=Text("a whole number"),
                got=shown(got),
            )
    return list(map(int, draws))


def require_fair(
    draws: Sequence[Any], shares: Shares, call: Words, mistakes: Sequence[Mistake] = ()
) -> None:
    """The draws must have these chances, and must not depend on each other.

    A mistake's `when` gets the list of draws.
    """
    call = Text("{call}, {count} times", call=call, count=len(draws))
    if len(set(draws)) == 1:
        got = Text("{value} every time", value=shown(draws[0]))
        raise NotYet(ALWAYS_THE_SAME, call=call, expected=Text("different results"), got=got)
    if not fits(draws, shares):
        known = next((m for m in mistakes if m.when and m.when(draws)), UNEVEN)
        raise NotYet(known, call=call, **_worst(draws, shares), picture=_picture(draws, shares))
    _require_no_pattern(draws, shares, call)


def _worst(draws: Sequence[Any], shares: Shares) -> dict[str, Any]:
    def one_in(value: Any, number: float) -> Text:
        return Text("{value} about 1 time in {number:.3g}", value=shown(value), number=number)

    seen = Counter(draws)
    value = max(shares, key=lambda v: (seen[v] == 0, abs(seen[v] - shares[v] * len(draws))))
    value = min(seen.keys() - shares.keys(), default=value)
    never = Text("never {value}", value=shown(value))
    return {
        "expected": one_in(value, 1 / shares[value]) if value in shares else never,
        "got": one_in(value, len(draws) / seen[value]) if seen[value] else never,
    }


def _picture(draws: Sequence[Any], shares: Shares) -> tuple[Bar, ...]:
    seen = Counter(draws)
    bars = []
    for value in sorted({*shares, *sorted(seen.keys() - shares.keys())[:4]}):
        share = shares.get(value, 0)
        remark = Text("too often") if seen[value] > share * len(draws) else Text("too seldom")
        off = is_off(seen[value], len(draws), share)
        bars.append(Bar(shown(value), seen[value], share * len(draws), remark if off else ""))
    return tuple(bars)


def _require_no_pattern(draws: Sequence[Any], shares: Shares, call: Words) -> None:
    ending = list(draws[-CYCLE_LENGTH:])
    for start in range(len(draws) - CYCLE_LENGTH - 1, -1, -1):
        if draws[start] == ending[0] and list(draws[start : start + CYCLE_LENGTH]) == ending:
            got = Text("a pattern of length {length}", length=len(draws) - CYCLE_LENGTH - start)
            raise NotYet(CYCLE, call=call, expected=Text("no pattern"), got=got)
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
