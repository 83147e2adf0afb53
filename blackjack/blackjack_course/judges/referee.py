"""Follows the moves of a game by the rules, and says where they first leave them.

Each sentence tells what was seen, and none guesses why.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile

from blackjack.assignment.cards import ACE, rank_label
from blackjack.assignment.part1 import LIMIT, dealer_must_draw, is_bust
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.counting import Counting
from blackjack.blackjack_course.judges.playing import (
    ACE_QUESTION,
    ANNOUNCEMENT,
    CARD,
    END,
    OTHER_QUESTION,
    QUESTION,
    Move,
    Played,
)
from blackjack.blackjack_course.judges.screen import printed_words, shows
from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, RESULT, Departure
from blackjack.tutor.mistake import Mistake
from blackjack.words import Lines, Plural, Text, Words


@dataclass
class SeenRound:
    start: int = 0  # in the printed text
    dealer: list[int] = field(default_factory=list)
    player: list[int] = field(default_factory=list)
    chosen: list[int] = field(default_factory=list)  # the values of the player's aces
    draws: list[Move] = field(default_factory=list)
    questions: list[Move] = field(default_factory=list)
    unshown: list[Departure] = field(default_factory=list)  # totals that a question came without


class Referee:
    def __init__(self, game: Played, source: str, counting: Counting = Counting()) -> None:  # noqa: B008
        """`source` is where the task says that cards come from."""
        self.game, self._source, self._counting = game, source, counting
        self._is_whole = game.script.is_whole_program
        self.progress = 0  # the moves that were right
        self.extras_met = 0  # what else was right, such as a total that was shown
        self.round = SeenRound()

    @property
    def next(self) -> Move:
        return self.game.moves[self.progress]

    def take(self) -> Move:
        self.progress += 1
        return self.game.moves[self.progress - 1]

    def ahead(self, until: tuple[str, ...] = (QUESTION, OTHER_QUESTION)) -> list[Move]:
        return list(takewhile(lambda m: m.kind not in until, self.game.moves[self.progress :]))

    @property
    def totals(self) -> tuple[int, int]:
        points = self._counting.points(self.round.player, self.round.chosen)
        return sum(points), self._counting.dealer(self.round.dealer)

    def begins_round(self) -> bool:
        """Do the next moves look like a deal?"""
        kinds = [move.kind for move in self.game.moves[self.progress :][:4]]
        return kinds[:3] == [CARD] * 3 or kinds[:3] == [CARD, CARD, QUESTION]

    @contextmanager
    def in_round(self, number: int) -> Iterator[None]:
        """In a game of several rounds, a departure says which it was in."""
        try:
            yield
        except Departure as departure:
            if self.game.script.rounds > 1:
                cards = ", ".join(str(draw.value) for draw in self.round.draws)
                where = Text(
                    "That was in round {number}, with the cards {cards}.",
                    number=number,
                    cards=cards,
                )
                departure.adding(happened=Lines(departure.failure.happened, cards and where))
            raise

    def follow_round(self) -> SeenRound:
        """Raises `Departure` for a wrong move. Totals that were not shown are only noted."""
        self.round = SeenRound(self.next.printed if self.round.draws else 0)
        self._deal()
        self._players_turn()
        self._dealers_turn()
        self._announcement()
        return self.round

    def _deal(self) -> None:
        hands = [self.round.dealer, self.round.player, self.round.player]
        for count, hand in enumerate(hands[::-1] if self._counting.is_player_first else hands):
            if self.next.kind == CARD:
                self._take_card(hand)
            elif count:
                words: Words = Plural(
                    "The round began with only {count} card. It needs 3.",
                    "The round began with only {count} cards. It needs 3.",
                    count,
                )
                raise self._departure(wrong.WRONG_DEAL, words, DEAL)
            else:
                words = Text("The round began without a card from {source}.", source=self._source)
                raise self._departure(wrong.NO_CARD.about(source=self._source), words, DEAL)
        self._require_aces_chosen(DEAL)

    def _take_card(self, hand: list[int]) -> None:
        current = self.round
        current.draws.append(self.take())
        hand.append(current.draws[-1].value)
        while self.next.kind == ACE_QUESTION and current.player.count(ACE) > len(current.chosen):
            current.chosen.append(self.take().value)

    def _require_aces_chosen(self, *suspects: int) -> None:
        if self.round.player.count(ACE) > len(self.round.chosen):
            words = Text("The player got an ace, and was not asked for its value.")
            raise self._departure(wrong.ACE_NOT_CHOSEN, words, *suspects, PLAYER)

    def _players_turn(self) -> None:
        current = self.round
        # A program that keeps one card back may let the player go on past 21.
        while self._is_whole or not is_bust(self.totals[0]):
            if self.next.kind != QUESTION:
                if self.totals[0] >= LIMIT or self._has_run_low():
                    return
                raise self._question_missing()
            current.unshown += self._unshown_totals()
            current.questions.append(self.take())
            if not current.questions[-1].value:
                return
            if self._is_yes_refused():
                continue
            if self.next.kind != CARD:
                words = Text("The player said yes, and got no card.")
                raise self._departure(wrong.CARD_FOR_YES, words, PLAYER)
            self._take_card(current.player)
            self._require_aces_chosen()

    def _left(self) -> int:
        return sum(self.round.draws[-1].counts) - 1

    def _has_run_low(self) -> bool:
        """Then a whole program may end the player's turn, to keep a card for the dealer."""
        draws = [*self.round.draws, *(m for m in self.ahead((ANNOUNCEMENT,)) if m.counts)]
        is_refilled = any(list(move.counts) == new_deck() for move in draws[1:])
        return self._is_whole and (self._left() <= 1 or is_refilled)

    def _is_yes_refused(self) -> bool:
        """With one card left, the next may be the dealer's. The announcement tells whose it is."""
        if not self._is_whole or self._left() > 1:
            return False
        announced = self._announced()
        return self.next.kind != CARD or bool(announced and announced[0] == self.totals[0])

    def _question_missing(self) -> Departure:
        current, ahead = self.round, self.ahead()
        # Until the totals of the deal are seen, it is not known to be over.
        stages = [PLAYER, *(DEAL for _each in self._unshown_totals() if not current.questions)]
        is_asked_later = all(move.kind == CARD for move in ahead) and ahead
        if not is_asked_later:
            return self._departure(wrong.NOT_ASKED, not_asked(self._players_hand()), *stages)
        if current.questions:
            count = len(ahead) + 1
            words = Plural(
                "After one yes, {count} card was drawn.",
                "After one yes, {count} cards were drawn.",
                count,
            )
            return self._departure(wrong.CARD_FOR_YES, words, *stages)
        words = Plural(
            "{count} card was drawn before the first question. It must be 3.",
            "{count} cards were drawn before the first question. It must be 3.",
            len(current.draws) + len(ahead),
        )
        return self._departure(wrong.DRAWS_UNASKED, words, *stages)

    def _unshown_totals(self) -> list[Departure]:
        current, (player, dealer) = self.round, self.totals
        so_far = self.game.printed[current.start : self.next.printed]
        is_later = current.questions and not self._is_whole
        news = (
            self.game.printed[current.questions[-1].printed : self.next.printed]
            if is_later
            else so_far
        )
        stage = [PLAYER if current.questions else DEAL]
        found = []
        if not shows(news, player):
            words = Text(
                "The player had {hand}, but {total} was not printed before the question.",
                hand=self._players_hand(),
                total=player,
            )
            found.append(Departure(wrong.TOTALS_HIDDEN, words, stage, got=printed_words(news)))
        if not shows(so_far, dealer) and not self._is_dealers_total_put_off():
            words = Text(
                "The dealer's total, {total}, was not printed before the question.", total=dealer
            )
            found.append(Departure(wrong.TOTALS_HIDDEN, words, [DEAL], got=printed_words(so_far)))
        return found

    def _is_dealers_total_put_off(self) -> bool:
        """A whole program shows each card. Beside a lone face card, the total may wait."""
        return self._is_whole and self.round.dealer[0] > self.totals[1]

    def _dealers_turn(self) -> None:
        current = self.round
        if is_bust(self.totals[0]) and self.next.kind not in (CARD, QUESTION):
            return  # the dealer may rest after the player's bust
        while dealer_must_draw(self.totals[1]):
            if self._is_whole and not self._left() and self.next.kind != CARD:
                return
            if self.next.kind != CARD:
                words = Text(
                    "The dealer stopped on {hand}, and must go on to 17.", hand=self._dealers_hand()
                )
                mistake = wrong.DEALER_STOPS if current.dealer[1:] else wrong.DEALER_IDLE
                raise self._after_player(mistake, words, DEALER)
            self._take_card(current.dealer)

    def _announcement(self) -> None:
        if self.next.kind != ANNOUNCEMENT:
            ahead = self.ahead()
            is_in_this_round = any(move.kind in (ANNOUNCEMENT, END) for move in ahead)
            if self.next.kind == CARD and is_in_this_round:
                words = Text(
                    "The dealer had {hand}, and another card was drawn.", hand=self._dealers_hand()
                )
                raise self._after_player(wrong.DEALER_GOES_ON, words, DEALER)
            words = Text("The round was over, and `announce_winner` was not called.")
            if self._is_whole and not self.game.values(ANNOUNCEMENT):
                # A question here may be the one whether to play again.
                raise self._departure(wrong.NOT_ANNOUNCED, words, RESULT)
            raise self._after_player(wrong.NOT_ANNOUNCED, words, RESULT)
        if self.next.value != self.totals:
            raise self._wrong_totals(self.next)
        first = self.take()
        again = next((move for move in self.ahead() if move.kind == ANNOUNCEMENT), None)
        if again and (again is self.next or again.value[0] == first.value[0] > LIMIT):
            words = Text("`announce_winner` was called twice in one round.")
            raise self._departure(wrong.ANNOUNCED_TWICE, words, PLAYER, DEALER, RESULT, at=again)

    def _announced(self) -> tuple[int, int] | None:
        """The totals that the program has come to in this round."""
        moves = self.game.moves[self.progress :]
        return next((move.value for move in moves if move.kind == ANNOUNCEMENT), None)

    def _after_player(self, mistake: Mistake, words: Words, stage: int) -> Departure:
        """A wrong move after the player's turn, unless that turn has not really ended."""
        current = self.round
        if self.next.kind == QUESTION:
            stages = [PLAYER, *[DEALER, RESULT] * bool(current.dealer[1:])]
            return self._departure(*asked_again(self._players_hand(), self.totals[0]), *stages)
        announcement = next((move for move in self.ahead() if move.kind == ANNOUNCEMENT), None)
        if announcement and announcement.value[0] != self.totals[0]:
            return self._wrong_totals(announcement)
        is_unclear = self.game.stop and not announcement  # the stage before may not be over
        return self._departure(mistake, words, stage, *[stage - 1] * bool(is_unclear))

    def _wrong_totals(self, announcement: Move) -> Departure:
        (player, dealer), due = announcement.value, self.totals
        if (dealer, player) == due:
            words = Text(
                "`announce_winner` got {dealer} for the player and {player} for the dealer.",
                dealer=player,
                player=dealer,
            )
            return self._departure(wrong.TOTALS_SWAPPED, words, RESULT, at=announcement)
        if player != due[0]:
            words = Text(
                "The player had {hand}, but `announce_winner` got {total}.",
                hand=self._players_hand(),
                total=player,
            )
            stages = [PLAYER, DEALER, RESULT]
        else:
            words = Text(
                "The dealer had {hand}, but `announce_winner` got {total}.",
                hand=self._dealers_hand(),
                total=dealer,
            )
            since = self.game.printed[self.round.draws[-1].printed : announcement.printed]
            is_right, is_wrong = shows(since, due[1]), shows(since, dealer)
            stages = [DEALER, RESULT] if is_right == is_wrong else [RESULT if is_right else DEALER]
        return self._departure(wrong.WRONG_TOTAL, words, *stages, at=announcement)

    def _departure(
        self, mistake: Mistake, words: Words, *suspects: int, at: Move | None = None
    ) -> Departure:
        move = at or self.next
        if move.kind == ACE_QUESTION:
            has_ace, has_dealers_ace = ACE in self.round.player, ACE in self.round.dealer
            mistake = wrong.ACE_ASKED_AGAIN if has_ace and not has_dealers_ace else wrong.WRONG_ACE
            words = Text("The player was asked about an ace, and had no new ace.")
            suspects = (*suspects, self._stage_of_last_move())
        elif move.kind == ANNOUNCEMENT and not at and self._goes_on():
            mistake, suspects = wrong.ANNOUNCED_EARLY, (*suspects, RESULT)
            words = Text("`announce_winner` was called before the round was over.")
        if self.round.unshown:  # that stage has failed already
            suspects = tuple(self.round.unshown[0].suspects)
        return Departure(mistake, words, suspects, place=move.place)

    def _stage_of_last_move(self) -> int:
        return DEALER if self.round.dealer[1:] else PLAYER if self.round.questions else DEAL

    def _goes_on(self) -> bool:
        """After the next move. In a game of several rounds, that may be the next round."""
        after = self.game.moves[self.progress + 1]
        return self.game.script.rounds == 1 and after.kind in (CARD, QUESTION)

    def _players_hand(self) -> str:
        return _sum_of(self.round.player, self.totals[0])

    def _dealers_hand(self) -> str:
        return _sum_of(self.round.dealer, self.totals[1])

    def own_words_since(self, move: Move, end: int | None = None) -> str:
        """What the program itself has printed after this move, without `announce_winner`."""
        text = self.game.printed[:end]
        for part in reversed(self.game.announcements):
            if part.start >= move.printed:
                text = f"{text[: part.start]}\n{text[part.stop :]}"
        return text[move.printed :]


def not_asked(hand: str) -> Words:
    return Text("The player had {hand}, and was not asked.", hand=hand)


def asked_again(hand: str, total: int) -> tuple[Mistake, Words]:
    if is_bust(total):
        return wrong.AFTER_BUST, Text("The player had {hand}, and was asked again.", hand=hand)
    return wrong.ONCE_TOO_OFTEN, Text("The player said no, and was asked again.")


def _sum_of(cards: list[int], total: int) -> str:
    """
    >>> _sum_of([12, 4], 14), _sum_of([7], 7)
    ('Q + 4 = 14', '7')
    """
    return f"{' + '.join(map(rank_label, cards))} = {total}" if cards[1:] else str(total)
