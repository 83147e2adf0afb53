"""The judge of most tasks: on each call, an answer must do what the solution did."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import starmap
from typing import Any

from blackjack.tutor.judges import asking, chance, printing
from blackjack.tutor.judges.calls import (
    Call,
    Outcome,
    observed,
    observed_often,
    outcome_of,
    text_of,
)
from blackjack.tutor.judges.equality import same, wrong_kind
from blackjack.tutor.judges.short_cuts import require_unused
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Text

EITHER = "either"  # as the key `may_change`: only the result counts
# What can differ. Two are named after the key of a task's file that would let it pass.
RAISED, ASKED, RETURNED, PRINTED, CHANGED = "raised", "asked", "returned", "prints", "may_change"
SECRET = "secret_inputs"
MOST_VALUES = 60

CHANGES_ARGUMENT = Mistake(
    "changes the list it was given",
    "The list belongs to the caller, who still needs it. Only read from it, and keep what you "
    "work out in variables of your own.",
    id="changes-argument",
)
NO_ERROR = Mistake("raises no error", "Here it must `raise {kind}(...)`.", id="no-error")


@dataclass(frozen=True)
class Comparison:
    calls: Sequence[Call]
    outcomes: Sequence[Outcome]
    # Each with what its wrong solution did, unless it still has that as `like`.
    mistakes: Sequence[tuple[Mistake, Sequence[Outcome]]] = ()
    may_change: bool | str = False
    prints: bool | str = False
    forbid: Sequence[str] = ()
    unseen: int = 0  # so many of the calls, the last ones, are made only in marking

    def __call__(self, trial: Trial) -> None:
        if self.forbid:
            trial.require(require_unused, trial, self.forbid)
        public = len(self.calls) - self.unseen
        self._require_all(trial, range(public))
        try:
            self._require_all(trial, range(public, len(self.calls)))
        except NotYet as problem:
            if trial.explains:
                trial.warnings.append(
                    Text("It passes the check in your sheet. Marking tries more inputs than that.")
                )
            raise problem.adding(only_for=SECRET) from None

    @cached_property
    def returns(self) -> bool:
        """If the solution never returns anything, an answer may return what it likes."""
        drawn = [each for outcome in self.outcomes for each, _count in outcome.counts]
        return any(each.returned is not None for each in (*self.outcomes, *drawn))

    @cached_property
    def raises(self) -> bool:
        return any(each.raised for each in self.outcomes)

    @cached_property
    def values(self) -> set[Any]:
        """Some of its inputs and results. Without a solution, they show what an edit could need."""
        seen = [each for call in self.calls for each in call.arguments]
        seen += [each for o in self.outcomes for each in (o.returned, *o.printed.splitlines())]
        plain = dict.fromkeys(each for each in seen if type(each) in (int, float, str))
        return set(list(plain)[:MOST_VALUES])

    @cached_property
    def _beside_the_result(self) -> set[str]:
        return {PRINTED, CHANGED} if self.returns else {CHANGED} if self.prints else set()

    def _require_all(self, trial: Trial, numbers: Iterable[int]) -> None:
        """All the results first: a student who has one wrong hears of that."""
        put_off = {
            n: trial.require(self._require, trial, n, self._beside_the_result) for n in numbers
        }
        kinds = {kind for found in put_off.values() for kind in found or ()}
        try:
            for number in filter(put_off.get, put_off):
                trial.require(self._require, trial, number, set())
        except NotYet as problem:
            raise problem.adding(only_for=kinds.pop() if len(kinds) == 1 else "") from None

    def _require(self, trial: Trial, number: int, for_later: set[str]) -> list[str]:
        call, due = self.calls[number], self.outcomes[number]
        got = self._observed(trial, call, due)
        if due.counts:
            self._require_chances(trial, call, due, got)
            due = got
        found = self.differences(call, got, due)
        if found and found[0] not in for_later:
            if not trial.explains:
                raise NotYet(progress=self._nearness(found, got, due))
            case = trial.cases[-1]  # to confirm a mistake takes more calls
            problem = self._problem(trial, found[0], call, got, due)
            problem.case = case
            raise problem.adding(call=text_of(trial, call))
        return found

    def _nearness(self, found: list[str], got: Outcome, due: Outcome) -> int:
        """A wrong value of the right kind is nearer than none, and so is each thing that agrees."""
        has_kind = RETURNED not in found or not wrong_kind(got.returned, due.returned)
        has_length = PRINTED not in found or len(self._printing(got)) == len(self._printing(due))
        agreeing = [kind not in found for kind in (ASKED, RETURNED, PRINTED, CHANGED)]
        return sum([has_kind, has_length, *agreeing])

    def _observed(self, trial: Trial, call: Call, due: Outcome) -> Outcome:
        try:
            return observed(trial, call)
        except NotYet as problem:
            if due.raised in (kind.__name__ for kind in type(problem.error).__mro__):
                return due
            if problem.stopped_for == "input" and call.typed and trial.explains:
                why = asking.why_again(call.typed, partial(self._takes, trial, call, due))
                problem.renamed(why).adding(happened="", line=None, call=text_of(trial, call))
                problem.adding(expected=self._words(due), got=Text("one more question"))
            elif due.raised:
                problem.adding(expected=self._words(due))
            raise

    def differences(self, call: Call, got: Outcome, due: Outcome) -> list[str]:
        if got.raised or due.raised:
            return [] if got.raised == due.raised else [RAISED]
        found = [] if got.asked == due.asked else [ASKED]
        if self.returns and not same(got.returned, due.returned):
            found.append(RETURNED)
        if self.prints and self._printing(got) != self._printing(due):
            found.append(PRINTED)
        is_free = self.may_change == EITHER or (self.may_change and due.arguments == call.arguments)
        is_kept = is_free or same(
            got.arguments, due.arguments if self.may_change else call.arguments
        )
        return found if is_kept else [*found, CHANGED]

    def _printing(self, outcome: Outcome) -> list[Any]:
        return printing.what_counts(outcome.printed, self.prints)

    def _words(self, outcome: Outcome) -> Any:
        if outcome.raised:
            return Text("the error {kind}", kind=outcome.raised)
        return shown(outcome.returned) if self.returns else Text("no more questions")

    def _problem(self, trial: Trial, kind: str, call: Call, got: Outcome, due: Outcome) -> NotYet:
        value, facts = got.returned, {"expected": self._words(due), "got": shown(got.returned)}
        if kind == ASKED:
            return self._asked_too_little(call, got, due)
        if kind == RAISED:
            problem = NotYet(NO_ERROR.about(kind=due.raised), **facts)
        elif kind == RETURNED:
            why = wrong_kind(value, due.returned, got.printed)
            takes = partial(self._takes, trial, call, due)
            problem = NotYet(asking.why_misread(call.typed, takes) or why, **facts)
        elif kind == PRINTED:
            problem = printing.misprint(got.printed, due.printed, self.prints, value)
        else:
            before, right, value = self._changed(call, got, due)
            expected, now = (
                Text("afterwards it is {value}", value=shown(v)) for v in (right, value)
            )
            is_kept = same(before, right) and not self.may_change
            problem = NotYet(CHANGES_ARGUMENT if is_kept else None, expected=expected, got=now)
        if kind == RAISED or not problem.failure.mistake:
            known = self._recognised(trial, call, value)
            return problem.renamed(known) if known else problem
        return problem

    def _changed(self, call: Call, got: Outcome, due: Outcome) -> tuple[Any, Any, Any]:
        """The first argument that ends wrong: as it was, as it should be, and as it is."""
        arguments = due.arguments if self.may_change else call.arguments
        triples = zip(call.arguments, arguments, got.arguments, strict=True)
        return next(each for each in triples if not same(each[2], each[1]))

    def _asked_too_little(self, call: Call, got: Outcome, due: Outcome) -> NotYet:
        alone = call._replace(typed=call.typed[-1:])
        pairs = zip(self.calls, self.outcomes, strict=True)
        were_bad = self.returns and any(c == alone and o.returned == due.returned for c, o in pairs)
        return NotYet(
            asking.why_early(call.typed[: got.asked], were_bad),
            expected=shown(due.returned) if self.returns else "",
            got=Text(
                "{value}, without waiting for {typed}",
                value=shown(got.returned),
                typed=repr(call.typed[-1]),
            ),
        )

    def _takes(self, trial: Trial, call: Call, due: Outcome, typed: tuple[str, ...]) -> bool:
        return self._agrees(trial, call._replace(typed=typed), due._replace(asked=len(typed)))

    def _recognised(self, trial: Trial, call: Call, got: Any) -> Mistake | None:
        for mistake, recorded in self.mistakes:
            outcomes: Iterable[Outcome] = recorded
            if mistake.like:
                outcomes = map(partial(outcome_of, mistake.like), self.calls)
            agree = map(partial(self._agrees, trial), self.calls, outcomes)
            if (mistake.like or recorded) and all(agree):
                return mistake
            if mistake.when and mistake.when(*call.arguments, got):
                elsewhere = starmap(mistake.when, self._failures(trial))
                if all(shows or shows is None for shows in elsewhere):
                    return mistake
        return None

    def _failures(self, trial: Trial) -> Iterator[tuple[Any, ...]]:
        """The arguments of each call that ends with a wrong value, and then that value."""
        for call, due in zip(self.calls, self.outcomes, strict=True):
            try:
                got = observed(trial, call)
            except NotYet as problem:
                if problem.stopped_for:
                    return  # each further one would take as long
                continue
            found = [] if due.counts else self.differences(call, got, due)
            if found[:1] == [RETURNED]:
                yield (*call.arguments, got.returned)
            elif found[:1] == [CHANGED] and self.may_change:
                yield (*call.arguments, self._changed(call, got, due)[2])

    def _agrees(self, trial: Trial, call: Call, other: Outcome) -> bool:
        try:
            if other.counts:
                return chance.fits(self._draws(trial, call, other), *self._shares(other))
            got = observed(trial, call)
        except NotYet as problem:
            got = Outcome(raised=type(problem.error).__name__)
        return set(self.differences(call, got, other)) <= (set() if self.may_change else {CHANGED})

    def _require_chances(self, trial: Trial, call: Call, due: Outcome, got: Outcome) -> None:
        samples = [each for each, _count in due.counts]
        kinds = [wrong_kind(got.returned, each.returned, got.printed) for each in samples]
        if all(kinds) and None not in (each.returned for each in samples):
            expected = Text("a result such as {value}", value=shown(samples[0].returned))
            text = text_of(trial, call)
            raise NotYet(kinds[0], call=text, expected=expected, got=shown(got.returned))
        shares, basis = self._shares(due)
        try:
            chance.require_fair(
                self._draws(trial, call, due), shares, text_of(trial, call), basis=basis
            )
        except NotYet as problem:
            known = trial.explains and not problem.error and self._recognised(trial, call, None)
            raise (problem.renamed(known) if known else problem) from None

    def _shares(self, outcome: Outcome) -> tuple[dict[str, float], int]:
        basis = sum(count for _each, count in outcome.counts)
        return {self.label(each): count / basis for each, count in outcome.counts}, basis

    def _draws(self, trial: Trial, call: Call, due: Outcome) -> list[str]:
        """Each by the label of the outcome that it equals, since 3.0 is as good as 3."""
        labels = {label: label for label in self._shares(due)[0]}
        draws = []
        for got in observed_often(trial, call, chance.how_many(trial)):
            label = self.label(got)
            if label not in labels and len(labels) < 2 * chance.MOST_OUTCOMES:
                equal = (each for each, _n in due.counts if not self.differences(call, got, each))
                labels[label] = self.label(next(equal, got))
            draws.append(labels.get(label, label))
        return draws

    def cannot_tell(self, call: Call, other: Outcome, due: Outcome) -> bool:
        """Would an answer that does `other` pass on this call?"""
        if not (due.counts or other.counts):
            return not self.differences(call, other, due)
        other, due = (Outcome(counts=each.counts or ((each, 1),)) for each in (other, due))
        shares = self._shares(other)[0]
        usual = Counter({label: round(share * chance.DRAWS) for label, share in shares.items()})
        return chance.fits(list(usual.elements()), self._shares(due)[0], chance.BASIS)

    def label(self, outcome: Outcome) -> str:
        """All of an outcome that counts, in short."""
        parts = [outcome.returned] * self.returns + self._printing(outcome)
        if self.may_change is True:
            parts += outcome.arguments
        return chance.Label(", ".join(map(shown, parts)) or "''")
