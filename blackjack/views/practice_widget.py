"""What the practice widgets share: their look, their controls, and reading a typed value."""

import ast
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.cells import UNREADABLE
from blackjack.markup import join, tag
from blackjack.tutor.display import paragraphs
from blackjack.views.live_widget import LiveWidget
from blackjack.words import Words, _

STYLE = tag("style", Markup(Path(__file__).with_name("practice.css").read_text(encoding="utf-8")))
SCRIPT = tag("style", onload=Path(__file__).with_name("practice.js").read_text(encoding="utf-8"))
_WORDS = {"true": True, "false": False, "none": None}
_QUOTES = str.maketrans("„“”‘’‚、【】", "\"\"\"''',[]")


class PracticeWidget(LiveWidget):
    def __init__(self, as_text: str) -> None:
        super().__init__(as_text)
        self.presses = 0
        self.add_class("bj-practice")

    def state(self) -> object:
        return self.presses

    def _button(self, label: Words, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=str(label))
        button.on_click(lambda button: self._press(action))
        return button

    def _press(self, action: Callable[[], None]) -> None:
        self.presses += 1
        self._act(action)

    def _say(self, *lines: Words) -> None:
        shown = (line if isinstance(line, Markup) else paragraphs(line) for line in lines)
        # The count makes the same words news again, for a screen reader.
        self._status.say(SCRIPT, tag("div", join(shown), data_presses=str(self.presses)))


def text_box(label: str) -> widgets.Text:
    """Enter in it presses the first button of its row."""
    return widgets.Text(description=label, continuous_update=False)


def show(part: widgets.DOMWidget, is_shown: bool) -> None:
    part.layout.display = "" if is_shown else "none"  # a None never leaves a browser's Python


def numbered(source: str, first: int = 1) -> Markup:
    lines = enumerate(source.splitlines(), first)
    return tag("div", *(tag("div", f"{n:>2}  {line}") for n, line in lines), class_="bj-source")


def typed_value(text: str, like: object) -> Any:
    """What a student means by this text, where a value of the kind of `like` is asked for.

    >>> typed_value("tie", "a"), typed_value("1，2", []), typed_value("2,5", 1)
    ('tie', [1, 2], 2.5)
    """
    plain = unicodedata.normalize("NFKC", text).translate(_QUOTES).replace("−", "-").strip()
    if type(like) in (int, float):
        plain = plain.replace(",", ".")
    try:
        value = ast.literal_eval(plain)
    except (*UNREADABLE, TypeError):
        if isinstance(like, str) and plain:
            return text.strip()
        if plain.lower() in _WORDS:
            return _WORDS[plain.lower()]
        raise ValueError(
            _('Write a value as in Python, such as `7`, `"abc"`, `[1, 2]`, `True` or `None`.')
        ) from None
    return list(value) if isinstance(like, list) and isinstance(value, tuple) else value
