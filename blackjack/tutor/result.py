"""What a check has found, as data. `display` turns it into text and HTML."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from markupsafe import Markup

from blackjack import words
from blackjack.tutor import display
from blackjack.tutor.display import NOT_STARTED, NOT_YET, PASSED, Bar, CodeLine, Milestone
from blackjack.words import Words

__all__ = ["NOT_STARTED", "NOT_YET", "PASSED", "Failure", "Result"]


@dataclass(frozen=True)
class Failure:
    """Why an answer is not right yet."""

    mistake: str = ""  # an id, if the mistake is a known one
    title: Words = ""
    advice: Words = ""
    call: Words = ""
    expected: Words = ""
    got: Words = ""
    happened: Words = ""  # what was seen. Its first line stands alone.
    where: Words = ""  # "Line 3:" before a cause, or a sentence on where it showed
    cause: Words = ""  # what has been proved about the code
    proof: Words = ""  # what a change there does to the check
    line: int | None = None  # the line of that cause or of an error, or the line before a gap
    picture: tuple[Bar, ...] = ()
    stages: tuple[Milestone, ...] = ()
    code: tuple[CodeLine, ...] = ()
    # The key of the task's file that alone keeps it from passing: may_change, prints, secret_inputs
    only_for: str = ""


@dataclass(frozen=True, repr=False)
class Result:
    """The answer of `check`. It is true when the check has passed."""

    name: str
    state: str
    failure: Failure = field(default_factory=Failure)
    remarks: tuple[Words, ...] = ()
    warnings: tuple[Words, ...] = ()  # about the sheet, so `progress` shows them too
    for_teacher: tuple[Words, ...] = ()  # what the check could not read, and has let pass

    @property
    def passed(self) -> bool:
        return self.state == PASSED

    @property
    def line(self) -> int | None:
        """The line that is proved to be at fault, or the line of an error, counted in its cell."""
        return self.failure.line

    @property
    def message(self) -> str:
        return display.as_text(self)

    def html(self, in_notebook: bool = True) -> Markup:
        return display.as_html(self, in_notebook)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return str(self.html())

    def to_data(self) -> dict[str, Any]:
        """As JSON can keep it, with the words still untranslated. Gradebooks hold this form."""
        return dict(_packed(self))

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Result":
        failure = _unpacked(data["failure"])
        for key, kind in (("picture", Bar), ("stages", Milestone), ("code", CodeLine)):
            failure[key] = tuple(kind(**each) for each in failure.get(key, ()))
        return Result(**_unpacked(data) | {"failure": Failure(**failure)})


def _packed(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: _packed(getattr(value, each.name)) for each in fields(value)}
    return list(map(_packed, value)) if isinstance(value, tuple) else words.to_data(value)


def _unpacked(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(_unpacked, data))
    if isinstance(data, dict) and not data.keys() & {"text", "lines"}:
        return {key: _unpacked(value) for key, value in data.items()}
    return words.from_data(data)
