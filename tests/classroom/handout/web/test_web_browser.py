"""The web site in Chromium, under a sub-path, on a touch screen, with every other host blocked.

Most tests share one site and one Python: each start takes seconds.
"""

import csv
import json
import re
import zipfile
from urllib.parse import quote, urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
pytest.importorskip("jupyterlite_pyodide_kernel", reason="the extra `web` is not installed")

import web_browser as web  # noqa: E402
from axe import barriers  # noqa: E402
from lab_browser import command  # noqa: E402
from students import COURSE, solution  # noqa: E402
from tablet import Tablet  # noqa: E402

from blackjack.cells import GAP  # noqa: E402
from blackjack.cli import main  # noqa: E402
from blackjack.course.material import HOME  # noqa: E402

expect.set_options(timeout=300_000)
pytestmark = pytest.mark.slow

NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} }"
SHEET = "exercises/sheet1.ipynb"
RIGHT = "def card_value(card):\n    return min(card, 10)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    web.require_browser_and_runtime()
    return publish(tmp_path_factory.mktemp("www") / "class 2b", "--parts", "1", "2")


def publish(folder, *options):
    words = ["handout", str(folder), "--format", "web", "--pyodide", str(web.find_runtime())]
    assert main([*words, *options]) == 0
    return folder


@pytest.fixture(scope="module")
def visit(site):
    """Opens the start page in a fresh profile."""
    with web.serving(site.parent) as address, web.chromium() as browser:

        def start_page(with_python, folder=site):
            profile = web.new_profile(browser, 820, 1180, has_touch=True)
            asked = []
            profile.on("request", lambda request: asked.append(request.url))
            if not with_python:
                profile.add_init_script(NO_PYTHON)
            page = profile.new_page()
            page.asked, page.start = asked, f"{address}{quote(folder.name)}/"
            page.goto(page.start)
            return page

        yield start_page


@pytest.fixture(scope="module")
def sheet(visit):
    """Sheet 1 with a running Python, after a loop without end and the first cell."""
    page = open_sheet(visit(with_python=True))
    web.wait_for_python(page)
    page.before_first_cell = new_cell(page, "while True:\n    pass").inner_text()
    web.run(page, "start_notebook(")
    return page


@pytest.fixture
def start(visit):
    page = visit(with_python=False)
    yield page
    page.context.close()


def open_sheet(page):
    page.locator(f"li[data-path='{SHEET}'] a").tap()
    web.wait_for_notebook(page)
    return page


def new_cell(page, code, wait=True):
    page.evaluate(f"{web.NOTEBOOK}.activeCellIndex = {web.NOTEBOOK}.widgets.length - 1")
    command(page, "notebook:insert-cell-below")
    cell = page.locator(".jp-Notebook .jp-Cell").nth(len(web.sources(page)) - 1)
    web.type_into(page, cell, code)
    web.run_active_cell(page) if wait else page.keyboard.press("Control+Enter")
    return cell.locator(".jp-Cell-outputArea")


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def choose(page, file):
    with page.expect_file_chooser() as chooser:
        button(page, "Go on from my file").tap()
    chooser.value.set_files(file)


def wait_until_saved(page):
    page.wait_for_function(f"!{web.NOTEBOOK}.model.dirty")


def test_the_site_holds_no_solution_note_or_marking_code(site):
    notebooks = sorted((site / "app/files").rglob("*.ipynb"))
    assert [path.stem[:6] for path in notebooks] == ["sheet1", "sheet2", "1_rand", "2_deck"]
    for path in notebooks:
        text = path.read_text(encoding="utf-8")
        assert not any(word in text for word in ("BEGIN SOLUTION", "teaching-note", "%pip"))
    kit = zipfile.ZipFile(next(site.glob("app/kit/*/blackjack*.whl"))).namelist()
    assert "blackjack/session/checker.py" in kit
    assert [path for path in kit if path.endswith(".ipynb") or "/running/" in path] == []


def test_a_loop_is_stopped_even_before_the_first_cell(sheet):
    assert "while True" in sheet.before_first_cell
    assert "Traceback" not in sheet.before_first_cell
    expect(new_cell(sheet, "6 * 7")).to_contain_text("42")


def test_the_panel_works_by_touch_and_its_odds_fetch_numpy(sheet):
    panel = new_cell(sheet, 'play_panel("part1", first_cards=[10, 10, 9, 8])')
    button(panel, "Stand").tap()
    expect(panel).to_contain_text("19 beats 18")
    assert [url for url in sheet.asked if "/numpy" in url or "/matplotlib-" in url] == []
    button(panel, "New round").tap()
    panel.get_by_role("checkbox", name="Show odds").tap()
    expect(panel).to_contain_text("Better move")
    assert panel.evaluate("area => area.scrollWidth <= area.clientWidth + 1")
    assert {urlsplit(url).hostname for url in sheet.asked} - {None} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("return card", "not yet"), ("while True:\n        pass", "endless loop")],
)
def test_a_wrong_and_an_endless_answer(sheet, body, verdict):
    web.run(sheet, "def card_value", f"def card_value(card):\n    {body}")
    expect(web.run(sheet, "check(card_value)")).to_contain_text(verdict)


def test_the_replay_works_by_touch(sheet):
    code = "import blackjack\ndef twice(n):\n    return n * 2\nblackjack.replay(twice, 21)"
    output = new_cell(sheet, code)
    slider = output.get_by_role("slider")
    first = float(slider.get_attribute("aria-valuenow"))
    output.get_by_role("button", name="Forward").tap()
    expect(slider).to_have_attribute("aria-valuenow", f"{first + 1:.1f}")
    assert output.evaluate("area => area.scrollWidth <= area.clientWidth + 1")


def test_practice_by_touch_shows_the_controls_that_come_later(sheet):
    output = new_cell(sheet, "import blackjack\nblackjack.predict(1 < 2, 6 * 7)")
    button(output, "True").tap()
    output.get_by_role("textbox").fill("42")
    button(output, "Check").tap()
    expect(output.get_by_role("status")).to_contain_text("Right: 6 * 7 is 42")
    expect(button(output, "Start again")).to_be_visible()


def test_input(sheet):
    output = new_cell(sheet, 'print(input("Name? ") * 2)', wait=False)
    output.locator("input").fill("Eva")
    sheet.keyboard.press("Enter")
    expect(output).to_contain_text("EvaEva")


@pytest.mark.skipif(not web.FULL_RUNTIME, reason="matplotlib needs a runtime in BLACKJACK_PYODIDE")
def test_a_chart_fetches_matplotlib(sheet):
    output = new_cell(sheet, "import blackjack\nblackjack.plot_cards_seen(seed=1)")
    expect(output.locator("img")).to_be_visible()


def test_a_cell_that_is_deaf_to_the_stop_button_gets_a_new_python(sheet):
    tablet = Tablet(sheet)
    web.run(sheet, "def card_value", RIGHT)
    tablet.tap_in(tablet.cell("check(card_value)"))
    tablet.add_cell("import itertools\nsum(itertools.repeat(0))")
    tablet.run(wait=False)
    tablet.press("■ Stop")
    tablet.press("Restart Python", sheet.get_by_role("dialog"))
    expect(tablet.status).to_contain_text("Catching up")
    tablet.wait()
    expect(tablet.cell("check(card_value)")).to_contain_text("card_value: passed")


FLOOD = 'n = 1\nwhile n < 10:\n    print("dealer", n)'
# The names and the English that Jupyter gives to its own parts.
JUPYTERS = re.compile(r"Jupyter|Kernel|\b(Run|File|Edit|Cells?|Content|content|history)\b")
LABELS = """all => all.filter(each => each.checkVisibility())
    .flatMap(each => [each.title, each.ariaLabel, each.placeholder]).join(" ")"""


def test_lesson_1_and_sheet_1_in_czech_by_touch_alone(site, visit, tmp_path):
    page = visit(with_python=True, folder=publish(site.with_name("cs"), "--parts=1", "--lang=cs"))
    page.get_by_role("link", name="Lekce 1").tap()
    work_the_lesson(Tablet(page, "cs"))
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="pracovní list 1").first.tap()
    page.close()
    tablet = Tablet(opened.value, "cs")
    work_the_sheet(tablet)
    with tablet.page.expect_download() as started:
        tablet.press("Download my sheet")
    started.value.save_as(tmp_path / "class/Eva" / started.value.suggested_filename)
    tablet.page.context.close()

    marks = tmp_path / "marks"
    assert main(["grade", str(tmp_path / "class"), "--out", str(marks), "--lang=en"]) == 0
    with (marks / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert "".join(row[name] for name in TASKS) == "11101111"


def work_the_lesson(tablet):
    page = tablet.page
    web.wait_for_notebook(page)
    for _cell in range(5):  # without waiting for Python
        table = tablet.run(wait=False)
    tablet.press("Stand", table)
    expect(table).to_contain_text("Výhry 1")
    expect(table.locator(".bj-felt")).to_be_in_viewport(ratio=1)

    flood = tablet.add_cell(FLOOD)
    output = tablet.run(wait=False)
    expect(output.get_by_text("Zastavíš ji tlačítkem ■ Zastavit")).to_be_in_viewport()
    tablet.press("■ Stop")
    expect(output).to_contain_text("Nic se neztratilo")
    assert output.inner_text().count("dealer") < 350
    tablet.write(flood, "\n    n = n + 1")

    replay = tablet.cell("random.seed(1)\nblackjack.replay")
    tablet.tap_in(replay)
    tablet.catch_up()
    replay.get_by_role("button", name="Vpřed").tap()
    expect(replay.locator(".bj-counter")).to_contain_text("2 /")

    tablet.run(tablet.cell("def ask_colour"))
    tablet.write(tablet.cell("# ask_colour()"), "ask_colour()", delete="# ask_colour()")
    output = tablet.run(wait=False)
    output.locator("input").tap()
    page.keyboard.insert_text("zelená")
    tablet.press("▶ Run")
    expect(output).to_contain_text("Napiš prosím")
    expect(output.locator("input")).to_have_count(1)
    seen = [page.title(), page.inner_text("body"), page.locator("body *").evaluate_all(LABELS)]
    assert not JUPYTERS.findall(" ".join(seen))
    tablet.press("■ Stop")
    expect(output.locator("input")).to_have_count(0)


TASKS = [task.name for task in COURSE.tasks_of(1)]
ANNOUNCE = """words = {"player": "Vyhrál jsi", "dealer": "Vyhrál krupiér", "tie": "Remíza"}
    print(words[winner(player_total, dealer_total)])"""


def work_the_sheet(tablet):
    page = tablet.page
    web.wait_for_notebook(page)
    tablet.run(tablet.cell("import random"))
    for name in TASKS:
        body = re.search(r"BEGIN SOLUTION\s+(.*?)\s+### END", solution(name), re.DOTALL)[1]
        body = ANNOUNCE if name == "announce_winner" else body
        tablet.write(tablet.cell(f"def {name}"), body, delete=GAP)
        tablet.run()
        expect(tablet.run()).to_contain_text(f"{name}: splněno")

    answer, check = tablet.cell("def dealer_must_draw"), tablet.cell("check(dealer_must_draw)")
    tablet.write(answer, " + 1")
    expect(check).to_have_class(re.compile("site-outdated"))
    expect(tablet.run(check)).to_contain_text("se od posledního spuštění změnil")
    tablet.press("Undo")
    expect(answer).not_to_contain_text("+ 1")
    tablet.press("Redo")
    expect(answer).to_contain_text("+ 1")

    tablet.tap_in(tablet.cell("progress(1)"))
    wait_until_saved(page)
    page.reload()
    expect(tablet.status).to_contain_text("Spustit až sem")
    expect(tablet.active).to_contain_text("progress(1)")
    tablet.catch_up()  # past an error in the chart's cell, if the runtime has no matplotlib
    expect(tablet.active).to_contain_text("splněno 7 z 8")


def test_the_start_page_and_the_bar_have_no_barrier(start):
    assert barriers(start) == []
    assert barriers(open_sheet(start), "#site-bar") == []
    buttons = start.locator("#site-bar .site-button").all()
    assert (
        min(min(each.bounding_box()[side] for side in ("width", "height")) for each in buttons)
        >= 44
    )


def test_there_is_something_to_read_before_jupyter_has_loaded(start):
    start.context.route("**/build/**", lambda route: None)  # it never comes
    start.get_by_role("link", name="Lesson 1").tap(no_wait_after=True)
    expect(start.get_by_text("How to use this page")).to_be_in_viewport()
    expect(start.get_by_role("status")).to_contain_text("Python is starting")


def test_an_edit_survives_a_reload_and_a_closed_tab(start):
    page = open_sheet(start.context.new_page().goto(start.start).frame.page)
    web.type_into(page, web.select(page, "def card_value"), RIGHT)
    wait_until_saved(page)
    page.reload()
    web.wait_for_notebook(page)
    assert RIGHT in web.sources(page)
    page.close()
    start.reload()
    expect(start.get_by_text("Saved in this browser")).to_have_count(1)
    assert RIGHT in web.sources(open_sheet(start))


def test_work_that_an_earlier_site_has_saved_still_opens(start):
    """The names of the database and the store, and the record's fields, must stay as they are."""
    notebook = json.loads((HOME / SHEET).read_bytes())
    notebook["cells"][-2]["source"] = "# from last term"
    saved = {"path": SHEET, "name": "sheet1.ipynb", "type": "notebook", "format": "json"}
    saved |= dict.fromkeys(("created", "last_modified"), "2026-06-01T08:00:00.000Z")
    saved |= {"content": notebook, "mimetype": "application/json", "writable": True, "size": 1}
    start.evaluate(
        """saved => new Promise(done => {
            const opening = indexedDB.open("JupyterLite Storage - /class%202b/app/");
            opening.onupgradeneeded = () => opening.result.createObjectStore("files");
            opening.onsuccess = () => {
                const writing = opening.result.transaction("files", "readwrite");
                writing.objectStore("files").put(saved, saved.path);
                writing.oncomplete = () => done(opening.result.close());
            };
        })""",
        saved,
    )
    assert "# from last term" in web.sources(open_sheet(start))


def test_a_file_goes_on_in_a_fresh_browser_and_replaces_no_work_silently(start, tmp_path):
    file = tmp_path / "my work (2).ipynb"
    notebook = json.loads((HOME / SHEET).read_bytes())
    next(cell for cell in notebook["cells"] if "def card_value" in cell["source"][0]).update(
        source=RIGHT
    )
    file.write_text(json.dumps(notebook), encoding="utf-8-sig")
    choose(start, file)
    web.wait_for_notebook(start)
    assert RIGHT in web.sources(start)

    web.type_into(start, web.select(start, "def winner"), "# newer work")
    choose(start, file)
    button(start, "Cancel").tap()
    assert "# newer work" in web.sources(start)
    choose(start, file)
    with start.expect_navigation():
        button(start, "Use my file").tap()
    web.wait_for_notebook(start)
    assert "# newer work" not in web.sources(start)

    start.get_by_role("link", name="Start page").tap()
    with start.expect_download() as copy:
        button(start.locator("#site-others"), "Download my sheet").tap()
    assert "# newer work" in copy.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<html>", "is not a notebook"),
        (b"null", "is not a notebook"),
        ((HOME / "exercises/sheet3.ipynb").read_bytes(), "is not one of the lessons or sheets"),
    ],
    ids=["a page", "other JSON", "a part that is not published"],
)
def test_a_wrong_file_is_refused(start, content, message):
    choose(start, {"name": "<b>sheet1.ipynb", "mimeType": "text/plain", "buffer": content})
    expect(start.get_by_role("dialog")).to_contain_text(f"<b>sheet1.ipynb {message}")
