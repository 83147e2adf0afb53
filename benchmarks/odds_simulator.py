"""The simulator's rounds per second, beside OpenSpiel's and Gymnasium's blackjack.

    python benchmarks/odds_simulator.py

Needs the `bench` extra. Everybody stands on 17 and runs on one core. The contestants
take turns, so that a busy moment of the machine hits all alike, and the medians are compared.
Times are CPU times of this process, and the simulator's include building its tables.
"""

import contextlib
import io
import platform
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import gymnasium
import pyspiel

from blackjack import Rules
from blackjack.odds import simulate

REPEATS = 5
STAND_ON = 17
OUR_ROUNDS = 5_000_000


def play_open_spiel(rounds: int) -> None:
    game, pick = pyspiel.load_game("blackjack"), random.Random(1).choice
    hit, stand = 0, 1
    for _ in range(rounds):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # The cards are equally likely, and this is faster than chance_outcomes().
                state.apply_action(pick(state.legal_actions()))
            else:
                state.apply_action(hit if state.get_best_player_total(0) < STAND_ON else stand)
        state.returns()


def play_gymnasium(rounds: int) -> None:
    table = gymnasium.make("Blackjack-v1").unwrapped
    table.reset(seed=1)
    for _ in range(rounds):
        (total, _, _), _ = table.reset()
        is_over = False
        while not is_over:
            (total, _, _), _, is_over, _, _ = table.step(int(total < STAND_ON))


def play_ours(rules: Rules | str, keep_deck: bool, rounds: int) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        simulate(rules, rounds, stand_on=STAND_ON, seed=1, keep_deck=keep_deck)


def contestants() -> dict[str, tuple[Callable[[int], None], int]]:
    ours = {name: (name, False) for name in ("part1", "part2", "aces", "table")}
    ours["part2, kept deck"] = ("part2", True)
    ours["part3, kept deck"] = ("part3", True)
    ours["part3, kept, keep_one"] = (Rules.named("part3", running_out="keep_one"), True)
    ours["aces, kept deck"] = ("aces", True)
    return {
        "OpenSpiel": (play_open_spiel, 50_000),
        "Gymnasium": (play_gymnasium, 10_000),
        **{name: (partial(play_ours, *how), OUR_ROUNDS) for name, how in ours.items()},
    }


def main() -> None:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "open_spiel", "gymnasium"))
    print(f"Python {platform.python_version()}, {packages}; median of {REPEATS}")
    rates: dict[str, list[float]] = {name: [] for name in contestants()}
    for _ in range(REPEATS):
        for name, (play, rounds) in contestants().items():
            start = time.process_time()
            play(rounds)
            rates[name].append(rounds / (time.process_time() - start))
    medians = {name: statistics.median(each) for name, each in rates.items()}
    print(f"{'':24}{'rounds/s':>12}{'x OpenSpiel':>13}{'x Gymnasium':>13}")
    for name, rate in medians.items():
        ratios = "".join(f"{rate / medians[other]:13.1f}" for other in ("OpenSpiel", "Gymnasium"))
        print(f"{name:24}{rate:12,.0f}{ratios}")


if __name__ == "__main__":
    main()
