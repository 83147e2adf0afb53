"""A plain model of the table, which can also be told to make a mistake."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat

from blackjack.assignment.part1 import LIMIT, card_value, dealer_must_draw, is_bust, winner
from blackjack.assignment.part3 import hand_total
from blackjack.assignment.table import MOST_PLAYERS, Card, table_result
from blackjack.blackjack_course.judges.cards import all_cards
from blackjack.blackjack_course.judges.round_mistakes import AFTER_BUST, DEALER_IDLE
from blackjack.tutor.mistake import Mistake

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus")
GAMES = 120

FROM_THE_BACK = Mistake(
    "deals from the back", "The first card of the list is dealt first.", id="deals-from-back"
)
PLAYERS_FIRST = Mistake(
    "the players are dealt first", "The first two cards are the dealer's.", id="players-first"
)
IN_TURN = Mistake(
    "deals one card each in turn",
    "Here each hand gets both its cards before the next is dealt.",
    id="deals-in-turn",
)
NO_TIE = Mistake(
    "both bust is not a tie",
    "At the table it is a tie when both are over 21, whatever their totals.",
    id="both-bust-no-tie",
)
DEALER_ONCE = Mistake(
    "the dealer draws only once",
    "The dealer draws as long as the total is below 17.",
    id="dealer-draws-once",
)
DEALER_RESTS = Mistake(
    "the dealer rests when all are bust",
    "The dealer always plays: a bust can still earn a tie.",
    id="dealer-rests",
)
ONE_CARD = Mistake(
    "a player gets one more card at most", "A player may take any number of cards.", id="one-hit"
)
HIGH_ACE = Mistake(
    "an ace is always 11",
    "An ace counts 1 when 11 would take the hand over 21.",
    id="ace-always-11",
)
RANKS_ADDED = Mistake(
    "adds cards instead of points",
    "A Queen has the rank 12 but counts 10. `hand_total` knows the points of all ranks.",
    id="cards-for-points",
)
IN_PASSES = Mistake(
    "deals one card each in turn",
    "Here each hand gets both its cards before the next is dealt.",
    id="players-dealt-in-turn",
)
DEALER_EARLY = Mistake(
    "the dealer plays too early",
    "The dealer draws after the first player. But all players have their turns first.",
    id="dealer-early",
)
DEALER_SHORT = (DEALER_IDLE, DEALER_ONCE, DEALER_RESTS)
MISTAKES = (FROM_THE_BACK, PLAYERS_FIRST, IN_TURN, IN_PASSES, NO_TIE, DEALER_IDLE, DEALER_ONCE,
            DEALER_RESTS, DEALER_EARLY, ONE_CARD, AFTER_BUST, HIGH_ACE, RANKS_ADDED)  # fmt: skip


@dataclass(frozen=True)
class HeldCards:
    name: str
    cards: tuple[Card, ...]
    total: int

    def __str__(self) -> str:
        return f"{' + '.join(map(str, self.cards))} = {self.total}"


@dataclass(frozen=True)
class TableRound:
    asked: list[HeldCards]  # as it is at each question
    players: list[HeldCards]
    dealer: HeldCards
    results: list[str]

    @property
    def on_21(self) -> list[int]:
        return [number for number, hand in enumerate(self.asked) if hand.total == LIMIT]

    @property
    def cards_used(self) -> int:
        return sum(len(hand.cards) for hand in (self.dealer, *self.players))


@dataclass(frozen=True, eq=False)
class Scene:
    names: tuple[str, ...]
    cards: tuple[Card, ...]
    answers: tuple[bool, ...]  # after these, the answer is always no


def model(scene: Scene, mistake: Mistake | None = None) -> TableRound:
    pile = iter(scene.cards[::-1] if mistake is FROM_THE_BACK else scene.cards)
    answers = chain(scene.answers, repeat(False))
    dealer: list[Card] = []
    hands: list[list[Card]] = [[] for _name in scene.names]
    order = [*hands, dealer] if mistake is PLAYERS_FIRST else [dealer, *hands]
    in_pairs = [hand for hand in order for _n in range(2)]
    in_passes = order * 2 if mistake is IN_TURN else [dealer, dealer, *hands, *hands]
    for hand in in_passes if mistake in (IN_TURN, IN_PASSES) else in_pairs:
        hand.append(next(pile))

    def total(hand: list[Card]) -> int:
        ranks = [card.rank for card in hand]
        if mistake is HIGH_ACE:
            return sum(map(card_value, ranks))
        return sum(ranks) if mistake is RANKS_ADDED else hand_total(ranks)

    def held(name: str, hand: list[Card]) -> HeldCards:
        return HeldCards(name, tuple(hand), total(hand))

    asked = []
    for name, hand in zip(scene.names, hands, strict=True):
        while mistake is AFTER_BUST or not is_bust(total(hand)):
            asked.append(held(name, hand))
            if not next(answers):
                break
            hand.append(next(pile))
            if mistake is ONE_CARD:
                break
        while mistake is DEALER_EARLY and dealer_must_draw(total(dealer)):
            dealer.append(next(pile))
    rests = mistake is DEALER_RESTS and all(is_bust(total(hand)) for hand in hands)
    most_cards = 2 if rests or mistake is DEALER_IDLE else 3 if mistake is DEALER_ONCE else 99
    while dealer_must_draw(total(dealer)) and len(dealer) < most_cards:
        dealer.append(next(pile))
    decide = winner if mistake is NO_TIE else table_result
    results = [decide(total(hand), total(dealer)) for hand in hands]
    return TableRound(asked, list(map(held, scene.names, hands)), held("", dealer), results)


@cache
def scenes() -> dict[Scene, TableRound]:
    """Each with its right outcome, the short ones first."""
    generator, deck = random.Random(1), all_cards()
    found: dict[Scene, TableRound] = {}
    while len(found) < GAMES:
        seats = 1 if len(found) < GAMES // 2 else 2 + len(found) % (MOST_PLAYERS - 1)
        answers = tuple(generator.random() < 0.55 for _n in range(3 * seats))
        scene = Scene(NAMES[:seats], tuple(generator.sample(deck, len(deck))), answers)
        right = model(scene)
        last = len(right.asked) - 1
        # An answer is free not to ask on 21, so that may only be the last question, with a no.
        if not right.on_21 or (right.on_21 == [last] and not any(answers[last : last + 1])):
            found[scene] = right
    return dict(sorted(found.items(), key=lambda item: (len(item[0].names), len(item[1].asked))))
