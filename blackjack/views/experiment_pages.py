"""The chart and the sentence of each experiment."""

import random
from functools import cache

from matplotlib.figure import Figure

from blackjack.assignment.cards import COPIES, LOWEST_CARD, cards_of
from blackjack.assignment.part1 import DEALER_STANDS_ON
from blackjack.assignment.part2 import new_deck
from blackjack.game.rules import Rules
from blackjack.odds import Odds, PositionOdds, deck_position_odds, exact_odds
from blackjack.views.chart_style import BLUE, GREY, ORANGE, RED, add_legend, start_chart
from blackjack.views.deck_charts import plot_cards_left
from blackjack.views.odds_charts import plot_edge, plot_strategy_map
from blackjack.words import _, _n, _p, format_number

HAND, DEALER_CARD = [10, 4], 10  # the position of experiment 2
MOST_GONE = 40


def _in_100_rounds(odds: Odds) -> dict[str, str]:
    shares = {"win": odds.win, "tie": odds.tie, "loss": odds.loss}
    return {name: format_number(100 * share, ".1f") for name, share in shares.items()}


def _edge(odds: Odds) -> str:
    return _("Wins minus losses: {edge:+z.1f}.", edge=100 * odds.edge)


def draw_stop(figure: Figure, stand_on: int) -> None:
    edge = exact_odds("part1", stand_on=stand_on).edge
    ax = plot_edge("part1", ax=figure.subplots())
    ax.plot(stand_on, 100 * edge, "D", color=ORANGE, markersize=12, label=_("your choice"))
    add_legend(ax)


def tell_stop(stand_on: int) -> str:
    odds = exact_odds("part1", stand_on=stand_on)
    sentence = _(
        "If you stand on {total} or more, in 100 rounds you win {win}, tie {tie} and lose {loss}.",
        total=stand_on,
        **_in_100_rounds(odds),
    )
    return f"{sentence} {_edge(odds)}"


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


def draw_emptying(figure: Figure, gone: int) -> None:
    left, right = figure.subplots(1, 2)
    plot_cards_left(_decks()[gone], ax=left)
    finding = _("With regeneration the chance moves in jumps, and with a real deck card by card.")
    ax = start_chart(
        right, _("The next card busts you"), _("Cards gone"), _("Chance in %"), finding
    )
    for drawing, label, line, colour in (
        ("regenerate", _("regeneration"), "-", BLUE),
        ("shuffled", _("a real deck"), "--", RED),
    ):
        ax.plot([100 * odds.bust for odds in _positions(drawing)], line, color=colour, label=label)
    ax.axvline(gone, color=GREY)
    ax.set_ylim(0, 100)
    add_legend(ax)


def tell_emptying(gone: int) -> str:
    ours, real = _positions("regenerate")[gone], _positions("shuffled")[gone]
    sentences = [
        _("You have {total} and the dealer shows {card}.", total=sum(HAND), card=DEALER_CARD),
        _n(
            "With {count} other card gone, the next card busts you {chance:.0%} of the time "
            "({real:.0%} from a real deck).",
            "With {count} other cards gone, the next card busts you {chance:.0%} of the time "
            "({real:.0%} from a real deck).",
            gone,
            chance=ours.bust,
            real=real.bust,
        ),
        _("The better move is to hit.")
        if ours.hit > ours.stand
        else _("The better move is to stand."),
    ]
    return " ".join(sentences)


def draw_ace(figure: Figure, with_aces: bool) -> None:
    plot_strategy_map("aces" if with_aces else "part3", ax=figure.subplots())


def tell_ace(with_aces: bool) -> str:
    odds = exact_odds("aces" if with_aces else "part3")
    if with_aces:
        sentence = _(
            "With aces, at best play, in 100 rounds you win {win}, tie {tie} and lose {loss}.",
            **_in_100_rounds(odds),
        )
    else:
        sentence = _(
            "Without aces, at best play, in 100 rounds you win {win}, tie {tie} and lose {loss}.",
            **_in_100_rounds(odds),
        )
    return f"{sentence} {_edge(odds)}"


def _copying_and_best(both_bust_ties: bool) -> tuple[Odds, Odds]:
    # From a shuffled deck a hidden card changes no odds, so these differ only in the tie.
    rules = Rules.named("table" if both_bust_ties else "aces", drawing="shuffled")
    return exact_odds(rules, stand_on=DEALER_STANDS_ON), exact_odds(rules)


def draw_tie(figure: Figure, both_bust_ties: bool) -> None:
    copying, best = _copying_and_best(both_bust_ties)
    title = (
        _("When both bust, it is a tie") if both_bust_ties else _("When both bust, it is a loss")
    )
    finding = tell_tie(both_bust_ties)
    ax = start_chart(figure.subplots(), title, _("Your result"), _("Rounds in 100"), finding)
    for shift, odds, label, look in (
        (-0.2, copying, _("copying the dealer"), {"color": BLUE}),
        (0.2, best, _("best play"), {"facecolor": ORANGE, "hatch": "//", "edgecolor": "white"}),
    ):
        heights = [100 * odds.win, 100 * odds.tie, 100 * odds.loss]
        bars = ax.bar([place + shift for place in range(3)], heights, 0.38, label=label)
        for bar in bars:
            bar.set(**look)
        ax.bar_label(bars, [format_number(each, ".1f") for each in heights], padding=2)
    results = [_p("result", "win"), _p("result", "tie"), _p("result", "loss")]
    ax.set(xticks=range(3), xticklabels=results, ylim=(0, 55))
    add_legend(ax)


def tell_tie(both_bust_ties: bool) -> str:
    copying, best = _copying_and_best(both_bust_ties)
    sentences = [
        _(
            "Copying the dealer, in 100 rounds you win {win}, tie {tie} and lose {loss}.",
            **_in_100_rounds(copying),
        ),
        _edge(copying),
        _("At best play, wins minus losses are {edge:+z.1f}.", edge=100 * best.edge),
    ]
    return " ".join(sentences)
