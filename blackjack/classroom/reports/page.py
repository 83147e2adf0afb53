"""Fills the templates. A page is one file, with no script and no network."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from blackjack import words
from blackjack.tutor.display import SIGNS, STATES
from blackjack.words import _

MOST_LINES, MOST_LETTERS = 200, 300


def render(template: str, **values: Any) -> str:
    page = _templates().get_template(template)
    return page.render(language=words.language(), **values)


def as_bytes(page: str) -> bytes:
    return page.encode("utf-8", "replace")


def lines_of(code: str) -> list[str]:
    lines = code.rstrip().split("\n")
    kept = [line[:MOST_LETTERS] + "…" * (len(line) > MOST_LETTERS) for line in lines[:MOST_LINES]]
    return kept + ["…"] * (len(lines) > MOST_LINES)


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
    templates.filters.update(lines=lines_of, number=lambda number: f"{round(number, 2):g}")
    return templates
