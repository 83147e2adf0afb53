"""The tasks' known mistakes, written out. A student sees them after passing the task."""

from blackjack.tutor.practice import Bugs, Parameter
from blackjack.words import Text

CARDS, TOTALS = range(2, 14), range(2, 33)
FULL_DECK = Parameter([4] * 12, range(5), range(12, 13))
EMPTY_DECK = Parameter([0] * 12, range(5), range(12, 13))

TASK_BUGS = {
    "card_value": Bugs(
        Text("`card_value` returns the points of a card: its number up to 10, and 10 above that."),
        (Parameter(7, CARDS),),
        {
            "faces-keep-number": """
def card_value(card):
    if card > 11:
        return 10
    return card""",
        },
        neighbour="moves",
    ),
    "dealer_must_draw": Bugs(
        Text("`dealer_must_draw` returns `True` for a total below 17, and `False` for any other."),
        (Parameter(12, TOTALS),),
        {
            "off-by-one": """
def dealer_must_draw(total):
    return not total > 17""",
        },
        neighbour="is_middle",
    ),
    "winner": Bugs(
        Text(
            '`winner` returns `"player"`, `"dealer"` or `"tie"`. A player over 21 loses. '
            "Otherwise a dealer over 21 loses. Otherwise the higher total wins, and equal totals "
            "tie."
        ),
        (Parameter(20, TOTALS), Parameter(18, TOTALS)),
        {
            "both-bust-ties": """
def winner(player_total, dealer_total):
    if player_total == dealer_total:
        return "tie"
    if player_total > 21:
        return "dealer"
    if dealer_total > 21 or player_total > dealer_total:
        return "player"
    return "dealer"
""",
            "tie-to-one-side": """
def winner(player_total, dealer_total):
    if player_total > 21:
        return "dealer"
    if dealer_total > 21 or player_total >= dealer_total:
        return "player"
    if player_total == dealer_total:
        return "tie"
    return "dealer"
""",
            "21-loses": """
def winner(player_total, dealer_total):
    if player_total > 21:
        return "dealer"
    if dealer_total >= 22 or dealer_total < player_total < 21:
        return "player"
    if player_total == dealer_total:
        return "tie"
    return "dealer"
""",
        },
        neighbour="score",
    ),
    "is_in_deck": Bugs(
        Text("`is_in_deck` returns `True` if the deck has at least one such card, else `False`."),
        (FULL_DECK, Parameter(7, CARDS)),
        {
            "wrong-index": """
def is_in_deck(deck, card):
    return deck[card - 3] > 0""",
            "last-card": """
def is_in_deck(deck, card):
    return deck[card - 2] > 1""",
        },
        neighbour="how_many",
    ),
    "cards_left": Bugs(
        Text("`cards_left` returns how many cards the deck holds."),
        (EMPTY_DECK,),
        {
            "counts-slots": """
def cards_left(deck):
    cards = 0
    for count in deck:
        if count > 0:
            cards += 1
    return cards""",
        },
        neighbour="missing",
    ),
    "may_draw": Bugs(
        Text("`may_draw` returns `True` if the deck holds more than one card, else `False`."),
        (FULL_DECK,),
        {
            "counts-slots": """
def may_draw(deck):
    return len(deck) - deck.count(0) > 1""",
        },
        neighbour="missing",
    ),
    "hand_total": Bugs(
        Text(
            "`hand_total` returns the best total of a list of cards. The cards 11 to 13 count 10. "
            "An ace is card 14: it counts 11, or 1 if 11 would bust the hand."
        ),
        (Parameter([14, 6], range(2, 15), range(1, 12)),),
        {
            "ace-decided-early": """
def hand_total(cards):
    total = 0
    for card in cards:
        if card != 14:
            total += min(card, 10)
        elif total + 11 <= 21:
            total += 11
        else:
            total += 1
    return total""",
        },
        neighbour="sixes",
    ),
}
