"""Translated notebooks, a course's own catalogue, and the tool that keeps catalogues in step."""

import ast
import json
import re
from dataclasses import replace

import nbformat
import polib
import pytest
from course_helpers import add_task, answer, code_of, contents, edit, new_course, run_python

import blackjack
from blackjack import words
from blackjack.classroom.handout.notebooks import student_notebooks
from blackjack.classroom.handout.package import student_catalogue
from blackjack.classroom.handout.phrases import Phrases
from blackjack.classroom.lab_folder import prepare
from blackjack.cli import main
from blackjack.course import material
from blackjack.course.folder import load_course
from tools import catalogues, messages

GERMAN = {
    ("code", "red"): "rot",
    ("code", "Red? (y/n) "): 'Ist es "rot"? (j/n) ',
    ("code", "total"): "Summe",
    ("typed answer", "y"): "j",
    ("announcement", "Tie"): "Remis",
    ("comment", "Don't guess"): "Nicht raten",
    ("", "Type `red` or `y`, not `total`."): "Tippe `red` oder `y`, nicht `total`.",
    ("", 'Compare `x == "red" or "Y"`.'): 'Vergleiche `x == "red" or "Y"`.',
}


def german(code=""):
    return Phrases(lambda *key: GERMAN.get(key), ["winner"], code)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    words.set_language("en")
    load_course()


@pytest.mark.parametrize(
    ("english", "translated"),
    [
        ('input("Red? (y/n) ") == "y"', 'input("Ist es \\"rot\\"? (j/n) ") == "j"'),
        ("red = 'red'  # Don't guess", "red = 'rot'  # Nicht raten"),
        ('# print("Tie")\n### END SOLUTION', '# print("Remis")\n### END SOLUTION'),
        ('f("tie", "part1", "keep_one", "winner", "K♥", "#")', None),
        ('x == "red" or x == "pink"', None),  # half a translation would change what it does
    ],
)
def test_code_has_its_texts_and_comments_translated(english, translated):
    assert german().code(english) == (translated or english)


def test_code_in_prose_follows_the_notebooks_code():
    phrases = german('total = f("red", "total")')
    english = [key[1] for key in GERMAN if not key[0]] + [
        "My own `y`.",
        '```python\n"red"\n\n1\n```',
    ]
    assert phrases.markdown("\n\n".join(english)).split("\n\n", 3) == [
        "Tippe `rot` oder `j`, nicht `total`.",
        'Vergleiche `x == "rot" or "J"`.',
        "My own `y`.",
        '```python\n"rot"\n\n1\n```',
    ]
    assert phrases.missing == ["My own `y`."]


@pytest.fixture(scope="module")
def marked_catalogue():
    """A whole catalogue whose translations are the English with a mark at the end."""
    catalogue = catalogues.updated("de")
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: entry.msgid + "§", 1: entry.msgid_plural + "§"}
        else:
            entry.msgstr = entry.msgid + "§"
    return str(catalogue)


@pytest.fixture
def german_course(tmp_path, marked_catalogue):
    folder = new_course(tmp_path / "mine", 'language = "de"')
    (folder / "locale").mkdir()
    (folder / "locale/de.po").write_text(marked_catalogue, encoding="utf-8-sig")
    return folder


def shape(source):
    return re.sub(r"Constant\(value=(['\"]).*?\1\)", "", ast.dump(ast.parse(source)))


@pytest.mark.slow
def test_a_new_catalogue_translates_every_notebook_and_keeps_its_code(german_course, capsys):
    course = load_course(german_course)
    english = student_notebooks(replace(course, language="en"))
    for path, notebook in student_notebooks(course).items():
        assert notebook.metadata.blackjack.language == "de"
        for cell, original in zip(notebook.cells, english[path].cells, strict=True):
            if cell.cell_type == "markdown":
                assert "§" in cell.source
            elif "start_notebook(" in cell.source:
                assert re.search(r'(?s)import blackjack\n.*set_language\("de"\)\n', cell.source)
            else:
                assert shape(cell.source) == shape(original.source)
    assert capsys.readouterr().out == ""


@pytest.mark.slow
def test_a_teachers_own_text_stays_and_is_reported(german_course, capsys):
    edit(german_course / "solutions/sheet1.ipynb", "Write `card_value", "Kindly write `card_value")
    add_task(german_course, "is_y", 'inputs = ["y", "a"]', answer("is_y(x)", 'return x == "y"'))
    assert (
        main(["handout", str(german_course / "again"), "--teacher", "--course", str(german_course)])
        == 0
    )
    assert "sheet1.ipynb: 2 passages have no translation" in capsys.readouterr().out
    solution = material.read_notebook(german_course / "again/solutions/sheet1.ipynb")
    assert "Kindly" in nbformat.writes(solution) and 'x == "y"\n' in code_of(solution)
    assert '"y§"' in code_of(solution)
    guide = material.read_text(german_course / "again/docs/teaching.md")
    assert guide.startswith("# Teacher's guide§") and '<a id="make-the-course-your-own">' in guide


@pytest.mark.slow
def test_students_get_the_courses_catalogue_without_its_teaching_notes(german_course, tmp_path):
    main(["handout", str(tmp_path / "kit"), "--parts", "2", "--course", str(german_course)])
    files = contents(tmp_path / "kit")
    assert b"Teaching note" not in files["blackjack/locale/de.po"]
    assert "§" in files["START.md"].decode().partition("\n")[0]
    script = "import blackjack; blackjack.set_language('de'); print(blackjack.hint('winner'))"
    assert "§" in run_python(tmp_path / "kit", script, cwd=tmp_path).stdout


@pytest.mark.slow
def test_lab_keeps_the_language_that_was_chosen(german_course, tmp_path, monkeypatch):
    course, work = load_course(german_course), tmp_path / "work"
    assert prepare(course, german_course).parent.parent.name == "blackjack-lessons"
    for chosen in (course, replace(course, language="en")):
        lesson = json.loads(prepare(chosen, work).read_bytes())
        assert lesson["metadata"]["blackjack"]["language"] == "de"
    load_course()
    monkeypatch.chdir(work / "notebooks")
    blackjack.set_language("de")
    assert "§" in blackjack.hint("winner")


def correct(folder, english, translation):
    (folder / "locale").mkdir(exist_ok=True)
    entry = polib.POEntry(msgid=english, msgstr=translation)
    (folder / "locale/cs.po").write_text(str(entry), encoding="utf-8")


def test_a_course_corrects_one_sentence(tmp_path, monkeypatch):
    kit = polib.POFile()
    for english in ("Round {number}", "Stand"):
        kit.append(
            polib.POEntry(msgid=english, msgstr=english + "!", occurrences=[("notebooks/1", "")])
        )
    kit.save(str(tmp_path / "cs.po"))
    monkeypatch.setattr(words, "CATALOGUES", tmp_path)
    correct(tmp_path, "Round {number}", "Kolo č. {number}")
    load_course(tmp_path)
    with words.speaking("cs"):
        assert (words._("Round {number}", number=2), words._("Stand")) == ("Kolo č. 2", "Stand!")
    assert "Kolo č." in student_catalogue("cs").decode()


@pytest.mark.parametrize("translation", ["Kolo {cislo}", "Kolo {number"])
def test_a_correction_with_a_wrong_placeholder_is_refused(tmp_path, translation):
    correct(tmp_path, "Round {number}", translation)
    with pytest.raises(ValueError, match=r"cs.po: .*Round \{number\}"):
        load_course(tmp_path)


def test_every_kind_of_message_is_found():
    source = '_("a {x}", x=1); _n("b", "bs", 2); _p("c", "d"); Text("e"); Mistake("f", "g"); _(x)'
    found = [key for key, *_place in messages._in_code(ast.parse(source), "")]
    assert [key[1] for key in found] == ["a {x}", "b", "d", "e", "f", "g"]
    assert ("", "b", "bs") in found and ("c", "d", "") in found
    [(key, *_place)] = messages._in_template('<p>{{ _("h", x=1) }}</p>', "")
    assert key == ("", "h", "")


@pytest.mark.slow
def test_changed_english_makes_its_translation_fuzzy(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    old = catalogues.updated("de")
    old.find("Your notebooks").msgstr = "Deine Notebooks"
    entry = old.find("Type this, and press Enter:")
    entry.msgid, entry.msgstr = "Type this, then press Enter:", "Tippe das:"
    old.save(str(tmp_path / "de.po"))
    new = catalogues.updated("de")
    assert [each.msgstr for each in new.translated_entries()] == ["Deine Notebooks"]
    assert [each.msgid for each in new.fuzzy_entries()] == ["Type this, and press Enter:"]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Round {number}", "Runde {nummer}", "placeholders"),
        ("Run `check`.", "Starte `prüfe`.", "code"),
        ("[a](b.md)", "[a](c.md)", "links"),
        ("## Cards", "Karten", "heading marks"),
    ],
)
def test_a_translation_that_changes_what_it_must_keep_is_found(english, translation, fault):
    catalogue = polib.POFile()
    catalogue.append(polib.POEntry(msgid=english, msgstr=translation))
    assert list(catalogues.faults(catalogue)) == [f"{fault}: {english!r}"]


def test_a_typed_capital_in_prose_is_the_languages_own():
    phrases = Phrases(lambda *key: {("typed answer", "n"): "否"}.get(key), [])
    assert phrases.spans("`n`, `N`") == "`否`, `否`"
