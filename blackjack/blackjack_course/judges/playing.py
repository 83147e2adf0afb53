"""Plays one scripted game with an answer: deals its cards, types for the player, notes each move.

It judges nothing. The rounds, the whole program and the table are all played through it.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from blackjack.assignment.cards import ACE, LOWEST_CARD, cards_of, require_deck
from blackjack.assignment.part1 import (
    announce_winner,
    card_value,
    dealer_must_draw,
    play_with,
    winner,
)
from blackjack.assignment.part2 import draw_card, new_deck
from blackjack.tutor.case import Case
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.places import Place
from blackjack.tutor.trial import Trial, yes_and_no
from blackjack.words import Text, Words, language

CARD, QUESTION, ACE_QUESTION, ANNOUNCEMENT = "card", "question", "ace question", "announcement"
OTHER_QUESTION, END = "question outside a round", "end"
MOST_MOVES = 40  # for each round, and so fewer than a deck has cards
MOST_PAUSES = 20  # in a row
WORK_OF_MOVE = 25  # so that the search for a cause ends in time


@dataclass(frozen=True)
class Script:
    """When its cards are used up, chance picks from the deck. When its answers are, it says no."""

    cards: tuple[int, ...] = ()
    answers: tuple[bool, ...] | None = ()  # None lets chance answer
    ace_values: tuple[int, ...] = ()
    rounds: int = 1
    is_whole_program: bool = False  # then it asks whether to play again, and may end by exit()
    seed: int = 0


@dataclass(frozen=True)
class Move:
    kind: str
    value: Any  # the card, the player's answer, or the two totals that were announced
    printed: int  # how many characters came before it
    place: Place | None = None
    deck: list[int] | None = None  # the list that a card was drawn from,
    counts: tuple[int, ...] = ()  # and what that held just before


@dataclass
class Played:
    """What an answer has done with a script."""

    script: Script
    given: tuple[Any, ...] = ()  # the arguments, as the answer has left them
    moves: list[Move] = field(default_factory=list)
    announcements: list[range] = field(default_factory=list)  # where they are in `printed`
    printed: str = ""
    returned: Any = None
    stop: NotYet | None = None  # an error, or a game that went on and on
    case: Case = field(default_factory=lambda: Case(""))

    def values(self, kind: str) -> list[Any]:
        return [move.value for move in self.moves if move.kind == kind]

    @property
    def has_error(self) -> bool:
        return bool(self.stop and self.stop.stopped_for != "rules")

    def failed(self, problem: NotYet) -> NotYet:
        """The problem, as one of this game."""
        problem.case = self.case
        return problem if problem is self.stop else problem.adding(call=self.case.text)


class Croupier:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        trial.stage.guard.forbid(play_with, "copied")  # the core of all the kit's rounds
        # The student's `announce_winner` may show the totals, and may return the winner. Their
        # round may rely on either, so its stand-in does the same.
        theirs = trial.stand_ins.theirs.get("announce_winner", announce_winner)
        called = set(trial.stand_ins.called)
        try:
            returned = trial.run(lambda: theirs(19, 23), Case(""))
            self._shows_totals = "23" in trial.printed
        except NotYet:
            returned, self._shows_totals = None, True
        trial.stand_ins.called.intersection_update(called)
        self._returns_winner = isinstance(returned, str) and returned == winner(19, 23)

    def play(
        self, script: Script, *given: Any, text: Words = "", call: Callable[..., Any] | None = None
    ) -> Played:
        """Call the answer, or `call`, with these values. `text` is the call for the student."""
        trial = self.trial
        if trial.explains and not text:
            text = describe_call(trial.call_text(*given), script.cards, _typed(script))
        game = Played(script, given)
        perform = partial(self._perform, game, call or trial.answer)
        try:
            game.returned = trial.call(*given, text=text, perform=perform)
        except NotYet as problem:
            game.stop = problem
        game.printed, game.case = trial.printed, trial.cases[-1]
        game.moves.append(Move(END, None, len(game.printed)))
        return game

    def _perform(self, game: Played, call: Callable[..., Any], case: Case, *given: Any) -> Any:
        # The checker makes a call again to record it. That leaves the first game as it was.
        self._game = Played(game.script) if game.moves else game
        self._chance = random.Random(game.script.seed)
        self._dealt: list[int] = []
        self._round: list[int] = []  # its cards; empty between two rounds
        self._rounds = self._answered = self._pauses = 0
        random.seed(game.script.seed)  # like games get the same of a program's random phrases
        rig, stage = self.trial.stand_ins.rig, self.trial.stage
        rig("random_card", self._deal)
        rig("draw_card", self._draw)
        rig("wants_card", lambda: stage.type_in("ny"[self._ask(QUESTION)]) == "y")
        rig("choose_ace_value", lambda: int(stage.type_in(self._ask_ace())))
        rig("announce_winner", self._announce)
        stage.answer = self._answer_input
        with suppress(*[SystemExit] * game.script.is_whole_program):
            return call(*given)

    def _note(self, kind: str, value: Any, deck: list[int] | None = None) -> None:
        trial, moves = self.trial, self._game.moves
        if len(moves) >= MOST_MOVES * max(self._game.script.rounds, 1):
            only_draws = all(move.kind == CARD for move in moves[-MOST_MOVES // 2 :])
            raise trial.stage.guard.stop("loop" if only_draws else "rules")
        place = Place.now() if trial.explains else None
        moves.append(Move(kind, value, len(trial.printed), place, deck, tuple(deck or ())))
        trial.work += WORK_OF_MOVE
        self._pauses = 0

    def _deal(self, deck: list[int] | None = None) -> int:
        counts, due = deck or new_deck(), self._game.script.cards[len(self._dealt) :][:1]
        left = [card for card in cards_of(counts) if counts[card - LOWEST_CARD]]
        card = due[0] if due and (deck is None or due[0] in left) else self._chance.choice(left)
        self._note(CARD, card, deck)
        self._rounds += not self._round
        self._dealt.append(card)
        self._round.append(card)
        return card

    def _draw(self, deck: list[int]) -> int:
        require_deck(deck)
        if not any(deck):
            return draw_card(deck)  # which raises EmptyDeck
        card = self._deal(deck)
        deck[card - LOWEST_CARD] -= 1
        return card

    def _answer_input(self) -> str:
        script, used = self._game.script, self.trial.names_used
        if script.is_whole_program and not self._round:
            return self.trial.yes_and_no()[not self._ask(OTHER_QUESTION)]
        aces = min(self._round[1:].count(ACE), len(script.ace_values))
        is_ace = aces > len(self._game.values(ACE_QUESTION))
        if ("choose_ace_value" if is_ace else "wants_card") not in used:
            return self._ask_ace() if is_ace else self.trial.yes_and_no()[not self._ask(QUESTION)]
        # The questions come through that function, so this is a "Press Enter".
        self._pauses += 1
        if self._pauses > MOST_PAUSES:
            raise self.trial.stage.guard.stop("rules")
        return ""

    def _ask(self, kind: str) -> bool:
        script = self._game.script
        if script.is_whole_program and not self._round:
            answer = self._rounds < script.rounds
        elif script.answers is None:
            # Now and then the player goes on past 21, as the way of keeping one back allows.
            is_low = dealer_must_draw(sum(map(card_value, self._round[1:])))
            answer = self._chance.random() < (0.7 if is_low else 0.2)
        else:
            answer = any(script.answers[self._answered :][:1])
            self._answered += 1
        self._note(kind, answer)
        return answer

    def _ask_ace(self) -> str:
        due = self._game.script.ace_values[len(self._game.values(ACE_QUESTION)) :]
        self._note(ACE_QUESTION, value := due[0] if due else 1)
        return str(value)

    def _announce(self, player_total: int, dealer_total: int) -> str | None:
        result = winner(player_total, dealer_total)
        self._note(ANNOUNCEMENT, (player_total, dealer_total))
        self._round = []
        if self._shows_totals:
            announce_winner(player_total, dealer_total)
        else:
            print(result)
        self._game.announcements.append(
            range(self._game.moves[-1].printed, len(self.trial.printed))
        )
        return result if self._returns_winner else None


def _typed(script: Script) -> list[bool | int]:
    """In the order in which a right answer asks for them."""
    answers, values = list(script.answers or ()), list(script.ace_values)
    typed: list[bool | int] = []
    for held, card in enumerate(script.cards[1:], start=1):
        typed += [values.pop(0)] if card == ACE and values else []
        typed += [answers.pop(0)] if held >= 2 and answers else []
    return typed + [False] * script.is_whole_program


def describe_call(call: str, cards: Sequence[object], typed: Sequence[bool | int]) -> Words:
    if not cards:
        return call
    yes, no = yes_and_no(language())
    return Text(
        "{call}, with the cards {cards} and the answers {typed}",
        call=call,
        cards=", ".join(map(str, cards)),
        typed=", ".join(yes if a is True else no if a is False else str(a) for a in typed),
    )
