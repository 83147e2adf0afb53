"""Each step of a recorded call as HTML, and the whole call as plain text."""

import linecache

from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.tutor.causes.diagnosis import never_changing
from blackjack.tutor.display import paragraphs
from blackjack.tutor.evidence.listing import listing
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.exercise import Tasks
from blackjack.tutor.values import brief, shown
from blackjack.views.replay_values import Values
from blackjack.views.status import spoken_only
from blackjack.words import Words, _, _n

MOST_LINES = 22  # of code at a time
MOST_PRINTED = 4000  # characters


class Pages:
    def __init__(self, recording: Recording, stop: Words, tasks: Tasks) -> None:
        """`stop` says what has stopped the call, if anything has."""
        self.steps = recording.steps
        self._recording, self._stop = recording, str(stop)
        self._values = Values(recording, tasks)
        self._functions = {(step.file, step.span): _code_of(step) for step in self.steps}

    def heading(self) -> Markup:
        call, *script = str(self._recording.call).splitlines()
        title = tag("div", tag("strong", _("Call:")), " ", tag("span", call, class_="bj-mono"))
        endless = tag("div", paragraphs(self._endless()), class_="bj-box bj-notice")
        notes = paragraphs("\n".join(line.strip() for line in script))
        return tag("div", title, notes, endless if self._recording.loop else "", class_="bj-call")

    def status(self, number: int) -> Markup:
        """What comes next. A screen reader also gets what the page shows by its marks."""
        step, before = self.steps[number], self._before(number)
        count = _("Step {number} of {count}.", number=number + 1, count=len(self.steps))
        tested = self._tests(before) if before else ""
        changes = [
            _("{name} is now {value}.", name=name, value=brief(value))
            for name, value in step.variables.items()
            if not before
            or name not in before.variables
            or shown(before.variables[name]) != shown(value)
        ]
        printed = step.printed[len(self.steps[number - 1].printed) :] if number else ""
        source = self._functions[step.file, step.span].get(step.line, "")
        return join(
            [
                spoken_only(count, tested and f"{tested}.", *changes, printed[:200]),
                paragraphs(self._status(number)),
                spoken_only(source if step.kind == "line" else ""),
                spoken_only(self._ending() if step is self.steps[-1] else ""),
            ]
        )

    def page(self, number: int) -> Markup:
        step, before = self.steps[number], self._before(number)
        is_last = number == len(self.steps) - 1
        ending = self._ending() if is_last else ""
        code = [
            self._code(step, before),
            tag("div", paragraphs(ending), class_="bj-box bj-error") if ending else "",
            self._screen(step),
        ]
        return tag(
            "div",
            tag("div", *code, class_="bj-left"),
            tag("div", self._values.html(step, before), class_="bj-right"),
            class_="bj-step",
        )

    def as_text(self) -> str:
        count, last = len(self.steps), self.steps[-1]
        title = _n("Replay, {count} step:", "Replay, {count} steps:", count)
        lines = [f"{title} {self._recording.call}"]
        for line in listing(self._recording.trees, self._recording):
            notes = "  # " + "; ".join(map(str, line.notes)) if line.notes else ""
            lines.append(f"{line.number:>4}  {line.source}{notes}")
        lines += [self._endless(), self._ending() or _returns(last)]
        return "\n".join(filter(None, lines))

    def _before(self, number: int) -> Step | None:
        """The step before it in the same function."""
        call = self.steps[number].call
        return next((step for step in reversed(self.steps[:number]) if step.call == call), None)

    def _status(self, number: int) -> str:
        step = self.steps[number]
        if step.kind == "return":
            return _returns(step)
        if step.kind == "error":
            return _("An error ends `{name}` at line {line}.", name=step.function, line=step.line)
        if self._before(number) is None:
            return _("`{name}` starts. Line {line} runs next.", name=step.function, line=step.line)
        if number == len(self.steps) - 1:
            return _("The replay ends at line {line}.", line=step.line)
        return _("Line {line} runs next.", line=step.line)

    def _endless(self) -> str:
        if not (loop := self._recording.loop):
            return ""
        opening = _(
            "The loop at line {line} did not end. These are its first turns.", line=loop.line
        )
        return f"{opening}\n{never_changing(self._recording)}".strip()

    def _ending(self) -> str:
        if self._recording.is_cut and not self._recording.loop:
            cut = _("The call went on from here, but a replay has no room for more steps.")
            return f"{cut}\n{self._stop}".strip()
        return self._stop

    def _code(self, step: Step, before: Step | None) -> Markup:
        """All the functions that ran, if they fit. If not, the part that is running."""
        functions = self._functions
        if sum(map(len, functions.values())) > MOST_LINES:
            own = step.file, step.span
            functions = {own: _around(step.line, functions[own])}
        blocks = [
            tag(
                "div",
                *(self._line(number, text, step, before, key) for number, text in lines.items()),
            )
            for key, lines in functions.items()
        ]
        rows = min(max(map(len, self._functions.values())), MOST_LINES)
        return tag("div", *blocks, class_="bj-code", style=f"min-height:{20 * rows + 10}px")

    def _line(self, number: int, text: str, step: Step, before: Step | None, key: object) -> Markup:
        look, sign, note = "bj-line", "", ""
        if key == (step.file, step.span):
            if before and number == before.line:
                look, sign, note = "bj-line bj-ran", "·", self._tests(before)
            if number == step.line:
                look = "bj-line bj-failed" if step.kind == "error" else "bj-line bj-next"
                sign = {"line": "▸", "return": "↵", "error": "✗"}[step.kind]
        source = tag("span", text, tag("span", note, class_="bj-test") if note else "")
        return tag("div", tag("b", sign), tag("i", str(number)), source, class_=look)

    def _tests(self, step: Step) -> str:
        """What this step's line has tested, in the words of a failed check."""
        trees = self._recording.trees
        code = listing(trees, Recording("", [step], trees)) if step.kind == "line" else ()
        return "; ".join(str(note) for line in code for note in line.notes)

    def _screen(self, step: Step) -> Words:
        last = self.steps[-1]
        if not (last.printed or last.typed):
            return ""
        start = max(len(step.printed) - MOST_PRINTED, 0)
        parts: list[str] = ["...\n"] if start else []
        for end, answer in step.typed:
            if end >= start:
                typed = tag("div", _("typed: {answer}", answer=repr(answer)), class_="bj-typed")
                parts += [step.printed[start:end], typed]
                start = end
        printed = tag("div", *parts, step.printed[start:])
        text = tag("div", printed, class_="bj-screen", tabindex="0")  # so that keys can scroll it
        return tag("div", tag("strong", _("Printed so far")), text, class_="bj-box")


def _returns(step: Step) -> str:
    if step.function == "__init__":
        return _("`__init__` ends. The object is ready.")
    return _("`{name}` returns {value}.", name=step.function, value=brief(step.returned))


def _code_of(step: Step) -> dict[int, str]:
    """The function's lines, by number. Those of a method lose the class's indent."""
    lines = {n: linecache.getline(step.file, n).rstrip().expandtabs(4)[:200] for n in step.span}
    first = lines[step.span[0]]
    indent = first[: len(first) - len(first.lstrip())]
    return {number: text.removeprefix(indent) for number, text in lines.items()}


def _around(line: int, lines: dict[int, str]) -> dict[int, str]:
    """The `def` and the lines near this one. They move half a page at a time, to stay readable."""
    first, last, half = min(lines), max(lines), MOST_LINES // 2
    if len(lines) <= MOST_LINES:
        return lines
    start = first + max(line - first - half // 2, 0) // half * half
    start = min(start, last + 1 - MOST_LINES)
    near = {number: lines[number] for number in range(start, start + MOST_LINES)}
    if start > first:
        del near[start]
        near = {first: lines[first] + " ...", **near}
    return near
