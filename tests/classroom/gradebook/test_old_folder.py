"""first_release_marks.zip is an --out folder exactly as the first release (aaa6943) wrote it."""

import shutil
from pathlib import Path

import pytest
from grading_helpers import (
    IN_DECK,
    NEW_DECK,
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

TOTALS = {"Ida Král": "1", "Ota (2)": "2", "Ota (3)": "0", "Uma": "0"}


@pytest.fixture
def out(tmp_path, quick_checks):
    shutil.unpack_archive(Path(__file__).with_name("first_release_marks.zip"), tmp_path / "marks")
    return tmp_path / "marks"


def test_every_column_and_page_is_taken_over(out):
    table, ida = table_in(out / "grades.csv"), page(out, "Ida Král")
    assert report(out) == 0
    assert [row[: len(table[0])] for row in table_in(out / "grades.csv")] == table
    assert ida[ida.index("<section>") : ida.index("</body>")] in page(out, "Ida Král")
    assert "cut short" in page(out, "Ota (3)")
    assert len(list((out / "feedback").iterdir())) == 3
    assert "<code>is_in_deck</code>: <b>" in (out / "report.html").read_text(encoding="utf-8")


def test_the_term_goes_on_in_it(out, tmp_path):
    both = notebook(NEW_DECK, IN_DECK, sheet=2)
    grade(moodle(tmp_path / "a.zip", {"Ota_3": both, "Ota_2": notebook(NEW_DECK, sheet=2)}), out)
    grade(
        moodle(tmp_path / "b.zip", {"Ida Král_7": notebook(VALUE), "Uma_8": notebook(VALUE)}), out
    )
    assert column(out) == {"Ida Král": "2", "Ota (2)": "2", "Ota (3)": "2", "Uma": "1"}
    assert column(out, "note")["Uma"] == ""


@pytest.mark.parametrize("gone", [[], ["grades.xlsx"], ["grades.xlsx", "report.html"]])
def test_the_teacher_s_edits_are_told_from_the_old_marks(gone, out):
    type_in(
        out / "grades.csv", "Ida Král", {"is_in_deck": "0,5", "total": "1,5", "note": "Nearly."}
    )
    type_in(out / "grades.csv", "Uma", {"new_deck": "1", "oral": "good"})
    save_table(out / "grades.csv", table_in(out / "grades.csv"), ";", "cp1250")
    for name in gone:
        (out / name).unlink()
    assert report(out) == 0
    assert column(out) == TOTALS | {"Ida Král": "1.5", "Uma": "1"}
    assert list(column(out, "set by teacher").values()) == ["is_in_deck 0.5", "", "", "new_deck 1"]
    assert gradebook(out)["Ida Král"]["note" if "report.html" in gone else "comment"] == "Nearly."
    assert column(out, "comment")["Ota (2)"] == ""
    assert column(out, "oral")["Uma"] == "good"


@pytest.mark.parametrize("gone", ["feedback/*", "grades.*"])
def test_either_the_pages_or_a_spreadsheet_is_enough(gone, out):
    for path in out.glob(gone):
        path.unlink()
    assert report(out) == 0
    assert column(out).items() >= {("Ida Král", "1"), ("Ota (2)", "2")}


def test_an_old_file_that_is_saved_later_takes_no_newer_mark_away(out, tmp_path):
    old = Path(shutil.copy(out / "grades.xlsx", tmp_path))
    grade(moodle(tmp_path / "a.zip", {"Uma_4": notebook(NEW_DECK, sheet=2)}), out)
    type_in(old, "Ida Král", {"draw_card": 1})
    shutil.copy(old, out)
    report(out)
    assert column(out) == TOTALS | {"Ida Král": "2", "Uma": "1"}
