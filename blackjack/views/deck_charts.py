"""Charts of the deck depleting.

Each takes a game (`panel.game`), or rules that it plays through with `seed`, for `rounds`,
`using` your own functions. It draws on `ax` if you give one, and returns the axes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from blackjack.assignment.cards import COPIES, cards_of, is_whole_number, rank_label, require_deck
from blackjack.game.events import Drawn
from blackjack.game.functions import Function
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.views.chart_style import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    add_legend,
    add_note,
    chart,
    start_chart,
)
from blackjack.views.history import DeckLog, history_of
from blackjack.words import _, _n

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Source = Game | Rules | str
Using = Iterable[Function] | None
Draw = Callable[[DeckLog, "Axes | None"], "Axes"]
# One shade for each count: below zero, then 0 to 4. They differ in brightness, not only in hue.
SHADES = [ORANGE, "#FFFFFF", "#C6DBEF", "#6BAED6", "#2171B5", "#08306B"]
MOST_BARS = 100  # more would be slow to draw, and too thin to tell apart


def _chart_of_game(rules: str, decks: float) -> Callable[[Draw], Callable[..., Axes]]:
    """Gives a drawing the charts' arguments. Without any, `rules` play through so many `decks`."""

    def with_arguments(draw: Draw) -> Callable[..., Axes]:
        def plot(
            game: Source = rules,
            *,
            seed: int | None = None,
            rounds: int | None = None,
            using: Using = None,
            ax: Axes | None = None,
        ) -> Axes:
            history = history_of(game, seed, rounds, using, decks)
            return _finish(draw(history, ax), history)

        plot.__name__, plot.__qualname__, plot.__doc__ = draw.__name__, draw.__name__, draw.__doc__
        return chart(plot)

    return with_arguments


@chart
def plot_cards_left(
    game: Source | list[int] = "part2",
    *,
    seed: int | None = None,
    rounds: int | None = None,
    using: Using = None,
    ax: Axes | None = None,
) -> Axes:
    """A bar for each rank: how many are left. This chart takes a deck array too."""
    history = None
    if isinstance(game, list):
        # A count below zero is a student's bug, and worth seeing.
        require_deck([max(count, 0) if is_whole_number(count) else count for count in game])
        deck = game
    else:
        history = history_of(game, seed, rounds, using, decks=0.5)
        deck = history.decks()[-1] if history.game.rules.is_endless else history.game.deck
    title = _title(_("Cards left of each rank"), history)
    ax = start_chart(ax, title, _("Card"), _("Cards left"), f"{title}. {_by_count(deck)}")
    _rank_bars(ax, deck, [count < 0 for count in deck], _("fewer than none"))
    return _finish(ax, history)


@_chart_of_game("part1", decks=0.85)
def plot_cards_seen(history: DeckLog, ax: Axes | None) -> Axes:
    """How often each rank has come, against the four that a real deck holds."""
    seen = history.game.cards_seen()
    counts = [seen[card] for card in history.cards]
    title = _n(
        "Cards seen of each rank, in {count} draw",
        "Cards seen of each rank, in {count} draws",
        seen.total(),
    )
    ax = start_chart(ax, title, _("Card"), _("Times seen"), f"{title}. {_by_count(counts)}")
    _rank_bars(ax, counts, [count > COPIES for count in counts], _("more than one deck holds"))
    return ax


@_chart_of_game("part2", decks=1)
def plot_deck_map(history: DeckLog, ax: Axes | None) -> Axes:
    """A row for each rank and a column for each draw: the deck fades as it empties."""
    from matplotlib.colors import BoundaryNorm, ListedColormap

    title = _title(_("The deck, draw by draw"), history)
    across = _across(history, _("Cards drawn (a dot marks each one)"))
    ax = start_chart(ax, title, across, _("Card"), _first_to_run_out(history), height=3.8)
    rows = [[max(count, -1) for count in row] for row in zip(*history.decks(), strict=True)]
    first = 0 if any(-1 in row for row in rows) else 1
    steps = [count - 0.5 for count in range(first - 1, COPIES + 2)]
    colours = ListedColormap(SHADES[first:])
    numbers = history.numbers
    edges = (numbers.start - 1.5, numbers.stop - 0.5, -0.5, len(rows) - 0.5)
    image = ax.imshow(rows, cmap=colours, norm=BoundaryNorm(steps, colours.N), aspect="auto",
                      origin="lower", interpolation="nearest", extent=edges)  # fmt: skip
    places = [history.cards.index(drawn.card.rank) for drawn in history.draws]
    size = 16 if len(places) <= MOST_BARS else 5
    ax.scatter(numbers, places, s=size, color="white", edgecolors="black", lw=0.7)
    for place, row in enumerate(rows):  # a count below zero has a line too, not only its colour
        below = [place if count < 0 else math.nan for count in row]
        ax.plot(range(numbers.start - 1, numbers.stop), below, "_", color="black", zorder=0.5)
    ax.set_yticks(range(len(rows)), [rank_label(card) for card in history.cards])
    ax.locator_params("x", integer=True)
    ax.grid(False)
    bar = ax.figure.colorbar(image, ax=ax, label=_("Cards left"), pad=0.02)
    bar.set_ticks(range(first - 1, COPIES + 1), labels=["< 0", "0", "1", "2", "3", "4"][first:])
    return ax


@_chart_of_game("part3", decks=2.5)
def plot_cards_over_time(history: DeckLog, ax: Axes | None) -> Axes:
    """How many cards were left after each draw, with every new deck marked."""
    ax = start_chart(
        ax,
        _title(_("Cards left over time"), history),
        _across(history, _("Cards drawn")),
        _("Cards left"),
        _(
            "Cards drawn: {drawn}. New decks among them: {decks}. Cards left at the end: {left}.",
            drawn=len(history.draws),
            decks=len(history.new_decks),
            left=sum(history.decks()[-1]),
        ),
    )
    full = sum(history.game.rules.full_deck())
    points = []
    for number, deck in enumerate(history.decks(), history.left_out):
        points.append((number, sum(deck)))
        if number in history.new_decks:
            points.append((number, full))
    ax.plot(*zip(*points, strict=True), color=BLUE, linewidth=2, label=_("cards left"))
    if history.new_decks:
        tops = [full] * len(history.new_decks)
        ax.plot(history.new_decks, tops, "v", color=RED, markersize=9, label=_("new deck"))
    ax.set_ylim(min(0, *(left for _number, left in points)), full * 1.1)
    ax.locator_params("x", integer=True)
    add_legend(ax)
    return ax


@_chart_of_game("part2", decks=1)
def plot_generations(history: DeckLog, ax: Axes | None) -> Axes:
    """How many cards had to be generated for each one drawn, beside the expected number."""
    numbers = history.numbers
    # Nobody sees into a student's draw, and a fixed card is not generated at all.
    needed = [len(drawn.rejected) + 1 if drawn.generated else 0 for drawn in history.draws]
    expected = [_expected_generations(history.game.rules, drawn) for drawn in history.draws]
    finding = _(
        "The average to expect starts at {first:.3g} and reaches {most:.3g}.",
        first=expected[0] if expected else 1,
        most=max(expected, default=1),
    )
    if any(needed):
        finding += " " + _("The most cards generated for one draw: {most}.", most=max(needed))
    ax = start_chart(
        ax,
        _("Cards generated for each card drawn"),
        _across(history, _("Cards drawn")),
        _("Cards generated"),
        finding,
    )
    label = _("needed in this game")
    if any(needed) and len(needed) <= MOST_BARS:
        ax.bar(numbers, needed, color=BLUE, label=label)
    elif any(needed):
        ax.vlines(numbers, 0, needed, color=BLUE, linewidth=400 / len(needed), label=label)
    elif history.game.functions.theirs and not history.note:
        history.note = _("Your own function drew these cards, so its tries could not be counted.")
    ax.step(
        numbers, expected, where="mid", color=RED, linewidth=1.5, label=_("expected on average")
    )
    ax.set_ylim(0, max([2.0, *needed, *expected]) * 1.1)
    ax.locator_params("x", integer=True)
    ax.locator_params("y", integer=True)
    add_legend(ax)
    return ax


def _expected_generations(rules: Rules, drawn: Drawn) -> float:
    """With 3 of 12 ranks left, one generated card in 4 is a hit: 12 / 3 tries on average."""
    if rules.drawing != "regenerate":
        return 1
    return len(drawn.before) / max(1, sum(count > 0 for count in drawn.before))


def _by_count(counts: list[int]) -> str:
    """The ranks that have the same count are named together."""
    groups: dict[int, list[str]] = {count: [] for count in sorted(counts, reverse=True)}
    for card, count in zip(cards_of(counts), counts, strict=True):
        groups[count].append(rank_label(card))
    return " ".join(
        _n(
            "Rank {ranks}: {cards}.",
            "Ranks {ranks}: {cards} each.",
            len(ranks),
            ranks=", ".join(ranks),
            cards=count,
        )
        for count, ranks in groups.items()
    )


def _first_to_run_out(history: DeckLog) -> str:
    for number, (before, after) in zip(history.numbers, pairwise(history.decks()), strict=True):
        for card, had, has in zip(history.cards, before, after, strict=True):
            if had > 0 >= has:
                return _(
                    "In this chart, rank {rank} runs out first, at draw {number}.",
                    rank=rank_label(card),
                    number=number,
                )
    return _("No rank runs out in this chart.")


def _across(history: DeckLog, label: str) -> str:
    if not history.left_out:
        return label
    return _(
        "{label}: the last {shown} of {all}",
        label=label,
        shown=len(history.draws),
        all=history.numbers[-1],
    )


def _title(title: str, history: DeckLog | None) -> str:
    endless = history and history.game.rules.is_endless
    return _("{title}, if these came from one real deck", title=title) if endless else title


def _rank_bars(ax: Axes, counts: list[int], odd: Sequence[bool], why_odd: str) -> None:
    bars = ax.bar([rank_label(card) for card in cards_of(counts)], counts, color=BLUE)
    odd_bars = [bar for bar, is_odd in zip(bars, odd, strict=True) if is_odd]
    for bar in odd_bars:
        bar.set(facecolor=ORANGE, hatch="//", edgecolor="white")
    if odd_bars:
        odd_bars[0].set_label(why_odd)
    ax.bar_label(bars, padding=2)
    ax.axhline(COPIES, color=GREY, linestyle="--", linewidth=1, label=_("a full deck holds 4"))
    ax.set_ylim(
        min(0, min(counts) * 1.1 - 0.7) if min(counts) < 0 else 0, max(COPIES, *counts) * 1.2
    )
    ax.locator_params("y", integer=True)
    add_legend(ax)


def _finish(ax: Axes, history: DeckLog | None) -> Axes:
    if history and history.note:
        add_note(ax, history.note)
    return ax
