"""Deals cards to order, types the player's answers, and writes down what an answer does."""

from dataclasses import dataclass, field
from typing import Any

from blackjack.assignment.cards import LOWEST_CARD, require_deck
from blackjack.assignment.part1 import announce_winner, play_with, winner
from blackjack.assignment.part2 import draw_card
from blackjack.blackjack_course.judges.deals import Question
from blackjack.tutor.case import Case
from blackjack.tutor.mistake import NotYet
from blackjack.tutor.places import Place
from blackjack.tutor.trial import Trial

SPARE_CARDS = [5, 3, 4, 6, 2, 7, 8, 9] * 4  # for an answer that draws more than it should
CARD, QUESTION, ANNOUNCEMENT = "card", "question", "announcement"


@dataclass(frozen=True)
class Asked:
    about: str  # "card", "ace", or "" for a bare input()
    cards_dealt: int
    printed: str  # everything up to this question
    place: Place | None


@dataclass(frozen=True)
class Move:
    kind: str
    place: Place | None
    printed: int  # how many characters came before it


@dataclass
class Log:
    cards: list[int]
    questions: list[Question]
    dealt: list[int] = field(default_factory=list)
    asked: list[Asked] = field(default_factory=list)
    announced: list[tuple[int, int]] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)


class Announcer:
    """Stands in for `announce_winner`, with the habits of the student's own.

    Theirs may show the totals, and may return the winner. Their round may rely on either.
    """

    def __init__(self, trial: Trial) -> None:
        trial.stage.guard.forbid(play_with, "copied")  # the core of all the kit's rounds
        theirs = trial.stand_ins.theirs.get("announce_winner", announce_winner)
        called = set(trial.stand_ins.called)
        try:
            returned = trial.run(lambda: theirs(19, 23), Case(""))
            self._shows_totals = "23" in trial.printed
        except NotYet:
            returned, self._shows_totals = None, True
        trial.stand_ins.called.intersection_update(called)
        self._returns_winner = isinstance(returned, str) and returned == winner(19, 23)

    def __call__(self, player_total: int, dealer_total: int) -> str | None:
        result = winner(player_total, dealer_total)
        if self._shows_totals:
            announce_winner(player_total, dealer_total)
        else:
            print(result)
        return result if self._returns_winner else None


class ScriptedDealer:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._stage = trial.stage
        self._announcer = Announcer(trial)
        self.log = Log([], [])

    def perform(self, questions: list[Question], case: Case, *arguments: Any) -> Any:
        self.log = Log(list(case.cards), questions)
        rig, type_in = self._trial.stand_ins.rig, self._stage.type_in
        rig("random_card", self._deal)
        rig("draw_card", self._deal_from)
        rig("wants_card", lambda: type_in(self._ask("card")) == "y")
        rig("choose_ace_value", lambda: int(type_in(self._ask("ace"))))
        rig("announce_winner", self._announce)
        self._stage.answer = self._answer_input
        return self._trial.answer(*arguments)

    def _note(self, kind: str) -> None:
        self.log.moves.append(Move(kind, self._place(), len(self._stage.screen.text)))

    def _place(self) -> Place | None:
        return Place.now() if self._trial.explains else None

    def _deal(self) -> int:
        log = self.log
        pile = log.cards + SPARE_CARDS
        if len(log.dealt) == len(pile):
            raise self._stage.guard.stop("loop")
        log.dealt.append(pile[len(log.dealt)])
        self._note(CARD)
        return log.dealt[-1]

    def _deal_from(self, deck: list[int]) -> int:
        require_deck(deck)
        if not any(deck):
            return draw_card(deck)  # which raises EmptyDeck
        card = self._deal()
        index = card - LOWEST_CARD
        if index < len(deck) and deck[index] > 0:
            deck[index] -= 1
        return card

    def _answer_input(self) -> str:
        due = self.log.questions[len(self.log.asked) :][:1]
        asker = "choose_ace_value" if due and due[0].about == "ace" else "wants_card"
        if asker in self._trial.names_used:
            return ""  # the questions come through that function, so this is "Press Enter"
        yes, no = self._trial.yes_and_no()
        answer = self._ask("")
        return {"y": yes, "n": no}.get(answer, answer)

    def _ask(self, about: str) -> str:
        log = self.log
        due = log.questions[len(log.asked) :][:1]
        log.asked.append(Asked(about, len(log.dealt), self._stage.screen.text, self._place()))
        if (about or (due[0].about if due else "card")) == "card":
            self._note(QUESTION)
        if not due or about not in ("", due[0].about):
            raise self._stage.guard.stop("input")
        return due[0].answer

    def _announce(self, player_total: int, dealer_total: int) -> str | None:
        self._note(ANNOUNCEMENT)
        returned = self._announcer(player_total, dealer_total)
        self.log.announced.append((player_total, dealer_total))
        return returned
