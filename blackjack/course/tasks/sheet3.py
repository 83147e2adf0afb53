"""Sheet 3: running out of cards, and the bonus tasks."""

import random
from itertools import combinations_with_replacement, product

from blackjack.assignment import part3
from blackjack.assignment.cards import ACE, JACK, KING, QUEEN
from blackjack.assignment.part1 import LIMIT, card_value, is_bust
from blackjack.assignment.part2 import new_deck
from blackjack.course.judges.croupier import Croupier
from blackjack.course.judges.deals import Deal, deals, from_one_deck
from blackjack.course.judges.drawing import deck_of, judge_draws, require_good_draw, sample_decks
from blackjack.course.judges.rounds import Performance, judge_rounds
from blackjack.course.judges.strategy import judge_strategy
from blackjack.game.rules import Rules
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.questions import interview, scripts_for
from blackjack.tutor.judges.values import Mistake, compare, same
from blackjack.tutor.trial import NotYet, Trial, shown


def decks() -> list[tuple[list[int]]]:
    return [(deck,) for deck in sample_decks()]


def ranks_left(deck: list[int]) -> int:
    return sum(count > 0 for count in deck)


COUNTS_RANKS = "Each slot counts up to four cards. Add the counts up, rather than count the slots."


@exercise(
    "cards_left(deck)",
    sheet=3,
    right=part3.cards_left,
    hints=[
        "Each item of the list says how many cards of one rank are left.",
        "Add all the items up, with a `for` loop or with a built-in function.",
        "`len(deck)` is always 12, however many cards are left.",
    ],
)
def cards_left(trial: Trial) -> None:
    mistakes = [
        Mistake("counts slots, not cards", COUNTS_RANKS, like=len),
        Mistake("counts slots, not cards", COUNTS_RANKS, like=ranks_left),
        Mistake(
            "returns inside the loop",
            "`return` ends the function at once. Move it left, so that it comes after the loop.",
            like=lambda deck: deck[0],
        ),
    ]
    compare(trial, decks(), mistakes)


@exercise(
    "cards_played(deck)",
    sheet=3,
    right=part3.cards_played,
    hints=[
        "Every card is either still in the deck or has been played.",
        "You know how many there were at the start, and `cards_left` knows the rest.",
        "This deck has no aces, so it starts with 12 times 4 cards.",
    ],
)
def cards_played(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "counts from 52",
            "This deck has no aces, so a full one has 48 cards.",
            like=lambda deck: 52 - sum(deck),
        ),
        Mistake("counts the cards left", "Count the cards that are gone.", like=sum),
        Mistake("counts slots, not cards", COUNTS_RANKS, like=lambda deck: deck.count(0)),
        Mistake("counts slots, not cards", COUNTS_RANKS, like=lambda deck: 48 - len(deck)),
    ]
    compare(trial, decks(), mistakes)


@exercise(
    "may_draw(deck)",
    sheet=3,
    right=part3.may_draw,
    hints=[
        "The answer depends only on how many cards are left.",
        "Compare `cards_left(deck)` with a number, and return the comparison.",
        "With two cards left the player may draw. The very last card is the dealer's.",
    ],
)
def may_draw(trial: Trial) -> None:
    mistakes = [
        Mistake("counts slots, not cards", COUNTS_RANKS, like=lambda deck: True),
        Mistake("counts slots, not cards", COUNTS_RANKS, like=lambda deck: ranks_left(deck) > 1),
        Mistake(
            "off by one",
            "With two cards left the player may draw. With one left they may not.",
            when=lambda deck, got: sum(deck) in (1, 2),
        ),
    ]
    compare(trial, decks(), mistakes)


@exercise(
    "draw_or_refill(deck)",
    sheet=3,
    right=part3.draw_or_refill,
    hints=[
        "First see whether the deck is empty. Then draw, whether it was or not.",
        "To refill, set every item of the list to 4.",
        "`deck = new_deck()` only moves your own label to another list, and the real deck stays "
        "empty. Change the items: `deck[i] = ...` or `deck[:] = ...`.",
    ],
)
def draw_or_refill(trial: Trial) -> None:
    for start in (new_deck(), deck_of(7), deck_of(7, 7), deck_of(7, 13), deck_of(2)):
        deck = list(start)
        card = trial.call(deck)
        if all(same(count, 3) or same(count, 4) for count in deck) and sum(start) < 3:
            raise NotYet(
                "refills too early",
                "A deck is refilled only when a card is needed and none at all is left.",
                call=trial.call_text(start),
                expected=f"{sum(start) - 1} card(s) left afterwards",
                got=f"the deck is {shown(deck)}",
            )
        require_good_draw(trial.call_text(start), start, deck, card, trial.printed)
    for _ in range(20):
        _draw_from_empty(trial)
    judge_draws(trial)


def _draw_from_empty(trial: Trial) -> None:
    deck, call = deck_of(), trial.call_text(deck_of())
    try:
        card = trial.call(deck)
    except NotYet as problem:
        if "The deck is empty" in str(problem.failure.advice) or problem.stopped_for == "loop":
            advice = (
                "The deck was still empty when you drew. Does your test notice twelve zeros? "
                "And does your refill set the items of the list, as in `deck[i] = 4`?"
            )
            problem.failure = NotYet(
                "draws from an empty deck", advice, call=call, expected="a card", got="no card"
            ).failure
        raise
    facts = {"call": call, "expected": "47 cards in the deck", "got": f"the deck is {shown(deck)}"}
    if same(deck, deck_of()):
        raise NotYet(
            "refills another list",
            "`deck = new_deck()` only rebinds the name: it ties your own label to a new list. The "
            "list that you were given stays empty. Change its items.",
            **facts,
        )
    if len(deck) != len(new_deck()) or sum(same(count, 4) for count in deck) < 11:
        raise NotYet("the deck is not refilled whole", "All twelve counts go back to 4.", **facts)
    require_good_draw(call, new_deck(), deck, card, trial.printed)


@exercise(
    "play_game(deck, rounds)",
    sheet=3,
    right=part3.play_game,
    stands_in=False,
    hints=[
        "Write a helper that plays one round, like `play_deck_round`, but with `draw_or_refill`.",
        "Start with an empty list. In a `for` loop, play a round and `append` its winner.",
        "Both totals start anew in each round, but the deck does not. `return` after the loop.",
    ],
)
def play_game(trial: Trial) -> None:
    croupier = Croupier(trial)

    def play(rounds: list[Deal], start: list[int]) -> Performance:
        deck = list(start)
        game = Performance(trial, croupier, rounds, "`draw_or_refill(deck)`", deck, len(rounds))
        game.require_result([deal.winner for deal in rounds])
        game.require_deck(start, deck)
        if len(rounds) == 1:
            game.require_announcement()
            game.require_totals_shown()
        return game

    # Each round as this answer plays it, since it may skip the dealer's turn after a bust.
    as_played = [play([deal], new_deck()).deals[0] for deal in deals()]
    plain = [deal for deal in as_played if deal.player_total != LIMIT]
    bust = next(deal for deal in plain if is_bust(deal.player_total))
    for rounds in (plain[:2], from_one_deck([bust, *plain], 3), from_one_deck(plain[2:], 4)):
        cards = [card for deal in rounds for card in deal.cards]
        play(rounds, new_deck())
        for left in range(len(cards) + 1):  # the deck runs out at every possible card
            play(rounds, deck_of(*cards[:left]))
    play([], new_deck())


@exercise(
    "choose_ace_value()",
    sheet=3,
    right=part3.choose_ace_value,
    bonus=True,
    hints=[
        "This is `wants_card` again, with two other good answers.",
        '`input()` gives text, so compare with "1" and "11". Return a number.',
        "Use `int()` only after the comparison: it stops with an error on a word.",
    ],
)
def choose_ace_value(trial: Trial) -> None:
    bad = ["5", "x", "", "0", "2", "10", "12", "111", "-1"]
    interview(trial, scripts_for({"1": 1, "11": 11}, bad))


def hands() -> list[tuple[list[int]]]:
    """Every hand of up to three cards, in every order, and many longer ones."""
    # The Jack comes last: a Queen that counts 12 is plain, but a Jack that counts 11 is not.
    ranks = [*range(2, JACK), QUEEN, KING, JACK, ACE]
    short = [list(hand) for size in (1, 2, 3) for hand in product(ranks, repeat=size)]
    few = (ACE, 2, 3, 7, 9, 13)
    longer = [list(hand) for size in (4, 5) for hand in combinations_with_replacement(few, size)]
    generator = random.Random(1)
    pile = [ACE, 2, 3, 4] * 4 + ranks[3:-1]
    longer += [generator.sample(pile, size) for size in range(4, 12) for _ in range(25)]
    return [(hand,) for hand in short + sorted(longer, key=len) if hand.count(ACE) <= 4]


def all_elevens(cards: list[int]) -> int:
    return sum(map(card_value, cards))


def lowering(cards: list[int], times: int, above: int = LIMIT) -> int:
    """The usual way to a best total: count aces as 11, then take 10 off up to so many times."""
    total = all_elevens(cards)
    for _ in range(times):
        total -= 10 * (total > above)
    return total


def deciding_at_once(cards: list[int]) -> int:
    total = 0
    for card in cards:
        total += 1 if card == ACE and is_bust(total + 11) else card_value(card)
    return total


@exercise(
    "hand_total(cards)",
    sheet=3,
    right=part3.hand_total,
    bonus=True,
    hints=[
        "Add the cards up first. Decide about the aces only when you know the whole hand.",
        "Count every ace as 1, and remember whether there was one. Can one of them be 11?",
        "Two aces as 11 make 22, so at most one ever is. The ace is card 14; card 11 is the Jack.",
    ],
)
def hand_total(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "an ace is always 11",
            "An ace counts 1 when 11 would take the hand over 21.",
            like=all_elevens,
        ),
        Mistake(
            "an ace is always 1",
            "An ace counts 11 as long as the hand stays at 21 or below.",
            like=part3.low_total,
        ),
        Mistake(
            "lowers only one ace",
            "A hand can hold several aces, and more than one may have to count 1.",
            like=lambda cards: lowering(cards, times=ACE in cards),
        ),
        Mistake(
            "decides about an ace too early",
            "A later card can turn an ace from 11 into 1. Decide after you have seen all cards.",
            like=deciding_at_once,
        ),
        Mistake(
            "takes the Jack for an ace",
            "Card 11 is the Jack, which counts 10 and never 11. The ace is card 14.",
            like=lambda cards: lowering(cards, times=cards.count(JACK)),
            when=lambda cards, got: JACK in cards and ACE not in cards,
        ),
        Mistake(
            "adds cards instead of points",
            "Jack, Queen and King count 10, and an ace 1 or 11. Turn each card into points first.",
            when=lambda cards, got: cards == [got],
        ),
        *(
            Mistake(
                "off by one at 21",
                "An ace may count 11 when that makes exactly 21, but not when it makes 22.",
                like=lambda cards, above=above: lowering(cards, cards.count(ACE), above),
            )
            for above in (LIMIT - 1, LIMIT + 1)
        ),
    ]
    compare(trial, hands(), mistakes)


@exercise(
    "play_ace_round(deck)",
    sheet=3,
    right=part3.play_ace_round,
    stands_in=False,
    bonus=True,
    hints=[
        "Start from your round, and take each card from `draw_with_aces(deck)`.",
        "Write a helper for the player's cards: for card 14 it asks, otherwise it gives the value.",
        "The dealer's ace can change from 11 to 1. Keep the dealer's cards in a list, and ask "
        "`hand_total` after each one.",
    ],
)
def play_ace_round(trial: Trial) -> None:
    trial.replace("draw_with_aces", part3.draw_with_aces)
    deck = Rules.named("aces").full_deck()
    judge_rounds(trial, deals(aces=True), "`draw_with_aces(deck)`", deck)
    for name in ("draw_or_refill", "draw_card", "random_card", "random_value"):
        if name in trial.called:
            advice = f"`{name}` is for a deck without aces. Use `draw_with_aces(deck)` every time."
            raise NotYet("draws without aces", advice)


@exercise(
    "should_hit(total, dealer_card, soft)",
    sheet=3,
    right=None,  # there are many, and no other exercise calls it
    bonus=True,
    hints=[
        "Start by copying the dealer, and then mend the costliest decisions that the check shows.",
        "A dealer who shows a small card often goes bust. Is it worth risking your own bust then?",
        "A soft hand cannot go bust with one more card, so it can afford to hit higher totals.",
    ],
)
def should_hit(trial: Trial) -> None:
    judge_strategy(trial)
