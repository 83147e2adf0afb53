"""The files that go back to Moodle and Canvas."""

import zipfile

import nbformat
import pytest
from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    grade,
    moodle,
    notebook,
    page,
    report,
    save_table,
    table_in,
    type_in,
    zipped,
)

pytestmark = pytest.mark.usefixtures("quick_checks")

ENGLISH = ["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"]
CZECH = ["Identifikátor", "Celý název", "Známka", "Maximální známka", "Komentář učitele"]
GERMAN = ["ID", "Vollständiger Name", "Bewertung", "Bestwertung", "Feedback als Kommentar"]
CLASS = {"Ida K_Lev_11": notebook(VALUE, DEALER), "Ota_12": b"", "Uma_13": notebook(VALUE)}
EXPORT = [
    ["Student", "ID", "SIS User ID", "Section", "Essay 1 (70)", "Sheet 1 (77)", "Sheet 12 (78)"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "5.00", "16.00", "5.00"],
    ["Král, Ida", "4711", "s1", "2B", "4.00", "", ""],
    ["Lev, Ota", "4712", "s2", "2B", "3.00", "7.00", ""],
    ["Student, Test", "4799", "", "2B", "", "", ""],
]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "marks"


def worksheet(heading=ENGLISH, word="Participant ", first=11):
    people = [
        ("Ida K_Lev", "", "Seen, in class."),
        ("Ota", "", ""),
        ("Uma", "1", ""),
        ("Vit", "50", ""),
    ]
    rows = (
        [f"{word}{n}", name, points, "100,00", said]
        for n, (name, points, said) in enumerate(people, first)
    )
    return [heading, *rows]


@pytest.mark.parametrize(
    ("heading", "word", "options"),
    [
        (ENGLISH, "Participant ", ()),
        (CZECH, "Účastník", ()),
        (GERMAN, "Teilnehmer/in", ()),
        (["标识符", "姓名", "分", "最高分", "话"], "参与人", ("--comment-column", "话")),
    ],
)
def test_moodle_s_worksheet_is_filled_and_otherwise_unchanged(
    heading, word, options, tmp_path, out
):
    rows = worksheet(heading, word)
    roster = save_table(tmp_path / "worksheet.csv", rows)
    assert grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster, *options) == 0
    type_in(out / "grades.xlsx", "Ida K_Lev", {"winner": 0.5, "comment": "Better."})
    report(out)
    rows[1][2], rows[2][2], rows[3][2] = "31.25", "0", "12.5"
    rows[1][4] = "Seen, in class.\nBetter."
    assert table_in(out / "upload/sheet1-moodle-grades.csv") == rows


def test_each_assignment_gets_its_own_sheet_numbers_and_comments(tmp_path, out):
    roster = save_table(tmp_path / "worksheet.csv", worksheet())
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster)
    type_in(out / "grades.csv", "Uma", {"comment": "On sheet 1."})
    second = moodle(tmp_path / "b.zip", {"Uma_23": notebook(NEW_DECK, sheet=2)})
    grade(second, out, moodle(tmp_path / "late.zip", {"Vit_14": notebook(VALUE)}))
    assert report(out, "--roster", save_table(roster, worksheet(first=21))) == 0
    one, two = (table_in(out / f"upload/sheet{n}-moodle-grades.csv") for n in (1, 2))
    assert [row[2::2] for row in one[3:]] == [["12.5", "On sheet 1."], ["12.5", ""]]
    assert [row[2::2] for row in two[2:]] == [["", ""], ["20", ""], ["50", ""]]
    with zipfile.ZipFile(out / "upload/sheet1-moodle-feedback.zip") as archive:
        names = ("Ida K Lev_11", "Ota_12", "Uma_13", "Vit_14")
        assert archive.namelist() == [f"{n}_assignsubmission_file_feedback.html" for n in names]
        assert b"Feedback for Vit" in archive.read(archive.namelist()[-1])


def test_a_worksheet_of_another_assignment_is_not_filled(tmp_path, out, capsys):
    roster = save_table(tmp_path / "worksheet.csv", worksheet(first=12))
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster)
    assert "--sheet" in capsys.readouterr().out
    assert not list(out.glob("upload/*.csv"))
    report(out, "--roster", roster, "--sheet", 1)
    assert table_in(out / "upload/sheet1-moodle-grades.csv")[1][2] == "25"


@pytest.fixture
def canvas(tmp_path):
    return zipped(tmp_path / "a.zip", {"kralida_LATE_4711_90001_my sheet.ipynb": notebook(VALUE)})


def test_canvas_gets_one_column_and_a_notebook_for_each_student(canvas, tmp_path, out):
    assert grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", EXPORT)) == 0
    assert table_in(out / "upload/sheet1-canvas-grades.csv") == [
        ["Student", "ID", "Section", "Sheet 1 (77)"],
        ["    Points Possible", "", "", "16.00"],
        ["Král, Ida", "4711", "2B", "2"],
        ["Lev, Ota", "4712", "2B", "7.00"],
        ["Student, Test", "4799", "2B", ""],
    ]
    with zipfile.ZipFile(out / "upload/sheet1-canvas-feedback.zip") as archive:
        feedback = nbformat.reads(
            archive.read("kralida_LATE_4711_90001_my sheet.ipynb").decode(), 4
        )
    nbformat.validate(feedback)
    assert "Sheet 1: 1 of 8" in feedback.cells[0].outputs[0].data["text/html"]


def test_another_canvas_column_is_filled_only_if_it_is_named(canvas, tmp_path, out, capsys):
    export = save_table(tmp_path / "export.csv", [row[:5] for row in EXPORT])
    upload = out / "upload/sheet1-canvas-grades.csv"
    grade(canvas, out, "--roster", export)
    assert [row[3] for row in table_in(upload)] == ["Sheet 1", "8", "1", "", ""]
    assert report(out, "--roster", export, "--column", "Exam") == 2
    assert "Essay 1 (70)" in capsys.readouterr().err
    report(out, "--roster", export, "--column", "essay 1")
    assert [row[3] for row in table_in(upload)] == ["Essay 1 (70)", "5.00", "0.62", "3.00", ""]


def test_a_grade_given_in_moodle_is_not_replaced_unawares(tmp_path, out, capsys):
    rows = worksheet()
    rows[1][2] = "25,00"  # as the kit has it
    roster = save_table(tmp_path / "worksheet.csv", rows)
    warning = "sheet1-moodle-grades.csv changes these grades on the platform (1): Uma 1 → 12.5\n"
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster)
    assert warning in capsys.readouterr().out
    report(out)
    assert "changes these grades" not in capsys.readouterr().out
    report(out, "--roster", roster)
    assert warning in capsys.readouterr().out


def test_a_grade_given_in_canvas_is_not_replaced_unawares(canvas, tmp_path, out, capsys):
    rows = [list(row) for row in EXPORT]
    rows[3][5] = "EX"  # excused
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", rows))
    assert "on the platform (1): Král, Ida EX → 2\n" in capsys.readouterr().out


def test_a_comment_can_be_about_one_sheet(tmp_path, out):
    roster = tmp_path / "worksheet.csv"
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", save_table(roster, worksheet()))
    second = moodle(tmp_path / "b.zip", {"Uma_23": notebook(NEW_DECK, sheet=2)})
    grade(second, out, "--roster", save_table(roster, worksheet(first=21)))
    type_in(out / "grades.xlsx", "Uma", {"Comment 1": "First.", "comment 2": "Second <b>."})
    report(out)
    one, two = (table_in(out / f"upload/sheet{n}-moodle-grades.csv") for n in (1, 2))
    assert (one[3][4], two[3][4]) == ("First.", "Second <b>.")
    above, below = page(out, "Uma").split("Sheet 2:")
    assert "First." in above and "Second &lt;b&gt;." in below


def test_a_sheet_that_came_by_mail_gets_its_feedback_too(tmp_path, out, capsys):
    roster = save_table(tmp_path / "worksheet.csv", worksheet())
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster)
    (tmp_path / "Vit.ipynb").write_bytes(notebook(VALUE))
    grade(tmp_path / "Vit.ipynb", out)
    with zipfile.ZipFile(out / "upload/sheet1-moodle-feedback.zip") as archive:
        assert b"Feedback for Vit" in archive.read("Vit_14_assignsubmission_file_feedback.html")
    assert "moodle-feedback.zip" in capsys.readouterr().out.split("Wrote:")[-1]
    report(out)
    assert "moodle-feedback.zip" not in capsys.readouterr().out


def test_two_rosters_are_refused(tmp_path, out, capsys):
    roster = save_table(tmp_path / "worksheet.csv", worksheet())
    assert grade(moodle(tmp_path / "a.zip", CLASS), out, *["--roster", roster] * 2) == 2
    assert "one --roster" in capsys.readouterr().err and not out.exists()
