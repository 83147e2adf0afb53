"""Python's start on the default site, in one browser that comes back several times.

A local server stands in for Pyodide's host, and both let the browser keep every file for a year.
"""

import pytest

pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytest.importorskip("jupyterlite_pyodide_kernel", reason="the extra `web` is not installed")

import web_browser as web  # noqa: E402
from lab_browser import KERNEL  # noqa: E402

from blackjack.classroom.handout.web import site  # noqa: E402
from blackjack.cli import main  # noqa: E402

pytestmark = pytest.mark.slow

LESSON = "app/notebooks/index.html?path=notebooks/1_random_card.ipynb"
VALUE = f"""async code => {{
    const request = {KERNEL}.requestExecute({{ code }});
    let said = "";
    request.onIOPub = ({{ content }}) => (said += content.text ?? content.evalue ?? "");
    await request.done;
    return said.trim();
}}"""
STORE = "const store = await caches.open('blackjack-bytecode'); const [key] = await store.keys();"
DAMAGE = f"""async () => {{ {STORE}
    const bytes = new Uint8Array(await (await store.match(key)).arrayBuffer());
    bytes[bytes.length >> 1] ^= 1;
    await store.put(key, new Response(bytes));
}}"""


class Visitor:
    def __init__(self, page, folder, address, host):
        self.page, self.folder, self.address, self.host = page, folder, address, host

    def publish(self):
        written = self.folder.with_name("written")  # the command keeps files that were changed
        assert main(["handout", str(written), "--format", "web", "--parts", "1"]) == 0
        if self.folder.exists():
            self.folder.rename(self.folder.with_name("earlier"))
        web.replace_pyodides_address(written.rename(self.folder), self.host)

    def visit(self):
        self.page.goto("about:blank")
        self.page.goto(self.address + LESSON)
        web.wait_for_python(self.page)

    def printed(self, code):
        return self.page.evaluate(VALUE, code)

    def compiled(self):
        return self.printed("print(*__import__('sitecustomize').bytecode.compiled)").split()

    def wait_for_bytecode(self):
        while not self.page.evaluate(f"async () => {{ {STORE} return Boolean(key) }}"):
            self.page.wait_for_timeout(200)


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    web.require_browser_and_runtime()
    folder = tmp_path_factory.mktemp("start")
    with (
        web.serving(web.find_runtime(), handler=web.LikePyodidesHost) as host,
        web.serving(folder / "site", handler=web.LikePyodidesHost) as address,
        web.lasting_profile(folder / "profile") as page,
    ):
        student = Visitor(page, folder / "site", address, host)
        student.publish()
        student.visit()
        student.at_first = student.compiled()
        student.wait_for_bytecode()
        yield student


def test_one_python_starts_with_the_page_and_leaves_out_what_is_slow(student):
    assert student.printed("print(__import__('js').name)") == "early"
    assert len(student.page.workers) == 1
    names = {path.removesuffix(".py").removesuffix("/__init__") for path in student.at_first}
    loaded = {name.rpartition("/")[2] for name in names}
    assert {"IPython", "asyncio", "ipywidgets", "panel"} <= loaded
    assert not {"jedi", "prompt_toolkit", "micropip", "unittest", "http", "pydoc", "numpy"} & loaded


def test_what_was_left_out_is_not_missed(student):
    asked = {"code": "math.sq", "cursor_pos": 7}
    assert "Return the square root" in student.printed("import math; help(math.sqrt)")
    reply = student.page.evaluate(f"asked => {KERNEL}.requestComplete(asked)", asked)
    assert [match.rpartition(".")[2] for match in reply["content"]["matches"]] == ["sqrt"]
    assert "PyPI fallback is disabled" in student.printed("%pip install no-such-library")


def test_a_students_own_module_is_found(student):
    student.printed("open('mine.py', 'w').write('n = 7')")
    student.printed("import importlib; importlib.invalidate_caches()")
    assert student.printed("import mine; print(mine.n)") == "7"


def test_a_new_kit_comes_at_once_and_only_what_changed_is_compiled(student, monkeypatch):
    page, pack = student.page, site.student_package

    def with_a_change(course):
        kit = pack(course)
        return kit | {"blackjack/words.py": kit["blackjack/words.py"] + b"EDITION = 2\n"}

    web.type_into(page, web.select(page, "import blackjack"), "# my work")
    page.wait_for_function(f"!{web.NOTEBOOK}.model.dirty")
    monkeypatch.setattr(site, "student_package", with_a_change)
    student.publish()
    student.visit()
    assert [path.partition("site-packages/")[2] for path in student.compiled()] == [
        "blackjack/words.py"
    ]
    assert student.printed("import blackjack.words; print(blackjack.words.EDITION)") == "2"
    assert "# my work" in web.sources(page)


def test_damaged_bytecode_is_not_used_and_a_restart_works(student):
    student.page.goto(student.address)
    student.page.evaluate(DAMAGE)
    student.visit()
    assert student.compiled() == student.at_first
    student.printed("before_the_restart = 1")
    student.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    web.wait_for_python(student.page)
    assert student.printed("print('before_the_restart' in globals())") == "False"
