"""A made-up class goes through the four sheets, with real workers and the commands of the guide."""

import json
import zipfile
from dataclasses import replace

import pytest
from answers_independent import independent_sheet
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
    start_grade,
    table_in,
    type_in,
    wait_for_marked,
)

from blackjack import words
from blackjack.classroom import batch
from blackjack.course.material import HOME

NAMES = ("Ida Král", "Ota Lev", "Uma Roy")
HEADING = ["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"]
SCALE = "[points]\nplay_round = 3\n[grades]\n1 = 90\n2 = 75\n3 = 50\n4 = 30\n5 = 0"


def solved(sheet):
    """As the first release handed it out."""
    return next((HOME / "example_class").glob(f"Ace*/sheet{sheet}.ipynb")).read_bytes()


@pytest.mark.slow
def test_a_whole_term(tmp_path):
    out, course = tmp_path / "marks", ("--course", new_course(tmp_path / "mine", SCALE))

    def download(sheet, *work):
        numbers = range(10 * sheet, 10 * sheet + 3)
        rows = [
            [f"Participant {n}", name, "", "10", ""] for n, name in zip(numbers, NAMES, strict=True)
        ]
        files = {f"{name}_{n}": w for name, n, w in zip(NAMES, numbers, work, strict=True) if w}
        roster = save_table(tmp_path / "worksheet.csv", [HEADING, *rows])
        return moodle(tmp_path / "download.zip", files), out, "--roster", roster, *course

    own = list(independent_sheet(2).values())
    copy = [code.replace("mine", "hand") for code in own]
    assert grade(*download(1, notebook(VALUE, DEALER, *own), notebook(WRONG_DEALER), None)) == 0
    assert column(out) == {"Ida Král": "8", "Ota Lev": "0", "Uma Roy": "0"}

    # A resubmission, and a latecomer who has copied.
    assert grade(*download(1, None, notebook(VALUE, DEALER), notebook(*copy))) == 0
    assert "Sheet 1: Ida Král and Uma Roy" in (out / "report.html").read_text(encoding="utf-8")
    type_in(out / "grades.xlsx", "Uma Roy", {"play_round": 1.5, "comment": "Let us talk."})
    assert grade(*download(2, solved(2), solved(2), notebook(NEW_DECK, sheet=2))) == 0

    endless = json.loads(solved(3))
    (hold := tmp_path / "hold").touch()
    waiting = f"import os\nwhile os.path.exists({str(hold)!r}): pass"
    endless["cells"].append({"cell_type": "code", "source": waiting})
    third = download(3, solved(3), json.dumps(endless), None)
    with start_grade(*third) as running:
        wait_for_marked(out, 8, running)
        running.kill()
    hold.unlink()
    assert report(out, *course) == 0
    assert column(out, "sheet 3") == {"Ida Král": "5", "Ota Lev": "", "Uma Roy": "0"}
    assert grade(*third) == grade(*download(4, solved(4), None, solved(4))) == 0

    assert column(out) == {"Ida Král": "24", "Ota Lev": "12", "Uma Roy": "11.5"}
    assert column(out, "grade") == {"Ida Král": "1", "Ota Lev": "4", "Uma Roy": "4"}
    assert "Let us talk." in page(out, "Uma Roy") and "Grade: 4" in page(out, "Uma Roy")
    uploads = [table_in(out / f"upload/sheet{n}-moodle-grades.csv")[1:] for n in (1, 2, 3, 4)]
    assert [[row[2] for row in rows] for rows in uploads] == [
        ["8", "2", "4.5"],
        ["10", "10", "2"],
        ["10", "10", ""],
        ["10", "", "10"],
    ]
    with zipfile.ZipFile(out / "upload/sheet4-moodle-feedback.zip") as archive:
        assert b"Sheet 4: 6 of 6" in archive.read("Uma Roy_42_assignsubmission_file_feedback.html")


def test_an_older_sheet_keeps_its_tasks_and_new_columns_follow_the_note(tmp_path, quick_checks):
    left = "def cards_left(deck): ..."
    sheets = {"Ida_1": notebook(left, sheet=3), "Ota_2": notebook(left, sheet=3, format=2)}
    grade(moodle(tmp_path / "a.zip", sheets), tmp_path / "out")
    assert column(tmp_path / "out", "percent") == {"Ida": "20", "Ota": "16.7"}
    assert column(tmp_path / "out", "my_blackjack") == {"Ida": "", "Ota": "0"}
    headings = list(gradebook(tmp_path / "out")["Ida"])
    assert headings[9:14] == ["should_hit", "total", "bonus", "note", "my_blackjack"]


@pytest.mark.slow
def test_a_page_speaks_its_sheet_s_language_and_the_report_the_course_s(
    tmp_path, pseudo_language, monkeypatch
):
    def check(course, sheet, *rest, check=batch.check_notebook):
        return check(course, replace(sheet, language="en"), *rest)  # a worker knows no "xx"

    monkeypatch.setattr(batch, "check_notebook", check)
    for module in ("cli", "classroom.collecting.notebook"):
        monkeypatch.setattr(f"blackjack.{module}.languages", words.languages)
    out = tmp_path / "out"
    sheets = {
        "Ida_1": notebook(WRONG_DEALER, language="xx"),
        "Ota_2": notebook(WRONG_DEALER, "1 / 0"),
    }
    with words.speaking("en"):
        assert grade(moodle(tmp_path / "a.zip", sheets), out) == 0
    english, pages = gradebook(out), [page(out, "Ida"), page(out, "Ota")]
    assert "«" not in pages[1] + (out / "report.html").read_text(encoding="utf-8")
    assert not any(text in pages[0] for text in ("Feedback", "Hint 1", "not yet", "The dealer"))
    assert report(out, "--lang", "xx") == 0
    assert [page(out, "Ida"), page(out, "Ota")] == pages
    assert list(gradebook(out)["Ota"]) == list(english["Ota"])
    assert column(out, "note")["Ota"].startswith("«")
    text = (out / "report.html").read_text(encoding="utf-8")
    assert "2×" in text and "What to teach" not in text and "The dealer" not in text
