"""Marks one notebook in a worker process, and starts another whenever one has to be stopped."""

from dataclasses import dataclass, field
from threading import Event

from blackjack.cells import as_python, is_started
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.collecting.notes import MachineFault, Note, Unusable
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.running import wording
from blackjack.classroom.running.watching import Cancelled, Report, Stop, require_room, run_worker
from blackjack.course.course import Course
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Result
from blackjack.tutor.sample import Sample
from blackjack.words import Text, from_data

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
        self._step: Report = {}

    def run(self, limits: WorkerLimits, cancel: Event) -> Checked:
        doubted = []
        for _ in range(MOST_RESTARTS):
            stop = run_worker(self._job(limits), self.notebook.beside, limits, cancel, self._record)
            if stop and not stop.is_sure and stop not in doubted:
                doubted.append(stop)
            elif stop:
                self._leave_out(stop)
            if len(self.results) == len(self.tasks):
                return self._checked()
        words = Text(
            "{file} could not be marked, because it had to be stopped {most} times.",
            file=self.notebook.name,
            most=MOST_RESTARTS,
        )
        raise Unusable("stopped-too-often", words)

    def _job(self, limits: WorkerLimits) -> Report:
        notebook = self.notebook
        return {
            "course": str(self.course.folder.absolute()),
            "left_out": sorted(self.course.left_out),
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
        if "step" in report:
            self._step = report
        elif "result" in report:
            self._enter(Result.from_data(report["result"]), report)
        elif "sample" in report:
            sample = Sample(report["turns"], report["rest"], report["has_ended"])
            self.samples[report["sample"]] = sample
        elif "made_up_input" in report:
            self.has_made_up_input = True
        elif "note" in report:
            self.notes.append(Note.from_data(report["note"]))
        elif "error" in report and not report["quiet"]:
            self.skipped[report["ran"]] = self._step, Note.from_data(report["error"])
        else:
            self.skipped.pop(report["ran"], None)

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
        elif stop.step["step"] == "reading":
            words = Text("Python cannot read the code in {file}.", file=self.notebook.name)
            raise Unusable("unreadable-code", words)
        else:
            self.stopped.append(stop.step["step"])
            self.skipped[stop.step["step"]] = stop.step, wording.stopped(stop.reason)

    def _checked(self) -> Checked:
        for name, (cell, code) in self.notebook.in_text.items():
            is_missing = name in self.results and self.results[name].state == NOT_STARTED
            if is_missing and is_started(code, name):
                self.results[name], note = wording.in_a_text_cell(name, cell)
                self.answers[name] = Answer(cell, code)
                self.notes.append(note)
        # A statement that tries out a failing answer adds nothing to that answer's own result.
        failing = {name for name, result in self.results.items() if not result.passed}
        skipped = [
            wording.skipped(from_data(step["place"]), why)
            for number, (step, why) in sorted(self.skipped.items())
            if not step["quiet"] and not failing.intersection(step["uses"])
        ]
        unread = [
            Note("unread", text) for each in self.results.values() for text in each.for_teacher
        ]
        notes = list(dict.fromkeys([*self.notebook.notes, *skipped, *self.notes, *unread]))
        results = {name: self.results[name] for name in self.tasks}
        return Checked(results, self.answers, notes, self.samples)
