"""The files that go back to Moodle and Canvas."""

import html
import re
import zipfile

import nbformat
import pytest
from course_helpers import new_course
from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    column,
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
        (["标识符", "姓名", "成绩", "最高分", "反馈意见"], "参与人", ()),
        ([*CZECH[:4], "Komentáře"], "Účastník", ()),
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
    rows[1][4] = "Seen, in class.<br>\nBetter."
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
    assert [row[3] for row in table_in(upload)] == ["Sheet 1", "8", "1"]
    assert report(out, "--roster", export, "--column", "Exam") == 2
    assert "Essay 1 (70)" in capsys.readouterr().err
    report(out, "--roster", export, "--column", "essay 1")
    assert [row[3] for row in table_in(upload)] == ["Essay 1 (70)", "5.00", "0.62", "3.00"]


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
    rows[3][5] = "9.00"
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", rows))
    assert "on the platform (1): Král, Ida 9.00 → 2\n" in capsys.readouterr().out


def test_a_comment_can_be_about_one_sheet(tmp_path, out):
    roster = tmp_path / "worksheet.csv"
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", save_table(roster, worksheet()))
    second = moodle(tmp_path / "b.zip", {"Uma_23": notebook(NEW_DECK, sheet=2)})
    grade(second, out, "--roster", save_table(roster, worksheet(first=21)))
    type_in(out / "grades.xlsx", "Uma", {"Comment 1": "First.", "comment 2": "Second <b>."})
    report(out)
    one, two = (table_in(out / f"upload/sheet{n}-moodle-grades.csv") for n in (1, 2))
    assert (one[3][4], two[3][4]) == ("First.", "Second &lt;b&gt;.")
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


def canvas_column(canvas, tmp_path, out, cells, delimiter=","):
    """`cells` are those of the maximum, of Ida, who has 1 of 8, and of Ota, who has no work."""
    rows = [list(row) for row in EXPORT]
    rows[2][5], rows[3][5], rows[4][5] = cells
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", rows, delimiter))
    upload = out / "upload/sheet1-canvas-grades.csv"
    return [row[3] for row in table_in(upload)[1:]] if upload.exists() else None


@pytest.mark.parametrize(
    ("cells", "uploaded", "said"),
    [
        (("16.00", "EX", "EX"), ["16.00", "EX", "EX"], "Excused in Canvas"),
        (("16.00", "ex", ""), ["16.00", "ex"], "Excused in Canvas"),
        (("16.00", "N/A", ""), ["16.00", "N/A"], "takes no mark for them"),
        (("16,00", "3,50", "7,00"), ["16,00", "2", "7,00"], "3,50 → 2"),
        (("1,000.00", "", ""), ["1,000.00", "125"], ""),
        (("0.00", "", ""), ["0.00", "1"], ""),
        (("", "", ""), ["1"], ""),
        (("7.00", "", "complete"), None, '"Display Grade as" to "Points"'),
        (("7.00", "incomplete", ""), None, "not in points"),
        (("7.00", "", "B+"), None, 'holds "B+"'),
        (("7.00", "85%", ""), None, "not in points"),
        (("(read only)", "", ""), None, "not in points"),
    ],
)
def test_each_state_of_a_cell_in_canvas(cells, uploaded, said, canvas, tmp_path, out, capsys):
    assert canvas_column(canvas, tmp_path, out, cells, ";" if "16,00" in cells else ",") == uploaded
    assert said in capsys.readouterr().out


def test_an_upload_is_withdrawn_when_its_column_stops_being_points(canvas, tmp_path, out):
    assert canvas_column(canvas, tmp_path, out, ("8", "", ""))
    assert not canvas_column(canvas, tmp_path, out, ("8", "", "complete"))


def test_canvas_s_export_with_two_columns_for_the_name(canvas, tmp_path, out):
    rows = [[*(row[0].split(", ") + [""])[:2], *row[1:]] for row in EXPORT]
    rows[0][:2] = "LastName", "FirstName"
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", rows))
    upload = table_in(out / "upload/sheet1-canvas-grades.csv")
    assert upload[0] == ["Student", "ID", "Section", "Sheet 1 (77)"]
    assert upload[2] == ["Král, Ida", "4711", "2B", "2"]
    assert set(column(out)) == {"Ida Král", "Ota Lev"}


def test_only_an_assignment_s_column_of_canvas_is_filled(canvas, tmp_path, out, capsys):
    grade(canvas, out, "--roster", save_table(tmp_path / "e.csv", EXPORT), "--column", "Section")
    assert "not the column of an assignment" in capsys.readouterr().out
    assert not list(out.glob("upload/*.csv"))


def test_a_name_inside_a_student_s_zip_sends_no_feedback_to_another(tmp_path, out, capsys):
    own = zipped(tmp_path / "own.zip", {"levota_4712_90002_a.ipynb": notebook(VALUE)})
    grade(zipped(tmp_path / "a.zip", {"kralida_4711_90001_all.zip": own.read_bytes()}), out)
    assert not (out / "upload").exists()
    assert "send their pages yourself (1): kralida" in capsys.readouterr().out


def test_a_mark_without_a_row_on_the_platform_is_named(canvas, tmp_path, out, capsys):
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", EXPORT[:3] + EXPORT[4:]))
    assert "do not reach the platform (1): kralida" in capsys.readouterr().out


def test_the_teacher_is_told_when_an_upload_builds_on_an_old_export(canvas, tmp_path, out, capsys):
    grade(canvas, out, "--roster", save_table(tmp_path / "export.csv", EXPORT))
    report(out)
    assert "earlier run" not in capsys.readouterr().out
    type_in(out / "grades.csv", "Král, Ida", {"winner": 1})
    report(out)
    assert "earlier run" in capsys.readouterr().out


def as_moodle_shows(cell):
    return html.unescape(re.sub(r"<[^>]*>?", "", cell)).replace("\xa0", " ")


@pytest.mark.parametrize(
    "comment",
    ["total<limit", "<class 'str'> & &lt;", "One.\nif a:\n    b", "- a; =b", "x<=1 <-2"],
)
def test_a_comment_reads_in_moodle_as_it_was_written(comment, tmp_path, out):
    rows, upload = worksheet(), out / "upload/sheet1-moodle-grades.csv"
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", save_table(tmp_path / "w.csv", rows))
    type_in(out / "grades.xlsx", "Uma", {"comment": comment})
    report(out)
    cell = table_in(upload)[3][4]
    assert as_moodle_shows(cell) == comment and cell.count("<br>") == comment.count("\n")
    assert not re.search(r"(^|;) *[-=+@]", cell)
    # The next worksheet has it as HTML, or as text with spaces for the line breaks.
    for rows[3][4] in (cell, html.unescape(cell.replace("<br>\n", "   "))):
        report(out, "--roster", save_table(tmp_path / "w.csv", rows))
        assert table_in(upload)[3][4] == cell


def test_a_comment_that_moodle_holds_keeps_its_text(tmp_path, out):
    rows = worksheet()
    rows[1][4], rows[2][4], rows[3][4] = "if a<b", "<p>See <b>me</b>.</p>", "Not good"
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", save_table(tmp_path / "w.csv", rows))
    type_in(out / "grades.xlsx", "Uma", {"comment": "good"})
    report(out)
    said = [row[4] for row in table_in(out / "upload/sheet1-moodle-grades.csv")[1:4]]
    assert said == ["if a&lt;b", rows[2][4], "Not good<br>\ngood"]


@pytest.mark.parametrize("state", [[], ["In marking"]])
@pytest.mark.parametrize(("yes", "no"), [("Yes", "No"), ("Ano", "Ne"), ("是", "否")])
def test_a_locked_row_is_left_and_named(yes, no, state, tmp_path, out, capsys):
    rows = [[*row[:4], *state, no if "Uma" in row else yes, row[4]] for row in worksheet()]
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", save_table(tmp_path / "w.csv", rows))
    upload = table_in(out / "upload/sheet1-moodle-grades.csv")
    assert (upload[1][2], upload[3]) == ("25", rows[3])
    assert re.search(r"Locked in Moodle.*\(1\): Uma\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("scale", "uploaded"),
    [
        ("Poor\nFair\nVery good", ["Very good", "Poor", "Fair", "Poor"]),
        ("poor    fair    very good    Best", ["very good", "poor", "fair", "Poor"]),
        ("1\n2\n3", None),
        ("Poor\nVery good", None),
    ],
)
def test_a_scale_in_moodle_gets_the_course_s_grades(scale, uploaded, tmp_path, out, capsys):
    course = new_course(tmp_path / "mine", '[grades]\n"Very good" = 20\nFair = 10\nPoor = 0')
    rows = [[*row[:2], "Poor" * ("Vit" in row), scale, ""] for row in worksheet()]
    rows[0] = [*ENGLISH[:3], "Scale", ENGLISH[4]]
    roster = save_table(tmp_path / "w.csv", rows)
    grade(moodle(tmp_path / "a.zip", CLASS), out, "--roster", roster, "--course", course)
    upload = out / "upload/sheet1-moodle-grades.csv"
    assert ([row[2] for row in table_in(upload)[1:]] if upload.exists() else None) == uploaded
    assert ("has the scale" in capsys.readouterr().out) == (not uploaded)


def feedback_names(out):
    with zipfile.ZipFile(out / "upload/sheet1-moodle-feedback.zip") as archive:
        return [name.partition("_assign")[0] for name in archive.namelist()]


@pytest.mark.parametrize(
    "groups",
    ["Team A_7", "Reds_7|Blues_8", "Red Foxes_7|Default group", "Skupina 1_7", "第一组_7"],
)
def test_the_number_of_a_group_is_never_taken_for_a_participant_s(groups, tmp_path, out, capsys):
    grade(moodle(tmp_path / "a.zip", dict.fromkeys(groups.split("|"), notebook(VALUE))), out)
    assert not (out / "upload").exists()
    assert "with its grading worksheet as --roster" in capsys.readouterr().out


@pytest.mark.parametrize("person", ["Ann Lee_7", "李娜_7", "Participant_7"])
def test_people_get_feedback_without_a_worksheet(person, tmp_path, out, capsys):
    grade(moodle(tmp_path / "a.zip", {person: notebook(VALUE)}), out)
    assert [name[-2:] for name in feedback_names(out)] == ["_7"]
    assert "If groups handed in" in capsys.readouterr().out


def test_the_worksheet_turns_groups_into_their_members(tmp_path, out, capsys):
    download = moodle(tmp_path / "a.zip", {"Team A B_7": notebook(VALUE), "Red Foxes_12": b""})
    grade(download, out)
    rows = [
        [*row[:2], "Team A_B" if "Uma" in row or "Vit" in row else "", *row[2:]]
        for row in worksheet()
    ]
    rows[0][2] = "Group"
    grade(download, out, "--roster", save_table(tmp_path / "w.csv", rows))
    assert feedback_names(out) == ["Uma_13", "Vit_14"]
    assert "Team A B" not in column(out) and "Moodle's preview" in capsys.readouterr().out


@pytest.mark.parametrize(("top", "is_warned"), [("Points\xa0Possible", False), ("", True)])
def test_an_export_that_has_been_through_another_program(top, is_warned, tmp_path, out, capsys):
    download = zipped(tmp_path / "c.zip", {"leeann_4711_9_a.ipynb": notebook(VALUE)})
    export = [["Student", "ID", "Section", "Sheet 1 (7)"], *[[top, "", "", "16"]] * bool(top)]
    export.append(["Lee, Ann", "4711.0", "A", ""])
    grade(download, out, "--roster", save_table(tmp_path / "export.csv", export))
    uploaded = table_in(out / "upload/sheet1-canvas-grades.csv")[-1]
    assert uploaded == ["Lee, Ann", "4711", "A", "1" if is_warned else "2"]
    assert ('no row "Points Possible"' in capsys.readouterr().out) == is_warned
    assert column(out) == {"Lee, Ann": "1"}
