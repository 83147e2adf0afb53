"""Breaks right answers in known places, so that what a check says can be held to the truth."""

import ast
import contextlib
import re
from collections import Counter
from dataclasses import dataclass

from students import COURSE, sheet_with

from blackjack.tutor.causes.diagnosis import MORE_REMAINS

ONE, TWO, DELETED = "one fault", "two faults", "a deleted line"
SWAPS = {
    "comparison": [(" <= ", " < "), (" < ", " <= "), (" > ", " >= "), (" >= ", " > "),
                   (" == ", " != "), (" > ", " < ")],
    "logic": [(" and ", " or "), (" or ", " and "), ("not ", ""), ("True", "False")],
    "statement": [("while ", "if "), ("elif ", "if "), ("return ", "")],
    "operator": [(" + ", " - "), (" += ", " = "), (" -= ", " += ")],
    "call": [(".pop(0)", ".pop()"), (".lower()", ""), ("card_value(", "(")],
}  # fmt: skip

# A kind of cause that tells a story, and what the break must have been for that story to be true.
STORIES = {
    "if-for-while": "while ", "while-for-if": None, "prints-instead": None, "chain": "elif ",
    "replaces": " += ", "wrong-end": ".pop(0)", "inner-break": None, "one-sided-test": None,
    "parameter-order": None, "fixed-length": None, "one-call-for-two": None, "no-quotes": "name",
    "indented-too-far": "indent", "not-indented": "indent", "return-in-loop": "indent",
    "returns-instead": None, "called-again": None, "test-order": None, "brackets": None,
}  # fmt: skip


@dataclass(frozen=True)
class Fault:
    kind: str
    line: int
    text: str | None  # the line as it then is; None if it is gone
    was: str = ""


@dataclass(frozen=True)
class Mutant:
    task: str
    right: str
    faults: tuple[Fault, ...]

    @property
    def source(self):
        lines = self.right.split("\n")
        for fault in self.faults:
            lines[fault.line - 1] = fault.text
        return "\n".join(line for line in lines if line is not None)

    def result(self, judge=COURSE.explained):
        """None if it passes, or cannot even be defined."""
        try:
            with contextlib.redirect_stdout(None):
                answer = sheet_with(self.task, self.source)[self.task]
        except (SyntaxError, NameError, KeyError):
            return None
        result = judge(self.task, answer)
        return result if result.state == "not yet" else None

    def __str__(self):
        old = self.right.split("\n")
        changes = (
            f"line {f.line} `{old[f.line - 1].strip()}` -> `{f.text}`"
            if f.text
            else f"without line {f.line} `{old[f.line - 1].strip()}`"
            for f in self.faults
        )
        return f"{self.task}: {'; '.join(changes)}"


def changed_lines(source):
    lines, nodes = source.split("\n"), list(ast.walk(ast.parse(source)))

    def written(kind, node, text):
        line = lines[node.lineno - 1].encode()
        start, end = line[: node.col_offset].decode(), line[node.end_col_offset :].decode()
        return Fault(kind, node.lineno, f"{start}{text}{end}", kind)

    for number, line in enumerate(lines, 1):
        for kind, swaps in SWAPS.items():
            found = [(a, b) for a, b in swaps if a in line.partition("#")[0]]
            yield from (Fault(kind, number, line.replace(a, b, 1), a) for a, b in found)
        if (
            line.startswith(" " * 8)
            or line.startswith(" " * 4)
            and not line.lstrip().startswith("def")
        ):
            shifted = [line[4:]] * line.startswith(" " * 8) + [" " * 4 + line]
            yield from (Fault("indent", number, new, "indent") for new in shifted)
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        own = list(ast.walk(function))
        names = {n.id for n in own if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        names |= {n.arg for n in own if isinstance(n, ast.arg)} - {"self"}
        for node in own:
            if isinstance(node, ast.Constant) and type(node.value) is int:
                yield from (written("number", node, node.value + step) for step in (-1, 1, 3))
            elif isinstance(node, ast.Name) and node.id in names:
                yield from (written("name", node, other) for other in sorted(names - {node.id}))


def deleted_lines(source):
    simple = ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Break
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, simple) and node.lineno == node.end_lineno and node.col_offset:
            yield Fault("deleted", node.lineno, None)


def mutants(task, source, group, chance):
    """In a random order, each kind of break as likely as another. Each fault fails by itself."""
    ways = list(deleted_lines(source) if group == DELETED else changed_lines(source))
    shares = Counter(way.kind for way in ways)
    ways.sort(key=lambda way: chance.expovariate(1 / shares[way.kind]))
    failing = (
        way for way in ways if Mutant(task, source, (way,)).result(COURSE.verdict) is not None
    )
    for first in failing:
        others = (other for other in failing if other.line != first.line)
        faults = (first, next(others, None)) if group == TWO else (first,)
        if all(faults):
            yield Mutant(task, source, faults)


def where(mutant, result):
    """Is the line that is named the one that was broken?"""
    if result.line is None:
        return "no line"
    if mutant.faults[0].text is not None:
        named = {line.number for line in result.failure.code if line.marked}
        return "that line" if named & {f.line for f in mutant.faults} else "another line"
    if not str(result.failure.where).startswith("After"):
        return "another line"
    # A step can often stand in several places. The one named must do for the deleted line too.
    lines, gone = mutant.source.split("\n"), mutant.faults[0].line
    lines.insert(result.line, mutant.right.split("\n")[gone - 1])
    does = result.line == gone - 1 or _passes(mutant.task, "\n".join(lines))
    return "that line" if does else "another line"


def _passes(task, source):
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return Mutant(task, source, ()).result(COURSE.verdict) is None


def untruths(mutant, result):
    """What the result says that the breaks contradict."""
    failure = result.failure
    has_story = failure.proof and failure.mistake in STORIES
    if has_story and STORIES[failure.mistake] not in [fault.was for fault in mutant.faults]:
        yield f"the cause {failure.mistake}"
    if failure.proof == MORE_REMAINS and len(mutant.faults) == 1:
        yield "that more remains"
    states = [stage.state for stage in failure.stages]
    if "not yet" in states[: min(_stage_of(mutant, fault) for fault in mutant.faults)]:
        yield "that a stage before the fault fails"


def _stage_of(mutant, fault):
    """0 for a line that is in no stage, or whose break may reach into an earlier one."""
    lines = mutant.right.split("\n")[: fault.line]
    function = re.split(r"\bdef ", "\n".join(lines))[-1]
    stage = int(([0] + re.findall(r"# stage (\d)", function))[-1])
    return max(0, stage - (fault.kind == "indent"))
