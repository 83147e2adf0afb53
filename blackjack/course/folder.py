"""Reads a course from its folder.

A teacher's folder has course.toml, solutions/ and tasks/. A student's has one file in their place.
"""

import json
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from blackjack.blackjack_course.practice import PRACTICE
from blackjack.blackjack_course.tasks import shipped_tasks
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.material import HANDED_OUT, SETTINGS, is_course, is_teachers
from blackjack.course.recorded import RecordedTask
from blackjack.tutor.exercise import Exercise
from blackjack.words import _, use_corrections


def load_course(folder: Path | None = None, warn: Callable[[str], None] | None = None) -> Course:
    """The course in this folder, or the one that comes with the kit.

    With `warn`, a faulty task or course.toml is reported and passed over, so that a teacher can
    open the notebooks to mend it.
    """
    folder = (folder or material.HOME).resolve()
    use_corrections(folder / material.CORRECTIONS)
    if (folder / HANDED_OUT).is_file() and not is_teachers(folder):
        return _handed_out(folder)
    # Not loaded for a student, whose first check should be quick.
    from blackjack.course.own_tasks import record_task
    from blackjack.course.settings import read_settings, require_sound_corrections

    def report(error: ValueError) -> None:
        if not warn:
            raise error
        warn(str(error))

    require_sound_corrections(folder / material.CORRECTIONS)
    files = sorted(folder.glob("tasks/[!_.]*.py"))
    own, fields = [], {}
    for path in files:
        try:
            own.append(record_task(path))
        except ValueError as error:
            report(error)
    if (folder / SETTINGS).is_file():
        try:
            names = [*shipped_tasks(), *(path.stem for path in files)]
            fields = read_settings(folder / SETTINGS, names)
        except ValueError as error:
            report(error)
    return Course(folder, _with_shipped(own), practice=PRACTICE, **fields)


def _with_shipped(own: list[RecordedTask]) -> dict[str, Exercise]:
    in_order = sorted(own, key=lambda task: task.place)
    tasks = [*shipped_tasks().values(), *(task.exercise() for task in in_order)]
    return {task.name: task for task in sorted(tasks, key=lambda task: task.sheet)}


def for_students(course: Course) -> bytes:
    """The content of the file HANDED_OUT."""
    judges = [task.judge for task in course.tasks.values()]
    data = {
        "title": course.title,
        "language": course.language,
        "points": course.points,
        "scale": course.scale,
        "line_puzzles": course.line_puzzles,
        "left_out": sorted(course.left_out),
        "tasks": [judge.to_data() for judge in judges if isinstance(judge, RecordedTask)],
    }
    return json.dumps(data, indent=1).encode("utf-8")


def _handed_out(folder: Path) -> Course:
    data = material.read_json(folder / HANDED_OUT)
    own = [RecordedTask.from_data(task) for task in data.pop("tasks")]
    data["left_out"] = frozenset(data["left_out"])
    return Course(folder, _with_shipped(own), practice=PRACTICE, **data)


def course_here() -> Course:
    """The course that a running notebook belongs to. It is read again when its files change."""
    folder = material.folder_here()
    files = [folder / SETTINGS, folder / HANDED_OUT]
    if tasks := sorted(folder.glob("tasks/*.py")):
        files += [*tasks, *material.notebooks_in("solutions", folder)]
    stamps = tuple((path, path.stat().st_mtime_ns) for path in files if path.is_file())
    return _load_once(folder, stamps)


@lru_cache(maxsize=1)
def _load_once(folder: Path, stamps: object) -> Course:
    return load_course(folder, warn=lambda text: print(text, file=sys.stderr))


def chosen_folder(named: Path | None) -> Path:
    """For a command: the folder that is named, or the current one, or the kit's own."""
    if named is None:
        return Path.cwd() if is_course(Path.cwd()) else material.HOME
    if not is_course(named):
        raise ValueError(
            _(
                "{folder} is not a course folder: it has no course.toml. "
                "Make one with: blackjack handout FOLDER --teacher",
                folder=named,
            )
        )
    return named
