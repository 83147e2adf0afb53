"""A course's notebooks as they are handed out, by their path in the handout."""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat

from blackjack.classroom.handout.sheets import (
    Notebook,
    blank_sheet,
    has_been_edited,
    stamped,
    without_outputs,
)
from blackjack.classroom.handout.task_cells import fitted
from blackjack.classroom.handout.translation import translated
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.material import Files, files_below
from blackjack.words import _

Notebooks = dict[str, Notebook]

_LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^):#]+\.(?:ipynb|md)|\.\./[^):#]+)(?:#[^)]*)?\)")


def student_notebooks(
    course: Course, parts: Collection[int] = (), skip_worked: bool = False
) -> Notebooks:
    """The lessons and blank sheets, in the course's language. No parts means all of them."""
    blank = blank_notebooks(course, parts)
    # A student's copy has no solutions to make a sheet from, so a worked one is no longer blank.
    is_students = not material.notebooks_in("solutions", course.folder)
    worked = [path for path in blank if is_students and has_been_edited(blank[path])]
    if worked and not skip_worked:
        raise ValueError(_("Somebody has typed in {file}, so it is not blank.", file=worked[0]))
    fresh = all_translated({path: blank[path] for path in blank if path not in worked}, course)
    return {path: stamped(notebook) for path, notebook in with_live_links(fresh, blank).items()}


def blank_notebooks(course: Course, parts: Collection[int] = ()) -> Notebooks:
    """As they are written, without answers, teaching notes or outputs."""
    lessons, read = paths_of(course, "notebooks", parts), material.read_notebook
    if not material.notebooks_in("solutions", course.folder):
        paths = [*lessons, *paths_of(course, "exercises", parts)]
        return {f"{path.parent.name}/{path.name}": without_outputs(read(path)) for path in paths}
    notebooks = {f"notebooks/{path.name}": _blank(read(path), path) for path in lessons}
    for path in paths_of(course, "solutions", parts):
        notebooks[f"exercises/{path.name}"] = _blank(fitted(course, path), path)
    return notebooks


def all_translated(notebooks: Notebooks, course: Course) -> Notebooks:
    return {path: translated(notebook, path, course) for path, notebook in notebooks.items()}


def _blank(solution: Notebook, path: Path) -> Notebook:
    try:
        return blank_sheet(solution)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def paths_of(course: Course, folder: str, parts: Collection[int] = ()) -> list[Path]:
    """The notebooks of these parts, but no sheet whose tasks are all left out."""
    emptied = {task.sheet for task in course.known.values()} - set(course.sheets)
    return [
        path
        for path in material.notebooks_in(folder, course.folder)
        if not parts or material.part_of(path) in parts
        if folder == "notebooks" or material.part_of(path) not in emptied
    ]


def require_parts(course: Course, parts: Collection[int]) -> None:
    folders = ("notebooks", "solutions", "exercises")
    known = sorted({material.part_of(path) for each in folders for path in paths_of(course, each)})
    if not known:
        raise ValueError(_("There are no lessons or sheets in {folder}.", folder=course.folder))
    if set(parts) - set(known):
        listed = ", ".join(map(str, known))
        raise ValueError(_("This course has only the parts {parts}.", parts=listed))


def with_live_links(notebooks: Notebooks, present: Collection[str] = ()) -> Notebooks:
    for path, notebook in notebooks.items():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = without_dead_links(cell.source, path, present or notebooks)
    return notebooks


def without_dead_links(text: str, path: str, present: Collection[str]) -> str:
    """A link becomes plain words if its notebook, page or other folder is not handed out."""

    def mended(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link[2])))
        return link[0] if target in present else link[1]

    return _LINK.sub(mended, text)


def as_files(course: Course, notebooks: Notebooks) -> Files:
    """The notebooks, and the pictures and data beside them that they name."""
    files = {path: nbformat.writes(each).encode("utf-8") for path, each in notebooks.items()}
    source = material.source_of(course.folder)
    for path, notebook in notebooks.items():
        folder = posixpath.dirname(path)
        text = "\n".join(cell.source for cell in notebook.cells)
        is_made = folder != "notebooks" and (source / "solutions").is_dir()
        for name, content in files_below(source / ("solutions" if is_made else folder)).items():
            spellings = "|".join(map(re.escape, {name, quote(name)}))
            if not name.endswith(".ipynb") and re.search(
                rf"[\"'(](\./)?({spellings})[\"') ]", text
            ):
                files[f"{folder}/{name}"] = content
    return files
