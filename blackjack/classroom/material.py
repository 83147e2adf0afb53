"""Finds the notebooks that come with the kit, and copies them without replacing anyone's work."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package. A checkout or a handout has them beside it.
IS_INSTALLED = (PACKAGE / "material").is_dir()
HOME = PACKAGE / "material" if IS_INSTALLED else PACKAGE.parent


def notebooks_in(folder: str, home: Path = HOME) -> list[Path]:
    """The kit's notebooks in "notebooks", "exercises" or "solutions", in their order."""
    return sorted((home / folder).glob("*.ipynb"))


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
