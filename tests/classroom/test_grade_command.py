"""The whole command, from a download to the gradebook and the pages."""

import io
import re
import zipfile

import pytest
from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    WRONG_DEALER,
    grade,
    gradebook,
    notebook,
    zipped,
)

from blackjack.classroom.reports.output import page_names
from blackjack.cli import main
from blackjack.course.folder import load_course

pytestmark = pytest.mark.slow

SCRIPT = "<script>alert(1)</script>"
COLUMNS = """student random_card card_value random_value dealer_must_draw winner announce_winner
wants_card play_round new_deck is_in_deck update_deck draw_card play_deck_round cards_left
cards_played may_draw draw_or_refill play_game choose_ace_value hand_total play_ace_round should_hit
Card make_deck shuffle ask_player_count table_result Table total bonus note"""


def test_sheets_saved_with_the_first_release_keep_their_marks(tmp_path):
    assert main(["grade", "--example", "--out", str(tmp_path)]) == 0
    rows = gradebook(tmp_path)
    assert list(rows["Ace Allright"])[:32] == COLUMNS.split()
    marks = {name: list(row.values())[:32] for name, row in rows.items()}
    assert {name: ("".join(row[1:-3]), *row[-3:-1]) for name, row in marks.items()} == {
        "Ace Allright": ("11111111" + "11111" + "111111111" + "111111", "24", "4"),
        "Bust McTwentytwo": ("11100111" + "10111" + "000000000" + "000000", "10", "0"),
        "Deuce Offbyone": ("01100111" + "00000" + "110011100" + "000000", "8", "2"),
        "Jack Noshow": ("0" * 28, "0", "0"),
        "Joker Loopsalot": ("00000000" + "10100" + "000000000" + "100110", "5", "0"),
        "King Cutshort": ("0" * 28, "0", "0"),
        "Queen Printsworth": ("10110100" + "00000" + "000000000" + "000000", "4", "0"),
    }
    assert "cut short" in rows["King Cutshort"]["note"]
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.search(r'"count">(.*)</b>\s*<code>(\w+)', report).groups() == ("3×", "winner")


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    top = tmp_path_factory.mktemp("download")
    saved = [{"text": "dealer_must_draw: passed. Hint 1 of 3 for dealer_must_draw: ..."}]
    folder = {"work/a.ipynb": notebook(VALUE), "work/sheet3.ipynb": notebook("", sheet=3)}
    files = {
        "Ann Lee_1_assignsubmission_file/a.ipynb": notebook(VALUE, DEALER),
        "Ann Lee_1_assignsubmission_file/b.ipynb": notebook(VALUE),
        "Ann Lee_1_assignsubmission_file/c.txt": notebook(WRONG_DEALER, NEW_DECK, sheet=2),
        "Ann Lee_1_assignsubmission_file/.ipynb_checkpoints/a.ipynb": "",
        "Ann Lee_2_assignsubmission_file/a.ipynb": notebook(
            f"{WRONG_DEALER}  # {SCRIPT}", f"raise ValueError('{SCRIPT}')", outputs=saved
        ),
        "=1+1<img>_3_assignsubmission_file/a.ipynb": "",
        "王伟_4_assignsubmission_file/all.zip": zipped(io.BytesIO(), folder).getvalue(),
        "Bo_5_assignsubmission_file/bad.zip": zipped(io.BytesIO(), {"../a": ""}).getvalue(),
        "__MACOSX/._a": "",
        "notes.txt": "",
    }
    source = zipped(top / "moodle.zip", files)
    before = source.read_bytes()
    assert grade(source, top / "out") == 0
    assert source.read_bytes() == before
    return files, top / "out"


def test_each_student_has_one_row(download):
    rows = gradebook(download[1])
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {
        "'=1+1<img>": "0",
        "Ann Lee (1)": "3",
        "Ann Lee (2)": "0",
        "Bo": "0",
        "王伟": "1",
    }
    assert "handed in 2 times" in rows["Ann Lee (1)"]["note"]
    assert "leads out of its folder" in rows["Bo"]["note"]
    assert "new_deck" in rows["Bo"] and "cards_left" not in rows["Bo"]


def test_every_file_is_in_the_report(download):
    files, out = download
    report = (out / "report.html").read_text(encoding="utf-8")
    assert all(name.replace("<img>", "&lt;img&gt;") in report for name in files)


def test_text_stays_text(download):
    out = download[1]
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    for page in out.rglob("*.html"):
        assert not any(tag in page.read_text(encoding="utf-8") for tag in ("<script", "<img"))
    with zipfile.ZipFile(out / "grades.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
        assert b"<t>=1+1&lt;img&gt;</t>" in book.read("xl/sharedStrings.xml")


def test_feedback_has_the_code_the_diagnosis_and_the_next_hint(download):
    page = (download[1] / "feedback/Ann Lee (2).html").read_text(encoding="utf-8")
    assert "return total &lt;= 17" in page and "off by one" in page
    assert f"Hint 2 of {len(load_course().tasks['dealer_must_draw'].hints)}" in page


def test_pages_have_names_that_windows_takes():
    stems = ["_CON", "a_b_", "A_B_ (2)", "_", "王伟"]
    pages = page_names(["CON", "a/b?", "A:B*", "..", "王伟"])
    assert pages == [f"feedback/{stem}.html" for stem in stems]
