"""The bytecode that a browser keeps between visits, tried on this Python."""

import importlib
import sys
import zipfile
from importlib.util import source_hash

import pytest

from blackjack.classroom.handout.web import bytecode as module
from blackjack.classroom.handout.web.bytecode import Bytecode, import_through


def value(bytecode, source):
    return eval_in({}, bytecode.code_of("/lib/a.py", source))["value"]


def eval_in(names, code):
    exec(code, names)
    return names


@pytest.fixture
def saved():
    bytecode = Bytecode(b"")
    assert value(bytecode, b"value = 'old'") == "old"
    return bytecode.to_save()


def test_the_same_source_is_not_compiled_or_saved_again(saved, monkeypatch):
    monkeypatch.setattr(module, "compile", None, raising=False)
    bytecode = Bytecode(saved)
    assert value(bytecode, b"value = 'old'") == "old"
    assert bytecode.to_save() is None


def test_changed_source_of_the_same_size_is_compiled(saved):
    bytecode = Bytecode(saved)
    assert value(bytecode, b"value = 'new'") == "new"
    assert source_hash(b"value = 'old'") not in bytecode.to_save()


def test_damage_anywhere_is_noticed(saved):
    for at in range(len(saved)):
        for damaged in (saved[:at], saved[:at] + bytes([saved[at] ^ 1]) + saved[at + 1 :]):
            bytecode = Bytecode(damaged)
            assert value(bytecode, b"value = 'old'") == "old"
            assert bytecode.to_save()


def test_another_pythons_bytecode_is_not_used(saved, monkeypatch):
    monkeypatch.setattr(sys, "version", "4.0")
    bytecode = Bytecode(saved)
    value(bytecode, b"value = 'old'")
    assert bytecode.to_save()


def test_libraries_are_kept_and_a_students_files_are_not(tmp_path, monkeypatch):
    for folder in ("lib/site", "drive"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "lib/site/a_library.py").write_bytes(b"text = 'from a folder'")
    (tmp_path / "drive/a_students.py").write_bytes(b"text = 'my own'")
    with zipfile.ZipFile(tmp_path / "lib/python.zip", "w") as archive:
        archive.writestr("a_package/__init__.py", "")
        archive.writestr("a_package/inner.py", "text = 'from a zip'")
    places = [str(tmp_path / place) for place in ("drive", "lib/python.zip", "lib/site")]
    monkeypatch.setattr(sys, "path", places + sys.path)
    monkeypatch.setattr(sys, "path_hooks", [*sys.path_hooks])
    import_through(bytecode := Bytecode(b""), str(tmp_path / "lib"))
    names = ["a_library", "a_package.inner", "a_students"]
    texts = [importlib.import_module(name).text for name in names]
    assert texts == ["from a folder", "from a zip", "my own"]
    saved = bytecode.to_save()
    assert [text.encode() in saved for text in texts] == [True, True, False]
