"""Judges the student's `Table` against the model of the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat, starmap
from typing import Any

from blackjack.assignment.part1 import card_value
from blackjack.assignment.table import Suit
from blackjack.blackjack_course.judges.played_rounds import describe_call, printed_words
from blackjack.blackjack_course.judges.stages import DEAL, milestones
from blackjack.blackjack_course.judges.table_model import (
    DEALER_SHORT,
    GAMES,
    MISTAKES,
    Outcome,
    Scene,
    model,
    scenes,
)
from blackjack.blackjack_course.judges.table_screen import (
    agrees,
    departure,
    first_broken_stage,
    lines_shown,
    not_shown,
)
from blackjack.tutor.case import Case
from blackjack.tutor.guard import unwatched
from blackjack.tutor.judges.values import wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text, Words

MOST_QUESTIONS = 60

NAMESAKES = Mistake(
    "namesakes are mixed up",
    "Two players can have the same name. Each seat needs a hand and a result of its own.",
    id="namesakes",
)
LIST_PRINTED = Mistake(
    "cards are printed inside a list",
    "Printing a whole list does not use `__str__`. Print each card by itself, or with `str(card)`.",
    id="list-printed",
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
        self._trial = trial
        self._card_class, self._suits = card_class, suits
        self._outcome = Outcome()  # of the latest game, as far as it has got

    def judge(self) -> None:
        try:
            self._require_all()
        except NotYet as problem:
            trial = self._trial
            if trial.explains and problem.needs_cause and not trial.stage.guard.had_slow_lines:
                problem.case = problem.case or trial.cases[-1]
                with trial.stage.guard.limited(steps=5000):
                    self._explain(problem)
            raise

    def _require_all(self) -> None:
        require, games = self._trial.require, list(scenes())
        played = [require(self._require_game, scene) for scene in games]
        for scene in games[:: GAMES // 20]:
            require(self._require_hidden, scene)
        for scene, theirs in zip(games, played, strict=True):
            if not_shown(scenes()[scene], theirs):
                require(self._require_shown, scene)
        two = games[GAMES // 2]
        require(self._require_game, replace(two, names=two.names[:1] * 2), NAMESAKES)
        if self._trial.explains:
            with self._trial.only_remarking(NAMESAKES):
                for scene in games[GAMES // 2 + 1 :][:5]:
                    self._require_game(replace(scene, names=scene.names[:1] * len(scene.names)))

    def _play(self, scene: Scene) -> Outcome:
        trial = self._trial

        def perform(case: Case, names: list[str]) -> Any:
            outcome = self._outcome = Outcome()
            answers = chain(scene.answers, repeat(False))

            def wants_card() -> bool:
                if len(outcome.questions) == MOST_QUESTIONS:
                    raise trial.stage.guard.stop("loop")
                outcome.questions.append(trial.printed)
                return next(answers)

            def typed() -> str:
                # Beside wants_card, a bare input() can only be a "Press Enter".
                return (
                    "" if "wants_card" in trial.names_used else trial.yes_and_no()[not wants_card()]
                )

            trial.stand_ins.rig(
                "wants_card", lambda: trial.stage.type_in("ny"[wants_card()]) == "y"
            )
            trial.stage.answer = typed
            # Their Card has passed its own check, so it needs no watching.
            cards = starmap(self._card_class, _ranks_and_suits(scene, self._suits))
            return trial.answer(names, unwatched(list, cards)).play()

        text = _describe(scene) if trial.explains else ""
        answers = tuple("ny"[answer] for answer in scene.answers)
        script = {"cards": scene.cards, "typed": answers, "perform": perform}
        results = trial.call(list(scene.names), text=text, **script)
        self._outcome.results, self._outcome.printed = results, trial.printed
        return self._outcome

    def _require_game(self, scene: Scene, mistake: Mistake | None = None) -> Outcome:
        theirs, right = self._play(scene), scenes().get(scene) or model(scene)
        if not agrees(theirs, right):
            raise NotYet(
                mistake or wrong_kind(theirs.results, right.results, theirs.printed),
                call=self._trial.cases[-1].text,
                expected=_summary(right),
                got=_summary(theirs),
                happened=departure(right, theirs) if self._trial.explains else "",
            )
        return theirs

    def _require_shown(self, scene: Scene) -> None:
        if found := not_shown(scenes()[scene], self._play(scene)):
            mistake, missing, printed = found
            mistake = LIST_PRINTED if " object at 0x" in printed else mistake
            expected = Text("{text} is printed", text=missing)
            call = self._trial.cases[-1].text
            raise NotYet(mistake, call=call, expected=expected, got=printed_words(printed))

    def _require_hidden(self, scene: Scene) -> None:
        """Up to the last question, another hidden card must make no difference to the screen."""
        cards = list(scene.cards)
        points = [card_value(card.rank) for card in cards]
        swap = next(i for i in range(-1, -20, -1) if points[i] != points[0])
        cards[0], cards[swap] = cards[swap], cards[0]
        other, theirs = (
            lines_shown(self._play(each)) for each in (replace(scene, cards=(*cards,)), scene)
        )
        if leak := next((a for a, b in zip(theirs, other, strict=False) if a != b), None):
            expected = Text(
                "nothing that depends on {card} before the last question", card=str(scene.cards[0])
            )
            call = self._trial.cases[-1].text
            raise NotYet(GIVEN_AWAY, call=call, expected=expected, got=printed_words(leak))

    def _explain(self, problem: NotYet) -> None:
        """Play every game, to see which stages hold and whether a known mistake fits them all."""
        played = {}
        for scene in scenes():
            self._trial.variables.restore()
            try:
                played[scene] = self._play(scene)
            except NotYet:
                played[scene] = replace(self._outcome, printed=self._trial.printed)
                break
        stage = min(first_broken_stage(scenes()[scene], played[scene]) for scene in played)
        if problem.failure.mistake == GIVEN_AWAY.id:
            stage = DEAL
        problem.adding(stages=milestones(stage))
        for mistake in () if problem.failure.mistake else MISTAKES:
            if all(agrees(theirs, model(scene, mistake)) for scene, theirs in played.items()):
                # The results alone do not tell whether the dealer has drawn.
                has_drawn = not any(not_shown(scenes()[each], played[each]) for each in played)
                problem.renamed(OLD_DEALER if has_drawn and mistake in DEALER_SHORT else mistake)
                return


@lru_cache(maxsize=2 * GAMES)
def _ranks_and_suits(scene: Scene, suits: Any) -> list[tuple[int, Any]]:
    theirs = {suit: suits[suit.name] for suit in Suit}
    return [(card.rank, theirs[card.suit]) for card in scene.cards if card.suit]


def _describe(scene: Scene) -> Words:
    asked = len((scenes().get(scene) or model(scene)).questions)
    answers = [*scene.answers, *[False] * asked][:asked]
    cards = [*scene.cards[: 2 * len(scene.names) + 5 + sum(answers)], "..."]
    call = f"Table({list(scene.names)}, cards).play()"
    return describe_call(call, cards, ["ny"[answer] for answer in answers])


def _summary(outcome: Outcome) -> Words:
    return Plural(
        "{results}, after {count} question",
        "{results}, after {count} questions",
        len(outcome.questions),
        results=shown(outcome.results),
    )
