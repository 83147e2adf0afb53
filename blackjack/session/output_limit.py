"""Cuts off what a student's code prints and displays, so that it cannot flood the page."""

import sys
import time
from collections.abc import Callable
from typing import Any, TextIO

from blackjack.tutor.guard import IN_BROWSER
from blackjack.tutor.patches import Patches
from blackjack.words import _

LONGEST_LINE = 200  # a longer one counts as several
LAST_LINES = 15  # shown after output was left out, so that a player sees where the game is
DISPLAY_LINES = 3  # what a picture or a box counts for
# A browser's Python has the page redrawn for each write, so writes are sent in batches.
SEND_EVERY = 0.1  # seconds
FLUSH = 100  # characters that a batch counts for, if the code will not wait for it


class OutputLimit:
    """Passes on so many lines. Of the rest it keeps only the end, until `start_again`."""

    def __init__(self, most_lines: int, when_full: Callable[[], None] = lambda: None) -> None:
        self._room = self._most = most_lines * LONGEST_LINE  # in characters
        self._when_full = when_full
        self._streams: list[_Stream] = []
        self._held = ""
        self._has_left_out = False
        self._renewed_at = 0.0

    def limit_printing(self, patches: Patches) -> None:
        self._streams = [_Stream(name, self) for name in ("stdout", "stderr")]
        for stream in self._streams:
            patches.callback(stream.take_off)
        patches.callback(self.start_again)

    def limit_displays(self, patches: Patches, shell: Any) -> None:
        publisher, results = shell.display_pub, shell.displayhook
        publish, clear = publisher.publish, publisher.clear_output
        write_result = results.write_format_data

        def limited_publish(*arguments: Any, **named: Any) -> None:
            if self._admits(replaces=named.get("update", False)):
                publish(*arguments, **named)

        def limited_clear(wait: bool = False) -> None:
            if self._admits(replaces=True):
                clear(wait)

        def limited_result(data: dict[str, Any], *rest: Any) -> None:
            text = data.get("text/plain", "")
            if len(text) > self._most:
                data = data | {"text/plain": f"{text[: self._most]}\n{_left_out()}"}
            write_result(data, *rest)

        patches.put(vars(publisher), "publish", limited_publish)
        patches.put(vars(publisher), "clear_output", limited_clear)
        patches.put(vars(results), "write_format_data", limited_result)

    @property
    def is_full(self) -> bool:
        return self._room <= 0

    def write(self, text: str, stream: "_Stream") -> None:
        end = 0
        if not self.is_full:
            self._send(but_not=stream)
            for line in text[: self._room].splitlines(keepends=True):
                if self.is_full:
                    break
                end += len(line)
                self._room -= len(line) + (LONGEST_LINE if line.endswith("\n") else 0)
            stream.pass_on(text[:end])
        self._held += text[end:]
        if len(self._held) > LAST_LINES * LONGEST_LINE:
            self._held = self._held[-LAST_LINES * LONGEST_LINE :]
            self._leave_out()
        elif not self._has_left_out and self._held.count("\n") > LAST_LINES:
            self._leave_out()

    def count_flush(self) -> None:
        self._room -= FLUSH

    def start_again(self) -> None:
        end = "".join(self._held.splitlines(keepends=True)[-LAST_LINES:])
        if self._held or self._has_left_out:
            self._room = self._most
            self._streams[1].flush()  # what went to stderr came first
            self._streams[0].pass_on(f"\n{_left_out()}\n{end}" if self._has_left_out else end)
        self._send()
        self._room, self._held, self._has_left_out = self._most, "", False

    def _send(self, but_not: "_Stream | None" = None) -> None:
        for stream in self._streams:
            if stream is not but_not:
                stream.send()

    def _admits(self, replaces: bool) -> bool:
        # An animation takes its own output away, so it gets new room every second.
        if replaces and time.monotonic() > self._renewed_at + 1:
            self._renewed_at = time.monotonic()
            self._room, self._held = self._most, ""
        if self.is_full:
            self._leave_out()
            return False
        self._room -= DISPLAY_LINES * LONGEST_LINE
        self._send()
        return True

    def _leave_out(self) -> None:
        if not self._has_left_out:
            self._has_left_out = True
            self._send()
            self._when_full()


def _left_out() -> str:
    return _("[Too much was printed, so some is left out here.]")


class _Stream:
    """Takes the place of `sys.stdout` or `sys.stderr`."""

    def __init__(self, name: str, limit: OutputLimit) -> None:
        self._name, self._limit, self._unsent = name, limit, ""
        self._sent_at = 0.0
        self._stream: TextIO = getattr(sys, name)
        setattr(sys, name, self)

    def write(self, text: str) -> int:
        self._limit.write(text, self)
        return len(text)

    def flush(self) -> None:
        if self._unsent:
            self._limit.count_flush()
            self.send()
        if not self._limit.is_full:
            self._stream.flush()

    def pass_on(self, text: str) -> None:
        self._unsent += text
        if not IN_BROWSER or time.monotonic() > self._sent_at + SEND_EVERY:
            self.send()

    def send(self) -> None:
        text, self._unsent = self._unsent, ""
        if text:
            self._stream.write(text)
            self._sent_at = time.monotonic()

    def take_off(self) -> None:
        if getattr(sys, self._name) is self:  # or else the code has chosen a stream of its own
            setattr(sys, self._name, self._stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
