"""Makes a student's functions safe to play with, for `using=` in the panel and the charts."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

import blackjack
from blackjack.game.functions import NEEDS, Function, FunctionFailed, call_text
from blackjack.tutor.errors import explain
from blackjack.tutor.inspection import is_blank, namespaces_of
from blackjack.tutor.stage import Stage


class OwnCode:
    def __init__(self, using: Iterable[Function] | Function | None) -> None:
        self.functions: dict[str, Function] = {}
        self.not_started: list[str] = []
        if using is None:
            using = []
        listed: list[Any] = list(using) if isinstance(using, list | tuple | set) else [using]
        for function in listed:
            name = _name_of(function)
            if is_blank(function):
                self.not_started.append(name)
            else:
                self.functions[name] = partial(self._guarded, name, function)

    def _guarded(self, name: str, function: Function, *arguments: Any) -> Any:
        call = f"Your {call_text(name, arguments)}"
        with Stage(namespaces_of(function)).open() as stage:
            for names, blank in product(stage.namespaces, self.not_started):
                if hasattr(blackjack, blank):
                    stage.put(names, blank, getattr(blackjack, blank))
            try:
                return stage.guard.run(lambda: function(*arguments))
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise FunctionFailed(explain(error, call)[1]) from None


def _name_of(function: Any) -> str:
    if not callable(function):
        raise ValueError(
            f"using= takes functions, but it got {function!r}. Write the function's name without "
            "brackets or quotes: using=[draw_card]."
        )
    name = getattr(function, "__name__", repr(function))
    if name not in NEEDS:
        raise ValueError(f"The game has no place for {name}. It can use: {', '.join(NEEDS)}.")
    return name
