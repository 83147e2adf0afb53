"""A process and all that it starts: measured together, and ended together."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import psutil

# Children inherit this variable, so they can be found even after their parent has gone.
_MARKER = "BLACKJACK_MARKING"
# Its input closes if marking is killed. The worker cannot watch for that itself: none of its
# threads runs during one long call, such as `sum(range(10**12))`.
_END_ORPHAN = "import os, sys; os.read(0, 1); os.kill(int(sys.argv[1]), 9)"


class ProcessTree:
    def __init__(self, command: list[str], folder: Path, environment: dict[str, str]) -> None:
        self._marker = uuid4().hex
        self._older = set(psutil.pids())
        self.worker = _start(command, cwd=folder, env=environment | {_MARKER: self._marker})
        self._orphan_killer = _start(
            [sys.executable, "-I", "-S", "-c", _END_ORPHAN, str(self.worker.pid)]
        )
        self._members: list[psutil.Process] = []
        self._seconds: dict[int, float] = {}
        with suppress(psutil.Error):
            self._members.append(psutil.Process(self.worker.pid))
        self._seen = self._older | {self.worker.pid}

    def usage(self) -> tuple[float, int]:
        """The seconds of CPU so far, and the bytes of memory now."""
        self._find_newcomers()
        memory = 0
        for member in self._members:
            with suppress(psutil.Error):
                self._seconds[member.pid] = sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
        return sum(self._seconds.values()), memory

    def is_held_up(self) -> bool:
        """Has the system paused it, or does a disk keep it waiting?"""
        with suppress(psutil.Error, IndexError):
            return self._members[0].status() in (psutil.STATUS_STOPPED, psutil.STATUS_DISK_SLEEP)
        return False

    def end(self) -> None:
        self._find_newcomers()  # the first look at those that started a moment ago
        # A look can fail, and an id can be reused between two, so all that are new get another.
        self._seen = self._older | {member.pid for member in self._members}
        self._find_newcomers()
        while self._members:  # one may start another at the last moment
            ending = list(self._members)
            for member in ending:
                with suppress(psutil.Error):
                    member.kill()  # psutil makes sure that the id still means the same process
            if psutil.WINDOWS:  # there a process takes a moment to end, and locks its folder
                with suppress(psutil.Error):
                    psutil.wait_procs(ending, timeout=5)
            self._find_newcomers()
            self._members = self._members[len(ending) :]
        with self._orphan_killer:
            self._orphan_killer.kill()
        self.worker.wait()

    def _find_newcomers(self) -> None:
        pids = set(psutil.pids())
        for pid in sorted(pids - self._seen):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_child = process.parent() in self._members
                if is_child or process.environ().get(_MARKER) == self._marker:
                    self._members.append(process)
        self._seen = pids


def _start(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # The teacher's Ctrl-C must not reach a student's code, and count against them.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )
