"""Runs a student's code and stops it if it does not end. It needs no signal, thread or source.

Python tells a trace function about every line that runs. Ours counts the student's lines and
raises `Stopped` when there are too many. It cannot stop one long call into C, such as
`sum(range(10**11))`, because no line runs during that.
"""

import dis
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import perf_counter, process_time
from types import CodeType, FrameType
from typing import Any

from blackjack.tutor.places import Place, is_students

IN_BROWSER = sys.platform == "emscripten"
LOOK_EVERY = 0.005  # seconds between two looks at the CPU time and the memory
# A browser's clock runs on while the computer stalls. So the time between two looks counts for at
# most this many times the one before: slow code soon reaches its limit, and a stall does not.
MOST_GROWTH = 8
WATCHED_STEPS = 500  # the last steps are watched to find the head of the loop


@dataclass(frozen=True)
class Limits:
    """For one call. The count of steps decides; the seconds are for lines that are slow."""

    steps: int = 300_000
    seconds: float = 0.8  # of CPU time
    depth: int = 300  # a right recursive draw goes deeper less than once in 10**11 draws
    memory: int = 400_000_000


def _ignore(frame: FrameType, event: str, argument: Any) -> None:
    pass


# What traces while the guard rests. From Python 3.12 on, switching tracing on or off rewrites every
# function on the stack, which takes a millisecond in a notebook. Changing the tracer is free.
RESTING = _ignore if sys.version_info >= (3, 12) else None


def unwatched(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the kit's own code in the middle of a student's call, with the guard looking away."""
    watching = sys.gettrace()
    sys.settrace(RESTING)
    try:
        return function(*arguments)
    finally:
        sys.settrace(watching)


class Stopped(BaseException):
    """Ends a student's call. It is no Exception, so `except Exception` lets it through."""

    def __init__(self, reason: str, place: Place | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.place = place


class Guard:
    def __init__(self, limits: Limits = Limits(), clock: Callable[[], float] = process_time):  # noqa: B008
        self.limits = limits
        # Told of each event in the student's code, as a trace function is.
        self.observer: Callable[[FrameType, str, Any], None] | None = None
        self.seconds = 0.0  # of all calls together
        self._clock = clock
        self._steps = self._earlier_steps = 0
        # All by id(code), because hashing code is slow and these are looked up on every call.
        self._forbidden: dict[int, str] = {}
        self._harmless: dict[int, CodeType] = {}
        self._spins: dict[int, tuple[CodeType, set[int | None]]] = {}
        self._stop: Stopped | None = None
        self.is_running = False
        self._next_look, self._last_look = 0.0, clock()
        self._tracer = self._on_line  # made once: a bound method is new at each mention
        self.restart()

    @property
    def steps(self) -> int:
        """Of all calls together."""
        return self._earlier_steps + self._steps

    @property
    def had_slow_lines(self) -> bool:
        """Did the latest call use up its time or its memory in few steps?"""
        is_spent = self._taken > self.limits.seconds or (
            self._stop and self._stop.reason == "memory"
        )
        return bool(is_spent) and self._steps < self.limits.steps // 10

    @contextmanager
    def limited(self, **limits: Any) -> Iterator[None]:
        """With some of the limits changed."""
        before, self.limits = self.limits, replace(self.limits, **limits)
        try:
            yield
        finally:
            self.limits = before

    def forbid(self, function: Callable[..., Any], reason: str) -> None:
        """Stop the student's code if it calls this function of the kit or a library."""
        self._forbidden[id(function.__code__)] = reason
        self._harmless.pop(id(function.__code__), None)

    def restart(self) -> None:
        """Give the next call its own steps and time."""
        self._earlier_steps += self._steps
        self._steps = self._depth = self._looks = 0
        self._watch_from = 0 if self._stop else self.limits.steps - WATCHED_STEPS
        self._taken, self._cpu_time, self._gap = 0.0, 0.0, LOOK_EVERY
        self._loop: tuple[int, int, CodeType] | None = None

    def run(self, action: Callable[[], Any]) -> Any:
        """Return `action()`, or raise `Stopped` if the student's code in it does not end."""
        previous = self._begin()
        try:
            result = action()
        except Exception:
            if self._stop is None:
                raise
        finally:
            self._end(previous)
        if self._stop:
            raise self._stop
        return result

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Watch every function and cell of the student's that starts inside this block."""
        previous = self._begin()
        try:
            yield
        finally:
            self._end(previous)

    def _begin(self) -> Any:
        self._stop, self.is_running = None, True
        self.restart()
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        return previous

    def _end(self, previous: Any) -> None:
        self.is_running = False
        sys.settrace(previous)

    def stop(self, reason: str, place: Place | None = None) -> Stopped:
        """An exception to raise now. Even if the student catches it, no more of their lines run."""
        self._stop = self._stop or Stopped(reason, place or Place.now())
        self._watch_from = 0
        return self._stop

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        key = id(code := frame.f_code)
        if key in self._harmless:
            return None
        if not is_students(code.co_filename):
            if key in self._forbidden:
                self.stop(self._forbidden[key])
            elif code.co_name == "set_trace":  # a debugger would take the guard's place
                frame.f_trace = _Tripwire(self, frame)
                raise self.stop("debugger")
            else:
                self._harmless[key] = code
            return None
        self._depth += 1
        if self._depth > self.limits.depth and frame.f_back:
            self.stop("recursion", Place.of(frame.f_back.f_code, frame.f_back.f_lineno))
        if key not in self._spins:
            self._spins[key] = code, _spinning_lines(code)
        return self._on_line_closely if self.observer or self._spins[key][1] else self._tracer

    def _on_line_closely(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.observer and not self._stop:
            self.observer(frame, event, argument)
        if event == "line" and frame.f_lineno in self._spins[id(frame.f_code)][1]:
            self.stop("loop")
        self._on_line(frame, event, argument)
        return self._on_line_closely

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._steps += 1
            if perf_counter() > self._next_look:
                self._look()
            if self._steps > self._watch_from:
                self._find_loop(frame)
                if self._stop:
                    frame.f_trace = _Tripwire(self, frame)
                    raise self._stop
        elif event == "return":
            self._depth -= 1
        return self._tracer

    def _look(self) -> None:
        """The slower tests, made a few hundred times a second."""
        now = self._clock()
        gap = min(now - self._last_look, MOST_GROWTH * self._gap)
        self._gap, self._last_look = max(gap, LOOK_EVERY), now
        self._looks += 1
        self.seconds += gap
        self._cpu_time += gap
        # A loop that only waits uses no CPU, so the looks count too. The two sums are kept apart,
        # because Windows moves its CPU clock only once in three looks.
        self._taken = max(self._cpu_time, 0.8 * LOOK_EVERY * self._looks)
        if self._taken > 0.9 * self.limits.seconds:
            self._watch_from = 0
        if self._looks == 3:
            self._memory_at_first = _memory()
        elif self._looks > 3 and _memory() - self._memory_at_first > self.limits.memory:
            self.stop("memory")
        self._next_look = perf_counter() + LOOK_EVERY

    def _find_loop(self, frame: FrameType) -> None:
        """The loop's head is the topmost line of the outermost function that still runs lines."""
        here = (self._depth, frame.f_lineno, frame.f_code)
        self._loop = min(self._loop or here, here, key=lambda step: step[:2])
        if self._steps >= self.limits.steps or self._taken > self.limits.seconds:
            self.stop("loop", Place.of(self._loop[2], self._loop[1]))

    def resume_tracing(self, frame: FrameType) -> None:
        if self.is_running:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line if is_students(frame.f_code.co_filename) else None


class _Tripwire:
    """Switches tracing on again after `Stopped` was raised.

    When a trace function raises, Python switches tracing off and drops `frame.f_trace`. A bare
    `except:` in the loop could then run on unwatched. Dropping this object undoes that.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self._guard, self._frame = guard, frame

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        pass

    def __del__(self) -> None:
        self._guard.resume_tracing(self._frame)


def _memory() -> int:
    if IN_BROWSER:
        return 0  # it does not tell, and raises MemoryError by itself
    import psutil

    return psutil.Process().memory_info().rss


def _spinning_lines(code: CodeType) -> set[int | None]:
    """Lines like `while True: pass` jump to themselves, and Python 3.11 reports them only once."""
    if _SPIN.search(code.co_code) is None:  # much quicker than the look below
        return set()
    return {
        step.positions.lineno
        for step in dis.get_instructions(code)
        if step.opname == "JUMP_BACKWARD" and step.argval == step.offset and step.positions
    }


_SPIN = re.compile(re.escape(bytes([dis.opmap["JUMP_BACKWARD"]])) + b"[\x01\x02]")
