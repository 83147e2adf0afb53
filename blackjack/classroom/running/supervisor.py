"""Marks one notebook in a worker process, and starts another whenever one has to be stopped."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from blackjack.classroom.collecting.files import Unusable
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.limits import Limits
from blackjack.classroom.running.processes import Family
from blackjack.course.tasks import exercises_of
from blackjack.tutor.result import NOT_YET, Bar, Failure, Result

TICK = 0.025  # seconds between two looks at a worker
MOST_RESTARTS = 30

Entry = dict[str, Any]  # a line of the worker's diary


class Cancelled(Exception):
    """The teacher has pressed Ctrl-C."""


@dataclass
class Checked:
    """What came of one notebook."""

    results: dict[str, Result] = field(default_factory=dict)
    cells: dict[str, int] = field(default_factory=dict)  # where each answer is; 0 for nowhere
    skipped: dict[int, str] = field(default_factory=dict)  # a note, by the statement's number
    notes: list[str] = field(default_factory=list)


def check_notebook(notebook: Notebook, limits: Limits, cancel: Event) -> Checked:
    checked = Checked()
    names = [exercise.name for exercise in exercises_of(notebook.sheet)]
    skip: list[int] = []
    fatal: list[str] = []
    for _ in range(MOST_RESTARTS):
        job = {
            "sheet": notebook.sheet,
            "cells": notebook.cells,
            "exercises": [name for name in names if name not in checked.results],
            "skip": skip,
            "fatal": fatal,
            "hurry": len(skip) > limits.stopped_statements,
            "seconds": limits.all_statements_seconds,
        }
        step, reason = _attempt(job, checked, limits, cancel)
        if reason and isinstance(name := step.get("step"), str):
            fatal.append(name)
            advice = f"{name} {reason}, so its check was stopped."
            checked.results[name] = Result(name, NOT_YET, Failure(reason, reason, advice))
            checked.cells[name] = step["cell"]
        elif reason and step:
            skip.append(step["step"])
            checked.skipped[step["step"]] = f"Skipped {step['place']}: it {reason}."
        elif reason:
            raise Unusable(f"could not be marked: reading its code {reason}")
        if len(checked.results) == len(names):
            return checked
    raise Unusable(f"could not be marked, because it had to be stopped {MOST_RESTARTS} times")


def _attempt(job: Entry, checked: Checked, limits: Limits, cancel: Event) -> tuple[Entry, str]:
    """Run one worker. Return its last step, and why it got no further."""
    # Windows may keep a file of an ended process locked for a moment.
    with tempfile.TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "desk").mkdir()
        (folder / "diary").touch()
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        family = Family(folder, folder / "desk")
        try:
            step, reason = _watch(family, folder, checked, limits, cancel)
        finally:
            family.end()
        if reason and not step:
            said = (folder / "errors").read_text(encoding="utf-8", errors="replace").splitlines()
            reason += f" ({said[-1][:200]})" if said else ""
        return step, reason


def _watch(
    family: Family, folder: Path, checked: Checked, limits: Limits, cancel: Event
) -> tuple[Entry, str]:
    diary = _Diary(folder / "diary")
    step: Entry = {}
    began, ticks = 0.0, 0  # ticks, unlike a clock, stand still while a laptop sleeps
    while not cancel.wait(TICK):
        has_ended = family.worker.poll() is not None
        seconds, memory = family.usage()
        ticks += 1
        for entry in diary.news():
            if "done" in entry or "gave_up" in entry:
                return step, entry.get("gave_up", "")
            if "step" in entry:
                step, began, ticks = entry, seconds, 0
            else:
                _record(entry, checked)
        allowed = limits.exercise_seconds if step.get("slow", True) else limits.statement_seconds
        if has_ended:
            return step, "ends the process"
        if memory > limits.memory:
            return step, "eats memory"
        if seconds - began > allowed or ticks * TICK > allowed * limits.patience:
            return step, "never ends"
        if ticks % 8 == 7 and _size_of(folder) > limits.disk:
            return step, "fills the disk"
    raise Cancelled


class _Diary:
    def __init__(self, path: Path) -> None:
        self._path, self._read = path, 0

    def news(self) -> Iterator[Entry]:
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._read)
            for line in file:
                if line.endswith(b"\n"):  # otherwise it is still being written
                    self._read += len(line)
                    yield json.loads(line)


def _record(entry: Entry, checked: Checked) -> None:
    if "result" in entry:
        result = _result(**entry["result"])
        checked.results[result.name], checked.cells[result.name] = result, entry["cell"]
    elif "note" in entry:
        checked.notes = [entry["note"]]
    elif entry["trouble"]:
        trouble = entry["trouble"].rstrip(".")
        checked.skipped[entry["ran"]] = f"Skipped {entry['place']}: it {trouble}."
    else:
        checked.skipped.pop(entry["ran"], None)


def _result(name: str, state: str, failure: Entry, remarks: list[str]) -> Result:
    picture = tuple(Bar(**bar) for bar in failure.pop("picture"))
    return Result(name, state, Failure(**failure, picture=picture), tuple(remarks))


def _size_of(folder: Path) -> int:
    size = 0
    for inner, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                size += max(4096, os.lstat(os.path.join(inner, name)).st_size)
    return size
