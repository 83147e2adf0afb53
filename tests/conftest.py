import os

import matplotlib
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
matplotlib.use("Agg")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    from lab_browser import find_browser, running_lab

    if not find_browser():
        reason = "no chromium on PATH; set BLACKJACK_BROWSER to a Chromium or Chrome program"
        if os.environ.get("BLACKJACK_REQUIRE_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
