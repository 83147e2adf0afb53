"""How long `check` takes on right, wrong and endless answers, beside an earlier commit.

Run: python benchmarks/checks.py [COMMIT]

It measures inside a Jupyter kernel, as students check: tracing costs more on that deep stack.
"""

import contextlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from jupyter_client import run_kernel

HERE = Path(__file__).resolve().parent
ENDLESS = [
    "while total < 17: print(total)",
    "while True:\n  try: total += 1\n  except: pass",
    "while True: sum(range(10**6))",
    "return dealer_must_draw(total)",
]


def seconds(name: str, source: str = "", times: int = 1) -> float:
    """The median, including the checks of the student's functions that the answer calls."""
    from students import sheet_with

    from blackjack import check

    with contextlib.redirect_stdout(None):
        answer, taken = sheet_with(name, source)[name], []
    for _ in range(times):
        start = time.perf_counter()
        result = check(answer)
        taken.append(time.perf_counter() - start)
        assert result.passed != bool(source), result.message
    return statistics.median(taken)


def report(title: str, times: list[tuple[float, str]]) -> None:
    median = statistics.median(taken for taken, _name in times)
    slowest = ", ".join(f"{name} {taken:.2f} s" for taken, name in sorted(times)[:-4:-1])
    print(f"{len(times):4} {title}: median {median:.2f} s; slowest {slowest}", flush=True)


def measure(kit: str) -> None:
    """Runs in the kernel, on the kit and the test answers in this folder."""
    sys.path[:0] = [kit, str(Path(kit, "tests")), str(Path(kit, "tests", "support"))]
    from answers_wrong import WRONG

    report("right", [(seconds(name, times=3), name) for name in WRONG])
    report("wrong", [(seconds(name, each[1]), name) for name in WRONG for each in WRONG[name]])
    endless = [f"def dealer_must_draw(total):\n {body}" for body in ENDLESS]
    report("endless", [(seconds("dealer_must_draw", e), repr(e[30:42])) for e in endless])


def measure_in_kernel(title: str, kit: Path) -> None:
    print(title, flush=True)
    with run_kernel(cwd=HERE) as kernel:
        reply = kernel.execute_interactive(f"import checks; checks.measure({str(kit)!r})")
    if reply["content"]["status"] != "ok":
        sys.exit(1)


if __name__ == "__main__":
    measure_in_kernel("This checkout", HERE.parent)
    for commit in sys.argv[1:]:
        packed = subprocess.check_output(
            ["git", "archive", "--format=zip", commit], cwd=HERE.parent
        )
        with tempfile.TemporaryDirectory() as folder:
            zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
            measure_in_kernel(commit, Path(folder))
