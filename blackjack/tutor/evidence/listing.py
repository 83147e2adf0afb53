"""The student's own code, with what each line did in one call."""

import ast
import linecache
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from blackjack.tutor.display import CodeLine
from blackjack.tutor.evidence.probes import conditions_in
from blackjack.tutor.evidence.recording import Recording, Step
from blackjack.tutor.places import Place
from blackjack.tutor.values import attributes_of, brief, shown
from blackjack.words import Text, Words

MOST_LINES = 120
UNFOLDED = 14  # a longer listing shows only the lines near the one that matters
NEAR = 4
MOST_LETTERS = 80  # in the notes of one line
_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
          ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"}  # fmt: skip

Line = tuple[str, int]  # a file and a line of it


def listing(
    trees: dict[ast.FunctionDef, str], recording: Recording | None, marked: Sequence[Place] = ()
) -> tuple[CodeLine, ...]:
    """The first of `trees`, and the others that ran."""
    steps = recording.steps if recording else []
    ran = {(step.file, step.line) for step in steps}
    notes = _notes(recording) if recording else {}
    marks = [(place.file, place.line) for place in marked]
    lines: list[Line] = []
    spans: list[range] = []  # of each function, in `lines`
    for tree, file in trees.items():
        own = [(file, n) for n in range(tree.lineno, (tree.end_lineno or tree.lineno) + 1)]
        ran |= {(file, n) for n in _passed(tree, {n for each, n in ran if each == file})}
        if not lines or not steps or set(marks) & set(own) or own[0] in ran:
            new = [line for line in own if line not in lines and (_is_code(line) or line in marks)]
            spans.append(range(len(lines), len(lines) + len(new)))
            lines += new
    code = [
        CodeLine(line[1], _source(line), line in ran, _few(notes.get(line, [])), line in marks)
        for line in lines[:MOST_LINES]
    ]
    ends = [(step.file, step.line) for step in steps[-1:]]
    return _folded(code, [lines.index(line) for line in (*marks, *ends) if line in lines], spans)


def _passed(tree: ast.FunctionDef, ran: set[int]) -> Iterator[int]:
    """The lines of what has run that Python does not report, such as `def` and `else:`."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.stmt):
            continue
        lines = range(node.lineno, (node.end_lineno or 0) + 1)
        if ran.intersection(lines):
            body = getattr(node, "body", None) or getattr(node, "cases", None)
            yield from range(node.lineno, getattr(body[0], "lineno", 0)) if body else lines
        if (orelse := getattr(node, "orelse", None)) and orelse[0].lineno in ran:
            yield from range(node.body[-1].end_lineno + 1, orelse[0].lineno)  # type: ignore[attr-defined]


def _source(line: Line) -> str:
    return linecache.getline(*line).rstrip().expandtabs(4)[:160]


def _is_code(line: Line) -> bool:
    return _source(line).strip()[:1] not in ("", "#")


def _few(notes: list[Words]) -> tuple[Words, ...]:
    notes = [note for note, _same in groupby(notes)]
    few = notes if len(notes) <= 3 else [notes[0], "...", *notes[-2:]]
    is_short = len(few) < 2 or sum(len(str(note)) for note in few) <= MOST_LETTERS
    return tuple(few) if is_short else ("...", notes[-1])


def _folded(code: list[CodeLine], centres: list[int], spans: list[range]) -> tuple[CodeLine, ...]:
    if len(code) <= UNFOLDED:
        return tuple(code)
    centre = centres[0] if centres else 0
    span = next(each for each in spans if centre in each)  # the end of another would only confuse
    centre = min(max(centre, span.start + NEAR), span.stop - 1 - NEAR)
    return tuple(
        replace(line, folded=(abs(n - centre) > NEAR or n not in span) and n not in centres)
        for n, line in enumerate(code)
    )


def _notes(recording: Recording) -> dict[Line, list[Words]]:
    statements = {
        (file, node.lineno): node
        for tree, file in recording.trees.items()
        for node in reversed(list(ast.walk(tree)))
        if isinstance(node, ast.stmt)
    }
    returns = {
        (file, number)
        for tree, file in recording.trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Return)
        for number in range(node.lineno, (node.end_lineno or 0) + 1)
    }
    notes: dict[Line, list[Words]] = defaultdict(list)
    latest: dict[int, Step] = {}
    for step in recording.steps:
        line = (step.file, step.line)
        if before := latest.get(step.call):
            changes = ", ".join(_changes(before, step, statements.get((before.file, before.line))))
            notes[before.file, before.line] += [changes] if changes else []
        if step.kind == "line":
            notes[line] += _tests(step, statements.get(line))
        elif step.kind == "return" and line in returns:
            notes[line].append(Text("returns {value}", value=brief(step.returned)))
        elif step.kind == "return" and not step.callers and step.function != "__init__":
            notes[line].append(Text("ends without return"))
        latest[step.call] = step
    return notes


def _tests(step: Step, statement: ast.stmt | None) -> Iterator[Words]:
    """Each test that the line made, with values in the place of names."""
    tests: list[ast.expr] = [node for node in step.seen if isinstance(node, ast.Compare)]
    if isinstance(statement, ast.If | ast.While):
        conditions = conditions_in(statement.test)
        tests = [each for each in conditions if each in step.seen]
        if len(conditions) == 1 and isinstance(conditions[0], ast.Constant):
            return  # `while True`
    for test in tests:
        words, value = _with_values(test, step.seen), brief(step.seen[test])
        yield value if words == value else Text("{test} is {value}", test=words, value=value)


def _with_values(node: ast.expr, seen: dict[ast.AST, Any]) -> str:
    def value_of(part: ast.expr) -> str:
        return brief(seen[part]) if part in seen and not _is_long(seen[part]) else ast.unparse(part)

    match node:
        case ast.Compare(left, signs, others):
            pairs = zip(signs, others, strict=True)
            return " ".join(
                [value_of(left), *(f"{_SIGNS[type(s)]} {value_of(o)}" for s, o in pairs)]
            )
        case ast.Call(called, arguments):
            return f"{ast.unparse(called)}({', '.join(map(value_of, arguments))})"
    return ast.unparse(node)


def _changes(before: Step, after: Step, statement: ast.stmt | None) -> Iterator[str]:
    """What the line itself has changed. A deck changes with every draw, and would hide the rest."""
    old, new = _flat(before), _flat(after)
    changed = [name for name in new if name not in old or shown(old[name]) != shown(new[name])]
    targets = _targets(statement) if statement else set()
    changed = [name for name in changed if name in targets or not _is_long(new[name])]
    for name in [name for name in changed if name != "_"][:2]:
        was, now = old.get(name), new[name]
        if _is_long(now) and type(was) is list and len(was) == len(now):
            places = [n for n in range(len(now)) if shown(was[n]) != shown(now[n])]
            if len(places) <= 2:
                yield from (f"{name}[{n}] = {brief(now[n])}" for n in places)
                continue
        yield f"{name} = {brief(now)}"


def _targets(statement: ast.stmt) -> set[str]:
    """What it assigns to, or calls a method of."""
    match statement:
        case ast.Assign([target, *_]) | ast.AugAssign(target) | ast.For(target):
            return {ast.unparse(node) for node in ast.walk(target) if isinstance(node, ast.expr)}
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            return {ast.unparse(owner).partition("[")[0]}
    return set()


def _is_long(value: Any) -> bool:
    return type(value) is list and (len(value) > 7 or len(shown(value)) > 44)


def _flat(step: Step) -> dict[str, Any]:
    variables = dict(step.variables)
    attributes = attributes_of(variables.pop("self", None)) or {}
    return variables | {f"self.{name}": value for name, value in attributes.items()}
