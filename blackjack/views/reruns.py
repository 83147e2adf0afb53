"""Lets a widget outlive a second run of its cell.

A click on a widget makes its cell the active one, so the Shift+Enter that is meant to move on
runs that cell again. It must find the game as the player left it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from IPython.core.getipython import get_ipython

from blackjack.views.live_widget import LiveWidget, kernel_message

Widget = TypeVar("Widget", bound=LiveWidget)


@dataclass
class _Made:
    settings: object
    widget: LiveWidget
    state: object  # as the cell got it


class _Cells:
    """The widgets that each cell of one notebook made, in the order in which it made them."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._kept: dict[tuple[object, int], _Made] = {}
        self._of_this_run: list[tuple[object, int]] = []
        shell.events.register("post_run_cell", self._end_run)

    def widget(self, settings: object, make: Callable[[], LiveWidget]) -> LiveWidget:
        cell = self._shell.displayhook.exec_result.info
        # JupyterLite has the cell's id only in the message. With no id, the text tells cells apart.
        name = cell.cell_id or kernel_message().get("metadata", {}).get("cellId") or cell.raw_cell
        place = (name, len(self._of_this_run))
        before = self._kept.get(place)
        is_same = before and before.settings == settings and before.widget.comm is not None
        widget = before.widget if before and is_same else make()
        self._kept[place] = _Made(settings, widget, widget.state())
        self._of_this_run.append(place)
        return widget

    def _end_run(self, result: object) -> None:
        # A cell that makes moves by itself expects a new game each time.
        for place in self._of_this_run:
            if self._kept[place].widget.state() != self._kept[place].state:
                del self._kept[place]
        self._of_this_run.clear()


_notebooks: dict[object, _Cells] = {}


def same_as_last_run(settings: object, make: Callable[[], Widget]) -> Widget:
    """The widget from this cell's last run, if its settings are unchanged, or a new one."""
    shell = get_ipython()
    if shell is None or shell.displayhook.exec_result is None:  # no cell is running
        return make()
    if shell not in _notebooks:
        _notebooks[shell] = _Cells(shell)
    return cast(Widget, _notebooks[shell].widget(settings, make))


def code_of(functions: object) -> list[object]:
    """What these functions and their helpers say. A `def` that only ran again compares equal."""
    waiting = list(functions) if isinstance(functions, list | tuple | set) else [functions]
    found: list[object] = []
    for function in waiting:
        if not isinstance(function, FunctionType):
            found.append(function)
            continue
        found.append((function.__code__, repr(function.__defaults__)))
        used = [function.__globals__.get(name) for name in _names_in(function.__code__)]
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        used += enclosed
        waiting += [each for each in used if isinstance(each, FunctionType) and each not in waiting]
        found += [repr(each) for each in enclosed if not callable(each)]
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
