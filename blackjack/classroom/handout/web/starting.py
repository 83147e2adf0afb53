"""Adds to JupyterLite what starts the kit's Python: its wheels, and the scripts that load them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

from blackjack.classroom.handout.web.lite import extension_folder
from blackjack.classroom.handout.web.wheels import starting_wheels
from blackjack.classroom.handout.writing import write_files
from blackjack.classroom.pyodide_release import KERNEL_PACKAGES
from blackjack.course.material import Files
from blackjack.words import language

HERE = Path(__file__).parent
OWN_RUNTIME = f"static/pyodide-{PYODIDE_VERSION}"  # no cache can then mix two versions' files
LITES_OWN = ("piplite", "ipykernel", "pyodide-kernel")


class PythonStart:
    def __init__(self, kit: Files, modules: list[str], own_runtime: bool) -> None:
        self.runtime = f"{OWN_RUNTIME if own_runtime else PYODIDE_CDN_URL}/"
        wheels = starting_wheels(kit) | dict(map(_lites_wheel, LITES_OWN))
        site = {
            "runtime": self.runtime,
            "packages": KERNEL_PACKAGES,
            "wheels": list(wheels),
            "sitePackages": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages",
            "sitecustomize": (HERE / "bytecode.py").read_text(encoding="utf-8"),
            "language": language(),
            "modules": modules,
        }
        self.files = wheels | {"python.js": _script("python.js", site=site).encode("utf-8")}
        # A new kit gets a new address, so no browser goes on with the one in its cache.
        self.folder = f"kit/{stamp_of(self.files)}"

    def kernel_settings(self) -> dict[str, Any]:
        return {
            "pyodideUrl": f"./{self.folder}/python.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {
                "indexURL": self.runtime,  # for pages/notebook.js
                # JupyterLite installs those of its needs that are not named. We do without jedi.
                "packages": [*KERNEL_PACKAGES, *LITES_OWN, "comm", "jedi"],
            },
        }

    def add_to(self, app: Path) -> None:
        write_files(app / self.folder, self.files)
        script = _script("early_start.js", kernelId=PYODIDE_KERNEL_PLUGIN_ID)
        head = f'<script type="module" async>\n{script}</script>\n</head>'
        page = app / "notebooks/index.html"
        page.write_bytes(page.read_bytes().replace(b"</head>", head.encode("utf-8")))


def stamp_of(files: Files) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:12]


def _lites_wheel(name: str) -> tuple[str, bytes]:
    folder = extension_folder(PYODIDE_KERNEL_NPM_NAME) / "static/pypi"
    (wheel,) = folder.glob(f"{name.replace('-', '_')}-*.whl")
    return wheel.name, wheel.read_bytes()


def _script(name: str, **constants: object) -> str:
    lines = [f"const {key} = {json.dumps(value)};\n" for key, value in constants.items()]
    return "".join(lines) + (HERE / name).read_text(encoding="utf-8")
