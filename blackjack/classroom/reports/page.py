"""Fills the templates. A page is one file, with no script and no network."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from blackjack import words
from blackjack.markup import join, tag
from blackjack.tutor.display import SIGNS, STATES, CodeLine, paragraphs
from blackjack.words import _

MOST_LINES, MOST_LETTERS = 200, 300


def render(template: str, **values: Any) -> str:
    page = _templates().get_template(template)
    return page.render(language=words.language(), **values)


def as_bytes(page: str) -> bytes:
    return page.encode("utf-8", "replace")


def lines_of(code: str) -> list[CodeLine]:
    lines = code.rstrip().expandtabs(4).split("\n")
    kept = [
        CodeLine(n, line[:MOST_LETTERS].rstrip() + "…" * (len(line) > MOST_LETTERS))
        for n, line in enumerate(lines[:MOST_LINES], 1)
    ]
    return kept + [CodeLine(0, "…")] * (len(lines) > MOST_LINES)


def with_code(text: str) -> Markup:
    """Words between backticks are code."""
    return join(tag("code", piece) if n % 2 else piece for n, piece in enumerate(text.split("`")))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=_, _n=words._n, signs=SIGNS, states=STATES)
    templates.filters.update(
        lines=lines_of,
        paragraphs=paragraphs,
        inline=with_code,
        number=lambda number: words.format_number(round(number, 2), "g"),
    )
    return templates
