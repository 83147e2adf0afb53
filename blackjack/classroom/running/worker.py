"""The process that marks one notebook. It writes down each step before it takes it.

So if the process dies or must be stopped, `supervisor` knows at which step, and starts another
that leaves that step out.
"""

import ast
import json
import os
import random
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from blackjack.classroom.running.script import Script
from blackjack.classroom.running.statements import Statement, describe, statements_in
from blackjack.course.tasks import EXERCISES
from blackjack.tutor import guard, trial
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Failure, Result

_IMPORTS = (ast.Import, ast.ImportFrom)


class Worker:
    def __init__(self, folder: str) -> None:
        self.job = json.loads(Path(folder, "job.json").read_text(encoding="utf-8"))
        self._diary = Path(folder, "diary")
        self.statements = statements_in(self.job["cells"])
        self.script = Script(self.job["sheet"], self.job["cells"])
        self.troubles: dict[int, str] = {}

    def write(self, **entry: Any) -> None:
        with self._diary.open("a", encoding="utf-8") as diary:
            diary.write(json.dumps(entry, default=str) + "\n")

    def run_statements(self) -> None:
        random.seed(trial.SEED)
        deadline = time.process_time() + self.job["seconds"]
        hurry = self.job["hurry"]
        for number, statement in enumerate(self.statements):
            hurry = hurry or time.process_time() > deadline
            if number not in self.job["skip"] and (_is_essential(statement) or not hurry):
                self._run(number, statement)
        # In Jupyter, cells can be run in any order. Give a name that is still missing another go.
        for number, trouble in list(self.troubles.items()):
            statement = self.statements[number]
            if "NameError" in trouble and _made_by(statement) - self.script.names.keys():
                self._run(number, statement)
        if hurry:
            self.write(note="It ran for so long that only its definitions were run to the end.")
        self.script.answers.put_back(self.statements)
        for name in self.job["fatal"]:
            self.script.names.pop(name, None)  # the check of Table would try Card again
        _end_children()

    def _run(self, number: int, statement: Statement) -> None:
        slow = isinstance(statement.tree, _IMPORTS)
        self.write(step=number, place=statement.place, slow=slow)
        threads = threading.active_count()
        self.troubles[number] = self.script.run(statement)
        if threading.active_count() > threads and not slow:
            self.write(gave_up="leaves a thread running")  # only a fresh process is rid of it
            _wait_to_be_ended()
        self.write(ran=number, place=statement.place, trouble=self.troubles[number])

    def check(self, exercise: Exercise) -> None:
        meaning = self.script.answers.meanings.get(exercise.name)
        cell = meaning.cell if meaning else 0
        self.write(step=exercise.name, cell=cell, slow=True)
        result = self._verdict(exercise)
        for number, statement in enumerate(self.statements):
            trouble = self.troubles.get(number)
            if result.state == NOT_STARTED and trouble and exercise.name in statement.defines:
                mistake = "syntax error" if "syntax error" in trouble else "the definition fails"
                failure = Failure(mistake, mistake, f"The code that defines it {trouble}")
                self.write(
                    result=asdict(Result(exercise.name, NOT_YET, failure)), cell=statement.cell
                )
                return
        self.write(result=asdict(result), cell=cell)

    def _verdict(self, exercise: Exercise) -> Result:
        answer = self.script.names.get(exercise.name)
        if not callable(answer):
            return Result(exercise.name, NOT_STARTED)
        try:
            try:
                return trial.Trial(exercise, answer).verdict()
            finally:
                self.script.snapshot.restore()
        except BaseException as error:
            advice = f"The check could not finish: with this answer it {describe(error)}"
            return Result(
                exercise.name, NOT_YET, Failure("breaks the check", "breaks the check", advice)
            )


def _is_essential(statement: Statement) -> bool:
    if isinstance(statement.tree, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement.tree))
    return bool(statement.defines) or isinstance(statement.tree, _IMPORTS)


def _made_by(statement: Statement) -> set[str]:
    targets = statement.tree.targets if isinstance(statement.tree, ast.Assign) else []
    return {each.id for each in targets if isinstance(each, ast.Name)} | set(statement.defines)


def _end_children() -> None:
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()


def _wait_to_be_ended() -> None:
    """While this process lives, the supervisor can find every process that it has started."""
    threading.Event().wait()


def _keep_time(teacher: psutil.Process) -> None:
    """Give the checks a clock of CPU time, so that a busy computer changes no mark.

    They read it at every line, and asking the system that often is slow: a thread does it.
    """
    now = {"seconds": time.process_time()}
    read, pause = time.process_time, time.sleep

    def tick() -> None:
        while teacher.is_running():
            for _ in range(50):
                now["seconds"] = read()
                pause(0.02)
        _end_children()  # marking itself was killed, so nobody else will
        os._exit(1)

    for module in (guard, trial):
        vars(module)["perf_counter"] = partial(now.get, "seconds")
    threading.Thread(target=tick, daemon=True).start()


def main(folder: str, teacher: str) -> None:
    _keep_time(psutil.Process(int(teacher)))
    worker = Worker(folder)
    # From here on, what is printed is the student's, and goes nowhere.
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    worker.run_statements()
    for name in worker.job["exercises"]:
        worker.check(EXERCISES[name])
    worker.write(done=True)
    _wait_to_be_ended()
