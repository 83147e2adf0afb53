"""Makes a student's functions safe to play with, for `using=` in the panel and the charts."""

from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

from blackjack.assignment import part1, part2, part3
from blackjack.game.functions import NEEDS, Function, FunctionFailed, call_text
from blackjack.tutor.errors import describe
from blackjack.tutor.inspection import is_blank, namespaces_of
from blackjack.tutor.stage import Stage
from blackjack.words import _

READY_MADE = vars(part1) | vars(part2) | vars(part3)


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
        call = call_text(name, arguments)
        with Stage(namespaces_of(function)).open() as stage:
            for names, blank in product(stage.namespaces, self.not_started):
                if blank in READY_MADE:
                    stage.put(names, blank, READY_MADE[blank])
            try:
                return stage.guard.run(lambda: function(*arguments))
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                raise FunctionFailed(str(describe(error, call))) from None


def _name_of(function: Any) -> str:
    if not callable(function):
        raise ValueError(
            _(
                "using= takes functions, but it got {value}. Write the function's name without "
                "brackets or quotes: using=[draw_card].",
                value=repr(function),
            )
        )
    name = getattr(function, "__name__", repr(function))
    if name not in NEEDS:
        raise ValueError(
            _(
                "The game has no place for {name}. It can use: {names}.",
                name=name,
                names=", ".join(NEEDS),
            )
        )
    return name
