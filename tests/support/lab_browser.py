"""Real JupyterLab, started by `blackjack lab`, in a real browser. Tests and benchmarks share it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import nbformat
import psutil
import pytest

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
CLOSE_NOTEBOOK = """async () => {
    const notebook = jupyterapp.shell.currentWidget;
    await notebook.sessionContext.shutdown();
    notebook.dispose();
}"""
# Without a graphics card, Jupyter's spinners take the processor from Python.
# The panel keeps its own animation, with which it sits out a double click.
NO_ANIMATION = """const still = new CSSStyleSheet();
still.replaceSync(":not(.bj-panel *), ::before, ::after { animation: none !important }");
document.adoptedStyleSheets.push(still);"""


def find_browser():
    names = [os.environ.get("BLACKJACK_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def require_browser():
    if program := find_browser():
        return program
    reason = "no chromium on PATH; set BLACKJACK_BROWSER to a Chromium or Chrome program"
    (pytest.fail if os.environ.get("BLACKJACK_REQUIRE_BROWSER") else pytest.skip)(reason)


class Lab:
    def __init__(self, browser, scratch):
        self.browser, self.scratch, self.folder = browser, scratch, scratch / "work"
        self.token = secrets.token_hex(16)
        self._pages = {}  # by whether they have a touch screen

    def start(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}"
        options = ["--no-browser", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
        with (self.scratch / "lab.log").open("wb") as log:
            self._server = subprocess.Popen(
                [sys.executable, "-m", "blackjack", "lab", str(self.folder), *options],
                env=_environment(self.scratch, self.token),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        _wait_for(self._server, self.address, self.scratch / "lab.log")

    def stop(self):
        while self._pages:
            self._pages.popitem()[1].close()
        if self._server.poll() is None:
            for process in psutil.Process(self._server.pid).children(recursive=True):
                process.kill()
        self._server.kill()
        self._server.wait()

    def restart(self):
        """The next day: the same files and settings, and a new server."""
        self.stop()
        self.start()

    def write(self, name, *cells):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, path="", width=1300, height=900, run=True, dark=False, touch=False):
        """A page with that notebook, or with whatever `blackjack lab` opens by itself."""
        # JupyterLab takes many seconds to load, so a page stays open for the next notebook.
        page = self._pages.pop(touch, None) if path else None
        if page:
            page.set_viewport_size({"width": width, "height": height})
            command(page, "docmanager:open", {"path": path})
        else:
            size = {"width": width, "height": height}
            page = self.browser.new_page(viewport=size, has_touch=touch)
            page.set_default_timeout(120_000)
            page.add_init_script(NO_ANIMATION)
            place = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{path}" if path else "/"
            page.goto(f"{self.address}{place}?token={self.token}")
        page.wait_for_function(f"{KERNEL}?.status === 'idle'")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        command(page, "apputils:change-theme", {"theme": theme})
        page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        if run:
            command(page, "notebook:run-all-cells")
        try:
            yield page
        finally:
            page.evaluate(CLOSE_NOTEBOOK)
            self._pages.setdefault(touch, page)


def command(page, name, arguments=None):
    script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
    page.evaluate(script, [name, arguments or {}])


@contextmanager
def running_lab(scratch):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=["--disable-background-networking"]
        )
        lab = Lab(browser, scratch)
        try:
            lab.start()
            yield lab
        finally:
            lab.stop()
            browser.close()


def _environment(scratch, token):
    for name, values in SETTINGS.items():
        path = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    return environment | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(scratch / "config"),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        "IPYTHONDIR": str(scratch / "ipython"),
    }


def _wait_for(server, address, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        if server.poll() is not None:
            break
        try:
            direct.open(f"{address}/api", timeout=5).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
