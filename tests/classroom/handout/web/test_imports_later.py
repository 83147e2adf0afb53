import importlib
import sys

import pytest

from blackjack.classroom.handout.web.imports_later import putting_off

SLOW = "print('loaded')\nlimit = 1\nclass Thing:\n    def __init__(self, name): self.name = name\n"


@pytest.fixture
def user(tmp_path, monkeypatch, capsys):
    """A module that has imported the slow one in both ways."""
    (tmp_path / "slow.py").write_text(SLOW, encoding="utf-8")
    (tmp_path / "slows_user.py").write_text("import slow\nfrom slow import Thing", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with putting_off({"slow": ["Thing"]}):
        module = importlib.import_module("slows_user")
    assert capsys.readouterr().out == ""
    yield module
    del sys.modules["slow"], sys.modules["slows_user"]


def test_a_call_loads_the_module_once(user, capsys):
    assert (user.Thing(name="a").name, user.Thing("b").name) == ("a", "b")
    assert capsys.readouterr().out == "loaded\n"


def test_a_later_import_gets_the_real_thing(user):
    from slow import Thing

    assert isinstance(user.Thing("a"), Thing)
    assert not hasattr(user.slow, "nothing")


def test_a_setting_made_before_the_load_stays(user):
    user.slow.limit = 2
    user.Thing("a")
    assert user.slow.limit == 2
