"""`blackjack lab`: opens the first lesson in JupyterLab."""

import json
import os
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from urllib.parse import quote

from blackjack.classroom.lab_folder import COPIES, language_in
from blackjack.course import material
from blackjack.course.folder import chosen_folder
from blackjack.course.material import is_course, is_teachers
from blackjack.words import ENGLISH, _

# JupyterLab's short names for the options that are set here.
_LONG_NAMES = {"--ip": "--ServerApp.ip", "--notebook-dir": "--ServerApp.root_dir"}


def choose_folders(folder: Path | None, course: Path | None) -> tuple[Path, Path]:
    """The folder to work in and the course's folder, from those that were named."""
    source = chosen_folder(course).resolve()
    if folder is None:
        is_packaged = source.is_relative_to(material.PACKAGE)
        folder = Path(COPIES) if is_packaged else source
    folder = folder.resolve()
    if course is None and (is_teachers(folder) or is_course(folder) and not is_course(Path.cwd())):
        source = folder
    return folder, source


def open_lab(folder: Path, lesson: Path, given: Sequence[str] = ()) -> None:
    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory(prefix="blackjack-") as scratch:
        _configure(Path(scratch), language_in(lesson.parent.parent))
        print(
            _("Opening JupyterLab in your browser. If nothing opens, use the link printed below.")
        )
        print(_("Keep this window open while you work. To stop, press Ctrl-C twice."), flush=True)
        LabApp.launch_instance(jupyter_options(folder, lesson, given))


def jupyter_options(folder: Path, lesson: Path, given: Sequence[str]) -> list[str]:
    """JupyterLab refuses an option that is set twice, so the user's replaces ours."""
    options = {
        "--ServerApp.ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder),
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url": "None",
        # A browser from the Snap store, among others, may not read Jupyter's redirect file.
        "--ServerApp.use_redirect_file": "False",
    }
    pairs = [word.split("=", 1) for word in given if "=" in word]
    theirs = {_LONG_NAMES.get(name, name): value for name, value in pairs}
    root = Path((options | theirs)["--ServerApp.root_dir"]).resolve()
    if lesson.is_relative_to(root):
        options["--LabApp.default_url"] = f"/lab/tree/{quote(lesson.relative_to(root).as_posix())}"
    flags = [word for word in given if "=" not in word]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in flags:
        flags.append("--allow-root")
    pairs = [pair for pair in pairs if pair[0] not in (*_LONG_NAMES, *options)]
    ours = [[name, theirs.get(name, value)] for name, value in options.items()]
    return [*("=".join(pair) for pair in (*ours, *pairs)), *flags]


def _configure(scratch: Path, language: str) -> None:
    """Defaults and a kernel for this run alone. The user's own Jupyter is left as it is."""
    defaults = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
    if locale := language_pack(language):
        defaults["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    elif language != ENGLISH:
        print(
            _(
                "JupyterLab's menus stay English. To change that, install its language pack, "
                "such as jupyterlab-language-pack-cs-CZ or jupyterlab-language-pack-zh-CN."
            )
        )
    _write_json(scratch / "labconfig/default_setting_overrides.json", defaults)
    # This Python and this copy of the kit, with the help for slips on before any cell has run.
    # The kit is imported before the notebook's folder is searched, where a student may have saved
    # a blackjack.py of their own.
    start = "import blackjack, ipykernel.kernelapp as app; app.launch_new_instance()"
    launch = [sys.executable, "-P", "-c", start, "-f", "{connection_file}"]
    launch.append("--IPKernelApp.extra_extensions=blackjack.session.notebook")
    if language != ENGLISH:
        launch.append(
            f"--IPKernelApp.exec_lines=__import__('blackjack').set_language({language!r})"
        )
    kernel = {
        "argv": launch,
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "metadata": {"debugger": True},
    }
    _write_json(scratch / "kernels/python3/kernel.json", kernel)
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        _put_first(variable, scratch)
    if not material.IS_INSTALLED:
        _put_first("PYTHONPATH", material.PACKAGE.parent)
    _put_first("PATH", Path(sys.executable).parent)  # for `!pip` and the terminal


def language_pack(language: str) -> str:
    """The name of JupyterLab's language pack for this language, if one is installed."""
    if language == ENGLISH:
        return ""
    packs = sorted(pack.name for pack in entry_points(group="jupyterlab.languagepack"))
    return next((name for name in packs if name.partition("_")[0] == language), "")


def _write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(content), encoding="utf-8")


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
