"""Makes a student's blank sheet from a solution notebook, whose cells use nbgrader's marks."""

import copy
import hashlib
import json
import re
from typing import Any

Notebook = Any  # as nbformat reads it

TEACHING_NOTE = "teaching-note"  # the tag of a cell that students do not get
BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
_ANSWER = re.compile(rf"^([ \t]*){BEGIN}\n.*?^[ \t]*{END}$", re.MULTILINE | re.DOTALL)
_STUB = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"


def is_teaching_note(cell: Any) -> bool:
    return TEACHING_NOTE in cell.metadata.get("tags", [])


def blank_sheet(solution: Notebook) -> Notebook:
    """The solution without answers, teaching notes or outputs."""
    sheet = copy.deepcopy(solution)
    sheet.cells = [cell for cell in sheet.cells if not is_teaching_note(cell)]
    for cell in sheet.cells:
        marks = cell.metadata.get("nbgrader", {})
        cell.source, answers = _ANSWER.subn(_STUB, cell.source)
        if (
            BEGIN in cell.source
            or END in cell.source
            or bool(answers) != marks.get("solution", False)
        ):
            raise ValueError(
                f"The cell {marks.get('grade_id', cell.id)} must be marked as a solution and have "
                f"its answer between {BEGIN} and {END}, or be neither."
            )
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    sheet.metadata["blackjack"]["blank"] = fingerprint(sheet)
    return sheet


def fingerprint(sheet: Notebook) -> str:
    sources = json.dumps([cell.source for cell in sheet.cells])
    return hashlib.sha256(sources.encode("utf-8")).hexdigest()[:16]


def has_been_edited(sheet: Notebook) -> bool:
    """Has somebody typed in this sheet since it was made?"""
    return bool(sheet.metadata.get("blackjack", {}).get("blank") != fingerprint(sheet))
