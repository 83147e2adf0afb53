"""Right answers in many styles. The solutions themselves are checked in their notebooks."""

from students import edited

NO_QUESTION_ON_21 = ("<= 21 and", "< 21 and")
DEALER_RESTS = ("while dealer_must_draw(", "while player_total <= 21 and dealer_must_draw(")

CHANGES_EARLY = (
    "        play_shown_round(deck)",
    "        if cards_left(deck) < 20: deck = new_deck()\n        play_shown_round(deck)",
)
KEEPS_ONE_BACK = """
def my_blackjack():
    deck = new_deck()
    while True:
        if cards_left(deck) < 4:
            deck = new_deck()
        bank = [draw_card(deck)]
        mine = [draw_card(deck), draw_card(deck)]
        print(bank, points(bank), mine, points(mine))
        while may_draw(deck) and wants_card():
            mine.append(draw_card(deck))
            print(mine, points(mine))
        while cards_left(deck) > 0 and dealer_must_draw(points(bank)):
            bank.append(draw_card(deck))
            print(bank, points(bank))
        announce_winner(points(mine), points(bank))
        print(cards_played(deck), "played")
        if input("Again? ") != "y":
            break

def points(hand):
    return sum(card_value(card) for card in hand)
"""

RIGHT = {
    "random_card": [
        "from random import choice\ndef random_card(): return choice(range(2, 14))",
        "import secrets\ndef random_card(): return 2 + secrets.randbelow(12)",
        "import numpy\nrng = numpy.random.default_rng()\ndef random_card(): return rng.integers(2, 14)",
        "def random_card():\n card = int(random.random() * 12) + 2\n print(card)\n return card",
    ],
    "card_value": [
        "def card_value(c): return min(c, 10)",
        "def card_value(card): return {11: 10, 12: 10, 13: 10}.get(card, card)",
        "def card_value(card):\n match card:\n  case 11 | 12 | 13: return 10\n  case _: return card",
        "import numpy\ndef card_value(card): return numpy.minimum(card, 10)",
    ],
    "random_value": [
        "def random_value(): return random.choice([2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10])",
        "def random_value(): return min(random_card(), 10)",
        "import blackjack\ndef random_value(): return blackjack.card_value(blackjack.random_card())",
    ],
    "dealer_must_draw": [
        "def dealer_must_draw(points): return 1 if points <= 16 else 0",
        "import numpy\ndef dealer_must_draw(total): return numpy.less(total, 17)",
    ],
    "winner": [
        "def winner(p, d): return 'dealer' if p > 21 or p < d <= 21 else 'tie' if p == d else 'player'",
        "def score(total, bust): return bust if total > 21 else total\n"
        "def winner(a, b):\n a, b = score(a, -2), score(b, -1)\n print('comparing')\n"
        " return ['tie', 'player', 'dealer'][(a > b) - (a < b)]",
    ],
    "announce_winner": [
        edited("announce_winner", "Dealer wins", "Dealer wins. Maybe you win next time"),
        edited("announce_winner", '"Tie"', '"It is a tie!"', '"You win"', '"Nice. YOU WIN!"'),
        "import time\ndef announce_winner(p, d):\n time.sleep(5)\n words = dict(player='You win', "
        "dealer='Dealer wins', tie='Tie')\n print(p, d, words[winner(dealer_total=d, player_total=p)])",
    ],
    "wants_card": [
        "def wants_card():\n a = input().lower().strip()\n if a in ('y', 'yes', 'ano'): return 1\n"
        " if a in ('n', 'no'): return 0\n return wants_card()",
        "def wants_card(name='you'):\n a = ''\n while a not in ['Y', 'N']:\n"
        "  a = input(f'Card, {name}?').strip().upper()\n return a == 'Y'",
    ],
    "play_round": [
        "def announce_winner(p, d):\n print(p, d)\n return winner(p, d)\n"
        + edited(
            "play_round",
            '        print("Dealer:", dealer_total)\n',
            "",
            "    announce_winner",
            "    return announce_winner",
        ),
        edited("play_round", *NO_QUESTION_ON_21),
        edited("play_round", *DEALER_RESTS),
        edited("play_round", "random_value()", "card_value(random_card())"),
        edited("play_round", "wants_card()", "input(f'{player_total} again?') == 'y'"),
        "from blackjack import random_value as rv\nfrom time import sleep\n"
        + edited("play_round", "random_value()", "(sleep(9) or rv())"),
    ],
    "new_deck": [
        "def new_deck(): return [4 for _ in range(2, 14)]",
        "FULL = [4] * 12\ndef new_deck(): return FULL.copy()",
    ],
    "is_in_deck": [
        "def is_in_deck(d, c): return d[c - 2] != 0",
        "def is_in_deck(deck, card): return bool(dict(enumerate(deck, 2))[card])",
    ],
    "update_deck": [
        "def update_deck(d, c):\n d[c - 2] = d[c - 2] - 1\n return d",
        "def update_deck(deck, card):\n if is_in_deck(deck, card): deck[card - 2] += -1",
    ],
    "draw_card": [
        "def update_deck(d, c):\n d[c - 2] -= 1\n return d\n"
        + edited("draw_card", "update_deck(deck, card)", "print(sum(update_deck(deck, card)))"),
        "def draw_card(deck):\n card = random.randint(2, 13)\n if deck[card - 2] == 0:\n"
        "  return draw_card(deck)\n deck[card - 2] -= 1\n return card",
        "def draw_card(deck):\n card = random.choices(range(2, 14), deck)[0]\n"
        " update_deck(deck, card)\n return card",
        "import numpy\ndef draw_card(d):\n i = numpy.random.choice(numpy.flatnonzero(d))\n"
        " d[i] -= 1\n return i + 2",
    ],
    "play_deck_round": [
        edited("play_deck_round", *NO_QUESTION_ON_21, *DEALER_RESTS),
        edited("play_deck_round", "card_value(draw_card(deck))", "min(10, draw_card(deck))"),
    ],
    "cards_left": [
        "def cards_left(d): return d[0] + cards_left(d[1:]) if d else 0",
        "import numpy\ndef cards_left(deck): return numpy.sum(deck)",
    ],
    "cards_played": [
        "def cards_played(deck): return sum(4 - count for count in deck)",
        "def cards_played(deck): return cards_left(new_deck()) - cards_left(deck)",
    ],
    "may_draw": [
        "def may_draw(deck): return sum(deck) >= 2",
        "def may_draw(deck): return int(cards_played(deck) < 47)",
    ],
    "draw_or_refill": [
        edited("draw_or_refill", "deck[:] = new_deck()", "deck.clear(); deck.extend([4] * 12)"),
        "def draw_or_refill(d):\n if not any(d):\n  for i in range(12): d[i] = 4\n"
        "  return draw_or_refill(d)\n return draw_card(d)",
    ],
    "play_game": [
        edited(
            "play_game",
            "        winners.append",
            "        input('Press Enter')\n        winners.append",
        ),
        edited("play_game", *NO_QUESTION_ON_21, *DEALER_RESTS),
        edited("play_game", "play_one_round", "play_deck_round"),
    ],
    "my_blackjack": [
        KEEPS_ONE_BACK,
        KEEPS_ONE_BACK.replace(
            "may_draw(deck) and wants_card()",
            "points(mine) < 22 and wants_card() and may_draw(deck)",
        ),
        edited("my_blackjack", "draw_or_refill", "draw_card", *CHANGES_EARLY),
        edited("my_blackjack", *NO_QUESTION_ON_21, *DEALER_RESTS),
        edited(
            "my_blackjack", "    playing = True", "    input('Your name? ')\n    playing = True"
        ),
    ],
    "choose_ace_value": [
        "def choose_ace_value():\n while True:\n  try: n = int(input())\n  except: continue\n"
        "  if n in (1, 11): return n",
        "def choose_ace_value(): return {'1': 1, '11': 11}.get(input()) or choose_ace_value()",
    ],
    "hand_total": [
        "def card_value(c): return 1 if c == 14 else min(c, 10)\n"
        + edited("hand_total", "card == 14", "False"),
        "def hand_total(cards):\n total, aces = sum(map(card_value, cards)), cards.count(14)\n"
        " while total > 21 and aces:\n  total, aces = total - 10, aces - 1\n return total",
        "def hand_total(h):\n low = sum(1 if c == 14 else min(c, 10) for c in h)\n"
        " return low + 10 * (14 in h and low < 12)",
    ],
    "play_ace_round": [
        edited("play_ace_round", *NO_QUESTION_ON_21, *DEALER_RESTS),
        edited(
            "play_ace_round",
            *("first = draw_with_aces(deck)", "first = player_points(draw_with_aces(deck))"),
            *("player_points(first)", "first"),
        ),
    ],
    "should_hit": [
        "def should_hit(total, card, soft): return total < 17 or (soft and total == 17)",
        "def should_hit(t, d, s): return 1 if t < (13 if d < 7 and not s else 17) else 0",
    ],
    "Card": [
        "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass Card:\n rank: int\n"
        " suit: Suit\n def __str__(self):\n"
        "  return f'{self.rank if self.rank < 11 else \"JQKA\"[self.rank - 11]}{self.suit.value}'",
        edited("Card", "__str__", "__repr__"),
    ],
    "make_deck": [
        "def make_deck(): return [Card(suit=s, rank=r) for r in range(14, 1, -1) for s in Suit]",
        edited("make_deck", "return cards", "random.shuffle(cards)\n    return cards"),
    ],
    "shuffle": [
        "def shuffle(c):\n for i in range(len(c)):\n  j = random.randrange(i, len(c))\n"
        "  c[i], c[j] = c[j], c[i]\n return c",
        "import secrets\ndef shuffle(c):\n for i in reversed(range(len(c))):\n"
        "  j = secrets.randbelow(i + 1)\n  kept = c[i]\n  c[i] = c[j]\n  c[j] = kept",
    ],
    "ask_player_count": [
        "def ask_player_count():\n a = input()\n"
        " return int(a) if a in list('1234567') else ask_player_count()",
        "def ask_player_count():\n n = 0\n while not 0 < n < 8:\n  try: n = int(input('?'))\n"
        "  except ValueError: print('no')\n return n",
    ],
    "table_result": [
        "def table_result(p, d): return 'tie' if min(p, d) > 21 else winner(p, d)",
        "def table_result(p, d):\n p, d = p * (p < 22), d * (d < 22)\n"
        " return 'tie' if p == d else 'player' if p > d else 'dealer'",
    ],
    "Table": [
        edited("Table", "str(card)", "' '.join(str(card))"),
        edited("Table", *NO_QUESTION_ON_21),
        edited("Table", "= cards", "= iter(cards)", "self.cards.pop(0)", "next(self.cards)"),
        "class Card(Card):\n def number(self): return self.rank\n"
        + edited("Table", "card.rank", "card.number()"),
    ],
}
