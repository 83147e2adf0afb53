"""The web site in a real browser that reaches no other host. Tests and the benchmark share it."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from lab_browser import KERNEL, NO_ANIMATION, find_browser

from blackjack.classroom.handout.web.preview import SiteHandler, SiteServer

PROJECT = Path(__file__).parents[2]
FULL_RUNTIME = os.environ.get("BLACKJACK_PYODIDE")
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"


def require_browser_and_runtime():
    if not find_browser() or not (FULL_RUNTIME or shutil.which("npm")):
        reason = "the site's tests need chromium, and npm or BLACKJACK_PYODIDE"
        (pytest.fail if os.environ.get("BLACKJACK_REQUIRE_BROWSER") else pytest.skip)(reason)


def find_runtime():
    """The folder in BLACKJACK_PYODIDE, or else the small runtime, which is fetched once."""
    if FULL_RUNTIME:
        return Path(FULL_RUNTIME)
    folder = PROJECT / ".cache" / f"pyodide-{PYODIDE_VERSION}"
    if not (folder / "pyodide-lock.json").exists():
        subprocess.run([sys.executable, PROJECT / "tools/small_pyodide.py", folder], check=True)
    return folder


@contextmanager
def serving(folder, port=0, handler=SiteHandler):
    with SiteServer(folder, port) as server:
        server.RequestHandlerClass = partial(handler, directory=str(folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=[ONLY_LOOPBACK])
        yield browser
        browser.close()


@contextmanager
def lasting_profile(folder):
    """A page in a browser that keeps its caches in the folder, as a student's own does."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        profile = playwright.chromium.launch_persistent_context(
            folder,
            executable_path=find_browser(),
            args=[ONLY_LOOPBACK],
            viewport={"width": 1300, "height": 900},
        )
        yield _patient(profile).pages[0]
        profile.close()


def new_profile(browser, width=1300, height=900, **options):
    return _patient(browser.new_context(viewport={"width": width, "height": height}, **options))


def _patient(profile):
    profile.set_default_timeout(600_000)
    profile.add_init_script(NO_ANIMATION)
    return profile


class LikePyodidesHost(SiteHandler):
    """Serves any other host's pages, and lets browsers keep each file for a year."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "max-age=31536000")
        super().end_headers()


def replace_pyodides_address(site, host):
    """Unlike a route of Playwright's, this leaves the browser's cache at work."""
    address = f"{PYODIDE_CDN_URL}/".encode()
    for path in site.rglob("*.js*"):
        if address in path.read_bytes():
            path.write_bytes(path.read_bytes().replace(address, host.encode()))


def wait_for_notebook(page):
    page.wait_for_selector("#site-download:enabled")


def wait_for_python(page):
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=50)


def sources(page):
    return page.evaluate(f"[...{NOTEBOOK}.model.cells].map(cell => cell.sharedModel.source)")


def select(page, text):
    """Makes the first code cell that holds this text the active one, and returns it."""
    index = page.evaluate(
        f"""text => {NOTEBOOK}.activeCellIndex = [...{NOTEBOOK}.model.cells].findIndex(
            cell => cell.type === 'code' && cell.sharedModel.source.includes(text))""",
        text,
    )
    assert index >= 0, f"no cell holds {text!r}"
    return page.locator(".jp-Notebook .jp-Cell").nth(index)


def type_into(page, cell, code):
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def run(page, text, code=None):
    """Runs the cell that holds the text, after typing the code into it. Returns its output."""
    cell = select(page, text)
    if code is not None:
        type_into(page, cell, code)
    run_active_cell(page)
    return cell.locator(".jp-Cell-outputArea")


def run_active_cell(page):
    """Unlike the command's own promise, this wait ends even if the cell never does."""
    page.evaluate(
        "window.ran = false; "
        "void jupyterapp.commands.execute('notebook:run-cell').finally(() => window.ran = true)"
    )
    page.wait_for_function("window.ran", polling=20)
