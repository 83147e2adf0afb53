"""Judges a function that asks with `input()` until it gets a good answer."""

from dataclasses import replace
from typing import Any

from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown

Script = tuple[list[str], Any]  # what is typed (only the last is good), and what to return

REFUSED = "a good answer is refused"
NOTHING_ACCEPTED: dict[str, Any] = {
    "mistake": "no answer is accepted",
    "title": "no answer is accepted",
    "advice": "It asks again after every answer. Look for one of these usual causes:\n"
    "- `answer != 'a' or answer != 'b'` is always true. That test needs `and`.\n"
    "- The answer is compared with something that it can never be, such as a number.\n"
    "- `.lower` or `.strip` has lost its brackets, or a `return` is missing.",
}


def scripts_for(good: dict[str, Any], bad: list[str]) -> list[Script]:
    """Each good answer alone, then after each bad one, then after all the bad ones, twice."""
    first_two = list(good.items())[:2]
    scripts = [([typed], value) for typed, value in good.items()]
    scripts += [([wrong, typed], value) for wrong in bad for typed, value in first_two]
    return scripts + [([*bad, *bad, typed], value) for typed, value in first_two]


def interview(trial: Trial, scripts: list[Script]) -> None:
    for script in scripts:
        try:
            _one_interview(trial, *script)
        except NotYet as problem:
            if script is scripts[0] and _is_refused(problem) and _refuses(trial, scripts[1]):
                problem.failure = replace(problem.failure, **NOTHING_ACCEPTED)
            raise


def _is_refused(problem: NotYet) -> bool:
    return problem.failure.mistake == REFUSED


def _refuses(trial: Trial, script: Script) -> bool:
    try:
        _one_interview(trial, *script)
    except NotYet as problem:
        return _is_refused(problem)
    return False


def _one_interview(trial: Trial, typed: list[str], expected: Any) -> None:
    waiting = list(typed)

    def answer() -> str:
        if not waiting:
            raise trial.stage.guard.stop("input")
        return waiting.pop(0)

    trial.stage.answer = answer
    call = f"{trial.call_text()}, when the player types {' then '.join(map(repr, typed))},"
    facts = {"call": call.rstrip(","), "expected": shown(expected)}
    try:
        got = trial.call(text=call)
    except NotYet as problem:
        if problem.stopped_for == "input":
            raise NotYet(*_why_refused(typed), **facts, got="one more question") from None
        if problem.stopped_for == "loop" and waiting:
            advice = "The loop tests the same old answer for ever. Ask again inside the loop."
            raise problem.renamed("never asks again", advice) from None
        raise
    used = typed[: len(typed) - len(waiting)]
    if waiting or not same(got, expected):
        why = _why_early(used, got) if waiting else _why_wrong(typed, got, expected)
        early = f", without waiting for {typed[-1]!r}" if waiting else ""
        raise NotYet(*why, **facts, got=shown(got) + early)


def _why_refused(typed: list[str]) -> tuple[str, str]:
    good = typed[-1]
    if len(typed) > 1:
        return "loses the second answer", "Keep each new answer, and test it as you did the first."
    if good != good.strip():
        return "spaces are refused", "Take the spaces off before you compare: `.strip()` does that."
    if good != good.lower():
        return "capitals are refused", "To Python `'Y'` is not `'y'`. `.lower()` makes them equal."
    if good.isdigit():
        advice = f"Check the limits of your condition: it must let {good} through."
    else:
        advice = f"After cleaning, is the answer exactly {good!r}, and is that what you test for?"
    return REFUSED, f"{advice} Only a `return` ends the asking."


def _why_early(used: list[str], got: Any) -> tuple[str, str]:
    if not used:
        return "never asks", "Get the player's answer with `input()`."
    if len(used) > 1:
        return "gives up asking", "There can be any number of bad answers, so this needs a loop."
    if used == [""] and got is not None:
        return (
            "accepts an empty answer",
            "The empty text is `in` every text. Compare with `==`, or with a list of answers.",
        )
    return "a bad answer is accepted", f"{used[0]!r} is not an answer to the question: ask again."


def _why_wrong(typed: list[str], got: Any, expected: Any) -> tuple[str, str]:
    if got is None and len(typed) > 1:
        return (
            "the retry loses its result",
            "The second answer was read, but nothing returned it. If your function calls itself "
            "to ask again, it must `return` what that call gives.",
        )
    if kind := wrong_kind(got, expected):
        return kind
    if typed[-1] != typed[-1].strip().lower():
        return _why_refused(typed[-1:])
    if typed == ["n"]:
        return (
            "a condition that is always true",
            "Your function says yes to a no. The usual cause: "
            "Python reads `answer == 'y' or 'Y'` as `(answer == 'y') or 'Y'`, and `'Y'` alone "
            "counts as true. Each side of `or` needs its own comparison.",
        )
    return "", "Follow these answers through your code, and see which `return` they reach."
