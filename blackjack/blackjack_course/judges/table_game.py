"""Judges the student's `Table` against the model of the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import starmap
from typing import Any

from blackjack.assignment.part1 import card_value
from blackjack.assignment.table import Card, Suit
from blackjack.blackjack_course.judges.playing import (
    QUESTION,
    Croupier,
    Played,
    Script,
    describe_call,
)
from blackjack.blackjack_course.judges.screen import (
    UNREAD_CARDS,
    printed_words,
    remark,
)
from blackjack.blackjack_course.judges.stages import DEAL, RESULT, Departure, milestones
from blackjack.blackjack_course.judges.table_model import (
    DEALER_SHORT,
    GAMES,
    MISTAKES,
    Scene,
    TableRound,
    model,
    scenes,
)
from blackjack.blackjack_course.judges.table_screen import (
    ABOUT_THE_SCREEN,
    Unshown,
    agrees,
    all_unshown,
    first_departure,
    has_raw_cards,
    screen_at,
)
from blackjack.tutor.guard import unwatched
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.words import Text, Words

NAMESAKES = Mistake(
    "namesakes are mixed up",
    "Two players can have the same name. Each seat needs a hand and a result of its own.",
    id="namesakes",
)
GIVEN_AWAY = Mistake(
    "gives the hidden card away",
    "Until every player has finished, show neither the dealer's first card nor the dealer's total.",
    id="hidden-card-shown",
)
OLD_DEALER = Mistake(
    "the results miss the dealer's last cards",
    "The dealer draws the right cards, but the results do not count them all. They need the "
    "dealer's total after the last draw.",
    id="old-dealer-total",
)


class TableJudge:
    def __init__(self, trial: Trial, card_class: Callable[..., Any], suits: Any) -> None:
        self._trial, self._croupier = trial, Croupier(trial)
        self._card_class, self._suits = card_class, suits

    def judge(self) -> None:
        try:
            self._require_all()
        except NotYet as problem:
            trial = self._trial
            is_in_stages = not isinstance(problem, Departure) or problem.suspects
            is_slow = trial.stage.guard.had_slow_lines
            if trial.explains and problem.needs_cause and is_in_stages and not is_slow:
                with trial.stage.guard.limited(steps=5000):
                    self._explain(problem)
            raise

    def _require_all(self) -> None:
        require, games = self._trial.require, list(scenes())
        played = [require(self._require_game, scene) for scene in games]
        for scene in games[:: GAMES // 20]:
            require(self._require_hidden, scene)
        for scene, game in zip(games, played, strict=True):
            if not game or _unshown(scene, game):
                require(self._require_shown, scene)
        require(self._require_namesakes, games[GAMES // 2])
        if self._trial.explains:
            with self._trial.only_remarking(NAMESAKES):
                for scene in games[GAMES // 2 + 1 :][:5]:
                    self._require_namesakes(scene)

    def _play(self, scene: Scene) -> Played:
        def call(names: list[str]) -> Any:
            # Their Card has passed its own check, so it needs no watching.
            cards = starmap(self._card_class, _ranks_and_suits(scene, self._suits))
            return self._trial.answer(names, unwatched(list, cards)).play()

        text = _describe(scene) if self._trial.explains else ""
        script = Script(answers=scene.answers, rounds=len(scene.names))
        return self._croupier.play(script, list(scene.names), text=text, call=call)

    def _require_game(self, scene: Scene) -> Played:
        game, right = self._play(scene), _right(scene)
        departure = None if agrees(game, right) else first_departure(scene, right, game)
        if not departure:
            return game
        problem = game.stop if game.stop and game.has_error else departure
        problem.progress = min(len(game.values(QUESTION)), len(right.asked))
        if not game.has_error:  # after an error, the screen does not show how far it got
            problem.progress += min(departure.suspects)
        raise game.failed(problem)

    def _require_namesakes(self, scene: Scene) -> None:
        """The same game has been right with other names."""
        try:
            self._require_game(replace(scene, names=scene.names[:1] * len(scene.names)))
        except Departure as departure:
            departure.suspects.clear()
            raise departure.renamed(NAMESAKES) from None

    def _require_shown(self, scene: Scene) -> None:
        game = self._play(scene)
        unshown = _unshown(scene, game)
        cards = [each for each in unshown if isinstance(each.thing, Card)]
        # Games with one player show whether each kind of card is written in some way.
        taken_on_trust = cards[1:] if scene.names[1:] else []
        for number, each in enumerate(unshown):
            if each not in taken_on_trust and not self._is_written_otherwise(scene, game, each):
                departure = each.departure(game)
                departure.progress = len(scene.cards) - len(unshown) + number
                raise game.failed(departure)
            remark(self._trial.for_teacher, UNREAD_CARDS)

    def _is_written_otherwise(self, scene: Scene, game: Played, unshown: Unshown) -> bool:
        """Would the screen be another if this card had another suit?"""
        card = unshown.thing
        if not isinstance(card, Card) or has_raw_cards(game.printed):
            return False
        twin = Card(card.rank, next(suit for suit in Suit if suit != card.suit))
        other = self._play(
            replace(scene, cards=tuple(twin if c == card else c for c in scene.cards))
        )
        return _lines(other, unshown.question) != _lines(game, unshown.question)

    def _require_hidden(self, scene: Scene) -> None:
        """Up to the last question, another hidden card must make no difference to the screen."""
        cards = list(scene.cards)
        points = [card_value(card.rank) for card in cards]
        swap = next(i for i in range(-1, -20, -1) if points[i] != points[0])
        cards[0], cards[swap] = cards[swap], cards[0]
        other, game = self._play(replace(scene, cards=(*cards,))), self._play(scene)
        last = len(game.values(QUESTION)) - 1
        pairs = zip(_lines(game, last), _lines(other, last), strict=False) if last >= 0 else ()
        if leak := next((a for a, b in pairs if a != b), None):
            words = Text(
                "Before the last question, the screen depended on the hidden card, {card}.",
                card=str(scene.cards[0]),
            )
            raise game.failed(Departure(GIVEN_AWAY, words, got=printed_words(leak)))

    def _explain(self, problem: NotYet) -> None:
        """Play every game, to see which stages hold and whether a known mistake fits them all."""
        played = {}
        for scene in scenes():
            self._trial.variables.restore()
            played[scene] = self._play(scene)
            if played[scene].stop:
                break
        problem.adding(stages=milestones(starmap(_suspects, played.items())))
        if all(agrees(game, _right(scene)) for scene, game in played.items()):
            return
        for mistake in MISTAKES:
            if all(agrees(game, model(scene, mistake)) for scene, game in played.items()):
                missing = (all_unshown(model(scene, mistake), played[scene]) for scene in played)
                if problem.failure.mistake in ABOUT_THE_SCREEN and any(missing):
                    return  # what was seen is another fault
                # The results alone do not tell whether the dealer has drawn.
                has_drawn = not any(starmap(_unshown, played.items()))
                problem.renamed(OLD_DEALER if has_drawn and mistake in DEALER_SHORT else mistake)
                return


def _right(scene: Scene) -> TableRound:
    return scenes().get(scene) or model(scene)


def _unshown(scene: Scene, game: Played) -> list[Unshown]:
    return all_unshown(_right(scene), game)


def _suspects(scene: Scene, game: Played) -> set[int]:
    departure = first_departure(scene, _right(scene), game)
    suspects = departure.suspects if departure else set()
    # After an error, the screen does not show how far the stage before had got.
    return set(range(max(min(suspects) - 1, DEAL), RESULT + 1)) if game.has_error else suspects


def _lines(game: Played, question: int | None) -> list[str]:
    return screen_at(game, question).splitlines()


@lru_cache(maxsize=2 * GAMES)
def _ranks_and_suits(scene: Scene, suits: Any) -> list[tuple[int, Any]]:
    theirs = {suit: suits[suit.name] for suit in Suit}
    return [(card.rank, theirs[card.suit]) for card in scene.cards if card.suit]


def _describe(scene: Scene) -> Words:
    right = _right(scene)
    answers = [*scene.answers, *[False] * len(right.asked)][: len(right.asked)]
    cards = [*scene.cards[: right.cards_used + 1], "..."]
    return describe_call(f"Table({list(scene.names)}, cards).play()", cards, answers)
