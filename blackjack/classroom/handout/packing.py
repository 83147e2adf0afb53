"""`blackjack handout`: everything that a class needs, as a zip or a folder."""

from collections.abc import Collection
from pathlib import Path

from blackjack.classroom.handout.notebooks import (
    all_translated,
    as_files,
    blank_notebooks,
    paths_of,
    require_parts,
    student_notebooks,
    with_live_links,
)
from blackjack.classroom.handout.package import student_kit
from blackjack.classroom.handout.pages import page
from blackjack.classroom.handout.sheets import Notebook, has_been_edited, nbgrader_source
from blackjack.classroom.handout.solutions import require_right_solutions
from blackjack.classroom.handout.task_cells import fitted, unchecked_answers
from blackjack.classroom.handout.teacher import course_folder
from blackjack.classroom.handout.writing import is_zip, write_files
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.course.material import Files
from blackjack.words import _


def write_handout(
    course: Course,
    target: Path,
    parts: Collection[int] = (),
    teacher: bool = False,
    nbgrader: bool = False,
) -> None:
    """No parts means all of them."""
    with_answers = teacher or nbgrader
    if with_answers and not material.notebooks_in("solutions", course.folder):
        raise ValueError(_("This is a student's copy: it has none of the solutions."))
    if teacher and not nbgrader:
        require_parts(course, parts)
    else:
        require_ready(course, parts)
    if nbgrader:
        files = _for_nbgrader(course, parts)
    elif teacher:
        files = course_folder(course, parts)
    else:
        files = _for_students(course, parts, is_zip(target))
    write_files(target, files)
    print(_("Wrote {target}. START.md says how to begin.", target=target))
    print(
        _("It holds the solutions: keep it from students.")
        if with_answers
        else what_it_holds(course)
    )


def what_it_holds(course: Course) -> str:
    told = _("It has no solution notebooks, no teaching notes, and no solutions of your own tasks.")
    if course.subject.tasks:
        told += " " + _(
            "Its module does hold working versions of most of the kit's tasks, which the lessons "
            "use."
        )
    if whole := [f"tasks/{task.name}.py" for task in course.tasks.values() if task.source]:
        told += " " + _("It holds all the code of {files}.", files=", ".join(whole))
    return told


def require_ready(course: Course, parts: Collection[int] = ()) -> None:
    """Refuse a course that cannot be handed out, and name any work that will be left behind."""
    require_parts(course, parts)
    require_right_solutions(course, parts)
    source = material.source_of(course.folder)
    if not (source / "solutions").is_dir():
        return
    for folder in ("notebooks", "solutions"):
        known = material.notebooks_in(folder, course.folder)
        for path in sorted(set((source / folder).glob("*.ipynb")) - set(known)):
            print(
                _(
                    "{file} is left out. Name a lesson like 4_loops.ipynb, and a sheet like "
                    "sheet5.ipynb.",
                    file=path,
                )
            )
    for path in paths_of(course, "solutions", parts):
        for name in unchecked_answers(course, path):
            print(
                _(
                    "{name} in {file} is neither checked nor marked: there is no tasks/{name}.py.",
                    name=name,
                    file=path,
                )
            )
    for path in paths_of(course, "exercises", parts):
        if has_been_edited(material.read_notebook(path)):
            print(
                _("What was typed in {file} is left out: sheets come from solutions/.", file=path)
            )


def _for_students(course: Course, parts: Collection[int], zipped: bool) -> Files:
    notebooks = student_notebooks(course, parts)
    titles = {path: _title(notebook) or path for path, notebook in notebooks.items()}
    place = f"{material.ORIGINALS}/" if zipped else ""
    files = {place + path: content for path, content in as_files(course, notebooks).items()}
    files["START.md"] = page("start.md", title=course.heading, notebooks=titles, zipped=zipped)
    return student_kit(course) | files


def _for_nbgrader(course: Course, parts: Collection[int]) -> Files:
    blank = blank_notebooks(course, parts)  # the sheets too: that finds an answer without marks
    notebooks = {path: blank[path] for path in blank if path.startswith("notebooks/")}
    for path in paths_of(course, "solutions", parts):
        notebooks[f"source/{path.stem}/{path.name}"] = nbgrader_source(fitted(course, path), course)
    files = {f"kit/{path}": content for path, content in student_kit(course).items()}
    files |= as_files(course, with_live_links(all_translated(notebooks, course)))
    return files | {"START.md": page("nbgrader.md", title=course.heading)}


def _title(notebook: Notebook) -> str:
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return str(texts[0]).partition("\n")[0].lstrip("# ") if texts else ""
