"""Right versions of the other exercises, put in the student's place while one is checked."""

import inspect
import sys
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from types import FunctionType
from typing import Any

from blackjack.tutor.exercise import Exercise, Tasks
from blackjack.tutor.guard import RESTING
from blackjack.tutor.inspection import enclosed, with_helpers
from blackjack.tutor.stage import Stage


class StandIns:
    def __init__(
        self, stage: Stage, tasks: Tasks, exercise: Exercise, answer: Any, trusted: Collection[str]
    ) -> None:
        """The student's own versions of the `trusted` exercises get no stand-in."""
        self._stage = stage
        self.others = {
            name: other
            for name, other in tasks.items()
            if name != exercise.name and other.sheet <= exercise.sheet
            if other.stands_in and name not in trusted
        }
        self.functions = with_helpers(answer, stop_at=set(self.others))
        self.called: set[str] = set()  # the other exercises that the answer has used
        self.rigged: dict[str, Callable[..., Any]] = {}
        # What the student's own names stand for, before any stand-in takes their place.
        self.theirs: dict[str, Any] = {}
        for names in (*stage.namespaces, *map(enclosed, self.functions)):
            self.theirs.update(names)
        rights = [task.right for task in tasks.values() if isinstance(task.right, FunctionType)]
        self._homes = {id(right.__globals__): right.__globals__ for right in rights}
        self._rights = {name: task.right for name, task in tasks.items()}

    def place(self) -> None:
        for name, other in self.others.items():
            if isinstance(other.right, type):
                continue  # the judges that need a class choose it themselves
            stand_in = self._stand_in(other)
            # A student may call it through its module, or import it inside the answer.
            homes = [vars(import_module(other.module))] if other.module else []
            self._stage.swap(other.right, stand_in, *homes)
            self.replace(name, stand_in)

    def rig(self, name: str, function: Callable[..., Any]) -> None:
        """Let `function` play the part of another exercise, inside the right answers too."""
        if name not in self.rigged:
            for names in self._homes.values():
                if names.get(name) is self._rights[name]:
                    self._stage.put(names, name, lambda *given: self.rigged[name](*given))
        self.rigged[name] = function

    def replace(self, name: str, value: Any) -> None:
        """Make one of the student's names mean something else, unless it is a plain variable."""
        if not callable(self.theirs.get(name, value)):
            return
        for names in self._stage.namespaces:
            self._stage.put(names, name, value)
        for function in self.functions:
            if function.__closure__ and name in enclosed(function):
                cell = function.__closure__[function.__code__.co_freevars.index(name)]
                self._stage.afterwards(partial(setattr, cell, "cell_contents", cell.cell_contents))
                cell.cell_contents = value

    def _stand_in(self, other: Exercise) -> Callable[..., Any]:
        name, count, right = other.name, len(other.parameters), other.right
        note_call, rigged = self.called.add, self.rigged

        def stand_in(*arguments: Any, **named: Any) -> Any:
            # The guard looks away, since a stand-in may use a forbidden function. This is
            # `unwatched` written out: one more call for each draw is felt in a check.
            watching = sys.gettrace()
            sys.settrace(RESTING)
            try:
                note_call(name)
                if named or len(arguments) != count:
                    arguments = self._bound(other, arguments, named)
                return rigged.get(name, right)(*arguments)
            finally:
                sys.settrace(watching)

        stand_in.__name__ = stand_in.__qualname__ = name
        return stand_in

    def _bound(self, other: Exercise, arguments: Any, named: dict[str, Any]) -> tuple[Any, ...]:
        """The student's own version may have other parameter names, or extra ones."""
        signature = inspect.signature(self.theirs.get(other.name, other.right))
        try:
            given = signature.bind(*arguments, **named).arguments
        except TypeError as error:
            raise TypeError(f"{other.name}(): {error}") from None
        return tuple(given.values())[: len(other.parameters)]
