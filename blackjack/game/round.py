"""One round, as a state machine: the deal, each player's turn, the dealer, the results."""

from blackjack.assignment.table import Card
from blackjack.game.deck import Deck
from blackjack.game.events import Event, Notice, Revealed, Settled
from blackjack.game.functions import FunctionFailed, Functions
from blackjack.game.hand import Hand
from blackjack.game.rules import Rules
from blackjack.words import _

# By the rules no dealer gets near this. It stops a student's rule that never lets them stand.
MOST_DEALER_CARDS = 20


class OutOfCards(Exception):
    """A card is needed, none is left, and the rules say stop."""


class Round:
    def __init__(
        self, rules: Rules, seats: int, deck: Deck, functions: Functions, events: list[Event]
    ) -> None:
        self.rules = rules
        self._deck = deck
        self._functions = functions
        self._events = events
        self.dealer = Hand()
        self.hands = [Hand(chooses_aces=rules.ace_value == "ask") for _seat in range(seats)]
        self.turn: int | None = None  # the seat that must move; None once the round has ended
        self.hidden: Card | None = None  # the dealer's first card, while it is face down
        self.results: list[Settled] = []
        self.is_void = False

    @property
    def hand(self) -> Hand:
        """The hand of the player whose turn it is."""
        if self.turn is None:
            raise ValueError(_("The round is over, so it is nobody's turn."))
        return self.hands[self.turn]

    def deal(self) -> None:
        if self.rules.hides_a_card:
            self._require_a_card()
            self.hidden = self._deck.draw(None, hidden=True)
        self._give_card(None)
        for seat in range(len(self.hands)):
            self._give_card(seat)
            self._give_card(seat)
        self._pass_turn_to(0)

    def hit(self) -> None:
        self._give_card(self.turn)
        self._pass_turn_to(self._seat())

    def stand(self) -> None:
        self._pass_turn_to(self._seat() + 1)

    def choose_ace(self, value: int) -> None:
        self.hand.ace_values.append(value)
        self.hand.add_up(self._functions)
        self._pass_turn_to(self._seat())

    def abandon(self) -> None:
        """End the round without a result."""
        self.turn, self.is_void = None, True
        self._turn_hidden_card()

    def _seat(self) -> int:
        assert self.turn is not None
        return self.turn

    def _require_a_card(self) -> None:
        if self._deck.is_empty and self.rules.running_out == "stop":
            raise OutOfCards

    def _give_card(self, seat: int | None) -> None:
        self._require_a_card()
        hand = self.dealer if seat is None else self.hands[seat]
        hand.cards.append(self._deck.draw(seat))
        hand.add_up(self._functions)

    def _pass_turn_to(self, first_seat: int) -> None:
        """Give the turn to the first player, from this seat on, who still has a choice."""
        for seat in range(first_seat, len(self.hands)):
            if self._has_a_choice(self.hands[seat]):
                self.turn = seat
                return
        self.turn = None
        self._play_dealer()
        self._settle()

    def _has_a_choice(self, hand: Hand) -> bool:
        if hand.waiting_aces:
            return True
        if self.rules.running_out != "keep_one":
            return not hand.is_bust
        if self._functions.answer("may_draw", self._deck.counts) and not self._deck.is_empty:
            return True
        if sum(self._deck.counts) == 1:
            self._events.append(Notice("kept_back"))
        return False

    def _turn_hidden_card(self) -> None:
        if self.hidden:
            self.dealer.cards.insert(0, self.hidden)
            self._events.append(Revealed(self.hidden))
            self.hidden = None

    def _play_dealer(self) -> None:
        if self.hidden:
            self._turn_hidden_card()
            self.dealer.add_up(self._functions)
        while self._functions.answer("dealer_must_draw", self.dealer.total):
            if self._deck.is_empty and self.rules.running_out == "keep_one":
                self._events.append(Notice("dealer_dry"))
                return
            if len(self.dealer.cards) == MOST_DEALER_CARDS:
                raise FunctionFailed(
                    _(
                        "The dealer has {most} cards and a total of {total}, and still must draw. "
                        "Check your dealer_must_draw and your card values.",
                        most=MOST_DEALER_CARDS,
                        total=self.dealer.total,
                    )
                )
            self._give_card(None)

    def _settle(self) -> None:
        results = []
        for seat, hand in enumerate(self.hands):
            totals = (hand.total, self.dealer.total)
            if "winner" in self._functions.theirs:
                results.append(Settled(seat, self._functions.answer("winner", *totals), *totals))
            else:
                results.append(Settled(seat, self.rules.result(*totals), *totals))
        self.results = results
        self._events.extend(results)
