"""The unit's tasks, a file each. A file holds one `@exercise`, and is found by being here."""

import pkgutil
from functools import cache
from importlib import import_module

from blackjack.tutor.exercise import Exercise


def shipped_tasks() -> dict[str, Exercise]:
    """By name, in the order of the sheets."""
    return {task.name: task for task in _found()}


@cache
def _found() -> list[Exercise]:
    modules = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    tasks = [v for module in modules for v in vars(module).values() if isinstance(v, Exercise)]
    return sorted(tasks, key=lambda task: (task.sheet, task.number))
