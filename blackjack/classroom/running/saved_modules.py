"""Undoes a sheet's changes to the kit and to Python, such as the common slip `random.seed = 1`."""

import sys

_KEPT_MODULES = ("blackjack", "builtins", "random", "time", "sys", "math", "json", "inspect")
_KEPT_CLASSES = ("blackjack.tutor", "blackjack.course", "blackjack.session", "random")


class SavedModules:
    def __init__(self) -> None:
        homes = [
            vars(module)
            for name, module in sys.modules.items()
            if name.partition(".")[0] in _KEPT_MODULES
        ]
        self._homes = [(home, dict(home)) for home in homes]
        classes = {each for home in homes for each in home.values() if isinstance(each, type)}
        self._classes = [
            (each, dict(vars(each)))
            for each in classes
            if each.__module__.startswith(_KEPT_CLASSES)
        ]
        self._depth = sys.getrecursionlimit()

    def restore(self) -> None:
        for home, saved in self._homes:  # first, because the lines below need the built-ins
            home.update(saved)
        for each, saved in self._classes:
            now = vars(each)
            for name, value in saved.items():
                if now.get(name) is not value:
                    setattr(each, name, value)
        sys.setrecursionlimit(self._depth)
