"""The last hint of the hardest tasks. Each extra line is the task's commonest mistake."""

from blackjack.tutor.practice import LinePuzzle
from blackjack.words import _, _p


def wants_card() -> LinePuzzle:
    yes, no = _p("typed answer", "y"), _p("typed answer", "n")
    question = _("Another card? (y/n)")
    lines = (
        "while True:",
        f'answer = input("{question} ")',
        "answer = answer.strip().lower()",
        f'if answer == "{yes}":',
        "return True",
        f'if answer == "{no}":',
        "return False",
    )
    return LinePuzzle(lines, extra="else:")


def draw_card() -> LinePuzzle:
    lines = (
        "card = random_card()",
        "while not is_in_deck(deck, card):",
        "card = random_card()",
        "update_deck(deck, card)",
        "return card",
    )
    return LinePuzzle(lines, extra="if not is_in_deck(deck, card):")


def play_round() -> LinePuzzle:
    dealer, you = _("Dealer"), _("You")
    lines = (
        "dealer_total = random_value()",
        "player_total = random_value() + random_value()",
        f'print("{dealer}:", dealer_total, "{you}:", player_total)',
        "while player_total <= 21 and wants_card():",
        "player_total = player_total + random_value()",
        f'print("{you}:", player_total)',
        "while dealer_must_draw(dealer_total):",
        "dealer_total = dealer_total + random_value()",
        f'print("{dealer}:", dealer_total)',
        "announce_winner(player_total, dealer_total)",
        "return winner(player_total, dealer_total)",
    )
    return LinePuzzle(lines, extra="if dealer_must_draw(dealer_total):")


PUZZLES = {puzzle.__name__: puzzle for puzzle in (wants_card, draw_card, play_round)}
