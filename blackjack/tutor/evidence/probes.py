"""Makes a function report the values of its tests and calls, without changing what it does."""

import ast
import copy

from blackjack.tutor.source import Source

PROBE = "__probe__"  # called with a node's number and its value, and returns that value
_OWN_FRAME = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def conditions_in(test: ast.expr) -> list[ast.expr]:
    """The parts of a test that `and`, `or` and `not` join."""
    match test:
        case ast.BoolOp(values=parts):
            return [each for part in parts for each in conditions_in(part)]
        case ast.UnaryOp(ast.Not(), part):
            return conditions_in(part)
    return [test]


def _worth_seeing(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            return conditions_in(test)
        case ast.Compare(left, _signs, others):
            return [node, left, *others]
        case ast.Call(_called, arguments):
            return [node, *(each for each in arguments if not isinstance(each, ast.Starred))]
        case ast.Expr(value):
            return [] if isinstance(value, ast.Constant) else [value]
    return []


def add_probes(source: Source, nodes: list[ast.AST]) -> ast.FunctionDef:
    """Change the source's tree. Return it as it was, with the probed nodes added to `nodes`."""
    plain = copy.deepcopy(source.tree)
    twins = dict(zip(ast.walk(source.tree), ast.walk(plain), strict=True))
    wanted = {each for node in twins for each in _worth_seeing(node)}

    class Prober(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if not isinstance(node, _OWN_FRAME):
                self.generic_visit(node)
            if not (isinstance(node, ast.expr) and node in wanted):
                return node
            nodes.append(twins[node])
            call = ast.Call(ast.Name(PROBE, ast.Load()), [ast.Constant(len(nodes) - 1), node], [])
            return ast.fix_missing_locations(ast.copy_location(call, node))

    source.tree.body = [Prober().visit(statement) for statement in source.tree.body]  # type: ignore[misc]
    return plain
