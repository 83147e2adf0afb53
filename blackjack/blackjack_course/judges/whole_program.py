"""Judges a whole program by its behaviour. It may deal with a low deck in any way of its own.

The cards are drawn from the program's own deck. Its moves are held against the rules as it makes
them, so that the first wrong one is caught at its line.
"""

import random
from dataclasses import dataclass, field
from typing import Any

from blackjack.assignment.cards import JACK, LOWEST_CARD, cards_of, require_deck
from blackjack.assignment.part1 import LIMIT, card_value, dealer_must_draw, is_bust
from blackjack.assignment.part2 import EmptyDeck, draw_card, new_deck
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.dealing import Announcer
from blackjack.blackjack_course.judges.departure import numbers_in
from blackjack.blackjack_course.judges.played_rounds import printed_words, totals_due
from blackjack.tutor.case import Case
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place
from blackjack.tutor.trial import Trial
from blackjack.words import Plural, Text, Words

LOW_DECK = 20  # a new deck may be opened when fewer cards than this are left
SOURCE = "`draw_card(deck)`, `draw_or_refill(deck)`"
MOST_IDLE_QUESTIONS = 20

RUNS_OUT = Mistake(
    "draws from an empty deck",
    "The deck can run out at any card, in the middle of a round too. Your program needs a plan "
    "for each place where it draws.",
    id="empty-deck",
)
CARDS_COME_BACK = Mistake(
    "cards that are gone come back",
    "Keep one deck from card to card, and from round to round. Open a new one only when fewer "
    "than 20 cards are left.",
    id="cards-come-back",
)
CARDS_HIDDEN = Mistake(
    "the cards are not shown", "Print every card that is drawn.", id="cards-not-shown"
)
COUNT_HIDDEN = Mistake(
    "the cards played are not shown",
    "After each round, print how many cards have been played.",
    id="count-not-shown",
)
DOES_NOT_ASK = Mistake(
    "does not ask to play again",
    "After each round, ask with `input()` whether to play again. A yes brings a new round, and a "
    "no ends the program.",
    id="play-again",
)


@dataclass
class _Round:
    start: int  # in the printed text
    cards: list[int] = field(default_factory=list)
    yeses: int = 0
    refusable: int = 0  # yeses at the last card, which may be kept for the dealer
    has_stood: bool = False
    last_draw: int = 0  # in the printed text
    counts: set[int] = field(default_factory=set)  # right answers to "how many were played?"
    is_over: bool = False
    again: bool | None = None

    def totals(self, hits: int) -> tuple[int, int]:
        points = list(map(card_value, self.cards))
        return sum(points[1 : 3 + hits]), sum(points[:1] + points[3 + hits :])


class Sitting:
    """One run of the program, in which the player wants so many rounds."""

    def __init__(self, trial: Trial, announcer: Announcer, rounds: int, seed: int) -> None:
        self._trial, self._announcer, self._wanted, self._seed = trial, announcer, rounds, seed
        self._call = Plural(
            "{call} with {count} round",
            "{call} with {count} rounds",
            rounds,
            call=trial.call_text(),
        )

    def require_right(self) -> None:
        try:
            self._trial.call(text=self._call, perform=self._perform)
        except NotYet as problem:
            if isinstance(problem.error, EmptyDeck):
                problem.renamed(RUNS_OUT).adding(cause="")
            raise self._problem or problem from None
        if not self._rounds:
            raise self._wrong(wrong.NO_CARD.about(source=SOURCE))
        self._close_round(is_last=True)
        if self._problem:
            raise self._problem

    def _perform(self, case: Case) -> Any:
        self._chance = random.Random(self._seed)
        self._rounds: list[_Round] = []
        self._deck, self._drawn, self._idle = new_deck(), 0, 0
        self._problem: NotYet | None = None
        trial = self._trial
        trial.stand_ins.rig("draw_card", self._draw)
        trial.stand_ins.rig("wants_card", lambda: trial.stage.type_in("ny"[self._ask()]) == "y")
        trial.stand_ins.rig("announce_winner", self._announce)
        trial.stage.answer = self._answer_input
        return trial.answer()

    def _wrong(self, mistake: Mistake, expected: Words = "", got: Words = "") -> NotYet:
        cards = ", ".join(map(str, self._rounds[-1].cards)) if self._rounds else ""
        happened = Text(
            "In round {number}, the cards so far were {cards}. Left in the deck: {left}.",
            number=len(self._rounds),
            cards=cards,
            left=sum(self._deck),
        )
        facts = {"expected": expected, "got": got, "happened": happened if cards else ""}
        problem = NotYet(mistake, call=self._call, **facts)  # type: ignore[arg-type]
        problem.place = Place.now() if self._trial.stage.guard.is_running else None
        return problem

    def _require(self, holds: object, mistake: Mistake, *facts: Words) -> None:
        if not holds and not self._problem:
            self._problem = self._wrong(mistake, *facts)
            self._trial.stage.guard.stop("rules")

    def _draw(self, deck: list[int]) -> int:
        require_deck(deck)
        if not any(deck):
            return draw_card(deck)  # which raises EmptyDeck
        if not self._rounds or self._rounds[-1].is_over:
            self._close_round(is_last=False)
            self._rounds.append(_Round(self._rounds[-1].last_draw if self._rounds else 0))
        may_be_new = deck == new_deck() and sum(self._deck) < LOW_DECK
        if deck != self._deck and not may_be_new:
            decks = (Text("the deck is {deck}", deck=str(each)) for each in (self._deck, deck))
            self._require(False, CARDS_COME_BACK, *decks)
        card = self._chance.choice([c for c in cards_of(deck) if deck[c - LOWEST_CARD]])
        deck[card - LOWEST_CARD] -= 1
        self._deck, self._drawn, self._idle = list(deck), self._drawn + 1, 0
        current = self._rounds[-1]
        current.cards.append(card)
        current.last_draw = len(self._trial.printed)
        current.counts = {sum(new_deck()) - sum(deck), self._drawn}
        self._require(len(current.cards) < 40, wrong.DEALER_GOES_ON)
        return card

    def _answer_input(self) -> str:
        is_mid_round = self._rounds and not self._rounds[-1].is_over
        if is_mid_round and "wants_card" in self._trial.names_used:
            return ""  # "Press Enter"
        return self._trial.yes_and_no()[not self._ask()]

    def _ask(self) -> bool:
        self._idle += 1
        self._require(self._idle < MOST_IDLE_QUESTIONS, wrong.ONCE_TOO_OFTEN)
        if not self._rounds:
            return True
        current = self._rounds[-1]
        if current.is_over:
            current.again = len(self._rounds) < self._wanted
            return current.again
        hits = len(current.cards) - 3
        self._require(not current.has_stood, wrong.ONCE_TOO_OFTEN)
        self._require(hits == 0 or current.yeses, wrong.WRONG_DEAL)
        self._require(
            current.yeses - current.refusable <= hits <= current.yeses, wrong.CARD_FOR_YES
        )
        player, dealer = current.totals(hits)
        news = self._trial.printed[current.start :]
        if not {player, dealer} <= numbers_in(news):
            self._require(
                False, wrong.TOTALS_HIDDEN, totals_due(player, dealer), printed_words(news)
            )
        # Now and then the player goes on past 21, as the way of keeping one back allows.
        yes = self._chance.random() < (0.7 if player < 17 else 0.2)
        current.yeses += yes
        current.refusable += yes and sum(self._deck) <= 1
        current.has_stood = not yes
        return yes

    def _announce(self, player_total: int, dealer_total: int) -> str | None:
        returned = self._announcer(player_total, dealer_total)
        self._require(self._rounds, wrong.NO_CARD.about(source=SOURCE))
        if self._problem:
            return returned
        current = self._rounds[-1]
        self._require(not current.is_over, wrong.ANNOUNCED_TWICE)
        self._require(len(current.cards) >= 3, wrong.WRONG_DEAL)
        announced = (player_total, dealer_total)
        ways = range(current.yeses, current.yeses - current.refusable - 1, -1)
        hits = next((each for each in ways if current.totals(each) == announced), ways[0])
        totals = current.totals(hits)
        calls = (f"announce_winner({each[0]}, {each[1]})" for each in (totals, announced))
        self._require(totals == announced, wrong.WRONG_TOTAL, *calls)
        self._require_turns(current, hits)
        current.is_over = True
        return returned

    def _require_turns(self, current: _Round, hits: int) -> None:
        player, dealer = current.totals(hits)
        dealers_draws = current.cards[3 + hits :]
        is_dry = not any(self._deck)
        # Was at most one card left when the player's turn ended? Then the dealer has drawn it.
        was_low = sum(self._deck) + len(dealers_draws) <= 1 or current.refusable
        was_low = was_low or sum(self._deck) + len(dealers_draws) > sum(new_deck()) - 2
        self._require(current.has_stood or player >= LIMIT or was_low, wrong.NOT_ASKED)
        may_rest = is_dry or (is_bust(player) and not dealers_draws)
        self._require(may_rest or not dealer_must_draw(dealer), wrong.DEALER_STOPS)
        if dealers_draws:
            self._require(
                dealer_must_draw(dealer - card_value(dealers_draws[-1])), wrong.DEALER_GOES_ON
            )

    def _close_round(self, is_last: bool) -> None:
        """What must have happened by the time that the next round starts, or the program ends."""
        if not self._rounds:
            return
        current, printed = self._rounds[-1], self._trial.printed
        self._require(current.is_over, wrong.NOT_ANNOUNCED)
        # A face card may be shown by any name.
        unseen = {card for card in current.cards if card < JACK} - numbers_in(
            printed[current.start :]
        )
        expected = Text("{text} is printed", text=min(unseen, default=0))
        self._require(not unseen, CARDS_HIDDEN, expected, printed_words(printed[current.start :]))
        ending = printed[current.last_draw :]
        counts = current.counts | ({0} if sum(self._deck) < LOW_DECK else set())
        expected = Text("{text} is printed", text=min(current.counts))
        self._require(counts & numbers_in(ending), COUNT_HIDDEN, expected, printed_words(ending))
        self._require(current.again is (not is_last), DOES_NOT_ASK)
        current.last_draw = len(printed)
