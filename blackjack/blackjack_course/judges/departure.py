"""Where a round first left the rules: the card, the totals and the line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack.assignment.part1 import LIMIT, is_bust
from blackjack.assignment.part3 import hand_total
from blackjack.blackjack_course.judges.dealing import ANNOUNCEMENT, CARD, QUESTION, Log, Move
from blackjack.blackjack_course.judges.deals import Deal
from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, RESULT
from blackjack.tutor.places import Place
from blackjack.words import Lines, Text, Words


@dataclass(frozen=True)
class Due:
    """The next move by the rules, with the totals before it."""

    kind: str
    stage: int
    player: int
    dealer: int


@dataclass(frozen=True)
class Departure:
    stage: int
    words: Words = ""
    place: Place | None = None


def numbers_in(text: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"[0-9]{1,9}", text)}


def _due_in(deal: Deal) -> Iterator[Due]:
    dealer = hand_total(list(deal.dealer[:1]))
    yield Due(CARD, DEAL, 0, 0)
    for held in range(len(deal.player)):
        player = sum(deal.points[:held])
        if held >= 2:
            yield Due(QUESTION, PLAYER, player, dealer)
        yield Due(CARD, PLAYER if held >= 2 else DEAL, player, dealer)
    if not is_bust(deal.player_total):
        yield Due(QUESTION, PLAYER, deal.player_total, dealer)
    for held in range(1, len(deal.dealer)):
        yield Due(CARD, DEALER, deal.player_total, hand_total(list(deal.dealer[:held])))
    yield Due(ANNOUNCEMENT, RESULT, deal.player_total, deal.dealer_total)


def departure(deals: Sequence[Deal], log: Log, stopped: bool) -> Departure:
    """The first card, question or announcement that is not the one due."""
    moves, cards, stage = list(log.moves), 0, RESULT
    for due in (due for deal in deals for due in _due_in(deal)):
        kind = moves[0].kind if moves else ""
        if kind == due.kind:
            cards += moves.pop(0).kind == CARD
            continue
        may_skip = (
            due.player == LIMIT
            if due.kind == QUESTION
            else due.stage == DEALER and is_bust(due.player)
        )
        if may_skip and kind != QUESTION:
            continue
        # A move too many belongs to the turn that should have ended.
        stage = min(due.stage, {QUESTION: PLAYER, CARD: DEALER}.get(kind, RESULT))
        stage = DEAL if (kind, cards) == (CARD, 3) and due.kind == QUESTION else stage
        if stopped and not moves:
            return Departure(stage)
        words = Lines(_totals(log, cards, due.player, due.dealer), _next(due), _instead(moves))
        return Departure(stage, words, moves[0].place if moves else None)
    if moves:
        return Departure(
            RESULT, Lines(Text("Then the game is over."), _instead(moves)), moves[0].place
        )
    return Departure(RESULT)


def wrong_total(deal: Deal, log: Log, printed: str, stage: int) -> Departure:
    """The moves were right, but a total is not. Find the first card after which it is not shown."""
    script = list(_due_in(deal))
    ends = [move.printed for move in log.moves[1:]] + [len(printed)]
    cards = 0
    for move, end, done, due in zip(log.moves, ends, script, script[1:], strict=False):
        cards += move.kind == CARD
        if move.kind != done.kind or move.kind != CARD or cards < 3 or not move.place:
            continue
        shown = numbers_in(printed[move.printed : end])
        if shown and (due.dealer if done.stage == DEALER else due.player) not in shown:
            words = Text(
                "Line {line} draws that card, and then your code shows another total.",
                line=move.place.line,
            )
            totals = _totals(log, cards, due.player, due.dealer)
            return Departure(min(stage, done.stage), Lines(totals, words), move.place)
    totals = _totals(log, len(log.dealt), deal.player_total, deal.dealer_total)
    return Departure(stage, totals, log.moves[-1].place)


def _totals(log: Log, cards: int, player: int, dealer: int) -> Words:
    if not cards or not dealer:
        return ""
    return Text(
        "After draw number {number} (card {card}), the rules give the player {player} and the "
        "dealer {dealer}.",
        number=cards,
        card=log.dealt[cards - 1],
        player=player,
        dealer=dealer,
    )


def _next(due: Due) -> Text:
    if due.kind == QUESTION:
        return Text("Next, the player must be asked.")
    if due.kind == ANNOUNCEMENT:
        return Text("Next, the winner must be announced.")
    if due.stage == DEALER or due.dealer == 0:
        return Text("Next, the dealer must get a card.")
    return Text("Next, the player must get a card.")


def _instead(moves: list[Move]) -> Text:
    if not moves:
        return Text("But your function ends.")
    line = moves[0].place.line if moves[0].place else 0
    if moves[0].kind == CARD:
        return Text("But line {line} draws a card.", line=line)
    if moves[0].kind == QUESTION:
        return Text("But line {line} asks the player.", line=line)
    return Text("But line {line} announces the winner.", line=line)
