"""Takes a student's predictions one by one, and only then shows each real value."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.tutor.display import paragraphs
from blackjack.tutor.evidence.turns import Loop, Turn
from blackjack.tutor.judges.values import same
from blackjack.tutor.values import shown
from blackjack.views.live_widget import focus, is_double_click, time_of_click
from blackjack.views.practice_widget import (
    STYLE,
    PracticeWidget,
    numbered,
    show,
    text_box,
    typed_value,
)
from blackjack.views.status import spoken_only
from blackjack.words import Words, _

# The lesson's reason is folded away in the text cell below, where a teacher can edit it.
UNFOLD = """this.closest(".jp-Cell")?.nextElementSibling?.querySelector("details")
    ?.setAttribute("open", "")"""


@dataclass(frozen=True)
class HiddenValue:
    code: str
    value: Any
    within: float = 0  # a number may be missed by so much
    when: Words = ""  # in a loop
    why: Words = ""

    def is_answered_by(self, guess: Any) -> bool:
        if self.within and type(guess) in (int, float):
            return bool(abs(guess - self.value) <= self.within)
        return same(guess, self.value)

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            asked = _("Is `{code}` True or False?", code=self.code)
        elif self.within:
            asked = _("About how much is `{code}`?", code=self.code)
        else:
            asked = _("What is `{code}`?", code=self.code)
        return _("{when}: {question}", when=self.when, question=asked) if self.when else asked

    def verdict(self, guess: Any) -> str:
        values = {"code": self.code, "value": shown(self.value), "guess": shown(guess)}
        if same(guess, self.value):
            return "✓ " + _("Right: `{code}` is `{value}`.", **values)
        if self.is_answered_by(guess):
            return "✓ " + _("`{guess}` is close: `{code}` is `{value}`.", **values)
        return "✗ " + _("You predicted `{guess}`, but `{code}` is `{value}`.", **values)


class Prediction(PracticeWidget):
    """What `predict` returns."""

    def __init__(self, questions: Sequence[HiddenValue]) -> None:
        super().__init__(_("[{question} Run this cell to answer.]", question=str(questions[0])))
        self._questions = questions
        self._guesses: list[Any] = []
        self._clicked: datetime | None = None
        self._so_far, self._asked = widgets.HTML(), widgets.HTML()
        self._box = text_box("").add_class("bj-unlabelled")
        self._check = self._button(_("Check"), self._take_typed)
        self._true = self._button("True", lambda: self._take_chosen(True))
        self._false = self._button("False", lambda: self._take_chosen(False))
        self._again = self._button(_("Start again"), self._start_again)
        self._controls = [self._box, self._check, self._true, self._false, self._again]
        self.children = [self._so_far, self._status, self._asked, widgets.HBox(self._controls)]
        self._repaint()

    @property
    def _question(self) -> HiddenValue | None:
        return next(iter(self._questions[len(self._guesses) :]), None)

    def _take_typed(self) -> None:
        if not self._question:
            return
        try:
            self._guesses.append(typed_value(self._box.value, self._question.value))
        except ValueError as error:
            self._say(str(error))
        else:
            focus(self._repaint())

    def _take_chosen(self, guess: bool) -> None:
        is_asked = self._question and isinstance(self._question.value, bool)
        if is_asked and not is_double_click(time_of_click(), self._clicked):
            self._guesses.append(guess)
            self._clicked = time_of_click()
            focus(self._repaint())

    def _start_again(self) -> None:
        if not is_double_click(time_of_click(), self._clicked):
            self._guesses.clear()
            focus(self._repaint())

    def _repaint(self) -> widgets.DOMWidget:
        """Returns the control to go on with."""
        question = self._question
        if question is None:
            wanted = [self._again]
        elif isinstance(question.value, bool):
            wanted = [self._true, self._false]
        else:
            wanted = [self._box, self._check]
        for control in self._controls:
            show(control, control in wanted)
        asked = str(question or "")
        self._box.value, self._box.description = "", asked.replace("`", "")
        self._asked.value = tag("strong", paragraphs(asked))
        self._so_far.value = join([STYLE, self._answered()])
        news: list[Words] = []
        if self._guesses:
            latest = self._questions[len(self._guesses) - 1]
            news = [latest.verdict(self._guesses[-1]), latest.why]
            news.append(spoken_only(self._box.description) if question else self._ending())
        self._say(*news)
        return wanted[0]

    def _answered(self) -> Markup:
        """All but the latest, which is the news."""
        earlier = zip(self._questions, self._guesses[:-1], strict=False)
        return join(paragraphs(question.verdict(guess)) for question, guess in earlier)

    def _ending(self) -> Markup:
        return tag("style", onload=UNFOLD)


class LoopTable(Prediction):
    """What `predict_loop` returns. A row appears when its turn comes, so the end stays unknown."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._columns = [*loop.names, *([loop.test] if loop.test else [])]
        # By row and column. The values before the loop are given, and its first test is asked.
        self._cells = {
            (row, code): HiddenValue(code, turn.values[code], 0, _when(row), _why(turn, code))
            for row, turn in enumerate(loop.turns)
            for code in self._columns
            if code in turn.values and (row or code == loop.test)
        }
        super().__init__(list(self._cells.values()))

    def _answered(self) -> Markup:
        places = list(self._cells)
        last_row, _code = places[min(len(self._guesses), len(places) - 1)]
        heads = [tag("th", code, scope="col") for code in self._columns]
        rows = [
            tag(
                "tr",
                tag("th", _when(row), scope="row"),
                *(self._cell(row, code) for code in self._columns),
            )
            for row in range(last_row + 1)
        ]
        head = tag("thead", tag("tr", tag("td"), *heads))
        code = numbered(self._loop.source, self._loop.first_line)
        table = tag("table", head, tag("tbody", *rows))
        call = paragraphs(_("Follow the loop of `{call}`.", call=self._loop.call))
        return join([call, tag("div", code, table, class_="bj-beside-code")])

    def _cell(self, row: int, code: str) -> Markup:
        values = self._loop.turns[row].values
        if (row, code) not in self._cells:
            return tag("td", shown(values[code]) if code in values else "")
        number = list(self._cells).index((row, code))
        if number >= len(self._guesses):
            return tag("td", "?", class_="bj-asked") if number == len(self._guesses) else tag("td")
        is_right = self._questions[number].is_answered_by(self._guesses[number])
        return tag("td", shown(values[code]), " ✓" if is_right else " ✗")

    def _ending(self) -> Markup:
        loop = self._loop
        returned = _("`{name}` returns {value}.", name=loop.call, value=shown(loop.returned))
        return join([paragraphs(returned), super()._ending()])


def _when(row: int) -> str:
    return _("After turn {number}", number=row) if row else _("Before the loop")


def _why(turn: Turn, code: str) -> str:
    if code in turn.changed_at:
        return _("It was last changed by line {line}.", line=turn.changed_at[code])
    if code != turn.test:
        return _("This turn has not changed it.")
    return _("So the loop goes on.") if turn.values[code] else _("So the loop ends.")
