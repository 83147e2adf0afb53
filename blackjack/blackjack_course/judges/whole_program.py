"""Judges a whole program by what it does. It may deal with a low deck in any way of its own."""

from dataclasses import replace
from itertools import pairwise

from blackjack.assignment.cards import JACK, LOWEST_CARD
from blackjack.assignment.part1 import card_value
from blackjack.assignment.part2 import new_deck
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.deals import Deal, deals, script_of
from blackjack.blackjack_course.judges.playing import (
    CARD,
    END,
    OTHER_QUESTION,
    QUESTION,
    Move,
    Played,
    Script,
)
from blackjack.blackjack_course.judges.referee import Referee
from blackjack.blackjack_course.judges.rounds import LAST_TOTAL_HIDDEN, RoundJudge, decks
from blackjack.blackjack_course.judges.screen import (
    UNREAD_CARDS,
    printed_words,
    remark,
    shows,
    without_numbers,
)
from blackjack.blackjack_course.judges.stages import DEAL, DEALER, PLAYER, Departure
from blackjack.tutor.mistake import Mistake
from blackjack.tutor.trial import Trial
from blackjack.words import Plural, Text

LOW_DECK = 20  # a new deck may be opened when fewer cards than this are left
# Short games come first. In each long one the deck runs out, every time at another point.
ROUNDS = [1, 1, 1, 2, 2, 3, *[12] * 30]
COMMON_DEALS = 13  # the first ones; the others are so rare that the long games may miss them

RUNS_OUT = Mistake(
    "draws from an empty deck",
    "The deck can run out at any card, in the middle of a round too. Your program needs a plan "
    "for each place where it draws.",
    id="empty-deck",
)
OTHER_DECK = Mistake(
    "does not keep its deck",
    "Keep one deck from card to card, and from round to round. Open a new one only when fewer "
    "than 20 cards are left.",
    id="cards-come-back",
)
CARD_HIDDEN = Mistake(
    "a card is not shown", "Print every card that is drawn.", id="cards-not-shown"
)
COUNT_HIDDEN = Mistake(
    "the cards played are not shown",
    "After each round, print how many cards have been played.",
    id="count-not-shown",
)
DOES_NOT_ASK = Mistake(
    "no question after the round",
    "After each round, ask with `input()` whether to play again. A yes brings a new round, and a "
    "no ends the program.",
    id="play-again",
)
GOES_ON = Mistake("goes on after a no", DOES_NOT_ASK.advice, id="goes-on-after-no")
DOES_NOT_GO_ON = Mistake("no round after a yes", DOES_NOT_ASK.advice, id="ends-after-yes")


class ProgramJudge(RoundJudge):
    empty_deck = RUNS_OUT

    def __init__(self, trial: Trial) -> None:
        super().__init__(trial, "`draw_card(deck)`, `draw_or_refill(deck)`")

    def judge_all(self) -> None:
        self.judge(deals()[:COMMON_DEALS])
        for seed, rounds in enumerate(ROUNDS):
            script = Script(answers=None, rounds=rounds, seed=seed)
            self.trial.require(lambda script: self.require(self._run(script)), script)

    def play(self, deal: Deal) -> Played:
        return self._run(script_of([deal]))

    def _run(self, script: Script) -> Played:
        self.trial.variables.restore()  # the deck may be made above the function
        call = self.trial.call_text()
        text = Plural(
            "{call} with {count} round", "{call} with {count} rounds", script.rounds, call=call
        )
        script = replace(script, is_whole_program=True)
        return self.croupier.play(script, text="" if script.cards else text)

    def follow(self, referee: Referee) -> None:
        wanted = referee.game.script.rounds
        self._take_questions(referee)  # such as the player's name
        last_draw = None
        for number in range(1, wanted + 1):
            with referee.in_round(number):
                current = referee.follow_round()
                self._require_one_deck([last_draw, *current.draws])
                self._require_next_step(referee, is_last=number == wanted)
                self._require_shown(referee)
            last_draw = current.draws[-1]

    def _take_questions(self, referee: Referee) -> int:
        before = referee.progress
        while referee.next.kind in (QUESTION, OTHER_QUESTION):
            referee.take()
            referee.extras_met -= 1  # a program that asks more often has got no further
        return referee.progress - before

    def _require_one_deck(self, draws: list[Move | None]) -> None:
        for last, draw in pairwise(draws):
            if not draw or draw.deck is None:
                words = Text("A card was played that did not come from the deck.")
                mistake = wrong.NOT_FROM_DECK.about(source=self.source)
                raise Departure(mistake, words, place=draw and draw.place)
            due, deck = _deck_after(last) if last else new_deck(), list(draw.counts)
            # A deck that is made above the function may have been played with before the check.
            if deck == due or (not last and self.trial.variables.changed()):
                continue
            if deck != new_deck():
                words = Text("A card was drawn from a deck with other cards than were left.")
                raise Departure(OTHER_DECK, words, place=draw.place, **decks(due, deck))
            if sum(due) >= LOW_DECK:
                words = Text(
                    "The deck was full again, when {left} cards should be left.", left=sum(due)
                )
                raise Departure(OTHER_DECK, words, place=draw.place)

    def _require_next_step(self, referee: Referee, is_last: bool) -> None:
        """The question whether to play again, and what its answer brings."""
        is_asked, kind = self._take_questions(referee), referee.next.kind
        place = referee.next.place
        if kind == END and referee.game.stop:
            words = (
                Text("After n, the program asked again and again.")
                if is_last
                else Text("After y, the program asked again and again.")
            )
            raise Departure(GOES_ON if is_last else DOES_NOT_GO_ON, words)
        if kind != END and (is_last or not is_asked) and not referee.begins_round():
            self.require_end(referee)
        if not is_asked:
            words = (
                Text("After `announce_winner`, the program ended without a question.")
                if kind == END
                else Text("After `announce_winner`, another round began without a question.")
            )
            raise Departure(DOES_NOT_ASK, words, place=place)
        referee.extras_met += 1
        if is_last and kind == CARD:
            raise Departure(GOES_ON, Text("After n, another round began."), place=place)
        if not is_last and kind == END:
            raise Departure(DOES_NOT_GO_ON, Text("After y, the program ended."))
        referee.extras_met += 1

    def _require_shown(self, referee: Referee) -> None:
        current, printed, end = referee.round, referee.game.printed, referee.next.printed
        if current.unshown:
            raise current.unshown[0]
        referee.extras_met += 1
        self._require_dealers_total(referee)
        referee.extras_met += 1
        text = printed[current.start : end]
        for position, draw in enumerate(current.draws):
            # A face card may be shown by any name.
            if draw.value < JACK and not shows(text, draw.value):
                is_dealers = position > len(current.player)
                self._require_other_writing(draw.value, 4 if is_dealers else min(position, 3), text)
            referee.extras_met += 1
        left = sum(_deck_after(current.draws[-1]))
        played, ending = sum(new_deck()) - left, printed[current.draws[-1].printed : end]
        in_all = sum(move.kind == CARD for move in referee.game.moves[: referee.progress])
        if not any(shows(ending, n) for n in (played, in_all, *[0] * (left < LOW_DECK))):
            words = Text(
                "After the round, `cards_played(deck)` is {count}, but that was not printed.",
                count=played,
            )
            raise Departure(COUNT_HIDDEN, words, got=printed_words(ending))

    def _require_dealers_total(self, referee: Referee) -> None:
        """At the start or at the end. The task does not say when."""
        current, total = referee.round, referee.totals[1]
        ending = referee.own_words_since(current.draws[-1], referee.next.printed)
        if not current.dealer[1:] or shows(ending, total):
            return
        remark(self.trial.remarks, LAST_TOTAL_HIDDEN)
        for question in current.questions[:1]:
            opening = referee.game.printed[current.start : question.printed]
            if not shows(opening, first := card_value(current.dealer[0])):
                words = Text(
                    "The dealer's totals, first {first} and then {total}, were not printed.",
                    first=first,
                    total=total,
                )
                departure = Departure(wrong.TOTALS_HIDDEN, words, got=printed_words(opening))
                # Any edit that prints a Queen as 10 would pass, and would explain nothing.
                departure.needs_cause = False
                raise departure

    def _require_other_writing(self, card: int, position: int, text: str) -> None:
        """The card was not read. It passes if another card there changes more than numbers."""
        # The dealer gets to 12 and then to 19, so both rounds have the same moves and winner.
        cards = [12 - card, 2, 3, 4, 12 - card, 7] if position in (0, 4) else [10, 2, 3, 4, 9]
        screens = set()
        for each in (card, card - 1 if card > LOWEST_CARD else card + 1):
            cards[position] = each
            screens.add(without_numbers(self._run(Script(tuple(cards), (True,))).printed))
        if len(screens) == 1:
            words = Text("The card {card} was drawn, but not printed.", card=card)
            stage = (DEAL, DEAL, DEAL, PLAYER, DEALER)[position]
            raise Departure(CARD_HIDDEN, words, [stage], got=printed_words(text))
        remark(self.trial.for_teacher, UNREAD_CARDS)


def _deck_after(draw: Move) -> list[int]:
    deck = list(draw.counts)
    deck[draw.value - LOWEST_CARD] -= 1
    return deck
