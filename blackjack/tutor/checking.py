"""Takes an answer to its result: the verdict alone, or with its evidence and remarks."""

import inspect
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from blackjack.tutor.causes.diagnosis import diagnose, record_case, record_failure
from blackjack.tutor.evidence.listing import listing
from blackjack.tutor.evidence.recording import Recording
from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.inspection import constants_in, functions_in, is_blank, names_in, with_helpers
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.request import Draws, Goal, Request
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED, Result
from blackjack.tutor.trial import Trial, yes_and_no
from blackjack.words import ENGLISH, Text, Words, language

GLANCE = 0.05  # the share of the random draws for a helper, which has a check of its own

KITS_OWN = Mistake(
    "uses the kit's answer",
    "This {name} is the kit's own, and the task is to write yours. If you have, run its cell "
    "again: an import may have taken its name.",
    id="uses-the-kits-answer",
)
NO_INIT = Mistake(
    "no __init__",
    "The class has no method called `__init__`, with two underscores on each side.",
    id="no-init",
)
PARAMETERS = Mistake(
    "wrong parameters",
    "It is called as `{call}`. Your `def` line must take just these values.",
    id="wrong-parameters",
)
CLASS_PARAMETERS = Mistake(
    "wrong parameters",
    "It is made as `{call}`. Your `__init__` must take `self`, and then just these values.",
    id="wrong-parameters",
)
ASYNC = Mistake(
    "`async` is not needed",
    "Leave out `async` and `await`. With `async`, a call does not run your function at all. "
    "`input()` works without them.",
    id="async",
)
CIRCLE = Mistake(
    "two functions call each other",
    "{name} calls {other}, and {other} calls it back, so neither ever finishes. One of them has "
    "to do the work.",
    id="circle",
)


def verdict(tasks: Tasks, name: str, answer: Any, effort: float = 1) -> Result:
    return _Check(tasks, tasks[name], answer, effort).verdict()


def explained(tasks: Tasks, name: str, answer: Any) -> Result:
    """The verdict, with the evidence and the cause of a failure."""
    return _Check(tasks, tasks[name], answer, explains=True).verdict()


def check(tasks: Tasks, name: str, answer: Any) -> Result:
    """The same, and a pass comes with remarks on the functions that it uses."""
    checking = _Check(tasks, tasks[name], answer, explains=True)
    result = checking.verdict()
    troubles = _troubles_below(checking.trial, {name}) if result.passed else []
    return replace(result, remarks=(*result.remarks, *troubles))


def recording_of(tasks: Tasks, name: str, answer: Any) -> Recording | None:
    """The call on which the check fails. If it passes, one of its first calls."""
    trial = _Check(tasks, tasks[name], answer).trial
    try:
        _require_form(trial)
    except NotYet:
        return None
    with trial.open():
        try:
            trial.exercise.judge(trial)
        except NotYet as problem:
            return record_failure(trial, problem) or _any_call(trial)
        return _any_call(trial)


def _any_call(trial: Trial) -> Recording | None:
    return record_case(trial, trial.cases[:3][-1]) if trial.cases else None


class _Check:
    def __init__(
        self,
        tasks: Tasks,
        exercise: Exercise,
        answer: Any,
        effort: float = 1,
        explains: bool = False,
    ) -> None:
        self._tasks, self._exercise, self._answer = tasks, exercise, answer
        self._effort, self._explains = effort, explains
        self._languages = likely_languages(answer)
        self._was_stopped = False

    @cached_property
    def trial(self) -> Trial:
        return self._trial(Goal.EXPLAIN, trusted=self._own_helpers)

    @cached_property
    def _own_helpers(self) -> list[str]:
        """Those in the answer's own cell that have a task's name, and do something else."""
        functions = with_helpers(self._answer, stop_at=set())
        beside = {
            each.__name__: each
            for each in functions[1:]
            if each.__code__.co_filename == functions[0].__code__.co_filename
            if each.__qualname__ in self._tasks and each.__name__ != self._exercise.name
        }
        checks = {n: _Check(self._tasks, self._tasks[n], beside[n], GLANCE) for n in beside}
        return [n for n in beside if not (self._exercise.module and checks[n].passes_alone())]

    def verdict(self) -> Result:
        if is_blank(self._answer):
            return Result(self._exercise.name, NOT_STARTED)
        result = self._judged(self.trial, self._explains)
        if result.passed:
            return result
        # The answer may ask in the other language, or rely on a helper that does more than asked.
        others = [self._trial(code=c) for c in self._languages[1:] if self.trial.words_typed]
        if not self._was_stopped and (trusted := self._right_helpers()):
            others.append(self._trial(trusted=trusted))
        if self._own_helpers and self._exercise.module:  # they may be wrong answers, too
            others.append(self._trial())
        for trial in others:
            if other := self._judged(trial):
                self.trial = trial
                return other
        return result

    def _trial(
        self,
        goal: Goal = Goal.DECIDE,
        trusted: Collection[str] = (),
        code: str = "",
        effort: float = 1,
    ) -> Trial:
        request = Request(goal, Draws(min(effort, self._effort)), code or self._languages[0])
        return Trial(self._tasks, self._exercise, self._answer, trusted, request)

    def _judged(self, trial: Trial, explains: bool = False) -> Result:
        name, failure = self._exercise.name, None
        try:
            _require_form(trial)
            with trial.open():
                try:
                    self._exercise.judge(trial)
                except NotYet as problem:
                    self._was_stopped = bool(problem.stopped_for)
                    called = set(trial.stand_ins.called)  # edits will call others
                    failure = diagnose(trial, problem) if explains else problem.failure
                    trial.stand_ins.called = called
            if not failure:
                _require_no_circle(trial)
        except NotYet as problem:
            failure = replace(problem.failure, code=listing(trial.trees(), None))
        warnings = tuple(dict.fromkeys(trial.warnings))
        if failure:
            return Result(name, NOT_YET, failure, warnings=warnings)
        remarks, doubts = tuple(trial.remarks), tuple(dict.fromkeys(trial.for_teacher))
        return Result(name, PASSED, remarks=remarks, warnings=warnings, for_teacher=doubts)

    def _right_helpers(self) -> list[str]:
        """Those of the student's own that it calls, if trusting them could make it pass."""
        used = self.trial.stand_ins
        names = sorted(used.called - used.rigged.keys())
        names = [n for n in names if functions_in(used.theirs.get(n)) and self._tasks[n].parameters]
        choices = dict.fromkeys([tuple(names), *zip(names)] if names else [])
        if not any(self._judged(self._trial(trusted=each, effort=GLANCE)) for each in choices):
            return []
        checks = {n: _Check(self._tasks, self._tasks[n], used.theirs[n], GLANCE) for n in names}
        return [name for name, each in checks.items() if each.passes_alone()]

    def passes_alone(self) -> bool:
        return not is_blank(self._answer) and self._judged(self._trial()).passed


def likely_languages(answer: Any) -> list[str]:
    """English answers pass in every language. The letter for yes tells which to try first."""
    if language() == ENGLISH:
        return [ENGLISH]
    texts = {str(each).lower() for f in with_helpers(answer, set()) for each in constants_in(f)}
    is_english = yes_and_no(language())[0] not in texts and bool(texts & {"y", "yn", "yes"})
    return [ENGLISH, language()] if is_english else [language(), ENGLISH]


def _require_form(trial: Trial) -> None:
    exercise, answer = trial.exercise, trial.answer
    is_class = isinstance(answer, type)
    if answer is exercise.right or (is_class and exercise.right in answer.__mro__):
        raise NotYet(KITS_OWN.about(name=exercise.name))
    if inspect.iscoroutinefunction(answer):
        raise NotYet(ASYNC)
    try:
        inspect.signature(answer).bind(*exercise.parameters)
    except TypeError:
        if is_class and "__init__" not in vars(answer):
            raise NotYet(NO_INIT) from None
        raise NotYet(
            (CLASS_PARAMETERS if is_class else PARAMETERS).about(call=exercise.call)
        ) from None
    except ValueError:
        pass  # a built-in function does not tell its parameters


def _require_no_circle(trial: Trial) -> None:
    """With a stand-in, two functions that only ask each other would both look right."""
    exercise = trial.exercise
    for name in sorted(trial.stand_ins.called):
        helpers = with_helpers(trial.stand_ins.theirs.get(name), stop_at=set(trial.tasks))
        uses_us = any(exercise.name in names_in(helper) for helper in helpers)
        if uses_us and trial.tasks[name].sheet == exercise.sheet:
            raise NotYet(CIRCLE.about(name=exercise.name, other=name))


def _troubles_below(trial: Trial, seen: set[str]) -> list[Words]:
    """About the student's other exercises that this one relies on, and that do not pass."""
    troubles: list[Words] = []
    used = trial.stand_ins
    for name in sorted(used.called):
        task, theirs = trial.tasks[name], used.theirs.get(name)
        if name in seen or theirs is task.right:
            continue
        seen.add(name)
        if theirs is not None:
            below = _Check(trial.tasks, task, theirs, GLANCE)
            if not below.verdict().passed:
                troubles.append(_trouble(name, started=not is_blank(theirs)))
            troubles += _troubles_below(below.trial, seen)
        elif task.module not in (m.__name__ for m in used.theirs.values() if inspect.ismodule(m)):
            troubles.append(
                Text(
                    "It uses `{name}`, which Python does not know yet. The check put one "
                    "in its place, but your own program will stop there.",
                    name=name,
                )
            )
    return troubles


def _trouble(name: str, started: bool) -> Text:
    if started:
        return Text(
            "It uses `{name}`, which is still wrong. The check put a right one in its place, but "
            "your own program needs yours: see check({name}).",
            name=name,
        )
    return Text(
        "It uses `{name}`, which is not started. The check put a right one in its place, but "
        "your own program needs yours: see check({name}).",
        name=name,
    )
