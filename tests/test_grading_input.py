"""Whose a file is, which sheet it is, and what a roster says."""

import json
from pathlib import PurePosixPath

import pytest
from grading_helpers import DEALER, IN_DECK, NEW_DECK, VALUE, grade, notebook, zipped

from blackjack.classroom import limits
from blackjack.classroom.collecting.files import File, Unusable
from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.collecting.roster import Person, apply_roster, read_roster
from blackjack.classroom.collecting.students import Student, sort_by_student
from blackjack.classroom.reports.output import page_names
from blackjack.course import material

ATTEMPT = "attempt_2026-01-30-20-30-10"


@pytest.mark.parametrize("around", ["", "Class 4B/", "downloads/week 1/"])
@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("Ann Lee_123_assignsubmission_file/sheet.ipynb", ["Ann Lee"]),
        ("Ann Lee_123_assignsubmission_file_/sheet.ipynb", ["Ann Lee"]),
        ("Ann Lee_123_assignsubmission_file_sheet.ipynb", ["Ann Lee"]),
        ("A_1_assignsubmission_file/x.ipynb|A_2_assignsubmission_file/x.ipynb", ["A", "A"]),
        ("leeann_4711_98765_sheet.ipynb|leeann_LATE_4711_98766_sheet-2.ipynb", ["leeann"]),
        (f"ps1_alee_{ATTEMPT}_sheet.ipynb|ps1_alee_{ATTEMPT}.txt", ["alee"]),
        (f"ps_1_a_lee_{ATTEMPT}_x.ipynb|ps_1_b_lee_{ATTEMPT}_x.ipynb", ["a_lee", "b_lee"]),
        ("Ann Lee/sheet.ipynb", ["Ann Lee"]),
        ("Ann Lee/exercises/sheet1.ipynb|Ann Lee/Untitled.ipynb", ["Ann Lee"]),
        ("Ann Lee.ipynb|J. R. Bo.ipynb.json|README.md|roster.csv", ["Ann Lee", "J. R. Bo"]),
        ("Ann_sheet1.ipynb|Ann_sheet2.ipynb|Bo/work_2026_01_30.ipynb", ["Ann", "Bo"]),
        ("sheet1/Ann.ipynb|sheet2/Ann.ipynb|sheet2/Bo.ipynb", ["Ann", "Bo"]),
    ],
)
def test_whose_files_they_are(around, paths, names):
    files = [File(PurePosixPath(around + path)) for path in paths.split("|")]
    students, strays = sort_by_student(files)
    assert [student.name for student in students] == names
    assert sum(len(student.files) for student in students) + len(strays) == len(files)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("sheet", [1, 2, 3, 4])
def test_a_sheet_is_known_without_metadata_or_text(sheet, encoding):
    saved = json.loads((material.HOME / f"exercises/sheet{sheet}.ipynb").read_bytes())
    cells = [{"source": cell["source"]} for cell in saved["cells"] if "def " in str(cell["source"])]
    assert read_notebook(json.dumps({"cells": cells}).encode(encoding)).sheet == sheet


def test_pasted_helpers_do_not_change_the_sheet():
    helpers = [VALUE, DEALER, "def winner(a, b): pass", "def cards_left(deck): pass"]
    assert read_notebook(notebook(*helpers, NEW_DECK, IN_DECK, sheet=None)).sheet == 2
    assert read_notebook(notebook(*helpers, NEW_DECK, sheet=2)).sheet == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (notebook(VALUE)[:50], "cut short"),
        (b"%PDF-1.7 \xff", "a PDF"),
        (b'{"cells": 3}', "not a notebook"),
        (notebook("print(1)", sheet=None), "without any exercise"),
        (material.notebooks_in("notebooks")[0].read_bytes(), "lesson 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_sheet_has_a_cause(content, cause):
    with pytest.raises(Unusable, match=cause):
        read_notebook(content)


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "x\\..\\..\\a.ipynb", "C:\\a.ipynb"])
def test_a_zip_that_escapes_is_refused(name, tmp_path, capsys):
    assert grade(zipped(tmp_path / "a.zip", {name: notebook(VALUE)}), tmp_path / "out") == 2
    assert "leads out of its folder" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES_IN_ALL"])
def test_too_much_is_refused(limit, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    source = zipped(tmp_path / "a.zip", dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb"], "{}"))
    assert grade(source, tmp_path / "out") == 2
    assert "the limit" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'name\n"Lee, Jr"\nJiří Novák\n',
        '"Lee, Jr"\nJiří Novák',
        "Students\n\nID;NAME\r\n1;Lee, Jr\r\n;\r\n2; Jiří  Novák\r\n",
        'Class 4B,\nFirst name,Surname\n"Lee,",Jr\nJiří,Novák\n',
        "Příjmení\tJméno\nJr\tLee,\nNovák\tJiří\n",
    ],
)
def test_rosters_as_spreadsheets_save_them(text, encoding, tmp_path):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    assert [each.name for each in read_roster(tmp_path / "r.csv")] == ["Lee, Jr", "Jiří Novák"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a,b\n1,2\n", "no column of names"), (b"name\n", "no names"), (b"PK\3\4\0", "CSV UTF-8")],
)
def test_a_bad_roster_is_refused(content, cause, tmp_path):
    (tmp_path / "r.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_a_roster_matches_other_spellings_but_does_not_guess():
    students = [Student(name) for name in ("leeann", "jn7", "BO WU", "liyang", "Guest")]
    names = ["Ann Lee", "Bo Wu", "Bo Wu", "Li Yang", "Yang Li"]
    apply_roster(students, [*map(Person, names), Person("Jiří Novák", ("jn7",))])
    assert [(each.name, " ".join(each.notes)) for each in students] == [
        ("Ann Lee", ""),
        ("Jiří Novák", ""),
        ("BO WU", ""),
        ("liyang", "Not on the roster. Could be Li Yang or Yang Li."),
        ("Guest", "Not on the roster."),
        *((name, "Nothing was handed in.") for name in ("Bo Wu", "Li Yang", "Yang Li")),
    ]


def test_pages_have_names_that_windows_takes():
    stems = ["_CON", "a_b_", "A_B_ (2)", "_", "王伟"]
    pages = page_names(["CON", "a/b?", "A:B*", "..", "王伟"])
    assert pages == [f"feedback/{stem}.html" for stem in stems]
