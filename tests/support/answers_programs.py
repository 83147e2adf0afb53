"""Right whole programs, each as another beginner might write it. A model wrote them."""

PLAIN = """\
def my_blackjack():
    deck = new_deck()
    again = "y"
    while again == "y":
        dealer = take(deck, "Dealer")
        player = take(deck, "You") + take(deck, "You")
        print("Dealer:", dealer, "You:", player)
        while player <= 21 and wants_card():
            player += take(deck, "You")
            print("You:", player)
        while dealer_must_draw(dealer):
            dealer += take(deck, "Dealer")
            print("Dealer:", dealer)
        announce_winner(player, dealer)
        print("Played:", cards_played(deck))
        again = input("Again? ")

def take(deck, who):
    card = draw_or_refill(deck)
    print(who, "got", card)
    return card_value(card)
"""


def plain(*changes):
    source = PLAIN
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def with_names(names):
    return plain('"got", card', f"{names!r}.split()[card - 2]")


ASK = '        again = input("Again? ")\n'
GERMAN = with_names("Zwei Drei Vier Fünf Sechs Sieben Acht Neun Zehn Bube Dame König")

PROGRAMS = {
    "plain": PLAIN,
    "English names": with_names("TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"),
    "Czech names": with_names(
        "dvojku trojku čtyřku pětku šestku sedmičku osmu devítku desítku kluka dámu krále"
    ),
    "Czech without accents": with_names("dva tri ctyri pet sest sedm osm devet deset J Q K"),
    "Chinese names": with_names("抽到二 抽到三 抽到四 抽到五 抽到六 抽到七 抽到八 九 十点 J Q K"),
    "circled numbers": with_names("② ③ ④ ⑤ ⑥ ⑦ ⑧ ⑨ ⑩ J Q K"),
    "boxes and colours": plain(
        'print(who, "got", card)', r'print(f"┌──┐\n│\033[31m{card:02}\033[0m│\n└──┘")'
    ),
    "a helper with the name of a task": plain("take", "play_game"),
    "a helper class called Card": plain('"got", card', "Card(card).rank")
    + "\nclass Card:\n    def __init__(self, rank):\n        self.rank = rank\n",
    "sys.exit": "import sys\n"
    + plain(ASK, '        if input("Again? ") == "n":\n            sys.exit("Bye")\n'),
    "quit": plain(ASK, '        if input("Again? ") != "y":\n            quit()\n'),
    "a deck above the function": "deck = new_deck()\n" + plain("    deck = new_deck()\n", ""),
    "a deck that has been played with": "deck = [0, 1, 2] * 4\n"
    + plain("    deck = new_deck()\n", ""),
    "a global deck, changed early": "deck = new_deck()\n"
    + plain(
        *("    deck = new_deck()\n", "    global deck\n"),
        *("draw_or_refill", "draw_card"),
        *(ASK, ASK + "        if cards_left(deck) < 20:\n            deck = new_deck()\n"),
    ),
    "a name, pauses and a score": plain(
        *('    again = "y"\n', '    again = "y"\n    name = input("Your name? ")\n'),
        *("        while dealer_must", '        input("Enter ")\n        while dealer_must'),
        *(ASK, '        print(random.choice(["Well played", "Hm"]), name)\n' + ASK),
    ),
    "the dealer's total comes only with the dealer's turn": plain(
        'print("Dealer:", dealer, "You:", player)', 'print("You:", player)'
    ),
    "a round that calls itself": """\
def my_blackjack():
    print("*** 21 ***")
    one_round(new_deck(), 1)

def one_round(deck, number):
    print(f"Round {number}")
    hands = {"bank": [draw_or_refill(deck)], "me": []}
    for _ in range(2):
        hands["me"].append(draw_or_refill(deck))
    while show(hands)["me"] < 21 and wants_card():
        hands["me"].append(draw_or_refill(deck))
    if show(hands)["me"] > 21:
        print("Bust!")
    else:
        while show(hands)["bank"] < 17:
            hands["bank"].append(draw_or_refill(deck))
    totals = show(hands)
    print(cards_played(deck), "of 48")
    announce_winner(dealer_total=totals["bank"], player_total=totals["me"])
    if input("More? ").lower().startswith("y"):
        one_round(deck, number + 1)

def show(hands):
    totals = {who: sum(min(card, 10) for card in hand) for who, hand in hands.items()}
    print(hands, totals)
    return totals
""",
    "a class that keeps one back": """\
class Game:
    def __init__(self):
        self.deck = new_deck()

    def card(self, who):
        card = draw_card(self.deck)
        print(who, {11: "J", 12: "Q", 13: "K"}.get(card, card), end="; ")
        return card_value(card)

    def round(self):
        if cards_left(self.deck) < 4:
            self.deck = new_deck()
        bank = self.card("bank")
        me = self.card("me") + self.card("me")
        while True:
            print(me, "v", bank)
            if me > 21 or not wants_card():
                break
            if not may_draw(self.deck):
                print("The last card is the dealer's.")
                break
            me += self.card("me")
        while dealer_must_draw(bank):
            if cards_left(self.deck) == 0:
                break
            bank += self.card("bank")
        print(me, "v", bank)
        announce_winner(me, bank)
        print("used:", cards_played(self.deck))

def my_blackjack():
    game = Game()
    while True:
        game.round()
        answer = ""
        while answer not in ("y", "n"):
            answer = input("Again? ").strip()
        if answer == "n":
            return
""",
    "a new deck by hand, and a return on a bust": """\
def my_blackjack():
    deck = new_deck()

    def draw():
        nonlocal deck
        if cards_left(deck) == 0:
            deck = new_deck()
        card = draw_card(deck)
        print("Card:", card)
        return card_value(card)

    def play():
        dealer = draw()
        print("Dealer", dealer)
        player = draw()
        player += draw()
        print("Player", player)
        while wants_card():
            player += draw()
            print("Player", player)
            if player > 21:
                announce_winner(player, dealer)
                return
        while dealer < 17:
            dealer += draw()
        print("Dealer", dealer)
        announce_winner(player, dealer)

    while True:
        play()
        print(cards_played(deck))
        if input("y/n") == "n":
            break
""",
}
