"""Whose a file is."""

import re
from dataclasses import replace

import pytest
from hand_ins import COURSE, DEALER, NEW_DECK, VALUE, notebook, written, zipped

from blackjack.classroom import limits
from blackjack.classroom.collecting.downloads import open_downloads
from blackjack.classroom.collecting.hand_in import read_hand_in

TIME = "2026-03-02-08-15-00"
MOODLE = "assignsubmission_file"
SHEETS = {"1": notebook(VALUE), "2": notebook(NEW_DECK, sheet=2)}


def files(paths, around=""):
    """Every notebook is sheet 1, unless its name ends in 2."""
    return {
        around + path: SHEETS["2" if "2.ipynb" in path else "1"] if ".ipynb" in path else b"text"
        for path in paths.split("|")
    }


def downloads_in(*sources, course=COURSE, **options):
    with open_downloads(sources, course, **options) as downloads:
        return downloads


def names_in(*sources, **options):
    found = downloads_in(*sources, **options)
    return sorted(student.name for download in found for student in download.students)


@pytest.fixture
def as_zip(tmp_path):
    return lambda *content: written(tmp_path, {"download.zip": zipped(*content)}) / "download.zip"


CLASSES = [
    ("moodle", f"Eva Král_12_{MOODLE}/sheet.ipynb", "Eva Král"),
    ("moodle", f"Eva Král_12_{MOODLE}_/sheet.ipynb", "Eva Král"),
    ("moodle", f"Eva_12_{MOODLE}_a_1_22222_b.ipynb|Eva_13_{MOODLE}_x.ipynb", "Eva|Eva"),
    ("moodle", f"Účastník_4_{MOODLE}/a.ipynb|Účastník_5_{MOODLE}/a.ipynb", "Účastník 4|Účastník 5"),
    ("moodle", f"Reds_7_{MOODLE}/a.ipynb|Default group_{MOODLE}/a.ipynb", "Default group|Reds"),
    ("moodle", f"Team 1-Eva_1_{MOODLE}/a.ipynb|Team 1-Tom_2_{MOODLE}/a.ipynb", "Eva|Tom"),
    ("moodle", f"Jo-Ann_1_{MOODLE}/a.ipynb|Jo-Li_2_{MOODLE}/a.ipynb", "Jo-Ann|Jo-Li"),
    ("canvas", "kraleva_31_900_sheet.ipynb|kraleva_LATE_31_901_sheet-1.ipynb", "kraleva"),
    ("canvas", "kraleva_31_900_mine.ipynb|wutom_32_text.html|bo_33_link.html", "bo|kraleva|wutom"),
    ("canvas", "anon_Qw1rt_900_a.ipynb|LATE_anon_zX9cv_901_a.ipynb", "anon_Qw1rt|anon_zX9cv"),
    ("blackboard", f"ps1_ek_attempt_{TIME}_sheet.ipynb|ps1_ek_attempt_{TIME}.txt", "ek"),
    ("blackboard", f"p_1_e_k_尝试_{TIME}_x.ipynb|p_1_t_w_尝试_{TIME}_x.ipynb", "e_k|t_w"),
    ("blackboard", f"A_77_attempt_{TIME}_x.ipynb|A_e@x.cz_attempt_{TIME}_x.ipynb", "77|e@x.cz"),
    (
        "brightspace",
        "5-80 - Eva Král - Mar 2, 2026 815 AM/a.ipynb|5-80 - Eva Král - Mar 3, 2026 900 AM/a.ipynb"
        "|6-80 - Tom Wu - Mar 2, 2026 820 AM - my - work.ipynb|index.html",
        "Eva Král|Tom Wu",
    ),
    (
        "teams",
        "Student Work/Submitted files/Eva/Cards/Version 1/a.ipynb"
        "|Student Work/Working files/Eva/Cards/a.ipynb"
        "|Student Work/Working files/Tom/Cards/a.ipynb",
        "Eva|Tom",
    ),
    (
        "teams",
        "Odevzdané/Eva/Karty/Verze 1/a.ipynb|Odevzdané/Eva/Karty/Verze 2/a.ipynb"
        "|Odevzdané/Tom/Karty/Verze 1/a.ipynb|Pracovní/Tom/Karty/a.ipynb",
        "Eva|Tom",
    ),
    (
        "nbgrader",
        "submitted/ek/ps/a.ipynb|submitted/ek/ps/timestamp.txt|submitted/tw/ps/a.ipynb"
        "|source/ps/a.ipynb|autograded/ek/ps/a.ipynb",
        "ek|tw",
    ),
    ("one-student", "Eva Král/sheet.ipynb", "Eva Král"),
    ("one-student", "Eva/exercises/sheet1.ipynb|Eva/exercises/sheet1-Copy1.ipynb", "Eva"),
    ("one-student", "Eva/sheet1.ipynb|Eva/my deck 2.ipynb|Eva/notes.pdf", "Eva"),
    ("files", "Eva.py.html|Tom.py", "Eva|Tom"),
    ("folders", "Eva/a.ipynb|Eva/b.ipynb|Tom/sheet1.ipynb|Bo/photo.png", "Bo|Eva|Tom"),
    ("folders", "Eva/Version 1/sheet1.ipynb|Tom/Version 1/sheet1.ipynb", "Eva|Tom"),
    ("folders", "4A/Eva/a.ipynb|4A/Tom/a.ipynb|4B/Bo/a.ipynb|4B/Cy/a.ipynb", "Bo|Cy|Eva|Tom"),
    ("folders", "Eva_sheet1.ipynb|Eva_sheet2.ipynb|Tom/work_2026_03_02.ipynb", "Eva|Tom"),
    ("files", "Eva Král.ipynb|J. R. Wu.ipynb.json|README.md|roster.csv", "Eva Král|J. R. Wu"),
    ("files", "sheet1/Eva.ipynb|sheet2/Eva - Sheet 2.ipynb|sheet1/Tom.ipynb", "Eva|Tom"),
    ("files", "hw_3_555001_Eva.ipynb|hw_3_555002_Tom.ipynb", "555001_Eva|555002_Tom"),
    ("files", "cs_3_555001_Eva.ipynb|cs_3_555002_Tom.ipynb", "cs_3_555001_Eva|cs_3_555002_Tom"),
    ("files", "cs_3_551_x.ipynb|cs_3_552_x.ipynb", "cs_3_551_x|cs_3_552_x"),
    ("files", "Eva_2026_03_02.ipynb|Tom_2026_03_02.ipynb", "Eva|Tom"),
    ("files", "Reds/Eva.ipynb|Reds/Tom.ipynb|Blues/Bo.ipynb|Blues/Cy.ipynb", "Bo|Cy|Eva|Tom"),
]


@pytest.mark.parametrize("around", ["", "Class 4B/", "downloads/week 1/"])
@pytest.mark.parametrize(("platform", "paths", "names"), CLASSES)
def test_whose_files_they_are(platform, paths, names, around, as_zip, tmp_path):
    content = files(paths, around)
    for source in (as_zip(content), written(tmp_path / "hand-ins", content)):
        (download,) = downloads_in(source)
        assert sorted(student.name for student in download.students) == names.split("|")
        assert download.platform == platform
        listed = [str(file.path) for student in download.students for file in student.files]
        listed += [path for path, why in download.strays + download.hidden]
        assert sorted(listed) == sorted(content)


@pytest.mark.parametrize("folder", ["", "Week 3/", "Cards and loops/"])
def test_files_that_name_nobody_get_a_row_each(folder, as_zip):
    (download,) = downloads_in(as_zip(files("sheet1.ipynb|sheet1 (1).ipynb|Eva.ipynb", folder)))
    assert [bool(student.identity.names) for student in download.students] == [False, False, True]
    assert [note.id for note in download.notes] == ["nameless"]


@pytest.mark.parametrize(("folder", "count"), [("Week 3", 2), ("Part One", 2), ("Card Games", 3)])
def test_a_class_never_becomes_one_student(folder, count, tmp_path):
    paths = "|".join(f"sheet1({n}).ipynb" for n in range(count))
    assert len(names_in(written(tmp_path / folder, files(paths)))) == count


def test_what_the_platforms_tell_of_a_student(as_zip):
    def first(paths):
        return downloads_in(as_zip(files(paths)))[0].students[0]

    canvas = first("kraleva_31_900_a.ipynb|kraleva_LATE_31_901_sheet1.ipynb")
    assert (canvas.number, canvas.identity.numbers[0].is_stable, canvas.late) == ("31", True, True)
    assert canvas.files[1].name == "sheet1.ipynb"
    moodle = first(f"Eva_12_{MOODLE}_a.ipynb")
    assert (moodle.number, moodle.identity.numbers[0].is_stable, moodle.files[0].name) == (
        "12",
        False,
        "a.ipynb",
    )
    assert not first(f"Participant_12_{MOODLE}/a.ipynb").identity.names
    assert first(f"A_ek_attempt_{TIME}_a.ipynb").identity.logins == ("ek",)


def test_on_teams_only_what_was_turned_in_counts(as_zip):
    paths = "Submitted files/Eva/A/Version 1/a.ipynb|Working files/Eva/A/b.ipynb"
    with open_downloads([as_zip(files(paths))], COURSE) as (download,):
        hand_in = read_hand_in(download.students[0], COURSE)
    assert [file.name for file, sheet in hand_in.sheets] == ["a.ipynb"]


@pytest.mark.parametrize("pack", [False, True])
def test_a_folder_of_downloads_is_several_downloads(pack, tmp_path):
    weeks = {
        "first": files(f"Eva_1_{MOODLE}/sheet1.ipynb|Tom_2_{MOODLE}/sheet1.ipynb"),
        "second": files(f"Eva_2_{MOODLE}/sheet2.ipynb|Tom_1_{MOODLE}/sheet2.ipynb"),
    }
    for name, content in weeks.items():
        written(tmp_path, {f"{name}.zip": zipped(content)}) if pack else written(
            tmp_path / name, content
        )
    with open_downloads([tmp_path], COURSE) as downloads:
        found = [
            (student.name, student.number, read_hand_in(student, COURSE).sheets[0][1].sheet)
            for download in downloads
            for student in download.students
        ]
    assert len(downloads) == 2
    assert found == [("Eva", "1", 1), ("Tom", "2", 1), ("Eva", "2", 2), ("Tom", "1", 2)]


def test_a_damaged_download_among_others_is_no_student(tmp_path):
    whole = zipped(files(f"Eva_1_{MOODLE}/sheet1.ipynb"))
    with pytest.raises(ValueError, match="second.zip is damaged"):
        downloads_in(written(tmp_path, {"first.zip": whole, "second.zip": whole[:40]}))


def test_a_folder_of_students_own_zips_is_one_class(tmp_path):
    own = zipped(files("blackjack/exercises/sheet1.ipynb|blackjack/exercises/sheet2.ipynb"))
    assert names_in(written(tmp_path, {"Eva.zip": own, "Tom.zip": own})) == ["Eva", "Tom"]


@pytest.mark.parametrize(
    ("folder", "paths"),
    [
        ("Eva Král", "sheet1.ipynb|sheet2.ipynb"),
        ("Eva Král", "sheet1.ipynb|sheet1 (1).ipynb"),
        ("Eva Král", "exercises/sheet1.ipynb|exercises/sheet2.ipynb|mine.ipynb"),
        ("Eva Král", "Eva_sheet1.ipynb|Eva_sheet2.ipynb"),
        (
            "Eva Král",
            "exercises/sheet1.ipynb|exercises/sheet2.ipynb|start.py|README.md|pyproject.toml"
            "|blackjack/assignment/part1.py|blackjack/cli.py|env/pyvenv.cfg|env/lib/Tom.ipynb",
        ),
        (f"Eva Král_12_{MOODLE}", "a.ipynb|b.ipynb"),
    ],
)
def test_one_students_folder_or_zip(folder, paths, tmp_path):
    assert names_in(written(tmp_path / folder, files(paths))) == ["Eva Král"]
    written(tmp_path, {f"{folder}.zip": zipped(files(paths))})
    assert names_in(tmp_path / f"{folder}.zip") == ["Eva Král"]


def test_single_files_and_several_sources(tmp_path):
    paths = f"Tom.ipynb|Eva_12_{MOODLE}/a.ipynb|x/sheet1.ipynb"
    written(tmp_path, files(paths))
    found = downloads_in(*(tmp_path / path for path in paths.split("|")))
    students = [
        (student.name, bool(student.identity.names)) for each in found for student in each.students
    ]
    assert students == [("Tom", True), ("Eva", True), ("sheet1", False)]


@pytest.mark.parametrize(
    ("name", "code_page", "language"), [("Jiří Černý", "cp852", "cs"), ("王小明", "gbk", "zh")]
)
def test_zips_that_windows_has_made(name, code_page, language, as_zip):
    course = replace(COURSE, language=language)
    source = as_zip(files(f"{name}/sheet1.ipynb"), code_page)
    assert names_in(source, course=course) == names_in(source, code_page=code_page) == [name]
    with pytest.raises(ValueError, match=f"cp437.*--code-page {code_page}"):
        names_in(source)
    from_a_mac = as_zip(files(f"{name}/sheet1.ipynb"), "utf-8")
    assert names_in(from_a_mac) == names_in(from_a_mac, course=course) == [name]


def test_a_code_page_that_was_assumed_is_named(as_zip):
    (download,) = downloads_in(as_zip(files("José/sheet1.ipynb"), "cp437"))
    assert download.students[0].name == "José" and "--code-page" in str(download.notes[0])
    with pytest.raises(ValueError, match="not a code page"):
        downloads_in(as_zip({}), code_page="czech")


@pytest.mark.parametrize("name", ["../a.ipynb", "/a.ipynb", "x\\..\\..\\a.ipynb", "C:\\a.ipynb"])
def test_a_zip_that_escapes_is_refused(name, as_zip):
    with pytest.raises(ValueError, match="leads out of its folder"):
        downloads_in(as_zip({name: notebook(VALUE)}))


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES_IN_ALL"])
def test_too_much_is_refused(limit, as_zip, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(ValueError, match="the limit"):
        downloads_in(as_zip(files("a.ipynb|b.ipynb|c.ipynb")))


def test_folders_of_marks_and_empty_sources(tmp_path):
    written(tmp_path, files("old/.blackjack-marks|old/Bo.html|new/gradebook.sqlite|new/Cy.html"))
    with pytest.raises(ValueError, match="holds no notebooks"):
        downloads_in(tmp_path)
    with pytest.raises(ValueError, match=re.escape("no file or folder")):
        downloads_in(tmp_path / "missing")


def test_a_whole_working_folder_in_a_zip_gives_its_sheets(as_zip, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_IN_FILE", 5000)
    monkeypatch.setattr(limits, "MOST_FILES_IN_OWN_ZIP", 5)
    own = {
        f"kit/{venv}/lib/{n}.py": DEALER * 20 for n in range(20) for venv in (".venv", "my env")
    } | {
        "kit/.venv/pyvenv.cfg": "",
        "kit/my env/pyvenv.cfg": "",
        "kit/blackjack/assignment/part1.py": DEALER,
        "kit/README.md": "Start here",
        "kit/exercises/sheet1.ipynb": notebook(VALUE),
        "kit/exercises/tools.py": "LIMIT = 17",
    }
    with open_downloads([as_zip({f"Eva_1_{MOODLE}/all.zip": zipped(own)})], COURSE) as (download,):
        hand_in = read_hand_in(download.students[0], COURSE)
    ((file, sheet),) = hand_in.sheets
    assert (file.name, sheet.beside) == ("sheet1.ipynb", {"tools.py": b"LIMIT = 17"})
    assert hand_in.problems == []


@pytest.mark.parametrize(
    "copies",
    ["sheet1 (1)", "sheet1 - Copy", "sheet1_final", "my try", "sheet1 (1)|sheet1 (2)|sheet2 (1)"],
)
@pytest.mark.parametrize("around", ["", "blackjack/"])
def test_a_student_s_whole_folder_with_copies_is_one_student(copies, around, tmp_path):
    names = [f"sheet{n}" for n in range(1, 5)] + copies.split("|")
    content = {
        f"{around}exercises/{name}.ipynb": notebook("", sheet=int(name[5] if "sh" in name else 1))
        for name in names
    }
    assert names_in(written(tmp_path / "ann", content)) == ["ann"]


def test_a_class_in_a_folder_called_exercises_stays_a_class(tmp_path):
    paths = "|".join(f"exercises/sheet1 ({n}).ipynb" for n in range(3))
    assert len(names_in(written(tmp_path / "seniors", files(paths)))) == 3


@pytest.mark.parametrize(
    ("sizes", "left_out"),
    [
        ({"a.csv": 700, "b.csv": 250, "tools.py": 200}, ["a.csv"]),
        ({"a.csv": 100, "tools.py": 950}, ["a.csv"]),
        ({"a.csv": 100, "tools.py": 1001}, ["tools.py"]),
        ({"a.csv": 100, "tools.py": 800}, []),
    ],
)
def test_a_file_beside_a_sheet_is_kept_or_named(sizes, left_out, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_BESIDE", 1000)
    content = {name: b"#" * size for name, size in sizes.items()} | files("sheet1.ipynb")
    with open_downloads([written(tmp_path / "Eva", content)], COURSE) as (download,):
        ((file, sheet),) = read_hand_in(download.students[0], COURSE).sheets
    assert [str(note).split()[0] for note in sheet.notes] == left_out
    assert set(sheet.beside) == sizes.keys() - left_out


def test_a_very_large_helper_module_is_no_failed_sheet(tmp_path):
    content = {"tools.py": b"#" * (limits.MOST_CODE + 1)} | files("sheet1.ipynb")
    with open_downloads([written(tmp_path / "Eva", content)], COURSE) as (download,):
        hand_in = read_hand_in(download.students[0], COURSE)
    assert list(hand_in.sheets[0][1].beside) == ["tools.py"] and not hand_in.problems
