"""Runs one worker, and watches its time, its memory and its disk."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import TimeoutExpired
from threading import Event, Thread
from typing import Any

from blackjack.classroom.collecting.notes import MachineFault
from blackjack.classroom.limits import MB, WorkerLimits
from blackjack.classroom.running.folders import PREFIX, Folders
from blackjack.classroom.running.processes import ProcessTree
from blackjack.course.material import PACKAGE
from blackjack.words import Text

TICK = 0.05  # seconds between two looks at a worker
_KILLED_FROM_OUTSIDE = (-1, -9, -15)  # by these signals; a student's code may send none
# The worker must use this very copy of the kit, installed or not.
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import blackjack; del sys.path[0]; "
    "from blackjack.classroom.running.worker import main; main()"
)

Report = dict[str, Any]  # one line from the worker


class Cancelled(Exception):
    """The teacher has pressed Ctrl-C."""


@dataclass(frozen=True)
class Stop:
    """Why a worker got no further."""

    step: Report
    reason: str
    is_sure: bool = True  # otherwise the computer may be the cause, and only a second try tells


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
    job: Report,
    beside: Mapping[str, bytes],
    limits: WorkerLimits,
    cancel: Event,
    record: Callable[[Report], None],
) -> Stop | None:
    """Give each of the worker's reports to `record`. Returns None if it came to its end."""
    # A sheet that writes for ever must leave room for its classmates.
    disk = int(min(limits.disk, require_room(limits) // 4))
    try:
        with _folders(beside) as folders:
            command = [sys.executable, "-P", "-c", _START, str(PACKAGE.parent)]
            tree = ProcessTree(command, folders.work, folders.environment())
            watch = _Watch(tree, folders, limits, disk)
            talk = Thread(
                target=watch.talk, args=[job | {"folder": str(folders.top), "disk": disk}]
            )
            try:
                talk.start()
                return watch.until_the_end(cancel, record)
            finally:
                tree.end()
                if talk.is_alive():
                    talk.join()
    except (OSError, MemoryError) as error:
        raise _system_fault(error) from None


@contextmanager
def _folders(beside: Mapping[str, bytes]) -> Iterator[Folders]:
    # Windows may keep a file of an ended process locked for a moment.
    with tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as name:
        folders = Folders(Path(name).resolve())
        folders.make()
        for filename, content in beside.items():
            with suppress(OSError, ValueError):  # a name that this system does not take
                if (path := folders.work / filename).parent == folders.work:
                    path.write_bytes(content)
        yield folders


class _Watch:
    def __init__(
        self, tree: ProcessTree, folders: Folders, limits: WorkerLimits, disk: int
    ) -> None:
        self._tree, self._folders, self._limits, self._disk = tree, folders, limits, disk
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._finished = Event()
        self._last_line = ""  # of a Python that could not start
        self._step: Report = {}

    def talk(self, job: Report) -> None:
        """Pipes need no room on a disk. Reading one blocks, so this has a thread of its own."""
        orders, reports = self._tree.worker.stdin, self._tree.worker.stdout
        assert orders and reports
        with suppress(OSError), orders, reports:
            with suppress(OSError):
                orders.write(json.dumps(job).encode() + b"\n")
                orders.flush()
            for line in reports:
                if line.startswith(b'{"') and line.endswith(b"}\n"):
                    self._reports.put(report := json.loads(line))
                    if "done" in report:
                        self._finished.set()
                elif line.strip():
                    self._last_line = line.decode("utf-8", "replace").strip()[:200]
        self._reports.put({"ended": True})
        self._finished.set()

    def until_the_end(self, cancel: Event, record: Callable[[Report], None]) -> Stop | None:
        began, ticks = 0.0, 0  # ticks, unlike a clock, stand still while a laptop sleeps
        while not cancel.is_set():
            has_finished = self._finished.wait(TICK)
            seconds, memory = (began, 0) if has_finished else self._tree.usage()
            ticks += 1
            for report in self._news():
                if "step" in report:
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
            raise _system_fault(report["fault"])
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
        return Stop(self._step, reason, is_sure)

    def _is_disk_full(self) -> bool:
        return shutil.disk_usage(self._folders.top.parent).free < MB
