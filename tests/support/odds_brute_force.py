"""The odds worked out slowly and plainly, card by card, to hold the solver against.

It shares no code with the kit: the rules are written out a second time on purpose.
A *world* is one way that things may stand, (the dealer's cards, the deck), and `worlds` maps each
to the chance that it is the true one and that the player has seen what they have seen.
"""

from collections import Counter
from functools import cache

ACE = 14


def points(card):
    return 1 if card == ACE else min(card, 10)


def total_and_softness(cards):
    low = sum(map(points, cards))
    return (low + 10, True) if ACE in cards and low <= 11 else (low, False)


@cache
def next_cards(rules, deck):
    """(card, chance, the deck afterwards) for each card that can come."""
    if sum(deck) == 0 and rules.running_out == "new_deck":
        deck = (4,) * len(deck)
    shares = [count if rules.drawing == "shuffled" else min(count, 1) for count in deck]
    found = []
    for slot, share in enumerate(shares):
        if share:
            after = list(deck)
            after[slot] -= rules.drawing != "endless"
            found.append((slot + 2, share / sum(shares), tuple(after)))
    return found


@cache
def dealer_ends(rules, cards, deck):
    """The chance of each final total: 22 for a bust, None for a void round."""
    total, _ = total_and_softness(cards)
    if total >= 17:
        return {min(total, 22): 1.0}
    if not next_cards(rules, deck):
        return {total if rules.running_out == "keep_one" else None: 1.0}
    ends = Counter()
    for card, chance, after in next_cards(rules, deck):
        for end, later in dealer_ends(rules, tuple(sorted((*cards, card))), after).items():
            ends[end] += chance * later
    return ends


def forget():
    next_cards.cache_clear()
    dealer_ends.cache_clear()


def score(rules, player, dealer):
    if dealer is None:
        return 0
    if player > 21:
        return 0 if dealer > 21 and rules.name == "table" else -1
    return 1 if dealer > 21 else (player > dealer) - (player < dealer)


def split_by_next_card(rules, worlds):
    by_card = {}
    for (dealer, deck), weight in worlds.items():
        for card, chance, after in next_cards(rules, deck):
            by_card.setdefault(card, Counter())[dealer, after] += weight * chance
    return by_card


def deal(rules, deck, dealer_card, player_cards):
    """The worlds once these cards have been seen to come out of this deck."""
    worlds = {((), tuple(deck)): 1.0}
    if rules.name == "table":
        worlds = {((card,), after): p for card, p, after in next_cards(rules, tuple(deck))}
    worlds = split_by_next_card(rules, worlds)[dealer_card]
    worlds = {((*dealer, dealer_card), left): p for (dealer, left), p in worlds.items()}
    for card in player_cards:
        worlds = split_by_next_card(rules, worlds)[card]
    return worlds


def all_dealer_ends(rules, worlds):
    ends = Counter()
    for (dealer, deck), weight in worlds.items():
        for end, chance in dealer_ends(rules, tuple(sorted(dealer)), deck).items():
            ends[end] += weight * chance
    return ends


def count(rules, hand):
    """A player who is asked about aces holds points instead of cards."""
    return (sum(hand), False) if rules.ace_value == "ask" else total_and_softness(hand)


def ways_to_add(rules, hand, card):
    if rules.ace_value != "ask":
        return [(*hand, card)]
    return [(*hand, 1), (*hand, 11)] if card == ACE else [(*hand, points(card))]


def standing(rules, hand, worlds):
    total, _ = count(rules, hand)
    return sum(p * score(rules, total, end) for end, p in all_dealer_ends(rules, worlds).items())


def hitting(rules, hand, worlds, hits=None):
    return sum(
        max(playing(rules, new, later, hits) for new in ways_to_add(rules, hand, card))
        for card, later in split_by_next_card(rules, worlds).items()
    )


def playing(rules, hand, worlds, hits=None):
    """The worth of playing on by `hits(total, soft)`, or best, times the chance to be here."""
    total, soft = count(rules, hand)
    if rules.running_out == "keep_one":
        has_choice = all(sum(deck) > 1 for _, deck in worlds)
    else:
        has_choice = total <= 21
    if not has_choice or (hits and not hits(total, soft)):
        return standing(rules, hand, worlds)
    if hits:
        return hitting(rules, hand, worlds, hits)
    return max(standing(rules, hand, worlds), hitting(rules, hand, worlds))


def busting(rules, hand, worlds):
    return sum(
        sum(later.values())
        for card, later in split_by_next_card(rules, worlds).items()
        if all(count(rules, new)[0] > 21 for new in ways_to_add(rules, hand, card))
    )
