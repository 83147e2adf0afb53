"""Reads and clicks widgets without a browser."""

import html
import re

import ipywidgets as widgets


def parts(widget, kind):
    below = [found for child in getattr(widget, "children", ()) for found in parts(child, kind)]
    return [widget, *below] if isinstance(widget, kind) else below


def page(panel):
    return "".join(part.value for part in parts(panel, widgets.HTML))


def text(panel):
    bare = re.sub(r"<style>.*?</style>|<[^>]+>", " ", page(panel), flags=re.DOTALL)
    return " ".join(html.unescape(bare).split())


def enabled(panel):
    labels = [button.description for button in parts(panel, widgets.Button) if not button.disabled]
    return [label for label in labels if label != "Start again"]


def click(panel, *labels):
    for label in labels:
        next(b for b in parts(panel, widgets.Button) if b.description == label).click()


def _shown(widget, kind):
    if widget.layout.display == "none":
        return []
    below = [found for child in getattr(widget, "children", ()) for found in _shown(child, kind)]
    return [widget] if isinstance(widget, kind) else below


def shown_buttons(widget):
    return [button.description for button in _shown(widget, widgets.Button)]


def fill(widget, *texts):
    """Types into the boxes that are on show."""
    for box, typed in zip(_shown(widget, widgets.Text | widgets.Textarea), texts, strict=False):
        box.value = typed
