"""A course as one value: its tasks, their points, and where its notebooks are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from blackjack.course.by_hand import HandItem, items_of
from blackjack.course.material import SETTINGS
from blackjack.tutor import checking
from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.practice import Practice
from blackjack.tutor.result import Result
from blackjack.words import ENGLISH, Text, Words, _

SHEET_FORMAT = 2  # of the sheets that are handed out now


@dataclass(frozen=True)
class Score:
    points: float = 0
    most: float = 0
    bonus: float = 0  # not part of the points
    most_bonus: float = 0

    @property
    def percent(self) -> float:
        return 100 * self.points / self.most if self.most else 0

    def __str__(self) -> str:
        if self.most_bonus:
            return _("{points:g} of {most:g}, bonus {bonus:g} of {most_bonus:g}", **vars(self))
        return _("{points:g} of {most:g}", points=self.points, most=self.most)


@dataclass(frozen=True)
class Subject:
    """What the kit's own sheets bring into a course. One without any has this, empty."""

    title: Words = field(default=Text("Learn Python"))
    # Their judges rely on each other, so they are all here, whichever sheets a course has kept.
    tasks: Tasks = field(default_factory=dict)
    names: Mapping[str, Any] = field(default_factory=dict)  # that their first cells may import
    fixed_words: frozenset[str] = frozenset()  # texts that code compares: never translated
    practice: Practice = field(default_factory=Practice)
    answer_files: tuple[Path, ...] = ()  # working answers that students can read, and so copy


@dataclass(frozen=True)
class Course:
    folder: Path  # holds notebooks/, and solutions/ or exercises/
    # By name, in the order of the sheets. One that is left out still stands in for other checks.
    known: Mapping[str, Exercise]
    title: str = ""
    language: str = ENGLISH
    points: Mapping[str, float] = field(default_factory=dict)
    left_out: frozenset[str] = frozenset()
    sandbox: bool = False  # is it marked in one, unless the command says otherwise?
    scale: Mapping[str, float] = field(default_factory=dict)  # each grade's lowest percentage
    by_hand: Mapping[str, HandItem] = field(default_factory=dict)  # as course.toml has them
    line_puzzles: bool = True  # is a task's puzzle offered as its last hint?
    subject: Subject = field(default_factory=Subject)

    @property
    def is_own(self) -> bool:
        """A teacher's, and not the one that comes with the kit."""
        return (self.folder / SETTINGS).exists()

    @property
    def heading(self) -> str:
        return self.title or str(self.subject.title)

    @property
    def tasks(self) -> dict[str, Exercise]:
        return {name: task for name, task in self.known.items() if name not in self.left_out}

    @cached_property
    def hand_items(self) -> dict[str, HandItem]:
        """All that the teacher marks by hand. It reads the solutions, and may raise ValueError."""
        return items_of(self)

    @property
    def sheets(self) -> list[int]:
        return sorted({task.sheet for task in self.tasks.values()})

    def tasks_of(self, sheet: int, format: int = SHEET_FORMAT) -> list[Exercise]:
        """A sheet of an older format keeps the tasks that it was handed out with."""
        return [
            task for task in self.tasks.values() if task.sheet == sheet and task.since <= format
        ]

    def worth(self, name: str) -> float:
        return self.points.get(name, 1)

    def points_of(self, sheet: int, format: int) -> dict[str, float]:
        """What each task of a sheet is worth."""
        return {task.name: self.worth(task.name) for task in self.tasks_of(sheet, format)}

    def earned(self, results: Iterable[Result]) -> dict[str, float]:
        return {result.name: self.worth(result.name) * result.passed for result in results}

    def score(self, earned: Mapping[str, float]) -> Score:
        """Add up the points earned, by task. Every task that is named counts towards the most."""
        tasks = [task for name, task in self.tasks.items() if name in earned]
        core = [task.name for task in tasks if not task.bonus]
        bonus = [task.name for task in tasks if task.bonus]
        return Score(
            points=sum(earned[name] for name in core),
            most=sum(map(self.worth, core)),
            bonus=sum(earned[name] for name in bonus),
            most_bonus=sum(map(self.worth, bonus)),
        )

    def grade(self, score: Score) -> str:
        """The best grade of the scale that this score reaches, or "" without a scale."""
        reached = [name for name, lowest in self.scale.items() if round(score.percent, 6) >= lowest]
        return max(reached, key=self.scale.__getitem__, default="")

    def around(self, name: str) -> Tasks:
        """The tasks that may stand in while this one is checked, and itself."""
        task = self.known[name]
        return {**self.subject.tasks, name: task} if task.module else self.known

    def verdict(self, name: str, answer: Any) -> Result:
        """Passed or not, without the search for a cause."""
        return checking.verdict(self.around(name), name, answer)

    def explained(self, name: str, answer: Any) -> Result:
        """The same verdict. A failure comes with its evidence, and its cause if one is proved."""
        return checking.explained(self.around(name), name, answer)

    def check(self, name: str, answer: Any) -> Result:
        """The same again. A pass also says which of the functions that it uses are still wrong."""
        return checking.check(self.around(name), name, answer)
