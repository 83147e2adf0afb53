"""How soon the web site shows its first panel, against a bare JupyterLite notebook's first cell.

Both are served on loopback, with the same runtime, and timed from an empty cache in turns.
Run: python benchmarks/web_start.py [RUNS]
"""

import gzip
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

import nbformat

from blackjack.classroom.handout.web.lite import OWN_RUNTIME, build_app
from blackjack.classroom.pyodide_release import copy_runtime
from blackjack.course.material import notebooks_in, read_notebook

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
import web_browser as web
from lab_browser import command
from panel_clicks import CLICK

LESSON = "kit/app/notebooks/index.html?path=notebooks/1_random_card.ipynb"
BARE = "bare/notebooks/index.html?path=bare.ipynb"


def build(folder: Path) -> None:
    runtime = web.find_runtime()
    words = ["handout", folder / "kit", "--format", "web", "--pyodide", runtime]
    subprocess.run([sys.executable, "-m", "blackjack", *words], check=True, capture_output=True)
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    cells = [nbformat.v4.new_code_cell("6 * 7")]
    notebook = nbformat.writes(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    )
    copy_runtime(runtime, folder / "scratch" / OWN_RUNTIME, [])
    # JupyterLite's own settings. Its kernel needs comm, and would get that from PyPI.
    (folder / "scratch/pypi").mkdir()
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "comm"]
    subprocess.run(pip, cwd=folder / "scratch/pypi", check=True, capture_output=True)
    files = {"bare.ipynb": notebook.encode()}
    build_app(folder / "scratch", folder / "bare", files, {"exposeAppInBrowser": True})


def first_result(page, address: str, cells: list[str], shown: str) -> float:
    start = time.perf_counter()
    page.goto(address)
    web.wait_for_python(page)
    for cell in cells:
        web.run(page, cell)
    page.wait_for_selector(shown)
    return time.perf_counter() - start


def first_panel(page, address: str) -> float:
    return first_result(page, address + LESSON, ["import blackjack", "play_panel("], ".bj-felt")


def megabytes(folder: Path, urls: set[str]) -> str:
    paths = [folder / unquote(urlsplit(url).path).lstrip("/") for url in urls]
    files = [path.read_bytes() for path in set(paths) if path.is_file()]
    packed = sum(len(gzip.compress(file, 6)) for file in files)
    return f"{sum(map(len, files)) / 1e6:.1f} MB, {packed / 1e6:.1f} MB gzipped"


def time_checks(page) -> dict[str, float]:
    """Runs the solutions' cells in turn in the open notebook, and times those that check."""
    times = {}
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
                    times[cell.source] = time.perf_counter() - start
                    assert "passed" in output.inner_text(), output.inner_text()
    return times


def main(runs: int) -> None:
    with TemporaryDirectory() as scratch:
        build(folder := Path(scratch))
        with web.serving(folder) as address, web.chromium() as browser:
            times = {"bare": [], "kit": []}
            asked = {"bare": set(), "kit": set()}
            for name in ["bare", "kit"] * runs:
                for profile in browser.contexts:
                    profile.close()
                page = web.new_profile(browser).new_page()
                page.context.on("request", lambda request, to=asked[name]: to.add(request.url))
                if name == "kit":
                    times[name].append(first_panel(page, address))
                else:
                    times[name].append(first_result(page, address + BARE, ["6 * 7"], "text=42"))
            bare, kit = (statistics.median(times[name]) for name in times)
            print(f"bare first cell  {bare:5.1f} s  {megabytes(folder, asked['bare'])}")
            print(f"first panel      {kit:5.1f} s  {megabytes(folder, asked['kit'])}")
            print(f"ratio            {kit / bare:5.2f}")

            page.close()
            page = page.context.new_page()
            print(f"second visit     {first_panel(page, address):5.1f} s")
            clicks = []
            for number in range(30):
                page.wait_for_timeout(200)  # let the last click's other updates arrive
                clicks.append(page.evaluate(CLICK, number))
            print(
                f"click            {statistics.median(clicks):5.0f} ms, slowest {max(clicks):.0f}"
            )
            checks = time_checks(page)
            slowest = max(checks, key=checks.get)
            print(f"median check     {statistics.median(checks.values()):5.2f} s of {len(checks)}")
            print(f"slowest check    {checks[slowest]:5.1f} s  {slowest}")
            print(f"with the odds and charts {megabytes(folder, asked['kit'])}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
