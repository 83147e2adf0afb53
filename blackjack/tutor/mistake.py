"""A known mistake, and the exception with which a judge reports a wrong answer."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from blackjack.tutor.case import Case
from blackjack.tutor.places import Place
from blackjack.tutor.result import Failure
from blackjack.words import Text, Words


@dataclass(frozen=True)
class Mistake:
    """A judge sees only behaviour: its mistakes say what an answer does, not how it is written.

    `like` is a wrong solution: the answer agrees with it on every input.
    `when` gets a failing input, then what came. It must be true of the smallest, and of each
    other one true or None, which says that this input cannot tell.
    `id` stays the same in every language and wording. Without one, the name serves.
    """

    name: str
    advice: str
    like: Callable[..., Any] | None = None
    when: Callable[..., Any] | None = None
    id: str = ""
    values: dict[str, Any] = field(default_factory=dict, compare=False)

    def about(self, **values: Words | float) -> "Mistake":
        """With the gaps in its advice filled in."""
        return replace(self, values=values)

    def shown_by(self, **test: Callable[..., Any]) -> "Mistake":
        """The same mistake, with another `like` or `when`."""
        return replace(self, **test)  # type: ignore[arg-type]

    def fields(self) -> dict[str, Any]:
        """What a `Failure` keeps of it."""
        return {
            "mistake": self.id or self.name,
            "title": Text(self.name) if self.name else "",
            "advice": Text(self.advice, **self.values) if self.advice else "",
        }


@dataclass(frozen=True)
class Part:
    """One `require` of a judge, which can be run again by itself."""

    test: Callable[[], object]
    seed: int
    problem: "NotYet | None" = None  # None if it held


class NotYet(Exception):
    """Raised by a judge, with a `Mistake` or none, and the other fields of `Failure`.

    `happened` is one sentence on what the judge saw. Give a `cause` only if it is confirmed.
    `progress` counts what the call did rightly before it went wrong, such as its right moves. By
    that the search sees that an edit has mended one fault of two.
    """

    def __init__(
        self,
        mistake: Mistake | str | None = None,
        advice: str = "",
        *,
        case: Case | None = None,
        place: Place | None = None,
        progress: int = 0,
        **facts: Any,
    ) -> None:
        known = mistake if isinstance(mistake, Mistake) else Mistake(mistake or "", advice)
        self.failure = Failure(**(known.fields() | facts))
        self.case = case  # the call that shows it; None for the latest
        self.retest: Part | None = None  # the part of the judge that has failed
        self.error: BaseException | None = None  # what the call raised, if it did
        self.place = place  # the line that was running when it went wrong
        self.progress = progress
        self.needs_cause = True  # False where no edit of the code could say more

    @property
    def stopped_for(self) -> str:
        """The guard's reason, if it stopped the call."""
        return str(getattr(self.error, "reason", ""))

    def renamed(self, mistake: Mistake) -> "NotYet":
        """The same failure, now that the judge knows more about it."""
        return self.adding(**mistake.fields())

    def adding(self, **facts: Any) -> "NotYet":
        self.failure = replace(self.failure, **facts)
        return self
