"""A course with items to mark by hand, and sheets that answer its question."""

import nbformat
from course_helpers import new_course
from grading_helpers import VALUE

from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.course import material
from blackjack.course.folder import load_course

ITEMS = """
[by_hand]
tidy = { sheet = 1, task = "card_value", points = 2 }
why = { sheet = 1, points = 2 }
[grades]
pass = 30
fail = 0
"""
QUESTION = "## Why does a Jack count 10?\n### BEGIN SOLUTION\nIt is a face card.\n### END SOLUTION"


def course_with_question(folder, settings=ITEMS, question=QUESTION, tags=("why",), minor=5):
    path = new_course(folder, settings) / "solutions/sheet1.ipynb"
    solution = material.read_notebook(path)
    cell = nbformat.v4.new_markdown_cell(question, metadata={"tags": ["written-answer", *tags]})
    solution.cells.insert(len(solution.cells) - 2, cell)
    solution.nbformat_minor = minor
    for each in solution.cells if minor < 5 else []:
        del each["id"]
    nbformat.write(solution, path)
    return folder


def blank_sheet(course):
    return student_notebooks(load_course(course), [1])["exercises/sheet1.ipynb"]


def place_to_write(sheet):
    return next(cell for cell in sheet.cells if "written-answer" in cell.metadata.get("tags", []))


def answered(blank, words, code=VALUE):
    sheet = nbformat.reads(nbformat.writes(blank), 4)
    sheet.cells = [cell for cell in sheet.cells if "NotImplementedError" not in cell.source]
    sheet.cells.append(nbformat.v4.new_code_cell(code))
    place_to_write(sheet).source += f"\n\n{words}"
    return nbformat.writes(sheet).encode("utf-8")
