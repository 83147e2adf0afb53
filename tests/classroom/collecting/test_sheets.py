"""Which sheet a file is, and what a roster says."""

import errno
import html
import json
from dataclasses import replace
from pathlib import PurePosixPath

import openpyxl
import pytest
from hand_ins import COURSE, DEALER, IN_DECK, NEW_DECK, VALUE, notebook

from blackjack.classroom.collecting import notebook as notebooks
from blackjack.classroom.collecting import tables
from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.notebook import read_notebook
from blackjack.classroom.collecting.notes import MachineFault, Unusable
from blackjack.classroom.collecting.roster import read_roster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("sheet", [1, 2, 3, 4])
def test_a_sheet_is_known_without_metadata_or_text(sheet, encoding):
    saved = json.loads((COURSE.folder / f"exercises/sheet{sheet}.ipynb").read_bytes())
    cells = [{"source": cell["source"]} for cell in saved["cells"] if "def " in str(cell["source"])]
    assert read_notebook(json.dumps({"cells": cells}).encode(encoding), COURSE).sheet == sheet
    script = "\n\n".join("".join(cell["source"]) for cell in cells).encode(encoding)
    assert read_notebook(script, COURSE, "work.py").sheet == sheet


def test_pasted_helpers_do_not_change_the_sheet():
    helpers = [VALUE, DEALER, "def winner(a, b): pass", "def cards_left(deck): pass"]
    assert read_notebook(notebook(*helpers, NEW_DECK, IN_DECK, sheet=None), COURSE).sheet == 2
    assert read_notebook(notebook(*helpers, NEW_DECK, sheet=2), COURSE).sheet == 2


def test_the_format_is_stated_or_follows_from_a_later_task():
    course = replace(
        COURSE, known=COURSE.known | {"winner": replace(COURSE.known["winner"], since=2)}
    )
    later = "def winner(a, b): pass"
    assert read_notebook(notebook(VALUE, format=2), course).format == 2
    assert read_notebook(notebook(VALUE, later), course).format == 1
    assert read_notebook(notebook(VALUE, sheet=None), course).format == 1
    assert read_notebook(notebook(VALUE, later, sheet=None), course).format == 2


def test_the_language_is_the_one_that_the_kernel_spoke(monkeypatch):
    monkeypatch.setattr(notebooks, "languages", lambda: ["cs", "en", "zh"])
    sheets = [
        notebook(VALUE),
        notebook(VALUE, language="cs"),
        notebook('set_language("zh")', VALUE, language="cs"),
        notebook(VALUE, language=["nonsense"]),
    ]
    assert [read_notebook(each, COURSE).language for each in sheets] == ["en", "cs", "zh", "en"]


def test_the_hints_that_were_seen():
    new = {"data": {"text/html": '<div data-blackjack-hint="winner:2">Nápověda</div>'}}
    old = {"text": "Hint 1 of 3 for winner: a\nHint 3 of 3 for card_value: b"}
    sheet = notebook({"source": VALUE, "outputs": [new, old]})
    assert read_notebook(sheet, COURSE).hints_seen == {"winner": 2, "card_value": 3}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (notebook(VALUE)[:50], "damaged"),
        (b"%PDF-1.7 \xff", "other-kind"),
        (b'{"cells": 3}', "not-a-notebook"),
        (notebook("print(1)", sheet=None), "no-exercise"),
        (notebook({"cell_type": "markdown", "source": "# Lesson 1"}, VALUE, sheet=None), "lesson"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_sheet_has_a_cause(content, cause):
    with pytest.raises(Unusable, match="^work.ipynb ") as caught:
        read_notebook(content, COURSE, "work.ipynb")
    assert caught.value.note.id == cause


@pytest.mark.parametrize("path", sorted((COURSE.folder / "notebooks").glob("[0-9]*.ipynb")))
def test_a_lesson_is_known_in_any_language(path):
    saved = json.loads(path.read_bytes())
    for cell in saved["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = "课"
    with pytest.raises(Unusable) as caught:
        read_notebook(json.dumps(saved).encode(), COURSE)
    assert caught.value.note.id == "lesson"


def test_a_file_that_the_system_cannot_read_is_not_the_students_fault():
    def fail():
        raise OSError(errno.EIO, "Input/output error")

    with pytest.raises(MachineFault, match="a.ipynb could not be read"):
        File(PurePosixPath("a.ipynb"), 1, fail).read()


@pytest.fixture
def roster(tmp_path):
    def read(content, *options):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", *options)

    return read


def names(roster):
    return [person.name for person in roster.people.values()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize(
    "text",
    [
        'name\n"Lee, Jr"\nJiří Novák\n',
        '"Lee, Jr"\nJiří Novák',
        "Lee, Jr\n\nJiří Novák\n",
        "Lee, Jr;\r\nJiří Novák;\r\n",
        "Students\n\nID;NAME\r\n1;Lee, Jr\r\n;\r\n2; Jiří  Novák\r\n",
        'Class 4B,\nFirst name,Surname\n"Lee,",Jr\nJiří,Novák\n',
        "Příjmení\tJméno\nJr\tLee,\nNovák\tJiří\n",
    ],
)
def test_rosters_as_spreadsheets_save_them(text, encoding, roster):
    read = roster(text.encode(encoding))
    assert names(read) == ["Lee, Jr", "Jiří Novák"]
    assert [note.id for note in read.notes] == ["code-page"] * (encoding == "cp1250")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Begoña Muñoz", "cp1252"), ("张三", "gbk"), ("Иван Петров", "cp1251")]
)
def test_the_computers_own_code_page_comes_first(name, encoding, roster, monkeypatch):
    content = f"name\n{name}\n".encode(encoding)
    assert names(roster(content, "en", encoding)) == [name]
    monkeypatch.setattr(tables.locale, "getencoding", lambda: encoding)
    assert names(roster(content)) == names(roster(f"name\n{name}\n")) == [name]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Made in March"])
    for row in (["4B"], [], ["ID", "Příjmení", "Jméno"], [20260001, "Novák", "Jiří"]):
        (book["Class"] if "Class" in book else book.create_sheet("Class")).append(row)
    book.save(tmp_path / "r.xlsx")
    read = read_roster(tmp_path / "r.xlsx")
    assert [(p.name, p.logins, n) for n, p in read.people.items()] == [
        ("Jiří Novák", ("20260001",), 3)
    ]
    assert read.heading == 2


@pytest.mark.parametrize(
    ("heading", "identifier"),
    [
        ("Identifier,Full name,Grade", "Participant 11"),
        ("Identifikátor,Celý název,Známka", "Účastník11"),
        ("ID,Vollständiger Name,Bewertung", "Teilnehmer/in11"),
        ("Identifiant,Nom complet,Note,a,b,c,d", "Participant 11"),
        ("标识符,名称,成绩", "参与人11"),
    ],
)
def test_moodles_worksheet_in_any_language(heading, identifier, roster):
    read = roster(f'{heading}\n{identifier},Eva Král," 3\n"\n')
    assert (read.platform, read.people[1].number, names(read)) == ("moodle", "11", ["Eva Král"])
    assert read.rows[1] == [identifier, "Eva Král", " 3\n"]


def test_moodles_blind_worksheet(roster):
    (person,) = roster("Identifier,Status,Grade\nParticipant 11,Sent,\n").people.values()
    assert (person.names, person.number) == ((), "11")


def test_canvas_export(roster):
    read = roster(
        "Student,ID,SIS Login ID,Section,Sheet 1 (77)\n,,,,Manual Posting\n"
        '    Points Possible,,,,8\n"Král, Eva",31,ek@x.cz,A,\n"Student, Test",99,ab12,A,\n'
    )
    assert [(p.name, p.number, n) for n, p in read.people.items()] == [("Král, Eva", "31", 3)]
    assert (read.platform, read.rows[2][0]) == ("canvas", "    Points Possible")


def test_a_line_added_to_a_platform_s_file_is_no_student(roster):
    heading = "Identifier,Full name,Grade,Maximum Grade"
    read = roster(f"{heading}\nParticipant 11,Eva Král,,8\nTom Wu,,,\nTotal,,0,8")
    assert (read.platform, names(read)) == ("moodle", ["Eva Král"])
    assert str(read.notes[0]).endswith("not taken for students: Tom Wu")


@pytest.mark.parametrize(
    "text",
    [
        "Full name,Identifier,Grade,Maximum Grade\nEva Král,Participant 11,,8",
        "Section,Student,ID,Sheet 1 (7)\nA,Eva Král,31,",
    ],
)
def test_a_platform_s_file_with_moved_columns_says_that_nothing_goes_back(text, roster):
    read = roster(text)
    assert (read.platform, names(read)) == ("", ["Eva Král"])
    assert [note.id for note in read.notes] == ["changed-columns"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a,b\n1,2\n", "no column of names"),
        (b"Eva;Kral\nTom;Wu\n", "no column of names"),
        (b"Eva Kral, Tom Wu\n", "no column of names"),
        (b"Eva Kral,absent\nTom Wu,\n", "no column of names"),
        (b"Kids\nEva Kral\nTom Wu\n", 'Is "Kids"'),
        (b"Our class\nEva Kral\nTom Wu\n", 'Is "Our class"'),
        (b"Student List\nEva Kral\nTom Wu\n", 'Is "Student List"'),
        (b"Computing 4B\nEva Kral\nTom Wu\n", 'Is "Computing 4B"'),
        (b"Eva Kral\nTom Wu\nBo Ray\nEnd of list\n", 'Is "End of list"'),
        ("班级名单\n李娜\n张三\n".encode(), 'Is "班级名单"'),
        (b"name\n", "no names"),
        (b"", "no names"),
        (b"PK\3\4\0", "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0\0\0\0", "CSV UTF-8"),
    ],
)
def test_a_bad_roster_is_refused(content, cause, roster):
    with pytest.raises(ValueError, match=cause):
        roster(content)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Learner\nAnn Lee\nBo Ray", ""),
        ("Pupil\nAnn Lee\nBo Ray", ""),
        ("1. Ann Lee\n2. Bo Ray", ""),
        ("1) Ann Lee\n10 Bo Ray", ""),
        ("name\n- Ann Lee\n• Bo Ray", ""),
        ("Ann Lee\nBo Ray\nTotal: 2 students", "Total: 2 students"),
        ("Ann Lee\nBo Ray\n2 students", "2 students"),
        ("Class 4A\nAnn Lee\nClass 4B\nBo Ray", "Class 4A; Class 4B"),
        ("Teacher: Cy Wu\nAnn Lee\nBo Ray", "Teacher: Cy Wu"),
        ("name,points\nAnn Lee,1\nBo Ray,2\nTotal,3", "Total 3"),
        ("ID;Jméno;Příjmení\n1;Ann;Lee\n2;Bo;Ray\nCelkem;2;", "Celkem 2"),
        ("name,x\nAnn Lee,1\nBo Ray,2\nPrinted 2026-03-02,", "Printed 2026-03-02"),
        ("name,login,group\nAnn Lee,al,A\nBo Ray,br,A\nAnn Lee,al,B", ""),
    ],
)
def test_a_roster_invents_nobody(text, left_out, roster):
    read = roster(text)
    assert names(read) == ["Ann Lee", "Bo Ray"]
    assert [str(note).partition("students: ")[2] for note in read.notes] == [left_out] * bool(
        left_out
    )


def test_a_name_that_is_also_a_word_of_rosters_stays_a_student(roster):
    assert names(roster("Novák,Jan\nŽák,Petr\nSum,Amy")) == ["Novák, Jan", "Žák, Petr", "Sum, Amy"]


def test_a_workbook_with_two_classes_says_which_was_read(tmp_path):
    book = openpyxl.Workbook()
    for tab, name in ((book.active, "Ann Lee"), (book.create_sheet("4B"), "Bo Ray")):
        tab.append(["name"])
        tab.append([name])
    book.save(tmp_path / "r.xlsx")
    assert 'only the tab "Sheet"' in str(read_roster(tmp_path / "r.xlsx").notes[0])


@pytest.mark.parametrize("name", ["sheet1.py.html", "sheet1.py (1).htm", "Sheet1.PY.txt"])
def test_a_script_that_a_browser_has_renamed(name):
    assert read_notebook(DEALER.encode(), COURSE, name).cells == [DEALER]


def test_a_script_or_a_notebook_that_a_browser_has_put_into_a_page():
    for name, text in (("a.py.html", DEALER), ("a.ipynb.html", notebook(DEALER).decode())):
        page = f'<html><head></head><body><pre style="x">{html.escape(text)}</pre></body></html>'
        assert read_notebook(page.encode(), COURSE, name).cells == [DEALER]
