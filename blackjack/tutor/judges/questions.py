"""Judges a function that asks with `input()` until it gets a good answer."""

from typing import Any

from blackjack.tutor.case import Case
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

Script = tuple[list[str], Any]  # what is typed (only the last is good), and what to return

REFUSED = Mistake(
    "a good answer is refused",
    "{typed} is a good answer, but your function asks again.",
    id="good-answer-refused",
)
SECOND_LOST = Mistake(
    "loses the second answer",
    "It takes {typed} as a first answer, but not after a bad one. Test each new answer as you "
    "did the first.",
    id="second-answer-lost",
)
SPACES = Mistake(
    "spaces are refused",
    "Take the spaces off before you compare: `.strip()` does that.",
    id="spaces-refused",
)
CAPITALS = Mistake(
    "capitals are refused",
    "To Python `'Y'` is not `'y'`. `.lower()` makes them equal.",
    id="capitals-refused",
)
NEVER_ASKS = Mistake("never asks", "Get the player's answer with `input()`.", id="never-asks")
GIVES_UP = Mistake(
    "gives up asking",
    "There can be any number of bad answers. Ask again after each of them.",
    id="gives-up-asking",
)
BAD_ACCEPTED = Mistake(
    "a bad answer is accepted",
    "{typed} is not an answer to the question: ask again.",
    id="bad-answer-accepted",
)
EMPTY_ACCEPTED = Mistake(
    "accepts an empty answer",
    "An empty answer is no answer. Take care with `in`: the empty text is in every text.",
    id="empty-answer-accepted",
)


def scripts_for(good: dict[str, Any], bad: list[str]) -> list[Script]:
    """Each good answer alone, then after each bad one, then after all the bad ones, twice."""
    first_two = list(good.items())[:2]
    scripts = [([typed], value) for typed, value in good.items()]
    scripts += [([wrong, typed], value) for wrong in bad for typed, value in first_two]
    return scripts + [([*bad, *bad, typed], value) for typed, value in first_two]


def interview(trial: Trial, scripts: list[Script]) -> None:
    for script in scripts:
        trial.require(_one_interview, trial, *script)


def remark_unless(trial: Trial, typed: list[str], expected: Any) -> None:
    with trial.only_remarking(SECOND_LOST.about(typed=repr(typed[-1]))):
        _one_interview(trial, typed, expected)


def _one_interview(trial: Trial, typed: list[str], expected: Any) -> None:
    def answer() -> str:
        if len(trial.stage.typed) == len(typed):
            raise trial.stage.guard.stop("input")
        return typed[len(trial.stage.typed)]

    def perform(case: Case) -> Any:
        trial.stage.answer = answer
        return trial.answer()

    listed = ", ".join(map(repr, typed))
    call = Text("{call}, when the player types {typed}", call=trial.call_text(), typed=listed)
    facts: dict[str, Any] = {"call": call, "expected": shown(expected)}
    try:
        got = trial.call(text=call, typed=tuple(typed), perform=perform)
    except NotYet as problem:
        if problem.stopped_for == "input":
            problem.renamed(_why_refused(typed)).adding(happened="", line=None)
            problem.adding(**facts, got=Text("one more question"))
        raise
    used = typed[: len(trial.stage.typed)]
    if used != typed:
        early = Text(
            "{value}, without waiting for {typed}", value=shown(got), typed=repr(typed[-1])
        )
        raise NotYet(_why_early(used), **facts, got=early)
    if not same(got, expected):
        is_tidy = typed[-1] == typed[-1].strip().lower() or len(typed) > 1
        why = wrong_kind(got, expected) or (None if is_tidy else _why_refused(typed))
        raise NotYet(why, **facts, got=shown(got))


def _why_refused(typed: list[str]) -> Mistake:
    """The scripts come in order, so the plain form of each answer has passed already."""
    good = typed[-1]
    if len(typed) > 1:
        return SECOND_LOST.about(typed=repr(good))
    if good != good.strip():
        return SPACES
    return CAPITALS if good != good.lower() else REFUSED.about(typed=repr(good))


def _why_early(used: list[str]) -> Mistake:
    if len(used) != 1:
        return GIVES_UP if used else NEVER_ASKS
    return BAD_ACCEPTED.about(typed=repr(used[0])) if used[0] else EMPTY_ACCEPTED
