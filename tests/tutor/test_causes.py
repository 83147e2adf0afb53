"""A failure shows its evidence, and names a cause only where that is proved."""

import json
import random

import pytest
from answers_staged import PROGRAMS
from students import COURSE, edited, run_cell, sheet_with

from blackjack import check
from blackjack.tutor.result import Result

HIT = "player_total = player_total + random_value()"
KEPT_LISTS = """mine, bank = [], []
def play_round():
    bank.append(random_value())
    mine.extend([random_value(), random_value()])
    print(sum(bank), sum(mine))
    while sum(mine) < 22 and wants_card():
        mine.append(random_value())
        print(sum(mine))
    while dealer_must_draw(sum(bank)):
        bank.append(random_value())
    print(sum(bank))
    announce_winner(sum(mine), sum(bank))
    return winner(sum(mine), sum(bank))"""
ACES = """def worth(card):
    return choose_ace_value() if card == 14 else card_value(card)
def play_ace_round(deck):
    bank = []
    bank.append(draw_with_aces(deck))
    mine = [draw_with_aces(deck), draw_with_aces(deck)]
    me = sum(map(worth, mine))
    print(hand_total(bank), me)
    while me < 22 and wants_card():
        mine.append(draw_with_aces(deck))
        me += worth(mine[-1])
        print(me)
    while dealer_must_draw(hand_total(bank)):
        bank.append(draw_with_aces(deck))
    print(hand_total(bank))
    announce_winner(me, hand_total(bank))
    return winner(me, hand_total(bank))"""

# The task, the answer, the mistake's id, and the text of the line that must be named.
CAUSES = {
    "a module's name is taken": (
        "random_card",
        "from random import random\ndef random_card():\n    return random.randrange(2, 14)",
        "hidden-module",
        "random.randrange",
    ),
    "a built-in's name is taken": (
        "card_value",
        "min = 2\ndef card_value(card):\n    return min(card, 10)",
        "hidden-function",
        "min(card",
    ),
    "a number that only the expected result shows": (
        "cards_played",
        "def cards_played(deck):\n    full = 52\n    return full - cards_left(deck)",
        "counts-from-52",
        "full = 52",
    ),
    "the same test twice": (
        "winner",
        edited("winner", "player_total < dealer_total", "dealer_total < player_total"),
        "same-test-twice",
        "dealer_total < player_total",
    ),
    "state from the call before": ("play_round", KEPT_LISTS, "state-left", None),
    "state from a game played before": (
        "play_round",
        KEPT_LISTS.replace("= [], []", "= [5, 9], [10, 7]"),
        "state-left",
        "bank.append",
    ),
    "another type": (
        "play_round",
        edited("play_round", "wants_card()", "wants_card() == 'yes'"),
        "different-types",
        "== 'yes'",
    ),
    "a helper's own variable": (
        "play_round",
        edited("play_round", HIT, "take(player_total)")
        + "\ndef take(points):\n    points = points + random_value()",
        "parameter-changed",
        "points = points",
    ),
    "a block inside a loop": (
        "play_round",
        edited(
            "play_round",
            "\n    announce_winner",
            "\n        announce_winner",
            "\n    return",
            "\n        return",
        ),
        "indented-too-far",
        "announce_winner",
    ),
    "an answer that is never asked again": (
        "play_round",
        edited(
            "play_round",
            "    while player_total <= 21 and wants_card()",
            "    more = wants_card()\n    while more and player_total <= 21",
        ),
        "old-value",
        "while more",
    ),
    "a result thrown away": (
        "wants_card",
        edited("wants_card", ".lower()\n", "\n        answer.lower()\n"),
        "result-thrown-away",
        "answer.lower()",
    ),
    "a letter of another alphabet": (
        "wants_card",
        edited("wants_card", '== "y"', '== "\u0443"'),
        "lookalike",
        "\u0443",
    ),
    "parameters swapped": (
        "Card",
        edited("Card", "(self, rank, suit)", "(self, suit, rank)"),
        "parameter-order",
        "def __init__",
    ),
    "a new list": (
        "shuffle",
        "def shuffle(pile):\n    new = []\n    while pile:\n"
        "        new.append(pile.pop(random.randrange(len(pile))))\n    pile = new",
        "another-list",
        "pile = new",
    ),
    "a fixed length": (
        "shuffle",
        edited("shuffle", "len(cards) - 1", "51"),
        "fixed-length",
        "range(51",
    ),
    "one list for all seats": (
        "Table",
        edited(
            "Table",
            *("self.hands = []", "self.hands = [[]] * len(names)"),
            *("for _ in names", "for hand in self.hands"),
            *("self.hands.append(", "hand.extend("),
        ),
        "shared-list",
        "[[]] *",
    ),
    "a card is drawn twice": (
        "random_value",
        "def random_value():\n    if random_card() >= 11:\n        return 10\n"
        "    return random_card()",
        "called-again",
        "return random_card()",
    ),
    "a position is picked twice in one line": (
        "shuffle",
        "def shuffle(pile):\n    for i in range(1, len(pile)):\n        pile[i], "
        "pile[random.randint(0, i)] = pile[random.randint(0, i)], pile[i]",
        "called-again",
        "pile[i], ",
    ),
    "any position, which only many draws show": (
        "shuffle",
        "def shuffle(pile):\n    for i in range(len(pile) - 1, 0, -1):\n"
        "        j = random.randint(0, len(pile) - 1)\n        pile[i], pile[j] = pile[j], pile[i]",
        "swaps-with-any",
        "randint",
    ),
    "one card is shown and another counted": (
        "play_round",
        edited("play_round", HIT, f"print(random_value())\n        {HIT}"),
        "called-again",
        HIT,
    ),
    "results from before the dealer's turn": (
        "Table",
        edited(
            "Table",
            *(
                "        while dealer_must",
                "        old = list(self.dealer)\n        while dealer_must",
            ),
            *(
                "self.total(hand), self.total(self.dealer)",
                "self.total(hand), sum([self.total(old[:2])])",
            ),
        ),
        "old-dealer-total",
        None,
    ),
    "a test that another number would only switch off": (
        "card_value",
        "def card_value(card):\n    if card == 2:\n        return 20\n    return min(card, 10)",
        "needless-test",
        "card == 2",
    ),
    "a helper that calls itself, and drops the result": (
        "play_round",
        edited("play_round", "while player_total <= 21 and wants_card()", "if True").replace(
            HIT, "player_total = turn(player_total)"
        )
        + "\ndef turn(points):\n    if points > 21 or not wants_card():\n        return points"
        "\n    points += random_value()\n    print(points)\n    turn(points)",
        "missing-return",
        "    turn(points)",
    ),
    "copies are swapped in a while loop": (
        "shuffle",
        "def shuffle(pile):\n    i = len(pile) - 1\n    while i > 0:\n        a = pile[i]\n"
        "        b = pile[random.randint(0, i)]\n        a, b = b, a\n        i -= 1",
        "copy-changed",
        "a, b = b, a",
    ),
    "the end of a range": (
        "shuffle",
        "def shuffle(pile):\n    for i in range(len(pile) - 1, 0, -1):\n"
        "        j = random.randrange(i)\n        pile[i], pile[j] = pile[j], pile[i]",
        "card-never-stays",
        "randrange",
    ),
    "a line that stands twice": (
        "draw_card",
        edited("draw_card", "    return", "    update_deck(deck, card)\n    return"),
        "wrong-cards-out",
        "update_deck",
    ),
    "a part of a text": (
        "ask_player_count",
        "def ask_player_count():\n    while True:\n        typed = input()\n"
        "        if typed in '7654321':\n            return int(typed)",
        "part-of-text",
        "7654321",
    ),
    "the same slip in the dealer's lines only": (
        "play_ace_round",
        ACES.replace(
            "bank.append(draw_with_aces(deck))", "bank.append(card_value(draw_with_aces(deck)))"
        ),
        "too-many-cards",
        "bank.append",
    ),
    "an old ace is asked about again": (
        "play_ace_round",
        ACES.replace("me += worth(mine[-1])", "me = sum(map(worth, mine))"),
        "ace-asked-again",
        None,
    ),
    "the gap above an answer": (
        "card_value",
        "def card_value(card):\n    raise NotImplementedError()\n    return min(card, 10)",
        "gap-left-in",
        "raise",
    ),
    "a debugger": (
        "card_value",
        "def card_value(card):\n    import pdb; pdb.set_trace()\n    return min(card, 10)",
        "debugger",
        "pdb",
    ),
}


def checked(name, *cells):
    return check(sheet_with(name, *cells)[name])


@pytest.mark.parametrize(("name", "source", "mistake", "text"), CAUSES.values(), ids=CAUSES)
def test_the_cause_and_its_line(name, source, mistake, text):
    result = checked(name, source)
    assert result.failure.mistake == mistake, result.message
    if text is None:
        assert result.line is None
    else:
        assert text in source.split("\n")[result.line - 1], result.message


def test_without_a_proof_there_is_evidence_and_no_cause():
    result = checked(
        "cards_left", "def cards_left(deck):\n    top = max(deck)\n    return top * 7 + 5"
    )
    assert (result.failure.mistake, result.failure.cause, result.line) == ("", "", None)
    assert "top = 0" in result.message and "returns 5" in result.message


def test_a_line_that_prints_rightly_is_not_blamed_for_a_missing_print():
    source = PROGRAMS[0][1].replace('  print("Dealer draws", card, "and has", dealer)\n        ann',
                                    '  print("Dealer has", dealer)\n        ann')  # fmt: skip
    result = COURSE.check("my_blackjack", sheet_with("my_blackjack", source)["my_blackjack"])
    assert "must be printed there" in str(result.failure.cause), result.message


def test_a_harmless_oddity_is_not_taken_for_the_cause():
    source = edited("choose_ace_value", '"11":', '"11" or answer == 11:', "int(answer)", "answer")
    assert checked("choose_ace_value", source).failure.mistake == "text-for-number"


def test_the_listing_has_the_values_of_each_test_and_not_the_mended_code():
    result = checked("winner", edited("winner", "dealer_total > 21", "dealer_total > 22"))
    assert "22 > 22 is False" in result.message and "returns 'dealer'" in result.message
    assert "dealer_total > 21" not in result.message and "dealer_total >= 22" not in result.message
    assert [line.source.strip() for line in result.failure.code if not line.ran][0].startswith(
        "return"
    )


def test_a_round_shows_its_stages_and_where_it_left_the_rules():
    result = checked("play_round", edited("play_round", "while dealer", "if dealer"))
    states = [stage.state for stage in result.failure.stages]
    assert states == ["passed", "passed", "not yet", "not started"]
    assert "The dealer stopped on 7 + 5 = 12, and must go on to 17." in result.message


def test_a_long_listing_is_folded_and_survives_an_untrusted_notebook():
    result = checked("Table", edited("Table", "table_result", "winner"))
    assert [stage.state for stage in result.failure.stages] == ["passed"] * 3 + ["not yet"]
    assert sum(not line.folded for line in result.failure.code) <= 11 < len(result.failure.code)
    page = result.html()
    assert "<details>" in page and not any(tag in page for tag in ("<style", "<svg", "<script"))
    assert Result.from_data(json.loads(json.dumps(result.to_data()))) == result


def test_an_endless_loop_shows_what_never_changes():
    source = "def cards_left(deck):\n    i = n = 0\n    while i < 12:\n        n += deck[i]"
    result = checked("cards_left", source)
    assert "`i` never changes: it stays 0" in result.message and result.line == 3


def test_the_search_leaves_the_kernel_as_it_was(capsys):
    names = sheet_with("play_round", KEPT_LISTS.replace("< 22", "< 12"))
    code, before, state = names["play_round"].__code__, dict(names), random.getstate()
    capsys.readouterr()
    assert not check(names["play_round"])
    assert names["play_round"].__code__ is code and names == before and names["mine"] == []
    assert random.getstate() == state and capsys.readouterr() == ("", "")


def test_a_round_from_endless_cards_is_told_to_draw_from_the_deck():
    source = edited("play_deck_round", "card_value(draw_card(deck))", "random_value()")
    message = checked("play_deck_round", source).message
    assert "from the deck" in message and "check(random_value)" not in message


def test_a_missing_suit_is_named_but_costs_no_point():
    names = sheet_with("make_deck")
    del names["Suit"]
    result = COURSE.verdict("make_deck", names["make_deck"])
    assert result.passed and "`Suit` is missing" in result.message


def test_clearing_the_screen_starts_no_program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = edited(
        "play_round", "def play_round():", "def play_round():\n    os.system('echo > x')"
    )
    assert checked("play_round", "import os", source).passed and not list(tmp_path.iterdir())


def test_a_stall_changes_no_verdict(monkeypatch):
    """As in a browser, where the clock runs on while the computer is busy elsewhere."""
    from blackjack.tutor import guard

    now = [0.0]
    monkeypatch.setattr(guard, "perf_counter", lambda: now[0])
    watcher = guard.Guard(clock=lambda: now[0])
    work = run_cell(
        "def work(now):\n for n in range(600):\n  now[0] += 30 if n % 200 == 9 else 1e-4\n return n"
    )
    assert watcher.run(lambda: work["work"](now)) == 599


def test_an_order_of_texts_that_passes_by_chance_is_no_cause():
    source = edited("my_blackjack", "= wants_another_round()", "= input('More? ') == 'yes please'")
    result = checked("my_blackjack", source)
    assert not result.passed and "comparison sign" not in result.message


def test_a_loop_round_a_break_is_no_cause():
    early = (
        "        if dealer_total > player_total:\n            break\n        dealer_total = dealer"
    )
    result = checked("play_round", edited("play_round", "        dealer_total = dealer", early))
    assert result.failure.mistake == "dealer-stops-early"


def test_a_second_answer_that_is_not_tidied_gets_a_remark():
    source = """def wants_card():
    typed = input().strip().lower()
    while typed != "y" and typed != "n":
        typed = input()
    return typed == "y"
"""
    result = checked("wants_card", source)
    assert result.passed and "not after a bad one" in result.message
    assert not checked("wants_card").remarks


def test_hands_that_are_kept_by_name_get_a_remark():
    by_name = "dict(zip(self.names, self.hands))"
    source = edited(
        "Table",
        *("self.hands[seat]", f"{by_name}[self.names[seat]]"),
        *("for hand in self.hands", f"for hand in map({by_name}.get, self.names)"),
    )
    result = checked("Table", source)
    assert result.passed and "the same name" in result.message
    assert not checked("Table").remarks


def test_a_folded_listing_stays_inside_the_function_that_matters():
    result = checked("play_ace_round", ACES.replace("card == 14", "card == 11"))
    unfolded = [line.number for line in result.failure.code if not line.folded]
    assert result.line == 2 and unfolded[-2:] == [1, 2] and len(unfolded) <= 3
