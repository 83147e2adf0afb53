"""Finds the line of a fault by proof: a small edit there makes the whole check pass."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from types import FunctionType
from typing import Any

from blackjack.tutor.causes import bounds
from blackjack.tutor.causes.edit import UNLIKELY, Edit, Program
from blackjack.tutor.causes.effects import effects_refused, holds_open_file
from blackjack.tutor.causes.expression_edits import expression_edits
from blackjack.tutor.causes.kinds import GENERAL, REMOVALS
from blackjack.tutor.causes.repeated_calls import call_edits
from blackjack.tutor.causes.statement_edits import statement_edits
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.inspection import constants_in
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.patches import Patches
from blackjack.tutor.places import Place
from blackjack.tutor.request import Draws, Goal
from blackjack.tutor.source import source_of
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import is_data

# The search counts its work in steps, so that it finds the same on every computer.
MOST_WORK = 1_300_000
WORK_OF_EDIT = 500
# An edit often makes a loop endless, so a call gets far fewer steps than in a check.
STEPS_OF_CALL, STEPS_OF_RETEST = 2500, 500
WORK_OF_STEP = 2  # a line often calls a stand-in or prints
FIRST_EFFORT = 0.03  # the share of the random draws with which an edit is tried first
MOST_NODES = 2500


def find_edit(
    trial: Trial,
    problem: NotYet,
    recording: Recording | None,
    left_over: list[str],
    suspects: list[Place],
) -> Edit | None:
    """The likeliest edit that makes the answer pass. Those on `suspects` are tried first."""
    steps = recording.steps if recording else []
    program = _program(trial, steps, left_over)
    named = [trial.stand_ins.theirs.get(name) for name in trial.names_used]
    if len(program.nodes) > MOST_NODES or holds_open_file(named):
        return None
    ran = {step.line for step in steps}

    def order(edit: Edit) -> tuple[Any, ...]:
        kind = GENERAL.index(edit.kind.id) if edit.kind.id in GENERAL else -1
        is_idle = kind >= 0 and edit.place.line not in ran
        # Of two lines that must fit each other, the later one has more often gone wrong.
        later = (len(edit.changes), -edit.place.line) if kind >= 0 else (0, 0)
        return edit.place not in suspects, is_idle, edit.rank, kind, later

    edits = [*statement_edits(program), *expression_edits(program), *call_edits(program)]
    if trial.draws_made:  # wrong chances can be patched in ways that say nothing of their cause
        edits = [edit for edit in edits if edit.rank != UNLIKELY]
    edits.sort(key=order)
    with _made_safe(trial, program, named), trial.requesting(goal=Goal.TRY_EDIT):
        return _Search(trial, problem, len(steps)).first_of(edits)


@contextmanager
def _made_safe(trial: Trial, program: Program, named: list[Any]) -> Iterator[None]:
    """Inside this block, no edit can have an effect or run for long."""
    guard = trial.stage.guard
    homes = {getattr(each, "__module__", type(each).__module__) for each in named}
    may_be_endless = "itertools" in {*homes, *trial.names_used}
    with effects_refused(guard), guard.limited(steps=STEPS_OF_CALL, depth=150), Patches() as undo:
        if may_be_endless or any(bounds.has_power(source.tree) for source in program.sources):
            for source in program.sources:
                for name, function in bounds.NAMES.items():
                    undo.put(source.function.__globals__, name, function)
                source.rewrite = bounds.bounded
                undo.enter_context(source.in_use())
        yield


def _program(trial: Trial, steps: list[Step], left_over: list[str]) -> Program:
    functions, theirs = trial.stand_ins.functions, trial.stand_ins.theirs
    constants = {each for function in functions for each in constants_in(function)}
    if isinstance(right := trial.exercise.right, FunctionType):
        constants |= constants_in(right)
        constants |= {each for each in right.__globals__.values() if type(each) is int}
    callable_ = {
        name: len(task.parameters)
        for name, task in trial.stand_ins.others.items()
        if not is_data(theirs.get(name))
    }
    for helper in functions[1:]:
        if helper.__name__ in theirs:
            callable_[helper.__name__] = helper.__code__.co_argcount
    types = defaultdict(set)
    for step in steps:
        for name, value in step.variables.items():
            types[name].add(type(value))
    gave_none = {step.line for step in steps if next(reversed(step.seen.values()), 0) is None}
    sources = list(filter(None, map(source_of, functions)))
    return Program(sources, constants, callable_, left_over, dict(types), gave_none)


class _Search:
    def __init__(self, trial: Trial, problem: NotYet, steps: int) -> None:
        self._trial = trial
        self._steps_of_retest = STEPS_OF_RETEST + 2 * steps
        self._start = self._work_done()
        self._extra = 0
        # The parts of the judge that have refused an edit. They refuse most others at once.
        self._retests: list[Callable[[], object]] = [problem.retest or (lambda: None)]
        self._seed = problem.case.seed if problem.case else 0
        # If only many draws show the fault, there is no time to count them for each edit.
        self._alike = False
        self._alike = bool(trial.draws_made) and self._passes_at(FIRST_EFFORT)

    def first_of(self, edits: list[Edit]) -> Edit | None:
        for edit in edits:
            if self._work_done() + self._extra - self._start > MOST_WORK:
                break
            if self._mends(edit):
                return self._plainest(edit, edits)
        return None

    def _plainest(self, found: Edit, edits: list[Edit]) -> Edit:
        """Another number or sign may only switch off a test that should not be there at all."""
        if found.kind.id not in GENERAL or found.kind.id in REMOVALS:
            return found
        here = [edit for edit in edits if edit.place == found.place and len(edit.changes) == 1]
        removals = (edit for id in REMOVALS for edit in here if edit.kind.id == id)
        return next(filter(self._mends, removals), found)

    def _work_done(self) -> int:
        return WORK_OF_STEP * self._trial.stage.guard.steps + self._trial.work

    def _mends(self, edit: Edit) -> bool:
        self._extra += WORK_OF_EDIT
        try:
            with edit.in_use():
                return self._passes()
        except (SyntaxError, ValueError, TypeError):  # the edit is not Python, as `break` may be
            return False

    def _passes(self) -> bool:
        trial = self._trial
        trial.request = replace(trial.request, draws=Draws(FIRST_EFFORT, self._alike))
        for number, retest in enumerate(self._retests):
            trial.start_again(self._seed)
            with trial.stage.guard.limited(
                steps=STEPS_OF_CALL if number else self._steps_of_retest
            ):
                if not self._holds(retest):
                    return False
        # Only a judge that counts draws does less at a lower effort.
        return self._passes_at(FIRST_EFFORT) and (not trial.draws_made or self._passes_at(1))

    def _passes_at(self, effort: float) -> bool:
        self._trial.request = replace(self._trial.request, draws=Draws(effort, self._alike))
        self._trial.start_again()
        return self._holds(lambda: self._trial.exercise.judge(self._trial), learn=True)

    def _holds(self, test: Callable[[], object], learn: bool = False) -> bool:
        try:
            test()
        except NotYet as problem:
            if learn and problem.retest:
                self._retests[1:] = [problem.retest, *self._retests[1:4]]
            if self._trial.stage.guard.had_slow_lines:
                self._extra += MOST_WORK // 2
            return False
        except Exception:  # edited code can give a judge what no student would
            return False
        return True
