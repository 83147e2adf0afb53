"""Fills the folder that `blackjack lab` works in, and replaces nobody's work."""

from dataclasses import replace
from pathlib import Path

from blackjack.classroom.handout.notebooks import as_files, student_notebooks
from blackjack.classroom.handout.package import student_catalogue
from blackjack.classroom.handout.sheets import Notebook, has_been_edited, language_of
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.handed_out import for_students
from blackjack.course.material import HANDED_OUT, SETTINGS, is_teachers
from blackjack.words import ENGLISH, _

COPIES = "blackjack-lessons"


def prepare(course: Course, folder: Path, language: str | None = None) -> Path:
    """Fill the folder with what it lacks, and return the notebook to open first."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(_("{file} is a file. Name a folder for the lessons.", file=folder))
    is_source = folder == course.folder and is_teachers(folder)
    # A checkout's lessons keep their outputs, and a course's stay in the language they are in.
    in_place = (folder / SETTINGS).is_file() and course.language == language_in(folder)
    work = folder / COPIES if is_source and not in_place else folder
    if not language and course.language == ENGLISH:
        course = replace(course, language=language_in(work))  # as it was chosen the last time
    if work != folder:
        _carry_over_sheets(folder, work)
        print(
            _(
                "You work on copies in {work}. A handout is made from notebooks/ and solutions/.",
                work=work,
            )
        )
    try:
        _fill(course, work, lessons_too=not (is_source and in_place))
    except ValueError as error:
        if not is_source:
            raise
        print(error)  # the teacher needs JupyterLab to mend it
    # A handout may hold only the sheet of the closing project.
    first = _notebooks_at(work) or _notebooks_at(folder)
    if not first:
        raise ValueError(_("There are no lessons or sheets in {folder}.", folder=course.folder))
    return first[0]


def language_in(folder: Path) -> str:
    for path in _notebooks_at(folder)[:1]:
        if notebook := _read(path):
            return language_of(notebook)
    return ENGLISH


def _notebooks_at(folder: Path) -> list[Path]:
    return [*material.named_in(folder / "notebooks"), *material.named_in(folder / "exercises")]


def _carry_over_sheets(source: Path, work: Path) -> None:
    """Sheets that were worked on where the originals are go on as copies."""
    for path in material.named_in(source / "exercises"):
        copy, sheet = work / "exercises" / path.name, _read(path)
        if sheet and has_been_edited(sheet) and _is_free(copy):
            _write(copy, path.read_bytes())
            print(_("Your work in {file} goes on in {copy}.", file=path, copy=copy))


def _fill(course: Course, work: Path, lessons_too: bool) -> None:
    notebooks = student_notebooks(course, skip_worked=True)
    for name, content in as_files(course, notebooks).items():
        path = work / name
        if name.startswith("notebooks/") and not lessons_too:
            continue
        if not path.exists():
            _write(path, content)
        elif name in notebooks and _is_outdated(path, notebooks[name]):
            if _is_free(path):
                _write(path, content)
            else:
                print(_("{file} differs from the course's. It was used, so it stays.", file=path))
    # Without this file, a check there would know only the kit's own tasks and points.
    signs = (course.folder / SETTINGS, course.folder / HANDED_OUT, work / HANDED_OUT)
    is_needed = course.folder != material.HOME or any(map(Path.exists, signs))
    if is_needed and not work.is_relative_to(course.folder) and not is_teachers(work):
        _write(work / HANDED_OUT, for_students(course))
        for path in (course.folder / material.CORRECTIONS).glob("*.po"):
            _write(work / material.CORRECTIONS / path.name, student_catalogue(path.stem))


def _is_outdated(path: Path, new: Notebook) -> bool:
    old = _read(path)
    made_from = old.metadata.get("blackjack", {}).get("blank") if old else None
    return bool(made_from) and made_from != new.metadata["blackjack"]["blank"]


def _is_free(path: Path) -> bool:
    """There is no such file, or it is a copy in which nobody has typed or run anything."""
    if not path.exists():
        return True
    old = _read(path)
    return bool(old) and not (
        has_been_edited(old) or any(cell.get("execution_count") for cell in old.cells)
    )


def _read(path: Path) -> Notebook:
    try:
        return material.read_notebook(path)
    except ValueError:
        return None  # a damaged file is somebody's too, and JupyterLab will say what is wrong


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
