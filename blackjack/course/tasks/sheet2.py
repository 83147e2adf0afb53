"""Sheet 2: the deck array."""

from blackjack.assignment import part2
from blackjack.course.judges.deals import deals
from blackjack.course.judges.drawing import CARDS, deck_of, judge_draws, sample_decks, without
from blackjack.course.judges.rounds import judge_rounds
from blackjack.tutor.exercise import exercise
from blackjack.tutor.judges.values import Mistake, compare, first_wrong, recognise, same, try_all
from blackjack.tutor.trial import NotYet, Trial, shown

OFFSET_ADVICE = "The list starts at index 0 and the cards at 2, so card `c` is at index `c - 2`."


def decks_and_cards() -> list[tuple[list[int], int]]:
    """Each card alone, missing alone, and with every count; then in mixed decks."""
    cases = [(deck_of(*[card] * count), card) for count in (1, 2, 3, 4) for card in CARDS]
    cases += [([4 * (each != card) for each in CARDS], card) for card in CARDS]
    return cases + [(deck, card) for deck in sample_decks()[::4] for card in CARDS]


@exercise(
    "new_deck()",
    sheet=2,
    right=part2.new_deck,
    hints=[
        "The deck does not list the cards. It counts how many of each are left.",
        "There are twelve ranks, and four cards of each. `[0] * 3` makes `[0, 0, 0]`.",
        "Make the list inside the function, so that every call gives a new one.",
    ],
)
def new_deck(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "lists the cards instead of counting them",
            "The deck holds one count for each rank, and not the cards themselves.",
            when=lambda got: len(got) > 13 or any(not same(count, got[0]) for count in got),
        ),
        Mistake(
            "not twelve counts",
            "The cards 2 to 13 are twelve ranks. The ace comes later.",
            when=lambda got: len(got) != 12,
        ),
    ]
    compare(trial, [()], mistakes)
    first = trial.call()
    first[9] -= 1
    if not same(second := trial.call(), part2.new_deck()):
        raise NotYet(
            "hands out the same list twice",
            "Both calls gave one and the same list, so a card drawn from the first deck is "
            "missing from the second. Make the list inside the function.",
            call="new_deck(), a Jack is drawn from it, then new_deck() again",
            expected=shown(part2.new_deck()),
            got=shown(second),
        )


@exercise(
    "is_in_deck(deck, card)",
    sheet=2,
    right=part2.is_in_deck,
    hints=[
        "Find the one count in the list that belongs to this card.",
        "Card 2 is counted at index 0, card 3 at index 1, and so on.",
        "A count of 1 means that the card is still there. Only 0 means that it is gone.",
    ],
)
def is_in_deck(trial: Trial) -> None:
    mistakes = [
        Mistake(
            "searches the counts for the card",
            "`card in deck` looks for that number among the counts. Look at the one count that "
            "belongs to the card.",
            like=lambda deck, card: card in deck,
        ),
        Mistake(
            "overlooks the last card",
            "A count of 1 means that one is still left.",
            like=lambda deck, card: deck[card - 2] > 1,
        ),
        Mistake("always true", "A count of 0 means that none is left.", like=lambda *_: True),
        Mistake(
            "the wrong way round",
            "True means that the card is still there.",
            like=lambda deck, card: deck[card - 2] == 0,
        ),
        *(
            Mistake("wrong index", OFFSET_ADVICE, like=lambda d, c, k=k: d[c - k] > 0)
            for k in (-2, -1, 0, 1, 3)
        ),
    ]
    compare(trial, decks_and_cards(), mistakes)


@exercise(
    "update_deck(deck, card)",
    sheet=2,
    right=part2.update_deck,
    hints=[
        "One count in the list has to go down by 1. Nothing is added or removed.",
        "`numbers[3] = numbers[3] - 1` changes one item of a list. Which index is your card's?",
        "Change the list that you were given. A copy of it would leave the real deck as it was.",
    ],
)
def update_deck(trial: Trial) -> None:
    def deck_afterwards(deck: list[int], card: int) -> list[int]:
        changed = list(deck)
        trial.call(changed, card)
        return changed

    mistakes = [
        Mistake(
            "removes an item",
            "The list always keeps its twelve counts. Lower a count instead of removing it.",
            when=lambda deck, card, got: len(got) != len(deck),
        ),
        Mistake(
            "the deck does not change",
            "Store the new count back into the list you were given. `deck[i] - 1` alone stores "
            "nothing, and a new list is not the caller's deck.",
            when=lambda deck, card, got: same(got, deck),
        ),
        Mistake(
            "wrong index",
            OFFSET_ADVICE,
            when=lambda deck, card, got: any(same(got, without(deck, c)) for c in CARDS),
        ),
        Mistake(
            "does not subtract 1",
            "The count goes down by exactly 1. Take care: `=- 1` is not `-= 1`.",
            when=lambda deck, card, got: True,
        ),
    ]
    cases = [(part2.new_deck(), card) for card in CARDS]
    cases += [case for case in decks_and_cards() if part2.is_in_deck(*case)]
    tries = try_all(trial, cases, without, deck_afterwards)
    if wrong := first_wrong(tries):
        raise NotYet(
            *recognise(tries, wrong, mistakes),
            call=trial.call_text(*wrong.arguments),
            expected=f"the deck becomes {wrong.expected}",
            got=f"the deck is {shown(wrong.got)}",
        )


@exercise(
    "draw_card(deck)",
    sheet=2,
    right=part2.draw_card,
    hints=[
        "Three steps: find a card that is still there, take it out, return it.",
        "Generate a card with `random_card()`. While it is not in the deck, generate another.",
        "The new card must go into the same variable that the loop tests. Call `update_deck` "
        "once, after the loop.",
    ],
)
def draw_card(trial: Trial) -> None:
    judge_draws(trial)


@exercise(
    "play_deck_round(deck)",
    sheet=2,
    right=part2.play_deck_round,
    stands_in=False,
    hints=[
        "Start from your `play_round` of sheet 1. Only the source of the cards changes.",
        "Wherever you took a random value, now draw a card from `deck`.",
        "`draw_card` gives a card, not its points. A Queen is card 12 but counts 10.",
    ],
)
def play_deck_round(trial: Trial) -> None:
    judge_rounds(trial, deals(), "`draw_card(deck)`", part2.new_deck())
