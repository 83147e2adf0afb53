"""Copies are listed, and independent right answers are not."""

import inspect
import re

import pytest
from answers_independent import ROUND, independent_sheet
from answers_right import RIGHT
from grading_helpers import COURSE, column, grade, moodle, notebook
from students import sheet_with, solution

from blackjack.assignment import part1
from blackjack.classroom.reports.copies import KitFunctions, Taught, alike_pairs
from blackjack.classroom.reports.fingerprints import shapes_of

CLASS = [independent_sheet(n) for n in range(len(ROUND))]


@pytest.fixture(scope="module")
def taught():
    return Taught(COURSE)


def pairs(sheets, taught):
    shapes = [shapes_of(sheet, COURSE.known) for sheet in sheets]
    return {(one, other) for one, other, tasks in alike_pairs(shapes, taught)}


def disguised(code):
    code = re.sub(r"""(?<![\w"])(p|d|me|pc|answer|\w+_total|mine|bank)\b(?!")""", r"my_\1", code)
    return code.replace(":\n", ":  # my own idea\n\n").replace(" = ", "=")


@pytest.mark.slow
def test_the_independent_answers_are_right():
    for sheet in CLASS:
        names = sheet_with("play_round", *sheet.values())
        assert all(COURSE.verdict(task, names[task]).passed for task in sheet)


def test_independent_answers_raise_nothing(taught):
    sheets = [*CLASS, {task: solution(task) for task in CLASS[0]}]
    assert pairs(sheets, taught) == set()
    assert not any(
        pairs([one, other], taught) for n, one in enumerate(sheets) for other in sheets[:n]
    )


@pytest.mark.parametrize("sheet", COURSE.sheets)
def test_other_styles_of_a_right_answer_raise_nothing(sheet, taught):
    tasks = [task.name for task in COURSE.tasks_of(sheet) if task.name in RIGHT]
    first, second = ({t: RIGHT[t][n] for t in tasks if n < len(RIGHT[t])} for n in (0, 1))
    if "my_blackjack" in tasks:  # its second style is the first with one line changed: a copy
        second["my_blackjack"] = RIGHT["my_blackjack"][2]
    assert pairs([first, second], taught) == set()


def test_short_answers_raise_nothing_however_alike(taught):
    short = ("random_card", "card_value", "random_value", "dealer_must_draw", "wants_card")
    assert pairs([{task: solution(task) for task in short}] * 3, taught) == set()


@pytest.mark.parametrize("n", range(len(CLASS)))
def test_other_names_and_comments_hide_no_copy(n, taught):
    copy = {task: disguised(code) for task, code in CLASS[n].items()}
    assert pairs([*CLASS, copy], taught) == {(n, len(CLASS))}


def test_one_long_answer_with_other_messages_and_a_line_more_is_enough(taught):
    copy = (
        disguised(ROUND[3]).replace("Your total", "Sum").replace("\n return", "\n print()\n return")
    )
    assert pairs([*CLASS, {"play_round": copy}], taught) == {(3, len(CLASS))}


def test_a_copy_that_half_the_class_has_is_still_found(taught):
    assert len(pairs([*CLASS, *[CLASS[3]] * 12], taught)) == 12


def test_only_answers_from_the_kit_s_module_are_taken_for_them(taught):
    kit = KitFunctions(COURSE, taught)

    def is_from_kit(task, code):
        return any(map(kit.source_of, shapes_of({task: code}, COURSE.known).values()))

    assert is_from_kit("random_card", inspect.getsource(part1.random_card))
    for function in (part1.winner, part1.play_with):
        bare = re.sub(r'""".*?"""', "", inspect.getsource(function), flags=re.DOTALL)
        assert is_from_kit("winner", disguised(bare.replace("play_with", "winner")))
    own = [(task, code) for task, answers in RIGHT.items() for code in answers]
    own += [answer for sheet in CLASS for answer in sheet.items()]
    own += [(task, solution(task)) for task in CLASS[0]]
    assert [answer for answer in own if is_from_kit(*answer)] == []


def test_the_report_shows_the_code_and_changes_no_mark(tmp_path, quick_checks):
    sheets = {"Ida_1": CLASS[2].values(), "Ota_2": map(disguised, CLASS[2].values())}
    sheets["Uma_3"] = [inspect.getsource(part1.winner)]
    grade(
        moodle(tmp_path / "a.zip", {k: notebook(*v) for k, v in sheets.items()}), tmp_path / "out"
    )
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "Sheet 1: Ida and Ota" in report and "Sheet 1: Uma and the kit" in report
    assert "sum(mine)" in report and "sum(my_mine)" in report
    assert column(tmp_path / "out") == {"Ida": "4", "Ota": "4", "Uma": "1"}


def test_of_three_alike_sheets_none_looks_like_the_source(taught):
    assert len(pairs([*CLASS, CLASS[3], CLASS[3]], taught)) == 3
