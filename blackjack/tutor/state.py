"""Leaves the student's kernel as it was before a check."""

import random
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from blackjack.tutor.inspection import enclosed, names_in, with_helpers
from blackjack.tutor.stage import Stage
from blackjack.tutor.values import attributes_of, is_data

SEED = 21  # the same code gets the same verdict, for the student and for the teacher
MOST_KEPT = 2000  # lists and objects


class Variables:
    """What an answer can keep from one call to the next, as it is now."""

    def __init__(self, answer: Any) -> None:
        functions = with_helpers(answer, stop_at=set())
        # Each place that holds a value under a name: the notebook, a class, a function.
        self._globals = [(each.__globals__, name) for each in functions for name in names_in(each)]
        self._values = [names.get(name, _MISSING) for names, name in self._globals]
        owners = [answer, *self._values]
        self._classes = [(each, _data_in(each)) for each in owners if _is_own_class(each)]
        named = [(name, names.get(name)) for names, name in self._globals]
        named += [item for _class, data in self._classes for item in data.items()]
        for function in functions:
            defaults, code = function.__defaults__ or (), function.__code__
            parameters = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
            named += [*enclosed(function).items(), *zip(parameters, defaults, strict=False)]
            named.append((function.__name__, vars(function)))
        self._containers = _containers_in(named)

    def changed(self) -> list[str]:
        """The names whose values are not as they were."""
        names = [
            name
            for (home, name), value in zip(self._globals, self._values, strict=True)
            if is_data(value) and home.get(name, _MISSING) is not value
        ]
        names += [name for name, now, then in self._containers if not _same_items(now, then)]
        for owner, data in self._classes:
            names += [name for name, value in data.items() if vars(owner).get(name) is not value]
        return sorted(set(names))

    def restore(self) -> None:
        for (home, name), value in zip(self._globals, self._values, strict=True):
            if value is not _MISSING and is_data(value):
                home[name] = value
            elif value is _MISSING and is_data(home.get(name, len)):
                del home[name]
        for owner, data in self._classes:
            for name in data:
                setattr(owner, name, data[name])
        for _name, container, saved in self._containers:
            _refill(container, saved)


_MISSING = object()


def _is_own_class(value: Any) -> bool:
    return type(value) is type and bool(with_helpers(value, stop_at=set()))


def _data_in(owner: type) -> dict[str, Any]:
    return {k: v for k, v in vars(owner).items() if is_data(v) and not k.startswith("__")}


def _containers_in(named: list[tuple[str, Any]]) -> list[tuple[str, Any, Any]]:
    """Each list, dictionary and set, however deep: a name that leads to it, itself, a copy."""
    found: dict[int, tuple[str, Any, Any]] = {}
    for name, value in named:  # the list grows while we walk it
        value = attributes_of(value) or value
        if isinstance(value, list | dict | set | deque) and id(value) not in found:
            found[id(value)] = name, value, value.copy()
            if len(named) < MOST_KEPT:
                named += [(name, item) for item in _items(value)[:MOST_KEPT]]
    return list(found.values())


def _items(container: Any) -> list[Any]:
    return list(container.values() if isinstance(container, dict) else container)


def _same_items(now: Any, then: Any) -> bool:
    return list(map(id, _items(now))) == list(map(id, _items(then)))


def _refill(container: Any, saved: Any) -> None:
    if isinstance(container, dict):
        # Never emptied, since another thread may be reading a notebook's names.
        for key in container.keys() - saved.keys():
            del container[key]
        dict.update(container, saved)
    else:
        container.clear()
        (container.update if isinstance(container, set) else container.extend)(saved)


def keep_variables(stage: Stage, answer: Any) -> Variables:
    """When the stage closes, undo what the answer has done to names, lists and objects."""
    variables = Variables(answer)
    for names in stage.namespaces:
        stage.afterwards(partial(_refill, names, dict(names)))
    stage.afterwards(variables.restore)
    return variables


def keep_random_state(stage: Stage) -> None:
    stage.afterwards(partial(random.setstate, random.getstate()))
    if generator := sys.modules.get("numpy.random"):
        stage.afterwards(partial(generator.set_state, generator.get_state()))


@contextmanager
def seeded(number: int) -> Iterator[None]:
    """After this block, `random` goes on as if nothing had been drawn."""
    before = random.getstate()
    random.seed(number)
    try:
        yield
    finally:
        random.setstate(before)


def seed(number: int, uses_numpy: bool) -> None:
    random.seed(number)
    if uses_numpy and (numpy := sys.modules.get("numpy")):
        numpy.random.seed(number)
