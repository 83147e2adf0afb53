"""What the panel and the experiments share: how they look once their kernel is gone."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.views.controls import how_to_go_on
from blackjack.views.status import Status
from blackjack.words import _, language, speaking

DOUBLE_CLICK = timedelta(seconds=0.5)  # as long as bj-pause in panel.css
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STYLE = tag("style", Markup(Path(__file__).with_name("saved.css").read_text(encoding="utf-8")))


def kernel_message() -> dict[str, Any]:
    """The browser's message that the kernel is answering. Outside a notebook it is empty."""
    kernel = getattr(get_ipython(), "kernel", None)
    return (kernel.get_parent() or {}) if hasattr(kernel, "get_parent") and kernel else {}


def time_of_click() -> datetime | None:
    """By the browser's clock, which a busy kernel cannot hold up. None if no click is at hand."""
    header = kernel_message().get("header", {})
    if header.get("msg_type") != "comm_msg" or not header.get("date"):
        return None
    return datetime.fromisoformat(str(header["date"]))


def is_double_click(now: datetime | None, before: datetime | None) -> bool:
    """The second half of one can arrive after the move that the first half made."""
    return bool(now and before and abs(now - before) < DOUBLE_CLICK)


def in_one_line(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def focus(part: widgets.DOMWidget) -> None:
    """A hidden or disabled control drops the keyboard's focus: pass it on. ipywidgets 7 cannot."""
    if hasattr(part, "focus"):
        part.focus()


class LiveWidget(widgets.VBox):
    """Shown as two outputs, which are both saved with the notebook.

    The first is the widget, with a picture for viewers that run no widgets. The second says how
    to go on. Its style hides it while the widget lives, and otherwise hides Jupyter's error.
    """

    def __init__(self, as_text: str) -> None:
        """It keeps the language of this moment. `as_text` is for where nothing can be drawn."""
        super().__init__()
        self.lang, self._as_text = language(), as_text
        self._status = Status()
        self.add_class("bj-live")

    def __repr__(self) -> str:
        return self._as_text

    def state(self) -> object:
        """A value that changes whenever the widget is used."""
        raise NotImplementedError

    def picture(self) -> dict[str, str]:
        """The widget as it looks now, by MIME type."""
        return {}

    def _act(self, action: Callable[[], None]) -> None:
        """Answers a click or a key. Jupyter shows nothing for an error there, so this must."""
        with speaking(self.lang):
            try:
                action()
            except Exception as error:
                self._show_error(error)

    def _show_error(self, error: Exception) -> None:
        self._status.say(tag("strong", _("Something went wrong")), tag("div", in_one_line(error)))

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        with speaking(self.lang):
            return {"text/plain": repr(self), WIDGET_VIEW: view, **self.picture()}

    def _ipython_display_(self, **options: object) -> None:
        if self.comm is None:  # it was closed
            return
        with speaking(self.lang):
            advice = f"{_('This is not running now.')} {how_to_go_on()}"
        note = join([STYLE, tag("p", advice, class_="bj-saved")])
        display(self._repr_mimebundle_(), raw=True)
        display({"text/plain": advice, "text/html": str(note)}, raw=True)
