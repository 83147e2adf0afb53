"""An edit for a call that is made twice, where one value was meant."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from blackjack.tutor.causes import kinds
from blackjack.tutor.causes.edits.edit import LIKELY, Edit, Program, is_output, made


def call_edits(program: Program) -> Iterator[Edit]:
    """One call keeps its value, and the next one like it takes that value instead."""
    alike = defaultdict(list)
    for node in program.nodes:
        is_used = not isinstance(program.parents.get(node), ast.Expr)  # or it is a line too many
        if isinstance(node, ast.Call) and is_used and not is_output(node):
            alike[program.source_of(node), ast.unparse(node)].append(node)
    for (_source, code), calls in alike.items():
        kind = kinds.CALLED_AGAIN.about(code=code)
        for upper, lower in sorted(pairwise(calls), key=lambda two: two[1].lineno - two[0].lineno):
            orders = [(upper, lower)]
            if upper.lineno == lower.lineno:  # in `a[f()] = b[f()]`, the right side runs first
                orders.append((lower, upper))
            for first, second in orders:
                keeps = made("(_kept := A)", first, A=first)
                yield program.replacing(
                    kind, LIKELY, (second, made("_kept", second)), (first, keeps)
                )
