"""What a student sees of Jupyter on the site: its settings, its words, and the lessons' for it."""

import json
from itertools import takewhile
from pathlib import Path
from typing import Any

import mistune

from blackjack.classroom.handout.notebooks import Notebooks
from blackjack.classroom.handout.sheets import Notebook, stamped
from blackjack.classroom.lab import language_pack
from blackjack.words import ENGLISH, _, _p, language


def locale() -> str:
    return language_pack(language()) or language()


def settings() -> dict[str, Any]:
    """JupyterLite's `settingsOverrides`. The bar's buttons take the place of what is hidden."""
    return {
        "@jupyter-notebook/application-extension:top": {"visible": "no"},
        "@jupyterlab/application-extension:context-menu": {"disabled": True},
        "@jupyterlab/cell-toolbar-extension:plugin": {"showToolbar": False},
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # notebook.js saves
        "@jupyterlab/notebook-extension:tracker": {
            "autoRenderMarkdownCells": True,
            "showInputPlaceholder": False,
            "windowingMode": "none",
        },
        "@jupyterlab/translation-extension:plugin": {"locale": locale()},
    }


def name_the_buttons(notebooks: Notebooks) -> None:
    """Where the text names a key or a menu of JupyterLab, it gets the site's button instead."""
    for notebook in notebooks.values():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                for in_lab, on_site in _controls():
                    cell.source = cell.source.replace(in_lab, on_site)
        stamped(notebook)


def _controls() -> list[tuple[str, str]]:
    """The first of each pair must stand in the lessons just so, in each language."""
    return [
        ("**Shift + Enter**", f"**{_('▶ Run')}**"),
        ("**■**", f"**{_('■ Stop')}**"),
        ("**+**", f"**{_('+ Add a cell')}**"),
        (
            _p("as in the lessons", "*Kernel > Restart Kernel and Run up to Selected Cell*"),
            _("the button **Catch up** at the top"),
        ),
        (
            _("**Ctrl + Enter** runs a cell and stays there."),
            _("To run a cell again, click it, and press **▶ Run**."),
        ),
        (
            _("Save with **Ctrl + S**, and hand in this file. *File > Download* gives you a copy."),
            _("Press **Download my sheet** at the top, and hand in that file."),
        ),
        (
            _("Save with **Ctrl + S**."),
            _("Press **Download my sheet** at the top, and keep the file."),
        ),
    ]


def opening(notebook: Notebook) -> str:
    """The text above the first code, as HTML. It is shown while JupyterLite is still loading."""
    cells = takewhile(lambda cell: cell.cell_type == "markdown", notebook.cells)
    as_html = mistune.create_markdown(plugins=["table"])
    return str(as_html("\n\n".join(cell.source for cell in cells)))


def complete_translation(app: Path) -> None:
    """Fill the holes in Jupyter's language pack, or stand in for it."""
    if language() == ENGLISH:
        return
    path = app / "api/translations" / f"{locale()}.json"
    pack: Any = json.loads(path.read_bytes()) if path.exists() else {"data": {}, "message": ""}
    about = {"domain": "jupyterlab", "language": locale().replace("_", "-")}
    ours = {english: [words] for english, words in _jupyters_words().items()}
    pack["data"]["jupyterlab"] = {"": about} | ours | pack["data"].get("jupyterlab", {})
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(pack, ensure_ascii=False), encoding="utf-8")


def _jupyters_words() -> dict[str, str]:
    """Those that can still be seen or heard, by Jupyter's English."""
    answer_first = _("Another cell is waiting for your answer. Type it, or press “■ Stop”.")
    return {
        "Cells": _("Cells"),
        "Code Cell Content": _("Code cell"),
        "Code Cell Content with Output": _("Code cell with output"),
        "notebook content": _("Notebook"),
        "Error Starting Kernel": _("Python could not start"),
        "Show more outputs": _("Show more"),
        "Cell not executed due to pending input": _("The cell has not been run"),
        "The cell has not been executed to avoid kernel deadlock as there is another pending "
        "input! Type your input in the input box, press Enter and try again.": answer_first,
        "Cell is read-only": _("This cell cannot be changed"),
        "File Load Error for %1": _("%1 could not be opened"),
        "File Save Error for %1": _("%1 could not be saved"),
        "Skip to main panel": _("Skip to the notebook"),
        "Close": _("Close"),
        "Dismiss": _("Close"),
        "Cancel": _("Cancel"),
        "Ok": _("OK"),
    }
