"""Runs a notebook's statements one by one, without a kernel."""

import __future__

import ast
import builtins
import linecache
import sys
import time
from typing import NoReturn

from blackjack.classroom.running.answers import Answers
from blackjack.classroom.running.statements import Statement, describe
from blackjack.classroom.running.surroundings import DISPLAYS, NOTHING, Snapshot, fresh_names


class Asked(BaseException):
    """Nobody is there to answer. This is no Exception, so `except Exception` lets it through."""


class Script:
    """It takes over the process for good, so only the worker makes one."""

    def __init__(self, sheet: int, cells: list[str]) -> None:
        vars(builtins).update(input=_refuse, exit=sys.exit, quit=sys.exit)
        vars(time).update(sleep=_no_wait)
        self.names = fresh_names(sheet)
        self.answers = Answers(self.names)
        self.snapshot = Snapshot()
        self._flags = 0
        for number, cell in enumerate(cells, 1):
            # The checks quote the student's lines from here.
            name = Statement(number, 1, cell).filename
            lines = [line + "\n" for line in cell.split("\n")]
            linecache.cache[name] = (len(cell), None, lines, name)

    def run(self, statement: Statement) -> str:
        """Run one statement, and say what went wrong with it, if that is worth a note."""
        if statement.tree is None:
            return statement.error
        if _only_displays(statement.tree):
            return ""
        error = self._execute(statement.tree, statement.filename)
        self.answers.notice(statement)
        if isinstance(error, Asked):
            return "calls input()"
        if error is None or (self._uses_a_display(statement.tree) and not statement.defines):
            return ""
        return describe(error)

    def _execute(self, tree: ast.stmt, filename: str) -> BaseException | None:
        try:
            code = compile(ast.Module([tree], []), filename, "exec", self._flags)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self.names)
        except BaseException as error:
            return error
        finally:
            self.snapshot.restore()
        return None

    def _uses_a_display(self, tree: ast.stmt) -> bool:
        """Then an error is most likely our doing: the real one would have given a result."""
        names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
        return any(self.names.get(name) is NOTHING for name in names)


def _only_displays(tree: ast.stmt) -> bool:
    match tree:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in DISPLAYS
    return False


def _refuse(prompt: object = "") -> NoReturn:
    raise Asked


def _no_wait(seconds: float) -> None:
    pass
