"""How long a click on the panel takes to show, in real JupyterLab.

Timed inside the page: from the click until the frame after the table has changed.
Run: python benchmarks/panel_clicks.py
"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from lab_browser import running_lab

CLICKS = 40
PANELS = {"part2": "", "aces": "", "table": ", players=7"}
CLICK = """async (number) => {
  const panel = document.querySelector('.bj-panel');
  const enabled = [...panel.querySelectorAll('.bj-buttons button:enabled')];
  const button = enabled[0].textContent === 'Hit' ? enabled[number % 2] : enabled[0];
  const changed = new Promise(done => new MutationObserver((_, watcher) => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(done));
  }).observe(panel.querySelector('.bj-felt').parentElement, {childList: true}));
  const start = performance.now();
  button.click();
  await changed;
  return performance.now() - start;
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for rules, options in PANELS.items():
            cell = f"import blackjack\nblackjack.play_panel({rules!r}, seed=1{options})"
            with lab.open(lab.write(f"{rules}.ipynb", cell)) as page:
                for odds in (False, True):
                    page.get_by_role("checkbox", name="Show odds").set_checked(odds)
                    times = []
                    for number in range(CLICKS):
                        # Let the last click's other updates arrive, and a new seat's pause end.
                        page.wait_for_timeout(600 if rules == "table" else 150)
                        if page.get_by_role("button", name="New round").is_disabled():
                            empty = page.get_by_role("button", name="New deck")
                            if empty.is_enabled():
                                empty.click()
                                page.wait_for_timeout(150)
                        times.append(page.evaluate(CLICK, number))
                    print(
                        f"{rules:6} odds {'on ' if odds else 'off'}  "
                        f"median {statistics.median(times):5.1f} ms  slowest {max(times):5.1f} ms"
                    )


if __name__ == "__main__":
    main()
