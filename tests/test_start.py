"""start.py: it installs what is missing, and says why if it cannot."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import start
from blackjack.cli import main


@pytest.mark.slow
def test_start_installs_nothing_in_a_python_that_has_the_libraries(tmp_path):
    main(["handout", str(tmp_path / "kit"), "--parts", "2"])
    moved = (tmp_path / "kit").rename(tmp_path / "moved")
    done = subprocess.run(
        [sys.executable, moved / "start.py", "handout", "again.zip"],
        cwd=tmp_path,
        env=os.environ | {"PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and str(moved) in done.stdout, done.stderr
    assert not (moved / ".venv").exists()


def test_start_sees_a_library_that_is_missing_or_too_old():
    assert start.ready_python(["pytest>=8", "colorama>=999; python_version < '3'"])
    assert not start.ready_python(["pytest>=999"]) and not start.ready_python(["no-such-library"])


def test_start_names_a_folder_that_cannot_be_written(monkeypatch):
    def refuse(dir):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(start.tempfile, "TemporaryFile", refuse)
    with pytest.raises(SystemExit, match="cannot write in .*Read-only"):
        start.install([])


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("not created successfully because ensurepip is not available", "python3-venv"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Error: [Errno 13] Permission denied: '.venv'", "may not install"),
        ("Retrying after connection broken by 'NewConnectionError'", "internet"),
        ("something unheard of", "lines above"),
    ],
)
def test_start_gives_the_advice_that_fits(said, advice):
    assert advice in start.advice(said)


def test_start_finds_the_language_for_the_menus(tmp_path):
    Path(tmp_path, "course.toml").write_text('# language = "zh"\nlanguage = "cs"', "utf-8-sig")
    assert start.language_of(["lab", "--course", str(tmp_path)]) == "cs"
    assert start.language_of(["lab", f"--course={tmp_path}", "--lang=zh"]) == "zh"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="its names of files are always UTF-8")
@pytest.mark.parametrize(("folder", "code_page"), [("Řehoř", "CP1250"), ("李娜", "GBK")])
def test_start_in_a_folder_with_accents_under_a_local_code_page(folder, code_page, tmp_path):
    """With a kit and a library of a few lines each, so that nothing is downloaded."""
    with zipfile.ZipFile(tmp_path / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"PYTHONUTF8": "0", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
    if os.name != "nt":  # Windows has a code page of its own
        subprocess.run(["localedef", "-c", "-i", "C", "-f", code_page, tmp_path / "local"])
        env |= {"LOCPATH": str(tmp_path), "LC_ALL": "local"}
        ask = [sys.executable, "-c", "import locale; print(locale.getencoding())"]
        assert subprocess.check_output(ask, env=env, text=True).strip() == code_page
        folder = os.fsdecode(folder.encode(code_page))
    kit = tmp_path / folder
    (kit / "blackjack").mkdir(parents=True)
    shutil.copy(start.HERE / "start.py", kit)
    (kit / "pyproject.toml").write_text(
        '[project]\ndependencies = ["tiny"]\n[project.optional-dependencies]', "utf-8"
    )
    (kit / "blackjack/__main__.py").write_text("import tiny; print('started')", "utf-8")
    python = kit / start.PYTHON.relative_to(start.HERE)
    for command in ([sys.executable, kit / "start.py", "play"], [python, "-m", "blackjack"]):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True)
        assert done.stdout.strip() == b"started", done.stderr


@pytest.mark.parametrize(
    ("command", "is_needed"), [("mark", True), ("grade", True), ("play", False)]
)
def test_start_asks_for_the_libraries_of_marking_only_to_mark(command, is_needed, monkeypatch):
    asked = []
    monkeypatch.setattr(start, "ready_python", lambda needs: asked.extend(needs) or "python")
    monkeypatch.setattr(start, "run", lambda *arguments: 0)
    assert start.main([command]) == 0
    assert any(need.startswith("openpyxl") for need in asked) == is_needed
