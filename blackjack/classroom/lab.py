"""`blackjack lab`: opens the first lesson in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from blackjack.course import material


def prepare(folder: Path | None) -> tuple[Path, Path]:
    """The folder to work in, filled with what it lacks, and the lesson to open."""
    if folder is None:
        folder = Path("blackjack-lessons") if material.IS_INSTALLED else material.HOME
    folder = folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    if copied := material.copy_missing(folder):
        print(f"Copied {len(copied)} notebooks into {folder}")
    # A handout may hold only the sheet of the closing project.
    notebooks = material.notebooks_in("notebooks") or material.notebooks_in("exercises")
    if not notebooks:
        raise ValueError(f"The kit's lessons are missing from {material.HOME}. Unpack it again.")
    return folder, notebooks[0].relative_to(material.HOME)


def open_lab(folder: Path | None, jupyter_options: Sequence[str] = ()) -> None:
    from jupyterlab.labapp import LabApp

    folder, lesson = prepare(folder)
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(lesson.as_posix())}",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
        # A browser from the Snap store, among others, may not read Jupyter's redirect file.
        "--ServerApp.use_redirect_file=False",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    # The kernel is started as "python", which must be the Python that has the kit.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    print(
        "Opening JupyterLab in your browser. If nothing opens, use the link printed below.\n"
        "Keep this window open while you work. To stop, press Ctrl-C twice.",
        flush=True,
    )
    LabApp.launch_instance([*options, *jupyter_options])
