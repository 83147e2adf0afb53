"""Marks one notebook in a worker process, and starts another whenever one has to be stopped."""

import sys
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from threading import Event
from typing import Any

from blackjack.cells import as_python, is_started
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.collecting.notes import MachineFault, Note, Unusable
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.running import wording
from blackjack.classroom.running.reports import Report
from blackjack.classroom.running.watching import (
    Cancelled,
    NotMarked,
    Stop,
    require_room,
    run_worker,
)
from blackjack.course.course import Course
from blackjack.course.handed_out import course_to_data
from blackjack.course.material import CORRECTIONS
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Result
from blackjack.tutor.sample import Sample
from blackjack.words import Text

__all__ = ["Answer", "Cancelled", "Checked", "MachineFault", "check_notebook", "require_room"]

MOST_RESTARTS = 30


@dataclass(frozen=True)
class Answer:
    cell: int  # counted from 1, text cells too
    code: str


@dataclass
class Checked:
    """What came of one notebook."""

    results: dict[str, Result] = field(default_factory=dict)  # in the order of the sheet
    answers: dict[str, Answer] = field(default_factory=dict)  # only those that are written
    notes: list[Note] = field(default_factory=list)
    samples: dict[str, Sample] = field(default_factory=dict)  # of the answers that ask questions


def check_notebook(
    course: Course, notebook: Notebook, limits: WorkerLimits, cancel: Event
) -> Checked:
    """Raises MachineFault if the computer fails at each try, and Unusable if the sheet does."""
    for _ in range(limits.tries - 1):
        try:
            return _check(course, notebook, limits, cancel)
        except NotMarked:
            raise
        except MachineFault:
            if cancel.wait(limits.pause):
                raise Cancelled from None
    return _check(course, notebook, limits, cancel)


def _check(course: Course, notebook: Notebook, limits: WorkerLimits, cancel: Event) -> Checked:
    first = _Marking(course, notebook, make_up_input=True)
    checked = first.run(limits, cancel)
    if first.has_made_up_input and any(each.state == NOT_YET for each in checked.results.values()):
        # What we have typed in the student's place must not be what fails an answer.
        without = _Marking(course, notebook, make_up_input=False).run(limits, cancel)
        for name, result in without.results.items():
            if result.passed and not checked.results[name].passed:
                checked.results[name], checked.answers[name] = result, without.answers[name]
    return checked


class _Marking:
    def __init__(self, course: Course, notebook: Notebook, make_up_input: bool) -> None:
        self.make_up_input, self.has_made_up_input = make_up_input, False
        self.course, self.notebook = course, notebook
        tasks = course.tasks_of(notebook.sheet, notebook.format)
        self.tasks = [task.name for task in tasks if task.name not in notebook.lacks]
        self.cells = list(map(as_python, notebook.cells))
        self.results: dict[str, Result] = {}
        self.answers: dict[str, Answer] = {}
        self.notes: list[Note] = []
        self.samples: dict[str, Sample] = {}
        self.skipped: dict[int, tuple[Report, Note]] = {}  # by the statement's number
        self.stopped: list[int] = []
        self.fatal: list[str] = []
        self.lacking: set[str] = set()  # modules that the sandbox could not import
        self._step: Report = {}

    def run(self, limits: WorkerLimits, cancel: Event) -> Checked:
        doubted = []
        for _ in range(MOST_RESTARTS):
            if stop := run_worker(self._job(limits), limits, cancel, self._record):
                limits = replace(limits, sheet_seconds=limits.sheet_seconds - stop.seconds)
                if stop.is_sure or stop in doubted:
                    self._leave_out(stop)
                else:
                    doubted.append(stop)
            if len(self.results) == len(self.tasks):
                return self._checked()
            if not stop:
                raise NotMarked(Text("The sheet's code ended its own marking early."))
        words = Text(
            "{file} could not be marked, because it had to be stopped {most} times.",
            file=self.notebook.name,
            most=MOST_RESTARTS,
        )
        raise Unusable("stopped-too-often", words)

    def _job(self, limits: WorkerLimits) -> dict[str, Any]:
        notebook = self.notebook
        corrections = (self.course.folder / CORRECTIONS).glob("*.po")
        return {
            "course": course_to_data(self.course, secrets_of=[notebook.sheet]),
            "corrections": _encoded({path.name: path.read_bytes() for path in corrections}),
            "beside": _encoded(notebook.beside),
            "language": notebook.language,
            "sheet": notebook.sheet,
            "cells": self.cells,
            "ids": notebook.ids,
            "is_script": notebook.is_script,
            "dialogues": list(notebook.dialogues.items()),
            "make_up_input": self.make_up_input,
            "tasks": [name for name in self.tasks if name not in self.results],
            "skip": self.stopped,
            "fatal": self.fatal,
            "hurry": len(self.stopped) > limits.stopped_statements,
            "seconds": limits.all_statements_seconds,
        }

    def _record(self, report: Report) -> None:
        match report:
            case {"statement": _}:
                self._step = report
            case {"result": result}:
                self._enter(result, report)
            case {"sample": sample, "of": name}:
                self.samples[name] = sample
            case {"made_up_input": _}:
                self.has_made_up_input = True
            case {"note": note}:
                self.notes.append(note)
            case {"lacks": module} if _is_library(module):
                self.lacking.add(module)
            case {"error": note, "quiet": False} if self._step:
                self.skipped[self._step["statement"]] = self._step, note
            case {"ran": _} | {"error": _}:
                self.skipped.pop(self._step.get("statement", -1), None)

    def _enter(self, result: Result, report: Report) -> None:
        self.results[result.name] = result
        if (cell := report["cell"]) and result.state != NOT_STARTED:
            code = report["code"] or self.notebook.cells[cell - 1]
            self.answers[result.name] = Answer(cell, code)

    def _leave_out(self, stop: Stop) -> None:
        if name := stop.step.get("task"):
            if name not in self.results:  # otherwise it was only its sample game
                self.fatal.append(name)
                self._enter(wording.check_stopped(name, stop.reason), stop.step)
        elif "reading" in stop.step:
            words = Text("Python cannot read the code in {file}.", file=self.notebook.name)
            raise Unusable("unreadable-code", words)
        else:
            self.stopped.append(stop.step["statement"])
            self.skipped[stop.step["statement"]] = stop.step, wording.stopped(stop.reason)

    def _checked(self) -> Checked:
        for name, (cell, code) in self.notebook.in_text.items():
            is_missing = name in self.results and self.results[name].state == NOT_STARTED
            if is_missing and is_started(code, name):
                self.results[name], note = wording.in_a_text_cell(name, cell)
                self.answers[name] = Answer(cell, code)
                self.notes.append(note)
        # A statement that tries out a failing answer adds nothing to that answer's own result.
        failing = {name for name, result in self.results.items() if not result.passed}
        if failing and self.lacking:
            raise NotMarked(wording.lacking(sorted(self.lacking)))
        skipped = [
            wording.skipped(step["place"], why)
            for number, (step, why) in sorted(self.skipped.items())
            if not step["quiet"] and not failing.intersection(step["uses"])
        ]
        unread = [
            Note("unread", text) for each in self.results.values() for text in each.for_teacher
        ]
        notes = list(dict.fromkeys([*self.notebook.notes, *skipped, *self.notes, *unread]))
        results = {name: self.results[name] for name in self.tasks}
        return Checked(results, self.answers, notes, self.samples)


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: b64encode(content).decode() for name, content in files.items()}


def _is_library(module: str) -> bool:
    """Could plain marking import it? Otherwise its name is misspelt, or its file is missing."""
    return module in sys.stdlib_module_names or (
        module.isidentifier() and module[0] != "_" and bool(find_spec(module))
    )
