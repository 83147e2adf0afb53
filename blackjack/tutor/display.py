"""A check's result as plain text and as HTML.

The HTML uses only `style` attributes, which survive in an untrusted notebook, and it sets no
text colour, so that it reads in the light and the dark theme.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from blackjack.markup import join, tag
from blackjack.words import Text, Words, _

if TYPE_CHECKING:
    from blackjack.tutor.result import Failure, Result

PASSED, NOT_YET, NOT_STARTED = "passed", "not yet", "not started"
STATES = {PASSED: Text("passed"), NOT_YET: Text("not yet"), NOT_STARTED: Text("not started")}
SIGNS = {PASSED: "✓", NOT_YET: "✗", NOT_STARTED: "○"}
COLOURS = {PASSED: "#009E73", NOT_YET: "#D55E00", NOT_STARTED: "#888888"}
_CODE = "font-family:monospace;white-space:pre-wrap"


@dataclass(frozen=True)
class Bar:
    """One row of the picture of seen against expected."""

    label: str
    seen: int
    expected: float
    remark: Words


@dataclass(frozen=True)
class Milestone:
    """One stage of a big task. Its state is NOT_STARTED if it could not be tried by itself."""

    name: Words
    state: str


@dataclass(frozen=True)
class CodeLine:
    number: int
    source: str
    ran: bool = False
    notes: tuple[Words, ...] = ()  # what it tested, set or returned
    marked: bool = False
    folded: bool = False


def as_text(result: "Result") -> str:
    failure = result.failure
    happened, cause, details = _finding(failure)
    lines: list[Words] = [_headline(result), happened, cause, *_text_lines(_marked(failure))]
    lines += [*details, *(f"  {label:<9} {text}" for label, text in _facts(failure))]
    lines += [_text_stages(failure.stages), *_text_picture(failure.picture)]
    lines += [*_text_code(failure.code), *_closing(result)]
    return "\n".join(str(line) for line in lines if line)


def as_html(result: "Result", in_notebook: bool) -> Markup:
    failure = result.failure
    happened, cause, details = _finding(failure)
    facts = [
        tag("div", tag("b", label), " ", tag("span", text, style=_CODE))
        for label, text in _facts(failure)
    ]
    closing = _closing(result) if in_notebook else [*result.warnings, *result.remarks]
    return framed(
        COLOURS[result.state],
        tag("b", f"{SIGNS[result.state]} {_headline(result)}"),
        paragraphs(happened),
        tag("div", paragraphs(cause), style="font-weight:bold" * bool(failure.cause))
        if cause
        else "",
        _html_lines(_marked(failure)),
        *map(paragraphs, details),
        *facts,
        _html_stages(failure.stages),
        _html_picture(failure.picture),
        _html_code(failure.code),
        *map(paragraphs, closing),
    )


def _finding(failure: "Failure") -> tuple[str, str, list[Words]]:
    """A line on what happened, a line on where and why, and what else there is to say."""
    happened, _end, more = str(failure.happened).partition("\n")
    if not happened and _gives_a_value(failure):
        happened = _(
            "`{call}` gives `{got}`, but should give `{expected}`.",
            call=failure.call,
            got=failure.got,
            expected=failure.expected,
        )
    elif not happened and failure.expected and failure.got:
        opening = f"{failure.call}. " if _has_short_call(failure) else ""
        happened = opening + _(
            "Expected: {expected}. Got: {got}.", expected=failure.expected, got=failure.got
        )
    cause = f"{failure.where} {failure.cause or failure.advice}".strip()
    return happened, cause, [failure.proof, failure.advice if failure.cause else "", more]


def _gives_a_value(failure: "Failure") -> bool:
    """Code and values are plain strings, and words about them are not."""
    facts = (failure.call, failure.expected, failure.got)
    return all(each and isinstance(each, str) for each in facts)


def _has_short_call(failure: "Failure") -> bool:
    return bool(failure.call) and len(f"{failure.call}{failure.expected}{failure.got}") <= 90


def _marked(failure: "Failure") -> list[CodeLine]:
    return [replace(line, source=line.source.strip()) for line in failure.code if line.marked]


def framed(colour: str, *content: Words) -> Markup:
    style = f"border-left:5px solid {colour};padding:4px 12px;line-height:1.5"
    return tag("div", *content, style=style)


def paragraphs(text: Words) -> Markup:
    """A line each. Indented lines, and words between backticks, are code."""
    lines = []
    for line in str(text).splitlines():
        if line.startswith("    "):
            lines.append(tag("div", line, style=_CODE))
        else:
            pieces = enumerate(line.split("`"))
            marked = (tag("span", piece, style=_CODE) if n % 2 else piece for n, piece in pieces)
            lines.append(tag("div", *marked))
    return tag("div", *lines, style="margin-top:4px") if lines else Markup("")


def _headline(result: "Result") -> str:
    title = f" ({result.failure.title})" if result.failure.title else ""
    return f"{result.name}: {STATES[result.state]}{title}"


def _facts(failure: "Failure") -> list[tuple[str, Words]]:
    rows = [
        (_("Call:"), failure.call),
        (_("Expected:"), failure.expected),
        (_("Got:"), failure.got),
    ]
    if not str(failure.happened) and failure.expected and failure.got:
        rows = [] if _gives_a_value(failure) or _has_short_call(failure) else rows[:1]
    return [(label, text) for label, text in rows if text]


def _closing(result: "Result") -> list[Words]:
    lines = [*result.warnings, *result.remarks]
    if result.state == NOT_STARTED and not lines:
        return [_("Write your code, run its cell until it shows no error, then check again.")]
    if result.state != NOT_YET:
        return lines
    hint, replay = f'hint("{result.name}")', f"replay({result.name})"
    if not result.failure.code:
        return lines  # the slip is not in the answer itself
    if not any(line.ran for line in result.failure.code):
        return [*lines, _("Stuck? Run `{hint}` in a new cell.", hint=hint)]
    offer = _(
        "To watch this call step by step, run `{replay}` in a new cell. For a hint: `{hint}`.",
        replay=replay,
        hint=hint,
    )
    return [*lines, offer]


def _text_stages(stages: Sequence[Milestone]) -> str:
    marks = {PASSED: "[ok]", NOT_YET: "[x]", NOT_STARTED: "[?]"}
    return "".join(f"  {marks[stage.state]} {stage.name}" for stage in stages)


def _html_stages(stages: Sequence[Milestone]) -> Markup:
    look = (
        "display:inline-block;margin:4px 6px 0 0;padding:0 8px;border-radius:10px;border:2px solid "
    )
    chips = [
        tag("span", f"{SIGNS[stage.state]} {stage.name}", style=look + COLOURS[stage.state])
        for stage in stages
    ]
    return tag("div", *chips) if chips else Markup("")


def _notes(line: CodeLine) -> str:
    return "; ".join(map(str, line.notes))


def _unfolded(code: Sequence[CodeLine]) -> list[CodeLine]:
    """With three dots for each run of folded lines."""
    runs = groupby(code, key=lambda line: line.folded)
    return [line for folded, run in runs for line in ([CodeLine(0, "...")] if folded else run)]


def _text_code(code: Sequence[CodeLine]) -> list[str]:
    ran = any(line.ran for line in code)
    title = _("What your code did (* marks a line that ran):") if ran else _("The code checked:")
    return [title, *_text_lines(_unfolded(code))] if code else []


def _text_lines(code: Sequence[CodeLine]) -> Iterator[str]:
    width = min(44, max((len(line.source) for line in code), default=0))
    for line in code:
        sign = ">" if line.marked else "*" if line.ran else " "
        note = f"  # {_notes(line)}" if line.notes else ""
        yield f"  {sign} {line.number or '':>2} {line.source:<{width}}{note}".rstrip()


def _html_code(code: Sequence[CodeLine]) -> Markup:
    ran = any(line.ran for line in code)
    title = _("What your code did (pale lines did not run):") if ran else _("The code checked:")
    summary = tag("summary", title, style="cursor:pointer;padding:6px 0;display:list-item")
    return tag("details", summary, _html_lines(code, ran)) if code else Markup("")


def _html_lines(code: Sequence[CodeLine], ran: bool = False) -> Markup:
    frame = "margin:2px 0;padding:4px 0;background-color:rgba(128,128,128,0.1)"
    lines = [_html_line(line, ran and not line.ran) for line in code]
    return tag("div", *lines, style=frame) if lines else Markup("")


def _html_line(line: CodeLine, pale: bool) -> Markup:
    look = "background-color:rgba(213,94,0,0.22)" if line.marked else "opacity:0.55" * pale
    source = f"{'▶' if line.marked else ' '}{line.number or '':>3}  {line.source}"
    note = "display:inline-block;margin-left:2.5em;padding:0 6px;border-radius:6px;"
    note += "background-color:rgba(43,140,202,0.2)"
    notes = tag("span", _notes(line), style=note) if line.notes else ""
    return tag("div", tag("span", source, style=_CODE), notes, style=look)


def _longest(picture: Sequence[Bar]) -> float:
    return max((max(bar.seen, bar.expected) for bar in picture), default=1)


def _text_picture(picture: Sequence[Bar]) -> list[str]:
    lines = ["  " + _("(# is how often it came, | is where the bar should end)")] if picture else []
    for bar in picture:
        seen, expected = (round(24 * n / _longest(picture)) for n in (bar.seen, bar.expected))
        marks = list(("#" * seen).ljust(25))
        marks[expected] = "|"
        numbers = _("{seen} of {expected} expected", seen=bar.seen, expected=round(bar.expected))
        lines.append(f"  {bar.label:>9} {''.join(marks)} {numbers}  {bar.remark}".rstrip())
    return lines


def _html_picture(picture: Sequence[Bar]) -> Markup:
    def strip(count: float, height: int, colour: str) -> Markup:
        width = round(140 * count / _longest(picture))
        return tag("div", style=f"width:{width}px;height:{height}px;background-color:{colour}")

    def cell(*content: Words, align: str = "right") -> Markup:
        return tag("td", *content, style=f"padding:0 6px;text-align:{align}")

    titles = ("", _("thick: seen, thin: expected"), _("times seen"), _("times expected"))
    rows = [
        tag(
            "tr",
            cell(bar.label),
            cell(
                strip(bar.seen, 8, "#E69F00" if bar.remark else "#2B8CCA"),
                strip(bar.expected, 3, "#888888"),
            ),
            cell(str(bar.seen)),
            cell(f"{bar.expected:.0f}"),
            cell(bar.remark, align="left"),
        )
        for bar in picture
    ]
    head = tag("tr", *map(cell, titles))
    return tag("table", head, join(rows), style="margin:6px 0") if picture else Markup("")
