"""What a course offers to practise on: faulty functions, and lines to put in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from blackjack.tutor.exercise import Exercise
from blackjack.words import Words


@dataclass(frozen=True)
class Parameter:
    """What a function may be given: one of these whole numbers or, with `lengths`, a list."""

    example: int | list[int]
    numbers: range
    lengths: range | None = None

    def allows(self, value: object) -> bool:
        if self.lengths is None:
            return self._is_number(value)
        if not isinstance(value, list):
            return False
        return len(value) in self.lengths and all(map(self._is_number, value))

    def _is_number(self, value: object) -> bool:
        return type(value) is int and value in self.numbers


@dataclass(frozen=True)
class Bugs:
    """Faulty versions of one function. Each is right for the parameters' examples."""

    rule: Words  # what the function should do
    parameters: tuple[Parameter, ...]
    sources: Mapping[str, str]  # by the id of the mistake
    neighbour: str = ""  # for a task: what is shown in its place until it is passed
    exercise: Exercise | None = None  # for a problem that is no task


@dataclass(frozen=True)
class LinePuzzle:
    lines: tuple[str, ...]  # of a right answer, below its `def`, without their indents
    extra: str  # does not belong


@dataclass(frozen=True)
class Practice:
    """By the function's name. A puzzle is made when asked for, in the language of the moment."""

    bugs: Mapping[str, Bugs] = field(default_factory=dict)
    puzzles: Mapping[str, Callable[[], LinePuzzle]] = field(default_factory=dict)
