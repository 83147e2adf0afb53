"""A recorded call's first loop, turn by turn."""

import ast
import linecache
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.values import shown


@dataclass(frozen=True)
class Turn:
    """The moment at which the loop's first line is reached."""

    values: dict[str, Any]  # of the variables, and of the test under its code
    changed_at: dict[str, int]  # the last line that changed each, since the moment before
    test: str


@dataclass(frozen=True)
class Loop:
    call: str
    source: str  # of the function
    first_line: int
    test: str  # of a `while`
    turns: list[Turn]  # the first is before the loop
    returned: Any

    @property
    def names(self) -> list[str]:
        """The variables that the loop changes."""
        return list(dict.fromkeys(name for turn in self.turns for name in turn.changed_at))


def first_loop(recording: Recording) -> Loop | None:
    """None if no loop of the called function is reached."""
    steps = [step for step in recording.steps if step.call == recording.steps[0].call]
    nodes = (node for tree in recording.trees for node in ast.walk(tree))
    loops = {node.lineno: node for node in nodes if isinstance(node, ast.While | ast.For)}
    line = next((step.line for step in steps if step.line in loops), None)
    if line is None:
        return None
    span = steps[0].span
    lines = linecache.getlines(steps[0].file)[span.start - 1 : span.stop - 1]
    # The recorded tree holds probes, so the loop is read again from the text.
    plain = ast.walk(ast.parse("if 1:\n" + "".join(f" {each}" for each in lines)))
    tests = (
        n.test for n in plain if isinstance(n, ast.While) and n.lineno == line - span.start + 2
    )
    test = next(map(ast.unparse, tests), "")
    turns = _turns(steps, loops[line], test)
    return Loop(str(recording.call), "".join(lines), span.start, test, turns, steps[-1].returned)


def _turns(steps: list[Step], loop: ast.While | ast.For, test: str) -> list[Turn]:
    head = range(loop.lineno, max(loop.body[0].lineno, loop.lineno + 1))
    body = range(loop.body[0].lineno, (loop.body[-1].end_lineno or 0) + 1)
    turns: list[Turn] = []
    changed_at: dict[str, int] = {}
    for number, (before, step) in enumerate(pairwise([None, *steps])):
        assert step
        if turns and before:
            changed_at |= dict.fromkeys(_changed(before, step), before.line)
        is_new = not before or before.line not in head or before.line in body
        if step.kind == "line" and step.line in head and is_new:
            following = (each.line for each in steps[number:] if each.line not in head)
            tested = {test: next(following, 0) in body} if test else {}
            turns.append(Turn(step.variables | tested, changed_at, test))
            changed_at = {}
    return turns


def _changed(before: Step, after: Step) -> list[str]:
    old = {name: shown(value) for name, value in before.variables.items()}
    return [name for name, value in after.variables.items() if old.get(name) != shown(value)]
