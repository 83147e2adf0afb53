"""Points that only a teacher can give."""

import json
import re

import nbformat
import pytest
from course_helpers import contents, new_course
from grading_helpers import (
    DEALER,
    VALUE,
    column,
    grade,
    gradebook,
    moodle,
    notebook,
    page,
    report,
    type_in,
)
from marking_by_hand import ITEMS, answered, blank_sheet, course_with_question, place_to_write

from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import open_record
from blackjack.classroom.marking_server import MarkingServer
from blackjack.classroom.reports.marking_page import answer_page
from blackjack.classroom.term import MarkingJob
from blackjack.cli import main
from blackjack.course.folder import load_course


@pytest.fixture
def marked(tmp_path, quick_checks):
    course, out = course_with_question(tmp_path / "mine"), tmp_path / "marks"
    sheets = {"Ida_1": answered(blank_sheet(course), "A picture."), "Ota_2": b""}
    assert grade(moodle(tmp_path / "a.zip", sheets), out, "--course", course) == 0
    return out, "--course", course


def test_a_total_waits_for_every_item(marked, capsys):
    out, shown = marked[0], ("tidy", "why", "sheet 1", "total", "percent", "grade")
    type_in(out / "grades.xlsx", "Ida", {"tidy": 0})
    report(*marked)
    assert "by hand: 1 (why: 1)" in capsys.readouterr().out
    ida, ota = gradebook(out).values()
    assert [ida[each] for each in shown] == ["0", "", "unfinished", "unfinished", "", ""]
    assert [ota[each] for each in shown] == ["", "", "0", "0", "0", "fail"]
    assert "unfinished, 1 of 12 so far" in page(out, "Ida")
    type_in(out / "grades.csv", "Ida", {"why": "2", "tidy": "1,5", "comment why": "<True>"})
    report(*marked)
    assert [gradebook(out)["Ida"][each] for each in shown] == [
        "1.5",
        "2",
        "4.5",
        "4.5",
        "37.5",
        "pass",
    ]
    assert "gives 2 of 2 for why" in page(out, "Ida") and "&lt;True&gt;" in page(out, "Ida")
    assert "by hand" not in capsys.readouterr().out


def test_marks_that_were_given_out_of_other_points_are_named(marked, capsys):
    out, flag, course = marked
    type_in(out / "grades.csv", "Ida", {"tidy": 2, "why": 1})
    report(*marked)
    (course / "course.toml").write_text(ITEMS.replace("2 }", "4 }", 1), encoding="utf-8")
    report(*marked)
    assert re.findall('under "(.*)" stays as it is.*: Ida', capsys.readouterr().out) == ["tidy"]


def test_the_marking_page_brings_no_old_points_back(marked):
    out, flag, course = marked
    with MarkingServer(MarkingJob(out), load_course(course)) as server:
        (course / "course.toml").write_text(f"[points]\ncard_value = 5{ITEMS}", encoding="utf-8")
        report(*marked)
        server.agree_with_files(write_news=True)
    assert column(out, "card_value")["Ida"] == "5"


def test_a_sample_game_stands_beside_a_program(tmp_path):
    course = new_course(tmp_path / "mine", '[by_hand]\nkind = { task = "wants_card" }')
    work = notebook("def wants_card():\n    return input('<Card?>') == 'y'")
    grade(moodle(tmp_path / "a.zip", {"Ida_1": work}), out := tmp_path / "out", "--course", course)
    with open_record(out, print, print) as record:
        book = Gradebook(record, load_course(course))
        shown = answer_page(book, record, "kind", book.rows[0], False, nonce="", problem="")
    assert "&lt;Card?&gt;<kbd>t</kbd>" in shown


def test_typed_points_of_the_sheet_need_no_item(marked):
    type_in(marked[0] / "grades.csv", "Ida", {"sheet 1": "6"})
    report(*marked)
    assert column(marked[0], "percent")["Ida"] == "50"


def test_new_words_after_the_marking_are_pointed_out(marked, tmp_path, capsys):
    out, *options = marked
    type_in(out / "grades.csv", "Ida", {"why": "0"})
    again = {"Ida_1": answered(blank_sheet(options[1]), "It is a face card.")}
    grade(moodle(tmp_path / "b.zip", again), out, *options)
    assert "Look again" in capsys.readouterr().out
    assert 'You marked "why" before' in column(out, "note")["Ida"]
    assert column(out, "why")["Ida"] == "0"


def test_the_rubric_leaves_one_point_to_the_check_and_eight_open(tmp_path, quick_checks):
    course, out = tmp_path / "mine", tmp_path / "marks"
    main(["handout", str(course), "--teacher", "--parts", "3"])
    assert not load_course(course).hand_items
    settings = (course / "course.toml").read_text(encoding="utf-8")
    uncommented = re.sub(r'(?m)^# (?=".*my_blackjack)', "", settings)
    (course / "course.toml").write_text(uncommented, encoding="utf-8")
    sheets = {
        "Ida_1": notebook("def my_blackjack(): ...", sheet=3, format=2),
        "Old_2": notebook("def cards_left(deck): ...", sheet=3, format=1),
    }
    grade(moodle(tmp_path / "a.zip", sheets), out, "--course", course)
    assert [item.points for item in load_course(course).hand_items.values()] == [2] * 4
    assert column(out, "my_blackjack") == {"Ida": "1", "Old": ""}
    assert column(out) == {"Ida": "unfinished", "Old": "1"}


def test_an_item_that_is_added_later_says_whose_totals_it_opens(tmp_path, quick_checks, capsys):
    out = tmp_path / "marks"
    grade(moodle(tmp_path / "a.zip", {"Ida_1": notebook(VALUE, DEALER)}), out)
    report(out, "--course", new_course(tmp_path / "mine", "[by_hand]\ntalk = { sheet = 1 }"))
    assert "total 2 → unfinished" in capsys.readouterr().out


@pytest.mark.parametrize(("language", "invitation"), [("en", "Double-click"), ("cs", "Poklepej")])
def test_students_get_a_place_to_write_and_not_the_answer(language, invitation, tmp_path):
    course = course_with_question(tmp_path / "mine", f'language = "{language}"', tags=())
    sheet = blank_sheet(course)
    nbformat.validate(sheet)
    place = sheet.cells.index(place_to_write(sheet))
    assert sheet.cells[place - 1].source == "## Why does a Jack count 10?"
    assert invitation in sheet.cells[place].source and "a face card." not in str(sheet)
    assert list(load_course(course).hand_items) == ["Why does a Jack count 10?"]
    read = read_notebook(answered(sheet, "So."), load_course(course))
    assert list(read.written.values()) == ["So."]


def test_nbgrader_gets_a_cell_to_mark_by_hand(tmp_path):
    course = str(course_with_question(tmp_path / "mine"))
    main(
        [
            "handout",
            str(tmp_path / "nb"),
            "--format",
            "nbgrader",
            "--parts",
            "1",
            "--course",
            course,
        ]
    )
    source = contents(tmp_path / "nb")["source/sheet1/sheet1.ipynb"]
    marks = place_to_write(nbformat.reads(source.decode(), 4)).metadata.nbgrader
    assert (marks.grade, marks.solution, marks.points) == (True, True, 2)


def in_a_new_cell(cells, place):
    cells.insert(place + 1, {"cell_type": "markdown", "source": "Mine.", "id": "new"})


def in_place_of_it(cells, place):
    cells[place] = {"cell_type": "code", "source": "Mine.", "id": "new"}


def under_the_question(cells, place):
    cells[place - 1]["source"] += "\nMine."


def in_colab(cells, place):
    cells[place]["source"] = "Mine."
    for cell in cells:
        del cell["id"]


@pytest.mark.parametrize("write", [in_a_new_cell, in_place_of_it, under_the_question, in_colab])
def test_words_are_found_where_students_put_them(write, tmp_path):
    course = course_with_question(tmp_path)
    sheet = blank_sheet(course)
    write(sheet.cells, sheet.cells.index(place_to_write(sheet)))
    read = read_notebook(json.dumps(sheet).encode(), load_course(course))
    assert list(read.written.values()) == ["Mine."]


@pytest.mark.parametrize(("question", "minor"), [("Why?", 4), ("", 5)])
def test_a_question_without_an_id_or_in_the_cell_above(question, minor, tmp_path):
    course = course_with_question(tmp_path, question=question, minor=minor)
    read = read_notebook(answered(blank_sheet(course), "Mine."), load_course(course))
    assert list(read.written.values()) == ["Mine."]
    assert load_course(course).hand_items["why"].question.text
