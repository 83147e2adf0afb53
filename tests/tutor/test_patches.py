"""The stand-ins for `input`, `sleep`, `exit` and clearing the screen."""

import os
import subprocess
import time

import pytest

from blackjack.tutor.patches import Patches


def run(code, names):
    exec(compile(code, "<cell 1>", "exec"), names)


@pytest.mark.parametrize("command", ["cls", "CLS", ["clear"], "cmd /c cls", "cls || clear"])
def test_no_way_to_clear_the_screen_starts_a_program(command, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    left_out = []
    with Patches() as patches:
        patches.replace_commands(left_out.append)
        assert subprocess.run(args=command, shell=True).returncode == 0
        assert subprocess.call(command) == os.system(command) == 0
        assert os.popen("echo hello").read() == ""
    assert left_out == ["echo hello"]


def test_a_name_made_meanwhile_gets_the_real_sleep_and_a_variable_stays():
    names, pauses = {"wait": time.sleep, "rest": time.sleep}, []
    with Patches(names) as patches:
        patches.replace_sleep(pauses.append)
        run("from time import sleep\nsleep(50)\nwait(60)\nrest = 3", names)
    assert pauses == [50, 60]
    assert (names["sleep"], names["wait"], names["rest"]) == (time.sleep, time.sleep, 3)


def test_functions_with_one_stand_in_each_come_back():
    names = {"a": min, "b": max}
    with Patches(names) as patches:
        patches.swap(min, len, {})
        patches.swap(max, len, {})
        assert names == {"a": len, "b": len}
    assert names == {"a": min, "b": max}


def test_exit_ends_the_game_and_not_the_kernel():
    from IPython.core.autocall import ExitAutocall

    kernels = ExitAutocall()
    names = {"exit": kernels, "quit": kernels}
    with Patches(names) as patches, pytest.raises(SystemExit, match="3"):
        patches.replace_exit()
        run("quit(code=3)", names)
    assert names["exit"] is names["quit"] is kernels
