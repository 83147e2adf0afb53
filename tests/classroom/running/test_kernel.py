"""The mark is what `progress()` shows after Run All in a real kernel."""

import ast
import json

import pytest
from hand_ins import COURSE, marked, note_ids, notebook, passed
from jupyter_client.manager import start_new_kernel

from blackjack.classroom.collecting.notebook import read_notebook

pytestmark = pytest.mark.slow

DEALER = "def dealer_must_draw(total):\n    return total < LIMIT"
ASKS = """def wants_card():
    while True:
        typed = input(name + ", another card? ").strip().lower()
        if typed in ("y", "yes", "n", "no"):
            return typed[0] == "y\""""
PASTED = ">>> def card_value(card):\n...     return min(card, 10)\n...\n>>> card_value(3)"
AWAITS = "import asyncio\nasync def find():\n    await asyncio.sleep(0)\n    return 17"
TYPED = "17"
# Each of these cells is needed for LIMIT to be 17.
ONLY_IN_IPYTHON = [
    "In [1]: a = 17",
    "%time b = a",
    "c = %time b + 0",
    "%%capture\n%time d = c",
    "%%writefile my_first.py\ne = 17",
    "%%writefile my_second.py\nf = 17",
    "from my_first import e\n%run my_second.py\ng = (37\n% 20)",
    AWAITS,
    "LIMIT = (d + e + f + g + await find()) / 5",
]

# The cells, what passes, and the notes.
CASES = {
    "input": (
        ['name = input("Name? ")', ASKS, 'LIMIT = int(input("Limit? "))', DEALER],
        {"wants_card", "dealer_must_draw"},
        [],
    ),
    "IPython": ([*ONLY_IN_IPYTHON, DEALER, PASTED], {"card_value", "dealer_must_draw"}, []),
    "mended later, and its name taken": (
        ["LIMIT = 21", DEALER, "LIMIT = 17", "dealer_must_draw = 3"],
        {"dealer_must_draw"},
        [],
    ),
    "changed later": (
        [
            "LIMIT = 17\nmost = [10]",
            f"{DEALER}\ndef card_value(card):\n    return min(card, most[0])",
            "LIMIT = 21\nmost[0] = 9",
        ],
        set(),
        ["variable-changed"] * 2,
    ),
}


def run_all(cells, folder):
    """The cells as JupyterLab would save them."""
    manager, client = start_new_kernel(cwd=str(folder))
    saved = []

    def type_in(message):
        saved[-1]["outputs"].append({"text": f"{message['content']['prompt']} {TYPED}\n"})
        client.input(TYPED)

    try:
        for source in cells:
            saved.append({"source": source, "outputs": []})
            reply = client.execute_interactive(
                source,
                allow_stdin=True,
                stdin_hook=type_in,
                output_hook=lambda message: saved[-1]["outputs"].append(message["content"]),
                timeout=120,
            )
            assert reply["content"]["status"] == "ok", reply["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return json.loads(json.dumps(saved, default=str))


@pytest.mark.parametrize("case", CASES)
def test_marking_agrees_with_a_kernel(case, tmp_path):
    cells, tasks, notes = CASES[case]
    first = "from blackjack import progress, start_notebook\nstart_notebook(sheet=1)"
    last = "[result.name for result in progress(1).results if result.passed]"
    saved = run_all([first, *cells, last], tmp_path)
    (shown,) = (each["data"]["text/plain"] for each in saved[-1]["outputs"] if "data" in each)
    result = marked(read_notebook(notebook(*saved), COURSE))
    assert passed(result) == set(ast.literal_eval(shown)) == tasks
    assert note_ids(result) == notes
    assert all("Cell 4" in str(note) for note in result.notes)
