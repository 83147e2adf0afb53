"""The names that a sheet starts with while it is marked: the kit without its displays."""

import builtins
import importlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import blackjack  # as a student imports it, so that its displays can be replaced
from blackjack.course.course import Course

DISPLAYS = {
    *("check", "progress", "hint", "start_notebook", "set_language"),
    *("run_game", "replay", "play_panel", "experiment", "simulate"),
    *("predict", "predict_loop", "find_the_bug"),
    *(name for name in blackjack.__all__ if name.startswith("plot_")),
}


class Nothing:
    """Takes the place of a check, a panel or a chart, and of whatever is asked of it."""

    def __call__(self, *arguments: Any, **named: Any) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


NOTHING = Nothing()


class Shell(Nothing):
    """IPython turns magics into calls of these. Only those that define something do anything."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_line_magic(self, magic: str, line: str) -> Any:
        if magic in ("time", "prun"):
            return self._run(line, "<magic>")
        if magic == "run" and (path := Path(line.strip("'\" "))).with_suffix(".py").is_file():
            path = path.with_suffix(".py")
            self._run(path.read_text(encoding="utf-8-sig"), str(path))
        return NOTHING

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        if magic in ("writefile", "file"):
            option, name = line.split(maxsplit=1) if line.startswith("-") else ("", line)
            with open(name.strip("'\" "), "a" if option else "w", encoding="utf-8") as file:
                file.write(cell)
            importlib.invalidate_caches()
        elif magic in ("time", "capture", "prun"):  # in a notebook that was exported as .py
            self._run(cell, "<magic>")

    def _run(self, source: str, filename: str) -> Any:
        try:
            code = compile(source, filename, "eval")
        except SyntaxError:
            code = compile(source, filename, "exec")
        return eval(code, self._names)


def starting_names(course: Course, sheet: int) -> dict[str, Any]:
    """A notebook's global names, with what its first cell imports, in case that cell is lost."""
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])
    vars(blackjack).update(dict.fromkeys(DISPLAYS, NOTHING))
    vars(builtins).update(display=NOTHING, get_ipython=lambda: Shell(names))
    names["__file__"] = str(Path("sheet.py").absolute())
    tasks = course.tasks
    names.update(dict.fromkeys(DISPLAYS - tasks.keys(), NOTHING))
    for name, value in course.subject.names.items():
        if name not in tasks or tasks[name].sheet < sheet:
            names[name] = value
    return names
