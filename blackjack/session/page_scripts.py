"""What a kernel can only do with a script in the page. None of it is saved with the notebook."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from blackjack.tutor.display import COLOURS, NOT_YET, framed, paragraphs

# JupyterLab gives a script `element`, which it puts under the cell just after the script has run.

# JupyterLab makes the cell with an input box the active one and leaves it so. The next Shift+Enter
# would run it again, which wipes the game and starts another. A cell that gets the focus becomes
# the active one. A student who has moved away is left alone.
MOVE_ON = """
queueMicrotask(() => {
  const cell = element.closest(".jp-Cell");
  const isActive = cell?.matches(".jp-mod-active") && !document.activeElement.closest(".cm-editor");
  // The stop button leaves its box behind.
  cell?.querySelectorAll(".jp-OutputArea-stdin-item").forEach(box => box.style.display = "none");
  if (isActive) {
    cell.nextElementSibling?.focus({preventScroll: true});
    element.scrollIntoView({block: "nearest"});  // the game's last lines
  }
});
"""
BRING_INTO_VIEW = 'queueMicrotask(() => element.scrollIntoView({block: "center"}));'

# After Shift+Enter a browser holds the next cell still, so a table or a verdict that arrives above
# it is pushed off the top. Printed lines and errors are left alone, because their end matters most.
KEEP_IN_VIEW = """
if (!window.keepsOutputInView) {
  window.keepsOutputInView = true;
  let height;
  const observer = new ResizeObserver(([{target: output}]) => {
    if (output.offsetHeight === height || output.querySelector("[data-mime-type*='.std']")) return;
    height = output.offsetHeight;
    const fits = height < output.closest(".jp-Notebook")?.offsetHeight;
    output.scrollIntoView({block: fits ? "nearest" : "start"});
  });
  addEventListener("focusin", ({target}) => {
    const above = target.closest?.(".jp-Cell")?.previousElementSibling;
    const output = above?.querySelector(".jp-OutputArea");
    observer.disconnect();
    height = output?.offsetHeight;
    if (output) observer.observe(output);
  });
  for (const byHand of ["wheel", "pointerdown"]) {
    addEventListener(byHand, () => observer.disconnect(), {capture: true, passive: true});
  }
}
"""

Publish = Callable[..., None]  # IPython's `display_pub.publish`


def move_on(publish: Publish) -> None:
    _run(publish, MOVE_ON, {"text/plain": ""})


def keep_output_in_view(publish: Publish) -> None:
    """From now on, for as long as the page is open."""
    _run(publish, KEEP_IN_VIEW, {"text/plain": ""})


def show_in_view(publish: Publish, note: str) -> None:
    """A note below hundreds of lines would not be seen."""
    html = framed(COLOURS[NOT_YET], paragraphs(note))
    _run(publish, BRING_INTO_VIEW, {"text/plain": note, "text/html": str(html)})


def _run(publish: Publish, script: str, afterwards: dict[str, Any]) -> None:
    place = {"display_id": uuid4().hex}
    publish({"application/javascript": script}, metadata={}, transient=place)
    publish(afterwards, metadata={}, transient=place, update=True)
