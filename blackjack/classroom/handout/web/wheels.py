"""The wheels that every notebook's Python starts with. They are packed here, with no download."""

import re
from importlib import metadata
from pathlib import Path

from blackjack.classroom.handout.writing import undated_zip
from blackjack.words import ENGLISH, language

_KIT = "blackjack_teaching_kit-0"
_CLASSROOM = Path(__file__).parents[2]
_STARTERS = ("handout/web/in_browser.py", "handout/web/imports_later.py", "pyodide_release.py")
# MarkupSafe does without its compiled part.
_FOR_THIS_COMPUTER = re.compile(r"(^|/)(\.\.|__pycache__|tests)/|(\.so|\.pyd|direct_url\.json)$")


def starting_wheels(kit: dict[str, bytes]) -> dict[str, bytes]:
    """The kit, and the libraries that it needs and Pyodide lacks, by their file names."""
    libraries = ["ipywidgets", "comm", "markupsafe", *([] if language() == ENGLISH else ["polib"])]
    return dict([_kit_wheel(kit), *map(_installed_wheel, libraries)])


def _kit_wheel(kit: dict[str, bytes]) -> tuple[str, bytes]:
    about = "Metadata-Version: 2.1\nName: blackjack-teaching-kit\nVersion: 0\n"
    added = {f"blackjack/classroom/{path}": (_CLASSROOM / path).read_bytes() for path in _STARTERS}
    return _wheel(_KIT, kit | added | {f"{_KIT}.dist-info/METADATA": about.encode("utf-8")})


def _installed_wheel(name: str) -> tuple[str, bytes]:
    library = metadata.distribution(name)
    files = {
        path.as_posix(): path.read_binary()
        for path in library.files or []
        if not _FOR_THIS_COMPUTER.search(path.as_posix())
    }
    return _wheel(f"{name}-{library.version}", files)


def _wheel(name: str, files: dict[str, bytes]) -> tuple[str, bytes]:
    return f"{name}-py3-none-any.whl", undated_zip(sorted(files.items()))
