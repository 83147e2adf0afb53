"""Bounds what an edit could make endless within one line, where the guard cannot stop it.

One changed number can turn `2 ** n` or `list(permutations(cards))` into hours of work in C.
"""

import ast
import copy
from collections.abc import Iterator
from numbers import Integral
from typing import Any

MOST_ITEMS = 20_000  # of a range, a repeated list or one of `itertools`
MOST_BITS = 20_000


def may_have_power(tree: ast.AST) -> bool:
    """An edit may turn `^` into `**`."""
    return any(isinstance(node, ast.Pow | ast.BitXor) for node in ast.walk(tree))


def bounded(tree: ast.Module) -> ast.Module:
    """A copy that raises OverflowError where the tree would make something huge."""
    _Bounder().visit(tree := copy.deepcopy(tree))
    return ast.fix_missing_locations(tree)


class _Bounder(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return _call("__finite__", node, node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _call("__finite__", node, node) if isinstance(node.ctx, ast.Load) else node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(each) for each in node.body]  # a pattern cannot hold a call
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        return _call(name, node, node.left, node.right) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        old = copy.copy(node.target)
        old.ctx = ast.Load()
        value = _call("__power__", node, old, node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)


def _call(name: str, near: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), near)


def _power(base: Any, exponent: Any) -> Any:
    are_whole = isinstance(base, Integral) and isinstance(exponent, Integral)
    if are_whole and int(base).bit_length() * int(exponent) > MOST_BITS:
        raise OverflowError
    return base**exponent


def _times(left: Any, right: Any) -> Any:
    for items, count in ((left, right), (right, left)):
        is_repeated = isinstance(items, list | tuple | str | bytes) and isinstance(count, int)
        if is_repeated and len(items) * count > MOST_ITEMS:
            raise OverflowError
    return left * right


def _finite(value: Any) -> Any:
    if type(value) is range and value[MOST_ITEMS:]:
        raise OverflowError
    return _first_items(value) if type(value).__module__ == "itertools" else value


def _first_items(items: Iterator[Any]) -> Iterator[Any]:
    for number, item in enumerate(items):
        if number == MOST_ITEMS:
            raise OverflowError
        yield item


_OPERATORS: dict[type, str] = {ast.Pow: "__power__", ast.Mult: "__times__"}
NAMES = {"__power__": _power, "__times__": _times, "__finite__": _finite}  # that a copy needs
