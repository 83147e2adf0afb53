"""A still picture of the table, for places where no widget runs, such as GitHub."""

import base64
import io
import sys
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from blackjack.assignment.cards import cards_of, rank_label
from blackjack.assignment.table import Card, Suit
from blackjack.markup import tag
from blackjack.views import fonts
from blackjack.views.narrator import Narrator

WIDTH, ROW, SEATS_IN_A_ROW = 620, 116, 4
CARD_WIDTH, CARD_HEIGHT = 54, 76
WOOD, FELT, PAPER, BACK, INK, RED = "#5b3a1e", "#11603d", "#fffdf6", "#27408b", "#1b2233", "#b3121d"


@dataclass
class Drawing:
    """Boxes by their corner, width and height. Labels by their middle and size."""

    height: int
    boxes: list[tuple[float, float, float, float, str]] = field(default_factory=list)
    labels: list[tuple[float, float, int, str, str]] = field(default_factory=list)


def table_picture(words: Narrator) -> dict[str, str]:
    """By MIME type. In a browser a PNG would mean fetching Pillow before the first panel."""
    drawing = _draw_table(words)
    if sys.platform != "emscripten":
        return {"image/png": base64.b64encode(_as_png(drawing)).decode("ascii")}
    source = "data:image/svg+xml;base64," + base64.b64encode(_as_svg(drawing)).decode("ascii")
    return {"text/html": str(tag("img", src=source, alt=words.title()))}


def _draw_table(words: Narrator) -> Drawing:
    game = words.game
    seats = range(len(game.players))
    rows: list[list[int | None]] = [[None]]
    rows += [[*seats[first : first + SEATS_IN_A_ROW]] for first in seats[::SEATS_IN_A_ROW]]
    bottom = 44 + ROW * len(rows)
    drawing = Drawing(height=bottom + (10 if game.rules.is_endless else 66))
    drawing.boxes.append((0, 0, WIDTH, drawing.height, WOOD))
    drawing.boxes.append((6, 6, WIDTH - 12, drawing.height - 12, FELT))
    drawing.labels.append((WIDTH / 2, 24, 13, words.title(), PAPER))
    for number, row in enumerate(rows):
        room = (WIDTH - 24) / len(row)
        for place, seat in enumerate(row):
            _draw_seat(drawing, words, seat, 12 + room * (place + 0.5), 44 + ROW * number, room)
    if not game.rules.is_endless:
        _draw_deck(drawing, game.deck, bottom)
    return drawing


def _draw_seat(
    drawing: Drawing, words: Narrator, seat: int | None, middle: float, top: int, room: float
) -> None:
    current = words.game.round
    hand = current.dealer if seat is None else current.hands[seat]
    heading = f"{words.short_name(seat, int(room / 18))}  {words.total(hand)}"
    drawing.labels.append((middle, top + 10, 14 if room > 200 else 12, heading, PAPER))
    cards: list[Card | None] = [None] if seat is None and current.hidden else []
    cards += hand.cards
    step = min(CARD_WIDTH + 6, (room - 8 - CARD_WIDTH) / max(len(cards) - 1, 1))
    left = middle - (CARD_WIDTH + step * (len(cards) - 1)) / 2
    for number, card in enumerate(cards):
        x, y = left + step * number, top + 26
        drawing.boxes.append((x - 1, y - 1, CARD_WIDTH + 2, CARD_HEIGHT + 2, INK))
        drawing.boxes.append((x, y, CARD_WIDTH, CARD_HEIGHT, PAPER if card else BACK))
        if card:
            colour = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
            drawing.labels.append((x + 12, y + 12, 12, rank_label(card.rank), colour))
            if step > CARD_WIDTH or number == len(cards) - 1:  # no other card covers its face
                face = card.suit.value if card.suit else rank_label(card.rank)
                drawing.labels.append((x + CARD_WIDTH / 2, y + 42, 26, face, colour))


def _draw_deck(drawing: Drawing, counts: list[int], top: int) -> None:
    for index, card in enumerate(cards_of(counts)):
        x = WIDTH / 2 + 38 * (index - len(counts) / 2)
        drawing.boxes.append((x + 2, top, 34, 28, PAPER))
        drawing.labels.append((x + 19, top + 14, 15, str(counts[index]), INK))
        drawing.labels.append((x + 19, top + 41, 12, rank_label(card), PAPER))


def _as_png(drawing: Drawing) -> bytes:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (WIDTH, drawing.height), "white")
    pen = ImageDraw.Draw(image)
    for x, y, width, height, colour in drawing.boxes:
        pen.rounded_rectangle((round(x), y, round(x + width), y + height), 7, colour)
    for x, y, size, text, colour in drawing.labels:
        pen.text((x, y), text, colour, _font(size, fonts.has_chinese(text)), anchor="mm")
    image.quantize(64).save(file := io.BytesIO(), "png")
    return file.getvalue()


@cache
def _font(size: int, is_chinese: bool) -> Any:
    from PIL import ImageFont

    usual = fonts.package_file("matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf")
    return ImageFont.truetype(str((is_chinese and fonts.chinese_font()) or usual), size)


def _as_svg(drawing: Drawing) -> bytes:
    boxes = [
        tag("rect", x=str(x), y=str(y), width=str(width), height=str(height), rx="7", fill=colour)
        for x, y, width, height, colour in drawing.boxes
    ]
    labels = [
        tag("text", text, x=str(x), y=str(y), dy=".35em", font_size=str(size), fill=colour)
        for x, y, size, text, colour in drawing.labels
    ]
    whole = {"xmlns": "http://www.w3.org/2000/svg", "width": str(WIDTH)}
    look = {"font_family": "sans-serif", "font_weight": "bold", "text_anchor": "middle"}
    return tag("svg", *boxes, *labels, height=str(drawing.height), **whole, **look).encode("utf-8")
