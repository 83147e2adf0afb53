"""course.toml as teachers type it."""

import pytest
from course_helpers import new_course
from grading_helpers import VALUE, grade, moodle, notebook

from blackjack.course.folder import load_course

SCALE = "[grades]\nA = 90\nF = 0\n"


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (f"{SCALE}# 1: winner\nplay_round = 3", r"play_round belong below the line \[points\]"),
        (f"{SCALE}play_rounds = 3", r"below the line \[points\]"),
        ("play_round = 3", r"below the line \[points\]"),
        ("[by_hand]\nplay_round = 3", r"below the line \[points\]"),
        (f'{SCALE}title = "4B"', "Move title up"),
        ("[grades]\nA+ = 95", r'like this: "A\+" = 95'),
        ("[grades]\nA = 90%", "like this: A = 90$"),
        ("[grades]\nvýborně = 90", 'like this: "výborně" = 90'),
        ("[grades]\nA = 90\nB = 90", "same percentage"),
        ("[grades]\nA = 900", "A cannot be 900"),
        ("[points]\nwinner = 1,5", "like this: winner = 1.5"),
        ("title = “4B”", 'like this: title = "4B"'),
        ("[by_hand]\ntalk = 2", "like this: .talk. = { sheet = 1, points = 2 }"),
        ("[by_hand]\ntalk = { sheet = 1, point = 2 }", "Did you mean points"),
        ("[by_hand]\ntalk = { sheet = 9 }", "no task on sheet 9"),
        ('[by_hand]\ntalk = { sheet = 2, task = "winner" }', "winner is not on sheet 2"),
        ("[by_hand]\nwinner = { sheet = 1 }", "A task has this name"),
        ("[by_hand]\nTotal = { sheet = 1 }", "needs this name for a column"),
        ('[by_hand]\na = { sheet = 1 }\n"comment a" = { sheet = 1 }', "needs this name"),
        ('[by_hand]\n"sheet 1" = { sheet = 1 }', "needs this name for a column"),
    ],
)
def test_a_slip_is_named_with_its_remedy(settings, advice, tmp_path):
    with pytest.raises(ValueError, match=advice):
        assert not load_course(new_course(tmp_path, settings)).hand_items


def test_german_grades_need_no_quotes(tmp_path):
    course = load_course(new_course(tmp_path, "[grades]\n1.0 = 95\n1.3 = 90\n5 = 0"))
    assert course.scale == {"1.0": 95, "1.3": 90, "5": 0}


@pytest.mark.parametrize(
    ("scale", "doubt"),
    [
        ("A = 90\nB = 80", "no grade below 80 %"),
        ("A = 0.9\nF = 0", "best grade starts at 0.9 %"),
        ("A = 90\nB = 8\nC = 70\nF = 0", "they are: A, C, B, F."),
    ],
)
def test_a_scale_that_cannot_be_meant_is_questioned(scale, doubt, tmp_path, quick_checks, capsys):
    course = new_course(tmp_path / "mine", f"[grades]\n{scale}")
    grade(
        moodle(tmp_path / "a.zip", {"Ida_1": notebook(VALUE)}), tmp_path / "out", "--course", course
    )
    assert doubt in capsys.readouterr().out
