"""Judges an answer that plays whole rounds, by what it draws, asks, shows and returns."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from blackjack.assignment.cards import LOWEST_CARD
from blackjack.blackjack_course.judges.dealing import ScriptedDealer
from blackjack.blackjack_course.judges.deals import Deal
from blackjack.blackjack_course.judges.played_rounds import PlayedRounds
from blackjack.blackjack_course.judges.round_mistakes import NOT_FROM_DECK, OTHER_DECK
from blackjack.blackjack_course.judges.stages import RESULT, milestones
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.trial import Trial

DEALS_FOR_STAGES = 26  # the first ones, which show each rule once
DECK_MISTAKES = (NOT_FROM_DECK.id, OTHER_DECK.id)

# Plays one deal. It gives what was played, and what to require of that, in order.
Play = Callable[[Deal], tuple[PlayedRounds, list[Callable[[], None]]]]


def judge_rounds(
    trial: Trial, deals: Sequence[Deal], source: str, deck: list[int] | None = None
) -> None:
    """Judge a function that plays one round, from `deck` if it takes one."""
    dealer = ScriptedDealer(trial)

    def play(deal: Deal) -> tuple[PlayedRounds, list[Callable[[], None]]]:
        decks = [] if deck is None else [_nearly_full(deck, deal)]
        before = [list(each) for each in decks]
        played = PlayedRounds(trial, dealer, [deal], source, *decks)
        return played, [
            played.require_order,
            played.require_announcement,
            partial(played.require_result, deal.winner),
            played.require_totals_shown,
            *map(partial, [played.require_deck], before, decks),
        ]

    judge_deals(trial, deals, play)


def judge_deals(trial: Trial, deals: Sequence[Deal], play: Play) -> list[Deal]:
    """Each deal as this answer has played it: it may skip the dealer's turn after a bust."""
    as_played = []
    latest: list[PlayedRounds] = []

    def require_all(deal: Deal) -> None:
        played, requirements = play(deal)
        latest[:] = [played]
        for require in requirements:
            require()

    try:
        for deal in deals:
            trial.require(require_all, deal)
            as_played.append(latest[0].deals[0])
    except NotYet as problem:
        # The deck is seen only at the end, so a fault in it belongs to no known stage.
        has_stage = problem.needs_cause and problem.failure.mistake not in DECK_MISTAKES
        if trial.explains and has_stage and not trial.stage.guard.had_slow_lines:
            broken = min(latest[0].stage, _first_broken_stage(trial, deals, play))
            problem.adding(stages=milestones(broken))
        raise
    return as_played


def _first_broken_stage(trial: Trial, deals: Sequence[Deal], play: Play) -> int:
    stage = RESULT
    with trial.stage.guard.limited(steps=3000):
        for deal in deals[:DEALS_FOR_STAGES]:
            trial.variables.restore()
            played, requirements = play(deal)
            with suppress(NotYet):
                for require in requirements:
                    require()
            stage = min(stage, played.stage)
    return stage


def _nearly_full(full: list[int], deal: Deal) -> list[int]:
    """One card is missing, so that an answer which refills the deck shows."""
    deck = list(full)
    unused = next(i for i in range(len(deck)) if i + LOWEST_CARD not in deal.cards)
    deck[unused] -= 1
    return deck
