"""Runs in the browser's Python, before a notebook's first cell. Nothing on the desktop imports it.

Pyodide fetches a library only when a cell itself imports it. The kit imports NumPy and matplotlib
deep inside a check or a button's callback, where nothing can be awaited. So an import that would
fail fetches its library here, and waits for it.
"""

import hashlib
import importlib
import io
import sys
import sysconfig
import zipfile
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import pyodide_js
from js import XMLHttpRequest
from pyodide.ffi import JsException

from blackjack.classroom.handout.web.imports_later import putting_off
from blackjack.classroom.pyodide_release import packages_for, with_dependencies
from blackjack.words import _, set_language

# Modules that are slow to load, with the functions that the kernel imports from them.
SELDOM_USED = {
    "IPython.terminal.embed": ["embed"],
    "piplite.piplite": ["install"],
    "urllib.request": ["Request", "urlopen"],
    "pydoc": [],
}


class FetchOnImport:
    """The last place where Python looks for a module: the runtime's own packages."""

    def __init__(self, modules: list[str]) -> None:
        self.packages = pyodide_js.lockfile.packages.to_py()
        # Only what the course needs: other libraries try imports that they can do without.
        self.package_of = {
            module: name
            for name in packages_for(modules, self.packages)
            for module in self.packages[name]["imports"]
        }

    def find_spec(self, module: str, path: object, target: object = None) -> ModuleSpec | None:
        if module not in self.package_of:
            return None
        self.install(self.package_of[module])
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)

    def install(self, name: str) -> None:
        package = self.packages[name]
        if hasattr(pyodide_js.loadedPackages, package["name"]):
            return
        for needed in with_dependencies(package["depends"], self.packages):
            if not self.packages[needed]["imports"]:  # the others come if they are imported
                self.install(needed)
        wheel = download(pyodide_js.lockfileBaseUrl + package["file_name"])
        if hashlib.sha256(wheel).hexdigest() != package["sha256"]:
            raise ConnectionError(
                _(
                    "The library {name} could not be downloaded. "
                    "Check your internet connection, and try again.",
                    name=name,
                )
            )
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            archive.extractall(sysconfig.get_path("purelib"))
        setattr(pyodide_js.loadedPackages, package["name"], "default channel")


def download(address: str) -> bytes:
    """Empty if there is no connection. Python runs in a worker, so the page does not freeze."""
    request = XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        return b""
    return bytes(request.response.to_bytes())


def start_kernel() -> Any:
    """Makes the imports that JupyterLite would make next, when each would also search its files."""
    with putting_off(SELDOM_USED):
        import piplite  # noqa: F401
        from pyodide_kernel import ipython_shell

    ipython_shell.Completer.use_jedi = False  # IPython's own completion needs no library
    return ipython_shell


def name_the_cell(shell: Any, info: Any) -> None:
    """A desktop kernel tells IPython which cell is running. This one only keeps the request."""
    info.cell_meta = shell.kernel.get_parent().get("metadata", {})
    info.cell_id = info.cell_meta.get("cellId")


def start(language: str, modules: list[str]) -> None:
    shell = start_kernel()
    # Pyodide's prefix "/" gives paths like "//lib", and the guard would know no library by them.
    prefixes = ("base", "platbase", "installed_base", "installed_platbase")
    sysconfig.get_config_vars().update(dict.fromkeys(prefixes, ""))
    from blackjack.session.notebook import load_ipython_extension

    set_language(language)
    sys.meta_path.append(FetchOnImport(modules))
    shell.events.register("pre_run_cell", lambda info: name_the_cell(shell, info))
    load_ipython_extension(shell)  # it guards every cell, also one run out of turn
    importlib.import_module("blackjack.views.panel")  # now, while the page is still loading
