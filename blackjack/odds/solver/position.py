"""The odds of a position in play, from what the player can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from blackjack.assignment.cards import COPIES, LOWEST_CARD, cards_of, require_card
from blackjack.assignment.part1 import is_bust
from blackjack.assignment.part3 import hand_total, low_total
from blackjack.game.events import Drawn, NewDeck
from blackjack.game.game import Game
from blackjack.game.rules import Rules, as_rules
from blackjack.odds.solver.dealer import dealer_hands, final_totals, showdowns
from blackjack.odds.solver.drawing import as_counts, chances, slot_of
from blackjack.odds.solver.solve import solve, worth
from blackjack.odds.solver.tree import grow_tree, player_hands
from blackjack.odds.tables import (
    BUST,
    CARDS,
    IS_BUST,
    NO_TOTAL,
    OPENING_CARDS,
    Floats,
    hand_number,
    may_hit,
    number_of,
    ways_to_count,
)
from blackjack.words import _

Draw = tuple[Sequence[int], int]  # the unseen cards, and the card that then came out of them


@dataclass(frozen=True, repr=False)
class PositionOdds:
    """What the two moves are worth, as the chance to win minus the chance to lose."""

    bust: float  # the chance that the next card busts
    dealer_totals: dict[int, float]  # if the player stands now; 22 stands for any bust
    stand: float
    hit: float  # with best play afterwards
    void: float  # the chance that standing ends in a void round, which is worth 0
    exact: bool = True  # False for an approximation

    def __repr__(self) -> str:
        void = f", void={self.void:.4f}" if self.void else ""
        exact = "" if self.exact else ", exact=False"
        moves = f"stand={self.stand:+z.4f}, hit={self.hit:+z.4f}"
        return f"PositionOdds(bust={self.bust:.4f}, {moves}{void}{exact})"


def position_odds(game: Game) -> PositionOdds:
    """The odds of the player who must now hit or stand, with the deck as it is."""
    if not isinstance(game, Game):
        raise ValueError(
            _("{value} is not a game. The game of a panel is panel.game.", value=repr(game))
        )
    if "hit" not in game.moves():
        moves = game.moves_in_words()
        raise ValueError(
            _("Nobody has to hit or stand now. What you can do: {moves}.", moves=moves)
        )
    rules, hand = game.rules, game.round.hand
    deck, dealer_cards, hidden = _tidy(game.deck), game.round.dealer.ranks, None
    if game.round.hidden is not None:
        draws, is_same_deck = _draws_since_hidden_card(game)
        hidden = _guess_hidden_card(rules, draws)
        if not is_same_deck:
            # Every other card of the old deck has been seen, so anybody can tell which it is.
            dealer_cards, hidden = [*dealer_cards, CARDS[int(hidden.argmax())]], None
    odds = _odds(rules, deck, hand_number(max(hand.total, 0), hand.soft), dealer_cards, hidden)
    has_own_rules = bool(game.functions.theirs.keys() - {"should_hit"})
    return replace(odds, exact=not has_own_rules and not _later_seats_matter(game, deck))


def deck_position_odds(
    rules: Rules | str, deck: list[int], player_cards: list[int], dealer_card: int
) -> PositionOdds:
    """The same for one player, from plain lists. `deck` counts the cards not yet seen.

    >>> a_five_and_four_kings = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 4]
    >>> deck_position_odds("part2", a_five_and_four_kings, [10, 6], 2)
    PositionOdds(bust=0.5000, stand=-0.5000, hit=+0.0000)
    """
    rules = as_rules(rules)
    _require_position(rules, deck, player_cards, dealer_card)
    hidden = None
    if rules.hides_a_card:
        hidden = _guess_hidden_card(rules, _draws_leaving(deck, [dealer_card, *player_cards]))
    hand = number_of(player_cards)
    if rules.ace_value == "ask":
        hand = hand_number(hand_total(player_cards))  # the values that the aces have now, stand
    return _odds(rules, deck, hand, [dealer_card], hidden)


def _odds(
    rules: Rules, unseen: list[int], hand: int, dealer_cards: list[int], hidden: Floats | None
) -> PositionOdds:
    """`hidden[slot]` is the chance of each of the unseen cards to be the face-down one."""
    deck = as_counts(rules, rules.full_deck() if rules.is_endless else unseen)
    player = player_hands(rules, hand, deck, hidden_cards=int(hidden is not None))
    dealer = dealer_hands(rules, number_of(dealer_cards), deck, gone=player.most_drawn)
    if hidden is None:
        starts, belief = np.zeros(1, dtype=np.int64), np.ones(1)
    else:
        starts, belief = dealer.children[0, hidden > 0, 0], hidden[hidden > 0]
    decks = deck[:, np.newaxis] - dealer.drawn[:, starts]
    results = showdowns(rules, deck, player, dealer, starts)
    stand = float(belief @ worth(results[:, :, 0].T))
    if IS_BUST[hand]:  # keeping one back, a bust player may draw on, and it changes nothing
        hit = stand
    else:
        hit = worth(solve(grow_tree(rules, player, decks, belief, results))[0].hitting).item()
    totals = (belief @ final_totals(rules, deck, dealer, starts)).tolist()
    busts = IS_BUST[ways_to_count(rules.ace_value)[0, hand, : len(deck)]]
    return PositionOdds(
        bust=min(float((chances(rules, decks) @ belief)[busts].sum()), 1.0),
        dealer_totals={total: totals[total] for total in range(NO_TOTAL) if totals[total] > 0},
        stand=stand,
        hit=hit,
        void=totals[NO_TOTAL],
    )


def _tidy(deck: Sequence[int]) -> list[int]:
    """A student's functions can push a count out of range."""
    return [min(max(count, 0), COPIES) for count in deck]


def _draws_since_hidden_card(game: Game) -> tuple[list[Draw], bool]:
    """The open cards that came from the hidden card's deck, and whether it is still in use."""
    events = game.seen_events(game.round_start)
    start = next(i for i, event in enumerate(events) if isinstance(event, Drawn) and event.hidden)
    draws: list[Draw] = []
    for event in events[start:]:
        if isinstance(event, NewDeck):
            return draws, False
        if isinstance(event, Drawn):
            draws.append((_tidy(event.before), event.card.rank))
    return draws, True


def _draws_leaving(deck: list[int], cards: list[int]) -> list[Draw]:
    """The draws, the hidden one first, that showed these cards and left this deck unseen."""
    draws: list[Draw] = []
    unseen = list(deck)
    for card in reversed(cards):
        unseen[card - LOWEST_CARD] += 1
        draws.insert(0, (list(unseen), card))
    return [(unseen, 0), *draws]


def _guess_hidden_card(rules: Rules, draws: list[Draw]) -> Floats:
    """Bayes' rule: weigh each card by how likely it makes the cards that were drawn after it."""
    if rules.is_endless:
        return chances(rules, as_counts(rules, rules.full_deck()))
    (first_deck, _hidden), *later_draws = draws
    belief = chances(rules, as_counts(rules, first_deck))
    one_of_each = np.eye(len(first_deck), dtype=np.int8)
    for unseen, card in later_draws:
        without_each = as_counts(rules, unseen)[:, np.newaxis] - one_of_each
        weighed = belief * chances(rules, without_each)[slot_of(rules, card)]
        # Nothing fits only if a student's function has drawn a card that was not there.
        belief = weighed / weighed.sum() if weighed.any() else belief
    return belief


def _later_seats_matter(game: Game, deck: list[int]) -> bool:
    """Can the cards that later players take change the dealer's chances?

    From a shuffled pile they cannot, as long as it lasts: one unseen card is as good as another.
    """
    seat = game.round.turn or 0
    if seat == len(game.players) - 1 or game.rules.is_endless:
        return False
    if game.rules.drawing == "regenerate":
        return True
    points = [low_total([card]) for card in cards_of(deck)]
    highest_total = BUST - 1 + max(points)
    hands = [*game.round.hands[seat:], game.round.dealer]
    most_needed = sum(highest_total - low_total(hand.ranks) for hand in hands)
    return bool(np.dot(points, deck) < most_needed)


def _require_position(
    rules: Rules, deck: list[int], player_cards: list[int], dealer_card: int
) -> None:
    rules.require_fitting(deck)
    if not isinstance(player_cards, list | tuple) or len(player_cards) < OPENING_CARDS:
        raise ValueError(
            _(
                "player_cards is {value}, but it must be a list of two cards or more, such as [10, "
                "6].",
                value=repr(player_cards),
            )
        )
    for card in [*player_cards, dealer_card]:
        require_card(card, highest=cards_of(deck)[-1])
    if is_bust(hand_total(player_cards)) and rules.running_out != "keep_one":
        raise ValueError(
            _("The hand {cards} is bust, so there is nothing left to decide.", cards=player_cards)
        )
    if not may_hit(rules, sum(deck)):
        raise ValueError(
            _("The last card is kept for the dealer, so the player has no choice here.")
        )
    if rules.hides_a_card and not rules.is_endless and sum(deck) == 0:
        raise ValueError(
            _("The deck is empty, but it must count the dealer's hidden card as unseen.")
        )
