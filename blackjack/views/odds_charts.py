"""Charts of the odds. Each draws on `ax` if you give one, and returns the axes."""

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from blackjack.assignment.cards import rank_label
from blackjack.assignment.part1 import DEALER_STANDS_ON
from blackjack.game.rules import Rules, as_rules
from blackjack.odds import Strategy, decision_map, exact_odds, running_estimates
from blackjack.views.chart_style import BLUE, GREY, ORANGE, RED, add_legend, start_chart
from blackjack.views.odds_table import THRESHOLDS, dealer_cards

EDGE = "Wins minus losses in 100 rounds"
HIT_COLOUR, STAND_COLOUR = "#F6D48A", BLUE


def plot_edge(rules: Rules | str = "part1", *, ax: Axes | None = None) -> Axes:
    """How well "stand on N" does, for each N, beside best play."""
    edges = [100 * exact_odds(rules, stand_on=total).edge for total in THRESHOLDS]
    title = f"Where to stop ({as_rules(rules).name})"
    ax = start_chart(ax, title, "Stand on this total or more", EDGE)
    ax.plot(THRESHOLDS, edges, "o-", color=BLUE, label="stand on this total")
    ax.axhline(100 * exact_odds(rules).edge, color=RED, linestyle="--", label="best play")
    ax.axhline(0, color=GREY, linewidth=1)
    ax.set_xticks(THRESHOLDS)
    add_legend(ax)
    return ax


def plot_strategy_map(rules: Rules | str = "aces", *, ax: Axes | None = None) -> Axes:
    """The better move for each total against each of the dealer's cards, from a full deck."""
    gains, cards = decision_map(rules), dealer_cards(rules)
    hands = sorted({(soft, total) for total, _, soft in gains})
    hits = [[gains[total, card, soft] > 0 for soft, total in hands] for card in cards]
    first_soft = sum(not soft for soft, _ in hands)
    has_soft = first_soft < len(hands)
    across = "Your total: hard hands, then soft hands" if has_soft else "Your total"
    title = f"Hit or stand? ({as_rules(rules).name})"
    ax = start_chart(ax, title, across, "Dealer's card", height=3.8)
    colours = ListedColormap([STAND_COLOUR, HIT_COLOUR])
    ax.imshow(hits, cmap=colours, vmin=0, vmax=1, aspect="auto", origin="lower")
    for row, moves in enumerate(hits):
        for column, hit in enumerate(moves):
            letter, colour = ("H", "black") if hit else ("S", "white")
            ax.text(column, row, letter, color=colour, ha="center", va="center", fontsize=8,
                    in_layout=False)  # fmt: skip
    if has_soft:
        ax.axvline(first_soft - 0.5, color="white", linewidth=5)
    ax.set_xticks(range(len(hands)), [str(total) for _, total in hands], fontsize=9)
    ax.set_yticks(range(len(cards)), ["10-K" if c == 10 else rank_label(c) for c in cards])
    ax.grid(False)
    keys = [Patch(color=HIT_COLOUR, label="H: hit"), Patch(color=STAND_COLOUR, label="S: stand")]
    add_legend(ax, keys)
    return ax


def plot_simulation(
    rules: Rules | str = "part1",
    rounds: int = 1_000_000,
    *,
    stand_on: int = DEALER_STANDS_ON,
    strategy: Strategy | None = None,
    seed: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One simulation closing in on the exact edge as its rounds add up."""
    run = running_estimates(rules, rounds, stand_on=stand_on, strategy=strategy, seed=seed)
    exact = exact_odds(rules, stand_on=None if strategy else stand_on, strategy=strategy)
    title = f"A simulation closes in on the exact value ({as_rules(rules).name})"
    ax = start_chart(ax, title, "Rounds played", EDGE)
    counts = [step.rounds for step in run]
    low, high = ([100 * (s.edge + side * s.margin) for s in run] for side in (-1, 1))
    ax.plot(counts, [100 * step.edge for step in run], color=BLUE, label="simulated so far")
    ax.fill_between(counts, low, high, color=ORANGE, alpha=0.25, lw=0, label="95% margin")
    ax.axhline(
        100 * exact.edge, color=RED, linestyle="--", label=f"exact: {100 * exact.edge:+z.2f}"
    )
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter("{x:,.0f}")
    add_legend(ax)
    return ax
