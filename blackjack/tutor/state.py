"""Leaves the student's kernel as it was before a check."""

import random
import sys
from functools import partial
from typing import Any

from blackjack.tutor.inspection import enclosed, names_in, with_helpers
from blackjack.tutor.stage import Stage


def keep_variables(stage: Stage, answer: Any) -> None:
    """Undo what the answer does to global names, and to the lists that it keeps."""
    kept: list[Any] = list(stage.namespaces)
    for function in with_helpers(answer, stop_at=set()):
        kept += [function.__globals__.get(name) for name in names_in(function)]
        kept += [*enclosed(function).values(), *(function.__defaults__ or ())]
    for value in kept:
        if isinstance(value, list | dict | set):
            stage.afterwards(partial(_restore, value, value.copy()))


def seed_for_now(stage: Stage, seed: int) -> None:
    stage.afterwards(partial(random.setstate, random.getstate()))
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        stage.afterwards(partial(numpy.random.set_state, numpy.random.get_state()))
        numpy.random.seed(seed)


def _restore(container: Any, saved: Any) -> None:
    if isinstance(container, dict):
        # Never emptied, since another thread may be reading a notebook's names.
        for key in container.keys() - saved.keys():
            del container[key]
        container.update(saved)
    else:
        container.clear()
        (container.extend if isinstance(container, list) else container.update)(saved)
