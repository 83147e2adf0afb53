"""Keeps a student's code to its own folder, by Python's audit hooks.

This stops accidents and is no sandbox: code that means to get round it can.
"""

import builtins
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from blackjack.classroom.running.folders import PREFIX, Folders
from blackjack.tutor.patches import Patches
from blackjack.tutor.places import is_students

# The events that change a file, with the places of their paths among the arguments.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.setxattr", "os.removexattr", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.rename", "os.link", "shutil.move"), (0, 1)),
    **dict.fromkeys(("os.symlink", "_winapi.CopyFile2", "_winapi.CreateJunction"), (1,)),
}
_LOOKS = ("os.listdir", "os.scandir", "os.chdir")
_PROGRAMS = (
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "os.kill", "os.killpg", "webbrowser.open"),
    *("_winapi.CreateProcess", "_posixsubprocess.fork_exec"),
)
_CONNECTIONS = (
    *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"),
    *("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"),
)
_WATCHED = frozenset(("open", *_CHANGES, *_LOOKS, *_PROGRAMS, *_CONNECTIONS))
_HARMLESS = {
    *("blackjack", "random", "enum", "math", "time", "string", "copy", "statistics"),
    *("collections", "itertools", "functools", "dataclasses", "typing", "__future__"),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class Refused(PermissionError):
    pass


class Restrictions:
    def __init__(self, folders: Folders, tell: Callable[[str, str], None]) -> None:
        """`tell` gets the id and the target of each refusal."""
        self._folders = folders
        self._tell = tell
        self._is_listening = False

    def install(self) -> None:
        """Any audit hook makes the checks up to 80 % slower, and most sheets never need one.

        So it is added when a sheet first opens a file or imports a module that could reach out.
        """
        real_import = builtins.__import__

        def watched_import(name: str, *arguments: Any, **named: Any) -> Any:
            if name not in _HARMLESS and _is_called_by_student():
                self._listen()
            return real_import(name, *arguments, **named)

        sys.dont_write_bytecode = True
        vars(builtins)["__import__"] = watched_import
        self._replace_open_and_commands()

    def _listen(self) -> None:
        """For good: a hook cannot be removed."""

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _WATCHED:
                self._on_event(event, arguments)

        if not self._is_listening:
            self._is_listening = True
            sys.addaudithook(hook)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & _WRITING:
            self._require_own(arguments[0])
        elif event == "open" or event in _LOOKS:
            self._require_not_anothers(arguments[0])
        elif event in _CHANGES:
            if not (event == "os.mkdir" and os.path.isdir(arguments[0])):
                for place in _CHANGES[event]:
                    self._require_own(arguments[place])
        elif event in _PROGRAMS:
            self._refuse("refused-program", arguments[0] if arguments else event)
        elif not _is_inside(lambda code: code.co_name.endswith("socketpair")):
            # On Windows, asyncio connects to itself through such a pair.
            has_socket = event in _CONNECTIONS[:4]
            self._refuse("refused-connection", arguments[has_socket])

    def _require_own(self, target: Any) -> None:
        if isinstance(target, int) or os.fsdecode(target) in (os.devnull, ":memory:"):
            return
        path = _whole(target)
        if not self._folders.may_change(path):
            # The worker's own folder has another name on every run.
            inside = os.fsdecode(target).replace(str(self._folders.home), "~")
            self._refuse("refused-write", inside)

    def _require_not_anothers(self, target: Any) -> None:
        if target is None or isinstance(target, int):
            return
        path, own = _whole(target), self._folders.top
        if path.is_relative_to(own.parent) and not path.is_relative_to(own):
            first = path.relative_to(own.parent).parts[:1]
            if first and first[0].startswith(PREFIX):
                self._refuse("refused-read", "")

    def _refuse(self, id: str, target: object) -> None:
        # What a library tries while it is imported is not the student's doing.
        if not _is_library_loading():
            self._tell(id, str(target))
        raise Refused(f"refused while marking: {target}")

    def _replace_open_and_commands(self) -> None:
        """An answer that clears the screen or keeps a log has passed in the student's kernel."""
        real_open = builtins.open

        def open_or_discard(file: Any, *arguments: Any, **named: Any) -> Any:
            mode = arguments[0] if arguments else named.get("mode", "r")
            is_writing = bool(set(str(mode)) & set("wax"))
            if is_writing or _is_called_by_student():
                self._listen()
            try:
                return real_open(file, *arguments, **named)
            except Refused:
                if not is_writing or named.get("opener") or _is_library_loading():
                    raise
                return real_open(os.devnull, "wb" if "b" in mode else "w")

        vars(builtins)["open"] = vars(io)["open"] = open_or_discard
        Patches().replace_commands(partial(self._tell, "refused-program"))
        if "_posixsubprocess" in sys.modules:  # before Python 3.14, this raises no event
            vars(sys.modules["_posixsubprocess"])["fork_exec"] = lambda *arguments: self._refuse(
                "refused-program", "multiprocessing"
            )


def _whole(target: Any) -> Path:
    return Path(os.path.realpath(os.fsdecode(target)))


def _is_called_by_student() -> bool:
    """Of the function that asks."""
    caller = sys._getframe(1).f_back
    return caller is not None and is_students(caller.f_code.co_filename)


def _is_inside(test: Callable[[Any], bool]) -> bool:
    """Is such code running, between here and the student's nearest line?"""
    frame: FrameType | None = sys._getframe()
    while frame and not is_students(frame.f_code.co_filename):
        if test(frame.f_code):
            return True
        frame = frame.f_back
    return False


def _is_library_loading() -> bool:
    return _is_inside(lambda code: code.co_filename.startswith("<frozen importlib"))
