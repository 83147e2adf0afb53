"""Writes down every step of one call: the line, the variables, and what was printed and typed."""

import ast
import dis
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from types import CodeType, FrameType, FunctionType
from typing import Any

from blackjack.tutor.evidence.probes import PROBE, add_probes
from blackjack.tutor.places import Place, is_students
from blackjack.tutor.source import all_code, source_of
from blackjack.tutor.stage import Stage
from blackjack.tutor.values import copied, is_data
from blackjack.words import Words

MOST_STEPS = 1500
TURNS_KEPT = 6  # of an endless loop


@dataclass(frozen=True)
class Scope:
    """The variables of one running function."""

    function: str
    variables: dict[str, Any]


@dataclass(frozen=True)
class Step:
    """The moment before a line runs, or at which a function ends.

    Its values are copies. Within one step, two names for one list are still one list.
    """

    line: int  # counted in its cell
    variables: dict[str, Any]  # the function's own, and those outside it that the code uses
    kind: str  # "line", "return" or "error"
    function: str
    file: str
    span: range  # the lines of the function
    call: int  # the same for all steps of one call of a function
    outside: frozenset[str]  # which of the variables are not the function's own
    callers: tuple[Scope, ...]  # the outermost first
    printed: str  # so far
    typed: tuple[tuple[int, str], ...]  # so far: each answer, after so many printed characters
    returned: Any = None
    seen: dict[ast.AST, Any] = field(default_factory=dict, repr=False)  # while the line ran

    @property
    def place(self) -> Place:
        return Place(self.function, self.line, self.file)


@dataclass
class Recording:
    call: Words
    steps: list[Step] = field(default_factory=list)
    trees: dict[ast.FunctionDef, str] = field(default_factory=dict)  # each with its file
    error: BaseException | None = None
    is_cut: bool = False  # the call went on after the last step
    loop: Place | None = None  # the head of a loop that never ended
    constant: dict[str, Any] = field(default_factory=dict)  # what that loop tests and never changes

    def steps_at(self, place: Place) -> list[Step]:
        return [step for step in self.steps if step.place == place and step.kind == "line"]


def record(
    stage: Stage, functions: Sequence[FunctionType], action: Callable[[], Any], call: Words
) -> Recording:
    """`action` makes the call, under the guard of this open stage."""
    recorder = _Recorder(stage, functions, Recording(call))
    recording, guard = recorder.recording, stage.guard
    with ExitStack() as probed:
        for source in filter(None, map(source_of, functions)):
            recording.trees[add_probes(source, recorder.nodes)] = source.code.co_filename
            stage.put(source.function.__globals__, PROBE, recorder.probe)
            probed.enter_context(source.in_use())
        guard.observer = recorder.observe
        probed.enter_context(guard.limited(seconds=2 * guard.limits.seconds))  # copying takes time
        try:
            action()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            recording.error = getattr(error, "error", None) or error  # inside a NotYet
        finally:
            guard.observer = None
    if getattr(recording.error, "reason", "") == "loop":
        _look_into_loop(recording)
    return recording


class _Recorder:
    def __init__(self, stage: Stage, functions: Sequence[FunctionType], into: Recording) -> None:
        self.recording = into
        self.nodes: list[ast.AST] = []
        self._stage, self._functions = stage, functions
        self._names = sorted({name for function in functions for name in _globals_in(function)})
        self._latest: dict[FrameType, Step] = {}
        self._failing: set[FrameType] = set()
        self._numbers = count()

    def probe(self, number: int, value: Any) -> Any:
        step = self._latest.get(sys._getframe(1))
        if step and not self.recording.is_cut:
            step.seen[self.nodes[number]] = copied(value)
        return value

    def observe(self, frame: FrameType, event: str, argument: Any) -> None:
        if frame.f_code.co_name.startswith("<") and frame.f_code.co_name != "<lambda>":
            return  # a comprehension is part of its line
        if frame.f_code.co_qualname.startswith("__create_fn__"):
            return  # a method that `@dataclass` has written has no lines to show
        if not self._latest and not any(frame.f_code is f.__code__ for f in self._functions):
            return  # the judge is preparing the call, as when it makes 52 of the student's cards
        if len(self.recording.steps) == MOST_STEPS:
            self.recording.is_cut, self._stage.guard.observer = True, None
        elif event == "exception":
            self._failing.add(frame)
        elif event == "line":
            self._failing.discard(frame)
            self._add(frame, "line", None)
        elif event == "return":
            self._add(frame, "error" if frame in self._failing else "return", argument)
            del self._latest[frame]

    def _add(self, frame: FrameType, kind: str, returned: Any) -> None:
        before = self._latest.get(frame)
        copies: dict[int, Any] = {}

        def variables_of(names: Any) -> dict[str, Any]:
            return {name: copied(value, copies) for name, value in names.items()}

        outside = {
            name: frame.f_globals[name]
            for name in self._names
            if name in frame.f_globals and name not in frame.f_code.co_varnames
            if is_data(frame.f_globals[name]) and not name.startswith("__")
        }
        callers = [Scope(f.f_code.co_name, variables_of(f.f_locals)) for f in self._callers(frame)]
        self._latest[frame] = step = Step(
            line=frame.f_lineno,
            variables=variables_of(frame.f_locals) | variables_of(outside),
            kind=kind,
            function=frame.f_code.co_name,
            file=frame.f_code.co_filename,
            span=before.span if before else _span_of(frame.f_code),
            call=before.call if before else next(self._numbers),
            outside=frozenset(outside),
            callers=tuple(callers),
            printed=self._stage.screen.text,
            typed=tuple(self._stage.typed),
            returned=copied(returned, copies),
        )
        self.recording.steps.append(step)

    def _callers(self, frame: FrameType) -> list[FrameType]:
        """The nearest few: an endless recursion has hundreds."""
        running = [each for each in self._latest if each is not frame]
        return [each for each in running[-6:] if is_students(each.f_code.co_filename)]


@lru_cache(maxsize=256)
def _span_of(code: CodeType) -> range:
    ends = [end or 0 for each in all_code(code) for _line, end, *_columns in each.co_positions()]
    return range(code.co_firstlineno, max(code.co_firstlineno, *ends) + 1)


def _globals_in(function: FunctionType) -> set[str]:
    """Not `cards` for `self.cards`, which has nothing to do with a notebook's `cards`."""
    steps = [step for code in all_code(function.__code__) for step in dis.get_instructions(code)]
    return {step.argval for step in steps if step.opname.endswith("_GLOBAL")}


def _look_into_loop(recording: Recording) -> None:
    """Find the loop that was running at the end, and keep only its first turns."""
    latest = {step.call: step for step in recording.steps}
    turns = {
        (loop, last.file): _turns_of(loop, last, recording)
        for last in latest.values()
        if last.kind == "line"  # its function was still running
        for tree, file in recording.trees.items()
        if file == last.file and tree.name == last.function
        for loop in ast.walk(tree)
        if isinstance(loop, ast.While | ast.For) and _holds(loop, last.line)
    }
    stopped_at = getattr(recording.error, "place", None)
    if recording.is_cut and stopped_at:  # a long loop may have ended after the last step
        turns = {
            (loop, file): steps
            for (loop, file), steps in turns.items()
            if file == stopped_at.file and _holds(loop, stopped_at.line)
        }
    if not turns:
        return
    (loop, _file), heads = max(turns.items(), key=lambda item: len(item[1]))
    if len(heads) > TURNS_KEPT:
        recording.loop = heads[0].place
        recording.constant = _never_changing(loop, heads)
        end = next(n for n, step in enumerate(recording.steps) if step is heads[TURNS_KEPT])
        recording.steps[end + 1 :], recording.is_cut = [], True


def _holds(loop: ast.While | ast.For, line: int) -> bool:
    return loop.lineno <= line <= (loop.end_lineno or 0)


def _turns_of(loop: ast.While | ast.For, last: Step, recording: Recording) -> list[Step]:
    """The visits to the loop's head since it was last entered."""
    turns = []
    for step in reversed(recording.steps):
        if step.call == last.call and not _holds(loop, step.line):
            break
        if step.call == last.call and step.line == loop.lineno:
            turns.append(step)
    return turns[::-1]


def _never_changing(loop: ast.While | ast.For, turns: list[Step]) -> dict[str, Any]:
    tests = [loop.test] if isinstance(loop, ast.While) else []
    if not any(isinstance(node, ast.Name) for test in tests for node in ast.walk(test)):
        tests = [node.test for node in ast.walk(loop) if isinstance(node, ast.If)]
    names = {node.id for test in tests for node in ast.walk(test) if isinstance(node, ast.Name)}
    first = turns[1].variables  # a variable may get its first value in the first turn
    return {
        name: first[name]
        for name in sorted(names & first.keys())
        if _is_plain(first[name])
        if all(
            _is_plain(now := turn.variables.get(name)) and now == first[name] for turn in turns[1:]
        )
    }


def _is_plain(value: Any) -> bool:
    """Can it be compared without running a method of the student's?"""
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))
    return type(value) in (int, float, bool, str, type(None))
