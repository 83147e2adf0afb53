"""Judges an answer that plays whole rounds, by what it draws, asks, shows and returns."""

import re
from collections.abc import Sequence
from typing import Any

from blackjack.assignment.cards import ACE, COPIES, JACK, LOWEST_CARD
from blackjack.assignment.part1 import LIMIT, is_bust
from blackjack.assignment.part3 import hand_total
from blackjack.course.judges.croupier import Asked, Croupier
from blackjack.course.judges.deals import Deal, Question
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.trial import NotYet, Trial, shown

LOW_TOTAL = 14  # nobody means to end a turn below this


class Performance:
    """One call of the answer on prepared rounds. Making it checks the order of play."""

    def __init__(
        self, trial: Trial, croupier: Croupier, deals: Sequence[Deal], source: str, *arguments: Any
    ) -> None:
        self.deals = list(deals)
        self._source = source  # where the task says that cards come from
        cards: list[int] = []
        questions: list[Question] = []
        for deal in deals:
            questions += deal.questions(len(cards))
            cards += deal.cards
        self.record = croupier.prepare(cards, questions)
        self._call = _describe(trial.call_text(*arguments), cards, questions)
        self.returned: Any = None
        try:
            self.returned = trial.call(*arguments, text=f"{self._call},")
        except NotYet as problem:
            self._explain_stop(problem)
            raise
        self._printed = trial.printed
        self._require_questions()
        if self.deals:
            self._require_dealer_draws()

    def fail(self, mistake: str, advice: str, expected: str, got: str) -> NotYet:
        return NotYet(mistake, advice, call=self._call, expected=expected, got=got)

    def _explain_stop(self, problem: NotYet) -> None:
        if self.record.found_deck_empty:
            advice = f"The deck can run out at any card. Take every card from {self._source}."
            raise problem.renamed("draws from an empty deck", advice)
        if problem.stopped_for == "input":
            self._require_questions()
        if problem.stopped_for == "loop":
            raise problem.renamed(
                "a total is never updated" if self.record.dealt else "endless loop",
                "A loop only ends if what it tests can change. Each time round, add the new "
                "card to the same total that the condition looks at, and ask again.",
            )

    def _require_questions(self) -> None:
        record = self.record
        if record.cards and not record.dealt and not record.asked and self.returned == []:
            advice = "Your loop runs one time too few. Count how often it goes round."
            raise self.fail("too few rounds", advice, "one round", "none")
        if record.cards and not record.dealt:
            advice = f"Take every card from {self._source}. The check deals through it."
            raise self.fail("makes its own cards", advice, f"cards from {self._source}", "none")
        for number, asked in enumerate(record.asked):
            due = record.questions[number] if number < len(record.questions) else None
            if due is None or asked.about not in ("", due.about):
                raise self._question_too_many(asked, due)
            if due.about == "card" and asked.cards_dealt != due.cards_dealt:
                raise self._question_out_of_step(number, asked, due)
        missing = record.questions[len(record.asked) :]
        if missing and not (len(missing) == 1 and missing[0].totals[0] == LIMIT):
            raise self._question_missing(missing[0])

    def _question_too_many(self, asked: Asked, due: Question | None) -> NotYet:
        if due and due.about == "ace":
            return self._question_missing(due)
        if asked.about == "ace":
            advice = "Ask once for each of the player's aces. The dealer takes the best total."
            return self.fail("asks about the wrong ace", advice, "no question", "an ace question")
        if asked.cards_dealt >= len(self.record.cards) + 3:
            advice = "The round was over, and new cards were dealt. Count how often you play one."
            return self.fail("too many rounds", advice, f"{len(self.deals)} round(s)", "more")
        if self.deals and is_bust(total := self.deals[-1].player_total):
            return self.fail(
                "goes on after a bust",
                "Test the player's new total before you ask again. With `and`, the order counts: "
                "Python does the left side first.",
                f"no more questions, because the player has {total}",
                "one more question",
            )
        return self.fail(
            "asks once too often",
            "After a no, the player's turn is over. Each call of `wants_card()` asks anew, so "
            "call it only once for each decision.",
            f"{len(self.record.questions)} question(s)",
            "one more question",
        )

    def _question_out_of_step(self, number: int, asked: Asked, due: Question) -> NotYet:
        if any(question.about == "card" for question in self.record.questions[:number]):
            name = "not one card for each yes"
            advice = "Each yes brings exactly one card. Call `wants_card()` once per decision."
        elif asked.cards_dealt > due.cards_dealt + 1:
            name = "draws without asking"
            advice = (
                "After the first three cards, the player gets one only after a yes. The loop needs "
                "both no bust `and` a yes. The dealer's other cards come later."
            )
        else:
            name = "wrong opening deal"
            advice = "Before the first question the dealer gets one card, and the player two."
        expected = f"{due.cards_dealt} cards drawn before question {number + 1}"
        return self.fail(name, advice, expected, f"{asked.cards_dealt} drawn")

    def _question_missing(self, due: Question) -> NotYet:
        if due.about == "ace":
            advice = "The player chooses the value of each of their aces, the first two cards too."
            return self.fail("an ace is not chosen", advice, "choose_ace_value()", "no such call")
        count, total = len(self.record.asked), due.totals[0]
        if len(self.deals) > 1:
            name, advice = "too few rounds", "Play every round, and `return` after the loop."
        elif count == 0 and total < LOW_TOTAL:
            name, advice = "never asks", "Ask with `wants_card()`. The brackets make it run."
        elif total < LOW_TOTAL:
            name = "an if where a loop belongs"
            advice = "The player may take any number of cards. `if` asks once, `while` goes on."
        else:
            name = "stops asking too early"
            advice = "Only a no or a bust ends the turn. Check your loop and its condition."
        return self.fail(name, advice, f"a question at {total}", "no question there")

    def _require_dealer_draws(self) -> None:
        deal, dealt = self.deals[-1], self.record.dealt
        extra = len(dealt) - len(self.record.cards)
        drew = len(deal.dealer) - 1 + extra
        if is_bust(deal.player_total) and drew == 0:
            self.deals[-1] = deal.without_dealer_draws()
        elif extra:
            hand = [deal.dealer[0], *(dealt[-drew:] if drew > 0 else [])]
            if self.record.announced and _is_player_first(deal, self.record.announced[-1]):
                self.require_announcement()
            expected = f"the dealer ends with the cards {list(deal.dealer)}: {deal.dealer_total}"
            raise self.fail(*_why_dealer(deal, hand), expected, f"{hand}: {hand_total(hand)}")

    def require_totals_shown(self) -> None:
        start = 0
        for asked, due in zip(self.record.asked, self.record.questions, strict=False):
            if due.about != "card":
                continue
            player, dealer = due.totals
            if player not in _numbers(asked.printed[start:]) or dealer not in _numbers(
                asked.printed
            ):
                raise self.fail(
                    "the totals are not shown",
                    "The player cannot decide without them. Print the dealer's total at the "
                    "start, and the player's new total before every question.",
                    f"{player} for the player and {dealer} for the dealer, before the question",
                    shown(asked.printed[start:].strip()[-100:]) if asked.printed else "nothing",
                )
            start = len(asked.printed)
        deal = self.deals[0]
        if len(deal.dealer) > 1 and deal.dealer_total not in _numbers(self._printed[start:]):
            raise self.fail(
                "the totals are not shown",
                "The player wants to see why the round ends so. Print the dealer's new totals.",
                f"the dealer's {deal.dealer_total} is printed",
                shown(self._printed[start:].strip()[-100:]),
            )

    def require_announcement(self) -> None:
        deal, announced = self.deals[0], self.record.announced
        totals = (deal.player_total, deal.dealer_total)
        if announced == [totals]:
            return
        if len(announced) != 1:
            name = "announces more than once" if announced else "the winner is not announced"
            advice = "However the round goes, call `announce_winner` once, at its end."
        else:
            name, advice = _why_totals(deal, announced[0])
        got = ", ".join(f"announce_winner({shown(a)}, {shown(b)})" for a, b in announced[:3])
        raise self.fail(name, advice, f"announce_winner{totals}", got or "no such call")

    def require_result(self, expected: Any) -> None:
        if same(self.returned, expected):
            return
        if isinstance(expected, list):
            advice = (
                "Make one empty list before the loop. After each round, `append` its winner, "
                "without an `=`. Return the list after the loop. A helper needs its own `return`."
            )
            why = "not the list of winners", advice
        elif self.returned is None:
            why = "returns nothing", "`announce_winner` only prints. Use `winner`, and `return`."
        else:
            advice = "`winner` decides each round. Give it the player's total, then the dealer's."
            why = wrong_kind(self.returned, expected) or ("returns the wrong result", advice)
        raise self.fail(*why, shown(expected), shown(self.returned))

    def require_deck(self, before: list[int], after: list[int]) -> None:
        expected = list(before)
        for card in self.record.dealt:
            if not any(expected):
                expected = [COPIES] * len(expected)
            expected[card - LOWEST_CARD] -= 1
        if not same(after, expected):
            raise self.fail(
                "does not play from the given deck",
                f"Take every card from {self._source}, with the deck that you were given. Do not "
                "make a new deck, and do not take a card out a second time.",
                f"the deck ends as {expected}",
                shown(after),
            )


_FACE_CARDS = (
    "adds cards instead of points",
    "A Queen is card 12 but counts 10. Turn each card into points before you add it.",
)


def _describe(call: str, cards: list[int], questions: list[Question]) -> str:
    if not cards:
        return call
    typed = ", ".join(question.answer for question in questions)
    return f"{call}, with the cards {', '.join(map(str, cards))} and the answers {typed}"


def _numbers(text: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"[0-9]{1,9}", text)}


def _why_dealer(deal: Deal, hand: list[int]) -> tuple[str, str]:
    if ACE in deal.dealer:
        advice = "Keep the dealer's cards in a list, and let `hand_total` add them up each time."
        return "the dealer's ace is miscounted", advice
    if len(hand) == 1:
        return "the dealer never plays", "After the player's turn, the dealer draws up to 17."
    if len(hand) > len(deal.dealer):
        advice = "The dealer stands from 17. Is the player's card or total mixed up with theirs?"
        return "the dealer draws too many", advice
    if any(card >= JACK for card in hand):
        return _FACE_CARDS
    advice = "The dealer draws again and again while the total is below 17, on 16 too."
    return "the dealer stops too early", advice


def _is_player_first(deal: Deal, announced: tuple[int, int]) -> bool:
    return len(deal.player) == 2 and announced[0] == hand_total(deal.cards[:2]) != deal.player_total


def _why_totals(deal: Deal, announced: tuple[int, int]) -> tuple[str, str]:
    if announced == (deal.dealer_total, deal.player_total):
        return "the totals are swapped", "The player's total comes first, then the dealer's."
    if _is_player_first(deal, announced):
        return "the player is dealt first", "The first card of a round is the dealer's."
    if ACE in deal.player and announced[0] != deal.player_total:
        return "the chosen value is not used", "Add the value that the player chose. It stays."
    if ACE in deal.dealer:
        return _why_dealer(deal, [])
    if announced[0] == sum(deal.player) != deal.player_total or (
        announced[1] == sum(deal.dealer) != deal.dealer_total
    ):
        return _FACE_CARDS
    return "a total is wrong", "Add each card once, to the total of the one who drew it."


def judge_rounds(
    trial: Trial, deals: Sequence[Deal], source: str, deck: list[int] | None = None
) -> None:
    """Judge a function that plays one round, from `deck` if it takes one."""
    croupier = Croupier(trial)
    for deal in deals:
        arguments = [] if deck is None else [_nearly_full(deck, deal)]
        before = [list(argument) for argument in arguments]
        performance = Performance(trial, croupier, [deal], source, *arguments)
        performance.require_announcement()
        performance.require_result(deal.winner)
        performance.require_totals_shown()
        if arguments:
            performance.require_deck(before[0], arguments[0])


def _nearly_full(full: list[int], deal: Deal) -> list[int]:
    """One card is missing, so that an answer which refills the deck shows."""
    deck = list(full)
    unused = next(i for i in range(len(deck)) if i + LOWEST_CARD not in deal.cards)
    deck[unused] -= 1
    return deck
