"""Gives each question that is answered in words a cell for the answer."""

from pathlib import Path

import nbformat

from blackjack.classroom.handout.sheets import (
    BEGIN,
    END,
    Notebook,
    language_of,
    nbgrader_marks,
    with_tidy_marks,
)
from blackjack.course import material
from blackjack.course.by_hand import INVITATION, WRITTEN_ANSWER, questions_in
from blackjack.course.course import Course
from blackjack.words import speaking


def add_answer_cells(solution: Notebook, course: Course, path: Path) -> None:
    """The teacher's own answer moves there, to be taken out as any other solution is."""
    points = {item.question.answer_id: item.points for item in course.hand_items.values()}
    with speaking(language_of(solution)):
        invitation = str(INVITATION)
    for question in reversed(questions_in(material.read_json(path))):
        cell, key = solution.cells[question.place], question.answer_id
        before, mark, rest = with_tidy_marks(cell.source).partition(BEGIN)
        own, end, after = rest.partition(END) if mark else ("\n", END, "")
        cell.source = (before + after).strip()
        cell.metadata.tags.remove(WRITTEN_ANSWER)
        cell.metadata.pop("nbgrader", None)
        answer = nbformat.v4.new_markdown_cell(f"{invitation}\n\n{BEGIN}{own}{end}", id=key)
        answer.metadata.tags = [WRITTEN_ANSWER, key]  # Colab keeps tags, but not ids
        marks = nbgrader_marks(key, points.get(key, 0))
        answer.metadata.nbgrader = marks | {"solution": True, "locked": False}
        solution.cells[question.place : question.place + 1] = [cell, answer][not cell.source :]
