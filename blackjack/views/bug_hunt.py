"""A faulty function: the student finds an input that shows the fault, and then mends it."""

import ipywidgets as widgets

from blackjack.markup import join, tag
from blackjack.tutor.display import paragraphs
from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.judges.values import same
from blackjack.tutor.practice import Bugs, Parameter
from blackjack.tutor.trying import check_source, function_in
from blackjack.tutor.values import copied, shown, shown_call
from blackjack.views.live_widget import focus
from blackjack.views.practice_widget import (
    STYLE,
    PracticeWidget,
    numbered,
    show,
    text_box,
    typed_value,
)
from blackjack.words import Words, _

MISSES_BEFORE_HELP = 3


class BugHunt(PracticeWidget):
    """What `find_the_bug` returns. What is mended here never reaches the notebook's names."""

    def __init__(self, bugs: Bugs, exercise: Exercise, tasks: Tasks, note: Words = "") -> None:
        super().__init__(
            _("[Find the bug in {name}. Run this cell to try it.]", name=exercise.name)
        )
        self._bugs, self._exercise, self._note = bugs, exercise, note
        self._tasks = {**tasks, exercise.name: exercise}
        self._sources = [source.strip() for source in bugs.sources.values()]
        self._number = 0
        self._heading = widgets.HTML()
        self._inputs = [text_box(name) for name in exercise.parameters]
        for box, parameter in zip(self._inputs, bugs.parameters, strict=True):
            if parameter.lengths:
                box.add_class("bj-long")
        self._expected = text_box(_("The right result"))
        try_it = self._button(_("Try this input"), self._try_input)
        self._finding = widgets.HBox([*self._inputs, self._expected, try_it])
        self._code = widgets.Textarea(description=_("Fix it here"), continuous_update=False)
        self._next = self._button(_("Another bug"), self._take_next)
        self._mending = widgets.HBox(
            [self._code, self._button(_("Check"), self._check), self._next]
        )
        self.children = [self._heading, self._finding, self._mending, self._status]
        self._present()

    @property
    def _source(self) -> str:
        return self._sources[self._number]

    def _present(self) -> None:
        self._misses = 0
        title = tag("strong", _("Find the bug"), f" ({self._number + 1}/{len(self._sources)})")
        asked = _("Find an input for which this version is wrong, and give the right result.")
        words = map(paragraphs, (self._note, self._bugs.rule, asked))
        self._heading.value = join([STYLE, title, *words, numbered(self._source)])
        for box, parameter in zip(self._inputs, self._bugs.parameters, strict=True):
            box.value = repr(parameter.example)
        self._expected.value = ""
        self._code.value, self._code.rows = self._source, self._source.count("\n") + 2
        show(self._finding, True)
        show(self._mending, False)
        show(self._next, False)
        self._say()

    def _take_next(self) -> None:
        if self._number + 1 < len(self._sources) and not self._next.layout.display:
            self._number += 1
            self._present()
            focus(self._inputs[0])

    def _try_input(self) -> None:
        try:
            arguments = list(map(_argument, self._inputs, self._bugs.parameters))
            right = self._exercise.right(*copied(arguments))
            if not self._expected.value.strip():
                raise ValueError(_("Give the right result too: what should the function return?"))
            expected = typed_value(self._expected.value, right)
        except ValueError as error:
            self._say(str(error))
            return
        name = self._exercise.name
        got = function_in(self._source, name)(*copied(arguments))
        call = shown_call(name, arguments)
        values = {"call": call, "expected": shown(expected), "got": shown(got)}
        if not same(expected, right):
            self._miss(_("By the rule above, `{call}` should not give `{expected}`.", **values))
        elif same(got, right):
            self._miss(
                _("`{call}` should give `{expected}`, and it does. Try another input.", **values)
            )
        else:
            found = _("Found: `{call}` gives `{got}`, but should give `{expected}`.", **values)
            self._say(f"✓ {found}", _("Now fix the function, and press Check."))
            show(self._finding, False)
            show(self._mending, True)
            focus(self._code)

    def _miss(self, reason: str) -> None:
        self._misses += 1
        tip = ""
        if self._misses >= MISSES_BEFORE_HELP:
            failure = check_source(self._tasks, self._exercise.name, self._source).failure
            tip = _("A tip: follow `{call}` line by line.", call=failure.call)
        self._say(f"✗ {reason}", tip)

    def _check(self) -> None:
        result = check_source(self._tasks, self._exercise.name, self._code.value)
        show(self._next, result.passed and self._number + 1 < len(self._sources))
        if result.passed:
            self._say("✓ " + _("Fixed: it passes the check."))
        else:
            self._say(result.html(in_notebook=False))


def _argument(box: widgets.Text, parameter: Parameter) -> object:
    try:
        value = typed_value(box.value, parameter.example)
    except ValueError:
        value = None
    if parameter.allows(value):
        return value
    limits = {"name": box.description, "low": parameter.numbers[0], "high": parameter.numbers[-1]}
    if not parameter.lengths:
        raise ValueError(_("`{name}` must be a whole number from {low} to {high}.", **limits))
    ends = dict.fromkeys((parameter.lengths[0], parameter.lengths[-1]))
    raise ValueError(
        _(
            "`{name}` must be a list of length {length}, with whole numbers from {low} to {high}.",
            length="–".join(map(str, ends)),
            **limits,
        )
    )
