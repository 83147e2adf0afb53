"""Deals cards to order, types the player's answers, and writes down what an answer does."""

from dataclasses import dataclass, field

from blackjack.assignment.cards import LOWEST_CARD, require_deck
from blackjack.assignment.part1 import announce_winner, winner
from blackjack.assignment.part2 import draw_card
from blackjack.course.judges.deals import Question
from blackjack.tutor.trial import NotYet, Trial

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
    found_deck_empty: bool = False


class Croupier:
    def __init__(self, trial: Trial) -> None:
        self._stage = trial.stage
        self._names_used = trial.names_used
        self._announces_totals, self._returns_winner = _habits_of_announcer(trial)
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
        asker = "choose_ace_value" if due and due[0].about == "ace" else "wants_card"
        if not about and asker in self._names_used:
            return ""  # the questions come through that function, so this is "Press Enter"
        record.asked.append(Asked(about, len(record.dealt), self._stage.screen.text))
        if not due or about not in ("", due[0].about):
            raise self._stage.guard.stop("input")
        return due[0].answer

    def _announce(self, player_total: int, dealer_total: int) -> str | None:
        result = winner(player_total, dealer_total)
        if self._announces_totals:
            announce_winner(player_total, dealer_total)
        else:
            print(result)
        self.record.announced.append((player_total, dealer_total))
        return result if self._returns_winner else None


def _habits_of_announcer(trial: Trial) -> tuple[bool, bool]:
    """Does the student's `announce_winner` show the totals, and does it return the winner?

    Neither is required, but their round may rely on it, so the stand-in does the same.
    """
    theirs = trial.theirs.get("announce_winner", announce_winner)
    try:
        returned = trial.run(lambda: theirs(19, 23), "")
    except NotYet:
        return True, False
    finally:
        trial.called.clear()
    return "23" in trial.printed, isinstance(returned, str) and returned == winner(19, 23)
