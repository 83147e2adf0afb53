"""The kit in real JupyterLab."""

import urllib.error
import urllib.request

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
expect.set_options(timeout=60_000)

PANELS = """from blackjack import *
display(
    play_panel("part1", first_cards=[10, 10, 9, 8]),
    play_panel("part2", first_cards=[10, 10, 9, 8]),
    play_panel("part3", first_cards=[10, 10, 9], deck=[0] * 7 + [1, 2, 0, 0, 0], seed=1),
    play_panel(Rules.named("part3", running_out="keep_one"), deck=[4, 1] + [0] * 10),
    play_panel("aces", first_cards=[10, 14, 8, 8]),
    play_panel(Rules.named("aces", ace_value="ask"), first_cards=[10, 14, 8, 8]),
    play_panel("table", players=["<b>Ann</b>", "Ben"], first_cards=[14, 7, 10, 9, 5, 6]),
)"""
THEIR_CODE = """from blackjack import *
def dealer_must_draw(total):
    while True: pass
display(check(dealer_must_draw))
play_panel(using=[dealer_must_draw])"""


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True)


def test_the_command_opens_lesson_1_which_runs_and_needs_the_token(lab):
    with lab.open() as page:
        expect(page.get_by_role("heading", name="Lesson 1")).to_be_attached()
        page.get_by_role("slider").press("ArrowLeft")
        expect(page.get_by_text("If you stand on 18 or more")).to_be_visible()
        expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.address}/api/contents")


def test_a_round_of_each_rule_set_at_700_pixels(lab):
    with lab.open(lab.write("panels.ipynb", PANELS), width=700, dark=True) as page:
        expect(page.locator(".bj-felt")).to_have_count(7)
        part1, part2, part3, keep_one, aces, ask, table = page.locator(".bj-panel").all()
        for panel in (part1, part2, aces):
            expect(button(panel, "Hit")).to_be_enabled()  # the earlier clicks did not reach it
            button(panel, "Stand").click()
            expect(panel).to_contain_text("You win 19 beats 18.")
            expect(button(panel, "Hit")).to_be_disabled()
        button(part3, "Stand").click()
        expect(part3).to_contain_text("A new deck is opened.")
        button(keep_one, "Hit").click()
        expect(keep_one).to_contain_text("It is kept for the dealer.")
        button(ask, "11").click()
        button(ask, "Stand").click()
        expect(ask).to_contain_text("You win")

        expect(table.get_by_role("img", name="face-down card")).to_be_visible()
        button(table, "Stand").click()
        expect(table).to_contain_text("Ben: hit or stand?")
        button(table, "Stand").click()
        expect(table).to_contain_text("<b>Ann</b> wins")
        expect(table.get_by_role("img", name="Ace of")).to_be_visible()
        too_wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
        assert page.locator(".bj-panel, .bj-felt, .bj-box").evaluate_all(too_wide) == 0


def test_the_keyboard_is_enough(lab):
    cell = "import blackjack\nblackjack.play_panel(first_cards=[10, 10, 9, 8])"
    with lab.open(lab.write("keys.ipynb", cell)) as page:
        button(page, "Hit").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        expect(button(page, "New round")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".bj-felt")).to_contain_text("Round 2")
        page.get_by_role("checkbox", name="Show odds").press("Space")
        expect(page.locator(".bj-panel")).to_contain_text("Better move")


def test_an_endless_loop_is_stopped_and_the_kernel_lives(lab):
    with lab.open(lab.write("loop.ipynb", THEIR_CODE)) as page:
        expect(page.get_by_text("not yet (endless loop)")).to_be_visible()
        button(page, "Stand").click()
        expect(page.locator(".bj-error")).to_contain_text("while True: pass")
        button(page, "New round").click()
        expect(page.locator(".bj-felt")).to_contain_text("Round 2")
