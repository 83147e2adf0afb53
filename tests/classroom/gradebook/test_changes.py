"""The course or the work changes in the middle of a term, and no mark changes unawares."""

import shutil
from pathlib import Path

import nbformat
import pytest
from course_helpers import add_cells, add_task, answer, new_course
from grading_helpers import (
    COURSE,
    DEALER,
    VALUE,
    column,
    grade,
    gradebook,
    moodle,
    notebook,
    page,
    report,
    save_table,
    table_in,
    type_in,
)

from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.classroom.handout.packing import require_ready
from blackjack.cli import main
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
        "Jan Lev (11)": "The login of this one is lev11@example.org.",
        "Jan Lev (12)": "The login of this one is lev12@example.org.",
    }


def test_a_system_that_names_files_only_in_ascii_still_gets_every_page(
    tmp_path, out, monkeypatch, quick_checks
):
    monkeypatch.setattr("blackjack.classroom.reports.output._FILE_NAMES", "ascii")
    grade(moodle(tmp_path / "a.zip", {"Jiří_11": notebook(VALUE), "Jičí_12": notebook(VALUE)}), out)
    assert sorted(path.name for path in out.glob("feedback/*")) == ["Ji__ (2).html", "Ji__.html"]
    assert column(out) == {"Jičí": "1", "Jiří": "1"}


def kept_totals(out):
    return [column(out / "earlier", name=path.name) for path in out.glob("earlier/*.csv")]


def test_another_course_names_its_tasks_and_whose_marks_change(tmp_path, out, capsys, quick_checks):
    download = moodle(tmp_path / "a.zip", {"Ida_1": notebook(VALUE), "Ota_2": notebook(DEALER)})
    grade(download, out, "--course", new_course(tmp_path / "a"))
    other = new_course(tmp_path / "b", "[points]\ncard_value = 10")
    report(out, "--course", other)
    said = capsys.readouterr().out
    assert "The course has changed: card_value 1 → 10\n" in said
    assert "Ida: card_value 1 → 10, sheet 1 1 → 10, total 1 → 10, percent 12.5 → 58.8 (the" in said
    assert "Ota: percent 12.5 → 5.9 (the course has changed)" in said
    assert kept_totals(out) == [{"Ida": "1", "Ota": "1"}]
    report(out, "--course", other)
    assert "changed" not in capsys.readouterr().out


def test_checks_that_judge_otherwise_are_named(tmp_path, out, capsys, quick_checks, monkeypatch):
    download = moodle(tmp_path / "a.zip", {"Ida_1": notebook(VALUE, DEALER)})
    grade(download, out)
    monkeypatch.setattr("grading_helpers.WRONG_DEALER", DEALER)
    grade(download, out)
    said = capsys.readouterr().out
    assert "Ida: dealer_must_draw 1 → 0" in said and "the same sheet 1 otherwise" in said
    assert kept_totals(out) == [{"Ida": "2"}]


def without(task, **label):
    points = {each.name: 1 for each in COURSE.tasks_of(1) if each.name != task}
    return notebook(VALUE, points=points, format=2, **label)


@pytest.mark.parametrize("classmates", [0, 1, 2])
def test_a_task_that_a_student_deletes_stays_in_their_maximum(classmates, tmp_path, out, capsys):
    sheets = {"Ida_9": without("winner")} | {f"Ota{n}_{n}": without("") for n in range(classmates)}
    grade(moodle(tmp_path / "a.zip", sheets), out, "--course", new_course(tmp_path / "mine"))
    assert set(column(out, "percent").values()) == {"12.5"}
    assert "winner is missing from the sheet of: Ida." in capsys.readouterr().out


@pytest.mark.parametrize(("was_handed_out", "percent"), [(True, "14.3"), (False, "12.5")])
def test_the_handouts_tell_whether_a_task_came_later(
    was_handed_out, percent, tmp_path, out, capsys
):
    course = new_course(tmp_path / "mine", 'leave_out = ["play_round"]')
    hand_out = ["handout", "--parts", "1", "--course", str(course), "--lang", "en"]
    if was_handed_out:
        main([*hand_out, str(tmp_path / "first.zip")])
    (course / "course.toml").write_text("", encoding="utf-8")
    main([*hand_out, str(tmp_path / "second.zip")])
    sheets = {"Ida_1": without("play_round"), "Ota_2": without(""), "Uma_3": without("")}
    grade(moodle(tmp_path / "a.zip", sheets), out, "--course", course)
    assert column(out, "percent") == {"Ida": percent, "Ota": "12.5", "Uma": "12.5"}
    assert ("maximum is lower (1): Ida" in capsys.readouterr().out) == was_handed_out


def test_a_sheet_cannot_claim_an_older_format_than_its_cells(tmp_path, out, quick_checks):
    sheet = student_notebooks(COURSE, [3])["exercises/sheet3.ipynb"]
    sheet.metadata.blackjack.format = 1
    grade(moodle(tmp_path / "a.zip", {"Ida_1": nbformat.writes(sheet).encode("utf-8")}), out)
    assert column(out, "my_blackjack") == {"Ida": "0"}


def test_a_folder_of_the_second_release_takes_a_late_student(tmp_path, out, capsys, quick_checks):
    """second_release_marks.zip is an --out folder exactly as d84ab37 wrote it."""
    shutil.unpack_archive(Path(__file__).with_name("second_release_marks.zip"), out)
    before = gradebook(out)
    assert before["Ida"]["set by teacher"] == "winner 0.5, total +1"
    assert grade(moodle(tmp_path / "late.zip", {"Uma_3": notebook(VALUE, DEALER)}), out) == 0
    after = gradebook(out)
    assert (before.pop("Uma")["total"], after.pop("Uma")["total"]) == ("0", "2")
    assert after == before
    said = capsys.readouterr().out
    assert "have changed: 1\n  Uma: " in said and "(new work on sheet 1)" in said


def test_it_names_marks_that_differ_from_the_second_release_s(tmp_path, out, capsys):
    shutil.unpack_archive(Path(__file__).with_name("second_release_marks.zip"), out)
    report(out, "--course", new_course(tmp_path / "mine", "[points]\ncard_value = 2"))
    assert "Ota: card_value 1 → 2" in capsys.readouterr().out


@pytest.mark.parametrize("file", ["grades.csv", "grades.xlsx"])
def test_tasks_with_the_names_of_the_kit_s_columns_are_kept_apart(
    file, tmp_path, out, quick_checks
):
    course, names = new_course(tmp_path / "mine"), ("total", "grade", "note", "Student")
    for name in names:
        add_task(course, name, "inputs = [1]", answer(f"{name}(x)", "return x"))
    work = notebook(*(f"def {name}(x):\n    return x" for name in names), format=2)
    grade(moodle(tmp_path / "a.zip", {"Ida_1": work}), out, "--course", course)
    type_in(out / file, "Ida", {"total (task)": 0.5, "Student": 0, "grade": "B"})
    assert report(out, "--course", course) == 0
    headings, ida = table_in(out / "grades.csv")[0], gradebook(out)["Ida"]
    assert len(set(headings)) == len(headings)
    shown = ("total (task)", "grade (task)", "note (task)", "Student", "total", "grade")
    assert [ida[heading] for heading in shown] == ["0.5", "1", "1", "0", "2.5", "B"]
    assert "gives 0.5 of 1 for total" in page(out, "Ida") and "for grade" not in page(out, "Ida")


@pytest.mark.parametrize("name", ["progress", "replay"])
def test_a_task_cannot_take_a_name_that_its_sheet_imports(name, tmp_path):
    add_task(new_course(tmp_path), name, "inputs = [1]", answer(f"{name}(x)", "return x"))
    with pytest.raises(ValueError, match=f"imports the kit's {name}, and has a task"):
        student_notebooks(load_course(tmp_path), [1])
