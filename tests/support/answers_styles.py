"""Right answers over several lines, as beginners write them. A model wrote them from the sheets."""

STYLES = [
    (
        "random_card",
        """\
def random_card():
    karta = random.randint(2, 13)
    return karta
""",
    ),
    (
        "random_card",
        """\
def random_card():
    cards = []
    for n in range(2, 14):
        cards.append(n)
    return random.choice(cards)
""",
    ),
    (
        "card_value",
        """\
def card_value(card):
    if card == 11:
        return 10
    elif card == 12:
        return 10
    elif card == 13:
        return 10
    else:
        return card
""",
    ),
    (
        "card_value",
        """\
def card_value(card):
    punkte = card
    if punkte > 10:
        punkte = 10
    return punkte
""",
    ),
    (
        "random_value",
        """\
def random_value():
    card = random_card()
    points = card_value(card)
    return points
""",
    ),
    (
        "random_value",
        """\
def random_value():
    pai = random_card()
    if pai >= 11:
        return card_value(pai)
    return pai
""",
    ),
    (
        "dealer_must_draw",
        """\
def dealer_must_draw(total):
    if total >= 17:
        return False
    else:
        return True
""",
    ),
    (
        "dealer_must_draw",
        """\
def dealer_must_draw(total):
    musi = False
    if total <= 16:
        musi = True
    return musi
""",
    ),
    (
        "winner",
        """\
def winner(player_total, dealer_total):
    if player_total > 21:
        result = "dealer"
    elif dealer_total > 21:
        result = "player"
    elif player_total == dealer_total:
        result = "tie"
    elif player_total < dealer_total:
        result = "dealer"
    else:
        result = "player"
    return result
""",
    ),
    (
        "winner",
        """\
def bust(t):
    return t >= 22

def winner(player_total, dealer_total):
    if bust(player_total):
        return "dealer"
    if bust(dealer_total) or player_total > dealer_total:
        return "player"
    if dealer_total > player_total:
        return "dealer"
    return "tie"
""",
    ),
    (
        "announce_winner",
        """\
def announce_winner(player_total, dealer_total):
    w = winner(player_total, dealer_total)
    if w == "player":
        print("You win, well done!")
    if w == "dealer":
        print("Dealer wins, sorry.")
    if w == "tie":
        print("Tie")
""",
    ),
    (
        "announce_winner",
        """\
def announce_winner(player_total, dealer_total):
    text = "Tie"
    if winner(player_total, dealer_total) == "player":
        text = "You win"
    elif winner(player_total, dealer_total) == "dealer":
        text = "Dealer wins"
    print(f"{text} ({player_total}:{dealer_total})")
""",
    ),
    (
        "wants_card",
        """\
def wants_card():
    while True:
        antwort = input("Noch eine Karte? (y/n) ")
        antwort = antwort.strip()
        antwort = antwort.lower()
        if antwort == "y" or antwort == "n":
            break
        print("Bitte y oder n")
    return antwort == "y"
""",
    ),
    (
        "wants_card",
        """\
def wants_card():
    ok = False
    while not ok:
        a = input("Another card? ").upper().strip()
        if a == "Y":
            result = True
            ok = True
        elif a == "N":
            result = False
            ok = True
    return result
""",
    ),
    (
        "play_round",
        """\
def play_round():
    krupier = random_value()
    hrac = 0
    for i in range(2):
        hrac = hrac + random_value()
    print("Krupier:", krupier)
    print("Ty:", hrac)
    hraje = True
    while hraje:
        if hrac > 21:
            hraje = False
        elif wants_card():
            hrac = hrac + random_value()
            print("Ty:", hrac)
        else:
            hraje = False
    while dealer_must_draw(krupier) == True:
        krupier = krupier + random_value()
        print("Krupier:", krupier)
    vitez = winner(hrac, krupier)
    announce_winner(hrac, krupier)
    return vitez
""",
    ),
    (
        "play_round",
        """\
def play_round():
    dealer = [random_value()]
    mine = [random_value(), random_value()]
    print(f"Dealer: {sum(dealer)}, you: {sum(mine)}")
    while True:
        if not wants_card():
            break
        mine.append(random_value())
        print(f"You: {sum(mine)}")
        if sum(mine) > 21:
            break
    while True:
        if not dealer_must_draw(sum(dealer)):
            break
        dealer.append(random_value())
        print(f"Dealer: {sum(dealer)}")
    announce_winner(sum(mine), sum(dealer))
    return winner(sum(mine), sum(dealer))
""",
    ),
    (
        "new_deck",
        """\
def new_deck():
    deck = []
    for card in range(2, 14):
        deck.append(4)
    return deck
""",
    ),
    (
        "new_deck",
        """\
def new_deck():
    stapel = []
    while len(stapel) < 12:
        stapel = stapel + [4]
    return stapel
""",
    ),
    (
        "is_in_deck",
        """\
def is_in_deck(deck, card):
    index = card - 2
    if deck[index] == 0:
        return False
    else:
        return True
""",
    ),
    (
        "is_in_deck",
        """\
def is_in_deck(deck, card):
    found = False
    for i in range(len(deck)):
        if i + 2 == card and deck[i] >= 1:
            found = True
    return found
""",
    ),
    (
        "update_deck",
        """\
def update_deck(deck, card):
    pocet = deck[card - 2]
    pocet = pocet - 1
    deck[card - 2] = pocet
""",
    ),
    (
        "update_deck",
        """\
def update_deck(deck, card):
    i = card - 2
    if deck[i] > 0:
        deck[i] -= 1
    return deck
""",
    ),
    (
        "draw_card",
        """\
def draw_card(deck):
    found = False
    while found == False:
        card = random_card()
        found = is_in_deck(deck, card)
    update_deck(deck, card)
    return card
""",
    ),
    (
        "draw_card",
        """\
def draw_card(deck):
    while True:
        karte = random.randint(2, 13)
        if deck[karte - 2] > 0:
            break
    deck[karte - 2] -= 1
    return karte
""",
    ),
    (
        "play_deck_round",
        """\
def zieh(deck):
    karte = draw_card(deck)
    return card_value(karte)

def spielerzug(deck, punkte):
    while punkte <= 21 and wants_card():
        punkte += zieh(deck)
        print("Du:", punkte)
    return punkte

def play_deck_round(deck):
    bank = zieh(deck)
    ich = zieh(deck) + zieh(deck)
    print("Bank:", bank)
    print("Du:", ich)
    ich = spielerzug(deck, ich)
    while dealer_must_draw(bank):
        bank += zieh(deck)
        print("Bank:", bank)
    announce_winner(ich, bank)
    return winner(ich, bank)
""",
    ),
    (
        "play_deck_round",
        """\
def add_up(cards):
    total = 0
    for c in cards:
        total += card_value(c)
    return total

def play_deck_round(deck):
    d = [draw_card(deck)]
    p = [draw_card(deck), draw_card(deck)]
    print("Dealer: " + str(add_up(d)))
    print("You: " + str(add_up(p)))
    while add_up(p) < 21:
        answer = wants_card()
        if answer == False:
            break
        p.append(draw_card(deck))
        print("You: " + str(add_up(p)))
    while dealer_must_draw(add_up(d)):
        d.append(draw_card(deck))
        print("Dealer: " + str(add_up(d)))
    announce_winner(add_up(p), add_up(d))
    return winner(add_up(p), add_up(d))
""",
    ),
    (
        "cards_left",
        """\
def cards_left(deck):
    total = 0
    for count in deck:
        total = total + count
    return total
""",
    ),
    (
        "cards_left",
        """\
def cards_left(deck):
    i = 0
    zbyva = 0
    while i < len(deck):
        zbyva += deck[i]
        i += 1
    return zbyva
""",
    ),
    (
        "cards_played",
        """\
def cards_played(deck):
    weg = 0
    for anzahl in deck:
        weg += 4 - anzahl
    return weg
""",
    ),
    (
        "cards_played",
        """\
def cards_played(deck):
    full = cards_left(new_deck())
    now = cards_left(deck)
    return full - now
""",
    ),
    (
        "may_draw",
        """\
def may_draw(deck):
    if cards_left(deck) <= 1:
        return False
    return True
""",
    ),
    (
        "may_draw",
        """\
def may_draw(deck):
    n = sum(deck)
    if n == 0:
        keyi = False
    elif n == 1:
        keyi = False
    else:
        keyi = True
    return keyi
""",
    ),
    (
        "draw_or_refill",
        """\
def draw_or_refill(deck):
    if cards_left(deck) == 0:
        for i in range(len(deck)):
            deck[i] = 4
    card = draw_card(deck)
    return card
""",
    ),
    (
        "draw_or_refill",
        """\
def draw_or_refill(deck):
    prazdny = True
    for pocet in deck:
        if pocet > 0:
            prazdny = False
    if prazdny:
        deck.clear()
        deck.extend(new_deck())
    return draw_card(deck)
""",
    ),
    (
        "play_game",
        """\
def one_round(deck):
    d = card_value(draw_or_refill(deck))
    p = card_value(draw_or_refill(deck))
    p += card_value(draw_or_refill(deck))
    print("Dealer:", d, "You:", p)
    while p <= 21 and wants_card():
        p += card_value(draw_or_refill(deck))
        print("You:", p)
    while dealer_must_draw(d):
        d += card_value(draw_or_refill(deck))
        print("Dealer:", d)
    announce_winner(p, d)
    return winner(p, d)

def play_game(deck, rounds):
    winners = []
    for i in range(rounds):
        w = one_round(deck)
        winners.append(w)
    return winners
""",
    ),
    (
        "play_game",
        """\
def play_game(deck, rounds):
    sieger = []
    runde = 1
    while runde <= rounds:
        print(f"Runde {runde}")
        bank = card_value(draw_or_refill(deck))
        hand = []
        for k in range(2):
            hand.append(card_value(draw_or_refill(deck)))
        print(f"Bank {bank}, du {sum(hand)}")
        fertig = False
        while not fertig:
            if sum(hand) < 22 and wants_card():
                hand.append(card_value(draw_or_refill(deck)))
                print(f"Du {sum(hand)}")
            else:
                fertig = True
        while dealer_must_draw(bank):
            bank += card_value(draw_or_refill(deck))
            print(f"Bank {bank}")
        announce_winner(sum(hand), bank)
        sieger = sieger + [winner(sum(hand), bank)]
        runde += 1
    return sieger
""",
    ),
    (
        "choose_ace_value",
        """\
def choose_ace_value():
    while True:
        a = input("1 or 11? ").strip()
        if a == "1":
            return 1
        elif a == "11":
            return 11
        else:
            print("Try again")
""",
    ),
    (
        "choose_ace_value",
        """\
def choose_ace_value():
    eso = input("1 nebo 11? ")
    while eso.strip() not in ["1", "11"]:
        eso = input("Jen 1 nebo 11: ")
    return int(eso.strip())
""",
    ),
    (
        "hand_total",
        """\
def hand_total(cards):
    total = 0
    aces = 0
    for card in cards:
        total += card_value(card)
        if card == 14:
            aces += 1
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total
""",
    ),
    (
        "hand_total",
        """\
def hand_total(cards):
    summe = 0
    ass = False
    for k in cards:
        if k == 14:
            summe += 1
            ass = True
        elif k > 10:
            summe += 10
        else:
            summe += k
    if ass and summe <= 11:
        summe += 10
    return summe
""",
    ),
    (
        "play_ace_round",
        """\
def player_card(deck):
    card = draw_with_aces(deck)
    if card == 14:
        print("You got an ace")
        value = choose_ace_value()
    else:
        value = card_value(card)
    return value

def play_ace_round(deck):
    dealer = [draw_with_aces(deck)]
    me = player_card(deck)
    me += player_card(deck)
    print("Dealer:", hand_total(dealer))
    print("You:", me)
    while me <= 21 and wants_card():
        me += player_card(deck)
        print("You:", me)
    while dealer_must_draw(hand_total(dealer)):
        dealer.append(draw_with_aces(deck))
        print("Dealer:", hand_total(dealer))
    announce_winner(me, hand_total(dealer))
    return winner(me, hand_total(dealer))
""",
    ),
    (
        "play_ace_round",
        """\
def play_ace_round(deck):
    krupier = [draw_with_aces(deck)]
    k = hand_total(krupier)
    karty = [draw_with_aces(deck), draw_with_aces(deck)]
    print("Tvoje karty:", karty)
    body = 0
    for karta in karty:
        if karta == 14:
            body += choose_ace_value()
        else:
            body += card_value(karta)
    print(f"Krupier {k}, ty {body}")
    while True:
        if body > 21:
            break
        if not wants_card():
            break
        karta = draw_with_aces(deck)
        if karta == 14:
            body += choose_ace_value()
        else:
            body += card_value(karta)
        print(f"Ty {body}")
    while dealer_must_draw(k):
        krupier.append(draw_with_aces(deck))
        k = hand_total(krupier)
        print(f"Krupier {k}")
    announce_winner(body, k)
    return winner(body, k)
""",
    ),
    (
        "Card",
        """\
class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def __str__(self):
        if self.rank == 11:
            text = "J"
        elif self.rank == 12:
            text = "Q"
        elif self.rank == 13:
            text = "K"
        elif self.rank == 14:
            text = "A"
        else:
            text = str(self.rank)
        return text + self.suit.value
""",
    ),
    (
        "Card",
        """\
BILDER = {11: "J", 12: "Q", 13: "K", 14: "A"}

class Card:
    def __init__(self, rank, suit):
        self.suit = suit
        self.rank = rank

    def __str__(self):
        if self.rank in BILDER:
            return f"{BILDER[self.rank]}{self.suit.value}"
        return f"{self.rank}{self.suit.value}"
""",
    ),
    (
        "make_deck",
        """\
def make_deck():
    cards = []
    for suit in Suit:
        for rank in range(2, 15):
            card = Card(rank, suit)
            cards.append(card)
    return cards
""",
    ),
    (
        "make_deck",
        """\
def make_deck():
    balik = []
    n = 2
    while n <= 14:
        balik.append(Card(n, Suit.SPADES))
        balik.append(Card(n, Suit.HEARTS))
        balik.append(Card(n, Suit.DIAMONDS))
        balik.append(Card(n, Suit.CLUBS))
        n += 1
    return balik
""",
    ),
    (
        "shuffle",
        """\
def shuffle(cards):
    pos = len(cards) - 1
    while pos > 0:
        other = random.randint(0, pos)
        temp = cards[pos]
        cards[pos] = cards[other]
        cards[other] = temp
        pos = pos - 1
""",
    ),
    (
        "shuffle",
        """\
def tausche(liste, a, b):
    liste[a], liste[b] = liste[b], liste[a]

def shuffle(cards):
    for schritt in range(len(cards)):
        i = len(cards) - 1 - schritt
        j = random.randrange(i + 1)
        if i != j:
            tausche(cards, i, j)
""",
    ),
    (
        "ask_player_count",
        """\
def ask_player_count():
    allowed = ["1", "2", "3", "4", "5", "6", "7"]
    answer = ""
    while answer not in allowed:
        answer = input("How many players? ").strip()
    return int(answer)
""",
    ),
    (
        "ask_player_count",
        """\
def ask_player_count():
    while True:
        try:
            n = int(input("Kolik hracu? "))
        except ValueError:
            print("To neni cislo")
            continue
        if n >= 1 and n <= 7:
            break
    return n
""",
    ),
    (
        "table_result",
        """\
def table_result(player_total, dealer_total):
    result = winner(player_total, dealer_total)
    if player_total > 21:
        if dealer_total > 21:
            result = "tie"
    return result
""",
    ),
    (
        "table_result",
        """\
def table_result(player_total, dealer_total):
    if player_total > 21 and dealer_total > 21:
        return "tie"
    elif player_total > 21:
        return "dealer"
    elif dealer_total > 21 or player_total > dealer_total:
        return "player"
    elif player_total == dealer_total:
        return "tie"
    else:
        return "dealer"
""",
    ),
    (
        "Table",
        """\
class Table:
    def __init__(self, names, cards):
        self.names = names
        self.cards = cards
        self.dealer = [self.next_card(), self.next_card()]
        self.hands = []
        for name in names:
            hand = []
            hand.append(self.next_card())
            hand.append(self.next_card())
            self.hands.append(hand)

    def next_card(self):
        return self.cards.pop(0)

    def total(self, hand):
        ranks = []
        for card in hand:
            ranks.append(card.rank)
        return hand_total(ranks)

    def show(self, name, hand):
        text = name + ": "
        for card in hand:
            text = text + str(card) + " "
        print(text + "total " + str(self.total(hand)))

    def play(self):
        print("Dealer shows", self.dealer[1])
        for i in range(len(self.names)):
            self.show(self.names[i], self.hands[i])
            while self.total(self.hands[i]) <= 21 and wants_card():
                self.hands[i].append(self.next_card())
                self.show(self.names[i], self.hands[i])
        while dealer_must_draw(self.total(self.dealer)):
            self.dealer.append(self.next_card())
        self.show("Dealer", self.dealer)
        results = []
        for hand in self.hands:
            results.append(table_result(self.total(hand), self.total(self.dealer)))
        return results
""",
    ),
    (
        "Table",
        """\
def punkte(hand):
    return hand_total([k.rank for k in hand])

class Table:
    def __init__(self, names, cards):
        self.stapel = list(cards)
        self.bank = [self.stapel.pop(0), self.stapel.pop(0)]
        self.spieler = []
        for name in names:
            self.spieler.append([name, [self.stapel.pop(0), self.stapel.pop(0)]])

    def play(self):
        print(f"Bank: ?? {self.bank[1]}")
        summen = []
        for name, hand in self.spieler:
            while True:
                print(name, " ".join(str(k) for k in hand), punkte(hand))
                if punkte(hand) > 21:
                    print("Zu viel!")
                    break
                if not wants_card():
                    break
                hand.append(self.stapel.pop(0))
            summen.append(punkte(hand))
        b = punkte(self.bank)
        while dealer_must_draw(b):
            self.bank.append(self.stapel.pop(0))
            b = punkte(self.bank)
        print("Bank:")
        for k in self.bank:
            print(k)
        return [table_result(s, b) for s in summen]
""",
    ),
]
