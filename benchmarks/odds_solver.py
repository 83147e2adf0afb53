"""How long the solver takes from cold, each time in a fresh process.

    python benchmarks/odds_solver.py

Times are CPU times in milliseconds, the median of several processes.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

REPEATS = 5
COLUMNS = ("import", "first game", "next game", "decisions", "position")


def milliseconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def copy_the_dealer(total: int, dealer_card: int, soft: bool) -> bool:
    return total < 17


def measure(name: str, drawing: str) -> list[float]:
    loading = milliseconds(lambda: __import__("blackjack.odds"))
    from blackjack import Rules, odds
    from blackjack.game.game import Game

    rules = Rules.named(name, drawing=drawing)
    # The lowest hand against the dealer's lowest card leaves the most ways to go on.
    hidden = [10] if rules.hides_a_card else []
    game = Game(rules, first_cards=[*hidden, 2, *([14, 14] if rules.has_aces else [2, 2])])
    game.new_round()
    position = milliseconds(lambda: odds.position_odds(game))
    return [
        loading,
        milliseconds(lambda: odds.exact_odds(rules, strategy=copy_the_dealer)),
        milliseconds(lambda: odds.exact_odds(rules)),
        milliseconds(lambda: odds.costly_decisions(rules, copy_the_dealer)),
        position,
    ]


def in_a_fresh_process(name: str, drawing: str) -> list[float]:
    command = [sys.executable, __file__, name, drawing]
    # The solver uses one core. Idle threads of NumPy's would only add CPU time.
    settings = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return list(json.loads(subprocess.check_output(command, env=settings, encoding="utf-8")))


def main() -> None:
    from blackjack.game.rules import RULE_NAMES, SWITCHES

    print(f"{'':18}" + "".join(f"{column:>12}" for column in COLUMNS))
    for name in RULE_NAMES:
        for drawing in SWITCHES["drawing"]:
            runs = [in_a_fresh_process(name, drawing) for _ in range(REPEATS)]
            medians = [statistics.median(column) for column in zip(*runs, strict=True)]
            print(f"{name:6}{drawing:12}" + "".join(f"{median:12.0f}" for median in medians))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main()
