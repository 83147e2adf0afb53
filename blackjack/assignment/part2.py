"""Part 2: the deck array. Card `c` is counted at index `c - 2`."""

import random

from blackjack.assignment.cards import (
    COPIES,
    LOWEST_CARD,
    RANKS,
    cards_of,
    require_card,
    require_deck,
)
from blackjack.assignment.part1 import card_value, play_with
from blackjack.words import _


class EmptyDeck(ValueError):
    """A card was to be drawn from a deck that has no cards."""


class CardNotInDeck(ValueError):
    """A card was to be taken out of a deck that has none of it left."""


def new_deck() -> list[int]:
    """A full deck: four of each card from 2 to King.

    >>> new_deck()
    [4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4]
    """
    return [COPIES] * RANKS


def is_in_deck(deck: list[int], card: int) -> bool:
    """Is at least one of this card left?"""
    require_deck(deck)
    require_card(card, highest=cards_of(deck)[-1])
    return deck[card - LOWEST_CARD] > 0


def update_deck(deck: list[int], card: int) -> None:
    """Take one of this card out of the deck.

    >>> deck = new_deck()
    >>> update_deck(deck, 11)
    >>> deck
    [4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 4, 4]
    """
    if not is_in_deck(deck, card):
        raise CardNotInDeck(
            _("Card {card} cannot be taken out: the deck has none left.", card=card)
        )
    deck[card - LOWEST_CARD] -= 1


def draw_card(deck: list[int]) -> int:
    """Generate cards until one is still in the deck, take it out and return it."""
    require_deck(deck)
    # Without this, the loop below would look for a card for ever.
    if sum(deck) == 0:
        raise EmptyDeck(
            _(
                "The deck is empty, so no card can be drawn. Make another with new_deck(). "
                "Part 3 is about running out of cards."
            )
        )
    card = random.choice(cards_of(deck))
    while not is_in_deck(deck, card):
        card = random.choice(cards_of(deck))
    update_deck(deck, card)
    return card


def play_deck_round(deck: list[int]) -> str:
    """Play one round with cards from this deck, and return the winner."""

    def next_value() -> int:
        return card_value(draw_card(deck))

    return play_with(next_value)
