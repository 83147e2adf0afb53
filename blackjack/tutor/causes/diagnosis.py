"""Adds the evidence to a failure, and its cause where one can be proved."""

from contextlib import suppress
from dataclasses import replace

from blackjack.tutor.case import Case
from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edit import Edit
from blackjack.tutor.causes.reading import findings_in_code
from blackjack.tutor.causes.search import find_edit
from blackjack.tutor.causes.traces import Finding, findings_in
from blackjack.tutor.errors import never_finished
from blackjack.tutor.evidence.listing import listing
from blackjack.tutor.evidence.recording import MOST_STEPS, Recording, record
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place
from blackjack.tutor.request import Goal
from blackjack.tutor.result import Failure
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import brief
from blackjack.words import Lines, Text, Words


def diagnose(trial: Trial, problem: NotYet) -> Failure:
    """The trial is still open, just after its judge has raised `problem`."""
    with trial.requesting(goal=Goal.DECIDE):
        return _diagnosed(trial, problem)


def _diagnosed(trial: Trial, problem: NotYet) -> Failure:
    left_over = trial.variables.changed()
    is_slow = trial.stage.guard.had_slow_lines  # then each further call would be slow too
    recording = None if is_slow else record_failure(trial, problem)
    failure, place = problem.failure, problem.place
    if recording and recording.loop:
        # A judge may have stopped the loop in its middle. Its head is the line to look at.
        place = recording.loop
        happened = Lines(never_finished(recording.call), place.words())
        failure = replace(
            failure, happened=happened, line=place.line, cause=never_changing(recording)
        )
    if problem.case and problem.case.before:
        names = ", ".join(f"`{name}`" for name in left_over)
        failure, place = _caused_by(failure, kinds.LEFT_OVER.about(names=names)), None
    elif problem.needs_cause and not is_slow:
        findings = [*findings_in(recording), *findings_in_code(recording)] if recording else []
        edit = find_edit(trial, problem, recording, left_over, [at for _kind, at in findings])
        failure, place = _located(failure, place, edit, findings)
    trees = recording.trees if recording else trial.trees()
    return replace(failure, code=listing(trees, recording, place))


def record_failure(trial: Trial, problem: NotYet) -> Recording | None:
    """None if the failing call cannot be made again, as with randomness that takes no seed."""
    case = problem.case = problem.case or next(reversed(trial.cases), None)
    if case is None:
        return None
    case = problem.case = replace(case, before=_needed_before(trial, problem, case))
    # An endless call is known to be so, and need not run to the guard's limit again.
    is_endless = problem.stopped_for == "loop"
    with trial.stage.guard.limited(**{"steps": 4 * MOST_STEPS} if is_endless else {}):
        recording = record_case(trial, case)
    is_same = type(recording.error) is type(problem.error) or bool(
        case.perform and not problem.error
    )
    returned = [step.returned for step in recording.steps[-1:] if step.kind == "return"]
    if returned and not case.perform and not recording.is_cut:
        is_same = is_same and all(brief(each) == brief(returned[0]) for each in case.outcome)
    return recording if is_same else None


def record_case(trial: Trial, case: Case) -> Recording:
    _prepare(trial, case.before, case)
    functions, text = trial.stand_ins.functions, trial.text_of(case)
    return record(trial.stage, functions, lambda: trial.call_again(case), text)


def _prepare(trial: Trial, before: tuple[Case, ...], case: Case) -> None:
    trial.start_again(case.seed)
    for earlier in before:
        with suppress(NotYet):
            trial.call_again(earlier)


def _needed_before(trial: Trial, problem: NotYet, case: Case) -> tuple[Case, ...]:
    """The earlier calls, if this one is right alone and wrong after them."""
    retest, cases = problem.retest, trial.cases
    if not retest or not trial.variables.changed():
        return ()
    earlier = tuple(cases[: next((n for n, each in enumerate(cases) if each is case), 0)])

    def fails_after(before: tuple[Case, ...]) -> bool:
        _prepare(trial, before, case)
        try:
            retest()
        except NotYet:
            return True
        return False

    if not earlier or fails_after(()):
        return ()
    return next(filter(fails_after, (earlier[-1:], earlier)), ())


def never_changing(recording: Recording) -> Words:
    line = recording.loop.line if recording.loop else 0
    return Lines(
        *(
            Text(
                "In the loop at line {line}, `{name}` never changes: it stays {value}.",
                line=line,
                name=name,
                value=brief(value),
            )
            for name, value in recording.constant.items()
        )
    )


def _located(
    failure: Failure, place: Place | None, edit: Edit | None, findings: list[Finding]
) -> tuple[Failure, Place | None]:
    if edit:
        # Where the steps show a fault on the line that an edit has proved, they say more about it.
        there = [kind for kind, at in findings if at == edit.place]
        kind = there[0] if there and edit.kind.id in kinds.GENERAL else edit.kind
        line = edit.place.line
        opening = Text("Look at line {line}: a small change there makes the check pass.", line=line)
        return replace(_caused_by(failure, kind, opening), line=line), edit.place
    if findings:
        kind, place = findings[0]
        return _caused_by(failure, kind, Text("Look at line {line}.", line=place.line)), place
    return failure, place


def _caused_by(failure: Failure, kind: Mistake, opening: Words = "") -> Failure:
    said = kind.fields()
    cause = Lines(failure.cause, opening, said["advice"])
    if kind.id in kinds.GENERAL and failure.mistake:
        return replace(failure, cause=cause)
    return replace(failure, mistake=said["mistake"], title=said["title"], advice="", cause=cause)
