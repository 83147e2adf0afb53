"""Runs in the browser's Python: puts off modules that the kernel imports and seldom uses.

Such a module is empty until something is asked of it. `importlib.util.LazyLoader` would not do:
it loads a module for `from module import function`, which is how most of these are imported.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


@contextmanager
def putting_off(functions_of: dict[str, list[str]]) -> Iterator[None]:
    """Within this, importing these modules, or these functions from them, runs nothing."""
    finder = _Finder(functions_of)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        for loader in finder.loaders:
            loader.functions = []  # whoever imports one later gets the real one


class _Finder:
    def __init__(self, functions_of: dict[str, list[str]]) -> None:
        self.functions_of = functions_of
        self.loaders: list[_Loader] = []

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name in self.functions_of else None
        if spec:
            spec.loader = _Loader(spec.loader, self.functions_of[name])
            self.loaders.append(spec.loader)
        return spec  # type: ignore[no-any-return]


class _Loader:
    def __init__(self, loader: Any, functions: list[str]) -> None:
        self.loader, self.functions = loader, functions

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        self.module: ModuleType = module
        module.__loader__ = module.__spec__.loader = self.loader
        module.__getattr__ = self._get

    def _get(self, name: str) -> Any:
        if name == "__path__":  # each `from` asks for it, and a package has it already
            raise AttributeError(name)
        return partial(self._call, name) if name in self.functions else self._load(name)

    def _call(self, name: str, /, *arguments: Any, **named: Any) -> Any:
        return self._load(name)(*arguments, **named)

    def _load(self, name: str) -> Any:
        names = vars(self.module)
        if names.get("__getattr__") == self._get:
            del names["__getattr__"]
            settings = {key: names[key] for key in names if not key.startswith("__")}
            self.loader.exec_module(self.module)
            names.update(settings)  # what was set meanwhile goes before the module's defaults
        return getattr(self.module, name)
