"""Judges the student's `Table`, against a plain model of the table that can also make mistakes."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Any

from blackjack.assignment.part1 import LIMIT, card_value, dealer_must_draw, is_bust, winner
from blackjack.assignment.part3 import hand_total
from blackjack.assignment.table import MOST_PLAYERS, Card, table_result
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus"]
GAMES = 120
MOST_QUESTIONS = 60

# Each of these is one way in which `_model` can be told to go wrong.
MISTAKES = {
    "deals from the back": "`pop()` takes the last card of a list, and `pop(0)` the first.",
    "the players are dealt first": "The first two cards are the dealer's.",
    "deals one card each in turn": "Here each hand gets both its cards before the next is dealt.",
    "both bust is not a tie": "At the table `table_result` decides, and not `winner`.",
    "the dealer never plays": "When all players have finished, the dealer draws up to 17.",
    "the dealer draws only once": "The dealer draws as long as the total is below 17: a loop.",
    "the dealer rests when all are bust": "The dealer always plays: a bust can still earn a tie.",
    "an if where a loop belongs": "A player may take any number of cards, so ask in a loop.",
    "goes on after a bust": "A bust ends that player's turn. Test the total before you ask.",
    "an ace is always 11": "Let `hand_total` add up the ranks of the whole hand each time.",
}


@dataclass
class Outcome:
    results: Any = None
    # For each question: what must have been shown (model), or all that is printed (student).
    questions: list[Any] = field(default_factory=list)
    on_21: list[int] = field(default_factory=list)  # the numbers of the questions asked on 21
    printed: str = ""  # by the end; for the model, the dealer's cards


@dataclass(frozen=True)
class Scene:
    names: list[str]
    cards: list[Card]
    answers: list[bool]  # after these, the answer is always no


def _model(scene: Scene, mistake: str = "") -> Outcome:
    pile = iter(scene.cards[::-1] if mistake == "deals from the back" else scene.cards)
    answers = chain(scene.answers, repeat(False))
    dealer: list[Card] = []
    hands: list[list[Card]] = [[] for _ in scene.names]
    order = [*hands, dealer] if mistake == "the players are dealt first" else [dealer, *hands]
    in_turn = mistake == "deals one card each in turn"
    for hand in order * 2 if in_turn else [hand for hand in order for _ in range(2)]:
        hand.append(next(pile))

    def total(hand: list[Card]) -> int:
        ranks = [card.rank for card in hand]
        return (
            sum(map(card_value, ranks)) if mistake == "an ace is always 11" else hand_total(ranks)
        )

    outcome = Outcome()
    for name, hand in zip(scene.names, hands, strict=True):
        while mistake == "goes on after a bust" or not is_bust(total(hand)):
            if total(hand) == LIMIT:
                outcome.on_21.append(len(outcome.questions))
            outcome.questions.append([dealer[1], name, *hand, total(hand)])
            if not next(answers):
                break
            hand.append(next(pile))
            if mistake == "an if where a loop belongs":
                break
    most_cards = {"the dealer never plays": 2, "the dealer draws only once": 3}.get(mistake, 99)
    if mistake == "the dealer rests when all are bust" and all(is_bust(total(h)) for h in hands):
        most_cards = 2
    while dealer_must_draw(total(dealer)) and len(dealer) < most_cards:
        dealer.append(next(pile))
    decide = winner if mistake == "both bust is not a tie" else table_result
    outcome.results = [decide(total(hand), total(dealer)) for hand in hands]
    outcome.printed = " ".join(map(str, dealer))
    return outcome


def _scenes(deck: list[Card]) -> list[Scene]:
    generator = random.Random(1)
    scenes: list[Scene] = []
    while len(scenes) < GAMES:
        seats = 1 if len(scenes) < GAMES // 2 else 2 + len(scenes) % (MOST_PLAYERS - 1)
        answers = [generator.random() < 0.55 for _ in range(3 * seats)]
        scene = Scene(NAMES[:seats], generator.sample(deck, len(deck)), answers)
        right = _model(scene)
        last = len(right.questions) - 1
        # An answer is free not to ask on 21, so that may only be the last question, with a no.
        if not right.on_21 or (right.on_21 == [last] and not any(answers[last : last + 1])):
            scenes.append(scene)
    return sorted(scenes, key=lambda scene: (len(scene.names), len(_model(scene).questions)))


def _agrees(theirs: Outcome, model: Outcome) -> bool:
    asked = len(model.questions)
    counts = (asked, asked - 1) if model.on_21 == [asked - 1] else (asked,)
    return same(theirs.results, model.results) and len(theirs.questions) in counts


class TableJudge:
    def __init__(self, trial: Trial, deck: list[Card], their_card: Callable[[Card], Any]) -> None:
        self._trial = trial
        self._scenes = _scenes(deck)
        self._their_card = their_card

    def judge(self) -> None:
        played = []
        for scene in self._scenes:
            played.append((scene, self._play(scene)))
        for scene, theirs in played:
            if not _agrees(theirs, _model(scene)):
                raise self._wrong_game(scene, theirs, played)
        for scene, theirs in played[:: GAMES // 20]:
            self._require_hidden(scene, theirs)
        for scene, theirs in played:
            self._require_shown(scene, theirs)
        namesakes = replace(self._scenes[GAMES // 2], names=[NAMES[0]] * 2)
        if not _agrees(theirs := self._play(namesakes), _model(namesakes)):
            advice = "Two players can have the same name. Keep the hands in a list, by seat."
            facts = {"expected": str(_model(namesakes).results), "got": shown(theirs.results)}
            raise NotYet("namesakes share a hand", advice, call=self._describe(namesakes), **facts)

    def _describe(self, scene: Scene) -> str:
        right = _model(scene)
        asked = len(right.questions)
        answers = [*scene.answers, *[False] * asked][:asked]
        cards = " ".join(map(str, scene.cards[: 2 * len(scene.names) + 5 + sum(answers)]))
        typed = ", ".join("y" if answer else "n" for answer in answers)
        return f"Table({scene.names}, cards).play(), with the cards {cards} ... and the answers {typed}"  # noqa: E501

    def _play(self, scene: Scene) -> Outcome:
        trial, outcome = self._trial, Outcome()
        answers = chain(scene.answers, repeat(False))

        def answer() -> str:
            if len(outcome.questions) == MOST_QUESTIONS:
                raise trial.stage.guard.stop("loop")
            outcome.questions.append(trial.printed)
            return "y" if next(answers) else "n"

        def play() -> Any:
            return trial.answer(list(scene.names), list(map(self._their_card, scene.cards))).play()

        trial.rig("wants_card", lambda: answer() == "y")
        # Beside wants_card, a bare input() can only be a "Press Enter".
        trial.stage.answer = (lambda: "") if "wants_card" in trial.names_used else answer
        outcome.results = trial.run(play, f"{self._describe(scene)},")
        outcome.printed = trial.printed
        return outcome

    def _wrong_game(
        self, scene: Scene, theirs: Outcome, played: list[tuple[Scene, Outcome]]
    ) -> NotYet:
        right = _model(scene)
        why = wrong_kind(theirs.results, right.results, theirs.printed)
        for name, advice in MISTAKES.items():
            if not why and all(_agrees(outcome, _model(each, name)) for each, outcome in played):
                why = name, advice
        return NotYet(
            *(why or ("", "Deal these cards on paper, and compare with what your table prints.")),
            call=self._describe(scene),
            expected=f"{right.results}, after {len(right.questions)} question(s)",
            got=f"{shown(theirs.results)}, after {len(theirs.questions)}",
        )

    def _require_shown(self, scene: Scene, theirs: Outcome) -> None:
        right = _model(scene)
        for printed, due in zip(theirs.questions, right.questions, strict=False):
            if missing := _not_in(printed, due):
                raise NotYet(
                    "the hand is not shown",
                    "Before a player is asked, print the dealer's second card, and the player's "
                    "name, cards and total. Use `str(card)` on each card, not on a whole list.",
                    call=self._describe(scene),
                    expected=f"{missing} is printed before the question",
                    got=shown(printed.strip()[-100:]),
                )
        if missing := _not_in(theirs.printed, right.printed.split()):
            raise NotYet(
                "the dealer's cards are not shown",
                "At the end, print the dealer's whole hand: the hidden card, and those drawn.",
                call=self._describe(scene),
                expected=f"{missing} is printed at the end",
                got=shown(theirs.printed.strip()[-100:]),
            )

    def _require_hidden(self, scene: Scene, theirs: Outcome) -> None:
        """Up to the last question, another hidden card must make no difference to the screen."""
        cards = list(scene.cards)
        swap = next(i for i in range(-1, -20, -1) if _value(cards[i]) != _value(cards[0]))
        cards[0], cards[swap] = cards[swap], cards[0]
        other = self._play(Scene(scene.names, cards, scene.answers))
        screens = [_lines(outcome.questions) for outcome in (theirs, other)]
        if leak := next((a for a, b in zip(*screens, strict=False) if a != b), None):
            raise NotYet(
                "gives the hidden card away",
                "Until every player has finished, show neither the dealer's first card nor the "
                "dealer's total.",
                call=self._describe(scene),
                expected=f"nothing that depends on {scene.cards[0]} before the last question",
                got=shown(leak),
            )


def _not_in(printed: str, things: list[Any]) -> str:
    text = printed.replace(" ", "").lower()
    return next((str(thing) for thing in things if str(thing).lower() not in text), "")


def _value(card: Card) -> int:
    return card_value(card.rank)


def _lines(questions: list[str]) -> list[str]:
    return re.sub(r" at 0x\w+", "", "".join(questions[-1:])).splitlines()
