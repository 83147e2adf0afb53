"""Sheet 1: a random card and the winner."""

import re
from itertools import product
from typing import Any

from blackjack.assignment import part1
from blackjack.assignment.part1 import is_bust
from blackjack.course.judges.deals import deals
from blackjack.course.judges.drawing import CARDS
from blackjack.course.judges.rounds import judge_rounds
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges import chance
from blackjack.tutor.judges.questions import interview, scripts_for
from blackjack.tutor.judges.values import Mistake, compare, first_wrong, recognise, try_all
from blackjack.tutor.trial import NotYet, Trial, shown

# Every pair of totals. Those that can end a round come first, as they make better examples.
TOTALS = sorted(product(range(2, 33), repeat=2), key=lambda pair: (min(pair) < 17, sum(pair)))


@exercise(
    "random_card()",
    sheet=1,
    right=part1.random_card,
    hints=[
        "A random card is like the roll of a die with twelve sides.",
        "`random.randint(a, b)` gives a whole number from a to b. `return` it.",
        "`randint` includes both ends. The lowest card is 2, and the King is 13.",
    ],
)
def random_card(trial: Trial) -> None:
    off_by_one = Mistake(
        "the range is off by one",
        "The cards go from 2 to 13. `randint(a, b)` includes b, but `range` and `randrange` "
        "stop just before it.",
        when=lambda draws: 1 in (abs(min(draws) - 2), abs(max(draws) - 13)),
    )
    wrong_range = Mistake(
        "the wrong range",
        "This function gives the card, from 2 to 13. Its points come later.",
        when=lambda draws: (min(draws), max(draws)) != (2, 13),
    )
    draws = chance.draw_numbers(trial)
    chance.require_fair(draws, chance.shares_of(CARDS), "random_card()", [off_by_one, wrong_range])


@exercise(
    "card_value(card)",
    sheet=1,
    right=part1.card_value,
    hints=[
        "There are two kinds of card: those that count their number, and those that count 10.",
        "Use `if` to tell the two kinds apart, and give each its own `return`.",
        "The Jack is card 11. Does your condition include it?",
    ],
)
def card_value(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "a condition that is always true",
            "Every card gives 10. Python reads `card == 11 or 12` as `(card == 11) or 12`, and "
            "12 alone counts as true. Each side of `or` needs its own comparison.",
            like=lambda card: 10,
        ),
        Mistake(
            "face cards keep their number",
            "11, 12 and 13 only say which card it is. Jack, Queen and King all count 10.",
            when=lambda card, got: card > 10 and got == card,
        ),
        Mistake(
            "a number card counts 10",
            "Only the cards above 10 lose their number. Check where your condition begins.",
            when=lambda card, got: got == 10,
        ),
    ]
    compare(trial, [(card,) for card in CARDS], mistakes)


@exercise(
    "random_value()",
    sheet=1,
    right=part1.random_value,
    hints=[
        "You have a function that picks a card, and one that gives a card's points.",
        "Call the first, and hand its result to the second.",
        "Pick only one card. Four of the twelve count 10, so 10 must come most often.",
    ],
)
def random_value(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "a ten is too rare",
            "Four of the twelve cards count 10: the 10, Jack, Queen and King. So pick a card "
            "first, and then take its points.",
            when=lambda draws: chance.fits(draws, chance.shares_of(range(2, 11))),
        ),
        Mistake(
            "face cards keep their number",
            "No card counts more than 10. Turn the card into its points before you return it.",
            when=lambda draws: max(draws) > 10,
        ),
    ]
    points = chance.shares_of([part1.card_value(card) for card in CARDS])
    chance.require_fair(chance.draw_numbers(trial), points, "random_value()", mistakes)


@exercise(
    "dealer_must_draw(total)",
    sheet=1,
    right=part1.dealer_must_draw,
    hints=[
        "The answer depends on one comparison of `total` with a number.",
        "A comparison such as `age < 18` is already True or False, so you can return it.",
        "On 16 the dealer draws. On exactly 17 the dealer stands.",
    ],
)
def dealer_must_draw(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "the wrong way round",
            "True means that the dealer draws, and that is for the low totals.",
            when=lambda total, got: total == 2,
        ),
        Mistake(
            "off by one",
            "The dealer draws on 16 and stands on 17. `<` leaves its number out, `<=` takes it in.",
            when=lambda total, got: total in (16, 17),
        ),
    ]
    compare(trial, [(total,) for total in [*range(2, 33), 0]], mistakes)


WINNER_MISTAKES = [
    Mistake(
        "not one of the three answers",
        'Return exactly "player", "dealer" or "tie". Other code compares this text.',
        when=lambda player, dealer, got: got not in ("player", "dealer", "tie"),
    ),
    Mistake(
        "a tie goes to one side",
        "Equal totals of 21 or less are a tie. `>=` and a plain `else` both swallow that case.",
        when=lambda player, dealer, got: player == dealer < 21,
    ),
    Mistake(
        "21 always wins",
        "21 is an ordinary total. When both have it, that is a tie.",
        when=lambda player, dealer, got: player == dealer == 21,
    ),
    Mistake(
        "21 counts as a bust",
        "21 itself is still good. A bust begins at 22.",
        when=lambda player, dealer, got: (
            21 in (player, dealer)
            and got in (part1.winner(player + (player == 21), dealer + (dealer == 21)), "tie")
        ),
    ),
    Mistake(
        "both bust is a tie",
        "A bust player has lost, whatever the dealer does. Test that before you test for a tie.",
        when=lambda player, dealer, got: is_bust(min(player, dealer)) and got == "tie",
    ),
    Mistake(
        "the dealer's bust is tested first",
        "The player goes bust before the dealer plays, and so loses even if the dealer is bust "
        "too. The order of your tests decides this.",
        when=lambda player, dealer, got: is_bust(min(player, dealer)) and got == "player",
    ),
    Mistake(
        "a bust is overlooked",
        "A total over 21 loses, although it is higher. Test for busts before you compare.",
        when=lambda player, dealer, got: is_bust(max(player, dealer)),
    ),
    Mistake(
        "the lower total wins",
        "When nobody is bust, the higher total wins. The player's total is the first parameter.",
        when=lambda player, dealer, got: got != "tie",
    ),
]


@exercise(
    "winner(player_total, dealer_total)",
    sheet=1,
    right=part1.winner,
    hints=[
        "Write the rules as a chain of `if` tests, each with a `return`.",
        "The first test that is true decides, so deal with the busts before you compare totals.",
        "Try (22, 22) and (21, 21) on paper. The player's bust has to be tested first of all.",
    ],
)
def winner(trial: Trial) -> None:
    compare(trial, TOTALS, WINNER_MISTAKES)


PHRASES = {"player": "You win", "dealer": "Dealer wins", "tie": "Tie"}


def _results_in(text: str, flags: int = 0) -> list[str]:
    return [who for who, words in PHRASES.items() if re.search(rf"\b{words}\b", text, flags)]


@exercise(
    "announce_winner(player_total, dealer_total)",
    sheet=1,
    right=part1.announce_winner,
    hints=[
        "`winner` knows who won already. Call it, and keep its result in a variable.",
        "Compare that result with the three texts it can be, and `print` a message for each.",
        "Only one of the three messages may appear. Do not call your variable `winner`.",
    ],
)
def announce_winner(trial: Trial) -> None:
    seen: dict[tuple[int, int], Any] = {}

    def announced(player: int, dealer: int) -> str:
        seen[player, dealer] = trial.call(player, dealer)
        return " and ".join(_results_in(trial.printed) or _results_in(trial.printed, re.I))

    tries = try_all(trial, TOTALS, part1.winner, announced)
    wrong = first_wrong(tries)
    if not wrong:
        return
    if not wrong.printed.strip() and seen[wrong.arguments] is not None:
        why = "returns instead of printing", "This function speaks to the player: use `print`."
    elif not wrong.printed.strip():
        why = "prints nothing", "No `print` is reached with these totals. Check each condition."
    elif not wrong.got:
        why = "other words", f"The line must contain one of: {', '.join(PHRASES.values())}."
    elif " and " in wrong.got:
        why = "announces two results", "Use `elif` and `else`, so that only one `print` runs."
    else:
        why = recognise(tries, wrong, WINNER_MISTAKES)
    raise NotYet(
        *why,
        call=trial.call_text(*wrong.arguments),
        expected=f"prints a line with {PHRASES[wrong.expected]!r}",
        got=f"printed {shown(wrong.printed.strip())}" if wrong.printed else "printed nothing",
    )


@exercise(
    "wants_card()",
    sheet=1,
    right=part1.wants_card,
    hints=[
        "Put `input()` inside a `while True:` loop. A `return` is the way out.",
        "Clean the answer with `.strip().lower()`. Then there are only two texts to compare with.",
        "For any other answer, the empty one too, do not return: the loop then asks again.",
    ],
)
def wants_card(trial: Trial) -> None:
    good = {"y": True, "n": False, "Y": True, "N": False, " y ": True, " N ": False}
    interview(trial, scripts_for(good, bad=["x", "", "maybe", "banana", "?"]))


@exercise(
    "play_round()",
    sheet=1,
    right=part1.play_round,
    stands_in=False,
    hints=[
        "A round has four parts: the deal, the player's turn, the dealer's turn, the result.",
        "Keep two totals. Each turn is a `while` loop that adds `random_value()` to one of them.",
        "The player's loop needs two things: no bust so far, `and` a yes from `wants_card()`.",
        "Test for the bust first, so that a bust player is not asked. End with `announce_winner` "
        "and return what `winner` says.",
    ],
)
def play_round(trial: Trial) -> None:
    judge_rounds(trial, deals(), "`random_value()`")
