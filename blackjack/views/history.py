"""What the deck charts show: the draws of a game, played by a student or played through."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from blackjack.assignment.cards import COPIES, cards_of, is_whole_number
from blackjack.assignment.part1 import dealer_must_draw, is_bust
from blackjack.game.events import Drawn, NewDeck
from blackjack.game.functions import Function, FunctionFailed
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.tutor.own_code import OwnCode

MOST_ROUNDS = 2000


@dataclass
class History:
    game: Game
    note: str = ""  # why a student's functions did not play, or not to the end
    draws: list[Drawn] = field(default_factory=list)
    new_decks: list[int] = field(default_factory=list)  # how many draws came before each

    def __post_init__(self) -> None:
        for event in self.game.seen_events():
            if isinstance(event, NewDeck):
                self.new_decks.append(len(self.draws))
            elif isinstance(event, Drawn) and event.card.rank:
                self.draws.append(event)

    @property
    def cards(self) -> range:
        return cards_of(self.game.deck)

    def decks(self) -> list[list[int]]:
        """The deck at the start and after each draw.

        Endless cards have no deck, so for them it is what one real deck would have left.
        """
        if not self.game.rules.is_endless:
            start = list(self.draws[0].before) if self.draws else self.game.deck
            return [start, *(list(drawn.after) for drawn in self.draws)]
        seen: Counter[int] = Counter()
        decks = [self.game.rules.full_deck()]
        for drawn in self.draws:
            seen[drawn.card.rank] += 1
            decks.append([COPIES - seen[card] for card in self.cards])
        return decks


def history_of(
    source: object,
    seed: int | None,
    rounds: int | None,
    using: Iterable[Function] | None,
    decks: float,
) -> History:
    """The history of a game or panel. Rules are played for `rounds`, or through so many `decks`."""
    game = getattr(source, "game", source)
    if isinstance(game, Game):
        if (seed, rounds, using) != (None, None, None):
            raise ValueError(
                "This game has been played already, so seed=, rounds= and using= cannot change "
                'it. Give them with the name of a rule set, such as "part2".'
            )
        return History(game)
    if not isinstance(source, str | Rules):
        raise ValueError(
            f'{source!r} cannot be charted. Give panel.game, or a rule set such as "part2".'
        )
    if rounds is not None and not (is_whole_number(rounds) and 1 <= rounds <= MOST_ROUNDS):
        raise ValueError(f"rounds is {rounds!r}, but it must be a number from 1 to {MOST_ROUNDS}.")
    own = OwnCode(using)
    game = Game(source, seed=seed, using=own.functions)
    notes = [
        f"Your {name} is not started, so a ready-made one is used." for name in own.not_started
    ]
    unused = [name for name in own.functions if name not in game.functions.theirs]
    notes += [f"These rules do not use your {name}." for name in unused]
    if "random_value" in game.functions.theirs:
        notes.append("random_value gives points, so Jack, Queen and King all show as 10.")
    try:
        _play_through(game, rounds, decks * sum(game.rules.full_deck()))
    except FunctionFailed as error:
        notes.append(str(error))
    return History(game, "\n".join(notes))


def _play_through(game: Game, rounds: int | None, cards: float) -> None:
    def finished() -> bool:
        if rounds is not None:
            return game.rounds >= rounds
        return sum(isinstance(event, Drawn) for event in game.events) >= cards

    while not finished() and game.rounds < MOST_ROUNDS:
        if "new_round" not in game.moves():
            game.new_deck()
        game.new_round()
        while game.round.turn is not None:
            _move_like_the_dealer(game)


def _move_like_the_dealer(game: Game) -> None:
    hand = game.round.hand
    if hand.waiting_aces:
        game.choose_ace(1 if is_bust(hand.total + 11) else 11)
    # A student's card values may never reach 17, so the number of cards ends the turn too.
    elif dealer_must_draw(hand.total) and len(hand.cards) < 12:
        game.hit()
    else:
        game.stand()
