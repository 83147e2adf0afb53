"""How long `check` takes on each solution, and how soon it stops an endless loop.

Run: python benchmarks/checks.py

It measures inside a Jupyter kernel, as students check: tracing costs more on that deep stack.
"""

import contextlib
import statistics
import sys
import time
from pathlib import Path

from jupyter_client import run_kernel

from blackjack import check

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from students import EXERCISES, sheet_with

ENDLESS = {
    "a loop": "while total < 17: print(total)",
    "a bare except": "while True:\n  try: total += 1\n  except: pass",
    "slow lines": "while True: sum(range(10**6))",
    "recursion": "return dealer_must_draw(total)",
}


def seconds(name: str, *cells: str) -> float:
    """The median of three checks, including those of the student's functions that it calls."""
    with contextlib.redirect_stdout(None):
        answer, times = sheet_with(name, *cells)[name], []
    for _ in range(3):
        start = time.perf_counter()
        result = check(answer)
        times.append(time.perf_counter() - start)
        assert result.passed != bool(cells), result.message
    return statistics.median(times)


def main() -> None:
    times = {name: seconds(name) for name in EXERCISES}
    for name, taken in times.items():
        print(f"{name:18} {taken:6.3f} s")
    print(f"{'median':18} {statistics.median(times.values()):6.3f} s\n")
    for kind, body in ENDLESS.items():
        taken = seconds("dealer_must_draw", f"def dealer_must_draw(total):\n {body}")
        print(f"{kind:18} {taken:6.3f} s until it is stopped")


if __name__ == "__main__":
    with run_kernel(cwd=Path(__file__).parent) as kernel:
        reply = kernel.execute_interactive("import checks; checks.main()")
    sys.exit(reply["content"]["status"] != "ok")
