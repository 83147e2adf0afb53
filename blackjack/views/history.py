"""What the deck charts show: the draws of a game, played by a student or played through."""

from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field

from blackjack.assignment.cards import COPIES, cards_of, is_whole_number
from blackjack.assignment.part1 import dealer_must_draw, is_bust
from blackjack.blackjack_course.own_code import OwnCode
from blackjack.game.events import Drawn, NewDeck
from blackjack.game.functions import Function, FunctionFailed
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.tutor.state import seeded
from blackjack.words import _

MOST_ROUNDS = 2000
MOST_DRAWS = 500  # a chart of a longer game shows its end: more would be a blur


@dataclass
class DeckLog:
    game: Game
    note: str = ""  # why a student's functions did not play, or not to the end
    draws: list[Drawn] = field(default_factory=list)  # the latest ones
    new_decks: list[int] = field(default_factory=list)  # how many draws came before each
    left_out: int = 0  # how many draws came before `draws`

    def __post_init__(self) -> None:
        # The face-down card's event is blank until the card is turned.
        number = self.game.cards_seen().total()
        for event in reversed(self.game.seen_events()):
            if isinstance(event, NewDeck):
                self.new_decks.insert(0, number)
            elif isinstance(event, Drawn) and event.card.rank:
                if len(self.draws) == MOST_DRAWS:
                    break
                self.draws.insert(0, event)
                number -= 1
        self.left_out = number

    @property
    def numbers(self) -> range:
        """The number of each of `draws`. A game's first draw is number 1."""
        return range(self.left_out + 1, self.left_out + len(self.draws) + 1)

    @property
    def cards(self) -> range:
        return cards_of(self.game.deck)

    def decks(self) -> list[list[int]]:
        """The deck before the first of `draws`, and after each.

        Endless cards have no deck, so for them it is what one real deck would have left.
        """
        if not self.game.rules.is_endless:
            start = list(self.draws[0].before) if self.draws else self.game.deck
            return [start, *(list(drawn.after) for drawn in self.draws)]
        seen = self.game.cards_seen() - Counter(drawn.card.rank for drawn in self.draws)
        decks = [[COPIES - seen[card] for card in self.cards]]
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
) -> DeckLog:
    """The history of a game or panel. Rules are played for `rounds`, or through so many `decks`."""
    game = getattr(source, "game", source)
    if isinstance(game, Game):
        if (seed, rounds, using) != (None, None, None):
            raise ValueError(
                _(
                    "This game has been played already, so seed=, rounds= and using= cannot change "
                    'it. Give them with the name of a rule set, such as "part2".'
                )
            )
        return DeckLog(game)
    if not isinstance(source, str | Rules):
        raise ValueError(
            _(
                '{value} cannot be charted. Give panel.game, or a rule set such as "part2".',
                value=repr(source),
            )
        )
    if rounds is not None and not (is_whole_number(rounds) and 1 <= rounds <= MOST_ROUNDS):
        raise ValueError(
            _(
                "rounds is {value}, but it must be a number from 1 to {most}.",
                value=repr(rounds),
                most=MOST_ROUNDS,
            )
        )
    own = OwnCode(using)
    game = Game(source, seed=seed, using=own.functions)
    notes = [
        _("Your {name} is not started, so a ready-made one is used.", name=name)
        for name in own.not_started
    ]
    unused = [name for name in own.functions if name not in game.functions.theirs]
    notes += [_("These rules do not use your {name}.", name=name) for name in unused]
    if "random_value" in game.functions.theirs:
        notes.append(_("random_value gives points, so Jack, Queen and King all show as 10."))
    try:
        # A student's functions draw from `random` itself, and not from the game's generator.
        with nullcontext() if seed is None else seeded(int(seed) + 1):
            _play_through(game, rounds, decks * sum(game.rules.full_deck()))
    except FunctionFailed as error:
        notes.append(str(error))
    return DeckLog(game, "\n".join(notes))


def _play_through(game: Game, rounds: int | None, cards: float) -> None:
    def finished() -> bool:
        if rounds is not None:
            return game.rounds >= rounds
        return game.pile.drawn.total() >= cards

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
