"""The deck array, and the three ways to draw from it."""

import random
from collections import Counter, deque
from collections.abc import Iterable

from blackjack.assignment.cards import (
    COPIES,
    LOWEST_CARD,
    cards_of,
    is_whole_number,
    rank_label,
    require_card,
)
from blackjack.assignment.table import Card, Suit
from blackjack.game.events import Drawn, Event, NewDeck, WrongResult
from blackjack.game.functions import FunctionFailed, Functions
from blackjack.game.rules import Rules
from blackjack.words import _

# Right functions need this many tries for the last card less than once in 10**34 draws.
MOST_GENERATIONS = 1000


class Deck:
    def __init__(
        self,
        rules: Rules,
        functions: Functions,
        events: list[Event],
        seed: int | None,
        counts: list[int] | None,
        first_cards: Iterable[int],
    ) -> None:
        self.rules = rules
        self._functions = functions
        self._events = events
        self._random = random.Random(seed)  # our own, so the global generator is left alone
        self.counts = _starting_counts(rules, counts)
        self._first_cards = deque(_checked_first_cards(rules, self.counts, first_cards))
        self.left, self.played = sum(self.counts), sum(rules.full_deck()) - sum(self.counts)
        self.gone_before = self.played  # cards that this deck lacked when the game began
        self.drawn: Counter[int] = Counter()  # by rank, in the whole game
        self._dealt: Counter[Card] = Counter()  # since this deck was opened
        self._opened_with = list(self.counts)

    @property
    def is_empty(self) -> bool:
        return all(count <= 0 for count in self.counts)

    def refill(self, announce: bool = True) -> None:
        if "new_deck" in self._functions.theirs:
            self.counts = self._functions.answer("new_deck")
        else:
            self.counts = self.rules.full_deck()
        self._opened(self.counts, announce)
        self._count()

    def draw(self, seat: int | None, hidden: bool = False) -> Card:
        """Draw one card. An empty deck is replaced first."""
        theirs = self._functions.theirs
        refills_itself = "draw_or_refill" in theirs and not self._first_cards
        if self.is_empty and not refills_itself:
            self.refill()
        before = list(self.counts)
        own_draw = next((name for name in ("draw_or_refill", "draw_card") if name in theirs), None)
        rejected: list[int] = []
        generated = not own_draw and not self._first_cards
        if own_draw and not self._first_cards:
            rank = int(self._functions.call(own_draw, self.counts))
            self._require_counts(own_draw)
            if max(before) <= 0 and not self.is_empty:
                before = self.rules.full_deck()
                self._opened(before, announce=True)
        else:
            rank, rejected = self._pick()
            self._take_out(rank)
        card = Card(rank, self._suit_for(rank))
        self._dealt[card] += 1
        self.drawn[rank] += 1
        drawn = Drawn(card, seat, (*rejected,), (*before,), (*self.counts,), hidden, generated)
        self._events.append(drawn)
        if theirs and not self.rules.is_endless and not hidden:
            self._note_wrong_results(drawn)
        self._count()
        return card

    def _opened(self, counts: list[int], announce: bool) -> None:
        self._dealt, self._opened_with = Counter(), list(counts)
        self.gone_before = 0
        if announce:
            self._events.append(NewDeck())

    def _count(self) -> None:
        self.left = self._functions.answer("cards_left", self.counts)
        self.played = self._functions.answer("cards_played", self.counts)

    def _pick(self) -> tuple[int, list[int]]:
        """The next card, and the ones that were generated and rejected on the way."""
        while self._first_cards:
            rank = self._first_cards.popleft()
            if self.counts[rank - LOWEST_CARD] > 0:
                return rank, []
        if self.rules.drawing == "shuffled":
            # Any one of the cards that are left: a Fisher-Yates shuffle, one step at a time.
            pile = [
                c for c in cards_of(self.counts) for _copy in range(self.counts[c - LOWEST_CARD])
            ]
            return self._random.choice(pile), []
        rejected: list[int] = []
        for _try in range(MOST_GENERATIONS):
            rank = self._generate()
            if self.rules.is_endless or self._functions.answer("is_in_deck", self.counts, rank):
                return rank, rejected
            rejected.append(rank)
        raise FunctionFailed(
            _(
                "{tries} cards were generated and all were rejected, although the deck is {deck}. "
                "Check your random_card and your is_in_deck.",
                tries=MOST_GENERATIONS,
                deck=self.counts,
            )
        )

    def _generate(self) -> int:
        for name in ("random_value", "random_card"):
            if name in self._functions.theirs:
                return int(self._functions.call(name))
        return self._random.choice(cards_of(self.counts))

    def _take_out(self, rank: int) -> None:
        if "update_deck" in self._functions.theirs:
            self._functions.call("update_deck", self.counts, rank)
            self._require_counts("update_deck")
        elif not self.rules.is_endless:
            self.counts[rank - LOWEST_CARD] -= 1

    def _require_counts(self, name: str) -> None:
        size = len(self.rules.full_deck())
        if len(self.counts) != size or not all(map(is_whole_number, self.counts)):
            broken, self.counts = self.counts, self.rules.full_deck()
            self._opened(self.counts, announce=True)
            raise FunctionFailed(
                _(
                    "Your {name} turned the deck into {deck}. It must stay a list of {size} "
                    "counts: change a count, but do not add or remove items.",
                    name=name,
                    deck=broken[:20],
                    size=size,
                )
            )

    def _suit_for(self, rank: int) -> Suit | None:
        if not self.rules.has_suits:
            return None
        free = [suit for suit in Suit if Card(rank, suit) not in self._dealt]
        return self._random.choice(list(Suit) if self.rules.is_endless or not free else free)

    def _note_wrong_results(self, drawn: Drawn) -> None:
        rank, index = drawn.card.rank, drawn.card.rank - LOWEST_CARD
        expected = list(drawn.before)
        expected[index] -= 1
        if self.counts != expected and expected[index] >= 0:
            self._events.append(
                WrongResult("deck", rank_label(rank), str(self.counts), str(expected))
            )
        seen = sum(times for card, times in self._dealt.items() if card.rank == rank)
        if seen > self._opened_with[index]:
            number = seen + COPIES - self._opened_with[index]
            self._events.append(WrongResult("too_many", rank_label(rank), str(number)))


def _starting_counts(rules: Rules, counts: list[int] | None) -> list[int]:
    full = rules.full_deck()
    if counts is None:
        return full
    if rules.is_endless:
        raise ValueError(
            _("These rules draw from endless cards, so there is no deck to set. Use 'part2'.")
        )
    counts = list(counts) if isinstance(counts, tuple) else counts
    rules.require_fitting(counts)
    return [int(count) for count in counts]


def _checked_first_cards(rules: Rules, counts: list[int], cards: Iterable[int]) -> list[int]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise ValueError(
            _(
                "first_cards is {value}, but it must be a list, such as [10, 11, 6].",
                value=repr(cards),
            )
        )
    cards, left = list(cards), list(counts)
    if sum(left) < rules.cards_to_start:
        left = rules.full_deck()
    for card in cards:
        require_card(card, highest=cards_of(counts)[-1])
        if not any(left) or rules.is_endless:
            left = rules.full_deck()
        if left[card - LOWEST_CARD] == 0:
            raise ValueError(
                _("first_cards asks for card {card} more often than the deck holds it.", card=card)
            )
        left[card - LOWEST_CARD] -= 1
    return [int(card) for card in cards]
