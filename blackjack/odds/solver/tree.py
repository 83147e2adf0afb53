"""The player's turn as a tree: one level for each card taken, one spot for each choice to make.

A spot is a hand together with a *belief*: how likely each hand of the dealer's is, going by the
cards seen. Without a hidden card there is nothing to guess, and a spot is just a hand. With one,
under regeneration, the same cards in another order are other evidence, and so another spot.
"""

from dataclasses import dataclass

import numpy as np

from blackjack.game.rules import Rules
from blackjack.odds.solver.drawing import chances
from blackjack.odds.solver.hands import NOWHERE, Hands, list_hands
from blackjack.odds.tables import IS_BUST, Counts, Floats, Integers, may_hit, ways_to_count

_FINGERPRINTS = 2**44  # beliefs that differ only by rounding errors get the same fingerprint


@dataclass(frozen=True)
class Level:
    """The spots with the same number of cards, and the draws that lead on to the next level."""

    number: Integers  # [spot] its total and softness, as in `tables`
    may_hit: bool
    standing: Floats  # [0 or 1, spot] the chance to win (0) and to lose (1) by standing
    busting: Floats  # [0 or 1, spot] the chance that a hit busts and then wins (0) or loses (1)
    parent: Integers  # [draw] the spot that it starts from
    child: Integers  # [way to count an ace, draw] the spot that it leads to
    chance: Floats  # [draw]


Tree = list[Level]


def player_hands(rules: Rules, start: int, deck: Counts, hidden_cards: int) -> Hands:
    return list_hands(rules, start, deck, ~IS_BUST, ways_to_count(rules.ace_value), hidden_cards)


def grow_tree(rules: Rules, player: Hands, decks: Counts, belief: Floats, results: Floats) -> Tree:
    """Each hand that the dealer may hold is one *case*, and `belief[case]` is its chance.

    `decks[slot, case]` is what the player draws from, and `results` comes from `showdowns`.
    """
    is_bust = IS_BUST[player.number]
    live, row = np.flatnonzero(~is_bust), np.cumsum(~is_bust) - 1
    children = player.children[:, :, live]
    busts = (children[0] != NOWHERE) & is_bust[children[0]]
    goes_on = (children[0] != NOWHERE) & ~busts

    # In the subscripts: s is a slot, h a hand, c a case, and k is 0 for a win and 1 for a loss.
    next_card = chances(rules, decks[:, np.newaxis] - player.drawn[:, live, np.newaxis])
    results = np.ascontiguousarray(results.transpose(1, 2, 0))
    bust_card = next_card * busts[:, :, np.newaxis]
    busting = np.einsum("shc,kshc->khc", bust_card, results.take(children[0], axis=1))

    tree: Tree = []
    hand, beliefs = np.zeros(1, dtype=np.int64), belief[np.newaxis]
    while hand.size:
        slot, parent = np.nonzero(goes_on[:, row[hand]])
        joint = beliefs[parent] * next_card[slot, row[hand[parent]]]
        chance = np.einsum("hc->h", joint)
        possible = chance > 0
        slot, parent, chance = slot[possible], parent[possible], chance[possible]
        new_hand = children[:, slot, row[hand[parent]]]
        new_hand, new_beliefs, child = _merge(new_hand, joint[possible] / chance[:, np.newaxis])
        level = Level(
            number=player.number[hand],
            may_hit=may_hit(rules, int(decks[:, 0].sum()) - len(tree)),
            standing=np.einsum("hc,khc->kh", beliefs, results.take(hand, axis=1)),
            busting=np.einsum("hc,khc->kh", beliefs, busting.take(row[hand], axis=1)),
            parent=parent,
            child=child,
            chance=chance,
        )
        tree.append(level)
        hand, beliefs = new_hand, new_beliefs
    return tree


def _merge(hand: Integers, beliefs: Floats) -> tuple[Integers, Floats, Integers]:
    """Draws that end in the same hand and belief share a spot. Also say which spot each has."""
    unrelated_numbers = np.sin(np.arange(1, beliefs.shape[1] + 1) ** 2) ** 2
    fingerprint = np.einsum("hc,c->h", beliefs, unrelated_numbers) * _FINGERPRINTS
    keys = hand * _FINGERPRINTS + fingerprint.astype(np.int64)
    _, first, which = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    return hand.ravel()[first], beliefs[first % max(len(beliefs), 1)], which.reshape(hand.shape)
