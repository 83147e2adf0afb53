"""A teacher's course folder, and the edits that a teacher makes to it."""

import shutil
import subprocess
import sys
import zipfile

import nbformat
from students import run_cell

from blackjack.course import material
from blackjack.course.folder import load_course
from blackjack.course.handed_out import for_students

BEGIN, END = "    ### BEGIN SOLUTION", "    ### END SOLUTION"


def new_course(folder, settings=""):
    for name in ("notebooks", "solutions"):
        shutil.copytree(material.HOME / name, folder / name)
    (folder / "tasks").mkdir()
    (folder / "course.toml").write_text(settings, encoding="utf-8")
    return folder


def own_course(folder, tasks):
    """One with no Blackjack in it. `tasks` gives each name its solution and its file."""
    for name in ("solutions", "tasks"):
        (folder / name).mkdir(parents=True)
    (folder / "course.toml").write_text("", encoding="utf-8")
    new = nbformat.v4
    cells = [new.new_markdown_cell("# Practice"), new.new_code_cell("import random")]
    for name, (solution, keys) in tasks.items():
        (folder / f"tasks/{name}.py").write_text(keys, encoding="utf-8")
        head, body = solution.rstrip().split("\n", 1)
        cells.append(new.new_markdown_cell(f"## Write {name}"))
        cells.append(new.new_code_cell("\n".join([head, BEGIN, body, END])))
    nbformat.write(new.new_notebook(cells=cells), folder / "solutions/sheet1.ipynb")
    return folder


def as_handed_out(folder):
    (folder / "class").mkdir()
    (folder / "class" / material.HANDED_OUT).write_bytes(for_students(load_course(folder)))
    return load_course(folder / "class")


def check(course, name, source):
    return course.check(name, run_cell(source, run_cell("import random"))[name])


def answer(head, *lines):
    return "\n".join([f"def {head}:", BEGIN, *(f"    {line}" for line in lines), END])


def add_cells(folder, *sources, sheet=1):
    path = folder / f"solutions/sheet{sheet}.ipynb"
    notebook = material.read_notebook(path)
    place = [cell.id for cell in notebook.cells].index("summary")
    notebook.cells[place:place] = [
        (nbformat.v4.new_markdown_cell if text.startswith("## ") else nbformat.v4.new_code_cell)(
            text
        )
        for text in sources
    ]
    nbformat.write(notebook, path)


def add_task(folder, name, settings, *sources, sheet=1):
    (folder / f"tasks/{name}.py").write_text(settings, encoding="utf-8")
    add_cells(folder, f"## Write {name}", *sources, sheet=sheet)


def edit(path, old, new):
    notebook = material.read_notebook(path)
    cell = next(cell for cell in notebook.cells if old in cell.source)
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def code_of(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def contents(path):
    if path.is_dir():
        files = filter(lambda each: each.is_file(), path.rglob("*"))
        return {each.relative_to(path).as_posix(): each.read_bytes() for each in files}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run_python(kit, script, *words, cwd):
    """With the copy of the module that lies in the folder `kit`."""
    script = f"import sys; sys.path.insert(0, {str(kit)!r})\n{script}"
    command = [sys.executable, "-X", "utf8", "-c", script, *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def run_kit(kit, *words, cwd):
    return run_python(kit, "from blackjack.cli import main; sys.exit(main())", *words, cwd=cwd)
