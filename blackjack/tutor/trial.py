"""One trial of one answer: all that a judge can do with it."""

import ast
import copy
import operator
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from types import FunctionType
from typing import Any

from blackjack.tutor import state
from blackjack.tutor.case import Case
from blackjack.tutor.errors import problem_from
from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.guard import IN_BROWSER, unwatched
from blackjack.tutor.inspection import names_in, namespaces_of
from blackjack.tutor.mistake import Mistake, NotYet, Part
from blackjack.tutor.request import Goal, Request
from blackjack.tutor.source import tree_of
from blackjack.tutor.stage import Stage
from blackjack.tutor.stand_ins import StandIns
from blackjack.tutor.values import copied, shown_call
from blackjack.words import Words, _p, speaking

# For all the calls of one check. A right answer needs a fiftieth of either.
MOST_STEPS = 30_000_000
MOST_SECONDS = 100 if IN_BROWSER else 20  # of CPU time
WORK_OF_CALL, WORK_OF_DRAW = 80, 24
FIRST_DRAWS, FEWEST_DRAWS = 0.05, 20  # a share, and a count; docs/checker.md has the calculation

TOO_SLOW = Mistake(
    "too slow",
    "The check gave up. It calls your function many times, so look for work that one call does "
    "not need.",
    id="too-slow",
)


class Trial:
    def __init__(
        self,
        tasks: Tasks,
        exercise: Exercise,
        answer: Any,
        trusted: Collection[str] = (),
        request: Request | None = None,
    ) -> None:
        self.request = request or Request()
        self.tasks = tasks
        self.exercise = exercise
        self.answer = answer
        self.stage = Stage(namespaces_of(answer))
        self.stand_ins = StandIns(self.stage, tasks, exercise, answer, trusted)
        self.names_used = {name for each in self.stand_ins.functions for name in names_in(each)}
        self.remarks: list[Words] = []
        self.warnings: list[Words] = []
        self.for_teacher: list[Words] = []  # what the judge could not read, and has let pass
        self.cases: list[Case] = []  # every call so far, but for those of `repeat`
        self.work = 0  # beside the guard's steps, and in the same unit
        self._uses_numpy = not self.names_used.isdisjoint({"np", "numpy"})
        self.draws_made = 0  # by `repeat`
        self.words_typed: set[str] = set()  # those that depend on the language
        self._on_part: Callable[[Part], None] | None = None

    @property
    def explains(self) -> bool:
        """If not, a judge need not find out what happened."""
        return self.request.goal is Goal.EXPLAIN

    @property
    def is_edited(self) -> bool:
        return self.request.goal is Goal.TRY_EDIT

    @property
    def effort(self) -> float:
        """The share of its random draws that a judge makes."""
        return self.request.draws.share

    @contextmanager
    def requesting(self, **changes: Any) -> Iterator[None]:
        """With some fields of the request changed."""
        before, self.request = self.request, replace(self.request, **changes)
        try:
            yield
        finally:
            self.request = before

    @contextmanager
    def open(self) -> Iterator[None]:
        """Inside this block the answer can be called. Afterwards the kernel is as it was."""
        with self.stage.open():
            self.variables = state.keep_variables(self.stage, self.answer)
            state.keep_random_state(self.stage)
            self.stand_ins.place()
            if isinstance(self.exercise.right, FunctionType):
                self.stage.guard.forbid(self.exercise.right, "copied")
            self.start_again()
            yield

    def start_again(self, seed: int = state.SEED) -> None:
        """As if the answer had never been called. The next call gets this seed."""
        self.variables.restore()
        self.cases, self._seed = [], seed
        self.remarks.clear()
        self.for_teacher.clear()
        self.stand_ins.called.clear()

    @property
    def printed(self) -> str:
        """What the latest call has printed."""
        return self.stage.screen.text

    def trees(self) -> dict[ast.FunctionDef, str]:
        """The answer's functions and helpers, each with its file."""
        codes = [function.__code__ for function in self.stand_ins.functions]
        return {tree: code.co_filename for code in codes if (tree := tree_of(code))}

    def yes_and_no(self) -> tuple[str, str]:
        """What the player types for them."""
        self.words_typed.update(typed := yes_and_no(self.request.language))
        return typed

    def call_text(self, *arguments: Any) -> str:
        return shown_call(self.exercise.name, arguments)

    def call(self, *arguments: Any, text: Words = "", **script: Any) -> Any:
        """Call the answer. An error or an endless loop ends the trial with an explanation.

        `script` holds more fields of the `Case`: its cards, what is typed, how it is performed.
        """
        case = Case(text, copied(arguments), seed=self._next_seed(), **script)
        self.cases.append(case)
        result = self._perform(case, arguments)
        if self.explains:
            case.outcome.append(copied(result))
        return result

    def _next_seed(self) -> int:
        self._seed += 1
        return self._seed - 1

    def call_again(self, case: Case) -> Any:
        return self._perform(case, copied(case.arguments))

    def text_of(self, case: Case) -> Words:
        return case.text or self.call_text(*case.arguments)

    def _perform(self, case: Case, arguments: tuple[Any, ...]) -> Any:
        function = partial(case.perform, case) if case.perform else self.answer
        return self.run(partial(function, *arguments), case)

    def repeat(
        self, times: int, *arguments: Any, through: Callable[..., Any] = operator.call
    ) -> list[Any]:
        """The results of many calls, each made as `through(function, *copies of the arguments)`.

        If the first ones are just what the right answer gives from that seed, they are enough.
        """
        restart, answer, right = self.stage.guard.restart, self.answer, self.exercise.right
        duplicate: Any = list.copy if all(type(each) is list for each in arguments) else copy.copy
        results: list[Any] = []
        seed = self._next_seed()
        enough = max(FEWEST_DRAWS, round(times * FIRST_DRAWS)) if right else times

        def draw(function: Callable[..., Any]) -> Any:
            return through(function, *map(duplicate, arguments))

        def again_and_again() -> None:
            for number in range(times):
                if number % 16 == 0:
                    self._require_time()
                if number == enough:
                    if unwatched(_gives, partial(draw, right), seed, results):
                        return
                    if self.request.draws.only_the_right_ones:
                        raise NotYet()
                restart()
                results.append(draw(answer))

        try:
            self.run(again_and_again, Case("", arguments, seed=seed))
        except NotYet as problem:
            if problem.error and self.explains:  # call by call, to find one that can be kept
                for _number in range(times):
                    self.call(*copied(arguments))
            raise
        finally:
            self.work += WORK_OF_DRAW * len(results)
        self.draws_made += len(results)
        return results

    def run(self, action: Callable[[], Any], case: Case) -> Any:
        self._require_time()
        self.stage.clear()
        self.work += WORK_OF_CALL
        state.seed(case.seed, self._uses_numpy)
        try:
            return self.stage.guard.run(action)
        except (KeyboardInterrupt, NotYet):
            raise
        except BaseException as error:
            problem = NotYet()
            if self.explains:
                problem = problem_from(error, self.text_of(case), self.tasks)
            problem.error, problem.case = error, case
            raise problem from None

    def require(self, test: Callable[..., object], *arguments: Any) -> Any:
        """Run one case of a judge. It must not rely on the cases before it.

        The search for a cause runs these again, and scores an edit by those that it mends.
        """
        if self._on_part:
            return self._note_part(self._on_part, partial(test, *arguments))
        seed = self._seed
        try:
            return test(*arguments)
        except NotYet as problem:
            problem.retest = problem.retest or Part(partial(test, *arguments), seed)
            raise

    def _note_part(self, note: Callable[[Part], None], test: Callable[[], object]) -> Any:
        part, result = Part(test, self._seed), None
        try:
            with self.noting_parts(None):
                result = test()
        except NotYet as problem:
            part = replace(part, problem=problem)
        note(part)
        return result

    @contextmanager
    def noting_parts(self, note: Callable[[Part], None] | None) -> Iterator[None]:
        """Inside this block `note` is told of each `require`, and one that fails returns None."""
        before, self._on_part = self._on_part, note
        try:
            yield
        finally:
            self._on_part = before

    @contextmanager
    def only_remarking(self, mistake: Mistake) -> Iterator[None]:
        """For a test that earlier releases did not make: to fail it would change a saved mark."""
        try:
            with self.noting_parts(None):
                yield
        except NotYet:
            self.remarks.append(mistake.fields()["advice"])

    def _require_time(self) -> None:
        if self.stage.guard.steps > MOST_STEPS or self.stage.guard.seconds > MOST_SECONDS:
            problem = NotYet(TOO_SLOW)
            problem.needs_cause = False
            raise problem


def _gives(draw: Callable[[], Any], seed: int, results: list[Any]) -> bool:
    """Does `draw` give these very results, from this seed?"""
    with state.seeded(seed):
        return all(type(due := draw()) is type(got) and due == got for got in results)


@cache
def yes_and_no(code: str) -> tuple[str, str]:
    with speaking(code):
        return _p("typed answer", "y"), _p("typed answer", "n")
