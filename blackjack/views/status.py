"""The part of a widget that a screen reader reads out whenever it changes."""

from pathlib import Path

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.words import Words, language

SCRIPT = Path(__file__).with_name("status.js").read_text(encoding="utf-8")
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"


class Status(widgets.HTML):
    """Only an element that stays is read out, so the role goes on the one around the value."""

    def say(self, *content: Words) -> None:
        self.value = join([tag("style", onload=SCRIPT, lang=language()), *content])


def spoken_only(*words: Words) -> Markup:
    """For a screen reader: what others see from a picture, a colour or a place."""
    return tag("span", *(join([each, " "]) for each in words if each), style=UNSEEN)
