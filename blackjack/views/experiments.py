"""The experiments that close each lesson and the project: a control, a sentence and a chart."""

import base64
import io
import random
from collections.abc import Callable
from functools import cache
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from blackjack.assignment.cards import COPIES, LOWEST_CARD, cards_of
from blackjack.assignment.part2 import new_deck
from blackjack.game.rules import Rules
from blackjack.markup import join, tag
from blackjack.odds import Odds, PositionOdds, deck_position_odds, exact_odds
from blackjack.views.chart_style import BLUE, GREY, ORANGE, RED, add_legend, start_chart
from blackjack.views.deck_charts import plot_cards_left
from blackjack.views.odds_charts import plot_edge, plot_strategy_map
from blackjack.views.odds_table import THRESHOLDS

HAND, DEALER_CARD = [10, 4], 10  # the position of experiment 2
MOST_GONE = 40


class Experiment(widgets.VBox):
    """`draw(figure, value)` paints the figure for the control's value, and returns a sentence."""

    def __init__(self, title: str, control: Any, draw: Callable[[Figure, Any], str]) -> None:
        self._title, self._draw, self._result = title, draw, widgets.HTML()
        self._pages: dict[Any, str] = {}
        super().__init__([widgets.HTML(tag("strong", title)), control, self._result])
        control.observe(lambda change: self._show(change.new), names="value")
        self._show(control.value)

    def __repr__(self) -> str:
        return f"[Experiment: {self._title} Run this cell to try it.]"

    def _show(self, value: Any) -> None:
        try:
            if value not in self._pages:
                self._pages[value] = self._page(value)
            self._result.value = self._pages[value]
        except Exception as error:
            # Jupyter shows nothing for an error in a callback.
            self._result.value = tag("p", f"{type(error).__name__}: {error}", role="alert")

    def _page(self, value: Any) -> str:
        figure = Figure(figsize=(8, 3.8), layout="constrained", facecolor="white")
        sentence = self._draw(figure, value)
        figure.savefig(picture := io.BytesIO(), format="png", dpi=120)
        source = "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode("ascii")
        image = tag("img", src=source, alt=f"Chart. {sentence}", style="width:720px;max-width:100%")
        return join([tag("p", sentence, role="status", style="line-height:1.5"), image])


def experiment(number: int) -> Experiment:
    """The experiment of lesson 1, 2 or 3, or 4 for the one of the table project."""
    if number == 1:
        slider = _slider("Stand on", THRESHOLDS[0], THRESHOLDS[-1], 19)
        return Experiment("Where should you stop?", slider, _where_to_stop)
    if number == 2:
        slider = _slider("Cards gone", 0, MOST_GONE, 0)
        return Experiment("How do the odds move as the deck empties?", slider, _emptying_deck)
    if number == 3:
        return Experiment("What does the ace change?", _switch("With aces"), _the_ace)
    if number == 4:
        return Experiment("What is a tie worth?", _switch("Both bust is a tie"), _the_tie)
    raise ValueError(f"There is no experiment {number!r}. Choose 1, 2, 3 or 4.")


def _slider(label: str, lowest: int, highest: int, value: int) -> Any:
    return widgets.IntSlider(value, lowest, highest, description=label, continuous_update=False)


def _switch(label: str) -> Any:
    return widgets.Checkbox(description=label, indent=False)


def _in_100_rounds(odds: Odds) -> str:
    return (
        f"in 100 rounds you win {100 * odds.win:.1f}, tie {100 * odds.tie:.1f} and lose "
        f"{100 * odds.loss:.1f}. Wins minus losses: {100 * odds.edge:+z.1f}."
    )


def _where_to_stop(figure: Figure, stand_on: int) -> str:
    odds = exact_odds("part1", stand_on=stand_on)
    ax = plot_edge("part1", ax=figure.subplots())
    ax.plot(stand_on, 100 * odds.edge, "D", color=ORANGE, markersize=12, label="your choice")
    add_legend(ax)
    return f"If you stand on {stand_on} or more, {_in_100_rounds(odds)}"


@cache
def _decks() -> list[list[int]]:
    """One deck, without the cards on the table, as it loses card after card."""
    deck = new_deck()
    pile = list(cards_of(deck)) * COPIES
    for card in (*HAND, DEALER_CARD):
        pile.remove(card)
        deck[card - LOWEST_CARD] -= 1
    decks = [list(deck)]
    for card in random.Random(9).sample(pile, MOST_GONE):
        deck[card - LOWEST_CARD] -= 1
        decks.append(list(deck))
    return decks


@cache
def _positions(drawing: str) -> list[PositionOdds]:
    rules = Rules.named("part3", drawing=drawing)
    return [deck_position_odds(rules, deck, HAND, DEALER_CARD) for deck in _decks()]


def _emptying_deck(figure: Figure, gone: int) -> str:
    left, right = figure.subplots(1, 2)
    plot_cards_left(_decks()[gone], ax=left)
    ax = start_chart(right, "The next card busts you", "Cards gone", "Chance in %")
    for drawing, label, line, colour in (
        ("regenerate", "regeneration", "-", BLUE),
        ("shuffled", "a real deck", "--", RED),
    ):
        ax.plot([100 * odds.bust for odds in _positions(drawing)], line, color=colour, label=label)
    ax.axvline(gone, color=GREY)
    ax.set_ylim(0, 100)
    add_legend(ax)
    ours, real = _positions("regenerate")[gone], _positions("shuffled")[gone]
    return (
        f"You have {sum(HAND)} and the dealer shows {DEALER_CARD}. With {gone} other cards gone, "
        f"the next card busts you {ours.bust:.0%} of the time ({real.bust:.0%} from a real deck). "
        f"The better move is to {'hit' if ours.hit > ours.stand else 'stand'}."
    )


def _the_ace(figure: Figure, with_aces: bool) -> str:
    rules = "aces" if with_aces else "part3"
    plot_strategy_map(rules, ax=figure.subplots())
    kind = "With" if with_aces else "Without"
    return f"{kind} aces, at best play, {_in_100_rounds(exact_odds(rules))}"


def _the_tie(figure: Figure, both_bust_ties: bool) -> str:
    # From a shuffled deck a hidden card changes no odds, so these differ only in the tie.
    usual = Rules.named("aces", drawing="shuffled")
    rules = "table" if both_bust_ties else usual
    copying, best = exact_odds(rules, stand_on=17), exact_odds(rules)
    rule = "is a tie" if both_bust_ties else "is a loss"
    ax: Axes = start_chart(figure.subplots(), f"When both bust, it {rule}", "", "Rounds in 100")
    for shift, odds, label, look in (
        (-0.2, copying, "copying the dealer", {"color": BLUE}),
        (0.2, best, "best play", {"facecolor": ORANGE, "hatch": "//", "edgecolor": "white"}),
    ):
        heights = [100 * odds.win, 100 * odds.tie, 100 * odds.loss]
        bars = ax.bar([place + shift for place in range(3)], heights, 0.38, label=label)
        for bar in bars:
            bar.set(**look)
        ax.bar_label(bars, fmt="%.1f", padding=2)
    ax.set(xticks=range(3), xticklabels=["win", "tie", "loss"], xlabel="Your result", ylim=(0, 55))
    add_legend(ax)
    return (
        f"Copying the dealer, {_in_100_rounds(copying)} "
        f"At best play, wins minus losses are {100 * best.edge:+z.1f}."
    )
