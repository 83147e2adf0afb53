"""Answers `input()` outside the checks, as in `name = input("Name? ")` at the top of a sheet."""

import ast
import sys

from blackjack.classroom.running.statements import Statement

MADE_UP = "1"  # serves as a name, and as a number
MOST_ANSWERS = 20  # for one statement


class NoInput(BaseException):
    """Nobody is there to answer. This is no Exception, so `except Exception` lets it through."""


class SavedInput:
    """A cell's saved output shows what the student typed behind each prompt."""

    def __init__(self, dialogues: dict[int, str], may_make_up: bool) -> None:
        self._dialogues = dialogues
        self._may_make_up = may_make_up
        self._statement = Statement(0, 0, "")
        self._answers = 0
        self.made_up_for: list[Statement] = []

    def begin(self, statement: Statement) -> None:
        self._statement, self._answers = statement, 0

    def input(self, prompt: object = "") -> str:
        # A game that the student has started is not played: no answer needs what comes of it.
        is_kept = isinstance(self._statement.tree, ast.Assign | ast.AnnAssign)
        is_direct = sys._getframe(1).f_code.co_name == "<module>"
        self._answers += 1
        if not (is_kept or is_direct) or self._answers > MOST_ANSWERS:
            raise NoInput
        cell, asked = self._statement.cell, str(prompt)
        dialogue = self._dialogues.get(cell, "")
        if dialogue and asked in dialogue:
            rest = dialogue[dialogue.index(asked) + len(asked) :]
            typed, _, self._dialogues[cell] = rest.partition("\n")
            return typed.removeprefix(" ")  # JupyterLab puts a space behind the prompt
        if not self._may_make_up:
            raise NoInput
        self.made_up_for.append(self._statement)
        return MADE_UP
