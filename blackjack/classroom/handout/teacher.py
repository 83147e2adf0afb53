"""A course folder: what a teacher edits, and hands out from."""

import posixpath
import re
import tomllib
from collections.abc import Collection

from blackjack.classroom.handout.notebooks import (
    all_translated,
    as_files,
    paths_of,
    student_notebooks,
    with_live_links,
    without_dead_links,
)
from blackjack.classroom.handout.package import teacher_kit
from blackjack.classroom.handout.pages import page
from blackjack.classroom.handout.sheets import without_outputs
from blackjack.classroom.handout.translation import translated_page
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.material import SETTINGS, Files, files_below
from blackjack.words import ENGLISH

GUIDE = "docs/teaching.md"
WORKFLOW = ".github/workflows/pages.yml"  # publishes the web site
_TARGET = re.compile(r"\]\(([^):#]+)[#)]")


def course_folder(course: Course, parts: Collection[int]) -> Files:
    notebooks = {
        f"notebooks/{path.name}": without_outputs(material.read_notebook(path))
        for path in paths_of(course, "notebooks", parts)
    }
    # All that the course has, so that a task that is left out can be taken in again.
    for path in material.notebooks_in("solutions", course.folder):
        if not parts or material.part_of(path) in parts:
            notebooks[f"solutions/{path.name}"] = material.read_notebook(path)
    notebooks = all_translated(notebooks, course)
    blank = student_notebooks(course, parts)
    notebooks |= {path: blank[path] for path in blank if path.startswith("exercises/")}
    files = teacher_kit() | as_files(course, with_live_links(notebooks))
    files |= files_below(material.HOME / "example_class", "example_class/")
    files |= {"tasks/_example.py": page("example_task.txt"), SETTINGS: _settings(course)}
    if (material.HOME / WORKFLOW).is_file():
        files[WORKFLOW] = (material.HOME / WORKFLOW).read_bytes()
    files |= files_below(course.folder / "locale", "locale/")
    files |= {
        f"tasks/{path.name}": path.read_bytes()
        for path in course.folder.glob("tasks/*.py")
        if path.stem not in course.known or not parts or course.known[path.stem].sheet in parts
    }
    files["START.md"] = page("teacher.md", title=course.heading)
    return files | _guide(course, files)


def _settings(course: Course) -> bytes:
    own = course.folder / SETTINGS
    if own.is_file():
        text, line = material.read_text(own), f'language = "{course.language}"'
        if tomllib.loads(text).get("language", ENGLISH) != course.language:  # set by --lang
            text = line + "\n" + re.sub(r"(?m)^\s*language\s*=.*\n?", "", text)
        return text.encode("utf-8")
    sheets = {sheet: [task.name for task in course.tasks_of(sheet)] for sheet in course.sheets}
    return page("course.toml", language=course.language, sheets=sheets)


def _guide(course: Course, others: Files) -> Files:
    """The guide, in the course's language, and the pages and pictures that it leads to."""
    paths = [GUIDE]
    texts = {}
    for path in paths:  # the list grows while we walk it
        if path.endswith(".md"):
            texts[path] = material.read_text(material.HOME / path)
            paths += [each for each in _linked_from(texts[path]) if each not in paths]
    anchors = re.findall(r"#([\w-]+)\)", "".join(texts.values()))
    texts[GUIDE] = translated_page(texts[GUIDE], GUIDE, course, anchors)
    files = {path: (material.HOME / path).read_bytes() for path in paths}
    for path, text in texts.items():
        files[path] = without_dead_links(text, path, [*paths, *others]).encode("utf-8")
    return files


def _linked_from(text: str) -> list[str]:
    targets = {posixpath.normpath(f"docs/{target}") for target in _TARGET.findall(text)}
    in_docs = sorted(path for path in targets if path.startswith("docs/"))
    return [path for path in in_docs if (material.HOME / path).is_file()]
