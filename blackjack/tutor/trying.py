"""Checks a function that was written outside any cell, and so counts for no mark."""

import ast
from typing import Any

from blackjack.tutor.checking import explained
from blackjack.tutor.errors import describe
from blackjack.tutor.exercise import Tasks
from blackjack.tutor.guard import Stopped
from blackjack.tutor.result import NOT_YET, Failure, Result
from blackjack.tutor.source import keep_lines
from blackjack.tutor.stage import Stage
from blackjack.words import Lines, Text, Words


def function_in(source: str, name: str) -> Any:
    """With names of its own. A check can quote its lines, as it does a cell's."""
    file = f"<practice {abs(hash(source))}>"
    keep_lines(file, source)
    names: dict[str, Any] = {"__name__": "__main__"}
    tree = ast.parse(source)
    # A call that is left below the function could ask, or never end.
    tree.body = [each for each in tree.body if not isinstance(each, ast.Expr)]
    code = compile(tree, file, "exec", dont_inherit=True)
    with Stage([names]).open() as stage:
        stage.guard.run(lambda: exec(code, names))
    return names.get(name)


def check_source(tasks: Tasks, name: str, source: str) -> Result:
    try:
        function = function_in(source, name)
    except SyntaxError as error:
        return _not_yet(name, _unreadable(error))
    except (Exception, Stopped, SystemExit) as error:
        return _not_yet(name, describe(error, Text("The code outside the function")))
    if not callable(function):
        return _not_yet(name, Text("Keep the line `def {call}:`.", call=tasks[name].call))
    return explained(tasks, name, function)


def _unreadable(error: SyntaxError) -> Words:
    line = error.lineno or 1
    if isinstance(error, IndentationError):
        opening = Text(
            "Python cannot read the indents at line {line}. A line that ends with `:` needs a "
            "line below it that starts further right. No other line may have one.",
            line=line,
        )
    else:
        opening = Text("Python cannot read line {line}.", line=line)
    return Lines(opening, f"{type(error).__name__}: {error.msg}")


def _not_yet(name: str, happened: Words) -> Result:
    return Result(name, NOT_YET, Failure(happened=happened))
