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
from blackjack.words import _

Files = dict[str, bytes]
Notebooks = dict[str, Notebook]

_LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^):#]+\.(?:ipynb|md))(?:#[^)]*)?\)")


def student_notebooks(
    course: Course, parts: Collection[int] = (), skip_worked: bool = False
) -> Notebooks:
    """The lessons and blank sheets of these parts, in the course's language. No parts means all."""
    notebooks = with_live_links(all_translated(blank_notebooks(course, parts, skip_worked), course))
    return {path: stamped(notebook) for path, notebook in notebooks.items()}


def blank_notebooks(
    course: Course, parts: Collection[int] = (), skip_worked: bool = False
) -> Notebooks:
    """As they are written, without answers, teaching notes or outputs."""
    notebooks = {}
    for path in paths_of(course, "notebooks", parts):
        notebooks[f"notebooks/{path.name}"] = blank_sheet(material.read_notebook(path))
    if material.notebooks_in("solutions", course.folder):
        for path in paths_of(course, "solutions", parts):
            notebooks[f"exercises/{path.name}"] = _blank(course, path)
    else:  # a student's copy has only the blank sheets themselves
        for path in paths_of(course, "exercises", parts):
            sheet = material.read_notebook(path)
            if not has_been_edited(sheet):
                notebooks[f"exercises/{path.name}"] = without_outputs(sheet)
            elif not skip_worked:
                raise ValueError(
                    _("Somebody has typed in {file}, so it is not a blank sheet.", file=path)
                )
    return notebooks


def all_translated(notebooks: Notebooks, course: Course) -> Notebooks:
    return {path: translated(notebook, path, course) for path, notebook in notebooks.items()}


def _blank(course: Course, path: Path) -> Notebook:
    solution = fitted(course, path)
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


def with_live_links(notebooks: Notebooks) -> Notebooks:
    for path, notebook in notebooks.items():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = without_dead_links(cell.source, path, notebooks)
    return notebooks


def without_dead_links(text: str, path: str, present: Collection[str]) -> str:
    """A link to a notebook or page that is not handed out becomes plain words."""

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


def files_below(folder: Path, prefix: str = "") -> Files:
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        prefix + inner.as_posix(): path.read_bytes()
        for inner, path in paths.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in inner.parts)
    }
