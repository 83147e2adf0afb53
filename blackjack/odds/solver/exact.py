"""The exact odds of one round from a full deck."""

from functools import lru_cache

import numpy as np

from blackjack.assignment.cards import cards_of
from blackjack.game.rules import Rules
from blackjack.odds.outcome import Odds
from blackjack.odds.solver.dealer import dealer_hands, showdowns
from blackjack.odds.solver.drawing import chances, full_counts, slot_of_value
from blackjack.odds.solver.hands import Hands
from blackjack.odds.solver.solve import Choices, solve
from blackjack.odds.solver.tree import Tree, grow_tree, player_hands
from blackjack.odds.strategy import Strategy, strategy_table, threshold_table, with_automatic_aces
from blackjack.odds.tables import NO_CARDS, OPENING_CARDS, Flags, Floats, Integers
from blackjack.words import _


def exact_odds(
    rules: Rules | str, *, stand_on: int | None = None, strategy: Strategy | None = None
) -> Odds:
    """The odds of one round from a full deck: at best play, unless another way is given.

    `stand_on=17` hits below 17. `strategy(total, dealer_card, soft)` returns True to hit.

    >>> exact_odds("part1", stand_on=17)
    Odds(win=0.3994, tie=0.0991, loss=0.5015, edge=-0.1021)
    >>> exact_odds("table")
    Odds(win=0.4192, tie=0.1702, loss=0.4106, edge=+0.0087)
    """
    rules = with_automatic_aces(rules)
    if stand_on is not None and strategy is not None:
        raise ValueError(_("Give stand_on or strategy, not both. With neither, you get best play."))
    if strategy is not None:
        solved = solve_game(rules, strategy_table(rules, strategy))
    elif stand_on is not None:
        solved = solve_game(rules, threshold_table(stand_on))
    else:
        solved = solve_game(rules, None)
    # In a full deck no rank is special, so each is as likely as any other to be the open card.
    win, loss = np.mean([levels[0].result[:, 0] for levels in solved.values()], axis=0).tolist()
    return Odds(win, max(1 - win - loss, 0.0), loss)


def solve_game(rules: Rules, table: Flags | None) -> dict[int, list[Choices]]:
    """For each open card of the dealer's, its tree played by this table, or best."""
    return {
        card: solve(tree, None if table is None else table[card], dealt=OPENING_CARDS)
        for card, tree in game_trees(rules).items()
    }


@lru_cache(maxsize=16)
def game_trees(rules: Rules) -> dict[int, Tree]:
    """A tree for each open card of the dealer's. This is the slow part, and fits any strategy."""
    deck = full_counts(rules)
    player = player_hands(rules, NO_CARDS, deck, hidden_cards=0)
    dealer = dealer_hands(rules, NO_CARDS, deck, gone=0)
    # In a full deck, an open Jack, Queen or King is just like an open 10.
    open_cards = {card: slot_of_value(card) for card in cards_of(rules.full_deck())}
    slots = sorted(set(open_cards.values()))
    openings = [_opening(rules, dealer, slot) for slot in slots]
    all_starts = np.array(sorted({start for starts, _belief in openings for start in starts}))
    results = showdowns(rules, deck, player, dealer, all_starts)
    trees = {}
    for slot, (starts, belief) in zip(slots, openings, strict=True):
        decks = deck[:, np.newaxis] - dealer.drawn[:, starts]
        own_results = results[np.searchsorted(all_starts, starts)]
        trees[slot] = grow_tree(rules, player, decks, belief, own_results)
    return {card: trees[slot] for card, slot in open_cards.items()}


def _opening(rules: Rules, dealer: Hands, open_slot: int) -> tuple[Integers, Floats]:
    """The hands that the dealer may hold behind this open card, and the chance of each."""
    deck, after = full_counts(rules), dealer.children[0]
    if not rules.hides_a_card:
        return after[[open_slot], 0], np.ones(1)
    hidden = np.flatnonzero(deck)
    one_card = after[hidden, 0]
    then_open = chances(rules, deck[:, np.newaxis] - dealer.drawn[:, one_card])[open_slot]
    both = chances(rules, deck)[hidden] * then_open
    return after[open_slot, one_card], both / both.sum()
