"""`blackjack handout`: everything that a class needs, as a zip or a folder."""

import io
import posixpath
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

import nbformat

from blackjack.classroom.handout.sheets import (
    Notebook,
    blank_sheet,
    has_been_edited,
    nbgrader_source,
)
from blackjack.course import material

PAGES = Path(__file__).parent / "pages"
SETUP_FILES = ("start.py", "pyproject.toml", "environment.yml")
_LINK = re.compile(r"\[([^\]]+)\]\(([^):]+\.ipynb)\)")

Files = dict[str, bytes]  # by their path inside the handout
Notebooks = dict[str, Notebook]


def write_handout(
    target: Path, parts: Collection[int], teacher: bool = False, nbgrader: bool = False
) -> int:
    """Write the handout, and return how many files it holds. No parts means all of them."""
    files = _for_nbgrader(parts) if nbgrader else _for_jupyter(parts, teacher)
    if target.suffix.lower() == ".zip":
        _write_zip(target, files)
    else:
        _write_folder(target, files)
    return len(files)


def _for_jupyter(parts: Collection[int], teacher: bool) -> Files:
    sheets = {path: _blank(path, sheet) for path, sheet in _notebooks("exercises", parts).items()}
    notebooks = _notebooks("notebooks", parts) | sheets
    files = _kit()
    if teacher:
        notebooks |= _notebooks("solutions", parts)
        files |= _files_below(material.HOME / "example_class", "example_class")
    links = "\n".join(
        f"- [{_title(notebook, path)}]({path})" for path, notebook in notebooks.items()
    )
    files["START.md"] = (PAGES / "start.md").read_bytes() + links.encode("utf-8") + b"\n"
    return files | _saved(notebooks)


def _for_nbgrader(parts: Collection[int]) -> Files:
    notebooks = _notebooks("notebooks", parts)
    for path, solution in _notebooks("solutions", parts).items():
        name = Path(path).stem
        notebooks[f"source/{name}/{name}.ipynb"] = nbgrader_source(solution)
    files = {f"kit/{path}": content for path, content in _kit().items()}
    return files | _saved(notebooks) | {"START.md": (PAGES / "nbgrader.md").read_bytes()}


def _kit() -> Files:
    """The module and its set-up files. An installed module holds the solutions: leave those out."""
    module = _files_below(material.PACKAGE, "blackjack")
    files = {path: module[path] for path in module if not path.startswith("blackjack/material/")}
    return files | {name: (material.HOME / name).read_bytes() for name in SETUP_FILES}


def _files_below(folder: Path, prefix: str) -> Files:
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        f"{prefix}/{inner.as_posix()}": path.read_bytes()
        for inner, path in paths.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in inner.parts)
    }


def _notebooks(folder: str, parts: Collection[int]) -> Notebooks:
    paths = {material.part_of(path): path for path in material.notebooks_in(folder)}
    # The closing project is a part without a lesson.
    missing = sorted(set(parts) - set(paths)) if folder != "notebooks" else []
    if missing or not (paths or folder == "notebooks"):
        has = f"only the parts {', '.join(map(str, paths))}" if paths else "none"
        raise ValueError(f"This copy of the kit has {has} in its {folder}.")
    return {
        f"{folder}/{path.name}": material.read_notebook(path)
        for part, path in paths.items()
        if part in parts or not parts
    }


def _blank(path: str, sheet: Notebook) -> Notebook:
    """A teacher who has tried a sheet in place must not hand their answers out."""
    if not has_been_edited(sheet):
        return sheet
    solution = material.HOME / "solutions" / Path(path).name
    if not solution.exists():
        raise ValueError(f"Somebody has typed in {path}, so it is not a blank sheet any more.")
    return blank_sheet(material.read_notebook(solution))


def _title(notebook: Notebook, path: str) -> str:
    title = str(notebook.cells[0].source).splitlines()[0].lstrip("# ")
    return f"{title} (solution)" if path.startswith("solutions/") else title


def _saved(notebooks: Notebooks) -> Files:
    """The notebooks as files. A link to one that is not handed out becomes plain words."""
    for path, notebook in notebooks.items():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _without_dead_links(cell.source, path, notebooks)
    return {path: nbformat.writes(each).encode("utf-8") for path, each in notebooks.items()}


def _without_dead_links(text: str, path: str, present: Collection[str]) -> str:
    def mended(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link[2]))
        return link[0] if target in present else link[1]

    return _LINK.sub(mended, text)


def _write_zip(target: Path, files: Files) -> None:
    if target.exists():
        raise ValueError(f"{target} exists already, and was left as it is. Choose another name.")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(packed.getvalue())


def _write_folder(target: Path, files: Files) -> None:
    if target.is_file():
        raise ValueError(f"{target} is a file. Name a folder, or a zip that ends in .zip.")
    for path, content in files.items():
        if (target / path).exists() and (target / path).read_bytes() != content:
            raise ValueError(
                f"{target / path} exists already and would be replaced, so nothing was written. "
                "Choose another folder."
            )
    for path, content in files.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_bytes(content)
