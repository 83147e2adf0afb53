"""Runs under Pyodide: makes it look to the worker like the teacher's Python."""

import builtins
import importlib
import os
import pkgutil
import sys
import sysconfig
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from blackjack.classroom.running import worker
from blackjack.classroom.running.folders import PREFIX, Folders
from blackjack.course.material import PACKAGE
from blackjack.tutor.places import is_students

LIBRARIES = sysconfig.get_path("purelib")


def load_kit() -> None:
    """Into the memory that each worker starts from, since compiling is slow here."""
    for module in pkgutil.walk_packages([str(PACKAGE)], "blackjack."):
        if not module.name.startswith(("blackjack.classroom", "blackjack.__", "blackjack.cli")):
            with suppress(ImportError):  # it draws, and needs a library for that
                importlib.import_module(module.name)
    importlib.import_module("polib")


class LibraryFinder:
    """The last place where Python looks for a module. Most sheets never get this far."""

    def __init__(self, modules: list[str]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        import js

        if name not in self._modules:
            return None
        js.install("libraries", LIBRARIES)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def _report_what_is_lacking(report: Callable[..., None]) -> None:
    real_import, real_start = builtins.__import__, threading.Thread.start

    def reporting_import(name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        try:
            return real_import(name, globals, *rest, **named)
        except ModuleNotFoundError:
            if is_students((globals or {}).get("__file__") or __file__):
                report(lacks=name.partition(".")[0])
            raise

    def reporting_start(thread: threading.Thread) -> None:
        if is_students(sys._getframe(1).f_code.co_filename):
            report(lacks="threading")
        real_start(thread)

    vars(builtins)["__import__"] = reporting_import
    threading.Thread.start = reporting_start  # type: ignore[method-assign, assignment]


def main() -> None:
    import js

    job, report = worker.connect()
    folders = Folders(Path("/tmp", PREFIX))
    folders.make()
    os.environ.update(folders.environment())
    os.chdir(folders.work)
    modules = (PACKAGE.parent / "libraries.txt").read_text(encoding="utf-8").split()
    sys.meta_path.append(LibraryFinder(modules))
    _report_what_is_lacking(report)
    worker.work(job, report, folders, js.limitWriting)
