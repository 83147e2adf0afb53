"""Lets Shift+Enter move on after a cell that has asked for input.

JupyterLab makes the cell with the box the active one and leaves it so. The next Shift+Enter would
run it again, which wipes the game and starts another.
"""

from typing import Any

# JupyterLab gives the script `element`, its own place under the cell. It hands the focus back to
# the cell a moment after each answer, and a cell that gets the focus becomes the active one.
SCRIPT = """
const cell = element.closest(".jp-Cell");
const moveOn = () => {
  const isEditing = document.activeElement.closest(".cm-editor, input");
  if (cell.classList.contains("jp-mod-active") && !isEditing) {
    cell.nextElementSibling?.focus({preventScroll: true});
  }
};
if (cell) { setTimeout(moveOn); }
"""


def move_on(shell: Any) -> None:
    from IPython.display import display

    if hasattr(shell, "kernel"):  # not in a terminal
        shown = display({"application/javascript": SCRIPT}, raw=True, display_id=True)
        shown.update({"text/plain": ""}, raw=True)  # no script is saved with the notebook
