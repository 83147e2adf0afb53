"""Right answers to the big tasks, in several styles. A model wrote them from the sheets.

A comment names the stage that starts on its line, by its number among the result's stages.
"""

PROGRAMS = [
    (
        "my_blackjack",
        """\
def my_blackjack():
    deck = new_deck()
    playing = True
    while playing:
        card = draw_or_refill(deck)  # stage 0
        dealer = card_value(card)
        print("Dealer draws", card, "and has", dealer)
        player = 0
        for i in range(2):
            card = draw_or_refill(deck)
            player = player + card_value(card)
            print("You draw", card, "and have", player)
        while player <= 21 and wants_card():  # stage 1
            card = draw_or_refill(deck)
            player = player + card_value(card)
            print("You draw", card, "and have", player)
        while dealer < 17:  # stage 2
            card = draw_or_refill(deck)
            dealer = dealer + card_value(card)
            print("Dealer draws", card, "and has", dealer)
        announce_winner(player, dealer)  # stage 3
        print("Cards played:", cards_played(deck))
        again = input("Again? (y/n) ")
        if again == "n":
            playing = False
""",
    ),
    (
        "my_blackjack",
        """\
def vezmi(balicek, kdo):
    karta = draw_card(balicek)
    print(kdo, karta)
    return card_value(karta)

def kolo(balicek):
    banka = vezmi(balicek, "Banka:")  # stage 0
    ja = vezmi(balicek, "Ty:")
    ja += vezmi(balicek, "Ty:")
    print("Banka", banka, "ty", ja)
    while ja < 22:  # stage 1
        if not wants_card():
            break
        ja += vezmi(balicek, "Ty:")
        print("Soucet", ja)
    while dealer_must_draw(banka):  # stage 2
        banka += vezmi(balicek, "Banka:")
        print("Soucet", banka)
    announce_winner(ja, banka)  # stage 3

def my_blackjack():
    balicek = new_deck()
    while True:
        if cards_left(balicek) < 19:
            balicek = new_deck()
        kolo(balicek)
        print("Odehrano", cards_played(balicek))
        if input("Znovu? ") != "y":
            break
""",
    ),
    (
        "my_blackjack",
        """\
def points(hand):
    total = 0
    for card in hand:
        total += card_value(card)
    return total

def my_blackjack():
    deck = new_deck()
    answer = "y"
    while answer == "y":
        house = [draw_or_refill(deck)]  # stage 0
        mine = [draw_or_refill(deck), draw_or_refill(deck)]
        print(f"Dealer: {house} = {points(house)}")
        print(f"You: {mine} = {points(mine)}")
        while points(mine) <= 21 and wants_card():  # stage 1
            mine.append(draw_or_refill(deck))
            print(f"You: {mine} = {points(mine)}")
        while dealer_must_draw(points(house)):  # stage 2
            house.append(draw_or_refill(deck))
        print(f"Dealer: {house} = {points(house)}")
        announce_winner(points(mine), points(house))  # stage 3
        print(f"{cards_played(deck)} cards are gone")
        answer = input("Another round? ")
""",
    ),
    (
        "play_round",
        """\
def play_round():
    dealer = random_value()  # stage 0
    me = random_value() + random_value()
    print("Dealer has", dealer, "and you have", me)
    while me <= 21 and wants_card():  # stage 1
        me += random_value()
        print("You have", me)
    while dealer < 17:  # stage 2
        dealer += random_value()
        print("Dealer has", dealer)
    announce_winner(me, dealer)  # stage 3
    return winner(me, dealer)
""",
    ),
    (
        "Table",
        """\
class Table:
    def __init__(self, names, cards):
        self.names = names
        self.pile = cards
        self.dealer = [self.pile.pop(0), self.pile.pop(0)]  # stage 0
        self.hands = []
        for name in names:
            self.hands.append([self.pile.pop(0), self.pile.pop(0)])

    def total(self, hand):
        return hand_total([card.rank for card in hand])

    def show(self, who, hand):
        print(who, *hand, "total", self.total(hand))

    def play(self):
        print("Dealer shows", self.dealer[1])
        for name, hand in zip(self.names, self.hands):  # stage 1
            self.show(name, hand)
            while self.total(hand) <= 21 and wants_card():
                hand.append(self.pile.pop(0))
                self.show(name, hand)
        while self.total(self.dealer) < 17:  # stage 2
            self.dealer.append(self.pile.pop(0))
        self.show("Dealer", self.dealer)
        results = []  # stage 3
        for hand in self.hands:
            results.append(table_result(self.total(hand), self.total(self.dealer)))
        return results
""",
    ),
]
