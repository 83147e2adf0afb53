"""Each catalogue is complete and in step with the English, and its notebooks work."""

from dataclasses import replace

import nbformat
import pytest
from hand_ins import marked

from blackjack.classroom.collecting.notebook import read_notebook as read_hand_in
from blackjack.classroom.handout.translation import translated
from blackjack.course.folder import load_course
from blackjack.course.material import notebooks_in, part_of, read_notebook
from blackjack.words import CATALOGUES, ENGLISH, languages, read_catalogue
from tools.catalogues import faults
from tools.messages import english_entries, key_of

pytestmark = pytest.mark.parametrize("code", [each for each in languages() if each != ENGLISH])
MEND = "run: python start.py catalogues"


def catalogue(code):
    return read_catalogue(CATALOGUES / f"{code}.po")


def in_language(code, path):
    return translated(read_notebook(path), path.name, replace(load_course(), language=code))


def test_no_entry_is_missing_or_fuzzy(code):
    assert [entry.msgid for entry in catalogue(code) if not entry.translated()] == []


@pytest.mark.slow
def test_the_entries_are_those_of_the_english(code):
    """Their files count too: they decide what a student's copy of the catalogue holds."""
    found = {key_of(entry): set(entry.occurrences) for entry in catalogue(code)}
    assert found == {key: set(each.occurrences) for key, each in english_entries().items()}, MEND


def test_placeholders_code_and_links_are_kept(code):
    assert list(faults(catalogue(code))) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", notebooks_in("notebooks") + notebooks_in("solutions"), ids=lambda path: path.stem
)
def test_a_translated_notebook_runs_and_speaks_its_language(code, path, shared_kernel):
    assert shared_kernel.run_notebook(in_language(code, path).cells)
    assert (
        shared_kernel.run("from blackjack import words; print(words.language())").text
        == f"{code}\n"
    )


@pytest.mark.slow
@pytest.mark.parametrize("path", notebooks_in("solutions"), ids=lambda path: path.stem)
def test_translated_solutions_earn_full_marks(code, path):
    course = load_course()
    hand_in = read_hand_in(nbformat.writes(in_language(code, path)).encode("utf-8"), course)
    passed = [name for name, result in marked(hand_in, course).results.items() if result.passed]
    assert hand_in.language == code
    assert passed == [task.name for task in course.tasks_of(part_of(path))]
