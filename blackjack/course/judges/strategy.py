"""Judges a strategy by its exact edge."""

from blackjack.assignment.cards import rank_label
from blackjack.assignment.part1 import DEALER_STANDS_ON
from blackjack.game.functions import is_yes_or_no
from blackjack.tutor.judges.values import wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown

RULES = "aces"
DECISIONS_SHOWN = 3


def judge_strategy(trial: Trial) -> None:
    from blackjack import odds  # only this check needs NumPy

    hits = {situation: _decision(trial, situation) for situation in odds.situations(RULES)}

    def strategy(total: int, dealer_card: int, soft: bool) -> bool:
        return hits[total, dealer_card, soft]

    theirs = odds.exact_odds(RULES, strategy=strategy).edge
    copying = odds.exact_odds(RULES, stand_on=DEALER_STANDS_ON).edge
    best = odds.exact_odds(RULES).edge
    lines = [
        f"Wins minus losses in 100 rounds: yours {100 * theirs:+.2f}, copying the dealer "
        f"{100 * copying:+.2f}, best play {100 * best:+.2f}."
    ]
    costly = odds.costly_decisions(RULES, strategy)[:DECISIONS_SHOWN]
    lines += (
        ["Your costliest decisions, and how much of that figure each one costs:"]
        if costly
        else ["No single decision could be better."]
    )
    for each in costly:
        hand = f"{'soft' if each.soft else 'hard'} {each.total}"
        lines.append(
            f"    you {'hit' if each.hits else 'stand'} on {hand} against the dealer's "
            f"{rank_label(each.dealer_card)}: {100 * each.cost:.2f}"
        )
    report = "\n".join(lines)
    if theirs > copying + 1e-9:
        trial.remarks.append(report)
    elif theirs > copying - 1e-9:
        raise NotYet(
            "copies the dealer",
            f"You can also use `dealer_card` and `soft`.\n{report}",
        )
    else:
        raise NotYet("worse than copying the dealer", report)


def _decision(trial: Trial, situation: tuple[int, int, bool]) -> bool:
    got = trial.call(*situation)
    if not is_yes_or_no(got):
        why = wrong_kind(got, True, trial.printed) or ("", "")
        raise NotYet(
            *why, call=trial.call_text(*situation), expected="True or False", got=shown(got)
        )
    return bool(got)
