"""Runs a student's code and stops it if it does not end. It needs no signal, thread or source.

Python tells a trace function about every line that runs. Ours counts the student's lines and
raises `Stopped` when there are too many. It cannot stop one long call into C, such as
`sum(range(10**11))`, because no line runs during that.
"""

import dis
import linecache
import site
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from time import perf_counter, process_time
from types import CodeType, FrameType
from typing import Any

import psutil

MOST_STEPS = 300_000
MOST_SECONDS = 0.8  # of CPU time, so that a computer that stalls stops nobody
MOST_LOOKS = 200  # for a loop that waits; there is one look in 5 ms
MOST_DEPTH = 300  # a right recursive draw_card goes deeper less than once in 10**11 draws
MOST_BYTES = 400_000_000
# The last steps, or the last share of the time, are watched to find the head of the loop.
WATCHED_STEPS = 500
WATCHED_SHARE = 0.1

KIT = str(Path(__file__).parent.parent)
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    site.getusersitepackages(),
    str(Path(dis.__file__).parent),
)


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


@lru_cache(maxsize=4096)
def is_students(filename: str) -> bool:
    """Is this file neither the kit, nor Python's own, nor an installed library?"""
    folders = (KIT, *_LIBRARIES)
    return not filename.startswith("<frozen") and not any(
        Path(filename).is_relative_to(folder) for folder in folders
    )


@dataclass(frozen=True)
class Place:
    """A line of the student's code."""

    function: str
    line: int
    text: str

    @staticmethod
    def of(code: CodeType, line: int) -> "Place":
        return Place(code.co_name, line, linecache.getline(code.co_filename, line).strip())

    def __str__(self) -> str:
        where = f"line {self.line} of its cell, in {self.function}"
        return f"{where}:\n    {self.text}" if self.text else f"{where}."


class Stopped(BaseException):
    """Ends a student's call. It is no Exception, so `except Exception` lets it through."""

    def __init__(self, reason: str, place: Place | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.place = place


class Guard:
    def __init__(self) -> None:
        # Both by id(code), because hashing code is slow and these are looked up on every call.
        self._forbidden: dict[int, str] = {}
        self._spins: dict[int, tuple[CodeType, set[int | None]]] = {}
        self._stop: Stopped | None = None
        self._running = False
        self.restart()

    def forbid(self, function: Callable[..., Any], reason: str) -> None:
        """Stop the student's code if it calls this function of the kit or a library."""
        self._forbidden[id(function.__code__)] = reason

    def restart(self) -> None:
        """Give the next call its own steps and time."""
        self._steps = self._depth = self._looks = 0
        self._next_look = perf_counter() + 0.02
        self._at_first_look = (0.0, 0)  # CPU time and memory
        self._time_left = 1.0  # as a share of the whole
        self._loop: tuple[int, int, CodeType] | None = None

    def run(self, action: Callable[[], Any]) -> Any:
        """Return `action()`, or raise `Stopped` if the student's code in it does not end."""
        self.restart()
        self._stop, self._running = None, True
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            result = action()
        except Exception:
            if self._stop is None:
                raise
        finally:
            self._running = False
            sys.settrace(previous)
        if self._stop:
            raise self._stop
        return result

    def stop(self, reason: str) -> Stopped:
        """An exception to raise now. Even if the student catches it, no more of their lines run."""
        if self._stop is None:
            frame: FrameType | None = sys._getframe()
            while frame and not is_students(frame.f_code.co_filename):
                frame = frame.f_back
            self._stop = Stopped(reason, Place.of(frame.f_code, frame.f_lineno) if frame else None)
        return self._stop

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if not is_students(code.co_filename):
            if id(code) in self._forbidden:
                self.stop(self._forbidden[id(code)])
            return None
        self._depth += 1
        if self._depth > MOST_DEPTH and frame.f_back:
            caller = Place.of(frame.f_back.f_code, frame.f_back.f_lineno)
            self._stop = self._stop or Stopped("recursion", caller)
        if id(code) not in self._spins:
            self._spins[id(code)] = code, _spinning_lines(code)
        return self._on_line_near_spin if self._spins[id(code)][1] else self._on_line

    def _on_line_near_spin(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" and frame.f_lineno in self._spins[id(frame.f_code)][1]:
            self.stop("loop")
        self._on_line(frame, event, argument)
        return self._on_line_near_spin

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return":
            self._depth -= 1
        elif event != "exception":
            self._steps += 1
            if perf_counter() > self._next_look:
                self._look()
            if self._steps > MOST_STEPS - WATCHED_STEPS or self._time_left < WATCHED_SHARE:
                self._find_loop(frame)
            if self._stop:
                frame.f_trace = _Tripwire(self, frame)
                raise self._stop
        return self._on_line

    def _look(self) -> None:
        """The slower tests, made only when a call is taking its time."""
        seconds, memory = process_time(), psutil.Process().memory_info().rss
        if self._looks == 0:
            self._at_first_look = seconds, memory
        self._looks += 1
        self._next_look = perf_counter() + 0.005
        if memory - self._at_first_look[1] > MOST_BYTES:
            self.stop("memory")
        taken = seconds - self._at_first_look[0]
        self._time_left = 1 - max(taken / MOST_SECONDS, self._looks / MOST_LOOKS)

    def _find_loop(self, frame: FrameType) -> None:
        """The loop's head is the topmost line of the outermost function that still runs lines."""
        here = (self._depth, frame.f_lineno, frame.f_code)
        self._loop = min(self._loop or here, here, key=lambda step: step[:2])
        if self._steps >= MOST_STEPS or self._time_left < 0:
            self._stop = self._stop or Stopped("loop", Place.of(self._loop[2], self._loop[1]))

    def resume_tracing(self, frame: FrameType) -> None:
        if self._running:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line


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


def _spinning_lines(code: CodeType) -> set[int | None]:
    """Lines like `while True: pass` jump to themselves, and Python 3.11 reports them only once."""
    return {
        step.positions.lineno
        for step in dis.get_instructions(code)
        if step.opname == "JUMP_BACKWARD" and step.argval == step.offset and step.positions
    }
