"""Holds what a student's table has asked and shown against what the model has.

A table takes its cards from a list, so only the screen tells who got which.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from blackjack.assignment.table import Card
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.playing import QUESTION, Played
from blackjack.blackjack_course.judges.referee import asked_again, not_asked
from blackjack.blackjack_course.judges.screen import printed_words, shows
from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, RESULT, Departure
from blackjack.blackjack_course.judges.table_model import Scene, TableRound
from blackjack.tutor.judges.values import same, wrong_kind
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.values import shown
from blackjack.words import Plural, Text, Words

HAND_HIDDEN = Mistake(
    "the right hand is not shown",
    "Before a player is asked, print the dealer's second card, and the player's name, cards and "
    "total. A card is printed as `str(card)` gives it.",
    id="hand-not-shown",
)
DEALER_HIDDEN = Mistake(
    "the dealer's cards are not all shown",
    "The dealer draws up to 17. At the end, print the whole hand: the hidden card, and those "
    "drawn.",
    id="dealer-not-shown",
)
TOO_MANY_QUESTIONS = Mistake(
    "asks too often", "A no or a bust ends a player's turn.", id="asks-too-often"
)
LIST_PRINTED = Mistake(
    "cards are printed without __str__",
    "Printing a whole list does not use `__str__`. Print each card by itself, or with `str(card)`.",
    id="list-printed",
)
ABOUT_THE_SCREEN = {each.id for each in (HAND_HIDDEN, DEALER_HIDDEN, LIST_PRINTED)}


@dataclass(frozen=True)
class Unshown:
    """Something that is not on the screen at a question, or at the end."""

    thing: Card | str | int
    question: int | None
    words: Words
    suspects: tuple[int, ...]

    def departure(self, game: Played) -> Departure:
        printed = screen_at(game, self.question)
        mistake = DEALER_HIDDEN if self.question is None else HAND_HIDDEN
        if isinstance(self.thing, Card) and has_raw_cards(printed):
            mistake = LIST_PRINTED
        return Departure(mistake, self.words, self.suspects, got=printed_words(printed))


def has_raw_cards(printed: str) -> bool:
    return "Card object>" in printed or "Card(rank=" in printed


def screen_at(game: Played, question: int | None) -> str:
    ends = [move.printed for move in game.moves if move.kind == QUESTION]
    return (
        game.printed
        if question is None or question >= len(ends)
        else game.printed[: ends[question]]
    )


def _is_in(thing: object, printed: str) -> bool:
    return str(thing).lower() in printed.replace(" ", "").lower()


def _questions_agree(game: Played, right: TableRound) -> bool:
    due = len(right.asked)
    return len(game.values(QUESTION)) in ((due, due - 1) if right.on_21 == [due - 1] else (due,))


def agrees(game: Played, right: TableRound) -> bool:
    return same(game.returned, right.results) and _questions_agree(game, right)


def unshown_at_questions(right: TableRound, game: Played) -> Iterator[Unshown]:
    for number, hand in enumerate(right.asked[: len(game.values(QUESTION))]):
        printed, open_card = screen_at(game, number), right.dealer.cards[1]
        if not number and not _is_in(open_card, printed):
            words = Text(
                "The dealer's second card, {card}, was not printed before the first question.",
                card=str(open_card),
            )
            yield Unshown(open_card, number, words, (DEAL,))
        things: list[Card | str | int] = [*hand.cards, hand.name]
        if not hand.cards[2:] or _has_old_total(game, right, number):
            things.append(hand.total)
        is_dealt_only = not any(game.values(QUESTION)[:number])
        for thing in things:
            if not _is_in(thing, printed):
                words = Text(
                    "{name} had {hand}, but {thing} was not printed before the question.",
                    name=hand.name,
                    hand=str(hand),
                    thing=str(thing),
                )
                may_be_deal = is_dealt_only and thing != hand.name
                yield Unshown(thing, number, words, (PLAYER, *[DEAL] * may_be_deal))


def _has_old_total(game: Played, right: TableRound, number: int) -> bool:
    """After a card the task asks for the hand. A total need not come with it, but no old one."""
    news = screen_at(game, number)[len(screen_at(game, number - 1)) :]
    for card in right.asked[number].cards:
        news = news.replace(str(card), "")
    return shows(news, right.asked[number - 1].total)


def unshown_at_end(right: TableRound, game: Played) -> Iterator[Unshown]:
    for card in right.dealer.cards:
        if not _is_in(card, game.printed):
            words = Text(
                "The dealer must end on {hand}, but {card} was not printed.",
                hand=str(right.dealer),
                card=str(card),
            )
            yield Unshown(card, None, words, (DEALER,))


def all_unshown(right: TableRound, game: Played) -> list[Unshown]:
    return [*unshown_at_questions(right, game), *unshown_at_end(right, game)]


def first_departure(scene: Scene, right: TableRound, game: Played) -> Departure | None:
    # Cards that are written in another way tell nothing, and then no stage is known.
    is_readable = any(_is_in(card, game.printed) for card in scene.cards)
    anywhere = range(DEAL, RESULT + 1)
    if is_readable and (unshown := next(unshown_at_questions(right, game), None)):
        return unshown.departure(game)
    if not _questions_agree(game, right):
        is_dealt = all(_is_in(card, game.printed) for card in right.asked[0].cards)
        return _wrong_questions(right, game, [PLAYER] if is_dealt else anywhere)
    if is_readable:
        spare = scene.cards[right.cards_used]
        if _is_in(spare, game.printed) and not _is_in(scene.cards[-1], game.printed):
            words = Text(
                "The dealer had {hand}, and the next card, {card}, was printed too.",
                hand=str(right.dealer),
                card=str(spare),
            )
            return Departure(wrong.DEALER_GOES_ON, words, [DEALER])
        if unshown := next(unshown_at_end(right, game), None):
            return unshown.departure(game)
    if same(game.returned, right.results):
        return None
    mistake = wrong_kind(game.returned, right.results)
    facts = {"expected": shown(right.results), "got": shown(game.returned)}
    suspects = [RESULT] if is_readable else anywhere
    return Departure(mistake, _wrong_result(right, game), suspects, **facts)


def _wrong_questions(right: TableRound, game: Played, suspects: Collection[int]) -> Departure:
    asked, due = [move for move in game.moves if move.kind == QUESTION], len(right.asked)
    is_missing = len(asked) < due
    hand = right.asked[len(asked)] if is_missing else right.players[-1]
    if right.players[1:]:  # then it is not known whom a question was for
        mistake = wrong.NOT_ASKED if is_missing else TOO_MANY_QUESTIONS
        words: Words = Plural(
            "{count} question was asked. By the rules it is {due}.",
            "{count} questions were asked. By the rules it is {due}.",
            len(asked),
            due=due,
        )
    elif is_missing:
        mistake, words = wrong.NOT_ASKED, not_asked(str(hand))
    else:
        mistake, words = asked_again(str(hand), hand.total)
    return Departure(mistake, words, suspects, place=None if is_missing else asked[due].place)


def _wrong_result(right: TableRound, game: Played) -> Words:
    if not isinstance(game.returned, list) or len(game.returned) != len(right.results):
        return ""
    seats = zip(right.players, right.results, game.returned, strict=True)
    hand, due, got = next(seat for seat in seats if not same(seat[2], seat[1]))
    return Text(
        "{name} has {total} and the dealer {dealer}. The result must be {due}, and was {got}.",
        name=hand.name,
        total=hand.total,
        dealer=right.dealer.total,
        due=shown(due),
        got=shown(got),
    )
