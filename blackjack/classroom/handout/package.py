"""The copy of the kit itself that a handout carries."""

import re

import polib

from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.handed_out import for_students
from blackjack.course.material import HANDED_OUT, SETTINGS, Files
from blackjack.words import ENGLISH, entries, languages

SETUP_FILES = ("start.py", "pyproject.toml", "environment.yml")
# Students need only these of classroom/. The rest marks, or builds a site.
_STUDENTS_CLASSROOM = re.compile(
    r"blackjack/classroom/(__init__\.py|lab\w*\.py|handout/(?!web/).*)"
)
_MARKING_LIBRARY = re.compile(r"^.*# marking\n", re.MULTILINE)
_PACKED_FILES = "[tool.hatch.build.targets.wheel.force-include]\n"


def student_package(course: Course) -> Files:
    """The module as it lies in site-packages, with the course inside."""
    return _students_module() | {f"blackjack/material/{HANDED_OUT}": for_students(course)}


def student_kit(course: Course) -> Files:
    """The module, its set-up files and the course: a folder to start in, or for pip to install."""
    setup = {name: _MARKING_LIBRARY.sub("", text) for name, text in _setup(HANDED_OUT).items()}
    return _students_module() | _encoded(setup) | {HANDED_OUT: for_students(course)}


def teacher_kit() -> Files:
    return material.module_files() | _encoded(_setup(SETTINGS))


def _students_module() -> Files:
    files = {
        path: content for path, content in material.module_files().items() if _is_for_students(path)
    }
    codes = [code for code in languages() if code != ENGLISH]
    return files | {f"blackjack/locale/{code}.po": student_catalogue(code) for code in codes}


def student_catalogue(code: str) -> bytes:
    """With the course's corrections, and without the words of solutions and teaching notes."""
    kept = polib.POFile(wrapwidth=0)
    kept.metadata = entries(code).metadata
    for entry in entries(code):
        places = [place for place, _line in entry.occurrences]
        if not places or any(map(_is_for_students, places)):
            kept.append(entry)
    return str(kept).encode("utf-8")


def _is_for_students(path: str) -> bool:
    if path.startswith("blackjack/classroom/"):
        return bool(_STUDENTS_CLASSROOM.fullmatch(path))
    return path.startswith(("blackjack/", "notebooks/", "exercises/"))


def _setup(course_file: str) -> dict[str, str]:
    """The set-up files, changed so that pip installs the course's own file with the module."""
    texts = {name: material.read_text(material.HOME / name) for name in SETUP_FILES}
    project = texts["pyproject.toml"]
    for name in (SETTINGS, HANDED_OUT):
        project = project.replace(_packing(name), "")
    project = project.replace(_PACKED_FILES, _PACKED_FILES + _packing(course_file))
    return texts | {"pyproject.toml": project}


def _packing(name: str) -> str:
    return f'"{name}" = "blackjack/material/{name}"\n'


def _encoded(texts: dict[str, str]) -> Files:
    return {name: text.encode("utf-8") for name, text in texts.items()}
