"""Adds to a failure where and why, each only as far as it can be proved.

What happened is the judge's to say. Where comes from an edit that mends the answer, or from the
steps of the failing call. Why is the kind of that edit, or what those steps show.
"""

import ast
from contextlib import suppress
from dataclasses import replace
from typing import Any

from blackjack.tutor.case import Case
from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.reading import findings_in_code
from blackjack.tutor.causes.search import Proof, find_edit
from blackjack.tutor.causes.traces import Finding, findings_in
from blackjack.tutor.errors import NEVER_FINISHED
from blackjack.tutor.evidence.listing import listing
from blackjack.tutor.evidence.recording import MOST_STEPS, Recording, record
from blackjack.tutor.judges.equality import RETURNS_NOTHING
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place, after_line, at_lines, showed_at
from blackjack.tutor.request import Goal
from blackjack.tutor.result import Failure
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import brief
from blackjack.words import Lines, Text, Words

MORE_REMAINS = Text("Mend this first, and check again: there is more to mend.")
MAY_BE_MORE = Text("This may not be the only thing to mend.")
# A judge names these by the result alone, so any proved cause takes their place.
SYMPTOMS = ("", kinds.PRINTS.id, RETURNS_NOTHING.id)


def diagnose(trial: Trial, problem: NotYet) -> Failure:
    """The trial is still open, just after its judge has raised `problem`."""
    with trial.requesting(goal=Goal.DECIDE):
        return _diagnosed(trial, problem)


def _diagnosed(trial: Trial, problem: NotYet) -> Failure:
    left_over = trial.variables.changed()
    is_slow = trial.stage.guard.had_slow_lines  # then each further call would be slow too
    recording = None if is_slow else record_failure(trial, problem)
    failure, places = _as_seen(problem, recording)
    if problem.case and problem.case.before:
        kind = kinds.LEFT_OVER.about(names=", ".join(f"`{name}`" for name in left_over))
        failure, places = _caused_by(failure, kind, where=""), []
    elif problem.needs_cause and not is_slow:
        findings = [*findings_in(recording), *findings_in_code(recording)] if recording else []
        proof = find_edit(trial, problem, recording, left_over, [at for _, at in findings])
        # Many a wrong edit gets round an error, so the error's own cause is the surer one.
        if proof and (proof.others is not None or not (failure.cause or findings)):
            failure, places = _proved(failure, problem, proof, findings), proof.edit.places
        elif findings:
            kind, place = findings[0]
            failure = _caused_by(failure, kind, where=at_lines([place]), line=place.line)
            failure = replace(failure, proof=MAY_BE_MORE)
            places = [place]
        elif not places and recording and recording.trees and (only := _only_statement(recording)):
            failure, places = replace(failure, where=showed_at(only), line=only.line), [only]
    trees = recording.trees if recording else trial.trees()
    return replace(failure, code=listing(trees, recording, places))


def _as_seen(problem: NotYet, recording: Recording | None) -> tuple[Failure, list[Place]]:
    """With the line that was running when it went wrong, which need not be the one at fault."""
    failure, place = problem.failure, problem.place
    if recording and recording.loop:
        # A judge may have stopped the loop in its middle. Its head is the line to look at.
        place = recording.loop
        cause = never_changing(recording) or Text("This loop goes on and on.")
        happened = failure.happened or NEVER_FINISHED
        failure = replace(failure, happened=happened, line=place.line, cause=cause)
    if not place:
        return failure, []
    where = at_lines([place]) if failure.cause else showed_at(place)
    return replace(failure, where=where), [place]


def _only_statement(recording: Recording) -> Place | None:
    """Where an answer is one line long, the fault can be nowhere else."""
    (tree, file), *helpers = recording.trees.items()
    body = tree.body[ast.get_docstring(tree) is not None :]
    is_one_line = len(body) == 1 and body[0].lineno == body[0].end_lineno
    return Place(tree.name, body[0].lineno, file) if is_one_line and not helpers else None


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
            retest.test()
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


def _proved(failure: Failure, problem: NotYet, proof: Proof, findings: list[Finding]) -> Failure:
    edit, kind = proof.edit, proof.edit.kind
    is_same_line = edit.place == problem.place
    if problem.error and problem.place and failure.line and not is_same_line:
        failure = replace(failure, happened=Lines(failure.happened, showed_at(problem.place)))
    if kind.id in kinds.GENERAL and not edit.is_gap:
        # What the steps show on the line that an edit has proved says more about it.
        here = [each for each, at in findings if at == edit.place and each.id != kinds.STALE.id]
        kind = here[0] if here else kind
        if is_same_line and failure.cause and not edit.pieces and not problem.stopped_for:
            more = "" if isinstance(problem.error, NameError) else kind.fields()["advice"]
            return replace(failure, proof=Lines(more, _proof_words(proof)))
    where = after_line(edit.place, edit.outside) if edit.is_gap else at_lines(edit.places)
    return _caused_by(failure, kind, where=where, line=edit.place.line, proof=_proof_words(proof))


def _proof_words(proof: Proof) -> Text:
    if proof.others is None:
        return Text("A small change there brings your code further, but not through the check.")
    if proof.others:  # in a gap, the student may write a better step than the search did
        return MAY_BE_MORE if proof.edit.is_gap else MORE_REMAINS
    if len(proof.edit.places) > 1:
        return Text("With such a change in each of these lines, the whole check passes.")
    return Text("With a small change there, the whole check passes.")


def _caused_by(failure: Failure, kind: Mistake, **facts: Any) -> Failure:
    """What was known of the cause before becomes part of what happened."""
    said = kind.fields()
    happened = Lines(failure.happened, failure.cause) if failure.happened else ""
    failure = replace(failure, happened=happened, cause=said["advice"], **facts)
    if kind.id in kinds.GENERAL and failure.mistake not in SYMPTOMS:
        return failure
    return replace(failure, mistake=said["mistake"], title=said["title"], advice="")
