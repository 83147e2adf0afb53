"""Finds a course and its files: the kit's own, or those in a teacher's or a student's folder."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from blackjack.words import _

Files = dict[str, bytes]  # by their paths

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package. A checkout or a handout has them beside it.
IS_INSTALLED = (PACKAGE / "material").is_dir()
HOME = PACKAGE / "material" if IS_INSTALLED else PACKAGE.parent
# A student's zip keeps its notebooks here, so that unpacking a later one replaces no work.
ORIGINALS = "originals"
SETTINGS = "course.toml"
HANDED_OUT = "blackjack-course.json"  # all of a course that a student needs
CORRECTIONS = "locale"
# Other notebooks in these folders are somebody's own, such as "sheet1-Copy1.ipynb".
_LESSON, _SHEET = re.compile(r"\d+_\w+\.ipynb"), re.compile(r"sheet\d+\.ipynb")
_NAMES = {"notebooks": _LESSON, "exercises": _SHEET, "solutions": _SHEET}


def is_teachers(folder: Path) -> bool:
    has_material = (folder / "notebooks").is_dir() and any(folder.glob("solutions/sheet*.ipynb"))
    return has_material or (folder / SETTINGS).is_file()


def is_course(folder: Path) -> bool:
    return (folder / HANDED_OUT).is_file() or is_teachers(folder)


def folder_here() -> Path:
    """The folder of the course that a running notebook belongs to."""
    if sys.platform == "emscripten":
        return HOME  # a site's package carries its course, and its own files are slow
    try:
        here = Path.cwd()
        return next(filter(is_course, (here, *here.parents)), HOME)
    except OSError:  # the folder is gone, or one above it may not be read
        return HOME


def source_of(course_folder: Path) -> Path:
    """The folder that holds a course's notebooks. A course without any uses the kit's."""
    places = (course_folder / ORIGINALS, course_folder, HOME / ORIGINALS)
    return next((each for each in places if any((each / name).is_dir() for name in _NAMES)), HOME)


def notebooks_in(folder: str, course_folder: Path = HOME) -> list[Path]:
    """A course's notebooks in "notebooks", "exercises" or "solutions", in their order."""
    return named_in(source_of(course_folder) / folder)


def named_in(folder: Path) -> list[Path]:
    named = [path for path in folder.glob("*") if _NAMES[folder.name].fullmatch(path.name)]
    return sorted(named, key=lambda path: (part_of(path), path.name))


def part_of(notebook: Path) -> int:
    return int(re.findall(r"\d+", notebook.name)[0])


def files_below(folder: Path, prefix: str = "") -> Files:
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        prefix + inner.as_posix(): path.read_bytes()
        for inner, path in paths.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in inner.parts)
    }


def module_files() -> Files:
    """An installed module holds the solutions, in material/: leave those out."""
    files = files_below(PACKAGE, "blackjack/")
    return {path: files[path] for path in files if not path.startswith("blackjack/material/")}


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        message = _("{file} is not saved as UTF-8. Save it again with that encoding.", file=path)
        raise ValueError(message) from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise ValueError(_("{file} is damaged: {error}", file=path, error=error)) from None


def read_notebook(path: Path) -> Any:
    import nbformat  # slow to load, and not needed for a check or for marking

    try:
        return nbformat.reads(read_text(path), as_version=4)
    except (nbformat.reader.NotJSONError, nbformat.ValidationError, AttributeError) as error:
        raise ValueError(_("{file} is damaged: {error}", file=path, error=error)) from None
