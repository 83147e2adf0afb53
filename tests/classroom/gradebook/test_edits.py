"""What the teacher types into the spreadsheets."""

import datetime
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from course_helpers import new_course
from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    WRONG_DEALER,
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
from openpyxl.comments import Comment

BOTH_FILES = pytest.mark.parametrize("name", ["grades.csv", "grades.xlsx"])
FIRST = {"Jiří_1": notebook(VALUE, WRONG_DEALER), "Ota_2": notebook(VALUE, DEALER), "王伟_3": b""}


@pytest.fixture
def out(tmp_path, quick_checks):
    grade(moodle(tmp_path / "first.zip", FIRST), tmp_path / "marks")
    return tmp_path / "marks"


def second_sheet(out, *options):
    download = moodle(out.parent / "second.zip", {"Jiří_8": notebook(NEW_DECK, sheet=2)})
    assert grade(download, out, *options) == 0


@BOTH_FILES
def test_a_mark_and_a_comment_are_kept_and_reach_the_feedback(name, out):
    type_in(out / name, "Jiří", {"dealer_must_draw": 0.5, "comment": "-1 is <near>"})
    second_sheet(out)
    assert grade(out.parent / "first.zip", out) == 0
    row = gradebook(out)["Jiří"]
    assert (row["dealer_must_draw"], row["sheet 1"], row["total"]) == ("0.5", "1.5", "2.5")
    assert (row["set by teacher"], row["comment"]) == ("dealer_must_draw 0.5", "'-1 is <near>")
    assert "teacher gives 0.5 of 1 for dealer_must_draw" in page(out, "Jiří")
    assert ">-1 is &lt;near&gt;" in page(out, "Jiří")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1250", "utf-16"])
def test_a_czech_excel_has_saved_it_sorted_and_with_a_column_more(encoding, out):
    type_in(
        out / "grades.csv", "Jiří", {"winner": "0.5", "comment": "Pěkné; příště líp", "ústní": "2"}
    )
    heading, *rows = table_in(out / "grades.csv")
    rows = [
        [cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in row] for row in rows
    ]
    save_table(out / "grades.csv", [["Třída 2.B"], heading, *rows[::-1], []], ";", encoding)
    assert report(out, "--code-page", encoding) == 0
    assert column(out) == {"Jiří": "1.5", "Ota": "2", "王伟": "0"}
    assert list(column(out, "set by teacher").values()) == ["winner 0.5", "", ""]
    assert column(out, "comment")["Jiří"] == "Pěkné; příště líp"
    assert column(out, "ústní")["Jiří"] == "2"


def test_the_code_page_of_a_czech_excel_needs_no_flag(out):
    type_in(out / "grades.csv", "Jiří", {"comment": "Pěkné"})
    save_table(out / "grades.csv", table_in(out / "grades.csv"), ";", "cp1250")
    assert report(out) == 0
    assert column(out, "comment") == {"Jiří": "Pěkné", "Ota": "", "王伟": ""}


def test_a_czech_excel_has_kept_each_line_in_one_cell(out):
    type_in(out / "grades.csv", "Ota", {"winner": "1", "comment": "Yes, good"})
    lines = (out / "grades.csv").read_text(encoding="utf-8-sig").splitlines()
    save_table(out / "grades.csv", [line.split(";") for line in lines], ";")
    assert report(out) == 0
    assert (column(out)["Ota"], column(out, "comment")["Ota"]) == ("3", "Yes, good")


def test_both_files_are_read_unless_they_disagree(out, capsys):
    type_in(out / "grades.csv", "Ota", {"winner": "1", "play_round": "0.5"})
    type_in(out / "grades.xlsx", "Ota", {"wants_card": 1, "play_round": 1})
    assert report(out) == 2
    assert 'of grades.csv says "0.5"' in capsys.readouterr().err
    type_in(out / "grades.xlsx", "Ota", {"play_round": 0.5})
    assert report(out) == 0
    assert column(out)["Ota"] == "4.5"


@BOTH_FILES
def test_a_stale_copy_adds_its_new_edits_and_undoes_nothing(name, out, tmp_path):
    type_in(out / name, "Jiří", {"winner": 0.5})
    stale = shutil.copy(out / name, tmp_path)
    report(out)
    type_in(out / name, "Jiří", {"winner": 1, "wants_card": 1})
    second_sheet(out)
    type_in(Path(stale), "Ota", {"winner": 1})
    shutil.copy(stale, out)
    assert report(out) == 0
    assert column(out) == {"Jiří": "4", "Ota": "3", "王伟": "0"}


def test_a_file_that_is_open_in_excel_waits(out, monkeypatch, capsys):
    def replace(draft, path, replace=Path.replace):
        if path.name == "grades.xlsx":
            raise PermissionError
        return replace(draft, path)

    type_in(out / "grades.xlsx", "Ota", {"winner": 1, "wants_card": 1})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        assert report(out) == 1
    assert "grades.xlsx is open in another program" in capsys.readouterr().out
    assert column(out)["Ota"] == "4"
    type_in(out / "grades.xlsx", "Ota", {"winner": 0})
    assert report(out) == 0
    assert column(out)["Ota"] == "3"


def test_an_emptied_cell_gives_the_kit_s_mark_back(out):
    for typed, total in ((0, "1"), (None, "2"), (0, "1")):
        type_in(out / "grades.xlsx", "Ota", {"card_value": typed})
        report(out)
        assert column(out)["Ota"] == total


def test_later_sheets_add_to_a_typed_total(out):
    type_in(out / "grades.csv", "Jiří", {"total": "5"})
    type_in(out / "grades.csv", "Ota", {"winner": "1", "total": "3"})
    second_sheet(out)
    assert list(column(out, "set by teacher").values()) == ["sheet 1 5", "winner 1", ""]
    assert column(out)["Jiří"] == "6"
    type_in(out / "grades.csv", "Jiří", {"total": "7.5", "grade": "2-"})
    report(out)
    row = gradebook(out)["Jiří"]
    assert (row["total"], row["percent"], row["grade"]) == ("7.5", "57.7", "2-")


def test_words_in_the_note_or_in_excel_s_own_comment_are_a_comment(out):
    note = column(out, "note")["王伟"]
    type_in(out / "grades.csv", "王伟", {"note": f"{note} Send it again."})
    book = openpyxl.load_workbook(out / "grades.xlsx")
    book.active["B3"].comment = Comment("Tidy work.", "")
    book.save(out / "grades.xlsx")
    report(out)
    assert column(out, "comment") == {"Jiří": "", "Ota": "Tidy work.", "王伟": "Send it again."}
    assert column(out, "note")["王伟"] == note


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"winner": "ill"}, 'row 3 (Ota), column "winner": "ill" is not a number'),
        ({"sheet 1": datetime.date(2026, 5, 1)}, "made a date of it"),
        ({"winner": -1}, "not a number of points"),
        ({"same as": "Nobody Here"}, "No other row is called"),
        ({"student": "Jiří"}, "Sort whole rows only"),
        ({"row id": "r0123456789"}, "not from this folder"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_taken(cells, cause, out, capsys):
    type_in(out / "grades.xlsx", "Ota", {"wants_card": 1} | cells)
    before = (out / "grades.xlsx").read_bytes()
    assert report(out) == 2
    assert cause in capsys.readouterr().err
    assert (out / "grades.xlsx").read_bytes() == before
    assert column(out)["Ota"] == "2"


def test_rows_can_be_renamed_added_and_removed_but_not_lost(out, capsys):
    type_in(out / "grades.csv", "Ota", {"student": "Ota Lev"})
    type_in(out / "grades.csv", "王伟", {"same as": "remove"})
    heading, deleted, *rows = table_in(out / "grades.csv")
    save_table(out / "grades.csv", [heading, *rows, ["Uma", "1"], ["Průměr", "0.5"]])
    report(out)
    assert column(out) == {"Jiří": "1", "Ota Lev": "2", "Uma": "1"}
    assert "Not in grades.csv, but kept: Jiří. " in capsys.readouterr().out
    grade(out.parent / "first.zip", out)
    assert list(column(out)) == ["Jiří", "Ota Lev", "Uma", "王伟"]


@pytest.mark.parametrize("half", ["0,5", ".5", "5E-01", "０．５", "0.50\xa0"])
def test_half_a_point_under_a_heading_in_other_words(half, out):
    type_in(out / "grades.csv", "Ota", {"play_round": half})
    heading, *rows = table_in(out / "grades.csv")
    save_table(out / "grades.csv", [[each.replace("_", " ").title() for each in heading], *rows])
    report(out)
    assert column(out)["Ota"] == "2.5"


def test_without_the_row_ids_the_names_serve(out):
    type_in(out / "grades.csv", "Ota", {"winner": "1"})
    save_table(out / "grades.csv", [row[:-1] for row in table_in(out / "grades.csv")])
    report(out)
    assert list(column(out, "set by teacher").values()) == ["", "winner 1", ""]


@BOTH_FILES
def test_a_file_that_cannot_be_read_is_left_alone(name, out, capsys):
    (out / name).write_bytes(b"edited")
    assert report(out) == 2
    assert "has been edited" in capsys.readouterr().err
    assert (out / name).read_bytes() == b"edited"


def test_edited_files_are_kept_as_they_were_saved(out):
    type_in(out / "grades.xlsx", "Ota", {"double": "=J3*2"})
    saved = (out / "grades.xlsx").read_bytes()
    (out / "feedback/Ota.html").write_bytes(b"edited")
    report(out)
    assert [path.read_bytes() for path in (out / "earlier").iterdir()] == [saved]
    assert page(out, "Ota") == "edited" and "card_value" in page(out, "Ota (2)")


def test_the_course_s_points_and_scale_apply_without_marking_again(out, tmp_path, capsys):
    settings = "[points]\ndealer_must_draw = 9\n[grades]\n1 = 60\n5 = 0"
    assert report(out, "--course", new_course(tmp_path / "mine", settings)) == 0
    ota = gradebook(out)["Ota"]
    assert (ota["dealer_must_draw"], ota["total"], ota["percent"]) == ("9", "10", "62.5")
    assert list(column(out, "grade").values()) == ["5", "1", "5"]
    assert report(out) == 2
    assert "--course" in capsys.readouterr().err


def test_each_edit_is_listed_with_its_old_and_new_value(out, capsys):
    type_in(out / "grades.xlsx", "Ota", {"winner": 0.5, "comment": "Good", "set by teacher": "me"})
    type_in(out / "grades.xlsx", "Jiří", {"card_value": None})
    assert report(out) == 0
    assert (
        "Took 2 cells that you typed.\n"
        "  Ota, comment: (empty) → Good\n"
        "  Ota, winner: 0 → 0.5\n"
        "Not taken, since the kit fills them in itself:\n"
        "  Jiří, card_value: 1 → (empty)\n"
        "Not taken, since their column counts for nothing:\n"
        "  Ota, set by teacher: (empty) → me\n"
        "Students whose marks have changed: 1\n"
        "  Ota: sheet 1 2 → 2.5, total 2 → 2.5, percent 25 → 31.2 (your own marks)\n"
    ) in capsys.readouterr().out


@pytest.mark.parametrize(
    ("heading", "status", "percent"), [("percent", 0, "90"), ("winner", 2, "25")]
)
def test_excel_stores_a_percentage_as_a_fraction(heading, status, percent, out):
    book = openpyxl.load_workbook(out / "grades.xlsx")
    cell = book.active.cell(3, [each.value for each in book.active[1]].index(heading) + 1)
    cell.value, cell.number_format = 0.9, "0%"
    book.save(out / "grades.xlsx")
    assert (report(out), column(out, "percent")["Ota"]) == (status, percent)


def test_a_percentage_that_has_lost_its_format_waits_for_confirmation(out):
    type_in(out / "grades.csv", "Ota", {"percent": "0,9"})
    assert (report(out), report(out, "--confirm"), column(out, "percent")["Ota"]) == (2, 0, "0.9")


def test_a_misspelt_column_and_a_copy_of_the_file_are_named(out, capsys):
    shutil.copy(out / "grades.xlsx", out / "grades (1).xlsx")
    type_in(out / "grades.csv", "Ota", {"winer": "1", "comment 1": "Good"})
    report(out)
    said = capsys.readouterr().out
    assert re.findall('Your column "(.*)" is kept, but counts for no mark', said) == ["winer"]
    assert f"Nothing is taken from {out / 'grades (1).xlsx'}" in said
    report(out)
    assert "Nothing is taken" not in capsys.readouterr().out


def test_what_the_spreadsheet_has_rounded_is_not_typed(out, capsys):
    type_in(out / "grades.csv", "Jiří", {"percent": "13", "winner": "1"})
    report(out)
    assert "Jiří, percent: 12.5 → 13" in capsys.readouterr().out.partition("rounded")[2]
    type_in(out / "grades.csv", "Jiří", {"winner": "0.5"})
    report(out)
    type_in(out / "grades.csv", "Jiří", {"winner": 1, "sheet 1": 2, "total": 2, "percent": 19})
    report(out)
    assert column(out, "set by teacher")["Jiří"] == "winner 0.5"
    type_in(out / "grades.csv", "Jiří", {"winner": 1, "percent": 19})
    report(out, "--confirm")
    assert column(out, "set by teacher")["Jiří"] == "winner 1, percent 19"


@pytest.mark.parametrize("headings", [["total"], ["card_value", "dealer_must_draw"], ["percent"]])
def test_marks_that_are_sorted_without_the_names_wait_for_confirmation(headings, out, capsys):
    before = gradebook(out)
    for name, other in (("Ota", "王伟"), ("王伟", "Ota")):
        type_in(out / "grades.xlsx", name, {each: float(before[other][each]) for each in headings})
    assert report(out) == 2
    assert "The marks of Ota; 王伟 have changed places" in capsys.readouterr().err
    assert gradebook(out) == before
    assert report(out, "--confirm") == 0
    assert column(out, headings[0])["王伟"] == before["Ota"][headings[0]]


def test_words_in_the_note_join_a_comment_that_is_typed_with_them(out):
    type_in(out / "grades.csv", "Ota", {"note": "Late.", "comment": "Good."})
    report(out)
    assert column(out, "comment")["Ota"] == "Good.\nLate."


def test_one_point_given_and_one_taken_is_no_accident(out):
    type_in(out / "grades.csv", "Ota", {"dealer_must_draw": 0})
    type_in(out / "grades.csv", "Jiří", {"dealer_must_draw": 1})
    assert report(out) == 0


def test_a_quote_that_ends_in_a_later_row_is_refused(out, capsys):
    type_in(out / "grades.csv", "Jiří", {"comment": "QUOTE"})
    type_in(out / "grades.csv", "Ota", {"note": "Late, again", "comment": "Yes, good"})
    (out / "grades.csv").write_bytes((out / "grades.csv").read_bytes().replace(b"QUOTE", b'"good'))
    assert report(out) == 2
    assert re.search(r'row 2 \(Jiří\): .* " that is not closed', capsys.readouterr().err)


@pytest.mark.parametrize("columns", [None, -1])
def test_a_quote_that_swallows_rows_is_refused(columns, out, capsys):
    type_in(out / "grades.csv", "Jiří", {"comment": "QUOTE"})
    save_table(out / "grades.csv", [row[:columns] for row in table_in(out / "grades.csv")])
    (out / "grades.csv").write_bytes((out / "grades.csv").read_bytes().replace(b"QUOTE", b'"good'))
    assert report(out) == 2
    assert 'row 2 (Jiří): The cell under "comment" has swallowed' in capsys.readouterr().err
    assert "Ota" not in page(out, "Jiří")


def test_a_point_that_is_put_back_in_the_open_copy_is_named(out, tmp_path, capsys):
    type_in(out / "grades.xlsx", "Ota", {"winner": 1})
    still_open = Path(shutil.copy(out / "grades.xlsx", tmp_path))
    report(out)
    type_in(still_open, "Ota", {"winner": 0})
    shutil.copy(still_open, out)
    second_sheet(out)
    assert "older copy of the file:\n  Ota, winner: 1 → 0\n" in capsys.readouterr().out
    assert column(out, "winner")["Ota"] == "1"


def test_marks_on_a_copied_tab_or_beside_no_name_are_named(out, capsys):
    type_in(out / "grades.xlsx", "Jiří", {"winner": 1, "student": None})
    book = openpyxl.load_workbook(out / "grades.xlsx")
    copy = book.copy_worksheet(book.active)
    copy.cell(3, [each.value for each in copy[1]].index("winner") + 1).value = 0.5
    book.save(out / "grades.xlsx")
    assert report(out) == 0
    said = capsys.readouterr().out
    assert "names no student:\n  grades.xlsx 2, winner: 0 → 1\n" in said
    assert "Ota, winner: 0 → 0.5" in said.partition('the tab "grades Copy"')[2]
    assert set(column(out, "winner").values()) == {"0"}


def test_a_code_page_is_not_guessed(tmp_path, quick_checks, capsys):
    out = tmp_path / "marks"
    grade(moodle(tmp_path / "a.zip", {"Zoé_1": notebook(VALUE)}), out)
    type_in(out / "grades.csv", "Zoé", {"comment": "Très bien"})
    save_table(out / "grades.csv", table_in(out / "grades.csv"), encoding="cp1252")
    assert report(out) == 2
    assert "--code-page" in capsys.readouterr().err
    assert report(out, "--code-page", "cp1252") == 0
    assert column(out, "comment") == {"Zoé": "Très bien"}


def test_a_wrong_code_page_renames_nobody(out, capsys):
    save_table(out / "grades.csv", table_in(out / "grades.csv"), encoding="cp1250")
    assert report(out, "--code-page", "cp1252") == 2
    assert "looks like Jiří, garbled" in capsys.readouterr().err


def test_a_row_can_be_removed_twice(out):
    for _time in range(2):
        grade(out.parent / "first.zip", out)
        type_in(out / "grades.csv", "Ota", {"same as": "remove"})
        report(out)
        assert "Ota" not in column(out)


def test_an_added_column_makes_room_for_an_item_of_its_name(out, tmp_path):
    type_in(out / "grades.csv", "Ota", {"oral": "fluent"})
    course = new_course(tmp_path / "mine", "[by_hand]\noral = { sheet = 1 }")
    report(out)
    report(out, "--course", course)
    type_in(out / "grades.csv", "Ota", {"oral": "1"})
    assert report(out, "--course", course) == 0
    assert (column(out, "oral (yours)")["Ota"], column(out)["Ota"]) == ("fluent", "3")


def test_excel_shows_the_results_first_and_the_csv_keeps_its_order(out):
    second_sheet(out)
    in_excel = [cell.value for cell in openpyxl.load_workbook(out / "grades.xlsx").active[1]]
    in_csv = table_in(out / "grades.csv")[0]
    assert in_excel[:7] == ["student", "sheet 1", "sheet 2", "total", "bonus", "percent", "grade"]
    assert in_csv[:2] == ["student", "random_card"] and sorted(in_csv) == sorted(in_excel)
