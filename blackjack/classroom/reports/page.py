"""The frame of the feedback page and the report: one file, with no script and no network."""

from pathlib import Path

from blackjack.markup import Html, tag

_STYLE = Html(Path(__file__).with_name("page.css").read_text(encoding="utf-8"))
_SETTINGS = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "style-src 'unsafe-inline'\">"
)


def page(title: str, *content: str) -> bytes:
    head = tag("head", _SETTINGS, tag("title", title), tag("style", _STYLE))
    body = tag("body", tag("h1", title), *content)
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n".encode("utf-8", "replace")


def bullets(lines: list[str]) -> Html:
    return tag("ul", *(tag("li", line) for line in lines), class_="notes") if lines else Html("")


def table(heading: list[str], rows: list[list[str]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", cell) for cell in heading)))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", head, tag("tbody", *body), class_="list")
