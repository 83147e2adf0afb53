"""Right rounds and tables, each as another beginner might write it. A model wrote them."""

ROUNDS = {
    "the total is in the question": """\
def play_round():
    d = random_value()
    p = random_value() + random_value()
    print(f"The dealer has {d}.")
    while p <= 21:
        if input(f"You have {p}. Another card? ").strip().lower() != "y":
            break
        p += random_value()
    print(f"You end on {p}.")
    while dealer_must_draw(d):
        d += random_value()
        print(f"The dealer has {d}.")
    announce_winner(p, d)
    return winner(p, d)
""",
    "a flag, lists and pauses": """\
import time

def play_round():
    krupier = [random_value()]
    hrac = [random_value(), random_value()]
    print("Krupiér:", krupier, "=", sum(krupier), "\\nTy:", hrac, "=", sum(hrac))
    hraje = True
    while hraje == True:
        if sum(hrac) > 21:
            print("Přes!")
            hraje = False
        elif wants_card() == False:
            hraje = False
        else:
            hrac.append(random_value())
            print("Máš " + str(sum(hrac)) + ".")
    input("Stiskni Enter")
    while dealer_must_draw(sum(krupier)) == True:
        time.sleep(1)
        krupier = krupier + [random_value()]
        print("Krupiér má %d." % sum(krupier))
    vysledek = winner(sum(hrac), sum(krupier))
    announce_winner(sum(hrac), sum(krupier))
    return vysledek
""",
    "one recursive turn for both": """\
def turn(who, total, goes_on):
    print(f"{who}：{total}点")
    if goes_on(total):
        return turn(who, total + random_value(), goes_on)
    return total

def play_round():
    bank = random_value()
    print(f"庄家：{bank}点")
    me = turn("你", random_value() + random_value(), lambda t: t < 21 and wants_card())
    if me <= 21:
        bank = turn("庄家", bank, dealer_must_draw)
    announce_winner(me, bank)
    return winner(me, bank)
""",
    "global totals and a cleared screen": """\
from IPython.display import clear_output

score = {"dealer": 0, "player": 0}

def give(who):
    score[who] += random_value()
    clear_output()
    print("{dealer:>3}|{player:<3}".format(**score))

def play_round():
    score["dealer"] = score["player"] = 0
    for who in ("dealer", "player", "player"):
        give(who)
    while not score["player"] > 21 and wants_card():
        give("player")
    while score["dealer"] < 17:
        give("dealer")
    announce_winner(score["player"], score["dealer"])
    return winner(score["player"], score["dealer"])
""",
}

TABLES = {
    "dealt in play, a class for a hand": """\
class Hand:
    def __init__(self, name):
        self.name = name
        self.cards = []

    def total(self):
        return hand_total([c.rank for c in self.cards])

    def __str__(self):
        return f"{self.name}: {', '.join(str(c) for c in self.cards)} ({self.total()})"

class Table:
    def __init__(self, names, cards):
        self.pile = iter(cards)
        self.dealer = Hand("Dealer")
        self.players = [Hand(name) for name in names]

    def play(self):
        for hand in [self.dealer] + self.players:
            hand.cards += [next(self.pile), next(self.pile)]
        print(f"Dealer: [hidden], {self.dealer.cards[1]}")
        for hand in self.players:
            print(hand)
        for hand in self.players:
            input(f"{hand.name}, press Enter")
            while hand.total() < 21 and wants_card():
                hand.cards.append(next(self.pile))
                print(hand)
        while dealer_must_draw(self.dealer.total()):
            self.dealer.cards.append(next(self.pile))
        print(self.dealer)
        return [table_result(h.total(), self.dealer.total()) for h in self.players]
""",
    "one long method, a card to a line": """\
class Table:
    def __init__(self, names, cards):
        self.names = names
        self.cards = cards[::-1]
        self.dealer = [self.cards.pop(), self.cards.pop()]
        self.seats = []
        for name in names:
            self.seats.append({"name": name, "hand": [self.cards.pop(), self.cards.pop()]})

    def play(self):
        print("庄家的明牌是", self.dealer[1])
        totals = []
        for number, seat in enumerate(self.seats, 1):
            while True:
                print("=" * 20, number, seat["name"].upper())
                ranks = []
                for card in seat["hand"]:
                    print("  ", card)
                    ranks.append(card.rank)
                print("共" + str(hand_total(ranks)) + "点")
                if hand_total(ranks) > 21:
                    print("爆牌！")
                    break
                if not wants_card():
                    break
                seat["hand"].append(self.cards.pop())
            totals.append(hand_total(ranks))
        print("暗牌是", self.dealer[0])
        ranks = [self.dealer[0].rank, self.dealer[1].rank]
        while hand_total(ranks) < 17:
            card = self.cards.pop()
            print("庄家要牌", card)
            ranks.append(card.rank)
        results = []
        for total in totals:
            results.append(table_result(total, hand_total(ranks)))
        return results
""",
    "cards in boxes, and a question by name": """\
def points(hand):
    return hand_total([card.rank for card in hand])

def picture(hand):
    print("┌───┐" * len(hand))
    print("".join(f"│{str(card)[:-1]:<3}│" for card in hand))
    print("".join(f"│  {card.suit.value}│" for card in hand))
    print("└───┘" * len(hand))

class Table:
    def __init__(self, names, cards):
        self.names = list(names)
        self.dealer = cards[:2]
        self.hands = [cards[2 + 2 * i : 4 + 2 * i] for i in range(len(names))]
        self.rest = cards[2 + 2 * len(names) :]

    def play(self):
        picture(self.dealer[1:])
        for name, hand in zip(self.names, self.hands):
            picture(hand)
            while points(hand) <= 21 and input(f"{name}, {points(hand)}. More? ") == "y":
                hand.append(self.rest.pop(0))
                picture(hand)
        while dealer_must_draw(points(self.dealer)):
            self.dealer.append(self.rest.pop(0))
        picture(self.dealer)
        return [table_result(points(hand), points(self.dealer)) for hand in self.hands]
""",
}
