"""Finds the notebooks that come with the kit, and copies them without replacing anyone's work."""

import re
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package. A checkout or a handout has them beside it.
IS_INSTALLED = (PACKAGE / "material").is_dir()
HOME = PACKAGE / "material" if IS_INSTALLED else PACKAGE.parent
# Other notebooks in these folders are somebody's own, such as "sheet1-Copy1.ipynb".
_KIT_NOTEBOOK = re.compile(r"(\d)_[a-z_]+\.ipynb|sheet(\d)\.ipynb")


def notebooks_in(folder: str) -> list[Path]:
    """The kit's notebooks in "notebooks", "exercises" or "solutions", in their order."""
    return sorted(path for path in (HOME / folder).glob("*") if _KIT_NOTEBOOK.fullmatch(path.name))


def part_of(notebook: Path) -> int:
    return int(next(filter(str.isdigit, notebook.name)))


def read_notebook(path: Path) -> Any:
    import nbformat  # slow to load, and not needed for marking

    return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)


def copy_missing(target: Path) -> list[Path]:
    """Copy the lessons and blank sheets that `target` lacks, and return the new files."""
    copied = []
    for folder in ("notebooks", "exercises"):
        (target / folder).mkdir(parents=True, exist_ok=True)
        for notebook in notebooks_in(folder):
            copy = target / folder / notebook.name
            content = notebook.read_bytes()
            try:
                with copy.open("xb") as file:  # "x" fails rather than replace a file
                    file.write(content)
            except FileExistsError:
                continue
            copied.append(copy)
    return copied
