"""Reads a course from its folder.

A teacher's folder has course.toml, solutions/ and tasks/. A student's has one file in their place.
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.handed_out import course_from_data
from blackjack.course.kit_sheets import course_of
from blackjack.course.material import HANDED_OUT, SETTINGS, is_course, is_teachers
from blackjack.words import _, use_corrections


def load_course(folder: Path | None = None, warn: Callable[[str], None] | None = None) -> Course:
    """The course in this folder, or the one that comes with the kit.

    With `warn`, a faulty task or course.toml is reported and passed over, so that a teacher can
    open the notebooks to mend it.
    """
    folder = (folder or material.HOME).resolve()
    use_corrections(folder / material.CORRECTIONS)
    if (folder / HANDED_OUT).is_file() and not is_teachers(folder):
        return course_from_data(material.read_json(folder / HANDED_OUT), folder)
    # Not loaded for a student, whose first check should be quick.
    from blackjack.course.settings import read_settings, require_sound_corrections
    from blackjack.course.sheet_tasks import kit_tasks, own_task
    from blackjack.course.solutions import Solutions

    def unless_faulty(read: Callable[..., Any], *arguments: Any) -> list[Any]:
        try:
            return [read(*arguments)]
        except ValueError as error:
            if not warn:
                raise
            warn(str(error))
            return []

    require_sound_corrections(folder / material.CORRECTIONS)
    paths = material.notebooks_in("solutions", folder)
    sheets = [sheet for path in paths for sheet in unless_faulty(Solutions, path)]
    files = {path.stem: path for path in sorted(folder.glob("tasks/[!_.]*.py"))}
    own = [task for path in files.values() for task in unless_faulty(own_task, path, sheets)]
    kits, deleted = kit_tasks(sheets, files)
    fields: dict[str, Any] = {}
    if (folder / SETTINGS).is_file():
        fields.update(*unless_faulty(read_settings, folder / SETTINGS, [*kits, *files]))
    fields["left_out"] = deleted | fields.get("left_out", frozenset())
    return course_of(folder, kits, sorted(own, key=lambda task: task.number), **fields)


def course_here() -> Course:
    """The course that a running notebook belongs to. It is read again when its files change."""
    folder = material.folder_here()
    files = [folder / SETTINGS, folder / HANDED_OUT]
    if (folder / SETTINGS).is_file() or (folder / "tasks").is_dir():
        files += [*sorted(folder.glob("tasks/*.py")), *material.notebooks_in("solutions", folder)]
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
