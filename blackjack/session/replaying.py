"""`replay`: records one call of a student's function, to be stepped through."""

import copy
import inspect
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from types import MethodType
from typing import Any

from blackjack.course.folder import course_here
from blackjack.session.checker import NOTHING, require_function
from blackjack.session.notebook import history_here
from blackjack.session.playing import LEFT, MOST_LINES, PlayersConsole
from blackjack.tutor import state
from blackjack.tutor.checking import recording_of
from blackjack.tutor.display import COLOURS, NOT_STARTED, framed, paragraphs
from blackjack.tutor.errors import describe
from blackjack.tutor.evidence.recording import Recording, record
from blackjack.tutor.guard import Stopped, unwatched
from blackjack.tutor.inspection import functions_in, is_blank, names_in, namespaces_of, with_helpers
from blackjack.tutor.stage import Stage
from blackjack.tutor.values import copied, shown, shown_call
from blackjack.words import Text, Words, _, language


class NoReplay(str):
    """Says why there is nothing to step through. It is no error, so Run All goes on."""

    steps = ()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return str(framed(COLOURS[NOT_STARTED], paragraphs(self)))


class _NoSteps(Exception):
    pass


def replay(function: Any = NOTHING, *arguments: Any) -> Any:
    """Step through a call of your function, line by line.

    replay(larger)          the call on which the check of this task fails
    replay(larger, 20, 18)  a call of your choice: here, larger(20, 18)
    """
    require_function(function, "replay")
    name = str(getattr(function, "__name__", shown(function)))
    code = function.__func__ if isinstance(function, MethodType) else function
    if is_blank(code):
        return NoReplay(_("`{name}` is still empty. Write it and run its cell first.", name=name))
    if not functions_in(code):
        raise ValueError(
            _(
                "`{name}` is not your own code, so replay cannot show its lines. If you have "
                "written your own, run its cell again.",
                name=name,
            )
        )
    task = "" if arguments else _task_of(function, name, sys._getframe(1).f_globals)
    if not task:
        _require_arguments(function, name, arguments)
    # Here, so that a sheet which imports `replay` does not wait for the widgets.
    from blackjack.views.replay import show_replay

    try:
        run = partial(_record, task, function, name, arguments)
        return show_replay(run, _settings(code, arguments), course_here().subject.tasks)
    except _NoSteps as why:
        return NoReplay(why)


def _task_of(function: Any, name: str, names: dict[str, Any]) -> str:
    known = course_here().known
    if name in known and not isinstance(function, MethodType):
        return name
    return next((task for task in known if names.get(task) is function), "")


def _fits(function: Any, arguments: tuple[Any, ...]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    return True


def _require_arguments(function: Any, name: str, arguments: tuple[Any, ...]) -> None:
    if not _fits(function, arguments):
        parameters = list(inspect.signature(function).parameters)
        raise ValueError(
            _(
                "Give one value for each parameter of `{own}`. Write `{call}`, with your values "
                "in place of any parameters.",
                own=f"{name}({', '.join(parameters)})",
                call=f"replay({', '.join([name, *parameters])})",
            )
        )


def _settings(function: Any, arguments: tuple[Any, ...]) -> object:
    """What decides how the call goes."""
    functions = with_helpers(function, stop_at=set())
    used = [each.__globals__.get(name) for each in functions for name in sorted(names_in(each))]
    codes = [each.__code__ for each in functions]
    return codes, list(map(shown, (*arguments, *used))), random.getstate(), language()


def _record(task: str, function: Any, name: str, arguments: tuple[Any, ...]) -> tuple[Any, Words]:
    """The recording, and what has stopped the call, if anything has."""
    recording = _record_task(task, function) if task else None
    if recording is None and _fits(function, arguments):
        recording = _record_call(function, name, arguments)
    if recording is None:
        raise _NoSteps(
            _(
                "The check has no call of `{name}` to show. See what `{check}` says, or give "
                "values of your own: `{call}`.",
                name=name,
                check=f"check({name})",
                call=f"replay({name}, ...)",
            )
        )
    stop = _what_stopped(recording)
    if not recording.steps:
        raise _NoSteps(stop or _("No line of yours runs in {call}.", call=recording.call))
    return recording, stop


def _what_stopped(recording: Recording) -> Words:
    error = recording.error
    if isinstance(error, Stopped) and error.reason == LEFT:
        return Text("You have left the game.")
    if isinstance(error, SystemExit):
        return Text("`exit()` has ended the program.")
    return describe(error, str(recording.call).splitlines()[0]) if error else ""


def _record_task(task: str, function: Any) -> Recording | None:
    history = history_here()
    # As in `check`, a name that a variable has taken means what it should.
    with history.definitions.setting(history.definitions.hidden()) if history else nullcontext():
        return recording_of(course_here().around(task), task, function)


def _record_call(function: Any, name: str, arguments: tuple[Any, ...]) -> Recording:
    call = shown_call(name, arguments)
    if isinstance(function, MethodType):  # its object is copied too
        function, arguments = function.__func__, (function.__self__, *arguments)
    stage = Stage(namespaces_of(function))
    stage.answer = _Keyboard(stage).answer
    with stage.open():
        for each in (function, *map(type, arguments), *filter(callable, arguments)):
            state.keep_variables(stage, each)
        state.keep_random_state(stage)
        try:
            copies = stage.guard.run(partial(copy.deepcopy, arguments))
        except (Exception, Stopped):  # such as a module among them
            copies = copied(arguments)
        action = partial(stage.guard.run, partial(function, *copies))
        return record(stage, with_helpers(function, stop_at=set()), action, call)


class _Keyboard:
    """Asks for real, after showing what the call has printed. Make it before the stage opens."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._console = PlayersConsole(stage.guard)
        self._real = sys.stdin, sys.stdout
        self._shown = 0  # characters of the stage's screen

    def answer(self) -> str:
        return str(unwatched(self._ask))

    def _ask(self) -> str:
        text = self._stage.screen.text
        *lines, prompt = text[self._shown :].splitlines() or [""]
        self._shown = len(text)
        with self._off_stage():
            for line in lines[-MOST_LINES:]:
                print(line)
            return self._console.ask(prompt)

    @contextmanager
    def _off_stage(self) -> Iterator[None]:
        staged = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = self._real
        try:
            yield
        finally:
            sys.stdin, sys.stdout = staged
