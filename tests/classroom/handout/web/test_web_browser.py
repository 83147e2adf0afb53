"""The web site in Chromium, under a sub-path, on a touch screen, with every other host blocked.

The site is built once, and most tests share one Python: each start takes seconds.
"""

import csv
import json
import zipfile
from urllib.parse import urlsplit

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
pytest.importorskip("jupyterlite_pyodide_kernel", reason="the extra `web` is not installed")

import web_browser as web  # noqa: E402
from lab_browser import command  # noqa: E402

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
    folder = tmp_path_factory.mktemp("www") / "class 2b"
    words = ["handout", str(folder), "--format", "web", "--pyodide", str(web.find_runtime())]
    assert main([*words, "--parts", "1", "2"]) == 0
    return folder


@pytest.fixture(scope="module")
def visit(site):
    """Opens the start page in a fresh profile."""
    with web.serving(site.parent) as address, web.chromium() as browser:

        def start_page(with_python):
            profile = web.new_profile(browser, 820, 1180, has_touch=True)
            asked = []
            profile.on("request", lambda request: asked.append(request.url))
            if not with_python:
                profile.add_init_script(NO_PYTHON)
            page = profile.new_page()
            page.asked, page.start = asked, f"{address}class%202b/"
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


def download(page, target):
    with page.expect_download() as started:
        button(page, "Download my sheet").first.tap()
    assert started.value.suggested_filename == "sheet1.ipynb"
    started.value.save_as(target)
    return target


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


def test_input(sheet):
    output = new_cell(sheet, 'print(input("Name? ") * 2)', wait=False)
    output.locator("input").fill("Eva")
    sheet.keyboard.press("Enter")
    expect(output).to_contain_text("EvaEva")


@pytest.mark.skipif(not web.FULL_RUNTIME, reason="matplotlib needs a runtime in BLACKJACK_PYODIDE")
def test_a_chart_fetches_matplotlib(sheet):
    output = new_cell(sheet, "import blackjack\nblackjack.plot_cards_seen(seed=1)")
    expect(output.locator("img")).to_be_visible()


def test_a_right_answer_is_downloaded_and_earns_its_mark(sheet, tmp_path):
    web.run(sheet, "def card_value", RIGHT)
    expect(web.run(sheet, "check(card_value)")).to_contain_text("passed")
    download(sheet, tmp_path / "class/Eva/sheet1.ipynb")
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "marks")]) == 0
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["card_value"], row["winner"]) == ("1", "0")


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
