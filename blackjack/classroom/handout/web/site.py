"""Puts the site together: the start page at the top, and JupyterLite in app/."""

import os
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from blackjack.cells import imported_modules
from blackjack.classroom.handout.notebooks import Notebooks, as_files, student_notebooks
from blackjack.classroom.handout.package import student_package
from blackjack.classroom.handout.sheets import Notebook
from blackjack.classroom.handout.web.interface import name_the_buttons, opening
from blackjack.classroom.handout.web.lite import app_settings, build_app
from blackjack.classroom.handout.web.publishing import publish
from blackjack.classroom.handout.web.starting import OWN_RUNTIME, PythonStart, stamp_of
from blackjack.classroom.handout.writing import write_files
from blackjack.classroom.pyodide_release import copy_runtime
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.material import Files
from blackjack.views.fonts import CARRIED_FONT, small_chinese_font
from blackjack.words import _, language

PAGES = Path(__file__).parent / "pages"


def write_site(
    course: Course, target: Path, parts: Collection[int] = (), pyodide: Path | None = None
) -> list[str]:
    """Write the site in the language now spoken. Returns warnings for the teacher."""
    notebooks, kit = student_notebooks(course, parts), student_package(course)
    if language() == "zh":
        kit[f"blackjack/locale/{CARRIED_FONT.name}"] = small_chinese_font()
    name_the_buttons(notebooks)
    files = as_files(course, notebooks)
    modules = imported_modules(_sources(notebooks, kit | files))
    warnings = []
    with TemporaryDirectory() as temporary:
        scratch, runtime, site = (Path(temporary, name) for name in ("scratch", "runtime", "site"))
        if pyodide and "matplotlib" not in copy_runtime(pyodide, runtime, modules):
            warnings.append(_("{path} has no matplotlib, so charts will not work.", path=pyodide))
        start = PythonStart(kit, modules, own_runtime=bool(pyodide))
        build_app(scratch, site / "app", files, app_settings(start.kernel_settings()))
        start.add_to(site / "app")
        if pyodide:  # after the build, which empties its folder
            os.renames(runtime, site / "app" / OWN_RUNTIME)
        write_files(site, _pages(course, notebooks, site, stamp_of(start.files | files)))
        publish(site, target)
    return warnings


def _sources(notebooks: Notebooks, files: Files) -> list[str]:
    """All the code that a student is given."""
    cells = [cell for notebook in notebooks.values() for cell in notebook.cells]
    return [
        *(cell.source for cell in cells if cell.cell_type == "code"),
        *(code.decode("utf-8", "replace") for path, code in files.items() if path.endswith(".py")),
    ]


def _pages(course: Course, notebooks: Notebooks, site: Path, stamp: str) -> Files:
    templates = Environment(
        loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined
    )
    templates.globals.update(
        _=_,
        language=language(),
        title=course.heading,
        notebooks=[_entry(path, notebook) for path, notebook in notebooks.items()],
        stamp=stamp,
        file=lambda name: (PAGES / name).read_text(encoding="utf-8"),
    )
    notebook_page = (site / "app/notebooks/index.html").read_text(encoding="utf-8")
    (site / "app/notebooks/index.html").unlink()
    bar = templates.get_template("notebook.html").render(
        root="../../", openings={path: opening(each) for path, each in notebooks.items()}
    )
    pages = {
        "index.html": templates.get_template("start.html").render(root="./"),
        "app/notebooks/index.html": notebook_page.replace("</body>", f"{bar}</body>"),
        "app/tree/index.html": templates.get_template("tree.html").render(),
        "published.txt": stamp,
        ".nojekyll": "",  # or GitHub Pages leaves out the files whose names start with "_"
    }
    return {path: page.encode("utf-8") for path, page in pages.items()}


def _entry(path: str, notebook: Notebook) -> dict[str, Any]:
    heading = notebook.cells[0].source.partition("\n")[0] if notebook.cells else ""
    return {
        "path": path,
        "part": material.part_of(Path(path)),
        "title": heading.lstrip("# ") if heading.startswith("#") else Path(path).stem,
        "sheet": notebook.metadata.get("blackjack", {}).get("sheet"),
    }
