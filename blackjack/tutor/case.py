"""One call of an answer, kept as data so that it can be made again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from blackjack.words import Words


@dataclass(frozen=True)
class Case:
    text: Words  # the call, as the student reads it
    arguments: tuple[Any, ...] = ()  # as they were before the call
    cards: tuple[Any, ...] = ()
    typed: tuple[str, ...] = ()
    seed: int = 0  # the state of `random` is made from it just before the call
    before: tuple["Case", ...] = ()  # earlier calls, if it goes wrong only after them
    outcome: list[Any] = field(default_factory=list, repr=False)  # what it returned, once it has
    # How to make the call, given the case and its arguments. None calls the answer itself.
    perform: Callable[..., Any] | None = field(default=None, repr=False)
