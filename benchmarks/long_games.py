"""What a click and a chart cost in the kernel, early and late in a game.

Run: python benchmarks/long_games.py
"""

import io
import statistics
from collections.abc import Callable
from functools import partial
from time import perf_counter

import matplotlib
from matplotlib import pyplot

import blackjack
from blackjack.game.game import Game

LENGTHS = (10, 500, 5000)
CHARTS = ("cards_left", "cards_seen", "deck_map", "cards_over_time", "generations")


def median_ms(action: Callable[[], None], times: int) -> float:
    spent = []
    for _ in range(times):
        start = perf_counter()
        action()
        spent.append(perf_counter() - start)
    return 1000 * statistics.median(spent)


def play_until(game: Game, rounds: int) -> None:
    while game.rounds < rounds:
        getattr(game, "stand" if "stand" in game.moves() else "new_round")()


def click(panel) -> None:
    """Stand, or deal the next round."""
    next(b for move, b in panel._buttons if move != "hit" and not b.disabled).click()


def draw(chart: str, game: Game) -> None:
    figure = getattr(blackjack, f"plot_{chart}")(game).figure
    figure.savefig(io.BytesIO(), format="png")
    pyplot.close(figure)


def main() -> None:
    matplotlib.use("Agg")
    print(f"{'Median ms after so many rounds':32}" + "".join(f"{n:>9,}" for n in LENGTHS))
    for rules in ("part1", "part3", "table"):
        panel = blackjack.play_panel(rules, seed=1, players=7 if rules == "table" else None)
        rows: dict[str, list[float]] = {}
        for rounds in LENGTHS:
            play_until(panel.game, rounds)
            for chart in CHARTS if rules == "part3" else ():
                time = median_ms(partial(draw, chart, panel.game), 3)
                rows.setdefault(f"plot_{chart}", []).append(time)
            rows.setdefault("click", []).append(median_ms(partial(click, panel), 100))
        for name, times in rows.items():
            print(f"{rules:7}{name:25}" + "".join(f"{time:9.1f}" for time in times))


if __name__ == "__main__":
    main()
