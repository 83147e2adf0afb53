"""Builds HTML in which text stays text: only what `tag` made is left unescaped."""

from collections.abc import Iterable
from html import escape

from blackjack.words import Words


class Html(str):
    """A string that is HTML already."""


def join(parts: Iterable[Words]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name: str, /, *content: Words, **attributes: str) -> Html:
    """One element. Write `class_` for class, and `aria_label` for aria-label.

    >>> tag("p", "1 < 2 ", tag("b", "!"), class_="note")
    '<p class="note">1 &lt; 2 <b>!</b></p>'
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{join(content)}</{name}>")
