"""A strategy, judged by its exact edge."""

from typing import Any

from blackjack.assignment.part1 import DEALER_STANDS_ON
from blackjack.game.functions import is_yes_or_no
from blackjack.tutor.judges.values import wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Lines, Text, Words

RULES = "aces"
DECISIONS_SHOWN = 3

COPIES = Mistake(
    "copies the dealer", "You can also use `dealer_card` and `soft`.", id="copies-dealer"
)
WORSE = Mistake("worse than copying the dealer", "", id="worse-than-dealer")

bonus = True
hints = [
    Text(
        "Start by copying the dealer, and then mend the costliest decisions that the check shows."
    ),
    Text(
        "A dealer who shows a small card often goes bust. Is it worth risking your own bust then?"
    ),
    Text("A soft hand cannot go bust with one more card, so it can afford to hit higher totals."),
]


def judge(trial: Trial) -> None:
    from blackjack import odds  # only this check needs NumPy

    hits = {each: trial.require(_decision, trial, each) for each in odds.situations(RULES)}
    if trial.is_edited:
        return  # there are too many good strategies to prove a line by one of them

    def strategy(total: int, dealer_card: int, soft: bool) -> bool:
        return bool(hits[total, dealer_card, soft])

    theirs = odds.exact_odds(RULES, strategy=strategy).edge
    copying = odds.exact_odds(RULES, stand_on=DEALER_STANDS_ON).edge
    costly = odds.costly_decisions(RULES, strategy)[:DECISIONS_SHOWN]
    report = _report(theirs, copying, odds.exact_odds(RULES).edge, costly)
    if theirs > copying + 1e-9:
        trial.remarks.append(report)
        return
    problem = NotYet(COPIES if theirs > copying - 1e-9 else WORSE, happened=report)
    problem.needs_cause = False
    if costly:
        trial.call(costly[0].total, costly[0].dealer_card, costly[0].soft)  # the call to show
    raise problem


def _decision(trial: Trial, situation: tuple[int, int, bool]) -> bool:
    got = trial.call(*situation)
    if not is_yes_or_no(got):
        raise NotYet(
            wrong_kind(got, True, trial.printed),
            call=trial.call_text(*situation),
            expected=Text("True or False"),
            got=shown(got),
        )
    return bool(got)


def _report(theirs: float, copying: float, best: float, costly: list[Any]) -> Words:
    figures = Text(
        "Wins minus losses in 100 rounds: yours {yours:+.2f}, copying the dealer {copying:+.2f}, "
        "best play {best:+.2f}.",
        yours=100 * theirs,
        copying=100 * copying,
        best=100 * best,
    )
    if not costly:
        return Lines(figures, Text("No single decision could be better."))
    goal = Text("You are {gap:.2f} from best play. Can you get nearer?", gap=100 * (best - theirs))
    heading = Text("Your costliest decisions, and how much of that figure each one costs:")
    lines = [
        f"    should_hit({each.total}, {each.dealer_card}, {each.soft}) -> {each.hits}: "
        f"{100 * each.cost:.2f}"
        for each in costly
    ]
    return Lines(figures, goal, heading, *lines)
