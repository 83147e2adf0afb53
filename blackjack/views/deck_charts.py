"""Charts of the deck depleting.

Each takes a game (`panel.game`), or rules that it plays through with `seed`, for `rounds`,
`using` your own functions. It draws on `ax` if you give one, and returns the axes.
"""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.ticker import MaxNLocator

from blackjack.assignment.cards import COPIES, cards_of, is_whole_number, rank_label, require_deck
from blackjack.game.events import Drawn
from blackjack.game.functions import Function
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.views.chart_style import BLUE, GREY, ORANGE, RED, add_legend, add_note, start_chart
from blackjack.views.history import History, history_of

Source = Game | Rules | str
Using = Iterable[Function] | None
# One shade for each count: below zero, then 0 to 4. They differ in brightness, not only in hue.
SHADES = [ORANGE, "#FFFFFF", "#C6DBEF", "#6BAED6", "#2171B5", "#08306B"]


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
    ax = start_chart(ax, _title("Cards left of each rank", history), "Card", "Cards left")
    _rank_bars(ax, deck, [count < 0 for count in deck], "fewer than none")
    return _finish(ax, history)


def plot_cards_seen(
    game: Source = "part1",
    *,
    seed: int | None = None,
    rounds: int | None = None,
    using: Using = None,
    ax: Axes | None = None,
) -> Axes:
    """How often each rank has come, against the four that a real deck holds."""
    history = history_of(game, seed, rounds, using, decks=0.85)
    seen = Counter(drawn.card.rank for drawn in history.draws)
    counts = [seen[card] for card in history.cards]
    title = f"Cards seen of each rank, in {len(history.draws)} draws"
    ax = start_chart(ax, title, "Card", "Times seen")
    _rank_bars(ax, counts, [count > COPIES for count in counts], "more than one deck holds")
    return _finish(ax, history)


def plot_deck_map(
    game: Source = "part2",
    *,
    seed: int | None = None,
    rounds: int | None = None,
    using: Using = None,
    ax: Axes | None = None,
) -> Axes:
    """A row for each rank and a column for each draw: the deck fades as it empties."""
    history = history_of(game, seed, rounds, using, decks=1)
    title = _title("The deck, draw by draw", history)
    ax = start_chart(ax, title, "Cards drawn (a dot marks each one)", "Card", height=3.8)
    rows = [[max(count, -1) for count in row] for row in zip(*history.decks(), strict=True)]
    first = 0 if any(-1 in row for row in rows) else 1
    steps = [count - 0.5 for count in range(first - 1, COPIES + 2)]
    colours = ListedColormap(SHADES[first:])
    image = ax.imshow(rows, cmap=colours, norm=BoundaryNorm(steps, colours.N), aspect="auto",
                      origin="lower", interpolation="nearest")  # fmt: skip
    places = [history.cards.index(drawn.card.rank) for drawn in history.draws]
    ax.scatter(_draw_numbers(history), places, s=16, color="white", edgecolors="black", lw=0.7)
    ax.set_yticks(range(len(rows)), [rank_label(card) for card in history.cards])
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.grid(False)
    bar = ax.figure.colorbar(image, ax=ax, label="Cards left", pad=0.02)
    bar.set_ticks(range(first - 1, COPIES + 1), labels=["< 0", "0", "1", "2", "3", "4"][first:])
    return _finish(ax, history)


def plot_cards_over_time(
    game: Source = "part3",
    *,
    seed: int | None = None,
    rounds: int | None = None,
    using: Using = None,
    ax: Axes | None = None,
) -> Axes:
    """How many cards were left after each draw, with every new deck marked."""
    history = history_of(game, seed, rounds, using, decks=2.5)
    ax = start_chart(ax, _title("Cards left over time", history), "Cards drawn", "Cards left")
    full = sum(history.game.rules.full_deck())
    points = []
    for number, deck in enumerate(history.decks()):
        points.append((number, sum(deck)))
        if number in history.new_decks:
            points.append((number, full))
    ax.plot(*zip(*points, strict=True), color=BLUE, linewidth=2, label="cards left")
    if history.new_decks:
        tops = [full] * len(history.new_decks)
        ax.plot(history.new_decks, tops, "v", color=RED, markersize=9, label="new deck")
    ax.set_ylim(min(0, *(left for _, left in points)), full * 1.1)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    add_legend(ax)
    return _finish(ax, history)


def plot_generations(
    game: Source = "part2",
    *,
    seed: int | None = None,
    rounds: int | None = None,
    using: Using = None,
    ax: Axes | None = None,
) -> Axes:
    """How many cards had to be generated for each one drawn, beside the expected number."""
    history = history_of(game, seed, rounds, using, decks=1)
    ax = start_chart(ax, "Cards generated for each card drawn", "Cards drawn", "Cards generated")
    numbers = _draw_numbers(history)
    # Nobody sees into a student's draw, and a fixed card is not generated at all.
    needed = [len(drawn.rejected) + 1 if drawn.generated else 0 for drawn in history.draws]
    if any(needed):
        ax.bar(numbers, needed, color=BLUE, label="needed in this game")
    elif history.game.functions.theirs and not history.note:
        history.note = "Your own function drew these cards, so its tries could not be counted."
    expected = [_expected_generations(history.game.rules, drawn) for drawn in history.draws]
    ax.step(numbers, expected, where="mid", color=RED, linewidth=2, label="expected on average")
    ax.set_ylim(0, max([2.0, *needed, *expected]) * 1.1)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    add_legend(ax)
    return _finish(ax, history)


def _expected_generations(rules: Rules, drawn: Drawn) -> float:
    """With 3 of 12 ranks left, one generated card in 4 is a hit: 12 / 3 tries on average."""
    if rules.drawing != "regenerate":
        return 1
    return len(drawn.before) / max(1, sum(count > 0 for count in drawn.before))


def _draw_numbers(history: History) -> range:
    return range(1, len(history.draws) + 1)


def _title(title: str, history: History | None) -> str:
    endless = history and history.game.rules.is_endless
    return f"{title}, if these came from one real deck" if endless else title


def _rank_bars(ax: Axes, counts: list[int], odd: Sequence[bool], why_odd: str) -> None:
    bars = ax.bar([rank_label(card) for card in cards_of(counts)], counts, color=BLUE)
    odd_bars = [bar for bar, is_odd in zip(bars, odd, strict=True) if is_odd]
    for bar in odd_bars:
        bar.set(facecolor=ORANGE, hatch="//", edgecolor="white")
    if odd_bars:
        odd_bars[0].set_label(why_odd)
    ax.bar_label(bars, padding=2)
    ax.axhline(COPIES, color=GREY, linestyle="--", linewidth=1, label="a full deck holds 4")
    ax.set_ylim(
        min(0, min(counts) * 1.1 - 0.7) if min(counts) < 0 else 0, max(COPIES, *counts) * 1.2
    )
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    add_legend(ax)


def _finish(ax: Axes, history: History | None) -> Axes:
    if history and history.note:
        add_note(ax, "\n".join(textwrap.fill(line, 70) for line in history.note.splitlines()))
    return ax
