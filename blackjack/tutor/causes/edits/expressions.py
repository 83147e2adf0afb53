"""Small edits inside a line: a comparison, a constant, a name, a call."""

import ast
import difflib
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edits.edit import (
    LIKELY,
    POSSIBLE,
    UNLIKELY,
    Edit,
    Program,
    is_output,
    made,
    together,
)
from blackjack.tutor.causes.lookalikes import as_it_looks
from blackjack.tutor.mistake import Mistake

_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_OTHER_SIGNS: dict[type, Any] = {
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.Eq],
    ast.IsNot: [ast.NotEq],
}
OTHER_OPERATORS: dict[type, Any] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mod, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv, ast.Div],
    ast.BitXor: [ast.Pow],
    ast.Pow: [ast.Mult],
}
_RANGES = ("range", "randint")  # and randrange: their ends are often off by one
_TWINS = [("randint", "randrange"), ("lower", "upper"), ("append", "extend"), ("min", "max"),
          ("len", "sum"), ("name", "value")]  # fmt: skip
_CONVERSIONS = {"int(A)": str, "str(A)": None, "len(A)": list, "sum(A)": list, "A.value": None,
                "A.strip()": str, "A.lower()": str, "A.strip().lower()": str,
                "abs(A)": int}  # fmt: skip

# A way to change a node: its kind, its rank, the new node, and a key that is the same wherever the
# same slip may have been made again.
Way = tuple[Mistake, int, Any, Any]


def expression_edits(program: Program) -> Iterator[Edit]:
    alike: dict[Any, list[tuple[Edit, str]]] = defaultdict(list)
    for node in program.nodes:
        if not isinstance(node, ast.expr):
            continue
        is_wording = isinstance(node, ast.Constant) and isinstance(node.value, str)
        only_shown = is_wording and any(map(is_output, program.around(node)))
        subject = _subject(program, node)
        for kind, rank, new, key in _ways(program, node):
            edit = program.replacing(kind, max(rank, POSSIBLE) if only_shown else rank, (node, new))
            yield edit
            if key:
                alike[kind.id, key].append((edit, subject))
    for group in alike.values():
        yield from _same_slips(group)


def _same_slips(group: list[tuple[Edit, str]]) -> Iterator[Edit]:
    """One slip in all these places, or only in the lines about one variable."""
    rank = max(group[0][0].rank, POSSIBLE)
    by_subject = defaultdict(list)
    for edit, subject in group if rank < UNLIKELY else []:
        by_subject[subject].append(edit)
    some = [edits for edits in by_subject.values() if len(edits) < len(group)]
    for edits in ([edit for edit, _subject in group], *some):
        if len(edits) > 1:
            yield together(edits, rank)


def _subject(program: Program, node: ast.expr) -> str:
    """The first name in its line: most often the variable that the line changes."""
    statement = program.statement_of(node)
    names = [
        each
        for each in ast.walk(getattr(statement, "test", statement))
        if isinstance(each, ast.Name)
    ]
    return min(names, key=lambda name: (name.lineno, name.col_offset)).id if names else ""


def _ways(program: Program, node: ast.expr) -> Iterator[Way]:
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        yield from _of_target(program, node)
        return
    match node:
        case ast.Compare():
            yield from _of_comparison(node)
        case ast.BoolOp():
            yield from _of_and_or(node)
        case ast.UnaryOp(ast.Not(), inner):
            yield kinds.TRUTH, LIKELY, inner, None
        case ast.BinOp():
            yield from _of_sum(node)
        case ast.Constant() if not isinstance(program.parents[node], ast.JoinedStr):
            yield from _of_constant(program, node)
        case ast.Name() | ast.Attribute():
            yield from _of_name(program, node)
        case ast.Call():
            yield from _of_call(program, node)
        case ast.List(items) if any(isinstance(item, ast.Call) for item in items):
            yield kinds.NEEDLESS_CALL, LIKELY, ast.List(items[1:], ast.Load()), None
        case ast.Tuple([first, second]):
            yield kinds.ARGUMENT_ORDER, LIKELY, ast.Tuple([second, first], ast.Load()), None
        case ast.Subscript(items, ast.Constant(0)):
            yield kinds.NOT_TAKEN_OUT, LIKELY, made("A.pop(0)", node, A=items), "all"
    yield from _of_any_value(program, node)


def _of_comparison(node: ast.Compare) -> Iterator[Way]:
    sides = [node.left, *node.comparators]
    has_text = any(isinstance(side, ast.Constant) and type(side.value) is str for side in sides)
    # `>` between two texts can pass by the chance of the alphabet, which would prove nothing.
    orders = (ast.Eq, ast.NotEq) if has_text else _ORDERS
    for n, sign in enumerate(node.ops):
        for other in _OTHER_SIGNS.get(type(sign), [s for s in orders if s is not type(sign)]):
            signs = [*node.ops[:n], other(), *node.ops[n + 1 :]]
            key = (type(sign), other, ast.dump(node.comparators[n]))
            yield kinds.COMPARISON, LIKELY, ast.Compare(node.left, signs, node.comparators), key
    if isinstance(right := node.comparators[0], ast.Constant) and isinstance(right.value, str):
        for template in ("A", "not A"):
            yield kinds.NEEDLESS_TEST, POSSIBLE, made(template, node, A=node.left), None
    if isinstance(right, ast.Constant) and isinstance(node.ops[0], ast.In | ast.NotIn):
        new = ast.Compare(node.left, node.ops, [made("list(A)", node, A=right)])
        yield kinds.PART_OF_TEXT, LIKELY, new, None
    if has_text and isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        numbers = [made("int(A)", node, A=side) for side in sides]
        yield kinds.TEXT_ORDER, LIKELY, ast.Compare(numbers[0], node.ops, numbers[1:]), "all"


def _of_and_or(node: ast.BoolOp) -> Iterator[Way]:
    other = ast.And() if isinstance(node.op, ast.Or) else ast.Or()
    yield kinds.AND_OR, LIKELY, ast.BoolOp(other, node.values), type(other)
    yield kinds.SIDES_SWAPPED, LIKELY, ast.BoolOp(node.op, node.values[::-1]), None
    for n in range(len(node.values)):
        rest = [*node.values[:n], *node.values[n + 1 :]]
        shorter = ast.BoolOp(node.op, rest) if len(rest) > 1 else rest[0]
        yield kinds.NEEDLESS_TEST, POSSIBLE, shorter, None
    first, last = node.values[0], node.values[-1]
    if isinstance(first, ast.Compare) and not isinstance(last, ast.Compare):
        whole = [first, *(ast.Compare(first.left, first.ops[:1], [v]) for v in node.values[1:])]
    elif isinstance(last, ast.Compare) and not isinstance(first, ast.Compare):
        whole = [*(ast.Compare(v, last.ops, last.comparators) for v in node.values[:-1]), last]
    else:
        return
    parts: list[ast.expr] = [ast.copy_location(each, node) for each in whole]
    yield kinds.ONE_SIDED, LIKELY, ast.BoolOp(node.op, parts), "all"


def _of_sum(node: ast.BinOp) -> Iterator[Way]:
    for other in OTHER_OPERATORS.get(type(node.op), []):
        kind = kinds.OPERATORS.get((type(node.op), other), kinds.OPERATOR)
        yield kind, LIKELY, ast.BinOp(node.left, other(), node.right), (type(node.op), other)
    yield from _of_brackets(node)
    yield kinds.ARGUMENT_ORDER, POSSIBLE, ast.BinOp(node.right, node.op, node.left), None
    is_offset = isinstance(node.right, ast.Constant)
    kind = kinds.OFFSET if is_offset else kinds.NEEDLESS_CALL
    if is_offset or isinstance(node.right, ast.Call):
        yield kind, POSSIBLE, node.left, ast.dump(node)
    match node:
        case ast.BinOp(ast.List([ast.List() as inner]), ast.Mult(), times):
            new = made("[A for _each in range(B)]", node, A=inner, B=times)
            yield kinds.SHARED_LIST, LIKELY, new, None
        case ast.BinOp(ast.Constant(2), ast.Mult(), once) | ast.BinOp(
            once, ast.Mult(), ast.Constant(2)
        ):
            yield kinds.ONE_FOR_TWO, LIKELY, made("A + A", node, A=once), None


def _of_brackets(node: ast.BinOp) -> Iterator[Way]:
    """`a + b / 2` for `(a + b) / 2`, and `2 * a ^ 2`, in which `^` comes last."""
    sign = ast.Pow() if isinstance(node.op, ast.BitXor) else node.op
    kind = kinds.BRACKETS if sign is node.op else kinds.OPERATORS[ast.BitXor, ast.Pow]

    def joined(left: ast.expr, sign: ast.operator, right: ast.expr) -> ast.expr:
        return ast.copy_location(ast.BinOp(left, sign, right), node)

    if isinstance(right := node.right, ast.BinOp):
        yield (
            kind,
            POSSIBLE,
            joined(joined(node.left, sign, right.left), right.op, right.right),
            None,
        )
    if isinstance(left := node.left, ast.BinOp):
        yield kind, POSSIBLE, joined(left.left, left.op, joined(left.right, sign, node.right)), None


def _of_constant(program: Program, node: ast.Constant) -> Iterator[Way]:
    def way(kind: Mistake, rank: int, new: Any) -> Way:
        return kind, rank, ast.Constant(new), (repr(value), repr(new))

    value: Any = node.value
    others: list[Any] = sorted(c for c in program.constants - {value} if type(c) is type(value))
    if isinstance(value, bool):
        yield way(kinds.TRUTH, LIKELY, not value)
    elif isinstance(value, int):
        yield from (way(kinds.NUMBER, LIKELY, value + step) for step in (-1, 1))
        far = dict.fromkeys([value - 2, value + 2, value - 3, value + 3, 0, *others])
        rank = LIKELY if isinstance(program.parents[node], ast.Compare) else POSSIBLE
        yield from (way(kinds.NUMBER, rank, new) for new in far if abs(new - value) > 1)
        if isinstance(program.parents[node], ast.Compare | ast.List | ast.Tuple):
            yield kinds.TEXT, POSSIBLE, ast.Constant(str(value)), "as text"
        for name in program.parameters_at(node) if value > 5 else []:
            for less in (0, 1):
                new = made(f"len({name}) - {less}", node)
                yield kinds.FIXED_LENGTH.about(number=value), LIKELY, new, (name, value, less)
    elif isinstance(value, float):
        yield from (way(kinds.NUMBER, POSSIBLE, new) for new in (value * 10, value / 10, *others))
    elif isinstance(value, str) and not isinstance(program.parents[node], ast.Expr):
        near = difflib.get_close_matches(value, others, n=2, cutoff=0.5)
        yield from (way(kinds.TEXT, LIKELY, new) for new in near)
        decides = isinstance(program.parents[node], ast.Compare | ast.Return | ast.Assign)
        short = [each for each in others if 0 < len(each) < 14 and each not in near][:12]
        yield from (way(kinds.TEXT, LIKELY if decides else UNLIKELY, new) for new in short)
        if not value.isascii():
            yield kinds.TEXT, LIKELY, ast.Constant(as_it_looks(value)), "plain letters"
        if value != value.lower():
            yield kinds.TEXT, LIKELY, ast.Constant(value.lower()), "small letters"
        if value.isdigit() or value in ("True", "False"):
            yield kinds.TEXT, LIKELY, made(f"({value.lstrip('0') or 0})", node), "no quotes"


def _is_called(program: Program, node: ast.expr) -> bool:
    parent = program.parents[node]
    return isinstance(parent, ast.Call) and parent.func is node


def _of_name(program: Program, node: ast.Name | ast.Attribute) -> Iterator[Way]:
    name = node.id if isinstance(node, ast.Name) else node.attr

    def renamed(other: str) -> Any:
        if isinstance(node, ast.Name):
            return ast.Name(other, node.ctx)
        return ast.Attribute(node.value, other, node.ctx)

    twins = [a if b == name else b for a, b in _TWINS if name in (a, b)]
    if _is_called(program, node):
        yield from ((kinds.FUNCTION, LIKELY, renamed(each), (name, each)) for each in twins)
        mine = program.functions.get(name)
        for other in program.taking(len(mine.takes)) if mine else []:
            rank = LIKELY if program.functions[other] == mine else POSSIBLE
            if other != name and mine and program.functions[other].fits(mine):
                yield kinds.FUNCTION, rank, renamed(other), (name, other)
        return
    if name in program.functions or name in ("lower", "upper", "strip", "isdigit"):
        yield kinds.NO_BRACKETS, LIKELY, made("A()", node, A=node), "all"
        return
    if isinstance(node, ast.Attribute):
        others = [*twins, *(program.attributes if name in program.attributes else [])]
    elif isinstance(program.parents[node], ast.Attribute) and name in ("self", "random"):
        return
    else:
        others = program.alike(node, name)
        unlike = [each for each in program.variables_at(node) if each not in (name, *others)]
        yield from ((kinds.NAME, POSSIBLE, renamed(each), None) for each in unlike)
        if name in program.unknown:
            yield kinds.NO_QUOTES.about(name=name), LIKELY, ast.Constant(name), "all"
        if name in program.attributes:
            yield kinds.NO_SELF, LIKELY, made(f"self.{name}", node), name
    yield from ((kinds.NAME, LIKELY, renamed(each), None) for each in others if each != name)


def _of_target(program: Program, node: ast.expr) -> Iterator[Way]:
    if isinstance(node, ast.Name):
        others = [*program.unknown, *program.alike(node, node.id)]
        yield from ((kinds.NAME, LIKELY, ast.Name(each, node.ctx), None) for each in others)
        if "self" in program.source_of(node).code.co_varnames:
            new = ast.Attribute(made("self", node), node.id, node.ctx)
            yield kinds.NO_SELF, LIKELY, new, "all"
    elif isinstance(node, ast.Attribute):
        yield from _of_name(program, node)


def _of_call(program: Program, node: ast.Call) -> Iterator[Way]:
    called, arguments = ast.unparse(node.func), node.args
    if len(arguments) == 2 and not is_output(node):
        yield kinds.ARGUMENT_ORDER, LIKELY, ast.Call(node.func, arguments[::-1], []), "all"
    if len(arguments) == 1 and not is_output(node):
        yield kinds.NEEDLESS_CALL, LIKELY, arguments[0], called
        if isinstance(both := arguments[0], ast.BinOp):
            new = made("F(A) + F(B)", node, F=node.func, A=both.left, B=both.right)
            yield kinds.ONE_FOR_TWO, LIKELY, new, None
    if called.endswith(".pop") and not arguments:
        yield kinds.WRONG_END, LIKELY, made("A(0)", node, A=node.func), "all"
    if called == "range" and len(arguments) == 2:
        yield (
            kinds.NO_STEP,
            LIKELY,
            made("range(A, B, -1)", node, A=arguments[0], B=arguments[1]),
            None,
        )
    for code in program.values_called if called in program.functions else ():
        if code not in ast.unparse(node) and ast.unparse(node) not in code:
            yield kinds.OTHER_CALL, POSSIBLE, made(code, node), (called, code)
    if not is_output(node):
        for name in program.variables_at(node):
            yield kinds.NAME, UNLIKELY, ast.Name(name, ast.Load()), None


def _longer_tests(program: Program, node: ast.expr) -> Iterator[Way]:
    """The test gets one more part, which holds a number of the code against a known border."""
    parent = program.parents[node]
    if isinstance(parent, ast.BoolOp) and node is not parent.values[-1]:
        return
    subjects = [name for name in program.variables_at(node) if int in program.types_of(name)]
    if isinstance(node, ast.Compare) and isinstance(node.left, ast.Call):
        subjects.append(ast.unparse(node.left))
    numbers = sorted(each for each in program.constants if type(each) is int)
    for subject in subjects:
        kind, now = kinds.PART_MISSING.about(name=subject), program.trace.values.get(subject)
        near = sorted(numbers, key=lambda n: abs(n - now))[:4] if type(now) is int else numbers[:12]
        for border, template in product(near, ("{} <= {} and A", "{} >= {} and A", "{} > {} or A")):
            yield kind, UNLIKELY, made(template.format(subject, border), node, A=node), None


def _of_any_value(program: Program, node: ast.expr) -> Iterator[Way]:
    parent = program.parents[node]
    is_test = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if is_test or (isinstance(parent, ast.Return) and isinstance(node, ast.Compare)):
        yield kinds.TRUTH, POSSIBLE, made("not A", node, A=node), None
        if isinstance(parent, ast.If):
            for always in (True, False):
                yield kinds.NEEDLESS_IF, POSSIBLE, ast.Constant(always), None
        if isinstance(node, ast.Compare):  # a rule of the student's own, where a function has one
            for name in program.taking(1):
                yield kinds.OWN_RULE, POSSIBLE, made(f"{name}(A)", node, A=node.left), None
        yield from _longer_tests(program, node)
        return
    if isinstance(node, ast.Constant) and not isinstance(parent, ast.Expr | ast.JoinedStr):
        for name in program.variables_at(node):  # a value that fits only the task's example
            if type(node.value) in program.types_of(name):
                rank = POSSIBLE if name in program.parameters_at(node) else UNLIKELY
                yield kinds.NAME, rank, ast.Name(name, ast.Load()), None
    is_value = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.BinOp)
    if not is_value or _is_called(program, node) or isinstance(parent, ast.Expr | ast.Attribute):
        return
    if any(map(is_output, program.around(node))):
        return
    key = ast.dump(node)
    is_bound = isinstance(parent, ast.Call) and ast.unparse(parent.func).endswith(_RANGES)
    is_index = getattr(parent, "slice", None) is node
    for step in ("- 1", "+ 1", "- 2", "+ 2"):
        rank = LIKELY if is_bound and "1" in step else POSSIBLE if is_index else UNLIKELY
        yield kinds.OFFSET, rank, made(f"A {step}", node, A=node), (key, step)
    types = program.types_of(ast.unparse(node))
    for name in program.taking(1):
        (takes,) = program.functions[name].takes
        if takes is object or not types or takes in types:
            # Converting at once, where a value comes from, is the usual way.
            is_usual = isinstance(node, ast.Call) or name in program.called
            new = made(f"{name}(A)", node, A=node)
            kind = kinds.CONVERSION.about(name=name)
            rank = LIKELY if ast.unparse(new) in program.values_called else POSSIBLE
            yield kind, rank if is_usual else UNLIKELY, new, (key, name)
    for wrapper, takes_only in _CONVERSIONS.items():
        if not types or not takes_only or takes_only in types:
            is_usual = isinstance(node, ast.Call) or (takes_only in types - {int})
            kind = kinds.CONVERSION.about(name=wrapper.replace("A", ""))
            new = made(wrapper, node, A=node)
            yield kind, POSSIBLE if is_usual else UNLIKELY, new, (key, wrapper)
    if isinstance(node, ast.BinOp | ast.Subscript):
        for name in program.variables_at(node):
            yield kinds.NAME, POSSIBLE, ast.Name(name, ast.Load()), None
