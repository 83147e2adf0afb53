"""What the readers of the platforms share."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity
from blackjack.classroom.collecting.students import Student
from blackjack.words import Text

RECEIPT = Text("the platform's own record of the hand-in")


@dataclass(frozen=True)
class Owned:
    """Whose one file is."""

    file: File
    student: Student | None  # None for what the platform keeps beside the hand-ins
    folder: tuple[str, ...] = ()  # around the download, since several may lie side by side


@dataclass(frozen=True)
class Platform:
    id: str
    title: str
    read: Callable[[list[File]], list[Owned]]
    # From a heading and the rows below it: the people by row, or none if it is not its table.
    read_roster: Callable[[list[str], dict[int, list[str]]], dict[int, Identity]] | None = None


@dataclass(frozen=True)
class PathMatch:
    """A file in whose path a platform's pattern was found."""

    original: File
    depth: int
    found: re.Match[str]

    @property
    def folder(self) -> tuple[str, ...]:
        return self.original.path.parts[: self.depth]

    @property
    def file(self) -> File:
        """In a flat download, the student's own name for the file follows the pattern."""
        is_flat = self.depth == len(self.original.path.parts) - 1
        own_name = self.found.string[self.found.end() :] if is_flat else ""
        return replace(self.original, own_name=own_name)


def matches(pattern: re.Pattern[str], files: list[File]) -> Iterator[PathMatch]:
    for file in files:
        for depth, part in enumerate(file.path.parts):
            if found := pattern.match(part):
                yield PathMatch(file, depth, found)
                break
