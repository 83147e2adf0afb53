"""Drawing from a deck that may be empty."""

from typing import Any

from blackjack.assignment import part3
from blackjack.assignment.part2 import EmptyDeck, new_deck
from blackjack.blackjack_course.judges.drawing import judge_draws, require_good_draw
from blackjack.blackjack_course.judges.samples import CARDS, deck_of
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text

TOO_EARLY = Mistake(
    "refills too early",
    "A deck is refilled only when a card is needed and none at all is left.",
    id="refills-early",
)
STILL_EMPTY = Mistake(
    "draws from an empty deck", "The deck was still empty when you drew.", id="empty-deck"
)
STAYS_EMPTY = Mistake(
    "the deck stays empty",
    "A card was drawn, but not from the list that you were given. Change that list's items.",
    id="deck-stays-empty",
)
NOT_WHOLE = Mistake(
    "the deck is not refilled whole", "All twelve counts go back to 4.", id="refill-not-whole"
)

right = part3.draw_or_refill
hints = [
    Text("First see whether the deck is empty. Then draw, whether it was or not."),
    Text("To refill, set every item of the list to 4."),
    Text(
        "`deck = new_deck()` only moves your own label to another list, and the real deck"
        " stays empty. Change the items: `deck[i] = ...` or `deck[:] = ...`."
    ),
]


def judge(trial: Trial) -> None:
    for start in (new_deck(), deck_of(7), deck_of(7, 7), deck_of(7, 13), deck_of(2)):
        trial.require(_draw_without_refill, trial, start)
    for _again in range(20):
        trial.require(_draw_from_empty, trial)
    judge_draws(trial)


def _decks(trial: Trial, cards: int, deck: Any) -> dict[str, Any]:
    return {
        "call": trial.text_of(trial.cases[-1]),
        "expected": Plural("{count} card in the deck", "{count} cards in the deck", cards),
        "got": Text("the deck is {deck}", deck=shown(deck)),
    }


def _draw_without_refill(trial: Trial, start: list[int]) -> None:
    deck = list(start)
    card = trial.call(deck)
    if all(same(count, 3) or same(count, 4) for count in deck) and sum(start) < 3:
        raise NotYet(TOO_EARLY, **_decks(trial, sum(start) - 1, deck))
    require_good_draw(trial, start, deck, card)


def _draw_from_empty(trial: Trial) -> None:
    deck = deck_of()
    try:
        card = trial.call(deck)
    except NotYet as problem:
        if isinstance(problem.error, EmptyDeck):
            problem.renamed(STILL_EMPTY).adding(cause="")
        raise
    if len(deck) != len(CARDS) or sum(same(count, 4) for count in deck) < len(CARDS) - 1:
        is_empty = same(deck, deck_of())
        mistake = (wrong_kind(card, 0) or STAYS_EMPTY) if is_empty else NOT_WHOLE
        raise NotYet(mistake, **_decks(trial, sum(new_deck()) - 1, deck))
    require_good_draw(trial, new_deck(), deck, card)
