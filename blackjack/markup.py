"""Builds HTML in which text stays text: only `Markup` is left unescaped."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from blackjack.words import Words


def join(parts: Iterable[Words]) -> Markup:
    return Markup().join(parts)  # type: ignore[arg-type]


def tag(name: str, /, *content: Words, **attributes: str) -> Markup:
    """One element. Write `class_` for class, and `aria_label` for aria-label.

    >>> print(tag("p", "1 < 2 ", tag("b", "!"), class_="note"))
    <p class="note">1 &lt; 2 <b>!</b></p>
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{join(content)}</{name}>")
