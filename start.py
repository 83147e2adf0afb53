"""Runs the kit with a Python that has its libraries, or first installs them in .venv beside it.

python start.py              open the first lesson
python start.py play         play in the terminal; every `blackjack` command works this way
python start.py test         run the everyday tests; with --all, the slow ones too
python start.py notebooks    run the notebooks and make exercises/ anew
python start.py catalogues   bring the translations' catalogues up to date

The last three work in the project's repository.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOOLS = {"notebooks": "tools/refresh_notebooks.py", "catalogues": "tools/catalogues.py"}

# Fails in a Python that is too old, or lacks one of the libraries that it is given.
PROBE = """
import sys, tomllib
from importlib.metadata import version
from packaging.requirements import Requirement
needs = [Requirement(line) for line in sys.argv[1:]]
needs = [need for need in needs if not need.marker or need.marker.evaluate()]
sys.exit(not all(need.specifier.contains(version(need.name), True) for need in needs))
"""
# Lets an editor's kernel find the kit. An editable install would write the folder's name there,
# which Python 3.11 and 3.12 cannot read back on a Czech or Chinese Windows, and then do not start.
LINK = """
import os, pathlib, sysconfig
packages = pathlib.Path(sysconfig.get_path("purelib")).resolve()
(packages / "blackjack-kit.pth").write_text(os.path.relpath(".", packages), encoding="ascii")
"""


def libraries(extras: "list[str]", marking: bool) -> "list[str]":
    import tomllib

    text = (HERE / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(text if marking else re.sub(r".*# marking\n", "", text))["project"]
    more = [need for extra in extras for need in project["optional-dependencies"].get(extra, [])]
    return [*project["dependencies"], *more]


def succeeds(*command: "str | Path") -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:  # .venv is missing, or was copied from another kind of computer
        return False


def ready_python(needs: "list[str]") -> "str | None":
    pythons = (str(PYTHON), sys.executable)
    return next((python for python in pythons if succeeds(python, "-c", PROBE, *needs)), None)


def step(title: str, command: "list[str]") -> "tuple[bool, str]":
    """Whether it worked, and what it said."""
    # Progress goes to stderr, so that the output of a command can be piped.
    print(title, file=sys.stderr, flush=True)
    said = []
    with subprocess.Popen(
        command,
        cwd=HERE,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            said.append(line.decode("ascii", "ignore"))
            sys.stderr.buffer.write(line)
            sys.stderr.flush()
    return process.returncode == 0, "".join(said)


def advice(said: str) -> str:
    """pip and venv tell their causes only in words."""
    if "No space left" in said or "not enough space" in said or "quota exceeded" in said:
        return "The disk is full. The kit needs about 500 MB."
    if "ensurepip is not available" in said or "No module named ensurepip" in said:
        return "On Debian or Ubuntu, install the package python3-venv."
    if "Long Path" in said or "too long" in said:
        return "The folder's name is too long. Move it to a short one, such as C:\\blackjack."
    if re.search("Permission denied|Access is denied|Operation not permitted|Read-only", said):
        return (
            "You may not install programs in this folder. Copy it to your own, such as Documents."
        )
    if "CERTIFICATE_VERIFY_FAILED" in said:
        return "The network's certificate was refused. Ask the school's IT, or use another network."
    if re.search(r"Connection|ProxyError|timed out|\(from versions: none\)", said):
        return "The libraries could not be downloaded. Check your internet connection."
    return "The lines above say why."


def install(needs: "list[str]") -> None:
    try:
        tempfile.TemporaryFile(dir=HERE).close()
    except OSError as error:
        sys.exit(
            f"The kit cannot write in {HERE}: {error.strerror}. "
            "Copy this folder to one of your own, such as Documents, and start it there."
        )
    steps = []
    if not succeeds(PYTHON, "-m", "pip", "-V"):
        shutil.rmtree(VENV, ignore_errors=True)
        title = "Making a private Python for the kit in .venv ..."
        steps.append((title, [sys.executable, "-m", "venv", str(VENV)]))
    title = "Installing the kit's libraries. This happens once, and takes a minute or two ..."
    for each, command in [*steps, (title, [*pip_install(), *needs])]:
        worked, said = step(each, command)
        if not worked:
            sys.exit(f"\nThat did not work. {advice(said)} Then run this command again.")
    subprocess.run([PYTHON, "-c", LINK], cwd=HERE, capture_output=True)


def pip_install() -> "list[str]":
    return [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]


def python_with(extras: "list[str]", marking: bool, language: str = "") -> str:
    python = ready_python(libraries(extras, marking))
    if python is None:
        install(libraries(extras, marking=True))
        python = str(PYTHON)
    # Only in our own .venv. If this fails, as it does offline, the menus stay English.
    pack = sorted(set(libraries([language], False)) - set(libraries([], False)))
    if pack and python == str(PYTHON) and not succeeds(python, "-c", PROBE, *pack):
        step("Installing what this language needs ...", [*pip_install(), "--retries=0", *pack])
    return python


def option(words: "list[str]", name: str) -> str:
    spread = [piece for word in words for piece in word.split("=", 1)]
    return dict(zip(spread, spread[1:], strict=False)).get(name, "")


def language_of(words: "list[str]") -> str:
    """The one that is asked for, or the course's. The kit itself names a fault in these files."""
    if asked := option(words, "--lang"):
        return asked
    for folder in (Path(option(words, "--course")), HERE):
        for path in (folder / "course.toml", folder / "blackjack-course.json"):
            if path.is_file():
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                found = re.search(r"""^\s*"?language"?\s*[=:]\s*["'](\w+)""", text, re.MULTILINE)
                return found[1] if found else ""
    return ""


def run(python: str, arguments: "list[str]", folder: "Path | None" = None) -> int:
    # The kit is found by this path, so that its folder can be moved.
    path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
    process = subprocess.Popen(
        [python, *arguments], cwd=folder, env={**os.environ, "PYTHONPATH": path}
    )
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the program got the Ctrl-C too, and ends in its own way


def run_tool(name: str, words: "list[str]") -> int:
    if not (HERE / "tests").is_dir():
        if name == "notebooks" and (HERE / "solutions").is_dir():
            print("That step is not needed: `lab` and `handout` make the sheets from solutions/.")
            return 0
        sys.exit(f"'{name}' works in the project's repository, but not in a handout.")
    python = python_with(["test", "web", "sandbox", "cs", "zh"], marking=True)
    if name in TOOLS:
        return run(python, [TOOLS[name], *words], HERE)
    names_files = any((HERE / word.partition("::")[0]).is_file() for word in words)
    chosen = [] if "--all" in words or names_files else ["-m", "not slow"]
    others = [word for word in words if word != "--all"]
    return run(python, ["-m", "pytest", "-n", "auto", *chosen, *others], HERE)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an old Python must get this far
        sys.exit("The kit needs Python 3.11 or later. Get it from https://www.python.org/.")
    if not (HERE / "pyproject.toml").exists():
        sys.exit("start.py needs the files beside it. Unpack the whole zip first (Extract All).")
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["lab", *words]
    if words[0] in ("test", *TOOLS):
        return run_tool(words[0], words[1:])
    extras = ["web", language_of(words)] if option(words, "--format") == "web" else []
    extras += ["sandbox"] if "--sandbox" in words else []
    language = language_of(words) if words[0] == "lab" else ""
    marking = words[0] in ("grade", "report", "mark")
    python = python_with([*filter(None, extras)], marking, language)
    return run(python, ["-m", "blackjack", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this command again to go on.")
