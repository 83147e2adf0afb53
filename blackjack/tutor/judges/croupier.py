"""Deals cards to order, types the player's answers, and writes down what an answer does."""

from dataclasses import dataclass, field

from blackjack.assignment.cards import LOWEST_CARD, require_deck
from blackjack.assignment.part1 import announce_winner
from blackjack.assignment.part2 import draw_card
from blackjack.tutor.judges.deals import Question
from blackjack.tutor.trial import Trial

SPARE_CARDS = [5, 3, 4, 6, 2, 7, 8, 9] * 4  # for an answer that draws more than it should


@dataclass(frozen=True)
class Asked:
    about: str  # "card", "ace", or "" for a bare input()
    cards_dealt: int
    printed: str  # everything up to this question


@dataclass
class Record:
    cards: list[int]
    questions: list[Question]
    dealt: list[int] = field(default_factory=list)
    asked: list[Asked] = field(default_factory=list)
    announced: list[tuple[int, int]] = field(default_factory=list)
    out_of_cards: bool = False  # even the spare ones were drawn
    out_of_turn: bool = False  # the last question was one too many, or about the wrong thing
    found_deck_empty: bool = False


class Croupier:
    def __init__(self, trial: Trial) -> None:
        self._stage = trial.stage
        self.record = Record([], [])
        trial.rig("random_card", self._deal)
        trial.rig("draw_card", self._deal_from)
        trial.rig("wants_card", lambda: self._ask("card") == "y")
        trial.rig("choose_ace_value", lambda: int(self._ask("ace")))
        trial.rig("announce_winner", self._announce)
        trial.stage.answer = lambda: self._ask("")

    def prepare(self, cards: list[int], questions: list[Question]) -> Record:
        self.record = Record(cards, questions)
        return self.record

    def _deal(self) -> int:
        record = self.record
        pile = record.cards + SPARE_CARDS
        if len(record.dealt) == len(pile):
            record.out_of_cards = True
            raise self._stage.guard.stop("loop")
        record.dealt.append(pile[len(record.dealt)])
        return record.dealt[-1]

    def _deal_from(self, deck: list[int]) -> int:
        require_deck(deck)
        if not any(deck):
            self.record.found_deck_empty = True
            return draw_card(deck)  # which explains that the deck is empty
        card = self._deal()
        index = card - LOWEST_CARD
        if index < len(deck) and deck[index] > 0:
            deck[index] -= 1
        return card

    def _ask(self, about: str) -> str:
        record = self.record
        due = record.questions[len(record.asked) :][:1]
        record.asked.append(Asked(about, len(record.dealt), self._stage.screen.text))
        if not due or about not in ("", due[0].about):
            record.out_of_turn = True
            raise self._stage.guard.stop("input")
        return due[0].answer

    def _announce(self, player_total: int, dealer_total: int) -> None:
        announce_winner(player_total, dealer_total)
        self.record.announced.append((player_total, dealer_total))
