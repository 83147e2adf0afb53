"""The process that marks one notebook. It reports each step before it takes it.

So if the process dies or must be stopped, `supervisor` knows at which step, and starts another
that leaves that step out.
"""

import ast
import errno
import json
import os
import random
import sys
import threading
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.running import wording
from blackjack.classroom.running.folders import Folders
from blackjack.classroom.running.interpreter import Interpreter
from blackjack.classroom.running.restrictions import Restrictions
from blackjack.classroom.running.saved_input import NoInput, SavedInput
from blackjack.classroom.running.statements import Statement, statements_in
from blackjack.course.course import Course
from blackjack.course.handed_out import course_from_data
from blackjack.session.answers import MISSPELT, judge, without_def
from blackjack.tutor.result import NOT_STARTED, NOT_YET, Result
from blackjack.tutor.sample import sample_of
from blackjack.words import Text, Words, set_language, to_data, use_corrections

SEED = 21  # a sheet that draws a number at its top gets the same one on every run
_LAST_REPORTS = {"done", "gave_up", "fault"}


class Worker:
    def __init__(self, job: dict[str, Any], report: Callable[..., None], folders: Folders) -> None:
        self.job, self.report = job, report
        course = course_from_data(job["course"], folders.top)
        use_corrections(folders.corrections)
        set_language(job["language"])
        self.place: Words = ""  # of the step that is being taken
        self._told: set[tuple[str, Words]] = set()
        Restrictions(folders, self._tell_refusal).install()
        self.saved_input = SavedInput(dict(job["dialogues"]), job["make_up_input"])
        self.interpreter = Interpreter(
            course, job["sheet"], job["cells"], job["ids"], self.saved_input
        )
        self.report(reading=True)
        self.statements = statements_in(job["cells"])
        self.errors: dict[int, BaseException] = {}
        # In "Play your game", the sheet itself starts the student's game.
        self._playing = {each.cell for each in self.statements if "PLAY" in each.makes}

    def run_statements(self) -> None:
        random.seed(SEED)
        deadline = time.process_time() + self.job["seconds"]
        hurry = self.job["hurry"]
        for number, statement in enumerate(self.statements):
            hurry = hurry or time.process_time() > deadline
            if number in self.job["skip"] or (hurry and not _is_essential(statement)):
                self.interpreter.unsure |= statement.makes
            else:
                self._run(number, statement)
        # In Jupyter, cells can be run in any order. Give a name that is still missing another go.
        for number, error in list(self.errors.items()):
            statement = self.statements[number]
            is_value = isinstance(statement.tree, ast.Assign) or statement.defines
            is_missing = statement.makes - self.interpreter.names.keys()
            if isinstance(error, NameError) and is_value and is_missing:
                self._run(number, statement)
        if self.saved_input.made_up_for:
            self.report(made_up_input=True)
        if hurry:
            self.report(note=wording.HURRIED.to_data())
        for name in self.job["fatal"]:
            self.interpreter.names.pop(name, None)  # the check of Table would try Card again

    def _run(self, number: int, statement: Statement) -> None:
        self.place = self._place_of(statement)
        is_sheets = statement.cell in self._playing and not statement.defines
        self.report(
            statement=number,
            place=to_data(self.place),
            uses=sorted(statement.uses),
            quiet=is_sheets,
            slow=statement.is_import,
        )
        follows_from = bool(statement.uses & self.interpreter.unsure) and not statement.defines
        threads = threading.active_count()
        error = self.interpreter.run(statement)
        # Only a fresh process and folder are rid of what these two leave behind.
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self.report(gave_up="fills-the-disk")
        if threading.active_count() > threads and not statement.is_import:
            self.report(gave_up="leaves-a-thread")
        self.errors.pop(number, None)
        if error is None:
            self.report(ran=True)
            return
        self.errors[number] = error
        self.interpreter.unsure |= statement.makes - self.interpreter.names.keys()
        was_refused = any(place == self.place for id, place in self._told)
        is_ours = follows_from or was_refused or self.interpreter.uses_a_display(statement)
        is_game = isinstance(error, NoInput) and statement.uses & set(
            self.interpreter.definitions.course.known
        )
        self.report(error=_note_on(error).to_data(), quiet=bool(is_ours or is_game))

    def _place_of(self, statement: Statement) -> Words:
        code = statement.text.partition("\n")[0].strip()[:50]
        if self.job["is_script"]:
            return Text("Line {line} ({code})", line=statement.line, code=code)
        return Text(
            "Cell {cell}, line {line} ({code})", cell=statement.cell, line=statement.line, code=code
        )

    def check(self, name: str) -> None:
        self.place = f"`{name}`"
        definitions = self.interpreter.definitions
        written_as = name if self.interpreter.cell_of(name) else ""
        self.report(task=name, **self._answer(written_as))
        result = self._judge(name)
        if result.failure.mistake == MISSPELT:
            written_as = definitions.misspelt(name)
        answer = self._answer(written_as)
        if not result.passed:
            result, answer = self._with_broken_definition(result, answer)
            result, answer = self._with_loose_code(result, answer)
            self._note_changed_variables(name)
        self.report(result=result.to_data(), **answer)
        if result.state != NOT_STARTED:
            self._play(name)

    def _play(self, name: str) -> None:
        """The result has been reported, so nothing that happens here changes a mark."""
        definitions = self.interpreter.definitions
        with suppress(Exception), definitions.setting(definitions.hidden()):
            if sample := sample_of(definitions.course.around(name), name, definitions.answer(name)):
                self.report(sample=vars(sample), of=name)
        self.interpreter.modules.restore()

    def _judge(self, name: str) -> Result:
        try:
            try:
                return judge(self.interpreter.definitions, name, Course.explained)
            finally:
                self.interpreter.modules.restore()
        except BaseException as error:  # an error inside the answer does not get this far
            if isinstance(error, OSError | ImportError) or self._breaks_with_any_answer(name):
                self.report(fault=f"{name}: {type(error).__name__}: {error}")
            return wording.check_broken(name, error)

    def _breaks_with_any_answer(self, name: str) -> bool:
        try:
            self.interpreter.definitions.course.explained(name, lambda *arguments: 0)
        except Exception:
            return True
        return False

    def _answer(self, name: str) -> dict[str, Any]:
        """Its cell, and its code: only its own, if the cell holds other answers too."""
        cell = self.interpreter.cell_of(name) if name else 0
        inside = [each for each in self.statements if each.cell == cell]
        own = [each.text for each in inside if name in each.makes]
        tasks = self.interpreter.definitions.course.known
        is_shared = any(other in tasks and other != name for s in inside for other in s.defines)
        return {"cell": cell, "code": own[-1] if own and is_shared else ""}

    def _with_broken_definition(
        self, result: Result, answer: dict[str, Any]
    ) -> tuple[Result, dict[str, Any]]:
        for number, error in self.errors.items():
            statement = self.statements[number]
            if result.state == NOT_STARTED and result.name in statement.defines:
                code = statement.text if self.job["is_script"] else ""
                broken = wording.not_defined(result.name, _note_on(error))
                return broken, {"cell": statement.cell, "code": code}
        return result, answer

    def _with_loose_code(
        self, result: Result, answer: dict[str, Any]
    ) -> tuple[Result, dict[str, Any]]:
        """The task's own cell holds a program, but no function."""
        cell = self.interpreter.own_cell(result.name)
        inside = [each for each in self.statements if each.cell == cell]
        if result.state != NOT_STARTED or not inside or any(each.defines for each in inside):
            return result, answer
        failure = without_def(self.interpreter.definitions.course.known[result.name].call)
        return Result(result.name, NOT_YET, failure), {"cell": cell, "code": ""}

    def _note_changed_variables(self, name: str) -> None:
        definitions = self.interpreter.definitions
        # A script is all one cell, so no later cell can have changed anything.
        find = definitions.names_used if self.job["is_script"] else definitions.changed_variables
        by_tree: dict[object, Statement] = {s.tree: s for s in self.statements if s.tree}
        for variable in sorted(find(name)):
            statement = by_tree.get(definitions.changed_by.get(variable))
            if statement and not self.saved_input.made_up_for:
                text = Text(
                    "{place} changes `{variable}`, which `{name}` uses.",
                    place=self._place_of(statement),
                    variable=variable,
                    name=name,
                )
                self.report(note=Note("variable-changed", text).to_data())

    def _tell_refusal(self, id: str, target: str) -> None:
        if (id, self.place) not in self._told:
            self._told.add((id, self.place))
            self.report(note=wording.refused(id, self.place, target).to_data())


def _note_on(error: BaseException) -> Note:
    return wording.ASKS if isinstance(error, NoInput) else wording.raised(error)


def _is_essential(statement: Statement) -> bool:
    if isinstance(statement.tree, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement.tree))
    return bool(statement.defines) or statement.is_import


def _limit_file_size(most: int) -> None:
    """A loop can fill a small disk between two looks of the supervisor."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))


def _write_files(folder: Path, files: dict[str, str]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b64decode(content))


def connect() -> tuple[dict[str, Any], Callable[..., None]]:
    """The job comes as one line of JSON, and each report goes back as one."""
    job = json.loads(sys.stdin.buffer.readline())
    orders, reports = os.dup(0), os.fdopen(os.dup(1), "wb")
    dumps = json.JSONEncoder(default=str).encode

    def report(**entry: Any) -> None:
        reports.write(b"\n" + dumps(entry).encode() + b"\n")
        reports.flush()
        if entry.keys() & _LAST_REPORTS:
            # While this process lives, the supervisor can find every process that it has started.
            os.read(orders, 1)
            os._exit(1)

    _discard(0)
    _discard(1)
    return job, report


def _discard(stream: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), stream)


def work(
    job: dict[str, Any],
    report: Callable[..., None],
    folders: Folders,
    limit_writing: Callable[[int], None],
) -> None:
    _write_files(folders.corrections, job["corrections"])
    for name, content in job["beside"].items():
        with suppress(OSError, ValueError):  # a name that this system does not take
            if (folders.work / name).parent == folders.work:
                _write_files(folders.work, {name: content})
    limit_writing(job["disk"])
    worker = Worker(job, report, folders)
    _discard(2)  # from here on, what is printed is the student's
    sys.path.append(os.getcwd())  # last, so that a student's random.py hides nothing
    worker.run_statements()
    for name in job["tasks"]:
        worker.check(name)
    report(done=True)


def main() -> None:
    work(*connect(), Folders(Path.home().parent), _limit_file_size)
