"""A course folder: what a teacher edits, and hands out from."""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from blackjack.classroom.handout.notebooks import (
    Files,
    as_files,
    files_below,
    paths_of,
    student_notebooks,
    with_live_links,
    without_dead_links,
)
from blackjack.classroom.handout.package import teacher_kit
from blackjack.classroom.handout.pages import page
from blackjack.classroom.handout.sheets import without_outputs
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.folder import SETTINGS

GUIDE = "docs/teaching.md"
_TARGET = re.compile(r"\]\(([^):#]+)[#)]")


def course_folder(course: Course, parts: Collection[int]) -> Files:
    notebooks = {
        f"notebooks/{path.name}": without_outputs(material.read_notebook(path))
        for path in paths_of(course, "notebooks", parts)
    }
    notebooks |= {
        path: sheet
        for path, sheet in student_notebooks(course, parts).items()
        if path.startswith("exercises/")
    }
    # All that the course has, so that a task that is left out can be taken in again.
    for path in material.notebooks_in("solutions", course.folder):
        if not parts or material.part_of(path) in parts:
            notebooks[f"solutions/{path.name}"] = material.read_notebook(path)
    files = teacher_kit() | as_files(course, with_live_links(notebooks))
    files |= files_below(material.HOME / "example_class", "example_class/")
    files |= {"tasks/_example.py": page("example_task.txt"), SETTINGS: _settings(course)}
    files |= files_below(course.folder / "locale", "locale/")
    files |= {
        f"tasks/{path.name}": path.read_bytes()
        for path in course.folder.glob("tasks/*.py")
        if path.stem not in course.known or not parts or course.known[path.stem].sheet in parts
    }
    files["START.md"] = page("teacher.md", title=course.title)
    return files | _guide(course, files)


def _settings(course: Course) -> bytes:
    own = course.folder / SETTINGS
    if own.is_file():
        return own.read_bytes()
    sheets = {sheet: [task.name for task in course.tasks_of(sheet)] for sheet in course.sheets}
    return page("course.toml", language=course.language, sheets=sheets)


def guide_pages(folder: Path) -> list[str]:
    """The guide, and the pages and pictures in docs/ that it links to."""
    text = material.read_text(folder / GUIDE)
    return list(dict.fromkeys([GUIDE, *_linked_from(text, folder)]))


def _linked_from(text: str, folder: Path) -> list[str]:
    targets = (posixpath.normpath(f"docs/{target}") for target in _TARGET.findall(text))
    return [path for path in targets if path.startswith("docs/") and (folder / path).is_file()]


def _guide(course: Course, others: Files) -> Files:
    folder = course.folder if (course.folder / GUIDE).is_file() else material.HOME
    paths = guide_pages(folder)
    files = {}
    for path in paths:  # the list grows while we walk it
        if path.endswith(".md"):
            text = material.read_text(folder / path)
            paths += [
                each for each in dict.fromkeys(_linked_from(text, folder)) if each not in paths
            ]
    for path in paths:
        files[path] = (folder / path).read_bytes()
        if path.endswith(".md"):
            text = without_dead_links(material.read_text(folder / path), path, [*paths, *others])
            files[path] = text.encode("utf-8")
    return files
