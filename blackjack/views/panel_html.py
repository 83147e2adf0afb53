"""The panel's parts as HTML. Every text goes through `tag`, which keeps it text."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from blackjack.assignment.cards import cards_of
from blackjack.game.events import Drawn, Event, NewDeck, Notice, Settled, WrongResult
from blackjack.markup import join, tag
from blackjack.views.card_html import cards_html, deck_html
from blackjack.views.narrator import Narrator
from blackjack.words import Text, Words, _

LOG_LINES = 7
LATEST_EVENTS = 200  # enough to fill the log, however many warnings come between two cards
# The table's parts have fixed sizes, so that the buttons stay put. Longer names are cut to fit.
LONGEST_NAME = 22
OUTCOMES = {"player": Text("Wins"), "dealer": Text("Loses"), "tie": Text("Tie")}


def felt(words: Narrator) -> Markup:
    seats = [_seat(words, seat) for seat in range(len(words.game.players))]
    return tag(
        "div",
        tag("div", words.title(), class_="bj-title"),
        _seat(words, None),
        _status(words),
        tag("div", *seats, class_="bj-seats"),
        class_="bj-felt bj-many" if len(seats) > 1 else "bj-felt",
    )


def _seat(words: Narrator, seat: int | None) -> Markup:
    current, name = words.game.round, words.name(seat)
    hand = current.dealer if seat is None else current.hands[seat]
    face_down = [None] if seat is None and current.hidden else []
    total_style = "bj-total bj-bust" if hand.is_bust else "bj-total"
    heading = [
        tag("span", words.short_name(seat, LONGEST_NAME), class_="bj-name", title=name),
        " ",
        tag("span", words.total(hand), class_=total_style, title=_("Total")),
    ]
    parts = [tag("div", *heading, class_="bj-who"), cards_html([*face_down, *hand.cards])]
    if seat is not None:
        if len(current.hands) > 1:
            parts.append(tag("div", _seat_state(words, seat), class_="bj-small bj-state"))
        parts.append(tag("div", *_unbroken(words.score(seat)), class_="bj-small bj-score"))
    style = "bj-seat bj-turn" if seat is not None and seat == current.turn else "bj-seat"
    return tag("div", *parts, class_=style, role="group", aria_label=name)


def _unbroken(score: str) -> list[Markup]:
    """In a narrow seat the line may break at a dot, but not between a word and its number."""
    return [join([tag("span", part.strip()), " "]) for part in re.split("(?<=·)", score)]


def _seat_state(words: Narrator, seat: int) -> str:
    current = words.game.round
    if current.results:
        return tag("strong", OUTCOMES[current.results[seat].winner])
    return "▲ " + _("to play") if seat == current.turn else ""


def _status(words: Narrator) -> Markup:
    current = words.game.round
    style, reason = "bj-status", ""
    if current.turn is not None:
        headline = words.question(LONGEST_NAME)
    elif len(current.results) == 1:
        result = current.results[0]
        headline, reason = words.verdict(result, LONGEST_NAME), words.reason(result)
        style += f" bj-{result.winner}"
    else:
        headline = _("The round is over.") if current.results else _("This round has no result.")
    return tag("div", tag("div", tag("strong", headline), " ", reason), class_=style)


def box(lines: Iterable[Words], style: str = "") -> Markup:
    """A framed list of lines, or nothing when there are none."""
    rows = [tag("div", line) for line in lines]
    return tag("div", *rows, class_=f"bj-box {style}") if rows else Markup("")


def notices(words: Narrator, events: list[Event]) -> Markup:
    """What the player should not miss: a new deck, a low deck, a wrong result of their code."""
    news = [words.event(event) for event in events if isinstance(event, NewDeck | Notice)]
    latest = {event.kind: event for event in events if isinstance(event, WrongResult)}
    warnings = [f"⚠ {words.event(event)}" for event in latest.values()]
    return box([*dict.fromkeys(news), *warnings], "bj-notice")


def reasons(words: Narrator) -> Markup:
    """Why each player has won or lost. A seat has no room for that."""
    results = words.game.round.results
    return box(map(words.event, results) if len(results) > 1 else [])


def announcement(words: Narrator, events: list[Event]) -> list[str]:
    """For a player who cannot see the table: what has happened, and what to decide."""
    lines = []
    for event in events:
        if isinstance(event, Drawn) and event.rejected:
            lines.append(f"{words.rejected(event)}.")
        lines.append(words.event(event) + "." * isinstance(event, Drawn))
    if (turn := words.game.round.turn) is not None:
        lines += [f"{words.hand(turn)}.", words.question()]
    return lines


def beside(words: Narrator) -> Markup:
    events = words.game.seen_events(max(len(words.game.events) - LATEST_EVENTS, 0))
    return tag("div", _deck(words, events), _log(words, events))


def _deck(words: Narrator, events: list[Event]) -> Markup:
    game = words.game
    latest = next((each.card.rank for each in reversed(events) if isinstance(each, Drawn)), None)
    if game.rules.is_endless:
        seen = game.cards_seen()
        title = _("Endless cards: there is no deck yet")
        summary = _("Cards seen: {played}", played=seen.total())
        array = deck_html([seen[card] for card in cards_of(game.deck)], latest, seen=True)
    else:
        title, summary, array = _("Deck"), words.counts(), deck_html(game.deck, latest)
    hiding = game.round.hidden and not game.rules.is_endless
    return tag(
        "div",
        tag("div", tag("strong", title), tag("span", summary), class_="bj-heading"),
        array,
        tag("small", _("The face-down card still counts in the array.")) if hiding else "",
        class_="bj-box",
    )


def _log(words: Narrator, events: list[Event]) -> Markup:
    shown = [event for event in events if not isinstance(event, Settled | WrongResult | Notice)]
    lines = []
    for event in shown[-LOG_LINES:]:
        if isinstance(event, Drawn) and event.rejected:
            lines.append(tag("div", f"✗ {words.rejected(event)}", class_="bj-rejected"))
        lines.append(tag("div", words.event(event)))
    log = tag("div", join(lines[-LOG_LINES:]), class_="bj-log")
    return tag("div", tag("strong", _("Latest cards")), log, class_="bj-box")
