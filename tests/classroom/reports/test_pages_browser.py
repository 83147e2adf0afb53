"""The report, the page for the projector and a student's page, as a browser shows them."""

import re

import nbformat
import pytest
from axe import barriers
from course_helpers import answer
from grading_helpers import VALUE, WRONG_DEALER, column, grade, moodle, notebook, page
from lab_browser import require_browser
from students import edited

from blackjack.course.material import HOME

pytestmark = pytest.mark.slow
LONG_LINE = "def card_value(card):\n    if card > 11:\n        return " + "0 + " * 30 + "10"
WRONG_ROUND = edited("play_round", "<= 21 and", "<= 21 or")
ELECTIONS = {
    "winner": (
        "inputs = [[1, 2], [5, 3]]\nsecret_inputs = [[4, 9, 7351]]",
        answer("winner(votes)", "return max(votes)"),
    ),
    "turnout": (
        "inputs = [[1, 2], [5, 3]]\nprints = True",
        answer("turnout(votes)", 'print("Counted")', "return sum(votes)"),
    ),
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    sheets = {
        "Ida Král_1": notebook(f"# Ida's\n{WRONG_DEALER}", LONG_LINE, WRONG_ROUND),
        "Ota Roy_2": notebook(f"{WRONG_DEALER}  # <img src=x> Ota", VALUE, WRONG_ROUND),
        "Uma Lev_3": notebook(WRONG_DEALER.replace("    ", "\t"), "def random_card(): return 5"),
        "Eli Bos_4": b"{",
    }
    assert grade(moodle(top / "a.zip", sheets), top / "marks") == 0
    return top / "marks"


@pytest.fixture(scope="module")
def elections(tmp_path_factory):
    """The marks of a course that has none of the kit's sheets."""
    top = tmp_path_factory.mktemp("elections")
    for folder in ("solutions", "tasks"):
        (top / folder).mkdir()
    (top / "course.toml").write_text("", "utf-8")
    cells = []
    for name, (settings, solution) in ELECTIONS.items():
        (top / f"tasks/{name}.py").write_text(settings, "utf-8")
        cells += [nbformat.v4.new_markdown_cell(f"## {name}"), nbformat.v4.new_code_cell(solution)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), top / "solutions/sheet1.ipynb")
    by_heart = "def winner(votes):\n    return {1: 2, 5: 5}.get(votes[0])"
    sheets = {
        "Ida_1": notebook(by_heart, "def turnout(votes):\n    return sum(votes)"),
        "Ota_2": notebook(by_heart),
        "Uma_3": notebook("def winner(votes):\n    votes.sort()\n    return votes[-1]"),
        "Eli_4": notebook((HOME / "blackjack/assignment/part1.py").read_text("utf-8")),
    }
    assert grade(moodle(top / "a.zip", sheets), top / "marks", "--course", top) == 0
    return top / "marks"


@pytest.fixture(scope="module")
def show():
    program = require_browser()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=program).new_page()

        def opened(path, width=1366, height=768, media="screen"):
            tab.set_viewport_size({"width": width, "height": height})
            tab.emulate_media(media=media)
            tab.goto(path.as_uri())
            return tab

        yield opened


def unfold(tab):
    tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


@pytest.mark.parametrize("width", [390, 1366])
@pytest.mark.parametrize("name", ["report", "discuss", "feedback/Ida Král", "feedback/Uma Lev"])
def test_a_page_has_no_barrier_and_fits_the_screen(name, width, marks, show):
    tab = show(marks / f"{name}.html", width)
    unfold(tab)
    assert not barriers(tab)
    assert tab.evaluate("document.documentElement.scrollWidth") <= width


def test_the_report_s_first_screen_answers_three_questions(marks, show):
    tab = show(marks / "report.html")
    sections = tab.locator(".first section").all()
    assert all(box["y"] + box["height"] < 768 for box in (s.bounding_box() for s in sections))
    help, again, decide = (section.inner_text() for section in sections)
    assert "Ida Král Sheet 1: 0 of 8" in help and "no sheet that can be marked (1): Eli" in help
    assert again.splitlines()[1] == "3× dealer_must_draw: off by one"
    assert decide.startswith("What needs your decision")


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_each_mistake_fills_one_screen_in_large_letters(width, height, marks, show):
    tab = show(marks / "discuss.html", width, height)
    slides = tab.locator(".slide").all()
    assert len(slides) == 4 and all(s.bounding_box()["height"] <= height + 1 for s in slides)
    sizes = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(tab.locator(".listing, .evidence, .question").evaluate_all(sizes)) > height / 36
    first = slides[0].inner_text()
    assert all(text in first for text in ("total <= 17", "dealer_must_draw(17)", "?", ": 3"))
    assert "off by one" not in first and "▶" not in first
    unfold(tab)
    assert "off by one" in slides[0].inner_text()
    assert not re.search(r"\b(Ida|Král|Ota|Roy|Uma|Lev|Eli|Bos|img)\b", tab.content())


def test_a_long_line_goes_on_to_the_right_of_its_indentation(marks, show):
    line = show(marks / "feedback/Ida Král.html", 390).locator(".listing div", has_text="0 + 0")
    starts = """line => {
        const code = line.childNodes[[...line.childNodes].findIndex(n => /return/.test(n.data))];
        const range = new Range();
        range.setStart(code, code.data.indexOf("return"));
        range.setEnd(code, code.length);
        return [...range.getClientRects()].filter(box => box.width > 20).map(box => box.left);
    }"""
    first, *others = line.evaluate(starts)
    assert others and min(others) > first


@pytest.mark.parametrize("student", ["Ida Král", "Uma Lev"])
def test_on_paper_an_answer_stands_once_and_with_its_heading(student, marks, show):
    tab = show(marks / f"feedback/{student}.html", media="print")
    assert tab.locator(".listing div", has_text="return total <= 17").count() == 1
    section = tab.locator("section", has_text="dealer_must_draw: not yet")
    assert "return total <= 17" in section.inner_text()
    assert section.evaluate("each => getComputedStyle(each).breakInside") == "avoid"


def test_the_report_names_the_key_that_alone_fails_an_answer(elections, show):
    tab = show(elections / "report.html")
    secret, changed, prints = (
        tab.locator(".first section:last-child li", has_text=key).inner_text()
        for key in ("secret_inputs", "may_change", "prints = False")
    )
    assert secret.startswith("winner") and secret.endswith("(2): Ida, Ota")
    assert changed.startswith("winner") and changed.endswith("(1): Uma")
    assert prints.startswith("turnout") and prints.endswith("(1): Ida")
    assert set(column(elections).values()) == {"0"}


def test_a_secret_call_is_on_the_student_s_page_and_not_on_the_projector(elections):
    assert "winner([4, 9, 7351])" in page(elections, "Ota")
    discussed = (elections / "discuss.html").read_text("utf-8")
    assert "votes.sort()" in discussed and "7351" not in discussed


def test_another_course_s_pages_have_no_trace_of_the_kit_s(elections):
    pages = [*elections.glob("*.*[lv]"), *elections.glob("feedback/[IOU]*")]
    assert len(pages) == 6
    for path in pages:
        assert not re.findall("(?i)blackjack|card|dealer|kit&#39;s", path.read_text("utf-8")), path
