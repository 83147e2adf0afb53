"""A teacher's task as text: what its solution did, and none of its code.

It is written as Python writes values, because JSON has no tuples, sets, or numbers as keys.
"""

import ast
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from blackjack.course.task_file import run_file, task_with_code
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.judges.calls import Call, Outcome
from blackjack.tutor.judges.comparison import Comparison
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

NO_HINT = Text("Work out the task's example on paper. Then follow the same steps in your code.")


def recorded_task(call: str, sheet: int, judge: Any, hints: Sequence[Any], bonus: bool) -> Exercise:
    # It knows only the listed inputs, so it cannot stand in while another task is checked.
    return Exercise(call, sheet, None, tuple(hints) or (NO_HINT,), judge, bonus, stands_in=False)


def has_secret_inputs(task: Exercise) -> bool:
    return isinstance(task.judge, Comparison) and task.judge.unseen > 0


def task_to_text(task: Exercise, with_secrets: bool) -> str:
    data: dict[str, Any] = {"call": task.call, "sheet": task.sheet}
    if not isinstance(judge := task.judge, Comparison):
        return repr(data | {"source": task.source})
    secret = judge.unseen if with_secrets else 0
    kept = slice(len(judge.calls) - judge.unseen + secret)
    data["hints"] = [str(hint) for hint in task.hints if hint is not NO_HINT]
    data["bonus"] = task.bonus
    data["comparison"] = vars(replace(judge, unseen=secret)) | {
        "calls": list(map(tuple, judge.calls[kept])),
        "outcomes": list(map(_packed, judge.outcomes[kept])),
        "mistakes": [
            (mistake.name, mistake.advice, list(map(_packed, outcomes[kept])))
            for mistake, outcomes in judge.mistakes
        ],
    }
    return repr(data)


def task_from_text(text: str) -> Exercise:
    data = ast.literal_eval(text)
    call, sheet = data["call"], data["sheet"]
    if source := data.get("source"):
        task = task_with_code(call, sheet, run_file(source, call.partition("(")[0]))
        assert task, "only a file with code of its own is handed out"
        return replace(task, source=source)
    given = data.get("comparison") or _from_first_format(data)
    given["calls"] = [Call(*each) for each in given["calls"]]
    given["outcomes"] = list(map(_unpacked, given["outcomes"]))
    given["mistakes"] = [
        (Mistake(name, advice), list(map(_unpacked, outcomes)))
        for name, advice, outcomes in given["mistakes"]
    ]
    return recorded_task(call, sheet, Comparison(**given), data["hints"], data["bonus"])


def _packed(outcome: Outcome) -> tuple[Any, ...]:
    return (*outcome[:-1], [(_packed(each), count) for each, count in outcome.counts])


def _unpacked(data: tuple[Any, ...]) -> Outcome:
    outcome = Outcome(*data)
    return outcome._replace(counts=tuple((_unpacked(each), n) for each, n in outcome.counts))


def _from_first_format(data: dict[str, Any]) -> dict[str, Any]:
    """There an outcome is the result and the arguments, or the name of an error."""

    def widened(outcomes: list[Any]) -> list[Any]:
        return [Outcome(raised=each) if isinstance(each, str) else each for each in outcomes]

    return {
        "calls": [(arguments,) for arguments in data["inputs"]],
        "outcomes": data["outcomes"],
        "mistakes": [(name, advice, widened(each)) for name, advice, each in data["mistakes"]],
        "may_change": data["may_change"],
    }
