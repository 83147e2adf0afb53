"""Playing very many rounds at random, and counting."""

import sys
from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from blackjack.assignment.cards import is_whole_number
from blackjack.game.functions import is_yes_or_no
from blackjack.game.game import checked_seed
from blackjack.game.rules import Rules
from blackjack.odds.simulator.estimate import Estimate, Tally
from blackjack.odds.simulator.fresh_decks import play_fresh_decks
from blackjack.odds.simulator.kept_deck import play_kept_deck
from blackjack.odds.simulator.machine import VOID, build_machine
from blackjack.odds.strategy import Strategy, strategy_table, threshold_table, with_automatic_aces
from blackjack.odds.tables import Counts
from blackjack.words import _

QUIET_SECONDS = 2.0  # a run that is over sooner shows no progress
_FIRST_ESTIMATE = 10
_ESTIMATES = 60


def simulate(
    rules: Rules | str,
    rounds: int,
    *,
    stand_on: int = 17,
    strategy: Strategy | None = None,
    seed: int | None = None,
    keep_deck: bool = False,
) -> Estimate:
    """Play this many rounds, each from a full deck unless `keep_deck` is true.

    The player hits below `stand_on`, or asks `strategy(total, dealer_card, soft)` if there is one.
    A void round does not count: another is played in its place. An interrupt ends the run early,
    with the result so far.

    >>> result = simulate("part1", 100_000, seed=1)
    >>> result.rounds, round(result.edge, 1), round(result.margin, 3)
    (100000, -0.1, 0.006)
    """
    rules, rounds = with_automatic_aces(rules), _checked_rounds(rounds)
    if not is_yes_or_no(keep_deck):
        raise ValueError(
            _("keep_deck is {value}, but it must be True or False.", value=repr(keep_deck))
        )
    if keep_deck and not rules.keeps_deck:
        raise ValueError(
            _(
                "keep_deck needs a deck that runs low. An endless deck never does, and the table's "
                "deck is shuffled anew for each round. Use the rule set 'part2', 'part3' or 'aces'."
            )
        )
    return _run(_batches(rules, stand_on, strategy, seed, keep_deck), [rounds], keep_deck)[-1]


def running_estimates(
    rules: Rules | str,
    rounds: int,
    *,
    stand_on: int = 17,
    strategy: Strategy | None = None,
    seed: int | None = None,
) -> list[Estimate]:
    """One run's result so far, at round counts that are evenly spread on a logarithmic axis."""
    rules, rounds = with_automatic_aces(rules), _checked_rounds(rounds)
    spread = np.geomspace(min(_FIRST_ESTIMATE, rounds), float(rounds), _ESTIMATES)
    stops = sorted({round(stop) for stop in spread[:-1].tolist()} | {rounds})
    return _run(_batches(rules, stand_on, strategy, seed, False), stops, False)


def _checked_rounds(rounds: int) -> int:
    if not is_whole_number(rounds) or rounds < 1:
        raise ValueError(
            _(
                "{value} is not a number of rounds. Use a whole number from 1 up, such as "
                "1_000_000.",
                value=repr(rounds),
            )
        )
    return int(rounds)


def _batches(
    rules: Rules, stand_on: int, strategy: Strategy | None, seed: int | None, keep_deck: bool
) -> Iterator[Counts]:
    seed = checked_seed(seed)
    # NumPy refuses a negative seed. The game takes it without its sign, and so do we.
    random = np.random.default_rng(None if seed is None else abs(seed))
    hits_on = threshold_table(stand_on) if strategy is None else strategy_table(rules, strategy)
    play = play_kept_deck if keep_deck else play_fresh_decks
    return play(rules, build_machine(rules, hits_on), random)


def _run(batches: Iterator[Counts], stops: list[int], keep_deck: bool) -> list[Estimate]:
    """The estimate at each of these numbers of rounds."""
    estimates: list[Estimate] = []
    tally, progress = Tally(), _Progress(stops[-1])
    waiting: Counts = np.zeros(0, dtype=np.int8)
    try:
        for stop in stops:
            while tally.rounds < stop:
                waiting = waiting if waiting.size else next(batches)
                used = _length_with(waiting, stop - tally.rounds)
                tally, waiting = tally.plus(waiting[:used]), waiting[used:]
                progress.update(tally.rounds - progress.n)
            estimates.append(tally.estimate(keep_deck))
    except KeyboardInterrupt:
        if tally.rounds == 0:
            raise
        estimates.append(tally.estimate(keep_deck, interrupted=tally.rounds < stops[-1]))
    finally:
        progress.close()
    if tally.rounds < stops[-1]:
        print(_("Interrupted. Rounds in the result: {rounds}.", rounds=f"{tally.rounds:,}"))
    return estimates


class _Progress(tqdm):
    monitor_interval = 0  # tqdm would start a thread, and Python in a browser has none

    def __init__(self, rounds: int) -> None:
        line = _("Rounds played: {done} of {all}", done="{n:,}", all="{total:,}")
        super().__init__(
            total=rounds,
            delay=QUIET_SECONDS,
            file=sys.stdout,  # a notebook shows stderr in red, like an error
            bar_format=line + " ({percentage:.0f}%)",
        )


def _length_with(endings: Counts, rounds: int) -> int:
    """How many of these endings it takes to get this many rounds that are not void."""
    if rounds >= len(endings):
        return len(endings)
    return int(np.searchsorted(np.cumsum(endings != VOID), rounds)) + 1
