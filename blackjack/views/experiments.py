"""The experiments that close each lesson and the project: a control, a sentence and a chart."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.views.chart_style import as_png
from blackjack.views.live_widget import LiveWidget
from blackjack.views.odds_charts import THRESHOLDS
from blackjack.views.reruns import same_as_last_run
from blackjack.words import _, language

# A finger needs a bigger handle than a mouse does.
STYLE = """@media (pointer: coarse) {
  .bj-experiment { --jp-widgets-slider-handle-size: 28px; --jp-widgets-inline-height: 44px; }
}"""


def experiment(number: int) -> "Experiment":
    """The experiment of lesson 1, 2 or 3, or 4 for the one of the table project."""
    if number not in (1, 2, 3, 4):
        raise ValueError(
            _("There is no experiment {value}. Choose 1, 2, 3 or 4.", value=repr(number))
        )
    return same_as_last_run(("experiment", number, language()), lambda: _make(number))


def _make(number: int) -> "Experiment":
    # NumPy and matplotlib load here, and not when a sheet's first cell imports `experiment`.
    from blackjack.views import experiment_pages as pages

    if number == 1:
        slider = _slider(_("Stand on"), THRESHOLDS[0], THRESHOLDS[-1], 19)
        return Experiment(_("Where should you stop?"), slider, pages.draw_stop, pages.tell_stop)
    if number == 2:
        title = _("How do the odds move as the deck empties?")
        slider = _slider(_("Cards gone"), 0, pages.MOST_GONE, 0)
        return Experiment(title, slider, pages.draw_emptying, pages.tell_emptying)
    if number == 3:
        switch = _switch(_("With aces"))
        return Experiment(_("What does the ace change?"), switch, pages.draw_ace, pages.tell_ace)
    switch = _switch(_("Both bust is a tie"))
    return Experiment(_("What is a tie worth?"), switch, pages.draw_tie, pages.tell_tie)


def _slider(label: str, lowest: int, highest: int, value: int) -> Any:
    slider = widgets.IntSlider(value, lowest, highest, description=label, continuous_update=False)
    slider.style.description_width = "initial"  # a translation may be longer
    slider.layout.width, slider.layout.max_width = "460px", "95%"
    return slider


def _switch(label: str) -> Any:
    return widgets.Checkbox(description=label, indent=False)


class Experiment(LiveWidget):
    """For the control's value, `draw(figure, value)` paints and `tell(value)` gives a sentence."""

    def __init__(
        self, title: str, control: Any, draw: Callable[[Any, Any], None], tell: Callable[[Any], str]
    ) -> None:
        super().__init__(_("[Experiment: {title} Run this cell to try it.]", title=title))
        self._control, self._draw, self._tell = control, draw, tell
        self._charts: dict[Any, tuple[str, str]] = {}
        self._chart = widgets.HTML()
        heading = widgets.HTML(join([tag("style", Markup(STYLE)), tag("strong", title)]))
        self.children = [heading, control, self._status, self._chart]
        self.add_class("bj-experiment")
        control.observe(lambda change: self._act(self._show), names="value")
        self._act(self._show)

    def state(self) -> object:
        return self._control.value

    def picture(self) -> dict[str, str]:
        chart = self._charts.get(self._control.value)
        return {"image/png": chart[0]} if chart else {}

    def _show(self) -> None:
        value = self._control.value
        self._chart.value = self._image(value)
        self._status.say(tag("p", self._tell(value), style="line-height:1.5"))

    def _image(self, value: Any) -> str:
        if value not in self._charts:
            self._charts[value] = as_png(lambda figure: self._draw(figure, value))
        chart, findings = self._charts[value]
        return tag(
            "img",
            src=f"data:image/png;base64,{chart}",
            alt=_("Chart. {sentence}", sentence=findings),
            style="width:720px;max-width:100%",
        )
