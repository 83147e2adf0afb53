"""Plays a student's program once, with all their own functions, for a teacher to read."""

from dataclasses import dataclass
from typing import Any

from blackjack.tutor.checking import likely_languages
from blackjack.tutor.exercise import Tasks
from blackjack.tutor.judges.calls import Call, observed
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.request import Goal, Request
from blackjack.tutor.trial import Trial

SLIP = "t"  # the key beside the y
MOST_ANSWERS = 30
MOST_SHOWN = 2000  # characters between two answers


@dataclass(frozen=True)
class Sample:
    turns: list[list[str]]  # each is what was printed, and what was typed then
    rest: str  # printed after the last answer, with any error
    has_ended: bool


def sample_of(tasks: Tasks, name: str, answer: Any) -> Sample | None:
    """None unless it asks questions that its task's replies, or a yes and a no, can answer."""
    task = tasks[name]
    calls = task.judge.calls if isinstance(task.judge, Comparison) else []
    call = max(calls, key=lambda call: len(call.typed), default=Call())
    if not call.typed and (calls or task.parameters):
        return None
    request = Request(Goal.DECIDE, language=likely_languages(answer)[0])
    trial, problem = Trial(tasks, task, answer, trusted=tasks, request=request), None
    with trial.open():
        trial.stage.answer = _Player(trial).reply
        try:
            observed(trial, call)
        except NotYet as stopped:
            problem = stopped
    if not 0 < len(trial.stage.typed) < MOST_ANSWERS:
        return None
    turns, start = [], 0
    for end, typed in trial.stage.typed:
        turns.append([trial.printed[start:end].removesuffix("\n")[-MOST_SHOWN:], typed])
        start = end
    rest = trial.printed[start:][:MOST_SHOWN]
    if problem and isinstance(problem.error, Exception):
        rest += f"{type(problem.error).__name__}: {problem.error}"[:MOST_SHOWN]
    return Sample(turns, rest, not problem)


class _Player:
    """Mistypes once at each question, says yes once, and from then on no."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._given: set[tuple[str, str]] = set()

    def reply(self) -> str:
        stage, (yes, no) = self._trial.stage, self._trial.yes_and_no()
        if len(stage.typed) >= MOST_ANSWERS:
            return stage.refuse_input()
        last_line = self._trial.printed.rstrip().rpartition("\n")[2]
        question = "".join(filter(str.isalpha, last_line))  # it may name a total
        has_slipped = stage.typed and stage.typed[-1][1] == SLIP
        for text in [yes] if has_slipped else [SLIP, yes]:
            if (question, text) not in self._given:
                self._given.add((question, text))
                return text
        return no
