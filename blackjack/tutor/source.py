"""A student's function as a syntax tree, and a way to run a changed tree in its place."""

import ast
import inspect
import linecache
import tokenize
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FunctionType


class Source:
    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        self.function = function
        self.tree = tree
        self.code = function.__code__
        self.rewrite: Callable[[ast.Module], ast.Module] | None = None  # just before compiling
        self._module = _module_around(tree, self.code)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let the function run as the tree now stands. This reaches every name that it has."""
        tree = self.rewrite(self._module) if self.rewrite else self._module
        with warnings.catch_warnings(action="ignore"):
            module = compile(tree, self.code.co_filename, "exec", dont_inherit=True)
        inside = (code for code in all_code(module) if code.co_name == self.code.co_name)
        before, self.function.__code__ = self.function.__code__, next(inside)
        try:
            yield
        finally:
            self.function.__code__ = before


def keep_lines(filename: str, text: str) -> None:
    """For code that is in no file, so that a check can quote its lines."""
    lines = [line + "\n" for line in text.split("\n")]
    linecache.cache[filename] = (len(text), None, lines, filename)


def source_of(function: FunctionType) -> Source | None:
    """With a tree of its own, to change. None for a lambda, or where the text is not to be had."""
    tree = tree_of(function.__code__)
    return Source(function, tree) if tree else None


def tree_of(code: CodeType) -> ast.FunctionDef | None:
    text = _text_of(code, code.co_filename)
    # A method is indented, so it is read as the inside of an `if`.
    above = "if 1:\n" if text[:1].isspace() else ""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(above + text)
    except (SyntaxError, ValueError):
        return None
    ast.increment_lineno(module, code.co_firstlineno - 1 - bool(above))
    tree = next((node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)), None)
    return tree if tree and tree.name == code.co_name and _is_text_of(tree, code) else None


@lru_cache(maxsize=256)
def _text_of(code: CodeType, filename: str) -> str:
    lines = linecache.getlines(filename)[code.co_firstlineno - 1 :]
    try:
        return "".join(inspect.getblock([line.rstrip("\n") + "\n" for line in lines]))
    except (tokenize.TokenError, SyntaxError):
        return ""


def _is_text_of(tree: ast.FunctionDef, code: CodeType) -> bool:
    """The text may be of a file that was edited since. It must at least have the code's lines."""
    last = max((line or 0 for _start, _end, line in code.co_lines()), default=0)
    return last <= (tree.end_lineno or 0)


def all_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from all_code(constant)


def _module_around(tree: ast.FunctionDef, code: CodeType) -> ast.Module:
    """A function that takes names from around it must be compiled among the same names."""
    free = ", ".join(name for name in code.co_freevars if name != "__class__")
    owner = code.co_qualname.split(".")[-2:-1]
    is_method = bool(owner) and owner[0].isidentifier()
    module = ast.parse(f"def _around({free}):\n " + (f"class {owner[0]}: 0" if is_method else "0"))
    *_outer, holder = (n for n in ast.walk(module) if isinstance(n, ast.FunctionDef | ast.ClassDef))
    holder.body = [tree]
    if not is_method and tree.name not in code.co_freevars:
        holder.body.insert(0, ast.copy_location(ast.Global([tree.name]), tree))
    return module
