"""A game: round after round on one deck, with a running score."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from blackjack.assignment.cards import is_whole_number
from blackjack.assignment.part3 import ACE_VALUES
from blackjack.assignment.table import Card
from blackjack.game.deck import Deck
from blackjack.game.events import Drawn, Event, NewDeck, Notice, WrongResult
from blackjack.game.functions import Function, Functions
from blackjack.game.round import OutOfCards, Round
from blackjack.game.rules import Rules, as_rules
from blackjack.words import Text, _

MOVE_NAMES = {
    "hit": Text("hit"),
    "stand": Text("stand"),
    "choose_ace": Text("choose ace"),
    "new_round": Text("new round"),
    "new_deck": Text("new deck"),
}
REFUSALS = {
    "hit": Text("You cannot hit now."),
    "stand": Text("You cannot stand now."),
    "choose_ace": Text("You cannot choose an ace's value now."),
    "new_round": Text("You cannot have a new round now."),
    "new_deck": Text("You cannot have a new deck now."),
}


class Game:
    """Plays any rule set.

    >>> game = Game("part2", first_cards=[10, 11, 9, 8])
    >>> game.new_round()
    >>> game.stand()
    >>> game.round.results
    [Settled(seat=0, winner='player', player_total=19, dealer_total=18)]
    >>> game.hit()
    Traceback (most recent call last):
    ValueError: You cannot hit now. What you can do: new round, new deck.
    """

    def __init__(
        self,
        rules: Rules | str = "part1",
        *,
        seed: int | None = None,
        players: int | Sequence[str] | None = None,
        deck: list[int] | None = None,
        first_cards: Iterable[int] | None = None,
        using: Mapping[str, Function] | None = None,
    ) -> None:
        self.rules = as_rules(rules)
        self.players = _names(self.rules, players)
        self.events: list[Event] = []
        self.functions = Functions(self.rules, using or {}, self.events)
        fixed = () if first_cards is None else first_cards
        self.pile = Deck(self.rules, self.functions, self.events, checked_seed(seed), deck, fixed)
        self.round = self._empty_round()
        self.rounds = 0
        self.round_start = 0  # where the current round begins in `events`
        self.score: list[Counter[str]] = [Counter() for _name in self.players]
        self._needs_their_deck = deck is None and "new_deck" in self.functions.theirs

    def __repr__(self) -> str:
        return f"<Blackjack game: {self.rules.name}, round {self.rounds}>"

    @property
    def deck(self) -> list[int]:
        """The deck array as the players know it: a face-down card still counts as in it."""
        if not self.round.hidden:
            return list(self.pile.counts)
        draws = [event for event in self.seen_events(self.round_start) if isinstance(event, Drawn)]
        return list(draws[-1].after)

    def seen_events(self, start: int = 0) -> list[Event]:
        """The events from `start` on, without anything that gives a face-down card away.

        The face-down card's own event stays, marked `hidden`, with a blank card (rank 0).
        """
        if not self.round.hidden:
            return self.events[start:]
        seen: list[Event] = []  # of this round
        taken: list[int] = []  # what the face-down card took out of the deck now in use
        for event in self.events[self.round_start :]:
            if isinstance(event, Drawn):
                if event.hidden:
                    taken = [a - b for a, b in zip(event.before, event.after, strict=True)]
                    event = replace(event, card=Card(0), before=event.after)
                before, after = _put_back(event.before, taken), _put_back(event.after, taken)
                seen.append(replace(event, rejected=(), before=before, after=after))
            elif not isinstance(event, WrongResult):
                taken = [] if isinstance(event, NewDeck) else taken
                seen.append(event)
        return self.events[start : self.round_start] + seen[max(start - self.round_start, 0) :]

    def cards_seen(self) -> Counter[int]:
        """How often each rank has been seen in the whole game."""
        return self.pile.drawn - Counter([self.round.hidden.rank] if self.round.hidden else [])

    def moves(self) -> list[str]:
        """What may be done now. Each is a method of this class."""
        if self.round.turn is not None:
            return ["choose_ace"] if self.round.hand.waiting_aces else ["hit", "stand"]
        stuck = self.round.is_void and self.pile.is_empty and self.rules.running_out == "stop"
        if stuck:
            return ["new_deck"]
        if self.rules.keeps_deck and self.pile.counts != self.rules.full_deck():
            return ["new_round", "new_deck"]
        return ["new_round"]

    def moves_in_words(self) -> str:
        return ", ".join(str(MOVE_NAMES[move]) for move in self.moves())

    def new_round(self) -> None:
        self._move("new_round", self._deal)

    def hit(self) -> None:
        self._move("hit", self.round.hit)

    def stand(self) -> None:
        self._move("stand", self.round.stand)

    def choose_ace(self, value: int) -> None:
        if not is_whole_number(value) or value not in ACE_VALUES:
            raise ValueError(_("An ace is worth 1 or 11, not {value}.", value=repr(value)))
        self._move("choose_ace", lambda: self.round.choose_ace(value))

    def new_deck(self) -> None:
        self._require("new_deck")
        self.pile.refill()

    def _require(self, move: str) -> None:
        if move not in self.moves():
            allowed = _("What you can do: {moves}.", moves=self.moves_in_words())
            raise ValueError(f"{REFUSALS[move]} {allowed}")

    def _move(self, move: str, action: Callable[[], None]) -> None:
        self._require(move)
        try:
            action()
        except OutOfCards:
            self.round.abandon()
            self.events.append(Notice("void"))
        except BaseException:
            # Half a move has been made, so this round cannot go on. The next one can.
            self.round.abandon()
            raise
        for result in self.round.results:
            self.score[result.seat][result.winner] += 1

    def _empty_round(self) -> Round:
        return Round(self.rules, len(self.players), self.pile, self.functions, self.events)

    def _deal(self) -> None:
        self.round, self.round_start = self._empty_round(), len(self.events)
        self.rounds += 1
        if self._needs_their_deck:
            self.pile.refill(announce=False)
            self._needs_their_deck = False
        shuffles = self.rules.shuffles_each_round and not self.rules.is_endless and self.rounds > 1
        if shuffles or sum(self.pile.counts) < self.rules.cards_to_start:
            self.pile.refill()
        self.round.deal()


def _put_back(counts: tuple[int, ...], taken: list[int]) -> tuple[int, ...]:
    return tuple(a + b for a, b in zip_longest(counts, taken, fillvalue=0))


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and not is_whole_number(seed):
        raise ValueError(
            _("The seed is {value}, but it must be a whole number, such as 1.", value=repr(seed))
        )
    return None if seed is None else int(seed)


def _names(rules: Rules, players: int | Sequence[str] | None) -> list[str]:
    """One name for each seat. An empty name is shown as "You" or "Player 2"."""
    if players is None:
        return [""]
    if isinstance(players, str):
        players = [players]
    if isinstance(players, Sequence):
        count = len(players)
    elif is_whole_number(players):
        count = players
    else:
        raise ValueError(
            _(
                "players is {value}, but it must be a number or a list of names.",
                value=repr(players),
            )
        )
    if not 1 <= count <= rules.most_players:
        if rules.most_players > 1:
            message = _(
                "The rule set {name} is for 1 to {most} players, not {count}.",
                name=rules.name,
                most=rules.most_players,
                count=count,
            )
        else:
            message = _(
                "The rule set {name} is for one player (the rule set 'table' has more), "
                "not {count}.",
                name=rules.name,
                count=count,
            )
        raise ValueError(message)
    if isinstance(players, Sequence):
        return [str(name).strip() for name in players]
    return [""] * count
