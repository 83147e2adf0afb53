"""Keeps compiled modules from one visit to the next. In the browser this is `sitecustomize`.

Pyodide has no bytecode, and Python compiles each module of its zipped library twice. This file
runs before almost anything is imported, and must itself import next to nothing.
"""

import marshal
import sys
import zlib
from importlib.machinery import (
    BYTECODE_SUFFIXES,
    EXTENSION_SUFFIXES,
    SOURCE_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
    SourcelessFileLoader,
)
from importlib.util import source_hash
from types import CodeType
from zipimport import zipimporter


class Bytecode:
    """For each file, the hash of its source and the code that was compiled from it."""

    def __init__(self, saved: bytes) -> None:
        content = memoryview(saved)[4:]
        is_whole = saved[:4] == _checksum(content)
        self._files: dict[str, tuple[bytes, bytes]] = marshal.loads(content) if is_whole else {}
        self.compiled: list[str] = []  # on this visit
        self._how_many_saved = 0

    def code_of(self, path: str, source: bytes) -> CodeType:
        old_hash, packed = self._files.get(path, (b"", b""))
        if old_hash == source_hash(source):
            code: CodeType = marshal.loads(packed)
        else:
            code = compile(source, path, "exec", dont_inherit=True)
            self._files[path] = (source_hash(source), marshal.dumps(code))
            self.compiled.append(path)
        return code

    def to_save(self) -> bytes | None:
        """None if nothing was compiled since the last call."""
        if self._how_many_saved == len(self.compiled):
            return None
        self._how_many_saved = len(self.compiled)
        content = marshal.dumps(self._files)
        return _checksum(content) + content


def _checksum(content: bytes | memoryview) -> bytes:
    """What another Python saved, or another version of this file, counts as damaged."""
    with open(__file__, "rb") as this_file:
        writer = zlib.crc32(sys.version.encode() + this_file.read())
    return zlib.crc32(content, writer).to_bytes(4)


def import_through(bytecode: Bytecode, libraries: str) -> None:
    """Use the bytecode for modules below this folder. A student's own files lie elsewhere."""

    class FromFile(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            return bytecode.code_of(self.path, self.get_data(self.path))

    class FromZip(zipimporter):
        def get_filename(self, fullname: str) -> str:
            ending = "/__init__.py" if self.is_package(fullname) else ".py"
            return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"

        def get_code(self, fullname: str) -> CodeType:
            path = self.get_filename(fullname)
            try:
                return bytecode.code_of(path, self.get_data(path))
            except OSError:  # a runtime that comes compiled has no source
                return super().get_code(fullname)

    def finder_for(path: str) -> FromZip | FileFinder:
        if not path.startswith(libraries):
            raise ImportError(path)  # Python then asks its own finders
        if ".zip" in path.removeprefix(libraries):
            return FromZip(path)
        return FileFinder(
            path,
            (ExtensionFileLoader, EXTENSION_SUFFIXES),
            (FromFile, SOURCE_SUFFIXES),
            (SourcelessFileLoader, BYTECODE_SUFFIXES),
        )

    sys.path_hooks.insert(0, finder_for)
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    with open("/tmp/bytecode", "rb") as file:  # python.js has put it there
        bytecode = Bytecode(file.read())
    import_through(bytecode, "/lib/")
