"""Lets Shift+Enter move on after a cell that has asked for input.

JupyterLab makes the cell with the box the active one and leaves it so. The next Shift+Enter would
run it again, which wipes the game and starts another.
"""

from typing import Any

# JupyterLab gives the script `element`, which it puts under the cell just after the script has run.
# A cell that gets the focus becomes the active one. A student who has moved away is left alone.
SCRIPT = """
queueMicrotask(() => {
  const cell = element.closest(".jp-Cell.jp-mod-active");
  if (cell && !document.activeElement.closest(".cm-editor")) {
    cell.nextElementSibling?.focus({preventScroll: true});
    element.scrollIntoView({block: "nearest"});  // the game's last lines
  }
});
"""


def move_on(shell: Any) -> None:
    from IPython.display import display

    if hasattr(shell, "kernel"):  # not in a terminal
        shown = display({"application/javascript": SCRIPT}, raw=True, display_id=True)
        shown.update({"text/plain": ""}, raw=True)  # no script is saved with the notebook
