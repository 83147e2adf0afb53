"""How soon the web site shows its first panel and chart, beside a stock JupyterLite notebook.

Both are served on loopback, with the same runtime. Each run opens each of them with a new browser
profile, closes the browser, and opens them again. Charts need a runtime in BLACKJACK_PYODIDE.
"""

import argparse
import gzip
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import nbformat
import psutil

from blackjack.classroom.handout.web.lite import build_app
from blackjack.classroom.handout.web.preview import SiteHandler
from blackjack.classroom.pyodide_release import copy_runtime
from blackjack.course.material import notebooks_in, read_notebook

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
import web_browser as web
from lab_browser import command
from panel_clicks import CLICK

STOCK_CELLS = ["6 * 7", "from matplotlib import pyplot\npyplot.bar([1, 2, 3], [4, 2, 3]);"]
PAGES = {
    "stock": "stock/notebooks/index.html?path=stock.ipynb",
    "kit": "kit/app/notebooks/index.html?path=notebooks/1_random_card.ipynb",
}
# For each step, the cells to run and what then shows.
STEPS = {
    "stock": {"start": (["6 * 7"], "text=42"), "chart": (["pyplot"], ".jp-RenderedImage img")},
    "kit": {
        "start": (["import blackjack", "play_panel("], ".bj-felt"),
        "chart": (['plot_cards_seen("part1"'], ".jp-RenderedImage img"),
    },
}
fetched: list[Path] = []


class Counting(SiteHandler):
    def copyfile(self, source, target):
        fetched.append(Path(getattr(source, "name", "")))
        super().copyfile(source, target)


class CountingHost(Counting, web.LikePyodidesHost):
    pass


def build(folder: Path, runtime: Path, host: str | None) -> None:
    """With a host, both sites take their runtime from there, in place of Pyodide's address."""
    words = [
        "handout",
        folder / "kit",
        "--format",
        "web",
        *([] if host else ["--pyodide", runtime]),
    ]
    subprocess.run([sys.executable, "-m", "blackjack", *words], check=True, capture_output=True)
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in STOCK_CELLS]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    # JupyterLite's own settings. Its kernel needs comm, and would get that from PyPI.
    (folder / "scratch/pypi").mkdir(parents=True)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "comm"]
    subprocess.run(pip, cwd=folder / "scratch/pypi", check=True, capture_output=True)
    if not host:
        copy_runtime(runtime, folder / "scratch/static/pyodide", ["jedi", "matplotlib"])
    files = {"stock.ipynb": nbformat.writes(notebook).encode()}
    build_app(folder / "scratch", folder / "stock", files, {"exposeAppInBrowser": True})
    if host:
        web.replace_pyodides_address(folder, host)


def browser_cpu() -> float:
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "node" not in process.name():  # that is Playwright
                seconds += sum(process.cpu_times()[:4])
    return seconds


@contextmanager
def measuring(results: list):
    """Adds the seconds, the browser's seconds of CPU time, and the files fetched."""
    fetched.clear()
    cpu, start = browser_cpu(), time.perf_counter()
    yield
    seconds, cpu = time.perf_counter() - start, browser_cpu() - cpu
    results.append([seconds, cpu, [path for path in fetched if path.is_file()]])


def megabytes(paths: list[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def visit(page, address: str, site: str, results: dict[str, list]) -> None:
    for step, (cells, shown) in STEPS[site].items():
        if step == "chart" and not web.FULL_RUNTIME:
            break
        with measuring(results[step]):
            if step == "start":
                page.goto(address + PAGES[site])
                web.wait_for_python(page)
            for cell in cells:
                web.run(page, cell)
            page.wait_for_selector(shown)
    # Saved outputs would show at once on the next visit.
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "docmanager:save")
    page.wait_for_timeout(3000)  # a student stays longer, and the browser fills its caches


def report(results: dict) -> None:
    print(f"{'':22}{'stock':>30}{'kit':>30}{'ratio':>8}{'of CPU':>8}")
    for step in STEPS["kit"]:
        for number in ("first", "second"):
            if not results["kit", number][step]:
                continue
            row, medians = f"{step}, {number} visit".ljust(22), []
            for site in PAGES:
                seconds, cpu, files = zip(*results[site, number][step], strict=True)
                medians.append((median(seconds), median(cpu)))
                times = "{:5.1f} s, {:5.1f} s CPU".format(*medians[-1])
                row += f"{times}, {megabytes(files[0]):4.1f} MB".rjust(30)
            print(row + "".join(f"{kit / stock:8.2f}" for stock, kit in zip(*medians, strict=True)))


def time_clicks_and_checks(page) -> None:
    """Runs the solutions' cells in turn in the open notebook, and times those that check."""
    web.run(page, "play_panel(")
    page.wait_for_selector(".bj-felt")
    clicks, checks = [], {}
    for number in range(30):
        page.wait_for_timeout(200)  # let the last click's other updates arrive
        clicks.append(page.evaluate(CLICK, number))
    print(f"click          {median(clicks):5.0f} ms, slowest {max(clicks):.0f}")
    page.evaluate(f"{web.NOTEBOOK}.model.sharedModel.addCell({{cell_type: 'code', source: '#!'}})")
    output = web.select(page, "#!").locator(".jp-Cell-outputArea")
    for path in notebooks_in("solutions"):
        for cell in read_notebook(path).cells:
            if cell.cell_type == "code":
                script = f"code => {web.NOTEBOOK}.activeCell.model.sharedModel.setSource(code)"
                page.evaluate(script, cell.source)
                start = time.perf_counter()
                command(page, "notebook:run-cell")
                if cell.source.startswith("check("):
                    checks[cell.source] = time.perf_counter() - start
                    assert "passed" in output.inner_text(), output.inner_text()
    slowest = max(checks, key=checks.get)
    print(f"median check   {median(checks.values()):5.2f} s of {len(checks)}")
    print(f"slowest check  {checks[slowest]:5.1f} s  {slowest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=2)
    parser.add_argument("--self-hosted", action="store_true", help="as with handout --pyodide")
    options = parser.parse_args()
    runtime = web.find_runtime()
    results = defaultdict(partial(defaultdict, list))
    with (
        TemporaryDirectory() as scratch,
        web.serving(runtime, handler=CountingHost) as host,
        web.serving(scratch, handler=Counting) as address,
    ):
        build(Path(scratch), runtime, None if options.self_hosted else host)
        for site in [*PAGES] * options.runs:
            profile = mkdtemp(dir=scratch)
            for number in ("first", "second"):
                with web.lasting_profile(profile) as page:
                    visit(page, address, site, results[site, number])
        report(results)
        with web.lasting_profile(profile) as page:
            page.goto(address + PAGES["kit"])
            web.wait_for_python(page)
            web.run(page, "import blackjack")
            time_clicks_and_checks(page)


if __name__ == "__main__":
    main()
