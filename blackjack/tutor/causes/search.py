"""Finds the line of a fault by proof: a small edit there mends the answer, or a part of it."""

import ast
import inspect
import typing
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from types import FunctionType
from typing import Any

from blackjack.tutor.causes import bounds, dead_code
from blackjack.tutor.causes.edits import MAKERS, Maker
from blackjack.tutor.causes.edits.edit import (
    LIKELY,
    POSSIBLE,
    UNLIKELY,
    Edit,
    Program,
    Signature,
    together,
)
from blackjack.tutor.causes.effects import effects_refused, holds_open_file
from blackjack.tutor.causes.kinds import GENERAL, MISSING_PRINTS, PATCHES, REMOVALS
from blackjack.tutor.causes.retrial import HOLDS, STEPS_OF_CALL, CaseRun, Retrial, Trace
from blackjack.tutor.evidence.recording import Recording
from blackjack.tutor.inspection import constants_in
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.patches import Patches
from blackjack.tutor.places import Place
from blackjack.tutor.request import Goal
from blackjack.tutor.source import Source, source_of
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import is_data

MOST_WORK = 1_500_000
WORK_OF_EDIT, WORK_OF_MAKING = 500, 30
WORK_OF_SAMPLE = 4000  # the cases by which an edit is scored
MOST_NODES = 2500
MOST_FAULTS = 3
MOST_SCORED, MOST_FOLLOWED = 24, 3  # of the edits that mend a part
MOST_PAIRED = 60
FEWEST_STEPS = 500  # that an edited call gets


@dataclass(frozen=True)
class Proof:
    edit: Edit
    others: int | None  # the further edits with which the check passes; None if none were found


def find_edit(
    trial: Trial,
    problem: NotYet,
    recording: Recording | None,
    left_over: list[str],
    suspects: list[Place],
) -> Proof | None:
    """The likeliest edit for the first fault. Those on `suspects` are tried first."""
    sources = list(filter(None, map(source_of, trial.stand_ins.functions)))
    named = [trial.stand_ins.theirs.get(name) for name in trial.names_used]
    size = sum(1 for source in sources for _node in ast.walk(source.tree))
    if not 0 < size <= 2 * MOST_NODES or holds_open_file(named):
        return None
    steps = recording.steps if recording else []
    program = partial(
        Program,
        sources,
        constants=_constants(trial, problem),
        functions=_functions(trial),
        left_over=left_over,
        needs_result=_signature(trial.exercise.right, 0).gives is not type(None),
        gave_none={step.line for step in steps if next(reversed(step.seen.values()), 0) is None},
    )
    with _made_safe(trial, sources, named), trial.requesting(goal=Goal.TRY_EDIT):
        return _Search(Retrial(trial), program, suspects, bool(trial.draws_made)).proof()


@contextmanager
def _made_safe(trial: Trial, sources: list[Source], named: list[Any]) -> Iterator[None]:
    """Inside this block, no edit can have an effect or run for long."""
    guard = trial.stage.guard
    homes = {getattr(each, "__module__", type(each).__module__) for each in named}
    may_be_endless = "itertools" in {*homes, *trial.names_used}
    with effects_refused(guard), guard.limited(steps=STEPS_OF_CALL, depth=150), Patches() as undo:
        if may_be_endless or any(bounds.may_have_power(source.tree) for source in sources):
            for source in sources:
                for name, function in bounds.NAMES.items():
                    undo.put(source.function.__globals__, name, function)
                source.rewrite = bounds.bounded
                undo.enter_context(source.in_use())
        with warnings.catch_warnings(action="ignore"):
            yield


def _constants(trial: Trial, problem: NotYet) -> set[Any]:
    constants = {each for function in trial.stand_ins.functions for each in constants_in(function)}
    if isinstance(right := trial.exercise.right, FunctionType):
        constants |= constants_in(right)
        constants |= {each for each in right.__globals__.values() if type(each) is int}
    elif isinstance(judge := trial.exercise.judge, Comparison):
        constants |= judge.values
    with suppress(ValueError, SyntaxError):
        if type(expected := ast.literal_eval(str(problem.failure.expected))) is str:
            constants |= {expected, expected[:1]}
        elif type(expected) in (int, float):
            constants.add(expected)
    return constants


def _functions(trial: Trial) -> dict[str, Signature]:
    theirs, found = trial.stand_ins.theirs, {}
    for name, task in trial.stand_ins.others.items():
        if not is_data(theirs.get(name)):
            found[name] = _signature(task.right, len(task.parameters))
    for helper in trial.stand_ins.functions[1:]:
        if helper.__name__ in theirs:
            found[helper.__name__] = _signature(helper, helper.__code__.co_argcount)
    return found


def _signature(function: Any, count: int) -> Signature:
    def plain(hint: Any) -> type:
        kind = type(None) if hint is None else typing.get_origin(hint) or hint
        return kind if kind in (int, bool, str, list, type(None)) else object

    hints = dict(inspect.get_annotations(function)) if callable(function) else {}
    gives = plain(hints.pop("return", object))
    return Signature((*map(plain, hints.values()), *[object] * count)[:count], gives)


class _Fault:
    """One failing case of the answer as it stands, and the edits that might mend it."""

    def __init__(self, failure: CaseRun, program: Program, edits: list[Edit]) -> None:
        self.failure, self.program, self.edits = failure, program, edits
        self.steps = FEWEST_STEPS + 3 * (50 if failure.is_endless else program.trace.steps)
        self.untried = deque(edits)
        self.helpful: list[Edit] = []  # with each, that case gets further
        self.gains: list[int] = []  # of the first of those, over a sample of the cases
        self.survey: list[CaseRun] = []


class _Search:
    def __init__(
        self,
        retrial: Retrial,
        program: Callable[[Trace], Program],
        suspects: list[Place],
        is_random: bool,
    ) -> None:
        self._retrial, self._program, self._suspects = retrial, program, suspects
        self._is_random = is_random

    def proof(self) -> Proof | None:
        if not (failure := self._retrial.first_failure()):
            return None
        fault = self._fault(failure)
        if self._is_random:  # wrong chances can be patched in ways that say nothing of their cause
            return self._proof_of(self._one_edit(fault, POSSIBLE, MOST_WORK))
        found = (
            self._one_edit(fault, POSSIBLE, 0.55 * MOST_WORK)
            or self._several_edits(fault, self._more(0.3), MOST_FAULTS)
            or self._one_edit(fault, UNLIKELY, 0.9 * MOST_WORK)
            or self._from_another_case(fault)
            or self._any_two(fault)
        )
        if found:
            return self._proof_of(found)
        best = self._surest(fault)
        return Proof(best, None) if best else None

    def _more(self, share: float) -> float:
        return min(MOST_WORK, self._retrial.work + share * MOST_WORK)

    def _proof_of(self, edits: list[Edit]) -> Proof | None:
        """The same slip on several lines is one fault."""
        if not edits:
            return None
        if len({edit.kind.id for edit in edits}) > 1 or edits[0].is_gap:
            return Proof(edits[0], len(edits) - 1)
        return Proof(together([piece for each in edits for piece in each.pieces or [each]]), 0)

    def _fault(self, failure: CaseRun, makers: Sequence[Maker] = MAKERS) -> _Fault:
        program = self._program(self._retrial.trace(failure.case))
        edits = [edit for maker in makers for edit in maker(program)]
        self._retrial.extra_work += WORK_OF_MAKING * len(edits)

        def order(edit: Edit) -> tuple[Any, ...]:
            kind = GENERAL.index(edit.kind.id) if edit.kind.id in GENERAL else -1
            # Of two lines that must fit each other, the later one has more often gone wrong.
            later = (len(edit.changes), -edit.place.line) if kind >= 0 else (0, 0)
            return edit.rank, edit.place not in self._suspects, kind, later

        return _Fault(failure, program, sorted((e for e in edits if e.is_reached), key=order))

    def _one_edit(self, fault: _Fault, rank: int, until: float) -> list[Edit]:
        """The next one, down to this rank, with which the whole check passes."""
        while fault.untried and fault.untried[0].rank <= rank and self._retrial.work <= until:
            if self._mends(fault, edit := fault.untried.popleft()):
                return [self._plainest(fault, edit)]
        return []

    def _mends(self, fault: _Fault, edit: Edit) -> bool:
        with self._trying(edit) as is_python:
            if not is_python:
                return False
            outcome = self._retrial.outcome(fault.failure.case, fault.steps)
            if outcome.reach <= fault.failure.reach:
                return False
            if outcome.reach == HOLDS and self._retrial.crashes(fault.failure.case):
                return False
            passes = (outcome.reach == HOLDS or outcome.is_endless) and self._retrial.passes()
        if dead_code.leaves_waste(fault.program, edit) or (
            passes and self._switches_off(fault, edit)
        ):
            return False
        if not passes:
            fault.helpful.append(edit)
        return passes

    @contextmanager
    def _trying(self, edit: Edit) -> Iterator[bool]:
        self._retrial.extra_work += WORK_OF_EDIT
        with Patches() as undo:
            try:
                undo.enter_context(edit.in_use())
            except (SyntaxError, ValueError, TypeError):  # as with a `break` outside its loop
                yield False
            else:
                yield True

    def _passes_with(self, edit: Edit) -> bool:
        with self._trying(edit) as is_python:
            return is_python and self._retrial.passes()

    def _switches_off(self, fault: _Fault, edit: Edit) -> bool:
        lines = dead_code.guarded_lines(fault.program, edit)
        with edit.in_use():
            return bool(lines) and self._retrial.never_runs(lines)

    def _plainest(self, fault: _Fault, found: Edit) -> Edit:
        """Without the pieces that it does not need. Or none of that line may be needed at all."""
        for piece in found.pieces:
            rest = [each for each in found.pieces if each is not piece]
            if rest and self._passes_with(together(rest)):
                found = together(rest)
        if found.kind.id not in {*GENERAL} - {*REMOVALS} or found.pieces or found.is_gap:
            return found
        places = (found.place, replace(found.place, line=found.place.line - 1))  # or its `if`
        here = [edit for edit in fault.edits if edit.place in places and not edit.pieces]
        here = [edit for edit in here if edit.place == found.place or edit.kind.id == REMOVALS[0]]
        removals = [edit for id in REMOVALS for edit in here if edit.kind.id == id]
        # If one more `print` does it too, then what the line prints now is not wrong.
        additions = [edit for edit in here if edit.kind.advice in MISSING_PRINTS]
        return next((edit for edit in removals + additions if self._mends(fault, edit)), found)

    def _several_edits(self, fault: _Fault, until: float, most: int) -> list[Edit]:
        """An edit that mends a part, and those that then mend the rest."""
        best = self._best(fault)[: MOST_FOLLOWED if most == MOST_FAULTS else 1]
        for _gain, first in best if most > 1 else []:
            if self._retrial.work > until:
                break
            with first.in_use():
                if not (failure := self._retrial.first_failure()):
                    continue
                rest = self._fault(failure)
                found = self._one_edit(rest, POSSIBLE, until)
                found = found or self._several_edits(rest, until, most - 1)
            if found and not any(each.place == first.place and first.is_gap for each in found):
                return [first, *found]
        return []

    def _from_another_case(self, fault: _Fault) -> list[Edit]:
        """Where the first case meets two faults, no one edit brings it further."""
        if fault.helpful or self._retrial.work > MOST_WORK / 2:
            return []
        failing = [each for each in self._retrial.survey(fault.steps) if each.reach < HOLDS]
        for failure in failing[:: max(1, len(failing) // 3)][1:]:
            other = self._fault(failure)
            self._one_edit(other, POSSIBLE, 0.8 * MOST_WORK)
            if found := self._several_edits(other, MOST_WORK, MOST_FAULTS):
                ran = fault.program.trace.lines  # in the call that the student is shown
                return sorted(found, key=lambda edit: (edit.place.file, edit.place.line) not in ran)
        return []

    def _any_two(self, fault: _Fault) -> list[Edit]:
        """Where no single edit helps at all, in code so short that each pair can be tried."""
        plain = [edit for edit in fault.edits if not edit.is_gap]
        rank = POSSIBLE if sum(edit.rank <= POSSIBLE for edit in plain) <= MOST_PAIRED else LIKELY
        firsts = [edit for edit in plain if edit.rank <= rank]
        for first in firsts if len(firsts) <= MOST_PAIRED else []:
            if self._retrial.work > MOST_WORK or dead_code.leaves_waste(fault.program, first):
                continue
            with self._trying(first) as is_python:
                if is_python and (failure := self._retrial.first_failure()):
                    rest = self._fault(failure, MAKERS[:2])
                    if found := self._one_edit(rest, rank, MOST_WORK):
                        return [first, *found]
        return []

    def _best(self, fault: _Fault) -> list[tuple[int, Edit]]:
        """The helpful edits with their gains, from the one that brings the most cases furthest."""
        if not fault.helpful:
            return []
        fault.survey = fault.survey or self._retrial.survey(2 * fault.steps)
        sample = [fault.failure, *_sample(fault.survey)]
        for edit in fault.helpful[: len(fault.gains) + MOST_SCORED][len(fault.gains) :]:
            fault.gains.append(sum(self._gains(fault, edit, sample)))
        scored = sorted(zip(fault.gains, fault.helpful, strict=False), key=lambda pair: -pair[0])
        return [(gain, edit) for gain, edit in scored if gain > 0]

    def _gains(self, fault: _Fault, edit: Edit, cases: list[CaseRun]) -> Iterator[int]:
        with self._trying(edit):
            for before in cases:
                yield self._retrial.outcome(before.case, 3 * fault.steps).reach - before.reach

    def _surest(self, fault: _Fault) -> Edit | None:
        """With no proof of the whole, many a wrong edit helps a little. This one must stand out."""
        scored = [(gain, each) for gain, each in self._best(fault) if each.kind.id not in PATCHES]
        if not scored or _has_rival(scored):
            return None
        edit = scored[0][1]
        gains = list(self._gains(fault, edit, fault.survey))
        failing = [
            (run.reach, gain)
            for run, gain in zip(fault.survey, gains, strict=True)
            if run.reach < HOLDS
        ]
        mends_one = any(reach + gain == HOLDS for reach, gain in failing)
        helps_half = 2 * sum(gain > 0 for _reach, gain in failing) >= len(failing)
        is_sure = mends_one and helps_half and min(gains) >= 0
        return edit if is_sure and not self._switches_off(fault, edit) else None


def _has_rival(scored: list[tuple[int, Edit]]) -> bool:
    """Does an edit that tells of another line or cause do just as well as the first?"""
    most = scored[0][0]
    return len({(edit.place, edit.kind.id) for gain, edit in scored if gain == most}) > 1


def _sample(survey: list[CaseRun]) -> list[CaseRun]:
    """Cases that fail and cases that hold, spread over all of them."""
    sample: list[CaseRun] = []
    for holds in (False, True):
        alike = [each for each in survey if (each.reach == HOLDS) == holds]
        spread = alike[:: max(1, len(alike) // 12)]
        costs = accumulate(each.work for each in spread)
        sample += [each for each, cost in zip(spread, costs, strict=True) if cost < WORK_OF_SAMPLE]
    return sample
