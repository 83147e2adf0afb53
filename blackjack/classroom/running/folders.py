"""The folders and the environment of one worker."""

import os
import site
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PREFIX = "blackjack-marking-"

# Python needs these to start, and to find its libraries. Nothing else of the teacher's is passed.
_PASSED_ON = (
    *("PATH", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"),
    *("PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPYCACHEPREFIX", "CONDA_PREFIX"),
)
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # a set of strings has the same order on every run
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "ignore",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    **dict.fromkeys(("DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"), "1"),
    **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), "student"),
}


@dataclass(frozen=True)
class Folders:
    top: Path

    @property
    def home(self) -> Path:
        return self.top / "home"

    @property
    def work(self) -> Path:
        """Where the sheet runs."""
        return self.home / "sheet"

    @property
    def corrections(self) -> Path:
        """The course's own catalogues."""
        return self.top / "corrections"

    @property
    def temporary(self) -> Path:
        return self.home / ".temporary"

    def make(self) -> None:
        self.work.mkdir(parents=True)
        self.temporary.mkdir()

    def may_change(self, path: Path) -> bool:
        """Libraries keep their settings in hidden folders. `~/Documents` means somebody's own."""
        if path.is_relative_to(self.work):
            return path != self.work
        return str(path).startswith(os.path.join(self.home, "."))

    def environment(self) -> dict[str, str]:
        paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        return {
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            **_SETTINGS,
            **dict.fromkeys(("HOME", "USERPROFILE"), str(self.home)),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.temporary)),
            **dict.fromkeys(("APPDATA", "LOCALAPPDATA"), str(self.temporary)),
            "DENO_DIR": str(self.temporary),  # for what Deno stores for a script without asking
            "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in paths if path),
            "PYTHONUSERBASE": site.getuserbase() or "",  # or `pip install --user` goes with HOME
        }

    def size(self) -> int:
        size = 0
        for inner, folders, names in os.walk(self.top):
            for name in (*folders, *names):
                with suppress(OSError):
                    size += max(4096, os.lstat(os.path.join(inner, name)).st_size)
        return size
