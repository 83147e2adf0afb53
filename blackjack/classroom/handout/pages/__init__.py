"""The pages of text that go into a handout."""

from pathlib import Path

import jinja2

from blackjack.words import _

# These are Markdown, TOML and Python, so HTML's escaping would spoil them.
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def page(name: str, **values: object) -> bytes:
    return _PAGES.get_template(name).render(_=_, **values).encode("utf-8")
