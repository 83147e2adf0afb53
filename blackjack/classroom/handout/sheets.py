"""Makes a blank sheet, or nbgrader's source, from a solution notebook with nbgrader's marks."""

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


def _without_notes_or_outputs(solution: Notebook) -> Notebook:
    notebook = copy.deepcopy(solution)
    notebook.cells = [cell for cell in notebook.cells if not is_teaching_note(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def nbgrader_source(solution: Notebook) -> Notebook:
    """nbgrader gives a test cell its point unless it raises, so each check must be able to."""
    source = _without_notes_or_outputs(solution)
    for cell in source.cells:
        if cell.metadata.get("nbgrader", {}).get("grade"):
            cell.source = (
                f"checked = {cell.source}\n"
                "print(checked.message)\n"
                'assert checked.passed, "This task has not passed yet: see the message above."'
            )
    return source


def blank_sheet(solution: Notebook) -> Notebook:
    """The solution without answers, teaching notes or outputs."""
    sheet = _without_notes_or_outputs(solution)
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
    sheet.metadata["blackjack"]["blank"] = fingerprint(sheet)
    return sheet


def fingerprint(sheet: Notebook) -> str:
    sources = json.dumps([cell.source for cell in sheet.cells])
    return hashlib.sha256(sources.encode("utf-8")).hexdigest()[:16]


def has_been_edited(sheet: Notebook) -> bool:
    """Has somebody typed in this sheet since it was made?"""
    return bool(sheet.metadata.get("blackjack", {}).get("blank") != fingerprint(sheet))
