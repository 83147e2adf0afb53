"""Printing and asking on a console that may not know every character."""

import io
import sys
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

Answer = TypeVar("Answer")


def forgive_odd_characters() -> None:
    """A character that the console lacks becomes "?" instead of an error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """The text, with accents dropped from letters that the console lacks."""
    # The first letter of the decomposed form is the bare one: č is c and a hook.
    text = text if can_print("·") else text.replace("·", "|")
    return "".join(c if can_print(c) else unicodedata.normalize("NFKD", c)[0] for c in text)


def show(text: str = "") -> None:
    print(printable(text))


def ask(question: str) -> str:
    if sys.stdin is None:  # the program was started with its input closed
        raise EOFError
    typed = input(printable(question) + " ")
    if not sys.stdin.isatty():
        print()  # nobody pressed Enter, so the line is still open
    return typed


def plain_answer(typed: str) -> str:
    """An answer without what never matters: case, spaces, full-width forms, a closing mark.

    >>> plain_answer("  YES! ")
    'yes'
    """
    # PowerShell can put a byte-order mark in front of piped text.
    text = unicodedata.normalize("NFKC", typed).replace("\ufeff", "")
    return text.strip().rstrip(".!。").strip().casefold()


def choose(question: str, answers: Mapping[str, Answer], reminder: str) -> Answer:
    """Ask until one of the answers is typed, and return what it stands for."""
    while (typed := plain_answer(ask(question))) not in answers:
        show(reminder)
    return answers[typed]
