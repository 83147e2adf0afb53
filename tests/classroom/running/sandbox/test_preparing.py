"""The runtime is checked and kept, and a sandbox that cannot start marks nothing."""

import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from grading_helpers import grade
from hand_ins import VALUE, notebook, written

from blackjack.classroom.pyodide_release import CORE, KERNEL_PACKAGES, LOCK
from blackjack.classroom.running.sandbox import fetching, preparing


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture(autouse=True)
def served(tmp_path, monkeypatch):
    """A made-up release on this computer, in the place of the real one."""
    wheel = b"PK\5\6" + bytes(18)
    packages = {
        name: {
            "file_name": f"{name}.whl",
            "sha256": sha256(wheel),
            "depends": [],
            "imports": [name],
        }
        for name in (*KERNEL_PACKAGES, "numpy", "unused")
    }
    lock = json.dumps({"info": {"python": "3.14.0"}, "packages": packages}).encode()
    core = {LOCK: lock} | dict.fromkeys(CORE, b"throw Error('no Python here')")
    folder = written(tmp_path / "served", core | {f"{name}.whl": wheel for name in packages})
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("CORE_ADDRESS", "WHEELS_ADDRESS"):
            monkeypatch.setattr(fetching, name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(fetching, "SHA256", {name: sha256(core[name]) for name in core})
        monkeypatch.setattr(preparing, "cache_folder", lambda: tmp_path / "cache")
        yield folder
        server.shutdown()


def test_a_file_is_fetched_once_unless_it_is_damaged(served, tmp_path):
    kept = tmp_path / "kept"
    fetching.fetch_runtime(kept, ["numpy"])
    assert (kept / "numpy.whl").exists() and not (kept / "unused.whl").exists()
    for path in served.glob("*.whl"):
        path.unlink()
    (kept / CORE[0]).write_bytes(b"cut off")
    fetching.fetch_runtime(kept, ["numpy"])
    assert (kept / CORE[0]).read_bytes() == (served / CORE[0]).read_bytes()


@pytest.mark.parametrize("name", [LOCK, CORE[2], "numpy.whl"])
def test_a_file_with_another_hash_is_not_kept(name, served, tmp_path):
    (served / name).write_bytes(b"Log in to the school's network")
    with pytest.raises(ValueError, match=f"{name} could not be fetched .*hash"):
        fetching.fetch_runtime(tmp_path / "kept", ["numpy"])
    assert not (tmp_path / "kept" / name).exists()


@pytest.mark.parametrize("why", ["[sandbox]", "404", "does not exist", "Deno says"])
def test_a_sandbox_that_cannot_start_says_why_and_marks_nothing(
    why, served, tmp_path, monkeypatch, capsys
):
    if why == "[sandbox]":
        monkeypatch.setattr(preparing, "find_spec", lambda name: None)
    else:
        pytest.importorskip("deno")
    if why == "404":
        (served / LOCK).unlink()
    options = ["--pyodide", tmp_path / "gone"] if why == "does not exist" else []
    source = written(tmp_path / "class", {"Ann/sheet1.ipynb": notebook(VALUE)})
    assert grade(source, tmp_path / "marks", "--sandbox", *options) not in (0, None)
    said = capsys.readouterr().err
    assert "nothing was marked" in said and why in said
    assert not (tmp_path / "marks").exists() and not list(tmp_path.glob("cache/sandbox-*"))


def test_a_runtime_without_the_sandbox_is_refused(served, tmp_path, capsys):
    assert grade(served, tmp_path / "marks", "--pyodide", served)
    assert "--pyodide needs --sandbox" in capsys.readouterr().err
