"""One row for each student over the term, and no namesakes merged on a guess."""

import pytest
from grading_helpers import (
    DEALER,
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
    type_in,
    zipped,
)

pytestmark = pytest.mark.usefixtures("quick_checks")

ONE, TWO = notebook(VALUE), notebook(VALUE, DEALER)
DECK, DECKS = notebook(NEW_DECK, sheet=2), notebook(NEW_DECK, IN_DECK, sheet=2)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "marks"


@pytest.fixture
def mark(tmp_path, out):
    def mark(students, *options):
        assert grade(moodle(tmp_path / "download.zip", students), out, *options) == 0
        return column(out)

    return mark


def worksheet(path, *people):
    rows = [[f"Participant {n}", name, mail, "", "10"] for n, name, mail in people]
    heading = ["Identifier", "Full name", "Email address", "Grade", "Maximum Grade"]
    return "--roster", save_table(path / "worksheet.csv", [heading, *rows])


def test_late_work_is_added_and_takes_nothing_away(mark, out, tmp_path):
    roster = "--roster", save_table(tmp_path / "class.csv", [["name"], ["Ida"], ["Ota"], ["Uma"]])
    assert mark({"Ida_1": TWO, "Ota_2": ONE}, *roster) == {"Ida": "2", "Ota": "1", "Uma": "0"}
    before = page(out, "Ida")
    assert column(out, "note")["Uma"] == "Nothing was handed in."
    assert mark({"Uma_3": ONE}, *roster) == {"Ida": "2", "Ota": "1", "Uma": "1"}
    assert page(out, "Ida") == before
    assert set(column(out, "note").values()) == {""}


def test_the_better_version_counts_whichever_came_first(mark, out):
    mark({"Ida_1": ONE, "Ota_2": TWO, "Uma_3": ONE})
    assert mark({"Ida_1": TWO, "Ota_2": ONE, "Uma_3": ONE}) == {"Ida": "2", "Ota": "2", "Uma": "1"}
    assert ["2 times" in note for note in column(out, "note").values()] == [True, True, False]


def test_new_numbers_and_other_spellings_keep_the_row(mark, out):
    mark({"Ida Král_1": ONE, "Ota Lev_2": TWO})
    assert mark({"Kral Ida_2": DECKS, "Ota Lev_1": DECK}) == {"Ida Král": "3", "Ota Lev": "3"}
    ida = gradebook(out)["Ida Král"]
    assert (ida["sheet 1"], ida["sheet 2"], ida["percent"]) == ("1", "2", "23.1")


def test_several_downloads_at_once(tmp_path, out, capsys):
    first = moodle(tmp_path / "a.zip", {"Ida_1": ONE, "Ota_2": TWO})
    second = moodle(tmp_path / "b.zip", {"Ida_7": DECK})
    assert grade(first, out, second) == 0
    assert column(out) == {"Ida": "2", "Ota": "2"}
    said = capsys.readouterr().out
    assert "a.zip is read as: Moodle. Students: 2." in said
    assert "Sheet 2 is missing (1): Ota" in said


def test_the_teacher_settles_namesakes_once(mark, out):
    mark({"Ida_1": ONE, "Ida_2": TWO})
    second = {"Ida_2": DECK, "Ida_3": DECKS}
    assert mark(second) == {"Ida (1)": "1", "Ida (2)": "2", "Ida (2b)": "1", "Ida (3)": "2"}
    assert "Ida (1); Ida (2)" in column(out, "note")["Ida (3)"]
    type_in(out / "grades.xlsx", "Ida (2b)", {"same as": "Ida (1)"})
    type_in(out / "grades.xlsx", "Ida (3)", {"same as": "ida (2)", "comment": "Neat."})
    assert report(out) == 0
    assert column(out) == mark(second) == {"Ida (1)": "2", "Ida (2)": "4"}
    assert "Neat." in page(out, "Ida (2)")
    assert len(list((out / "feedback").iterdir())) == 2


def test_addresses_tell_namesakes_apart(mark, tmp_path):
    first = worksheet(tmp_path, (1, "Ida", "a@x.cz"), (2, "Ida", "b@x.cz"))
    assert mark({"Ida_2": TWO}, *first) == {"Ida (2)": "2", "Ida (1)": "0"}
    second = worksheet(tmp_path, (2, "Ida", "a@x.cz"), (1, "Ida", "b@x.cz"))
    assert mark({"Ida_2": DECK, "Ida_1": DECKS}, *second) == {"Ida (1)": "1", "Ida (2)": "4"}


def test_a_late_namesake_is_no_resubmission(mark, out):
    mark({"Ida_1": ONE, "Ota_2": ONE})
    assert mark({"Ida_3": TWO}) == {"Ida": "1", "Ida (3)": "2", "Ota": "1"}
    type_in(out / "grades.csv", "Ida (3)", {"same as": "nobody"})
    report(out)
    assert column(out, "note")["Ida (3)"] == ""


def test_a_second_assignment_for_the_same_sheet_keeps_the_rows(mark):
    mark({"Ida_1": ONE, "Ota_2": ONE})
    assert mark({"Ida_8": TWO, "Ota_9": ONE}) == {"Ida": "2", "Ota": "1"}


def test_one_of_two_namesakes_on_the_roster_is_not_guessed(mark, tmp_path):
    roster = "--roster", save_table(tmp_path / "class.csv", [["name"], ["Ida"], ["Ida"]])
    assert sorted(mark({"Ida_1": TWO}, *roster).values()) == ["0", "2"]
    assert sorted(mark({"Ida_5": DECK}, *roster).values()) == ["0", "1", "2"]


def test_canvas_ids_tell_namesakes_apart_and_the_roster_names_them(tmp_path, out):
    files = {
        "levota_71_901_a.ipynb": ONE,
        "levota_72_902_a.ipynb": TWO,
        "kralida_73_903_a.ipynb": ONE,
    }
    grade(zipped(tmp_path / "a.zip", files), out)
    roster = save_table(tmp_path / "class.csv", [["name"], ["Ida Král"]])
    files = {"levota_LATE_72_912_a.ipynb": DECK, "kralida_73_913_a.ipynb": DECK}
    grade(zipped(tmp_path / "b.zip", files), out, "--roster", roster)
    assert column(out) == {"Ida Král": "2", "levota (71)": "1", "levota (72)": "3"}
    assert "Handed in late." in column(out, "note")["levota (72)"]


def test_a_roster_matches_other_spellings_but_does_not_guess(tmp_path, out):
    names = [["Ann Lee", ""], ["Li Yang", ""], ["Yang Li", ""], ["Jiří Novák", "jn7"]]
    roster = save_table(tmp_path / "class.csv", [["name", "login"], *names])
    files = {f"{name}/sheet1.ipynb": ONE for name in ("leeann", "jn7", "liyang", "Guest")}
    for _ in range(2):
        grade(zipped(tmp_path / "a.zip", files), out, "--roster", roster)
        found = {name for name, total in column(out).items() if total == "1"}
        assert found == {"Ann Lee", "Jiří Novák", "liyang", "Guest"}
        assert set(column(out)) - found == {"Li Yang", "Yang Li"}
    assert column(out, "note")["Guest"] == "Not on the roster."


def test_blind_numbers_of_two_assignments_are_not_one_student(mark):
    mark({"Participant_1": ONE, "Participant_2": ONE})
    assert len(mark({"Participant_1": DECK, "Participant_2": DECK})) == 4
    assert mark({"Ida_1": ONE, "Ota_2": ONE}).keys() >= {"Ida", "Ota"}
    assert len(mark({"Participant_1": DECK, "Participant_2": DECK})) == 4


def test_files_without_a_name_are_not_merged_by_their_name(tmp_path, out):
    for sheets in ((ONE, TWO), (ONE, TWO), (DECK, DECKS)):
        files = dict(zip(("Week/work.ipynb", "Week/work(1).ipynb"), sheets, strict=True))
        grade(
            zipped(
                tmp_path / "a.zip", {k.replace("work", "Untitled"): v for k, v in files.items()}
            ),
            out,
        )
    assert sorted(column(out).values()) == ["1", "1", "2", "2"]


def test_a_group_s_work_counts_for_its_members(mark, tmp_path):
    rows = [["Identifier", "Full name", "Group", "Grade", "Maximum Grade"]]
    rows += [[f"Participant {n}", name, "Red", "", "8"] for n, name in enumerate(("Ida", "Ota"))]
    roster = save_table(tmp_path / "worksheet.csv", rows)
    assert mark({"Red_7": TWO}, "--roster", roster) == {"Ida": "2", "Ota": "2"}


def test_a_good_file_takes_the_note_about_a_damaged_one_away(mark, out):
    mark({"Ida_1": b"{", "Ota_2": ONE})
    assert "damaged" in column(out, "note")["Ida"]
    mark({"Ida_1": ONE})
    assert column(out, "note")["Ida"] == ""


def test_a_nameless_file_that_comes_back_under_a_name_raises_the_question(tmp_path, capsys):
    out, file = tmp_path / "marks", tmp_path / "sheet1.ipynb"
    file.write_bytes(notebook(VALUE))
    grade(file, out)
    file = file.rename(tmp_path / "Ida Lev.ipynb")
    grade(file, out)
    assert "May have two rows" in capsys.readouterr().out
    assert "the same student as: Ida Lev." in column(out, "note")["sheet1"]
    type_in(out / "grades.csv", "sheet1", {"same as": "nobody"})
    grade(file, out)
    assert "the same student" not in column(out, "note")["sheet1"]
    type_in(out / "grades.csv", "sheet1", {"same as": "Ida Lev"})
    report(out)
    assert column(out) == {"Ida Lev": "1"}
    assert column(out, "note") == {"Ida Lev": ""}


def test_a_known_address_under_a_new_name_raises_the_question(tmp_path):
    out, roster = tmp_path / "marks", tmp_path / "class.csv"
    for number, name, work in (
        (11, "Ida Lev", notebook(VALUE)),
        (21, "Ida Rys", notebook(NEW_DECK, sheet=2)),
    ):
        save_table(roster, [["name", "email"], [name, "ida@example.org"]])
        grade(moodle(tmp_path / "a.zip", {f"{name}_{number}": work}), out, "--roster", roster)
    assert "the same student as: Ida Lev." in column(out, "note")["Ida Rys"]
    type_in(out / "grades.csv", "Ida Rys", {"same as": "Ida Lev"})
    report(out, "--roster", roster)
    assert column(out) == {"Ida Lev": "2"}


def test_a_roster_of_addresses_alone_renames_nobody(tmp_path):
    out = tmp_path / "marks"
    roster = save_table(tmp_path / "class.csv", [["name", "email"], ["Ida Lev", "il@example.org"]])
    grade(moodle(tmp_path / "a.zip", {"Ida Lev_11": notebook(VALUE)}), out, "--roster", roster)
    report(out, "--roster", save_table(roster, [["email"], ["il@example.org"]]))
    assert column(out) == {"Ida Lev": "1"}


@pytest.mark.parametrize("heading", ["Username", "Email"])
@pytest.mark.parametrize("roster_first", [True, False])
def test_a_login_that_is_an_address_finds_its_row(heading, roster_first, tmp_path, out):
    people = [["Name", heading], ["Ida Lev", "il@a.org"], ["Ivo Lom", "il@b.org"]]
    roster = "--roster", save_table(tmp_path / "class.csv", people)
    files = {"Sheet 1_il@b.org_attempt_2026-03-02-08-15-00_a.ipynb": ONE}
    grade(zipped(tmp_path / "a.zip", files), out, *roster * roster_first)
    report(out, *roster)
    assert column(out) == {"Ida Lev": "0", "Ivo Lom": "1"}


@pytest.mark.parametrize("names", [("Ann Lee", "al7"), ("leeann", "al7")])
def test_a_roster_shows_that_two_rows_are_one_person(names, tmp_path, out, capsys):
    for name, work in zip(names, (ONE, DECK), strict=True):
        grade(zipped(tmp_path / "a.zip", {f"{name}/sheet.ipynb": work}), out)
    roster = "--roster", save_table(tmp_path / "c.csv", [["name", "login"], ["Ann Lee", "al7"]])
    report(out, *roster)
    (asked,) = [name for name, note in column(out, "note").items() if '"same as"' in note]
    assert len(column(out)) == 2 and "same as" in capsys.readouterr().out
    type_in(out / "grades.csv", asked, {"same as": "nobody"})
    report(out, *roster)
    assert "same as" not in column(out, "note")[asked]
