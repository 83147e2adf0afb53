"""What a notebook finds around it while it is marked: the kit without its displays."""

import builtins
import random
import sys
from enum import Enum
from types import ModuleType
from typing import Any

import blackjack
from blackjack.course.tasks import EXERCISES
from blackjack.tutor.exercise import REGISTERED

DISPLAYS = {"check", "progress", "hint", "play_panel", "experiment", "simulate"} | {
    name for name in blackjack.__all__ if name.startswith("plot_")
}
_KEPT_MODULES = ("blackjack", "builtins", "random", "time", "sys", "math", "json", "inspect")


class Nothing:
    """Takes the place of a check, a panel or a chart, and of whatever is asked of it."""

    def __call__(self, *arguments: Any, **named: Any) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


NOTHING = Nothing()


def fresh_names(sheet: int) -> dict[str, Any]:
    """A notebook's global names, with what its first cell imports, in case that cell is lost."""
    vars(blackjack).update(dict.fromkeys(DISPLAYS, NOTHING))
    vars(builtins).update(display=NOTHING, get_ipython=NOTHING)
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])
    names.update(random=random, Enum=Enum)
    for name in set(blackjack.__all__) & vars(blackjack).keys():
        if name not in EXERCISES or EXERCISES[name].sheet < sheet:
            names[name] = vars(blackjack)[name]
    return names


class Snapshot:
    """Undoes changes to the kit and to Python, such as the common slip `random.seed = 1`."""

    def __init__(self) -> None:
        homes: list[dict[str, Any]] = [EXERCISES, REGISTERED]
        for name, module in sys.modules.items():
            if name.partition(".")[0] in _KEPT_MODULES:
                homes.append(vars(module))
        self._homes = [(home, dict(home)) for home in homes]
        classes = {each for home in homes for each in home.values() if isinstance(each, type)}
        self._classes = [
            (each, dict(vars(each)))
            for each in classes
            if each.__module__.startswith(("blackjack.tutor", "random"))
        ]
        self._depth = sys.getrecursionlimit()

    def restore(self) -> None:
        for home, saved in self._homes:  # first, because the lines below need the built-ins
            home.update(saved)
        for each, saved in self._classes:
            for name, value in saved.items():
                if vars(each).get(name) is not value:
                    setattr(each, name, value)
        sys.setrecursionlimit(self._depth)
