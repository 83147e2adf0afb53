import re
import subprocess
import sys
from datetime import datetime, timedelta

import ipywidgets as widgets
import pytest
from students import edited, run_cell, sheet_with
from widget_helpers import click, enabled, page, parts, text

from blackjack import Rules, experiment, play_panel
from blackjack.views import panel as panel_module
from blackjack.views.card_html import cards_html, deck_html
from blackjack.views.status import Status
from blackjack.words import speaking


def show_odds(panel):
    parts(panel, widgets.Checkbox)[0].value = True
    return panel


def test_a_round_with_its_buttons_result_and_score():
    panel = play_panel("part2", first_cards=[10, 11, 9, 8])
    assert enabled(panel) == ["Hit", "Stand"]
    assert 'aria-label="Jack"' in page(panel) and 'aria-label="index 9, Jack: 3"' in page(panel)
    click(panel, "Stand", "Stand")  # a double click
    assert enabled(panel) == ["New round", "New deck"]
    for words in ("You win 19 beats 18.", "Won 1 · Lost 0 · Tied 0", "Played: 4 · Left: 44"):
        assert words in text(panel)
    assert "went wrong" not in text(panel)
    click(panel, "New deck")
    assert "A new deck is opened." in text(panel) and enabled(panel) == ["New round"]


def test_soft_hands_and_chosen_aces():
    assert "soft 17" in text(play_panel("aces", first_cards=[9, 14, 6]))
    panel = play_panel(Rules.named("aces", ace_value="ask"), first_cards=[9, 14, 6])
    assert enabled(panel) == ["1", "11"]
    click(panel, "1")
    assert "You 7" in text(panel) and enabled(panel) == ["Hit", "Stand"]


def test_rejected_cards_and_the_void_round():
    panel = play_panel("part2", seed=1, deck=[3] + [0] * 11)
    assert "rejected" in text(panel)
    click(panel, "Hit")
    assert "Part 3" in text(panel) and enabled(panel) == ["New deck"]


@pytest.mark.parametrize("drawing", ["shuffled", "regenerate", "endless"])
def test_the_page_is_the_same_whatever_the_hidden_card(drawing):
    rules, pages = Rules.named("table", drawing=drawing), []
    for hidden in (5, 14):
        panel = play_panel(rules, players=2, seed=1, first_cards=[hidden, 7, 10, 4, 9, 8, 2])
        click(show_odds(panel), "Hit", "Stand")
        pages.append(page(panel) + repr(panel))
    assert pages[0] == pages[1]
    click(panel, "Stand")
    assert "soft 18" in text(panel)


def test_a_wrong_update_deck_does_not_give_the_hidden_card_away():
    using = theirs("update_deck", "def update_deck(deck, card): deck[card - 3] -= 1")
    pages = {
        page(play_panel("table", seed=1, first_cards=[hidden, 5, 6, 7], using=using))
        for hidden in (3, 13)
    }
    assert len(pages) == 1


def test_a_function_that_only_theirs_can_call_is_named_so_and_a_blank_one_is_replaced():
    names = sheet_with("draw_card", "def update_deck(deck, card): raise NotImplementedError()")
    using = [names[name] for name in ("is_in_deck", "update_deck", "draw_card")]
    words = text(play_panel("part2", using=using))
    assert "is_in_deck: plays wherever your draw_card calls it" in words and "Left: 45" in words


def test_names_stay_text():
    panel = play_panel("table", players=['<img src=x onerror="go()">', "{name}"], seed=1)
    click(show_odds(panel), "Stand", "Stand")
    assert "<img" not in page(panel) and '<img src=x onerror="go()">' in text(panel)


@pytest.mark.parametrize(("lang", "hit"), [("cs", "Další kartu"), ("zh", "要牌")])
def test_languages(lang, hit):
    assert enabled(play_panel(lang=lang))[0] == hit


def test_an_error_in_a_callback_shows_and_the_panel_goes_on(monkeypatch):
    panel = play_panel("part2", seed=1)
    with monkeypatch.context() as patch:
        patch.setattr(panel.game.pile, "draw", lambda seat: 1 / 0)
        click(panel, "Hit")
    assert "ZeroDivisionError" in text(panel)
    click(panel, "New round")
    assert "ZeroDivisionError" not in text(panel) and enabled(panel) == ["Hit", "Stand"]


def test_the_odds_are_off_at_first_and_review_the_moves_whatever_the_luck():
    panel = play_panel(first_cards=[10, 10, 9, 2, 8, 6, 10, 10, 5, 10])
    assert "busts" not in text(panel)
    assert "busts: 91.7% Better move: Stand." in text(show_odds(panel))
    click(panel, "Hit", "Stand")
    assert "You win" in text(panel) and "On 19, the better move was Stand" in text(panel)
    click(panel, "New round", "Stand")
    assert "Dealer wins" in text(panel) and "was sound" in text(panel)


def theirs(name, source):
    return [sheet_with(name, source)[name]]


def test_a_deck_that_never_shrinks_gives_a_fifth_jack():
    panel = play_panel("part2", using=theirs("draw_card", "def draw_card(deck): return 11"))
    assert "Playing with your code: draw_card" in text(panel) and "Left: 48" in text(panel)
    click(panel, "Stand", "New round")
    assert "7 cards of rank J from one deck" in text(panel)


def test_the_wrong_winner_is_played_and_pointed_out():
    using = theirs("winner", "def winner(p, d): return 'tie'")
    panel = play_panel(first_cards=[10, 10, 9, 8], using=using)
    click(panel, "Stand")
    assert "Tied 1" in text(panel) and "winner(19, 18) gave 'tie'" in text(panel)


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("draw_card", "def draw_card(deck):\n while True: pass", "never finished"),
        ("draw_card", "def draw_card(deck): return deck[12]", "return deck[12] IndexError"),
        ("draw_card", "def draw_card(deck): print(5)", "Is a return missing?"),
        ("draw_card", "def draw_card(deck): return input()", "called input()"),
        ("update_deck", "def update_deck(deck, card): deck.pop()", "must stay a list of 12"),
        ("is_in_deck", "def is_in_deck(deck, card): return False", "all were rejected"),
        ("dealer_must_draw", "def dealer_must_draw(total): return True", "still must draw"),
        ("new_deck", "def new_deck(): return [0] * 12", "with cards in it"),
        ("new_deck", "def new_deck(): return [4] * 13", "has 13 items"),
    ],
)
def test_their_failure_shows_in_a_panel_that_stays_usable(name, source, words):
    panel = play_panel("part2", seed=1, using=theirs(name, source))
    click(panel, "Stand")
    if words not in text(panel):
        click(panel, "New round")
    assert words in text(panel) and "New round" in enabled(panel)


def test_their_refill_is_used_and_noticed():
    good = theirs("draw_or_refill", "")
    bad = theirs("draw_or_refill", edited("draw_or_refill", "deck[:]", "deck"))
    assert "A new deck is opened" in text(play_panel("part3", deck=[0] * 12, using=good))
    assert "Left: 0" in text(play_panel("part3", deck=[0] * 12, using=bad))


def test_blank_and_unused_functions_are_named():
    blank, solved = sheet_with("winner", folder="exercises"), sheet_with("draw_card")
    words = text(play_panel("part1", using=[blank["winner"], solved["draw_card"]]))
    assert "winner: not started" in words and "draw_card: not used" in words


def test_using_takes_only_functions_that_have_a_place():
    with pytest.raises(ValueError, match="no place for wants_card"):
        play_panel(using=[run_cell("def wants_card(): return True")["wants_card"]])
    with pytest.raises(ValueError, match="without brackets or quotes"):
        play_panel(using=["winner"])


@pytest.mark.parametrize(
    ("number", "value", "words"),
    [
        (1, 17, "-10.2"),
        (2, 1, "With 1 other card gone"),
        (3, True, "With aces"),
        (4, True, "are +0.9"),
    ],
)
def test_an_experiment_follows_its_control(number, value, words):
    widget = experiment(number)
    assert words not in text(widget)
    widget.children[1].value = value
    assert words in text(widget)


def test_a_panel_keeps_the_language_that_was_spoken_when_it_was_made():
    with speaking("cs"):
        panel = play_panel(first_cards=[10, 10, 9, 8])
    click(panel, "Dost")
    assert "Vyhráváš 19 je víc než 18." in text(panel)


def test_start_again_begins_as_the_call_did():
    deck = [1] * 12
    panel = play_panel("part3", seed=1, deck=deck, first_cards=iter([10, 11, 9]))
    opening, first_game = page(panel), panel.game
    deck.clear()
    click(panel, "Stand", "New round", "Start again")
    assert page(panel) == opening and panel.game is not first_game


def test_cards_that_were_gone_before_the_game_are_named():
    panel = play_panel("part3", seed=1, deck=[2] * 12)
    assert "Played: 27 (24 before this game) · Left: 21" in text(panel)
    click(panel, "Stand", "New deck")
    assert "Played: 0 · Left: 48" in text(panel)


def test_the_notices_about_the_last_card_agree_with_the_deck():
    panel = play_panel(Rules.named("part3", running_out="keep_one"), deck=[4] + [0] * 11)
    assert "The last card was kept for the dealer. No card is left" in text(panel)


@pytest.mark.parametrize(("seconds", "turn"), [(0.2, 1), (0.6, 2)])
@pytest.mark.parametrize("move", ["Stand", "Hit"])
def test_a_double_click_does_not_play_the_next_seat(monkeypatch, move, seconds, turn):
    panel = play_panel("table", players=3, first_cards=[2, 3, 10, 10, 11, 11, 4, 5, 12, 12])
    times = [datetime.min, datetime.min + timedelta(seconds=seconds)]
    monkeypatch.setattr(panel_module, "time_of_click", iter(times).__next__)
    click(panel, move, move)
    assert panel.game.round.turn == turn


@pytest.mark.parametrize("rules", ["part1", "part3", "table"])
def test_a_click_reads_only_the_latest_events(rules):
    class Unread:
        @property
        def __class__(self):
            pytest.fail("An old event was looked at.")

    panel = play_panel(rules, seed=1)
    for _ in range(60):
        click(panel, "Stand", "New round")
    panel.game.events[:20] = [Unread()] * 20
    click(panel, "Stand", "New round")
    assert "Round 62" in text(panel) and "went wrong" not in text(panel)


def test_the_panel_needs_no_focus_which_ipywidgets_7_lacks(monkeypatch):
    monkeypatch.delattr(widgets.DOMWidget, "focus", raising=False)
    panel = play_panel(first_cards=[10, 10, 9, 8])
    panel._press(parts(panel, widgets.Button)[1], panel.game.stand)
    assert "You win" in text(panel)


def test_cards_and_a_deck_are_drawn_from_plain_lists():
    assert re.findall('aria-label="(.*?)"', cards_html([None, 7, 12])) == [
        "face-down card",
        "7",
        "Queen",
    ]
    deck = deck_html([4, -1] + [4] * 10, 3)
    assert 'bj-latest" role="img" aria-label="index 1, 3: -1, the latest card"' in deck


@pytest.mark.slow
def test_the_first_panel_loads_neither_numpy_nor_matplotlib():
    program = """import sys
from blackjack import experiment, play_panel, plot_cards_seen, plot_edge
play_panel("table")._repr_mimebundle_()
print({"numpy", "matplotlib"} & sys.modules.keys())"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.strip() == b"set()"


def test_no_english_is_left_in_another_language(pseudo_language):
    panel = play_panel("table", players=2, first_cards=[10, 14, 10, 9, 10, 5])
    click(show_odds(panel), *enabled(panel)[1:] * 2)
    shown = " ".join([text(panel), repr(panel), *enabled(panel)])
    assert panel.game.round.results
    while "«" in shown:  # what went through the catalogue is in these marks, which can nest
        shown = re.sub("«[^«»]*»", "", shown)
    assert re.findall("[A-Za-z]{2,}", shown) == []


def spoken(panel):
    return text(parts(panel, Status)[0])


def test_each_move_is_announced_once_and_the_hidden_card_is_not():
    panel = play_panel("table", players=["Ann", "Ben"], first_cards=[14, 7, 10, 9, 5, 6, 2])
    assert spoken(panel).endswith("Ann: hit or stand?") and "Ace" not in spoken(panel)
    click(panel, "Hit")
    assert spoken(panel).startswith("Ann: 2") and "Ben" not in spoken(panel)


def test_names_that_begin_alike_look_different_and_every_reason_is_whole():
    names = [f"Maximiliana Wolfeschlegel {middle} Bergerdorff-Smith" for middle in "AB"]
    panel = play_panel("table", players=names, first_cards=[10, 6, 10, 9, 10, 8, 10])
    assert len(set(re.findall('class="bj-name"[^>]*>([^<]*)', page(panel)))) == 3
    click(panel, "Stand", "Stand")
    assert all(
        f"{name}: {name} wins. The dealer went bust with 26." in text(panel) for name in names
    )


def test_two_aces_to_choose():
    panel = play_panel(Rules.named("aces", ace_value="ask"), first_cards=[9, 14, 14])
    assert "You ace + ace" in text(panel)
    click(panel, "1")
    assert "You 1 + ace" in text(panel)
    click(panel, "Start again")
    assert "You ace + ace" in text(panel)


def test_a_double_click_on_hit_takes_one_card(monkeypatch):
    panel = play_panel(first_cards=[10, 2, 2, 2, 2])
    for milliseconds, cards in ((0, 3), (120, 3), (900, 4)):
        now = datetime(2030, 1, 1) + timedelta(milliseconds=milliseconds)
        monkeypatch.setattr(panel_module, "time_of_click", lambda now=now: now)
        click(panel, "Hit")
        assert len(panel.game.round.hand.cards) == cards
