"""Cards and the deck array as HTML, from plain lists. They need `STYLE` on the same page."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from blackjack.assignment.cards import ACE, COPIES, JACK, KING, QUEEN, cards_of, rank_label
from blackjack.assignment.table import Card, Suit
from blackjack.markup import tag
from blackjack.views.narrator import card_name, rank_name
from blackjack.words import _, _p

STYLE = tag("style", Markup(Path(__file__).with_name("panel.css").read_text(encoding="utf-8")))
PICTURES = {JACK: "♞", QUEEN: "♛", KING: "♚", ACE: "★"}


def cards_html(cards: Iterable[Card | int | None]) -> Markup:
    """One row of cards, which overlap when room runs out. None is a face-down card."""
    return tag("div", *(tag("div", _card(card)) for card in cards), class_="bj-cards")


def _card(card: Card | int | None) -> Markup:
    if card is None:
        return tag("div", class_="bj-card bj-back", role="img", aria_label=_("face-down card"))
    card = card if isinstance(card, Card) else Card(card)
    corner = tag("b", rank_label(card.rank))
    face: list[str]
    if card.suit:
        face = [card.suit.value + "\ufe0e"]  # this mark asks for a letter, not an emoji
    elif card.rank in PICTURES:
        face = [PICTURES[card.rank], tag("small", rank_name(card.rank))]
    else:
        face = [str(card.rank)]
    style = "bj-card bj-red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "bj-card"
    return tag("div", *face, corner, corner, class_=style, role="img", aria_label=card_name(card))


def deck_html(counts: list[int], latest: int | None = None, *, seen: bool = False) -> Markup:
    """A bar for each count, with the card `latest` marked. `seen` counts are no deck array."""
    legend = tag(
        "div",
        tag("div", _p("row of the deck", "seen") if seen else _p("row of the deck", "count")),
        tag("div", class_="bj-bar"),
        tag("div", _p("row of the deck", "card")),
        "" if seen else tag("div", _p("row of the deck", "index")),
        class_="bj-legend",
        aria_hidden="true",
    )
    slots = [_slot(counts, index, latest, seen) for index in range(len(counts))]
    return tag("div", legend, *slots, class_="bj-array")


def _slot(counts: list[int], index: int, latest: int | None, seen: bool) -> Markup:
    card, count = cards_of(counts)[index], counts[index]
    if seen:
        label = f"{rank_name(card)}: {count}"
    else:
        label = _("index {index}, {rank}: {count}", index=index, rank=rank_name(card), count=count)
    if card == latest:
        label += ", " + _("the latest card")
    height = 100 * max(count, 0) // max(COPIES, *counts)
    return tag(
        "div",
        tag("div", str(count)),
        tag("div", tag("i", style=f"height:{height}%"), class_="bj-bar"),
        tag("div", tag("strong", rank_label(card))),
        "" if seen else tag("div", str(index), class_="bj-index"),
        class_="bj-slot bj-latest" if card == latest else "bj-slot",
        role="img",
        aria_label=label,
    )
