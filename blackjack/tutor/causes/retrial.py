"""Tries a judge's cases again, on the answer as it stands with or without an edit."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from blackjack.tutor import state
from blackjack.tutor.errors import is_meant
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.mistake import NotYet, Part
from blackjack.tutor.request import Draws
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import attributes_of

HOLDS = 1_000_000  # how far a case gets that passes: further than any that fails
ONE_MOVE = 2  # of a judge's progress. To get as far without an error counts 1 more.
STEPS_OF_CALL = 12_000  # an edit often makes a loop endless, so it gets fewer than in a check
WORK_OF_STEP = 2  # a line often calls a stand-in or prints
WORK_OF_SLOW_CALL = 600_000
WORK_OF_SURVEY = 150_000
# How an edit of a random answer is tried first: the cheapest of these ways that shows the fault.
FIRST_DRAWS = (Draws(0.03), Draws(0.03, True), Draws(0.15), Draws(0.15, True), Draws(1))
STEPS_WITH_VALUES = 400

Line = tuple[str, int]  # a file and a line of it


@dataclass(frozen=True)
class CaseRun:
    """How one case went."""

    case: Part
    reach: int  # the judge's measure of progress, or HOLDS
    work: int
    is_endless: bool = False


@dataclass
class Trace:
    """What one case has shown of the code."""

    steps: int = 0
    lines: dict[Line, int] = field(default_factory=dict)  # each with the last step that ran it
    types: dict[str, set[type]] = field(default_factory=lambda: defaultdict(set))
    values: dict[str, Any] = field(default_factory=dict)  # the last of each variable
    gave_none: set[str] = field(default_factory=set)  # functions
    error: BaseException | None = None  # the latest, if no line has run since

    def observe(self, frame: FrameType, event: str, argument: Any) -> None:
        self.steps += 1
        if event == "line":
            self.lines[frame.f_code.co_filename, frame.f_lineno] = self.steps
            self.error = None
        elif event == "exception" and argument[0] not in (StopIteration, GeneratorExit):
            self.error = argument[1]
        elif event == "return" and argument is None:
            self.gave_none.add(frame.f_code.co_name)
        if self.steps < STEPS_WITH_VALUES:
            variables = dict(frame.f_locals)
            attributes = attributes_of(variables.get("self")) or {}
            variables |= {f"self.{name}": value for name, value in attributes.items()}
            self.values |= variables
            for name, value in variables.items():
                self.types[name].add(type(value))


class _Enough(BaseException):
    """Ends a judge early."""


class Retrial:
    """It counts its work in steps, so that a search finds the same on every computer."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._whole = Part(lambda: trial.exercise.judge(trial), state.SEED)
        self._refusals: list[Part] = []  # cases that have refused an edit refuse most others
        self.extra_work = 0
        showing = (d for d in FIRST_DRAWS[:-1] if self._problem_in(self._whole, d))
        self._draws = next(showing, FIRST_DRAWS[-1]) if trial.draws_made else FIRST_DRAWS[0]
        self.extra_work -= self.work

    @property
    def work(self) -> int:
        trial = self._trial
        return WORK_OF_STEP * trial.stage.guard.steps + trial.work + self.extra_work

    def outcome(self, case: Part, steps: int = STEPS_OF_CALL) -> CaseRun:
        before = self.work
        with self._trial.stage.guard.limited(steps=steps):
            problem = self._problem_in(case)
        return _outcome(case, problem, self.work - before)

    def first_failure(self) -> CaseRun | None:
        """A case that fails by itself, or else the whole judge as one case."""
        if not (problem := self._problem_in(self._whole)):
            return None
        alone = problem.retest and self.outcome(problem.retest)
        return alone if alone and alone.reach < HOLDS else _outcome(self._whole, problem, 0)

    def passes(self) -> bool:
        """Does the whole check pass?"""
        if any(map(self._problem_in, self._refusals)):
            return False
        if problem := self._problem_in(self._whole):
            self._refusals[:] = filter(None, [problem.retest, *self._refusals[:3]])
            return False
        # Only a judge that counts draws does more at its full effort.
        return not (
            self._trial.draws_made and self._problem_in(self._whole, replace(self._draws, share=1))
        )

    def survey(self, steps: int) -> list[CaseRun]:
        """Every case, failing or not, as far as there is time."""
        outcomes: list[CaseRun] = []
        marks = [self.work]

        def note(case: Part) -> None:
            marks.append(self.work)
            outcomes.append(_outcome(case, case.problem, marks[-1] - marks[-2]))
            self._trial.variables.restore()
            if marks[-1] - marks[0] > WORK_OF_SURVEY:
                raise _Enough

        with self._trial.noting_parts(note), suppress(_Enough):
            self.outcome(self._whole, steps)
        return outcomes

    def trace(self, case: Part) -> Trace:
        trace = Trace()
        with self._observing(trace.observe):
            self.outcome(case, STEPS_OF_CALL // 4)
        return trace

    def crashes(self, case: Part) -> bool:
        """Where an error is due, a senseless edit may happen to cause one without a `raise`."""
        judge = self._trial.exercise.judge
        error = self.trace(case).error if isinstance(judge, Comparison) and judge.raises else None
        return error is not None and not is_meant(error)

    def never_runs(self, lines: set[Line]) -> bool:
        """Is one of these lines reached by no case?"""
        unseen = set(lines)

        def observe(frame: FrameType, event: str, argument: Any) -> None:
            unseen.discard((frame.f_code.co_filename, frame.f_lineno))

        def note(case: Part) -> None:
            if not unseen:
                raise _Enough

        with self._observing(observe), self._trial.noting_parts(note), suppress(_Enough):
            self._problem_in(self._whole)
        return bool(unseen)

    @contextmanager
    def _observing(self, observer: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
        self._trial.stage.guard.observer = observer
        try:
            yield
        finally:
            self._trial.stage.guard.observer = None

    def _problem_in(self, case: Part, draws: Draws | None = None) -> NotYet | None:
        trial = self._trial
        trial.start_again(case.seed)
        try:
            with trial.requesting(draws=draws or self._draws):
                case.test()
        except NotYet as problem:
            self.extra_work += WORK_OF_SLOW_CALL * trial.stage.guard.had_slow_lines
            return problem
        except Exception:  # edited code can give a judge what no student would
            return NotYet()
        return None


def _outcome(case: Part, problem: NotYet | None, work: int) -> CaseRun:
    if problem is None:
        return CaseRun(case, HOLDS, work)
    reach = ONE_MOVE * problem.progress + (problem.error is None)
    return CaseRun(case, reach, work, problem.stopped_for == "loop")
