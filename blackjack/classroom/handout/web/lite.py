"""Sets JupyterLite up for the course, and runs its build."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from blackjack.classroom.handout.web import interface
from blackjack.classroom.handout.writing import write_files
from blackjack.words import ENGLISH, _, language

EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager")
# They say what the bar says better, or put a tall output such as the panel into a scrolling box.
LEFT_OUT = ("checkpoints", "trusted", "tab-icon", "scroll-output")


def build_app(scratch: Path, app: Path, notebooks: dict[str, bytes], settings: Any) -> None:
    """Build in the empty folder `scratch`, and write the result to `app`."""
    build = {
        "apps": ["notebooks", "edit"],
        "contents": ["files"],
        "output_dir": str(app),
        "no_sourcemaps": True,
        # Whatever else the teacher has installed stays out of the site.
        "ignore_sys_prefix": True if language() == ENGLISH else ["federated_extensions"],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
    }
    files = {f"files/{path}": content for path, content in notebooks.items()}
    files["jupyter_lite_config.json"] = json.dumps({"LiteBuildConfig": build}).encode("utf-8")
    files["jupyter-lite.json"] = json.dumps({"jupyter-config-data": settings}).encode("utf-8")
    write_files(scratch, files)
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    done = subprocess.run(
        command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise ValueError(_("JupyterLite could not build the site:") + "\n" + done.stderr[-2000:])
    interface.complete_translation(app)


def app_settings(kernel: dict[str, Any]) -> dict[str, Any]:
    """JupyterLite's settings, with those of its kernel."""
    return {
        "appUrl": "./tree",
        "exposeAppInBrowser": True,  # for pages/notebook.js
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "disabledExtensions": [f"@jupyter-notebook/notebook-extension:{name}" for name in LEFT_OUT],
        "settingsOverrides": interface.settings(),
    }


def extension_folder(name: str) -> Path:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return Path(folder)
    raise ValueError(_("JupyterLab's extension {name} is not installed.", name=name))
