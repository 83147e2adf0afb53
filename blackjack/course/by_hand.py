"""Points that only a teacher can give: the items of [by_hand], and written answers."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blackjack.cells import SOLUTION_MARK, Cell, cells_of
from blackjack.course import material
from blackjack.course.headings import ADDED, comment_heading, is_kits_heading, task_heading
from blackjack.words import ENGLISH, Text, _, speaking

if TYPE_CHECKING:
    from blackjack.course.course import Course

WRITTEN_ANSWER = "written-answer"  # the tag of a text cell that asks for words
LONGEST_NAME = 40
INVITATION = Text("*Double-click here, and write your answer. Your teacher will read it.*")


@dataclass(frozen=True)
class Question:
    """A tagged text cell of a solution."""

    text: str = ""  # with the teacher's own answer, if it has one
    first_words: str = ""
    tags: tuple[str, ...] = ()
    place: int = 0  # among the solution's cells
    id: str = ""
    answer_id: str = ""  # of the cell that students get for their answer
    next_id: str = ""  # of their cell after that


@dataclass(frozen=True)
class HandItem:
    sheet: int = 0
    points: float = 1
    task: str = ""  # whose code the teacher reads
    question: Question = Question()


def items_of(course: "Course") -> dict[str, HandItem]:
    """Those that count: the items of course.toml, and the questions in the solutions."""
    items = dict(course.by_hand)
    for name, item in items.items():
        if item.task and not item.sheet:
            items[name] = replace(item, sheet=course.known[item.task].sheet)
    for path in material.notebooks_in("solutions", course.folder):
        _add_questions(items, path)
    for name, item in items.items():
        _require_place(name, item, course)
    return {
        name: item
        for name, item in items.items()
        if item.sheet in course.sheets and item.task not in course.left_out
    }


def _add_questions(items: dict[str, HandItem], path: Path) -> None:
    """A question is named after its first words, unless one of its tags is the name of an item."""
    sheet = material.part_of(path)
    for question in questions_in(material.read_json(path)):
        name = next((tag for tag in question.tags if tag in items), question.first_words)
        item = items.get(name, HandItem(sheet))
        if item.question.answer_id or item.sheet != sheet:
            raise ValueError(
                _(
                    '{file}: another question, or an item of another sheet, is called "{name}" '
                    "too. Begin this one with other words.",
                    file=path,
                    name=name,
                )
            )
        items[name] = replace(item, question=question)


def _require_place(name: str, item: HandItem, course: "Course") -> None:
    is_a_comment = ADDED + name in map(comment_heading, course.by_hand)
    if name in map(task_heading, course.known):
        problem = _("A task has this name. Give the item another.")
    elif is_kits_heading(name) or name.startswith(ADDED) or is_a_comment:
        problem = _("The gradebook needs this name for a column. Give the item another.")
    elif item.task and course.known[item.task].sheet != item.sheet:
        problem = _("{task} is not on sheet {number}.", task=item.task, number=item.sheet)
    elif all(task.sheet != item.sheet for task in course.known.values()):
        problem = _("The course has no task on sheet {number}.", number=item.sheet)
    else:
        return
    raise ValueError(_('"{name}" cannot be marked by hand. {problem}', name=name, problem=problem))


def questions_in(solution: Any) -> list[Question]:
    cells, questions = cells_of(solution), list[Question]()
    for place, cell in enumerate(cells):
        if cell.is_code or cell.is_teaching_note or WRITTEN_ANSWER not in cell.tags:
            continue
        text = cell.source
        if place and not _first_words(text):  # the cell is the place to write, as in nbgrader
            text = f"{cells[place - 1].source}\n{text}"
        answer_id = f"written-{cell.id or len(questions) + 1}"[:64]
        later = (each.id for each in cells[place + 1 :] if not each.is_teaching_note)
        name, ids = _first_words(text) or answer_id, (cell.id, answer_id, next(later, ""))
        questions.append(
            Question(SOLUTION_MARK.sub("", text).strip(), name, cell.tags, place, *ids)
        )
    return questions


def answer_to(question: Question, cells: list[Cell], language: str) -> str | None:
    """What a student has written, also in cells that they added around the one for the answer."""
    ids = [question.answer_id if question.answer_id in cell.tags else cell.id for cell in cells]
    own = [place for place, id in enumerate(ids) if id == question.answer_id]
    asked = [place for place, id in enumerate(ids) if id and id == question.id]
    if not own and not asked:
        return None
    start, end = min(asked + own), max(asked + own) + 1
    if question.next_id and question.next_id in ids[end:]:
        end = ids.index(question.next_id, end)
    text = "\n\n".join(cell.source for cell in cells[start:end])
    if asked:  # words that were typed under the question itself are kept
        lines = cells[asked[0]].source.split("\n")
        typed = [line for line in lines if line.strip() not in question.text]
        text = text.replace(cells[asked[0]].source, "\n".join(typed), 1)
    for code in (language, ENGLISH):
        with speaking(code):
            text = text.replace(str(INVITATION), "").replace(_("YOUR ANSWER HERE"), "")
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _first_words(question: str) -> str:
    """
    >>> _first_words("### Why does the **dealer** stop at 17, and not at 18?\\nBecause...")
    'Why does the dealer stop at 17, and not...'
    """
    asked = SOLUTION_MARK.split(question)[0]
    words = " ".join(re.sub(r"[#*`>]", "", asked.strip().partition("\n")[0]).split())
    if len(words) > LONGEST_NAME:
        words = words[: LONGEST_NAME + 1].rsplit(" ", 1)[0][:LONGEST_NAME] + "..."
    return words
