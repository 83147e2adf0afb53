"""The widget that steps through a recorded call."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.exercise import Tasks
from blackjack.views import card_html
from blackjack.views.live_widget import LiveWidget
from blackjack.views.replay_pages import Pages
from blackjack.views.reruns import same_as_last_run
from blackjack.words import Words, _

STYLE = tag("style", Markup(Path(__file__).with_name("replay.css").read_text(encoding="utf-8")))


def show_replay(
    record: Callable[[], tuple[Recording, Words]], settings: object, tasks: Tasks
) -> "Replay":
    """Shift+Enter after some steps only means to move on. Otherwise the call is made again."""
    replay = same_as_last_run(settings, lambda: Replay(Pages(*record(), tasks)))
    if replay.is_untouched:
        replay.load(Pages(*record(), tasks))
    return replay


class Replay(LiveWidget):
    """What `replay` returns. It shows `.steps[.slider.value]`."""

    def __init__(self, pages: Pages) -> None:
        super().__init__("")  # `load` tells the whole call
        self._moves = 0
        self._heading, self._counter, self._page = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._status.add_class("bj-now")
        self.slider = widgets.IntSlider(description=_("Step"), readout=False)
        # Neither is ever disabled, since a disabled button drops the keyboard's focus.
        self.back = widgets.Button(description=_("◂ Back"))
        self.forward = widgets.Button(description=_("Forward ▸"))
        self.back.on_click(lambda button: self._move(-1))
        self.forward.on_click(lambda button: self._move(1))
        controls = [self.back, self.forward, self.slider, self._counter.add_class("bj-counter")]
        # The controls are above all that changes, so they never move.
        self.children = [
            self._heading,
            widgets.HBox(controls).add_class("bj-buttons"),
            self._status,
            self._page,
        ]
        self.add_class("bj-panel").add_class("bj-replay")
        self.slider.observe(lambda change: self._on_slide(), names="value")
        self.load(pages)

    @property
    def steps(self) -> list[Step]:
        """Each has `.line`, which is about to run, and `.variables`."""
        return self._pages.steps

    def load(self, pages: Pages) -> None:
        moves, self._pages = self._moves, pages
        self.slider.value = 0
        self.slider.max = max(len(self.steps) - 1, 1)  # a slider needs two ends
        self._moves, self.is_untouched = moves, False
        self._heading.value = join([card_html.STYLE, STYLE, pages.heading()])
        self._as_text = pages.as_text()
        self._act(self._repaint)

    def state(self) -> object:
        return self._moves

    def _ipython_display_(self, **options: object) -> None:
        self.is_untouched = True
        super()._ipython_display_(**options)

    def _move(self, by: int) -> None:
        self.slider.value += by  # it stops at its ends

    def _on_slide(self) -> None:
        self._moves, self.is_untouched = self._moves + 1, False
        self._act(self._repaint)

    def _repaint(self) -> None:
        number = min(self.slider.value, len(self.steps) - 1)
        self._counter.value = f"{number + 1} / {len(self.steps)}"
        self._status.say(self._pages.status(number))
        self._page.value = self._pages.page(number)
