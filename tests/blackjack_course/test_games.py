"""The judges of rounds, of the whole program and of the table: what passes, and what they say."""

import pytest
from answers_games import ROUNDS, TABLES
from answers_programs import ASK, GERMAN, PROGRAMS, plain, with_names
from students import COURSE, edited, sheet_with

SIGNS = {"passed": "+", "not yet": "x", "not started": "o"}
ANNOUNCE = "        announce_winner(player, dealer)\n"
HIT = '            print("You:", player)\n'
NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
IN_WORDS = f"{NAMES + ' Ace'!r}.split()[CARD.rank - 2] + ' of ' + CARD.suit.name"
TABLE_IN_WORDS = (
    *("str(card)", IN_WORDS.replace("CARD", "card")),
    *("self.dealer[1])", IN_WORDS.replace("CARD", "self.dealer[1]") + ")"),
)


def judged(name, source):
    return COURSE.verdict(name, sheet_with(name, source)[name])


BOXES = "cards in boxes, and a question by name"
RIGHT = {"my_blackjack": PROGRAMS, "play_round": ROUNDS, "Table": TABLES}


@pytest.mark.parametrize(
    ("name", "style"), [(name, style) for name in RIGHT for style in RIGHT[name] if style != BOXES]
)
def test_a_right_game_passes_without_a_remark(name, style):
    result = judged(name, RIGHT[name][style])
    assert result.passed, result.message
    assert not result.remarks and not result.for_teacher


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("my_blackjack", GERMAN),
        ("my_blackjack", with_names("🂢 🂣 🂤 🂥 🂦 🂧 🂨 🂩 🂪 🂫 🂭 🂮")),
        ("my_blackjack", with_names("2 3 4 5 6 7 8 9 T J Q K")),
        ("my_blackjack", with_names("Dvojka Trojka Čtverka Pětka Šestka Sedma Osma 9 10 J Q K")),
        ("Table", edited("Table", *TABLE_IN_WORDS)),
        ("Table", TABLES[BOXES]),
    ],
    ids=["German", "pictures", "T for ten", "one odd name", "table", "boxes"],
)
def test_cards_that_cannot_be_read_pass_with_a_word_to_the_teacher(name, source):
    result = judged(name, source)
    assert result.passed, result.message
    assert len(result.for_teacher) == 1 and not result.remarks


@pytest.mark.parametrize(
    "changes",
    [
        ('print("Dealer: ??"', 'print(random.random(), "Dealer: ??"'),
        ("            self.show(name, hand)", "            print(*hand)"),
    ],
    ids=["random phrases", "no total with a later hand"],
)
def test_a_table_is_asked_only_what_its_task_says(changes):
    result = judged("Table", edited("Table", *changes))
    assert result.passed, result.message


def test_wrong_answers_that_have_had_their_point_keep_it_and_get_a_remark():
    draw = "        dealer_total = dealer_total + random_value()\n"
    show = '        print("Dealer:", dealer_total)\n'
    stale = edited("play_round", draw + show, show + draw)
    result = judged("play_round", "from blackjack import announce_winner\n" + stale)
    assert result.passed and "dealer's total" in result.message

    only_once = edited(
        "play_game",
        *("play_one_round(deck))", "play_one_round(deck, not winners))"),
        *("play_one_round(deck):", "play_one_round(deck, is_first):"),
        *("    announce_winner", "    if is_first: announce_winner"),
    )
    result = judged("play_game", only_once)
    assert result.passed and "`announce_winner` once" in result.message


# The answer, its mistake, what was seen, and the stages.
SEEN = {
    "a no leaves only the inner loop": (
        plain(ASK, '        while input("Again? ") not in "yn":\n            pass\n'),
        *("goes-on-after-no", "After n, another round began.", ""),
    ),
    "a yes is not understood": (
        plain('== "y":', '== "yes":', 'again = "y"', 'again = "yes"'),
        *("ends-after-yes", "After y, the program ended.", ""),
    ),
    "no answer is good enough": (
        plain(ASK, '        while input("Again? ") not in ("y", "no"):\n            pass\n'),
        *("goes-on-after-no", "After n, the program asked again and again.", ""),
    ),
    "never asks": (plain(ASK, ""), "play-again", "another round began without a question", ""),
    "announces a bust at once, and again at the end": (
        plain(HIT, HIT + "            if player > 21:\n        " + ANNOUNCE),
        *("announced-twice", "twice in one round", "+ooo"),
    ),
    "announces before the dealer's turn": (
        plain(ANNOUNCE, "", "        while dealer_must", ANNOUNCE + "        while dealer_must"),
        *("announced-early", "before the round was over", "++oo"),
    ),
    "never announces, and insists on an answer": (
        edited("my_blackjack", "announce_winner", "winner"),
        *("not-announced", "`announce_winner` was not called", "+++x"),
    ),
    "only the dealer's later cards count their number": (
        plain('dealer += take(deck, "Dealer")', "dealer += (c := draw_or_refill(deck)); print(c)"),
        *("cards-for-points", "The dealer had 9 + K = 19, but `announce_winner` got 22.", "++xo"),
    ),
    "a total is off for another reason": (
        plain('player = take(deck, "You") +', 'player = 3 + take(deck, "You") +'),
        *("wrong-total", "The player had 9 + 4 = 13, but `announce_winner` got 16.", "xooo"),
    ),
    "a function is not called": (
        plain("and wants_card()", "and wants_card"),
        *("question-missing", "The player had 9 + 4 = 13, and was not asked.", "+xoo"),
    ),
    "the dealer's total is never printed": (
        plain('"Dealer:", dealer, ', "", '            print("Dealer:", dealer)\n', ""),
        *("totals-not-shown", "The dealer's totals", ""),
    ),
    "a new deck for each round": (
        plain(ASK, ASK + "        deck = new_deck()\n"),
        *("cards-come-back", "The deck was full again", ""),
    ),
    "names that are one off": (
        with_names(NAMES.removeprefix("Two ") + " Ace"),
        *("cards-not-shown", "The card 8 was drawn, but not printed.", "xooo"),
    ),
    "only face cards have a name": (
        plain('"got", card', '{11: "Jack", 12: "Queen", 13: "King"}.get(card)'),
        *("cards-not-shown", "The card 9 was drawn, but not printed.", "xooo"),
    ),
    "unread names, and none for a later card": (
        GERMAN.replace('player += take(deck, "You")', "player += card_value(draw_or_refill(deck))"),
        *("cards-not-shown", "The card 6 was drawn, but not printed.", "+xoo"),
    ),
}
SEEN = {label: ("my_blackjack", *row) for label, row in SEEN.items()} | {
    "or for and": (
        *("play_round", edited("play_round", "21 and", "21 or")),
        *("draws-unasked", "5 cards were drawn before the first question.", "+xoo"),
    ),
    "one card counted twice": (
        *("play_round", edited("play_round", "() + random_value()", "() * 2")),
        *("wrong-deal", "only 2 cards", "xooo"),
    ),
    "a fourth card that may be anybody's": (
        "play_round",
        edited("play_round", "l = random_value()\n", "l = random_value() + random_value()\n"),
        *("draws-unasked", "4 cards were drawn before the first question.", ""),
    ),
    "a card after a no is not laid at the dealer's door": (
        "play_round",
        edited(
            "play_round", "    while dealer", "    player_total += random_value()\n    while dealer"
        ),
        *("wrong-total", "The player had 9 + 4 = 13, but `announce_winner` got 21.", "+ooo"),
    ),
    "one round short": (
        *("play_game", edited("play_game", "range(rounds)", "range(rounds - 1)")),
        *("too-few-rounds", "`rounds` was 1, but 0 rounds were played.", ""),
    ),
    "a table's dealer draws on 17": (
        "Table",
        edited(
            "Table", "dealer_must_draw(self.total(self.dealer))", "self.total(self.dealer) < 18"
        ),
        *("too-many-cards", "= 17, and the next card", "++xo"),
    ),
    "a table shows the total from before the card": (
        "Table",
        edited(
            "Table",
            "            self.show(name, hand)",
            "            print(*hand, self.total(hand[:-1]))",
        ),
        *("hand-not-shown", "was not printed before the question", "+xoo"),
    ),
    "a table's second fault does not give the title": (
        "Table",
        edited("Table", "self.dealer[1])", "self.dealer[0])", "table_result", "winner"),
        *("hand-not-shown", "The dealer's second card", "xooo"),
    ),
    "a round's second fault does not give the title": (
        "my_blackjack",
        plain(', "You:", player)', ")", 'player += take(deck, "You")', "player += draw_card(deck)"),
        *("totals-not-shown", "13 was not printed before the question", "xooo"),
    ),
    "a table in words never shows the dealer's hand": (
        *("Table", edited("Table", *TABLE_IN_WORDS, 'self.show("Dealer", self.dealer)', "")),
        *("dealer-not-shown", "The dealer must end on", ""),
    ),
}


@pytest.mark.parametrize("label", SEEN)
def test_a_judge_says_what_it_has_seen(label):
    name, source, mistake, seen, stages = SEEN[label]
    failure = judged(name, source).failure
    assert seen in str(failure.happened)
    assert (failure.mistake, "".join(SIGNS[s.state] for s in failure.stages)) == (mistake, stages)
