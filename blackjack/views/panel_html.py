"""The panel's parts as HTML. Every text goes through `tag`, which keeps it text."""

from collections import Counter
from collections.abc import Iterable

from blackjack.assignment.cards import ACE, COPIES, JACK, KING, QUEEN, cards_of, rank_label
from blackjack.assignment.table import Card, Suit
from blackjack.game.events import Drawn, Event, NewDeck, Notice, Settled, WrongResult
from blackjack.markup import Html, join, tag
from blackjack.views.narrator import Narrator

LOG_LINES = 7
PICTURES = {JACK: "♞", QUEEN: "♛", KING: "♚", ACE: "★"}


def felt(words: Narrator) -> Html:
    game = words.game
    seats = [_seat(words, seat) for seat in range(len(game.players))]
    return tag(
        "div",
        tag("div", words.title(), class_="bj-title"),
        _seat(words, None),
        _status(words),
        tag("div", *seats, class_="bj-seats bj-many" if len(seats) > 1 else "bj-seats"),
        class_="bj-felt",
        lang=words.say.code,
    )


def _seat(words: Narrator, seat: int | None) -> Html:
    current = words.game.round
    hand = current.dealer if seat is None else current.hands[seat]
    cards = [_card(words, card) for card in hand.cards]
    if seat is None and current.hidden:
        back = tag("div", class_="bj-card bj-back", role="img", aria_label=words.say("face_down"))
        cards.insert(0, back)
    total_style = "bj-total bj-bust" if hand.is_bust else "bj-total"
    parts = [
        tag("span", words.name(seat), class_="bj-name"),
        " ",
        tag("span", words.total(hand), class_=total_style, title=words.say("total")),
        tag("div", *cards, class_="bj-cards"),
    ]
    if seat is not None:
        if len(current.hands) > 1:
            parts.append(tag("div", *_seat_state(words, seat), class_="bj-small bj-state"))
        parts.append(tag("div", words.score(seat), class_="bj-small"))
    style = "bj-seat bj-turn" if seat is not None and seat == current.turn else "bj-seat"
    return tag("div", *parts, class_=style, role="group", aria_label=words.name(seat))


def _seat_state(words: Narrator, seat: int) -> list[str]:
    current = words.game.round
    if current.results:
        result = current.results[seat]
        return [tag("strong", words.verdict(result)), tag("div", words.reason(result))]
    return [f"▲ {words.say('to_play')}"] if seat == current.turn else []


def _card(words: Narrator, card: Card) -> Html:
    corner = tag("b", rank_label(card.rank))
    face: list[str]
    if card.suit:
        face = [card.suit.value + "\ufe0e"]  # this mark asks for a letter, not an emoji
    elif card.rank in PICTURES:
        face = [PICTURES[card.rank], tag("small", words.rank(card.rank))]
    else:
        face = [str(card.rank)]
    style = "bj-card bj-red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "bj-card"
    label = words.spoken_card(card)
    return tag("div", *face, corner, corner, class_=style, role="img", aria_label=label)


def _status(words: Narrator) -> Html:
    current = words.game.round
    style, reason = "bj-status", ""
    if current.turn is not None:
        headline = words.question()
    elif len(current.results) == 1:
        result = current.results[0]
        headline, reason = words.verdict(result), words.reason(result)
        style += f" bj-{result.winner}"
    else:
        headline = words.say("round_over" if current.results else "no_result")
    return tag("div", tag("strong", headline), " ", reason, class_=style, role="status")


def box(lines: Iterable[str], style: str = "", role: str = "status") -> Html:
    """A framed list of lines, or nothing when there are none."""
    rows = [tag("div", line) for line in lines]
    return tag("div", *rows, class_=f"bj-box {style}", role=role) if rows else Html("")


def notices(words: Narrator, events: list[Event]) -> Html:
    """What the player should not miss: a new deck, a low deck, a doubt about their code."""
    news = [words.event(event) for event in events if isinstance(event, NewDeck | Notice)]
    latest_doubts = {event.kind: event for event in events if isinstance(event, WrongResult)}
    doubts = [f"⚠ {words.event(doubt)}" for doubt in latest_doubts.values()]
    return box([*dict.fromkeys(news), *doubts], "bj-notice")


def beside(words: Narrator) -> Html:
    events = words.game.seen_events()
    return tag("div", _deck(words, events), _log(words, events), lang=words.say.code)


def _deck(words: Narrator, events: list[Event]) -> Html:
    game, say = words.game, words.say
    ranks = [event.card.rank for event in events if isinstance(event, Drawn)]
    cards = cards_of(game.deck)
    if game.rules.is_endless:
        seen = Counter(ranks)
        counts = [seen[card] for card in cards]
        heading = [
            tag("strong", say("endless")),
            tag("span", say("seen_counts", played=len(ranks))),
        ]
    else:
        counts = game.deck
        heading = [tag("strong", say("deck")), tag("span", words.counts())]
    legend = tag(
        "div",
        tag("div", say("seen" if game.rules.is_endless else "count")),
        tag("div", class_="bj-bar"),
        tag("div", say("rank")),
        "" if game.rules.is_endless else tag("div", say("index")),
        class_="bj-legend",
        aria_hidden="true",
    )
    tallest = max(COPIES, *counts)
    slots = [
        _slot(words, index, card, counts[index], tallest, latest=[card] == ranks[-1:])
        for index, card in enumerate(cards)
    ]
    hiding = game.round.hidden and not game.rules.is_endless
    return tag(
        "div",
        tag("div", *heading, class_="bj-heading"),
        tag("div", legend, *slots, class_="bj-array"),
        tag("small", say("hidden_counted")) if hiding else "",
        class_="bj-box",
    )


def _slot(words: Narrator, index: int, card: int, count: int, tallest: int, latest: bool) -> Html:
    if words.game.rules.is_endless:
        index_row, label = Html(""), f"{words.rank(card)}: {count}"
    else:
        index_row = tag("div", str(index), class_="bj-index")
        label = words.say("slot", index=index, rank=words.rank(card), count=count)
    return tag(
        "div",
        tag("div", str(count)),
        tag("div", tag("i", style=f"height:{100 * max(count, 0) // tallest}%"), class_="bj-bar"),
        tag("div", tag("strong", rank_label(card))),
        index_row,
        class_="bj-slot bj-latest" if latest else "bj-slot",
        role="img",
        aria_label=label,
    )


def _log(words: Narrator, events: list[Event]) -> Html:
    shown = [event for event in events if not isinstance(event, Settled | WrongResult | Notice)]
    lines = []
    for event in shown[-LOG_LINES:]:
        if isinstance(event, Drawn) and event.rejected:
            lines.append(tag("div", f"✗ {words.rejected(event)}", class_="bj-rejected"))
        lines.append(tag("div", words.event(event)))
    log = tag("div", join(lines[-LOG_LINES:]), class_="bj-log", role="log")
    return tag("div", tag("strong", words.say("log")), log, class_="bj-box")
