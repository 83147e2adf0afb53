"""One call of an answer on prepared rounds, and all that can be required of it."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from blackjack.assignment.cards import COPIES, LOWEST_CARD
from blackjack.assignment.part1 import LIMIT, is_bust
from blackjack.assignment.part2 import EmptyDeck
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.dealing import CARD, Asked, ScriptedDealer
from blackjack.blackjack_course.judges.deals import Deal, Question
from blackjack.blackjack_course.judges.departure import (
    Departure,
    departure,
    numbers_in,
    wrong_total,
)
from blackjack.blackjack_course.judges.round_reasons import (
    is_player_first,
    why_ace_question,
    why_dealer,
    why_totals,
)
from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, RESULT
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.trial import Trial, yes_and_no
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text, Words, language


class PlayedRounds:
    def __init__(
        self, trial: Trial, dealer: ScriptedDealer, deals: Sequence[Deal], source: str, *given: Any
    ) -> None:
        """`source` is where the task says that cards come from."""
        self.deals = list(deals)
        self.stage = RESULT  # of the latest failure
        self._trial, self._source = trial, source
        cards: list[int] = []
        questions: list[Question] = []
        for deal in deals:
            questions += deal.questions(len(cards))
            cards += deal.cards
        typed = tuple(question.answer for question in questions)
        self._call = describe_call(trial.call_text(*given), cards, typed) if trial.explains else ""
        self._stop: NotYet | None = None
        self.returned: Any = None
        script = {"cards": tuple(cards), "typed": typed}
        try:
            perform = partial(dealer.perform, questions)
            self.returned = trial.call(*given, text=self._call, perform=perform, **script)
        except NotYet as problem:
            self._stop = problem
        self.log, self._printed, self._case = dealer.log, trial.printed, trial.cases[-1]

    def _fail(
        self, mistake: Mistake, expected: Words = "", got: Words = "", at: Departure | None = None
    ) -> NotYet:
        if not self._trial.explains:
            return NotYet()
        at = at or departure(self.deals, self.log, stopped=False)
        self.stage = at.stage
        if "source" not in mistake.values:
            mistake = mistake.about(source=self._source, **mistake.values)
        facts: dict[str, Any] = {"expected": expected, "got": got, "happened": at.words}
        problem = NotYet(mistake, call=self._call, case=self._case, **facts)
        problem.place = at.place
        return problem

    def require_order(self) -> None:
        """The right cards and questions, each at its time."""
        if self._stop:
            if isinstance(self._stop.error, EmptyDeck):
                self._stop.renamed(wrong.EMPTY_DECK.about(source=self._source)).adding(cause="")
            elif self._stop.stopped_for == "input":
                self._require_questions()
            self.stage = departure(self.deals, self.log, stopped=True).stage
            raise self._stop
        self._require_questions()
        if self.deals:
            self._require_dealer_draws()

    def _require_questions(self) -> None:
        log = self.log
        if log.cards and not log.dealt:
            if same(self.returned, []) and not log.asked:
                raise self._fail(wrong.TOO_FEW_ROUNDS, _rounds(1), _rounds(0))
            rolls_itself = self._trial.names_used & {"randint", "randrange", "choice"}
            raise self._fail(wrong.OWN_CARDS if rolls_itself else wrong.NO_CARD)
        for number, asked in enumerate(log.asked):
            due = log.questions[number] if number < len(log.questions) else None
            if due is None or asked.about not in ("", due.about):
                raise self._question_too_many(asked, due)
            if due.about == "card" and asked.cards_dealt != due.cards_dealt:
                raise self._question_out_of_step(number, asked, due)
        missing = log.questions[len(log.asked) :]
        if missing and not (len(missing) == 1 and missing[0].totals[0] == LIMIT):
            raise self._question_missing(missing[0])

    def _question_too_many(self, asked: Asked, due: Question | None) -> NotYet:
        if due and due.about == "ace":
            return self._question_missing(due)
        if asked.about == "ace":
            at = Departure(PLAYER if due else DEALER, place=asked.place)
            mistake = why_ace_question(self.deals[0], asked.cards_dealt)
            return self._fail(mistake, Text("no question"), "choose_ace_value()", at)
        if len(self.log.announced) >= len(self.deals) and asked.cards_dealt > len(self.log.cards):
            return self._fail(wrong.TOO_MANY_ROUNDS, _rounds(len(self.deals)), Text("more"))
        after_bust = self.deals and is_bust(self.deals[-1].player_total)
        return self._fail(
            wrong.AFTER_BUST if after_bust else wrong.ONCE_TOO_OFTEN,
            Plural("{count} question", "{count} questions", len(self.log.questions)),
            Text("one more question"),
        )

    def _question_out_of_step(self, number: int, asked: Asked, due: Question) -> NotYet:
        earlier = [each for each in self.log.questions[:number] if each.about == "card"]
        if earlier and earlier[-1].answer == "y":
            mistake = wrong.CARD_FOR_YES
        elif earlier:
            mistake = Mistake("", "")  # in a later round, where much may have gone before
        elif asked.cards_dealt > due.cards_dealt + 1:
            mistake = wrong.DRAWS_UNASKED
        else:
            mistake = wrong.WRONG_DEAL
        expected, got = (
            Plural(
                "{count} card before question {number}",
                "{count} cards before question {number}",
                each.cards_dealt,
                number=number + 1,
            )
            for each in (due, asked)
        )
        return self._fail(mistake, expected, got)

    def _question_missing(self, due: Question) -> NotYet:
        if due.about == "ace":
            is_hit = due.cards_dealt > 3
            mistake = wrong.HIT_ACE_NOT_CHOSEN if is_hit else wrong.ACE_NOT_CHOSEN
            draws = [move for move in self.log.moves if move.kind == CARD][: due.cards_dealt]
            at = Departure(PLAYER if is_hit else DEAL, place=draws[-1].place if draws else None)
            return self._fail(mistake, "choose_ace_value()", Text("no such call"), at)
        played = len(self.log.announced)
        rounds_played = sum(len(deal.cards) for deal in self.deals[:played])
        if 0 < played < len(self.deals) and len(self.log.dealt) == rounds_played:
            return self._fail(wrong.TOO_FEW_ROUNDS, _rounds(len(self.deals)), _rounds(played))
        expected = Text("a question at {total}", total=due.totals[0])
        return self._fail(wrong.NOT_ASKED, expected, Text("no question"))

    def _require_dealer_draws(self) -> None:
        deal, dealt = self.deals[-1], self.log.dealt
        extra = len(dealt) - len(self.log.cards)
        drew = len(deal.dealer) - 1 + extra
        if is_bust(deal.player_total) and drew == 0:
            self.deals[-1] = deal.without_dealer_draws()
        elif extra:
            hand = [deal.dealer[0], *(dealt[-drew:] if drew > 0 else [])]
            announced = self.log.announced[-1:]
            if announced and is_player_first(deal, announced[0]):
                self.require_announcement()
            expected, got = (
                Plural("{count} card drawn", "{count} cards drawn", len(cards))
                for cards in (self.log.cards, dealt)
            )
            raise self._fail(why_dealer(deal, hand, announced), expected, got)

    def require_totals_shown(self) -> None:
        start = 0
        for asked, due in zip(self.log.asked, self.log.questions, strict=False):
            if due.about != "card":
                continue
            player, dealer = due.totals
            news = asked.printed[start:]
            if player not in numbers_in(news) or dealer not in numbers_in(asked.printed):
                expected = totals_due(player, dealer)
                at = Departure(PLAYER if start else DEAL)
                raise self._fail(wrong.TOTALS_HIDDEN, expected, printed_words(news), at)
            start = len(asked.printed)
        deal, news = self.deals[0], self._printed[start:]
        if len(deal.dealer) > 1 and deal.dealer_total not in numbers_in(news):
            expected = Text("the dealer's {total} is printed", total=deal.dealer_total)
            at = Departure(DEALER)
            raise self._fail(wrong.DEALERS_TOTAL_HIDDEN, expected, printed_words(news), at)

    def require_announcement(self) -> None:
        deal, announced = self.deals[0], self.log.announced
        totals = (deal.player_total, deal.dealer_total)
        if announced == [totals]:
            return
        at = None
        if len(announced) != 1:
            mistake = wrong.ANNOUNCED_TWICE if announced else wrong.NOT_ANNOUNCED
        elif (mistake := why_totals(deal, announced[0])) is wrong.TOTALS_SWAPPED:
            at = Departure(RESULT, place=self.log.moves[-1].place)
        else:
            stage = PLAYER if len(deal.player) > 2 else DEAL
            stage = DEALER if announced[0][0] == totals[0] else stage
            at = wrong_total(deal, self.log, self._printed, stage)
        got = ", ".join(f"announce_winner({shown(a)}, {shown(b)})" for a, b in announced[:3])
        raise self._fail(mistake, f"announce_winner{totals}", got or Text("no such call"), at)

    def require_result(self, expected: Any) -> None:
        if same(self.returned, expected):
            return
        if isinstance(expected, list):
            mistake = wrong.NOT_THE_WINNERS
        elif self.returned is None:
            mistake = wrong.NO_WINNER
        else:
            mistake = wrong_kind(self.returned, expected) or wrong.WRONG_WINNER
        raise self._fail(mistake, shown(expected), shown(self.returned), Departure(RESULT))

    def require_deck(self, before: list[int], after: list[int]) -> None:
        expected = list(before)
        for card in self.log.dealt:
            if not any(expected):
                expected = [COPIES] * len(expected)
            expected[card - LOWEST_CARD] -= 1
        if not same(after, expected):
            endless = sorted(self._trial.stand_ins.called & {"random_value", "random_card"})
            used = [name for name in endless if name in self._trial.names_used]
            mistake = wrong.NOT_FROM_DECK.about(name=used[0]) if used else wrong.OTHER_DECK
            due, got = (Text("the deck is {deck}", deck=shown(each)) for each in (expected, after))
            raise self._fail(mistake, due, got, Departure(RESULT))


def totals_due(player: int, dealer: int) -> Words:
    return Text(
        "{player} for the player and {dealer} for the dealer, before the question",
        player=player,
        dealer=dealer,
    )


def printed_words(text: str) -> Words:
    if not text.strip():
        return Text("nothing is printed")
    return Text("{text} is printed", text=shown(re.sub(r" at 0x\w+", "", text).strip()[-100:]))


def _rounds(count: int) -> Words:
    return Plural("{count} round", "{count} rounds", count)


def describe_call(call: str, cards: Sequence[object], typed: Sequence[str]) -> Words:
    if not cards:
        return call
    words = dict(zip("yn", yes_and_no(language()), strict=True))
    return Text(
        "{call}, with the cards {cards} and the answers {typed}",
        call=call,
        cards=", ".join(map(str, cards)),
        typed=", ".join(words.get(answer, answer) for answer in typed),
    )
