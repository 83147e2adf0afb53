"""Points that only a teacher can give: the items of [by_hand], and written answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blackjack.course import material
from blackjack.course.headings import ADDED, is_kits_heading
from blackjack.words import _

if TYPE_CHECKING:
    from blackjack.course.course import Course

WRITTEN_ANSWER = "written-answer"  # the tag of a text cell that asks for words
LONGEST_NAME = 40


@dataclass(frozen=True)
class HandItem:
    sheet: int = 0
    points: float = 1
    task: str = ""  # whose code the teacher reads
    question: str = ""  # of a written answer, with the teacher's own answer if it has one
    cell: str = ""  # the id of the cell in which students write it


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
    for cell, answer_id in questions_in(material.read_json(path)["cells"]):
        question = "".join(cell["source"])
        tags = [tag for tag in cell["metadata"]["tags"] if tag in items]
        name = tags[0] if tags else _first_words(question) or answer_id
        item = items.get(name, HandItem(sheet))
        if item.cell or item.sheet != sheet:
            raise ValueError(
                _(
                    '{file}: another question, or an item of another sheet, is called "{name}" '
                    "too. Begin this one with other words.",
                    file=path,
                    name=name,
                )
            )
        items[name] = replace(item, question=question, cell=answer_id)


def _require_place(name: str, item: HandItem, course: "Course") -> None:
    if name in course.known:
        problem = _("A task has this name. Give the item another.")
    elif is_kits_heading(name) or name.startswith(ADDED):
        problem = _("The gradebook needs this name for a column. Give the item another.")
    elif item.task and course.known[item.task].sheet != item.sheet:
        problem = _("{task} is not on sheet {number}.", task=item.task, number=item.sheet)
    elif all(task.sheet != item.sheet for task in course.known.values()):
        problem = _("The course has no task on sheet {number}.", number=item.sheet)
    else:
        return
    raise ValueError(_('"{name}" cannot be marked by hand. {problem}', name=name, problem=problem))


def questions_in(cells: list[Any]) -> Iterator[tuple[Any, str]]:
    """Each tagged text cell of a solution, and the id of the cell for its answer."""
    tagged = [cell for cell in cells if WRITTEN_ANSWER in cell.get("metadata", {}).get("tags", [])]
    for number, cell in enumerate((c for c in tagged if c["cell_type"] == "markdown"), 1):
        yield cell, f"written-{cell.get('id', number)}"[:64]


def _first_words(question: str) -> str:
    """
    >>> _first_words("### Why does the **dealer** stop at 17, and not at 18?\\nBecause...")
    'Why does the dealer stop at 17, and not'
    """
    asked = re.split(r"(?im)^\W*BEGIN[ _-]+SOLUTION", question)[0]
    words = " ".join(re.sub(r"[#*`>]", "", asked.strip().partition("\n")[0]).split())
    if len(words) > LONGEST_NAME:
        words = words[: LONGEST_NAME + 1].rsplit(" ", 1)[0][:LONGEST_NAME]
    return words
