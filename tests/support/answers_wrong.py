"""Wrong answers, each with the id of the mistake that it must get. "" is a mistake without one."""

from answers_right import KEEPS_ONE_BACK, RIGHT
from students import edited

ASK = "def wants_card():\n while True:\n  a = input().strip().lower()\n"
PLAYER_DRAWS = "player_total = player_total + random_value()"

WRONG = {
    "random_card": [
        ("range-off-by-one", "def random_card(): return random.randrange(2, 13)"),
        ("range-off-by-one", "def random_card(): return random.randint(2, 14)"),
        ("wrong-range", "def random_card(): return random.randint(2, 10)"),
        ("prints-instead", "def random_card(): print(random.randint(2, 13))"),
        ("always-the-same", "def random_card():\n random.seed(1)\n return random.randint(2, 13)"),
        ("uneven-chances", "def random_card(): return round(random.uniform(2, 13))"),
        ("not-a-whole-number", "def random_card(): return random.uniform(2, 13)"),
        (
            "cycle",
            "n = 0\ndef random_card():\n global n\n n += 5\n return n % 12 + 2",
        ),
        (
            "state-left",
            "bag = []\ndef random_card():\n if not bag: bag.extend(random.sample(range(2, 14), 12))\n"
            " return bag.pop()",
        ),
        ("uses-the-kits-answer", "from blackjack import random_card"),
    ],
    "card_value": [
        (
            "uses-the-kits-answer",
            "import blackjack\ndef card_value(c): return blackjack.hand_total([c])",
        ),
        ("faces-keep-number", "def card_value(card): return card"),
        ("faces-keep-number", "def card_value(c): return 10 if c > 11 else c"),
        ("one-sided-test", "def card_value(c): return 10 if c == 11 or 12 else c"),
        ("missing-return", "def card_value(card):\n if card > 10: return 10"),
        ("text-for-number", "def card_value(card): return str(min(card, 10))"),
        ("wrong-parameters", "def card_value(): return 10"),
        ("asks-needlessly", "def card_value(card): return int(input())"),
        ("number", "def card_value(card): return 6 if card == 7 else min(card, 10)"),
    ],
    "random_value": [
        ("ten-too-rare", "def random_value(): return random.randint(2, 10)"),
        ("faces-keep-number", "def random_value(): return random_card()"),
        ("not-called", "def random_value(): return card_value(random_card)"),
    ],
    "dealer_must_draw": [
        ("off-by-one", "def dealer_must_draw(total): return total <= 17"),
        ("off-by-one", "def dealer_must_draw(total): return total < 16"),
        ("wrong-way-round", "def dealer_must_draw(total): return total >= 17"),
        ("not-true-or-false", "def dealer_must_draw(total): return str(total < 17)"),
    ],
    "winner": [
        ("prints-instead", edited("winner", "return ", "print(", '"\n', '")\n')),
        ("missing-return", edited("winner", 'return "tie"', "")),
        ("spelling", edited("winner", '"tie"', '"Tie"')),
        ("other-word", edited("winner", '"tie"', '"draw"')),
        ("tie-to-one-side", edited("winner", '"tie"', '"dealer"')),
        ("21-loses", edited("winner", "dealer_total > 21", "dealer_total >= 21")),
        ("bust-overlooked", edited("winner", "dealer_total > 21", "False")),
        *(
            (name, edited("winner", "if player_total > 21", f"if {test}\n    if player_total > 21"))
            for name, test in (
                ("both-bust-ties", "player_total == dealer_total: return 'tie'"),
                ("both-bust-wins", "dealer_total > 21: return 'player'"),
                ("21-wins", "player_total == 21: return 'player'"),
            )
        ),
        (
            "uses-the-kits-answer",
            "import blackjack\ndef winner(p, d): return blackjack.winner(p, d)",
        ),
        (
            "uses-the-kits-answer",
            "from blackjack import winner as w\ndef winner(p, d): return w(p, d)",
        ),
        ("endless-recursion", "def winner(p, d): return winner(p, d)"),
    ],
    "announce_winner": [
        ("returns-instead", edited("announce_winner", "print", "return")),
        ("other-words", edited("announce_winner", '"Tie"', '"Draw"')),
        ("chain", edited("announce_winner", "elif", "if")),
        ("hidden-function", edited("announce_winner", "result", "winner")),
        (
            "bust-overlooked",
            "def announce_winner(p, d): print('You win' if p > d else 'Tie' if p == d else 'Dealer wins')",
        ),
    ],
    "wants_card": [
        ("bad-answer-accepted", "def wants_card(): return input().strip().lower() == 'y'"),
        ("capitals-refused", edited("wants_card", ".lower()", "")),
        ("spaces-refused", edited("wants_card", ".strip()", "")),
        ("not-called", edited("wants_card", ".lower()", ".lower")),
        ("one-sided-test", edited("wants_card", '== "y"', '== "y" or "Y"')),
        ("part-of-text", ASK + "  if a in 'yn': return a == 'y'"),
        (
            "empty-answer-accepted",
            ASK + "  if a[:1] in ('y', 'n', '') and len(a) < 2: return a == 'y'",
        ),
        ("not-true-or-false", ASK + "  if a in ('y', 'n'): return a"),
        (
            "missing-return",
            "def wants_card():\n a = input().strip().lower()\n"
            " if a in ('y', 'n'): return a == 'y'\n wants_card()",
        ),
        (
            "endless-loop",
            "def wants_card():\n a = input().strip().lower()\n while a not in ('y', 'n'): print('?')\n"
            " return a == 'y'",
        ),
    ],
    "play_round": [
        (
            "uses-the-kits-answer",
            "import blackjack\ndef play_round(): return blackjack.play_game([4] * 12, 1)[0]",
        ),
        ("draws-unasked", edited("play_round", "21 and", "21 or")),
        (
            "totals-not-shown",
            edited("play_round", '        print("Dealer:", dealer_total)', ""),
        ),
        ("if-for-while", edited("play_round", "while player", "if player")),
        ("dealer-idle", edited("play_round", "dealer_must_draw(dealer_total)", "False")),
        ("if-for-while", edited("play_round", "while dealer", "if dealer")),
        (
            "too-many-cards",
            edited("play_round", "draw(dealer_total)", "draw(dealer_total - 1)"),
        ),
        ("result-thrown-away", edited("play_round", "dealer_total = dealer_total + ", "")),
        ("result-thrown-away", edited("play_round", PLAYER_DRAWS, "random_value()")),
        ("asks-after-bust", edited("play_round", "player_total <= 21 and ", "")),
        ("question-missing", edited("play_round", "<= 21", "< 20")),
        (
            "wrong-deal",
            edited("play_round", "random_value() + random_value()", "random_value()"),
        ),
        ("no-card", edited("play_round", "random_value()", "random.randint(2, 10)")),
        ("cards-for-points", edited("play_round", "random_value()", "random_card()")),
        ("totals-not-shown", edited("play_round", "print(", "slice(")),
        ("not-announced", edited("play_round", "announce_winner", "winner")),
        (
            "argument-order",
            edited("play_round", "(player_total, dealer_total)", "(dealer_total, player_total)"),
        ),
        ("missing-return", edited("play_round", "return winner", "winner")),
        (
            "player-first",
            edited(
                "play_round",
                *("    dealer_total = random_value()\n", ""),
                *(
                    "() + random_value()\n",
                    "() + random_value()\n    dealer_total = random_value()\n",
                ),
            ),
        ),
    ],
    "new_deck": [
        ("same-list-twice", "FULL = [4] * 12\ndef new_deck(): return FULL"),
        ("not-twelve-counts", "def new_deck(): return [4] * 13"),
        ("lists-cards", "def new_deck(): return [*range(2, 14)] * 4"),
        ("not-a-list", "def new_deck(): return (4,) * 12"),
    ],
    "is_in_deck": [
        ("searches-counts", "def is_in_deck(deck, card): return card in deck"),
        ("wrong-index", "def is_in_deck(deck, card): return deck[card] > 0"),
        ("wrong-index", "def is_in_deck(deck, card): return deck[card - 1] > 0"),
        ("wrong-index", "def is_in_deck(deck, card): return deck[card - 3] > 0"),
        ("last-card", "def is_in_deck(deck, card): return deck[card - 2] > 1"),
        ("always-true", "def is_in_deck(deck, card): return deck[card - 2] >= 0"),
        (
            "changes-argument",
            "def is_in_deck(d, c):\n d[c - 2] -= 1\n return d[c - 2] >= 0",
        ),
    ],
    "update_deck": [
        ("wrong-index", "def update_deck(deck, card): deck[card] -= 1"),
        ("result-thrown-away", "def update_deck(deck, card): deck[card - 2] - 1"),
        (
            "another-list",
            "def update_deck(d, c):\n d = d[:]\n d[c - 2] -= 1\n return d",
        ),
        ("removes-item", "def update_deck(deck, card): deck.pop(card - 2)"),
        ("replaces", "def update_deck(deck, card): deck[card - 2] =- 1"),
    ],
    "draw_card": [
        (
            "uses-the-kits-answer",
            "import blackjack\ndef draw_card(d): return blackjack.draw_or_refill(d)",
        ),
        (
            "last-card",
            edited("draw_card", "not is_in_deck(deck, card)", "deck[card - 2] <= 1"),
        ),
        ("never-subtracts", edited("draw_card", "update_deck(deck, card)", "")),
        (
            "never-finds",
            edited("draw_card", "        card = random_card()", "        pass"),
        ),
        (
            "card-not-there",
            "def draw_card(d):\n c = random_card()\n d[c - 2] -= 1\n return c",
        ),
        ("if-for-while", edited("draw_card", "while", "if")),
        (
            "never-finds",
            edited("draw_card", "random_card()", "random.randint(2, 12)"),
        ),
        ("returns-points", edited("draw_card", "return card", "return card_value(card)")),
        ("card-and-index", edited("draw_card", "return card", "return card - 2")),
        (
            "uneven-chances",
            edited(
                "draw_card", "        card = random_card()", "        card = (card - 1) % 12 + 2"
            ),
        ),
    ],
    "play_deck_round": [
        ("cards-for-points", edited("play_deck_round", "card_value", "")),
        (
            "not-from-the-deck",
            edited("play_deck_round", "draw_card(deck)", "random_card()"),
        ),
        (
            "not-from-the-deck",
            edited("play_deck_round", "draw_card(deck)", "draw_card(new_deck())"),
        ),
    ],
    "cards_left": [
        ("counts-slots", "def cards_left(deck): return len(deck)"),
        ("first-slot-only", "def cards_left(deck):\n for count in deck: return count"),
        ("circle", "def cards_left(deck): return 48 - cards_played(deck)"),
    ],
    "cards_played": [
        ("counts-from-52", "def cards_played(deck): return 52 - sum(deck)"),
        ("counts-cards-left", "def cards_played(deck): return cards_left(deck)"),
    ],
    "may_draw": [
        ("off-by-one", "def may_draw(deck): return sum(deck) > 0"),
        ("always-true", "def may_draw(deck): return len(deck) > 1"),
    ],
    "draw_or_refill": [
        ("another-list", edited("draw_or_refill", "deck[:]", "deck")),
        ("refills-early", edited("draw_or_refill", "== 0", "<= 1")),
        ("empty-deck", "def draw_or_refill(deck): return draw_card(deck)"),
        (
            "refill-not-whole",
            edited("draw_or_refill", "deck[:] = new_deck()", "deck[0] = 4"),
        ),
    ],
    "play_game": [
        ("not-announced", edited("play_game", "announce_winner", "winner")),
        ("too-few-rounds", edited("play_game", "range(rounds)", "range(1, rounds)")),
        ("too-many-rounds", edited("play_game", "for _ in range(rounds)", "while rounds > 0")),
        ("empty-deck", edited("play_game", "draw_or_refill", "draw_card")),
        (
            "indented-too-far",
            edited("play_game", "    return winners", "        return winners"),
        ),
        ("not-the-winners", edited("play_game", "return winners", "return winners[-1]")),
        (
            "not-from-the-deck",
            edited("play_game", "(play_one_round(deck))", "(play_one_round(new_deck()))"),
        ),
    ],
    "my_blackjack": [
        ("empty-deck", edited("my_blackjack", "draw_or_refill", "draw_card")),
        ("empty-deck", KEEPS_ONE_BACK.replace("cards_left(deck) > 0 and ", "")),
        ("empty-deck", KEEPS_ONE_BACK.replace("< 4", "< 1")),
        ("cards-come-back", KEEPS_ONE_BACK.replace("< 4", "< 49")),
        ("cards-not-shown", edited("my_blackjack", "print(words, card_name(card))", "pass")),
        ("count-not-shown", edited("my_blackjack", "cards_played", "cards_left")),
        ("cards-for-points", edited("my_blackjack", "return card_value(card)", "return card")),
        ("play-again", edited("my_blackjack", "= wants_another_round()", "= False")),
        ("if-for-while", edited("my_blackjack", "while dealer", "if dealer")),
        ("if-for-while", edited("my_blackjack", "while player", "if player")),
    ],
    "choose_ace_value": [
        ("text-for-number", edited("choose_ace_value", "int(answer)", "answer")),
        ("different-types", edited("choose_ace_value", '"1"', "1", '"11"', "11")),
        ("bad-answer-accepted", "def choose_ace_value(): return int(input())"),
        (
            "error-ValueError",
            "def choose_ace_value():\n while (n := int(input())) not in (1, 11): pass\n return n",
        ),
    ],
    "hand_total": [
        ("cards-for-points", edited("hand_total", "card_value(card)", "card")),
        ("jack-for-ace", RIGHT["hand_total"][1].replace("count(14)", "count(11)")),
        ("ace-always-11", "def hand_total(cards): return sum(map(card_value, cards))"),
        ("ace-always-1", edited("hand_total", "total += 10", "pass")),
        ("off-by-one", edited("hand_total", "<= 21", "< 21")),
        ("jack-for-ace", edited("hand_total", "14", "11")),
        (
            "lowers-one-ace",
            "def hand_total(c):\n t = sum(map(card_value, c))\n return t - 10 if t > 21 and 14 in c else t",
        ),
        (
            "ace-decided-early",
            "def hand_total(cards):\n t = 0\n for c in cards:\n"
            "  t += 1 if c == 14 and t > 10 else card_value(c)\n return t",
        ),
        (
            "changes-argument",
            edited("hand_total", "total = 0", "total = 0; cards.sort()"),
        ),
    ],
    "play_ace_round": [
        ("draws-without-aces", edited("play_ace_round", "draw_with_aces", "draw_or_refill")),
        (
            "ace-not-chosen",
            edited("play_ace_round", "player_points(first)", "card_value(first)"),
        ),
        (
            "dealers-ace",
            edited(
                "play_ace_round", "hand_total(dealer_cards)", "sum(map(card_value, dealer_cards))"
            ),
        ),
        (
            "wrong-ace",
            edited(
                "play_ace_round",
                "hand_total(dealer_cards)",
                "sum(map(player_points, dealer_cards))",
            ),
        ),
        (
            "ace-choice-unused",
            edited(
                "play_ace_round", "return choose_ace_value()", "return choose_ace_value() and 11"
            ),
        ),
    ],
    "should_hit": [
        ("copies-dealer", "def should_hit(total, card, soft): return total < 17"),
        ("worse-than-dealer", "def should_hit(total, card, soft): return False"),
        ("missing-return", "def should_hit(total, card, soft):\n if total < 15: return True"),
    ],
    "Card": [
        ("no-init", edited("Card", "__init__", "_init_")),
        ("self-missing", edited("Card", "self.suit.value", "suit.value")),
        ("self-missing", edited("Card", "self.rank = rank", "rank = rank")),
        ("no-str", edited("Card", "__str__", "_str_")),
        ("faces-keep-number", edited("Card", "self.rank in letters", "False")),
        ("no-sign", edited("Card", "suit.value", "suit.name")),
        (
            "uses-the-kits-answer",
            "from blackjack.assignment import table\nclass Card(table.Card):\n def f(self): return 1",
        ),
    ],
    "make_deck": [
        ("wrong-range", edited("make_deck", "15", "14")),
        ("indented-too-far", edited("make_deck", "    return cards", "        return cards")),
        ("not-cards", edited("make_deck", "Card(rank, suit)", "(rank, suit)")),
        ("same-list-twice", "ALL = make_deck()\ndef make_deck(): return ALL"),
    ],
    "shuffle": [
        (
            "swaps-with-any",
            edited("shuffle", "(0, position)", "(0, len(cards) - 1)", ", 0, -1", ", -1, -1"),
        ),
        ("card-never-stays", edited("shuffle", "(0, position)", "(0, position - 1)")),
        (
            "cards-lost",
            edited(
                "shuffle",
                "cards[position], cards[other] = cards[other], cards[position]",
                "cards[position] = cards[other]",
            ),
        ),
        (
            "another-list",
            edited("shuffle", "    for ", "    cards = cards[:]\n    for "),
        ),
        ("ready-made", "def shuffle(cards): random.shuffle(cards)"),
        (
            "ready-made",
            "import numpy\ndef shuffle(cards): numpy.random.shuffle(cards)",
        ),
        ("fixed-length", edited("shuffle", "len(cards) - 1", "min(len(cards) - 1, 12)")),
    ],
    "ask_player_count": [
        ("good-answer-refused", edited("ask_player_count", "1 <=", "1 <")),
        ("bad-answer-accepted", edited("ask_player_count", "<= 7", "<= 8")),
        ("good-answer-refused", edited("ask_player_count", "<= 7", "< 7")),
        ("error-ValueError", edited("ask_player_count", "answer.isdigit() and ", "")),
    ],
    "table_result": [
        ("one-bust-ties", edited("table_result", "> 21", ">= 21")),
        ("both-bust-no-tie", "def table_result(p, d): return winner(p, d)"),
        (
            "one-sided-test",
            edited("table_result", "player_total > 21 and", "player_total and"),
        ),
    ],
    "Table": [
        ("hidden-card-shown", edited("Table", "self.dealer[1]", "self.dealer[0]")),
        ("hand-not-shown", edited("Table", ', "makes", self.total(hand)', "")),
        (
            "namesakes",
            edited(
                "Table", "self.names = names", "self.names = names = list(dict.fromkeys(names))"
            ),
        ),
        ("wrong-end", edited("Table", "pop(0)", "pop()")),
        ("both-bust-no-tie", edited("Table", "table_result", "winner")),
        ("if-for-while", edited("Table", "while dealer", "if dealer")),
        ("if-for-while", edited("Table", "while self", "if self")),
        ("asks-after-bust", edited("Table", "self.total(hand) <= 21 and ", "")),
        (
            "hidden-card-shown",
            edited("Table", "self.dealer[1])", "self.dealer[1], self.total(self.dealer))"),
        ),
        (
            "dealer-not-shown",
            edited("Table", 'self.show("Dealer", self.dealer)', ""),
        ),
        ("list-printed", edited("Table", "str(card)", "str([card])")),
        ("error-ValueError", edited("Table", "card.rank", "card")),
    ],
}
