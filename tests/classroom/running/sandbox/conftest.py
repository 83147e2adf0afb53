import os

import pytest
from hand_ins import COURSE, PLAIN

from blackjack.classroom.running.sandbox import preparing


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    if not os.environ.get("BLACKJACK_REQUIRE_BROWSER"):
        pytest.importorskip("deno")
        pytest.importorskip("jupyterlite_pyodide_kernel")
    from web_browser import find_runtime

    cache = tmp_path_factory.mktemp("cache") / "Řehoř, 李 #1"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(preparing, "cache_folder", lambda: cache)
        yield find_runtime()


@pytest.fixture(scope="session")
def sandbox(runtime):
    return preparing.in_sandbox(PLAIN, COURSE, runtime, print)
