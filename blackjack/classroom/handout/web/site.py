"""Puts the site together: the start page at the top, and JupyterLite in app/."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from blackjack.classroom.handout.web.lite import OWN_RUNTIME, app_settings, build_app, write_files
from blackjack.classroom.handout.web.publishing import publish
from blackjack.classroom.handout.web.runtime import copy_runtime
from blackjack.classroom.handout.web.wheels import imported_modules, starting_wheels
from blackjack.words import _, language

PAGES = Path(__file__).parent / "pages"


@dataclass(frozen=True)
class Contents:
    title: str
    parts: list[dict[str, bytes]]  # each part's lesson and sheet, by their paths
    kit: dict[str, bytes]  # what Python can import, by path

    @property
    def notebooks(self) -> dict[str, bytes]:
        return {path: notebook for part in self.parts for path, notebook in part.items()}


def write_site(contents: Contents, target: Path, pyodide: Path | None = None) -> list[str]:
    """Write the site in the language now spoken. Returns warnings for the teacher."""
    modules = imported_modules(_sources(contents))
    wheels = starting_wheels(contents.kit, modules)
    # A new kit gets a new address, so no browser goes on with the one in its cache.
    wheels = {f"kit/{_stamp(wheels)}/{name}": wheel for name, wheel in wheels.items()}
    warnings = []
    with TemporaryDirectory() as temporary:
        scratch, site = Path(temporary, "scratch"), Path(temporary, "site")
        if pyodide and "matplotlib" not in copy_runtime(pyodide, scratch / OWN_RUNTIME, modules):
            warnings.append(_("{path} has no matplotlib, so charts will not work.", path=pyodide))
        settings = app_settings(wheels, own_runtime=bool(pyodide))
        build_app(scratch, site / "app", contents.notebooks, settings)
        write_files(site / "app", wheels)
        write_files(site, _pages(contents, site, _stamp(wheels | contents.notebooks)))
        publish(site, target)
    return warnings


def _sources(contents: Contents) -> list[str]:
    cells = [cell for each in contents.notebooks.values() for cell in json.loads(each)["cells"]]
    modules = [code.decode("utf-8") for path, code in contents.kit.items() if path.endswith(".py")]
    return [*modules, *("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")]


def _stamp(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:12]


def _pages(contents: Contents, site: Path, stamp: str) -> dict[str, bytes]:
    parts = [[_entry(path, each) for path, each in part.items()] for part in contents.parts]
    templates = Environment(
        loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined
    )
    templates.globals.update(
        _=_,
        language=language(),
        title=contents.title,
        parts=parts,
        stamp=stamp,
        file=lambda name: (PAGES / name).read_text(encoding="utf-8"),
    )
    notebook_page = (site / "app/notebooks/index.html").read_text(encoding="utf-8")
    bar = templates.get_template("notebook.html").render(root="../../")
    pages = {
        "index.html": templates.get_template("start.html").render(root="./"),
        "app/notebooks/index.html": notebook_page.replace("</body>", f"{bar}</body>"),
        "published.txt": stamp,
        ".nojekyll": "",  # or GitHub Pages leaves out the files whose names start with "_"
    }
    return {path: page.encode("utf-8") for path, page in pages.items()}


def _entry(path: str, content: bytes) -> dict[str, Any]:
    notebook = json.loads(content)
    return {
        "path": path,
        "title": "".join(notebook["cells"][0]["source"]).partition("\n")[0].lstrip("# "),
        "sheet": notebook["metadata"].get("blackjack", {}).get("sheet"),
    }
