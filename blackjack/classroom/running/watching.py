"""Runs one worker, and watches its time, its memory and its disk."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import TimeoutExpired
from threading import Event, Thread
from typing import Any

from blackjack.classroom.collecting.notes import MachineFault
from blackjack.classroom.limits import MB, WorkerLimits
from blackjack.classroom.running.folders import PREFIX, Folders
from blackjack.classroom.running.processes import ProcessTree
from blackjack.classroom.running.reports import STEPS, Report, read_report
from blackjack.classroom.running.sandbox.command import deno_command
from blackjack.course.material import PACKAGE
from blackjack.words import Text

TICK = 0.05  # seconds between two looks at a worker
_KILLED_FROM_OUTSIDE = (-1, -9, -15)  # by these signals; a student's code may send none
# The worker must use this very copy of the kit, installed or not.
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import blackjack; del sys.path[0]; "
    "from blackjack.classroom.running.worker import main; main()"
)


class Cancelled(Exception):
    """The teacher has pressed Ctrl-C."""


class NotMarked(MachineFault):
    """The mark stays empty, and another try would not help."""


@dataclass(frozen=True)
class Stop:
    """Why a worker got no further."""

    step: Report
    reason: str
    is_sure: bool = True  # otherwise the computer may be the cause, and only a second try tells
    seconds: float = field(default=0, compare=False)  # that this worker has used


def require_room(limits: WorkerLimits) -> int:
    """The bytes that are free on the temporary disk, if they are enough."""
    try:
        folder = tempfile.gettempdir()
        free = shutil.disk_usage(folder).free
    except OSError as error:
        raise _system_fault(error) from None
    if free < limits.least_room:
        raise _disk_is_full()
    return free


def _disk_is_full() -> MachineFault:
    return MachineFault(
        Text(
            "The disk that holds the temporary folder {folder} is full. Make room on it, and "
            "mark again.",
            folder=tempfile.gettempdir(),
        )
    )


def _system_fault(cause: object) -> MachineFault:
    return MachineFault(Text("This computer could not run the sheet ({cause}).", cause=str(cause)))


def run_worker(
    job: dict[str, Any], limits: WorkerLimits, cancel: Event, record: Callable[[Report], None]
) -> Stop | None:
    """Give each of the worker's reports to `record`. Returns None if it came to its end."""
    # A sheet that writes for ever must leave room for its classmates.
    disk = int(min(limits.disk, require_room(limits) // 4))
    plain = [sys.executable, "-P", "-c", _START, str(PACKAGE.parent)]
    command = deno_command() if limits.sandbox else plain
    try:
        # Windows may keep a file of an ended process locked for a moment.
        with tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as name:
            folders = Folders(Path(name).resolve())
            folders.make()
            tree = ProcessTree(command, limits.sandbox or folders.work, folders.environment())
            watch = _Watch(tree, folders, limits, disk)
            talk = Thread(target=watch.talk, args=[job | {"disk": disk}])
            try:
                talk.start()
                return watch.until_the_end(cancel, record)
            finally:
                tree.end()
                if talk.is_alive():
                    talk.join()
    except (OSError, MemoryError) as error:
        raise _system_fault(error) from None


class _Watch:
    def __init__(
        self, tree: ProcessTree, folders: Folders, limits: WorkerLimits, disk: int
    ) -> None:
        self._tree, self._folders, self._limits, self._disk = tree, folders, limits, disk
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._finished = Event()
        self._last_line = ""  # of a Python that could not start
        self._step: Report = {}
        self._seconds = 0.0

    def talk(self, job: dict[str, Any]) -> None:
        """Pipes need no room on a disk. Reading one blocks, so this has a thread of its own."""
        orders, reports = self._tree.worker.stdin, self._tree.worker.stdout
        assert orders and reports
        with suppress(OSError), orders, reports:
            with suppress(OSError):
                orders.write(json.dumps(job).encode() + b"\n")
                orders.flush()
            room = self._limits.output
            while line := reports.readline(room + 1):
                if (room := room - len(line)) < 0:
                    self._reports.put({"gave_up": "prints-without-end"})
                    break
                if line.startswith(b'{"') and line.endswith(b"}\n"):
                    self._reports.put(report := read_report(line, job) or {"unreadable": True})
                    if "done" in report:
                        self._finished.set()
                elif line[:1].strip():  # the indented lines of an error only say where it was
                    self._last_line = line.decode("utf-8", "replace").strip()[:200]
        self._reports.put({"ended": True})
        self._finished.set()

    def until_the_end(self, cancel: Event, record: Callable[[Report], None]) -> Stop | None:
        began, used, ticks = 0.0, 0.0, 0  # ticks, unlike a clock, stand still while a laptop sleeps
        while not cancel.is_set():
            has_finished = self._finished.wait(TICK)
            seconds, memory = (used, 0) if has_finished else self._tree.usage()
            ticks += 1
            self._seconds += max(seconds - used, TICK / self._limits.patience)
            used = seconds
            for report in self._news():
                if not report.keys().isdisjoint(STEPS):
                    self._step, began, ticks = report, seconds, 0
                elif "done" in report:
                    return None
                elif stop := self._stop_for(report):
                    return stop
                record(report)
            if stop := self._past_a_limit(seconds - began, ticks, memory):
                return stop
        raise Cancelled

    def _news(self) -> Iterator[Report]:
        with suppress(Empty):
            while True:
                yield self._reports.get_nowait()

    def _stop_for(self, report: Report) -> Stop | None:
        if "fault" in report:
            raise _system_fault(report["fault"][:200])
        if "unreadable" in report:
            raise NotMarked(
                Text("The process that ran the sheet sent something that is no report.")
            )
        if "gave_up" in report:
            return self._stop(report["gave_up"])
        if "ended" in report:
            with suppress(TimeoutExpired):
                self._tree.worker.wait(1)
            if (code := self._tree.worker.returncode) in _KILLED_FROM_OUTSIDE:
                raise MachineFault(
                    Text("The system ended the process that ran the sheet (signal {n}).", n=-code)
                )
            return self._stop("ends-the-process", is_sure=False)
        # Whatever has failed may have failed for lack of room.
        if ("error" in report or "result" in report) and self._is_disk_full():
            if self._folders.size() < self._disk / 2:
                raise _disk_is_full()
            return self._stop("fills-the-disk")
        return None

    def _past_a_limit(self, seconds: float, ticks: int, memory: int) -> Stop | None:
        limits = self._limits
        is_slow = self._step.get("slow", True)
        allowed = limits.exercise_seconds if is_slow else limits.statement_seconds
        if self._seconds > limits.sheet_seconds:
            raise NotMarked(Text("The sheet as a whole ran for too long."))
        if memory > limits.memory:
            return self._stop("eats-memory")
        if seconds > allowed:
            return self._stop("never-ends")
        if ticks * TICK > allowed * limits.patience:
            if self._tree.is_held_up():
                raise MachineFault(Text("The system has paused the process that ran the sheet."))
            return self._stop("never-ends", is_sure=False)
        if ticks % 2 == 1 and self._folders.size() > self._disk:
            return self._stop("fills-the-disk")
        return None

    def _stop(self, reason: str, is_sure: bool = True) -> Stop:
        if not self._step:  # none of the student's code has been read yet
            raise _system_fault(self._last_line or reason)
        return Stop(self._step, reason, is_sure, self._seconds)

    def _is_disk_full(self) -> bool:
        return shutil.disk_usage(self._folders.top.parent).free < MB
