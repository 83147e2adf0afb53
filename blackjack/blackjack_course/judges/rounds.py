"""Judges an answer that plays rounds, by what it draws, asks, shows and returns."""

from collections.abc import Sequence
from typing import Any

from blackjack.assignment.cards import COPIES, LOWEST_CARD
from blackjack.assignment.part1 import LIMIT, is_bust, winner
from blackjack.assignment.part2 import EmptyDeck, new_deck
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.counting import Counting, wrong_countings
from blackjack.blackjack_course.judges.deals import Deal, deals, from_one_deck, script_of
from blackjack.blackjack_course.judges.playing import CARD, END, QUESTION, Croupier, Played
from blackjack.blackjack_course.judges.referee import Referee
from blackjack.blackjack_course.judges.samples import deck_of
from blackjack.blackjack_course.judges.screen import printed_words, remark, shows
from blackjack.blackjack_course.judges.stages import DEALER, PLAYER, RESULT, Departure, milestones
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text

DEALS_FOR_STAGES = 26  # the first ones, which show each rule once
LAST_TOTAL_HIDDEN = Text(
    "Your own code does not print the dealer's total after the dealer's last card."
)


def judge_rounds(
    trial: Trial, deals: Sequence[Deal], source: str, deck: list[int] | None = None
) -> None:
    """Judge a function that plays one round, from a full `deck` if it takes one.

    `source` is where the task says that cards come from.
    """
    RoundJudge(trial, source, deck).judge(deals)


def decks(expected: list[int], got: Any) -> dict[str, Any]:
    due, seen = (Text("the deck is {deck}", deck=shown(each)) for each in (expected, got))
    return {"expected": due, "got": seen}


class RoundJudge:
    empty_deck = wrong.EMPTY_DECK

    def __init__(self, trial: Trial, source: str, full_deck: list[int] | None = None) -> None:
        self.trial, self.source, self.croupier = trial, source, Croupier(trial)
        self._full_deck = full_deck

    def judge(self, rounds: Sequence[Deal]) -> None:
        try:
            for deal in rounds:
                self.trial.require(lambda deal: self.require(self.play(deal)), deal)
        except NotYet as problem:
            guard = self.trial.stage.guard
            if self.trial.explains and problem.needs_cause and not guard.had_slow_lines:
                with guard.limited(steps=3000):
                    self._explain(problem, [deal, *rounds[:DEALS_FOR_STAGES]])
            raise

    def play(self, deal: Deal) -> Played:
        if self._full_deck is None:
            return self.croupier.play(script_of([deal]))
        # One card is missing, so that an answer which refills the deck shows.
        deck = list(self._full_deck)
        deck[next(i for i in range(len(deck)) if i + LOWEST_CARD not in deal.cards)] -= 1
        return self.croupier.play(script_of([deal]), deck)

    def require(self, game: Played) -> None:
        referee = Referee(game, self.source)
        try:
            self.follow(referee)
            problem = game.stop
        except Departure as departure:
            problem = game.stop if game.has_error else departure
        if problem:
            if isinstance(problem.error, EmptyDeck):
                problem.renamed(self.empty_deck.about(source=self.source)).adding(cause="")
            problem.progress = referee.progress + referee.extras_met
            raise game.failed(problem)

    def follow(self, referee: Referee) -> None:
        """Raise `Departure` for the first thing that is wrong."""
        game = referee.game
        referee.follow_round()
        self.require_end(referee)
        self.require_totals_shown(referee)
        self.require_result(referee, winner(*referee.totals))
        if game.given:
            self.require_deck(referee)

    def require_end(self, referee: Referee) -> None:
        if referee.next.kind != END:
            words = Text("After `announce_winner`, the round went on.")
            suspects = [PLAYER] * (referee.next.kind != CARD) + [DEALER, RESULT]
            raise Departure(wrong.ANNOUNCED_EARLY, words, suspects, place=referee.next.place)

    def require_totals_shown(self, referee: Referee) -> None:
        current, total = referee.round, referee.totals[1]
        if current.unshown:
            raise current.unshown[0]
        referee.extras_met += 1
        if current.dealer[1:]:
            news = referee.game.printed[current.questions[-1].printed if current.questions else 0 :]
            if not shows(news, total):
                words = Text("The dealer ended on {total}, but that was not printed.", total=total)
                raise Departure(wrong.TOTALS_HIDDEN, words, [DEALER], got=printed_words(news))
            if not shows(referee.own_words_since(current.draws[-1]), total):
                remark(self.trial.remarks, LAST_TOTAL_HIDDEN)
        referee.extras_met += 1

    def require_result(self, referee: Referee, expected: Any) -> None:
        got = referee.game.returned
        if not same(got, expected):
            mistake = wrong.NO_WINNER if got is None else wrong_kind(got, expected)
            if isinstance(expected, list):
                mistake = wrong.NOT_THE_WINNERS
            raise Departure(
                mistake or wrong.WRONG_WINNER,
                "",
                [RESULT],
                expected=shown(expected),
                got=shown(got),
            )
        referee.extras_met += 1

    def require_deck(self, referee: Referee) -> None:
        game = referee.game
        deck, expected = game.given[0], list(game.case.arguments[0])
        for card in game.values(CARD):
            expected = expected if any(expected) else [COPIES] * len(expected)
            expected[card - LOWEST_CARD] -= 1
        if same(deck, expected):
            return
        stray = next((m for m in game.moves if m.kind == CARD and m.deck is not deck), None)
        if not stray:
            raise Departure(wrong.OTHER_DECK.about(source=self.source), "", **decks(expected, deck))
        words = Text("A card was played that did not come from the deck you were given.")
        raise Departure(wrong.NOT_FROM_DECK.about(source=self.source), words, place=stray.place)

    def _explain(self, problem: NotYet, rounds: Sequence[Deal]) -> None:
        """Play the short rounds, to see which stages hold and whether a wrong rule fits all.

        The first is the one that failed. A wrong rule is named only if it shows there.
        """
        games = []
        for deal in rounds:
            self.trial.variables.restore()
            games.append(self.play(deal))
        if isinstance(problem, Departure) and not problem.suspects:
            return  # the fault is outside the stages
        problem.adding(stages=milestones(self._suspects(game) for game in games))
        known = next((each for each, way in wrong_countings() if self._fits(way, games)), None)
        if known and isinstance(problem, Departure) and not self._fits(Counting(), games[:1]):
            problem.renamed(known)

    def _suspects(self, game: Played) -> set[int]:
        try:
            self.follow(Referee(game, self.source))
        except Departure as departure:
            return departure.suspects
        return set()

    def _fits(self, counting: Counting, games: list[Played]) -> bool:
        try:
            for game in games:
                Referee(game, self.source, counting).follow_round()
        except Departure:
            return False
        return True


class GameJudge(RoundJudge):
    """For a function that plays so many rounds on one deck, which may run out at any card."""

    def judge_all(self) -> None:
        self.judge(deals())
        plain = [deal for deal in deals() if deal.player_total != LIMIT]
        bust = next(deal for deal in plain if is_bust(deal.player_total))
        if len(self.play(bust).values(CARD)) < len(bust.cards):
            plain, bust = [deal.with_resting_dealer() for deal in plain], bust.with_resting_dealer()
        for rounds in (plain[:2], from_one_deck([bust, *plain], 3), from_one_deck(plain[2:], 4)):
            cards = script_of(rounds).cards
            for deck in (new_deck(), *(deck_of(*cards[:left]) for left in range(len(cards) + 1))):
                self.trial.require(self._require_rounds, rounds, deck)
        self.trial.require(self._require_rounds, [], new_deck())

    def play(self, deal: Deal) -> Played:
        return self.croupier.play(script_of([deal]), new_deck(), 1)

    def _require_rounds(self, rounds: list[Deal], deck: list[int]) -> None:
        game = self.croupier.play(script_of(rounds), list(deck), len(rounds))
        try:
            self.require(game)
        except Departure as departure:
            if len(rounds) < 2 or not self._has_right_outcome(game, rounds):
                raise
            # The first release looked only at the outcome of several rounds, and its marks stay.
            remark(self.trial.remarks, departure.failure.advice)

    def _has_right_outcome(self, game: Played, rounds: list[Deal]) -> bool:
        referee, script = Referee(game, self.source), game.script
        try:
            self.require_result(referee, [deal.winner for deal in rounds])
            self.require_deck(referee)
        except Departure:
            return False
        cards, answers = tuple(game.values(CARD)), tuple(game.values(QUESTION))
        return (cards, answers) == (script.cards, script.answers)

    def follow(self, referee: Referee) -> None:
        game, winners = referee.game, []
        wanted = game.script.rounds
        for played in range(wanted):
            if referee.next.kind == END and (played or not game.returned):
                raise self._rounds_played(wrong.TOO_FEW_ROUNDS, wanted, played)
            with referee.in_round(played + 1):
                referee.follow_round()
                self.require_totals_shown(referee)
            winners.append(winner(*referee.totals))
        if referee.begins_round():
            raise self._rounds_played(wrong.TOO_MANY_ROUNDS, wanted, wanted + 1)
        self.require_end(referee)
        self.require_result(referee, winners)
        self.require_deck(referee)

    def _rounds_played(self, mistake: Mistake, wanted: int, played: int) -> Departure:
        if played > wanted:
            words = Text(
                "`rounds` was {wanted}, but round {number} began.", wanted=wanted, number=played
            )
        else:
            words = Plural(
                "`rounds` was {wanted}, but {count} round was played.",
                "`rounds` was {wanted}, but {count} rounds were played.",
                played,
                wanted=wanted,
            )
        return Departure(mistake, words)
