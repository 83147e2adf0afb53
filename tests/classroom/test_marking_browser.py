"""`blackjack mark` in a real browser, from the keyboard to the files for Moodle and Canvas."""

import urllib.error
import urllib.request
from contextlib import contextmanager
from threading import Thread

import pytest
from axe import barriers
from grading_helpers import (
    VALUE,
    column,
    grade,
    gradebook,
    moodle,
    report,
    save_table,
    table_in,
    type_in,
)
from lab_browser import require_browser
from marking_by_hand import answered, blank_sheet, course_with_question

from blackjack.classroom.gradebook.record import open_record
from blackjack.classroom.marking_server import MarkingServer
from blackjack.classroom.term import MarkingJob
from blackjack.course.folder import load_course

pytestmark = pytest.mark.slow
NAMES = {n: f"{['Ida', 'Ota', 'Uma'][n % 3]} Lev{chr(96 + n // 3 + 1)}" for n in range(1, 31)}
MARKUP = "</blockquote><img src=x><script>document.title = 1</script> {{ 7 * 7 }} $x$"


@pytest.fixture(scope="module")
def browser():
    program = require_browser()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def course(tmp_path):
    return course_with_question(tmp_path / "mine")


def sheets(course, count):
    blank, helper = blank_sheet(course), f"{VALUE}  # by {{}}"
    names = list(NAMES.items())[:count]
    return {n: answered(blank, f"{MARKUP} {name}", helper.format(name)) for n, name in names}


@pytest.fixture
def out(course, tmp_path, quick_checks):
    three = {f"{NAMES[n]}_{n}": sheet for n, sheet in sheets(course, 3).items()}
    grade(moodle(tmp_path / "a.zip", three), tmp_path / "marks", "--course", course)
    return tmp_path / "marks"


@contextmanager
def marking(browser, out, course):
    with (
        MarkingServer(MarkingJob(out), load_course(course)) as server,
        browser.new_context() as tabs,
    ):
        Thread(target=server.serve_forever).start()
        try:
            tab = tabs.new_page()
            tab.goto(server.address)
            yield tab
        finally:
            server.shutdown()


def press(tab, key="Enter"):
    with tab.expect_navigation():
        tab.keyboard.press(key)
    tab.wait_for_function(
        "document.activeElement.autofocus || !document.querySelector('[autofocus]')"
    )


def type_comment(tab, text):
    tab.keyboard.press("Tab")
    tab.keyboard.type(text)


def follow(tab, link):
    tab.get_by_role("link", name=link).focus()
    press(tab)


def test_a_class_of_30_is_marked_on_two_items(browser, course, tmp_path, quick_checks):
    out, work = tmp_path / "marks", sheets(course, 30)
    worksheet = [["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"]]
    worksheet += [[f"Participant {n}", name, "", "12", ""] for n, name in NAMES.items()]
    export = [["Student", "ID", "Section", "Sheet 1 (7)"], ["Points Possible", "", "", "12"]]
    export += [[name, n, "A", ""] for n, name in NAMES.items()]
    download = moodle(tmp_path / "a.zip", {f"{NAMES[n]}_{n}": work[n] for n in work})
    roster = save_table(tmp_path / "worksheet.csv", worksheet)
    grade(download, out, "--course", course, "--roster", roster)
    report(out, "--course", course, "--roster", save_table(tmp_path / "export.csv", export))

    def uploaded(platform, name, points):
        rows = table_in(out / f"upload/sheet1-{platform}-grades.csv")
        return {row[name]: row[points] for row in rows if row[name] in NAMES.values()}

    assert set(uploaded("moodle", 1, 2).values()) == {""} and not uploaded("canvas", 0, 3)
    due = dict.fromkeys(NAMES.values(), 1)
    with marking(browser, out, course) as tab:
        for item, choices in (("tidy", ["0", "1", "2"]), ("why", ["0,5", "2"])):
            follow(tab, item)
            for number in range(30):
                points = choices[number % len(choices)]
                due[tab.inner_text("h2").partition(" · ")[2]] += float(points.replace(",", "."))
                tab.keyboard.type(points)
                if item == "why" and number:
                    tab.keyboard.press("ArrowDown")
                elif item == "why":
                    type_comment(tab, "Say more.")
                press(tab)
        assert "have all your marks" in tab.inner_text("main")
    due = {name: f"{points:g}" for name, points in due.items()}
    assert column(out) == uploaded("moodle", 1, 2) == uploaded("canvas", 0, 3) == due
    assert set(uploaded("moodle", 1, 4).values()) == {"why: Say more."}


def test_a_closed_tab_loses_nothing_and_the_spreadsheet_agrees(browser, out, course):
    with marking(browser, out, course) as tab:
        address = tab.url
        follow(tab, "why")
        tab.keyboard.type("2")
        type_comment(tab, "Good")
        tab.wait_for_selector("text=Saved.")
        tab.close()
        type_in(out / "grades.xlsx", "Ota Leva", {"why": 1, "comment why": "Thin"})
        tab = tab.context.new_page()
        tab.goto(address)
        follow(tab, "why")
        assert tab.inner_text("h2") == "3/3 · Uma Leva"
        press(tab, "Shift+Enter")
        assert (tab.input_value("[name=points]"), tab.input_value("[name=comment]")) == (
            "1",
            "Thin",
        )
        type_in(out / "grades.csv", "Ota Leva", {"why": "1.5"})
        tab.keyboard.press("ArrowDown")  # the tab still shows 1
        press(tab)
        follow(tab, "All items")
    assert list(column(out, "why").values()) == ["2", "1.5", ""]
    assert list(column(out, "comment why").values()) == ["Good", "Good", ""]


def test_keys_that_still_wait_for_the_server_outlast_their_tab(browser, out, course):
    with marking(browser, out, course) as tab:
        address, other = tab.url, tab.context.new_page()
        follow(tab, "why")
        with open_record(out, print, print):  # as while a run writes the reports
            tab.keyboard.type("1,5")
            type_comment(tab, "Good, but say more.")
            tab.close()
        for _try in range(50):
            other.goto(address)
            ida = gradebook(out)["Ida Levb"]
            if (ida["why"], ida.get("comment why")) == ("1.5", "Good, but say more."):
                break
    assert (ida["why"], ida.get("comment why")) == ("1.5", "Good, but say more.")


def test_wrong_points_stop_the_teacher_and_a_wrong_cell_is_shown(browser, out, course):
    with marking(browser, out, course) as tab:
        follow(tab, "tidy")
        tab.keyboard.type("3\n")
        tab.wait_for_selector("text=Type a number from 0 to 2.")
        assert tab.inner_text("h2").startswith("1/3")
        type_in(out / "grades.csv", "Ota Leva", {"why": "ill"})
        tab.keyboard.press("Backspace")
        press(tab)
        assert '"ill" is not a number' in tab.inner_text("[role=alert]")
        assert not barriers(tab)


def test_students_text_stays_text_and_names_can_be_hidden(browser, out, course):
    with marking(browser, out, course) as tab:
        assert not barriers(tab)
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(tab.url[:-1])
        follow(tab, "why")
        assert tab.inner_text("blockquote") == f"{MARKUP} Ida Levb"
        assert "It is a face card." in tab.inner_text("main") and not tab.query_selector("img")
        with tab.expect_navigation():
            tab.check("#hide", no_wait_after=True)
        for item in ("tidy", "why"):
            follow(tab, "All items")
            follow(tab, item)
            assert "▒" in tab.content() and "Lev" not in tab.content().partition("<body>")[2]
