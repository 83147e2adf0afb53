"""Shuffled lines, which the student puts in order and indents. The result is checked by running."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import ipywidgets as widgets

from blackjack.markup import join, tag
from blackjack.tutor.display import paragraphs
from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.practice import LinePuzzle
from blackjack.tutor.trying import check_source
from blackjack.views.live_widget import focus
from blackjack.views.practice_widget import STYLE, PracticeWidget, show
from blackjack.views.status import spoken_only
from blackjack.words import _

DEEPEST = 4


@dataclass
class _Line:
    piece: int
    depth: int


class LineOrder(PracticeWidget):
    """Nothing is dragged: a press adds or chooses a line, and buttons or arrow keys move it."""

    def __init__(self, puzzle: LinePuzzle, exercise: Exercise, tasks: Tasks) -> None:
        super().__init__(_("[Lines to put in order. Run this cell to try it.]"))
        self._exercise, self._tasks = exercise, tasks
        self._pieces = [*puzzle.lines, puzzle.extra]
        random.Random(exercise.name).shuffle(self._pieces)  # the same for the whole class
        self._lines: list[_Line] = []
        self._chosen = -1
        self.is_in_use = False  # pressed since `hint` last looked
        numbers = range(len(self._pieces))
        self._offers = [self._button("", partial(self._add, n)) for n in numbers]
        self._rows = [self._button("", partial(self._choose, n)) for n in numbers]
        for button in (*self._offers, *self._rows):
            button.add_class("bj-code-line")
        moves: list[tuple[str, str, Callable[[], None]]] = [
            ("ArrowUp", _("↑ Up"), partial(self._move, -1)),
            ("ArrowDown", _("↓ Down"), partial(self._move, 1)),
            ("ArrowLeft", _("← Left"), partial(self._indent, -1)),
            ("ArrowRight", _("→ Right"), partial(self._indent, 1)),
            ("Delete", _("Take out"), self._take_out),
        ]
        tools = [self._button(label, do).add_class(f"bj-key-{key}") for key, label, do in moves]
        self._check_button = self._button(_("Check"), self._check)
        advice = _(
            "Press a line to add it to the function. The arrows move the line marked ▶, and so do "
            "the arrow keys."
        )
        head = tag("div", tag("div", f" 1  def {exercise.call}:"), class_="bj-source")
        self.children = [
            widgets.HTML(join([STYLE, paragraphs(advice)])),
            widgets.HBox(self._offers),
            widgets.HBox([*tools, self._check_button]),
            widgets.VBox([widgets.HTML(head), *self._rows]).add_class("bj-program"),
            self._status,
        ]
        self._repaint()

    def _press(self, action: Callable[[], None]) -> None:
        self.is_in_use = True
        super()._press(action)

    def _texts(self) -> list[str]:
        return ["    " * line.depth + self._pieces[line.piece] for line in self._lines]

    def _add(self, piece: int) -> None:
        """Below the chosen line, and indented as that is. One that is in already is chosen."""
        used = [line.piece for line in self._lines]
        if piece in used:
            self._choose(used.index(piece))
            return
        depth = self._lines[self._chosen].depth if self._lines else 1
        self._lines.insert(self._chosen + 1, _Line(piece, depth))
        self._choose(self._chosen + 1)

    def _choose(self, place: int) -> None:
        self._chosen = min(place, len(self._lines) - 1)
        self._repaint()

    def _move(self, by: int) -> None:
        if 0 <= (place := self._chosen + by) < len(self._lines):
            self._lines.insert(place, self._lines.pop(self._chosen))
            self._choose(place)

    def _indent(self, by: int) -> None:
        if self._lines:
            line = self._lines[self._chosen]
            line.depth = min(max(line.depth + by, 1), DEEPEST)
            self._repaint()

    def _take_out(self) -> None:
        if self._lines:
            line = self._lines.pop(self._chosen)
            self._choose(self._chosen)
            focus(self._offers[line.piece])

    def _repaint(self) -> None:
        used = {line.piece for line in self._lines}
        for piece, button in enumerate(self._offers):
            # Of one width either way, so that no button moves under the finger.
            button.description = f"{'✓' if piece in used else '+'} {self._pieces[piece]}"
            (button.add_class if piece in used else button.remove_class)("bj-used")
        texts = self._texts()
        for place, button in enumerate(self._rows):
            show(button, place < len(texts))
            is_chosen = place == self._chosen
            (button.add_class if is_chosen else button.remove_class)("bj-chosen")
            if place < len(texts):
                button.description = f"{place + 2:>2}{'▶' if is_chosen else ' '} {texts[place]}"
        self._say(spoken_only(self._where()))

    def _where(self) -> str:
        if not self._lines:
            return _("The function has no lines yet.")
        line = self._lines[self._chosen]
        return _(
            "Line {number}, indent {depth}: {code}",
            number=self._chosen + 2,
            depth=line.depth,
            code=self._pieces[line.piece],
        )

    def _check(self) -> None:
        if not self._lines:
            self._say(self._where())
            return
        source = "\n".join([f"def {self._exercise.call}:", *self._texts()])
        result = check_source(self._tasks, self._exercise.name, source)
        if result.passed:
            advice = _(
                "These lines work. They earn no point here: write the function in its own cell, "
                "run that cell, and then its check."
            )
            self._say(f"✓ {advice}", *result.remarks)
        else:
            self._say(result.html(in_notebook=False))
