"""Tells the student's code from everybody else's, and names a line of it."""

import dis
import linecache
import site
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType, TracebackType

from blackjack.words import Text

_NOT_THEIRS = [
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    site.getusersitepackages(),  # None in a browser
    str(Path(dis.__file__).parent),
]


@lru_cache(maxsize=4096)
def is_students(filename: str) -> bool:
    """Is this file neither the kit, nor Python's own, nor an installed library?"""
    return not filename.startswith("<frozen") and not any(
        Path(filename).is_relative_to(folder) for folder in _NOT_THEIRS if folder
    )


def students_steps(error: BaseException | None) -> list[TracebackType]:
    """The lines that the student wrote among those of an error's traceback, the deepest last."""
    steps, step = [], error.__traceback__ if error else None
    while step:
        # A compiled library gives its lines no full path, so only its module's file tells.
        module_file = str(step.tb_frame.f_globals.get("__file__", ""))
        if is_students(step.tb_frame.f_code.co_filename) and is_students(module_file):
            steps.append(step)
        step = step.tb_next
    # `eval` and `@dataclass` run lines that stand in no cell. The student's is the one that called.
    return [step for step in steps if Place.at(step).text] or steps


def raised_by_student(error: BaseException | None) -> TracebackType | None:
    """The traceback's last step, if the error began in a line of the student's."""
    return next((step for step in students_steps(error) if not step.tb_next), None)


@dataclass(frozen=True)
class Place:
    """A line of the student's code. It is counted from the top of its cell."""

    function: str
    line: int
    file: str

    @staticmethod
    def of(code: CodeType, line: int) -> "Place":
        """A comprehension or a lambda goes by the name of the function around it."""
        names = [name for name in code.co_qualname.split(".") if name.isidentifier()]
        return Place(names[-1] if names else code.co_name, line, code.co_filename)

    @staticmethod
    def at(step: TracebackType) -> "Place":
        return Place.of(step.tb_frame.f_code, step.tb_lineno or 0)

    @staticmethod
    def now() -> "Place | None":
        """The student's line that is running, or that has called the kit."""
        frame: FrameType | None = sys._getframe()
        while frame and not is_students(frame.f_code.co_filename):
            frame = frame.f_back
        return Place.of(frame.f_code, frame.f_lineno) if frame else None

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    def words(self) -> Text:
        """One sentence, and the line itself beneath it."""
        quote = f"\n    {self.text}" if self.text else ""
        if self.function == "<module>":
            return Text("It was at line {line} of the cell:{quote}", line=self.line, quote=quote)
        return Text(
            "It was at line {line} of its cell, in {function}:{quote}",
            line=self.line,
            function=self.function,
            quote=quote,
        )

    def __str__(self) -> str:
        return str(self.words())


def at_lines(places: Sequence[Place]) -> Text:
    """What stands before a sentence about these lines."""
    first = places[0]
    if len(places) == 1:
        return Text("Line {line} of `{function}`:", line=first.line, function=first.function)
    lines = ", ".join(str(line) for line in sorted(place.line for place in places))
    return Text("Lines {lines}:", lines=lines)


def after_line(place: Place, outside: int) -> Text:
    if outside:
        return Text(
            "After line {line} of `{function}`, outside the block of line {head}:",
            line=place.line,
            function=place.function,
            head=outside,
        )
    return Text("After line {line} of `{function}`:", line=place.line, function=place.function)


def showed_at(place: Place) -> Text:
    return Text(
        "It showed at line {line} of `{function}`.", line=place.line, function=place.function
    )
