import codecs
import gettext
import re

import matplotlib
import pytest
from hypothesis import settings

from blackjack import words

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
matplotlib.use("Agg")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    from lab_browser import require_browser, running_lab

    require_browser()
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def shared_kernel(tmp_path_factory):
    """A new kernel takes seconds to load the charts, so notebooks take turns in one."""
    from real_kernel import running_kernel

    with running_kernel(tmp_path_factory.mktemp("kernel")) as kernel:
        yield kernel


def pytest_collection_modifyitems(items):
    # The longest files start first, so that both cores finish together.
    items.sort(key=lambda item: not item.path.name.endswith(("_browser.py", "_same_marks.py")))
    for item in items:
        if item.path.suffix == ".ipynb" or "lab" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


class Garbled(gettext.NullTranslations):
    """A language in which no English word is left, and every placeholder is."""

    def gettext(self, message):
        pieces = re.split(r"(\{[^{}]*\})", message)
        pieces[::2] = [codecs.encode(piece, "rot13") for piece in pieces[::2]]
        return f"«{''.join(pieces)}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def pseudo_language(monkeypatch):
    """During the test the kit speaks "xx". `words.speaking("en")` gives English for comparison."""
    catalogue, languages = words.catalogue, words.languages()
    monkeypatch.setattr(words, "languages", lambda: [*languages, "xx"])
    monkeypatch.setattr(words, "catalogue", lambda c: Garbled() if c == "xx" else catalogue(c))
    monkeypatch.setattr(words, "_chosen", "xx")
    return "xx"


@pytest.fixture
def quick_checks(monkeypatch):
    from grading_helpers import use_quick_checks

    use_quick_checks(monkeypatch)
