"""Wrong answers, each with the id of the mistake that it must get. "" is a mistake without one."""

from answers_right import KEEPS_ONE_BACK, RIGHT
from students import edited

ASK = "def wants_card():\n while True:\n  a = input().strip().lower()\n"
PLAYER_DRAWS = "player_total = player_total + random_value()"

WRONG = {
    "random_card": [
        ("the range is off by one", "def random_card(): return random.randrange(2, 13)"),
        ("the range is off by one", "def random_card(): return random.randint(2, 14)"),
        ("the wrong range", "def random_card(): return random.randint(2, 10)"),
        ("prints instead of returning", "def random_card(): print(random.randint(2, 13))"),
        ("always the same", "def random_card():\n random.seed(1)\n return random.randint(2, 13)"),
        ("uneven chances", "def random_card(): return round(random.uniform(2, 13))"),
        ("not a whole number", "def random_card(): return random.uniform(2, 13)"),
        (
            "goes round in a cycle",
            "n = 0\ndef random_card():\n global n\n n += 5\n return n % 12 + 2",
        ),
        (
            "one draw depends on the last",
            "bag = []\ndef random_card():\n if not bag: bag.extend(random.sample(range(2, 14), 12))\n"
            " return bag.pop()",
        ),
        ("uses the kit's answer", "from blackjack import random_card"),
    ],
    "card_value": [
        (
            "uses the kit's answer",
            "import blackjack\ndef card_value(c): return blackjack.hand_total([c])",
        ),
        ("face cards keep their number", "def card_value(card): return card"),
        ("face cards keep their number", "def card_value(c): return 10 if c > 11 else c"),
        ("a condition that is always true", "def card_value(c): return 10 if c == 11 or 12 else c"),
        ("returns nothing", "def card_value(card):\n if card > 10: return 10"),
        ("text instead of a number", "def card_value(card): return str(min(card, 10))"),
        ("wrong parameters", "def card_value(): return 10"),
        ("asks when it should not", "def card_value(card): return int(input())"),
        ("", "def card_value(card): return 6 if card == 7 else min(card, 10)"),
    ],
    "random_value": [
        ("a ten is too rare", "def random_value(): return random.randint(2, 10)"),
        ("face cards keep their number", "def random_value(): return random_card()"),
        ("error: ValueError", "def random_value(): return card_value(random_card)"),
    ],
    "dealer_must_draw": [
        ("off by one", "def dealer_must_draw(total): return total <= 17"),
        ("off by one", "def dealer_must_draw(total): return total < 16"),
        ("the wrong way round", "def dealer_must_draw(total): return total >= 17"),
        ("not True or False", "def dealer_must_draw(total): return str(total < 17)"),
    ],
    "winner": [
        ("prints instead of returning", edited("winner", "return ", "print(", '"\n', '")\n')),
        ("returns nothing", edited("winner", 'return "tie"', "")),
        ("spelled differently", edited("winner", '"tie"', '"Tie"')),
        ("not one of the three answers", edited("winner", '"tie"', '"draw"')),
        ("a tie goes to one side", edited("winner", '"tie"', '"dealer"')),
        ("21 counts as a bust", edited("winner", "dealer_total > 21", "dealer_total >= 21")),
        ("a bust is overlooked", edited("winner", "dealer_total > 21", "False")),
        *(
            (name, edited("winner", "if player_total > 21", f"if {test}\n    if player_total > 21"))
            for name, test in (
                ("both bust is a tie", "player_total == dealer_total: return 'tie'"),
                ("the dealer's bust is tested first", "dealer_total > 21: return 'player'"),
                ("21 always wins", "player_total == 21: return 'player'"),
            )
        ),
        (
            "uses the kit's answer",
            "import blackjack\ndef winner(p, d): return blackjack.winner(p, d)",
        ),
        (
            "uses the kit's answer",
            "from blackjack import winner as w\ndef winner(p, d): return w(p, d)",
        ),
        ("endless recursion", "def winner(p, d): return winner(p, d)"),
    ],
    "announce_winner": [
        ("returns instead of printing", edited("announce_winner", "print", "return")),
        ("other words", edited("announce_winner", '"Tie"', '"Draw"')),
        ("announces two results", edited("announce_winner", "elif", "if")),
        ("error: UnboundLocalError", edited("announce_winner", "result", "winner")),
        (
            "a bust is overlooked",
            "def announce_winner(p, d): print('You win' if p > d else 'Tie' if p == d else 'Dealer wins')",
        ),
    ],
    "wants_card": [
        ("a bad answer is accepted", "def wants_card(): return input().strip().lower() == 'y'"),
        ("capitals are refused", edited("wants_card", ".lower()", "")),
        ("spaces are refused", edited("wants_card", ".strip()", "")),
        ("no answer is accepted", edited("wants_card", ".lower()", ".lower")),
        ("a condition that is always true", edited("wants_card", '== "y"', '== "y" or "Y"')),
        ("accepts an empty answer", ASK + "  if a in 'yn': return a == 'y'"),
        ("not True or False", ASK + "  if a in ('y', 'n'): return a"),
        (
            "the retry loses its result",
            ASK + "  if a in ('y', 'n'): return a == 'y'\n  wants_card(); break",
        ),
        (
            "never asks again",
            "def wants_card():\n a = input().strip().lower()\n while a not in ('y', 'n'): print('?')\n"
            " return a == 'y'",
        ),
    ],
    "play_round": [
        (
            "uses the kit's answer",
            "import blackjack\ndef play_round(): return blackjack.play_game([4] * 12, 1)[0]",
        ),
        ("draws without asking", edited("play_round", "21 and", "21 or")),
        (
            "the totals are not shown",
            edited("play_round", '        print("Dealer:", dealer_total)', ""),
        ),
        ("an if where a loop belongs", edited("play_round", "while player", "if player")),
        ("the dealer never plays", edited("play_round", "dealer_must_draw(dealer_total)", "False")),
        ("the dealer stops too early", edited("play_round", "while dealer", "if dealer")),
        (
            "the dealer draws too many",
            edited("play_round", "draw(dealer_total)", "draw(dealer_total - 1)"),
        ),
        ("a total is never updated", edited("play_round", "dealer_total = dealer_total + ", "")),
        ("a total is wrong", edited("play_round", PLAYER_DRAWS, "random_value()")),
        ("goes on after a bust", edited("play_round", "player_total <= 21 and ", "")),
        ("stops asking too early", edited("play_round", "<= 21", "< 20")),
        (
            "wrong opening deal",
            edited("play_round", "random_value() + random_value()", "random_value()"),
        ),
        ("makes its own cards", edited("play_round", "random_value()", "random.randint(2, 10)")),
        ("adds cards instead of points", edited("play_round", "random_value()", "random_card()")),
        ("the totals are not shown", edited("play_round", "print(", "slice(")),
        ("the winner is not announced", edited("play_round", "announce_winner", "winner")),
        (
            "the totals are swapped",
            edited("play_round", "(player_total, dealer_total)", "(dealer_total, player_total)"),
        ),
        ("returns nothing", edited("play_round", "return winner", "winner")),
        (
            "the player is dealt first",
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
        ("hands out the same list twice", "FULL = [4] * 12\ndef new_deck(): return FULL"),
        ("not twelve counts", "def new_deck(): return [4] * 13"),
        ("lists the cards instead of counting them", "def new_deck(): return [*range(2, 14)] * 4"),
        ("not a list", "def new_deck(): return (4,) * 12"),
    ],
    "is_in_deck": [
        ("searches the counts for the card", "def is_in_deck(deck, card): return card in deck"),
        ("wrong index", "def is_in_deck(deck, card): return deck[card] > 0"),
        ("wrong index", "def is_in_deck(deck, card): return deck[card - 1] > 0"),
        ("wrong index", "def is_in_deck(deck, card): return deck[card - 3] > 0"),
        ("overlooks the last card", "def is_in_deck(deck, card): return deck[card - 2] > 1"),
        ("always true", "def is_in_deck(deck, card): return deck[card - 2] >= 0"),
        (
            "changes the list it was given",
            "def is_in_deck(d, c):\n d[c - 2] -= 1\n return d[c - 2] >= 0",
        ),
    ],
    "update_deck": [
        ("wrong index", "def update_deck(deck, card): deck[card] -= 1"),
        ("the deck does not change", "def update_deck(deck, card): deck[card - 2] - 1"),
        (
            "the deck does not change",
            "def update_deck(d, c):\n d = d[:]\n d[c - 2] -= 1\n return d",
        ),
        ("removes an item", "def update_deck(deck, card): deck.pop(card - 2)"),
        ("does not subtract 1", "def update_deck(deck, card): deck[card - 2] =- 1"),
    ],
    "draw_card": [
        (
            "uses the kit's answer",
            "import blackjack\ndef draw_card(d): return blackjack.draw_or_refill(d)",
        ),
        (
            "overlooks the last card",
            edited("draw_card", "not is_in_deck(deck, card)", "deck[card - 2] <= 1"),
        ),
        ("never subtracts", edited("draw_card", "update_deck(deck, card)", "")),
        (
            "loops without generating again",
            edited("draw_card", "        card = random_card()", "        pass"),
        ),
        (
            "draws a card that is not there",
            "def draw_card(d):\n c = random_card()\n d[c - 2] -= 1\n return c",
        ),
        ("draws a card that is not there", edited("draw_card", "while", "if")),
        (
            "cannot generate every card",
            edited("draw_card", "random_card()", "random.randint(2, 12)"),
        ),
        ("returns the points", edited("draw_card", "return card", "return card_value(card)")),
        ("mixes up card and index", edited("draw_card", "return card", "return card - 2")),
        (
            "uneven chances",
            edited(
                "draw_card", "        card = random_card()", "        card = (card - 1) % 12 + 2"
            ),
        ),
    ],
    "play_deck_round": [
        ("adds cards instead of points", edited("play_deck_round", "card_value", "")),
        (
            "does not play from the given deck",
            edited("play_deck_round", "draw_card(deck)", "random_card()"),
        ),
        (
            "does not play from the given deck",
            edited("play_deck_round", "draw_card(deck)", "draw_card(new_deck())"),
        ),
    ],
    "cards_left": [
        ("counts slots, not cards", "def cards_left(deck): return len(deck)"),
        ("returns inside the loop", "def cards_left(deck):\n for count in deck: return count"),
        ("two functions call each other", "def cards_left(deck): return 48 - cards_played(deck)"),
    ],
    "cards_played": [
        ("counts from 52", "def cards_played(deck): return 52 - sum(deck)"),
        ("counts the cards left", "def cards_played(deck): return cards_left(deck)"),
    ],
    "may_draw": [
        ("off by one", "def may_draw(deck): return sum(deck) > 0"),
        ("counts slots, not cards", "def may_draw(deck): return len(deck) > 1"),
    ],
    "draw_or_refill": [
        ("refills another list", edited("draw_or_refill", "deck[:]", "deck")),
        ("refills too early", edited("draw_or_refill", "== 0", "<= 1")),
        ("draws from an empty deck", "def draw_or_refill(deck): return draw_card(deck)"),
        (
            "the deck is not refilled whole",
            edited("draw_or_refill", "deck[:] = new_deck()", "deck[0] = 4"),
        ),
    ],
    "play_game": [
        ("the winner is not announced", edited("play_game", "announce_winner", "winner")),
        ("too few rounds", edited("play_game", "range(rounds)", "range(1, rounds)")),
        ("too many rounds", edited("play_game", "for _ in range(rounds)", "while rounds > 0")),
        ("draws from an empty deck", edited("play_game", "draw_or_refill", "draw_card")),
        (
            "too few rounds",
            edited("play_game", "    return winners", "        return winners\n    return []"),
        ),
        ("not the list of winners", edited("play_game", "return winners", "return winners[-1]")),
        (
            "does not play from the given deck",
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
        ("wrong-total", edited("my_blackjack", "return card_value(card)", "return card")),
        ("play-again", edited("my_blackjack", "= wants_another_round()", "= False")),
        ("if-for-while", edited("my_blackjack", "while dealer", "if dealer")),
        ("if-for-while", edited("my_blackjack", "while player", "if player")),
    ],
    "choose_ace_value": [
        ("text instead of a number", edited("choose_ace_value", "int(answer)", "answer")),
        ("no answer is accepted", edited("choose_ace_value", '"1"', "1", '"11"', "11")),
        ("a bad answer is accepted", "def choose_ace_value(): return int(input())"),
        (
            "error: ValueError",
            "def choose_ace_value():\n while (n := int(input())) not in (1, 11): pass\n return n",
        ),
    ],
    "hand_total": [
        ("adds cards instead of points", edited("hand_total", "card_value(card)", "card")),
        ("takes the Jack for an ace", RIGHT["hand_total"][1].replace("count(14)", "count(11)")),
        ("an ace is always 11", "def hand_total(cards): return sum(map(card_value, cards))"),
        ("an ace is always 1", edited("hand_total", "total += 10", "pass")),
        ("off by one at 21", edited("hand_total", "<= 21", "< 21")),
        ("takes the Jack for an ace", edited("hand_total", "14", "11")),
        (
            "lowers only one ace",
            "def hand_total(c):\n t = sum(map(card_value, c))\n return t - 10 if t > 21 and 14 in c else t",
        ),
        (
            "decides about an ace too early",
            "def hand_total(cards):\n t = 0\n for c in cards:\n"
            "  t += 1 if c == 14 and t > 10 else card_value(c)\n return t",
        ),
        (
            "changes the list it was given",
            edited("hand_total", "total = 0", "total = 0; cards.sort()"),
        ),
    ],
    "play_ace_round": [
        ("draws without aces", edited("play_ace_round", "draw_with_aces", "draw_or_refill")),
        (
            "an ace is not chosen",
            edited("play_ace_round", "player_points(first)", "card_value(first)"),
        ),
        (
            "the dealer's ace is miscounted",
            edited(
                "play_ace_round", "hand_total(dealer_cards)", "sum(map(card_value, dealer_cards))"
            ),
        ),
        (
            "asks about the wrong ace",
            edited(
                "play_ace_round",
                "hand_total(dealer_cards)",
                "sum(map(player_points, dealer_cards))",
            ),
        ),
        (
            "the chosen value is not used",
            edited(
                "play_ace_round", "return choose_ace_value()", "return choose_ace_value() and 11"
            ),
        ),
    ],
    "should_hit": [
        ("copies the dealer", "def should_hit(total, card, soft): return total < 17"),
        ("worse than copying the dealer", "def should_hit(total, card, soft): return False"),
        ("returns nothing", "def should_hit(total, card, soft):\n if total < 15: return True"),
    ],
    "Card": [
        ("no __init__", edited("Card", "__init__", "_init_")),
        ("the sign of another suit", edited("Card", "self.suit.value", "suit.value")),
        ("an attribute is not stored", edited("Card", "self.rank = rank", "rank = rank")),
        ("no __str__", edited("Card", "__str__", "_str_")),
        ("face cards keep their number", edited("Card", "self.rank in letters", "False")),
        ("the suit's sign is missing", edited("Card", "suit.value", "suit.name")),
        (
            "uses the kit's answer",
            "from blackjack.assignment import table\nclass Card(table.Card):\n def f(self): return 1",
        ),
    ],
    "make_deck": [
        ("the range is off", edited("make_deck", "15", "14")),
        ("a suit is missing", edited("make_deck", "    return cards", "        return cards")),
        ("not made of cards", edited("make_deck", "Card(rank, suit)", "(rank, suit)")),
        ("hands out the same list twice", "ALL = make_deck()\ndef make_deck(): return ALL"),
    ],
    "shuffle": [
        (
            "swaps with any position",
            edited("shuffle", "(0, position)", "(0, len(cards) - 1)", ", 0, -1", ", -1, -1"),
        ),
        ("a card may never stay", edited("shuffle", "(0, position)", "(0, position - 1)")),
        (
            "cards are lost",
            edited(
                "shuffle",
                "cards[position], cards[other] = cards[other], cards[position]",
                "cards[position] = cards[other]",
            ),
        ),
        (
            "the list does not change",
            edited("shuffle", "    for ", "    cards = cards[:]\n    for "),
        ),
        ("uses a ready-made shuffle", "def shuffle(cards): random.shuffle(cards)"),
        (
            "uses a ready-made shuffle",
            "import numpy\ndef shuffle(cards): numpy.random.shuffle(cards)",
        ),
        ("shuffles only a part", edited("shuffle", "len(cards) - 1", "min(len(cards) - 1, 12)")),
    ],
    "ask_player_count": [
        ("a good answer is refused", edited("ask_player_count", "1 <=", "1 <")),
        ("a bad answer is accepted", edited("ask_player_count", "<= 7", "<= 8")),
        ("a good answer is refused", edited("ask_player_count", "<= 7", "< 7")),
        ("error: ValueError", edited("ask_player_count", "answer.isdigit() and ", "")),
    ],
    "table_result": [
        ("21 counts as a bust", edited("table_result", "> 21", ">= 21")),
        ("both bust is not a tie", "def table_result(p, d): return winner(p, d)"),
        (
            "one bust makes a tie",
            edited("table_result", "player_total > 21 and", "player_total and"),
        ),
    ],
    "Table": [
        ("gives the hidden card away", edited("Table", "self.dealer[1]", "self.dealer[0]")),
        ("the hand is not shown", edited("Table", ', "makes", self.total(hand)', "")),
        (
            "namesakes share a hand",
            edited(
                "Table", "self.names = names", "self.names = names = list(dict.fromkeys(names))"
            ),
        ),
        ("deals from the back", edited("Table", "pop(0)", "pop()")),
        ("both bust is not a tie", edited("Table", "table_result", "winner")),
        ("the dealer draws only once", edited("Table", "while dealer", "if dealer")),
        ("an if where a loop belongs", edited("Table", "while self", "if self")),
        ("goes on after a bust", edited("Table", "self.total(hand) <= 21 and ", "")),
        (
            "gives the hidden card away",
            edited("Table", "self.dealer[1])", "self.dealer[1], self.total(self.dealer))"),
        ),
        (
            "the dealer's cards are not shown",
            edited("Table", 'self.show("Dealer", self.dealer)', ""),
        ),
        ("the hand is not shown", edited("Table", "str(card)", "str([card])")),
        ("error: ValueError", edited("Table", "card.rank", "card")),
    ],
}
