"""Sets the kit up once, in the folder .venv beside this file, and then runs it.

python start.py             open the first lesson
python start.py play        play in the terminal; every `blackjack` command works this way
python start.py test        run the tests (in the project's repository)
python start.py notebooks   run the notebooks and make exercises/ anew (in the repository)
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"


def fingerprint(extras: str) -> str:
    """Changes when the folder moves or the kit needs other libraries."""
    needs = (HERE / "pyproject.toml").read_bytes()
    return hashlib.sha256(needs + os.fsencode(HERE) + extras.encode()).hexdigest()


def has_pip() -> bool:
    """False for a .venv that is missing, half made, or copied from another computer."""
    try:
        return subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode == 0
    except OSError:
        return False


def step(title: str, command: "list[str]", advice: str) -> None:
    # Progress goes to stderr, so that the output of a command can be piped.
    print(title, file=sys.stderr, flush=True)
    if subprocess.run(command, cwd=HERE, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"\nThat did not work. {advice} Then run this command again.")


def set_up(extras: str) -> None:
    done = INSTALLED.read_text(encoding="utf-8").split() if INSTALLED.exists() else []
    if PYTHON.exists() and fingerprint(extras) in done:
        return
    if not has_pip():
        step(
            "Making a private Python for the kit in .venv ...",
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "On Debian or Ubuntu, install the package python3-venv.",
        )
    step(
        "Installing the kit and JupyterLab. This happens once, and takes a minute or two ...",
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", f".{extras}"],
        "Check your internet connection. On Windows, a long folder name can be the cause: "
        "move this folder to a short one, such as C:\\blackjack.",
    )
    INSTALLED.write_text(f"{fingerprint('')}\n{fingerprint(extras)}\n", encoding="utf-8")


def run(arguments: "list[str]", folder: "Path | None" = None) -> int:
    process = subprocess.Popen([str(PYTHON), *arguments], cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the program got the Ctrl-C too, and ends in its own way


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an old Python must get this far
        sys.exit("The kit needs Python 3.11 or later. Get it from https://www.python.org/.")
    if not (HERE / "pyproject.toml").exists():
        sys.exit("start.py needs the files beside it. Unpack the whole zip first (Extract All).")
    if words[:1] in (["test"], ["notebooks"]):
        if not (HERE / "tests").is_dir():
            sys.exit(f"'{words[0]}' works in the project's repository, but not in a handout.")
        set_up("[test]")
        program = ["-m", "pytest"] if words[0] == "test" else ["tools/refresh_notebooks.py"]
        return run([*program, *words[1:]], HERE)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["lab", *words]
    set_up("")
    return run(["-m", "blackjack", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this command again to go on.")
