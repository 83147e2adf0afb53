"""Charts of the odds. Each draws on `ax` if you give one, and returns the axes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

from blackjack.assignment.cards import JACK, KING, cards_of, rank_label
from blackjack.assignment.part1 import DEALER_STANDS_ON
from blackjack.game.rules import Rules, as_rules
from blackjack.views.chart_style import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    add_legend,
    chart,
    start_chart,
    tick_labels,
)
from blackjack.views.narrator import RULE_TITLES
from blackjack.words import Text, _, _p

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from blackjack.odds import Strategy

THRESHOLDS = range(11, 22)
EDGE = Text("Wins minus losses in 100 rounds")
HIT_COLOUR, STAND_COLOUR = "#F6D48A", BLUE


def dealer_cards(rules: Rules | str) -> list[int]:
    """The 10 stands for the face cards too, because in a full deck they play alike."""
    return [card for card in cards_of(as_rules(rules).full_deck()) if not JACK <= card <= KING]


def _name(rules: Rules | str) -> Text:
    return RULE_TITLES[as_rules(rules).name]


def move_letter(hits: bool) -> str:
    return _p("one letter for hit", "H") if hits else _p("one letter for stand", "S")


@chart
def plot_edge(rules: Rules | str = "part1", *, ax: Axes | None = None) -> Axes:
    """How well "stand on N" does, for each N, beside best play."""
    from blackjack.odds import exact_odds

    edges = [100 * exact_odds(rules, stand_on=total).edge for total in THRESHOLDS]
    title = _("Where to stop ({rules})", rules=_name(rules))
    best = 100 * exact_odds(rules).edge
    finding = _(
        "The best total to stand on is {total}: wins minus losses come to {edge:+z.1f} in 100 "
        "rounds. With best play they come to {best:+z.1f}.",
        total=THRESHOLDS[edges.index(max(edges))],
        edge=max(edges),
        best=best,
    )
    ax = start_chart(ax, title, _("Stand on this total or more"), str(EDGE), finding)
    ax.plot(THRESHOLDS, edges, "o-", color=BLUE, label=_("stand on this total"))
    ax.axhline(best, color=RED, linestyle="--", label=_("best play"))
    ax.axhline(0, color=GREY, linewidth=1)
    ax.set_xticks(THRESHOLDS)
    add_legend(ax)
    return ax


@chart
def plot_strategy_map(rules: Rules | str = "aces", *, ax: Axes | None = None) -> Axes:
    """The better move for each total against each of the dealer's cards, from a full deck."""
    from matplotlib.colors import ListedColormap
    from matplotlib.patches import Patch

    from blackjack.odds import decision_map

    gains, cards = decision_map(rules), dealer_cards(rules)
    hands = sorted({(soft, total) for total, _card, soft in gains})
    hits = [[gains[total, card, soft] > 0 for soft, total in hands] for card in cards]
    first_soft = sum(not soft for soft, _total in hands)
    has_soft = first_soft < len(hands)
    across = _("Your total: hard hands, then soft hands") if has_soft else _("Your total")
    title = _("Hit or stand? ({rules})", rules=_name(rules))
    ax = start_chart(
        ax, title, across, _("Dealer's card"), _where_to_stand(gains, cards), height=3.8
    )
    colours = ListedColormap([STAND_COLOUR, HIT_COLOUR])
    ax.imshow(hits, cmap=colours, vmin=0, vmax=1, aspect="auto", origin="lower")
    for row, moves in enumerate(hits):
        for column, hit in enumerate(moves):
            letter, colour = move_letter(hit), "black" if hit else "white"
            ax.text(column, row, letter, color=colour, ha="center", va="center", fontsize=8,
                    in_layout=False)  # fmt: skip
    if has_soft:
        ax.axvline(first_soft - 0.5, color="white", linewidth=5)
    ax.set_xticks(range(len(hands)), [str(total) for _soft, total in hands], fontsize=9)
    ax.set_yticks(range(len(cards)), ["10-K" if c == 10 else rank_label(c) for c in cards])
    ax.grid(False)
    keys = [
        Patch(color=HIT_COLOUR, label=_("{letter}: hit", letter=move_letter(True))),
        Patch(color=STAND_COLOUR, label=_("{letter}: stand", letter=move_letter(False))),
    ]
    add_legend(ax, keys)
    return ax


def _where_to_stand(gains: Mapping[tuple[int, int, bool], float], cards: list[int]) -> str:
    """For each of the dealer's cards, the total from which standing is always better."""
    sentences = []
    for is_soft in sorted({soft for _total, _card, soft in gains}):
        against = defaultdict(list)
        for card in cards:
            hits = [
                t
                for (t, c, soft), gain in gains.items()
                if (c, soft) == (card, is_soft) and gain > 0
            ]
            against[max(hits, default=0) + 1].append(rank_label(card))
        sentences += [
            _(
                "Against {cards}, stand from {total}.",
                cards=", ".join(labels),
                total=_("soft {total}", total=total) if is_soft else total,
            )
            for total, labels in against.items()
        ]
    return " ".join(sentences)


@chart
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
    from blackjack.odds import exact_odds, running_estimates

    run = running_estimates(rules, rounds, stand_on=stand_on, strategy=strategy, seed=seed)
    exact = exact_odds(rules, stand_on=None if strategy else stand_on, strategy=strategy)
    title = _("A simulation closes in on the exact value ({rules})", rules=_name(rules))
    finding = _(
        "Rounds played: {rounds:,}. The line ends at {edge:+z.2f}, and the exact value is "
        "{exact:+z.2f}.",
        rounds=run[-1].rounds if run else 0,
        edge=100 * run[-1].edge if run else 0,
        exact=100 * exact.edge,
    )
    ax = start_chart(ax, title, _("Rounds played"), str(EDGE), finding)
    counts = [step.rounds for step in run]
    low, high = ([100 * (s.edge + side * s.margin) for s in run] for side in (-1, 1))
    ax.plot(counts, [100 * step.edge for step in run], color=BLUE, label=_("simulated so far"))
    ax.fill_between(counts, low, high, color=ORANGE, alpha=0.25, lw=0, label=_("95% margin"))
    ax.axhline(
        100 * exact.edge,
        color=RED,
        linestyle="--",
        label=_("exact: {edge:+z.2f}", edge=100 * exact.edge),
    )
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter(tick_labels(",.0f"))
    add_legend(ax)
    return ax
