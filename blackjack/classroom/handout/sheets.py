"""Makes a blank sheet, or nbgrader's source, from a solution notebook."""

import copy
import hashlib
import json
import re
from typing import Any

from blackjack.cells import GAP, SOLUTION_MARK, TEACHING_NOTE
from blackjack.course.course import Course
from blackjack.course.hidden_tests import hidden_tests
from blackjack.course.task_data import has_secret_inputs
from blackjack.words import ENGLISH, _, _p, speaking

Notebook = Any  # as nbformat reads it

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_ANSWER = re.compile(rf"^([ \t]*){BEGIN}\n.*?^[ \t]*{END}$", re.MULTILINE | re.DOTALL)


def is_teaching_note(cell: Any) -> bool:
    return TEACHING_NOTE in cell.metadata.get("tags", [])


def language_of(notebook: Notebook) -> str:
    return str(notebook.metadata.get("blackjack", {}).get("language", ENGLISH))


def with_tidy_marks(source: str) -> str:
    return SOLUTION_MARK.sub(lambda mark: f"{mark[1]}### {mark[2].upper()} SOLUTION", source)


def without_outputs(original: Notebook) -> Notebook:
    notebook = copy.deepcopy(original)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def without_notes_or_outputs(original: Notebook) -> Notebook:
    notebook = without_outputs(original)
    notebook.cells = [cell for cell in notebook.cells if not is_teaching_note(cell)]
    return notebook


def nbgrader_source(solution: Notebook, course: Course) -> Notebook:
    """nbgrader gives a test cell its points unless it raises, so each check must be able to."""
    source = without_notes_or_outputs(solution)
    for cell in source.cells:
        cell.source = with_tidy_marks(cell.source)
        marks = cell.metadata.setdefault("nbgrader", {})
        if marks.get("grade") and not marks.get("solution"):
            *before, check = cell.source.strip().splitlines()
            checking = [f"checked = {check}", "print(checked.message)", "assert checked.passed"]
            task = course.tasks.get(marks["grade_id"].removeprefix("test_"))
            hidden = [hidden_tests(task)] if task and has_secret_inputs(task) else []
            cell.source = "\n".join([*before, *checking, *hidden])
        elif BEGIN in cell.source and not marks:
            marks.update(nbgrader_marks(f"answer_{cell.id}"))
        elif not marks:
            del cell.metadata["nbgrader"]
    return source


def nbgrader_marks(name: str, points: float | None = None) -> dict[str, Any]:
    """The metadata of an answer's cell or, with points, of a check's."""
    is_check = points is not None
    marks = {"grade_id": name, "grade": is_check, "locked": is_check, "solution": not is_check}
    return marks | {"schema_version": 3, "task": False} | ({"points": points} if is_check else {})


def blank_sheet(solution: Notebook) -> Notebook:
    """The solution without answers, teaching notes or outputs."""
    sheet = without_notes_or_outputs(solution)
    # A student lacks the teacher's kernel, and would be asked for one. The site goes by language.
    sheet.metadata.update(kernelspec=dict(KERNEL), language_info={"name": "python"})
    for cell in sheet.cells:
        marks = cell.metadata.get("nbgrader", {})
        source = with_tidy_marks(cell.source)
        with speaking(language_of(sheet)):
            stub = _stub if cell.cell_type == "code" else _("YOUR ANSWER HERE")
            cell.source, answers = _ANSWER.subn(stub, source)
        if answers * 2 != len(SOLUTION_MARK.findall(source)) or (
            marks.get("solution") and not answers
        ):
            raise ValueError(
                _(
                    "The answer in the cell {cell} must stand between a line {begin} and a "
                    "line {end}.",
                    cell=marks.get("grade_id") or repr(source.strip().partition("\n")[0]),
                    begin=BEGIN,
                    end=END,
                )
            )
    return stamped(sheet)


def _stub(answer: re.Match[str]) -> str:
    indent, prompt = answer[1], "# " + _p("comment", "YOUR CODE HERE")
    # Outside a function, a `raise` would run with the cell.
    heads = re.findall(r"(?m)^([ \t]*)(def|class) ", answer.string[: answer.start()])
    around = [word for depth, word in heads if len(depth) < len(indent)]
    gap = "pass" if around[-1:] == ["class"] else GAP
    return f"{indent}{prompt}\n{indent}{gap}" if indent else prompt


def stamped(notebook: Notebook) -> Notebook:
    """Note what the notebook holds now, so that `has_been_edited` can tell later."""
    notebook.metadata.setdefault("blackjack", {})["blank"] = fingerprint(notebook)
    return notebook


def fingerprint(sheet: Notebook) -> str:
    sources = json.dumps([cell.source for cell in sheet.cells])
    return hashlib.sha256(sources.encode("utf-8")).hexdigest()[:16]


def has_been_edited(sheet: Notebook) -> bool:
    """Has somebody typed in this notebook since it was made?"""
    return bool(sheet.metadata.get("blackjack", {}).get("blank") != fingerprint(sheet))
