"""What a check says, as plain text and as HTML.

The HTML uses only `style` attributes, which survive in an untrusted notebook, and it sets no
text colour, so that it reads in the light and the dark theme.
"""

from dataclasses import asdict, dataclass, field
from typing import Any

from blackjack.markup import Html, join, tag
from blackjack.words import Words, from_data, to_data

PASSED, NOT_YET, NOT_STARTED = "passed", "not yet", "not started"
SIGNS = {PASSED: "✓", NOT_YET: "✗", NOT_STARTED: "○"}
COLOURS = {PASSED: "#009E73", NOT_YET: "#D55E00", NOT_STARTED: "#888888"}


@dataclass(frozen=True)
class Bar:
    """One row of the picture of seen against expected."""

    label: str
    seen: int
    expected: float
    remark: str


@dataclass(frozen=True)
class Failure:
    """Why an answer is not right yet."""

    mistake: str = ""  # the id of the cause, if one is known
    title: Words = ""  # the cause in a few words
    advice: Words = ""
    call: str = ""
    expected: str = ""
    got: str = ""
    picture: tuple[Bar, ...] = ()

    def facts(self) -> list[tuple[str, str]]:
        rows = [("Call", self.call), ("Expected", self.expected), ("Got", self.got)]
        return [(label, text) for label, text in rows if text]


@dataclass(frozen=True, repr=False)
class Result:
    """The answer of `check`. It is true when the check has passed."""

    name: str
    state: str
    failure: Failure = field(default_factory=Failure)
    remarks: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.state == PASSED

    def to_data(self) -> dict[str, Any]:
        """As JSON can keep it. The words are still untranslated."""
        data = asdict(self)
        data["failure"] |= {key: to_data(getattr(self.failure, key)) for key in ("title", "advice")}
        return data

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Result":
        failure = {key: from_data(value) for key, value in data["failure"].items()}
        failure["picture"] = tuple(Bar(**bar) for bar in failure["picture"])
        return Result(data["name"], data["state"], Failure(**failure), tuple(data["remarks"]))

    def __bool__(self) -> bool:
        return self.passed

    @property
    def message(self) -> str:
        lines = [self._headline()]
        lines += [f"  {label + ':':<9} {text}" for label, text in self.failure.facts()]
        lines += [str(self.failure.advice), *_text_picture(self.failure.picture), *self._closing()]
        return "\n".join(line for line in lines if line)

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return str(self.html())

    def html(self, in_notebook: bool = True) -> Html:
        cell = "padding:1px 10px 1px 0;text-align:left;vertical-align:top"
        facts = [
            tag("div", tag("b", f"{label}: "), tag("span", text, style=_CODE), style=cell)
            for label, text in self.failure.facts()
        ]
        closing = self._closing() if in_notebook else self.remarks
        return framed(
            COLOURS[self.state],
            tag("b", f"{SIGNS[self.state]} {self._headline()}"),
            *facts,
            paragraphs(str(self.failure.advice)),
            _html_picture(self.failure.picture),
            *map(paragraphs, closing),
        )

    def _headline(self) -> str:
        mistake = f" ({self.failure.title})" if self.failure.title else ""
        return f"{self.name}: {self.state}{mistake}"

    def _closing(self) -> list[str]:
        if self.state == NOT_STARTED:
            return ["Write your code, run its cell until it shows no error, then check again."]
        offer = [] if self.passed else [f'Stuck? Run hint("{self.name}") in a new cell.']
        return [*self.remarks, *offer]


_CODE = "font-family:monospace;white-space:pre-wrap"


def framed(colour: str, *content: str) -> Html:
    style = f"border-left:5px solid {colour};padding:4px 12px;line-height:1.5"
    return tag("div", *content, style=style)


def paragraphs(text: str) -> Html:
    """A line each. Indented lines, and words between backticks, are code."""
    lines = []
    for line in text.splitlines():
        if line.startswith("    "):
            lines.append(tag("div", line, style=_CODE))
        else:
            pieces = enumerate(line.split("`"))
            marked = (tag("span", piece, style=_CODE) if n % 2 else piece for n, piece in pieces)
            lines.append(tag("div", *marked))
    return tag("div", *lines, style="margin-top:4px") if lines else Html("")


def _longest(picture: tuple[Bar, ...]) -> float:
    return max((max(bar.seen, bar.expected) for bar in picture), default=1)


def _text_picture(picture: tuple[Bar, ...]) -> list[str]:
    lines = ["  (# is how often it came, | is where the bar should end)"] if picture else []
    for bar in picture:
        seen, expected = (round(24 * n / _longest(picture)) for n in (bar.seen, bar.expected))
        marks = list(("#" * seen).ljust(25))
        marks[expected] = "|"
        numbers = f"{bar.seen} of {bar.expected:.0f} expected"
        lines.append(f"  {bar.label:>9} {''.join(marks)} {numbers}  {bar.remark}".rstrip())
    return lines


def _html_picture(picture: tuple[Bar, ...]) -> Html:
    def strip(count: float, height: int, colour: str) -> Html:
        width = round(180 * count / _longest(picture))
        return tag("div", style=f"width:{width}px;height:{height}px;background-color:{colour}")

    def cell(*content: str, align: str = "right") -> Html:
        return tag("td", *content, style=f"padding:0 8px;text-align:{align}")

    head = tag("tr", cell(), cell("thick: seen, thin: expected"), cell("seen"), cell("expected"))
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
    return tag("table", head, join(rows), style="margin:6px 0") if picture else Html("")
