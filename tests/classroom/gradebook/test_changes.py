"""The course or the work changes in the middle of a term, and no mark changes unawares."""

import nbformat
import pytest
from course_helpers import add_cells, add_task, answer, new_course
from grading_helpers import (
    DEALER,
    VALUE,
    column,
    grade,
    gradebook,
    moodle,
    notebook,
    report,
    save_table,
    type_in,
)

from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.classroom.handout.packing import require_ready
from blackjack.course.folder import load_course


@pytest.fixture
def out(tmp_path):
    return tmp_path / "marks"


def handed_in(course, tmp_path):
    """Sheet 1 of that course, with one right answer."""
    sheet = student_notebooks(load_course(course), [1])["exercises/sheet1.ipynb"]
    next(cell for cell in sheet.cells if cell.id == "answer-card_value").source = VALUE
    return moodle(tmp_path / "a.zip", {"Ida_11": nbformat.writes(sheet).encode("utf-8")})


def test_a_task_that_is_added_later_lowers_no_mark(tmp_path, out):
    course = new_course(tmp_path / "mine")
    download = handed_in(course, tmp_path)
    add_task(course, "twice", "inputs = [1, 2]", answer("twice(n)", "return 2 * n"))
    assert grade(download, out, "--course", course) == 0
    row = gradebook(out)["Ida"]
    assert (row["percent"], row.get("twice", "")) == ("12.5", "") and "`twice`" in row["note"]


@pytest.mark.parametrize("points", [{"gone": 1}, {}, [], "8"])
def test_a_list_of_tasks_that_fits_nothing_is_passed_over(points, tmp_path, out, quick_checks):
    download = moodle(tmp_path / "a.zip", {"Ida_11": notebook(VALUE, points=points)})
    assert grade(download, out, "--course", new_course(tmp_path / "mine")) == 0
    assert (column(out, "percent"), column(out, "note")) == ({"Ida": "12.5"}, {"Ida": ""})


@pytest.mark.parametrize(("settings", "status"), [("[points]\ncard_value = 3", 2), ("", 0)])
def test_a_forgotten_course_is_noticed_where_it_matters(settings, status, tmp_path, out, capsys):
    course = new_course(tmp_path / "mine", settings)
    download = handed_in(course, tmp_path)
    assert grade(download, out) == status
    assert ("--course" in capsys.readouterr().err) == bool(status)
    assert grade(download, out, "--course", course) == 0
    assert column(out) == {"Ida": "3" if settings else "1"}


def test_an_answer_without_its_task_file_is_named(tmp_path, capsys):
    add_cells(new_course(tmp_path), answer("twice(n)", "return 2 * n"))
    require_ready(load_course(tmp_path), [1])
    [line] = capsys.readouterr().out.splitlines()
    assert "no tasks/twice.py" in line


def test_a_resubmission_that_earns_more_than_a_typed_mark_is_named(
    tmp_path, out, capsys, quick_checks
):
    grade(moodle(tmp_path / "a.zip", {"Ida_11": notebook(VALUE)}), out)
    type_in(out / "grades.csv", "Ida", {"dealer_must_draw": "0.5"})
    report(out)
    assert "Look again" not in capsys.readouterr().out
    grade(moodle(tmp_path / "b.zip", {"Ida_11": notebook(VALUE, DEALER)}), out)
    row = gradebook(out)["Ida"]
    assert "Look again" in capsys.readouterr().out and row["total"] == "1.5"
    assert "Your 0.5 for dealer_must_draw counts" in row["note"] and "came: 1; 2." in row["note"]


def test_a_typed_mark_above_the_full_points_keeps_its_note(tmp_path, out, quick_checks):
    grade(moodle(tmp_path / "a.zip", {"Ida_11": notebook(VALUE)}), out)
    type_in(out / "grades.csv", "Ida", {"winner": "15"})
    report(out)
    report(out)
    assert "Your 15 for winner is above the full 1." in column(out, "note")["Ida"]


def test_namesakes_are_told_apart_by_their_addresses(tmp_path, out, quick_checks):
    people = {11: "Jan Lev", 12: "Jan Lev", 13: "Ida"}
    rows = [
        [f"Participant {n}", name, f"lev{n}@example.org", "", "8"] for n, name in people.items()
    ]
    heading = ["Identifier", "Full name", "Email address", "Grade", "Maximum Grade"]
    roster = save_table(tmp_path / "worksheet.csv", [heading, *rows])
    download = moodle(
        tmp_path / "a.zip", {f"{name}_{n}": notebook(VALUE) for n, name in people.items()}
    )
    grade(download, out, "--roster", roster)
    assert column(out, "note") == {
        "Ida": "",
        "Jan Lev (11)": "The login of this one is lev11.",
        "Jan Lev (12)": "The login of this one is lev12.",
    }


def test_a_system_that_names_files_only_in_ascii_still_gets_every_page(
    tmp_path, out, monkeypatch, quick_checks
):
    monkeypatch.setattr("blackjack.classroom.reports.output._FILE_NAMES", "ascii")
    grade(moodle(tmp_path / "a.zip", {"Jiří_11": notebook(VALUE), "Jičí_12": notebook(VALUE)}), out)
    assert sorted(path.name for path in out.glob("feedback/*")) == ["Ji__ (2).html", "Ji__.html"]
    assert column(out) == {"Jičí": "1", "Jiří": "1"}
