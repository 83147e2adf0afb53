"""Records what a teacher's solution does, so that students can be checked without its code."""

import ast
import random
from collections import Counter
from dataclasses import replace
from itertools import product
from typing import Any

from blackjack.course.task_file import Keys, arguments_for, wrongly_written
from blackjack.tutor.errors import is_meant
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges import chance
from blackjack.tutor.judges.calls import Call, Outcome, compiled, observed, observed_often
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.judges.printing import what_counts
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import copied
from blackjack.words import _


class SolutionFails(ValueError):
    pass


def record(task: Exercise, solution: Any, keys: Keys) -> Comparison:
    """`task` has no judge yet: this makes it."""
    if not all(each.like and not each.when for each in keys["mistakes"]):
        raise wrongly_written("mistakes")  # a `when=` test is code, and students get none
    public, secret = _calls(task, solution, keys)
    calls = [*public, *secret]
    outcomes = _outcomes(task, solution, calls, must_work=True)
    comparison = Comparison(calls, outcomes, (), keys["may_change"], False, keys["forbid"])
    comparison = replace(comparison, prints=_prints(comparison, keys["prints"]), unseen=len(secret))
    _require_checkable(comparison)
    mistakes = [
        (replace(each, like=None), _counted(comparison, _outcomes(task, each.like, calls)))
        for each in keys["mistakes"]
    ]
    counted = _counted(comparison, outcomes)
    if any(len(each.counts) > chance.MOST_OUTCOMES for each in counted):
        raise ValueError(
            _(
                "The solution is random, with more than {most} different results. A check could "
                "not tell them from wrong ones. Give the task fewer.",
                most=chance.MOST_OUTCOMES,
            )
        )
    return replace(comparison, outcomes=counted, mistakes=mistakes)


def _calls(task: Exercise, solution: Any, keys: Keys) -> tuple[list[Call], list[Call]]:
    """Those of every check, and those of marking alone."""
    if keys["scripts"] or isinstance(solution, type):
        return _script_calls(keys), []
    _require_plain([keys["inputs"], keys["secret_inputs"]])
    replies = [tuple(each) for each in keys["typed"] or [[]]]
    secret = arguments_for(task, keys["secret_inputs"]) if keys["secret_inputs"] else []
    public = [Call(*pair) for pair in product(arguments_for(task, keys["inputs"]), replies)]
    return public, [Call(*pair) for pair in product(secret, replies)]


def _script_calls(keys: Keys) -> list[Call]:
    if not any(keys["scripts"]):
        raise wrongly_written("scripts")
    if other := next(filter(keys.get, ("inputs", "secret_inputs", "typed")), None):
        raise ValueError(
            _("{key} and {other} cannot be used together.", key="scripts", other=other)
        )
    calls = []
    for script in keys["scripts"]:
        for count, line in enumerate(script, 1):
            try:
                compiled(line)
            except SyntaxError as error:
                raise ValueError(f"{line}\nSyntaxError: {error.msg}") from None
            calls.append(Call(lines=tuple(script[:count])))
    return list(dict.fromkeys(calls))


def _outcomes(
    task: Exercise, code: Any, calls: list[Call], must_work: bool = False
) -> list[Outcome]:
    """It runs as a check does, so that an endless loop or an input() cannot hang the command."""
    outcomes = []
    for call in calls:
        trial = Trial({}, task, code)  # each has the time of a whole check
        with trial.open():
            try:
                outcomes.append(_outcome(trial, call))
            except NotYet as problem:
                if must_work and not is_meant(problem.error):
                    raise SolutionFails(_why(problem)) from None
                outcomes.append(Outcome(raised=type(problem.error).__name__))
            except ValueError:
                if must_work:
                    raise
                outcomes.append(Outcome(raised="Exception"))
    return outcomes


def _outcome(trial: Trial, call: Call) -> Outcome:
    first = copied(tuple(observed(trial, call)))
    _require_plain(list(first))
    after_call = random.getstate()
    random.seed(trial.cases[-1].seed)
    if random.getstate() != after_call:
        try:
            draws = observed_often(trial, call, chance.BASIS)
        except NotYet as problem:  # only some of the time, so it is no outcome to record
            raise SolutionFails(_why(problem)) from None
        return Outcome(counts=tuple((each, 1) for each in draws))
    if tuple(observed(trial, call)) != first:
        raise ValueError(
            _(
                "The solution gives different results for the same input, and not by the module "
                "`random`."
            )
        )
    return Outcome(*first)


def _counted(comparison: Comparison, outcomes: list[Outcome]) -> list[Outcome]:
    """With those draws of a random solution put together that a check takes for the same."""

    def counted(outcome: Outcome) -> Outcome:
        draws: list[Outcome] = [each for each, _once in outcome.counts]
        labels = list(map(comparison.label, draws))
        samples = dict(zip(labels, draws, strict=True))
        commonest = Counter(labels).most_common(chance.MOST_OUTCOMES + 1)
        if len(commonest) == 1:
            return draws[0]
        _require_plain([tuple(samples[label]) for label, _count in commonest])
        return outcome._replace(counts=tuple((samples[label], n) for label, n in commonest))

    return list(map(counted, outcomes))


def _why(problem: NotYet) -> str:
    if problem.stopped_for == "input":
        return _(
            "It asks more questions than the task's file has replies. Give them like this: "
            "{example}",
            example='typed = [["7"], ["x", "12"]]',
        )
    told = problem.failure
    advice = _("If the task is to give an error there, write `raise` in the solution.")
    is_error = isinstance(problem.error, Exception)
    return "\n".join(map(str, filter(None, [told.happened, told.advice, is_error and advice])))


def _all_of(comparison: Comparison) -> list[tuple[Call, Outcome]]:
    return [
        (call, each)
        for call, outcome in zip(comparison.calls, comparison.outcomes, strict=True)
        for each in [drawn for drawn, _count in outcome.counts] or [outcome]
        if not each.raised
    ]


def _prints(comparison: Comparison, asked_for: bool | str | None) -> bool | str:
    """Does the printing count? That of a function that asks and returns is only its manners."""
    outcomes = [each for _call, each in _all_of(comparison)]
    if not any(each.printed.strip() for each in outcomes):
        return False
    by_default = not (comparison.returns and any(each.asked for each in outcomes))
    return by_default if asked_for is None else asked_for


def _require_checkable(comparison: Comparison) -> None:
    pairs = _all_of(comparison)
    for call, outcome in pairs:
        if outcome.asked < len(call.typed):
            raise ValueError(
                _("The solution does not ask for all of {typed}.", typed=repr(list(call.typed)))
            )
    changes = any(outcome.arguments != call.arguments for call, outcome in pairs)
    if changes and not comparison.may_change:
        raise ValueError(
            _("The solution changes its argument. If it should, add: may_change = True")
        )
    shows = any(what_counts(outcome.printed, comparison.prints) for _call, outcome in pairs)
    raises = pairs and comparison.raises
    if not (comparison.returns or shows or raises or (changes and comparison.may_change is True)):
        raise ValueError(_("The solution returns nothing, so a check has nothing to compare."))


def _require_plain(value: Any) -> None:
    try:
        if ast.literal_eval(repr(value)) == value:
            return
    except (ValueError, SyntaxError):
        pass
    for inner in value if type(value) in (list, tuple) else ():
        _require_plain(inner)  # to name the very value
    raise ValueError(
        _(
            "{value} cannot be kept for a check. Inputs and results are numbers, text, True, "
            "False or None, or lists, tuples, sets and dictionaries of those.",
            value=repr(value),
        )
    )
