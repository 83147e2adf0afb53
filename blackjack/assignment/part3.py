"""Part 3: running out of cards, and the ace."""

from blackjack.assignment.cards import ACE, COPIES, RANKS, NotADeck, is_whole_number, require_deck
from blackjack.assignment.part1 import (
    announce_winner,
    card_value,
    dealer_must_draw,
    is_bust,
    play_with,
    wants_card,
    winner,
)
from blackjack.assignment.part2 import draw_card
from blackjack.words import _

ACE_VALUES = (1, 11)


def cards_left(deck: list[int]) -> int:
    """How many cards are still in the deck."""
    require_deck(deck)
    return sum(deck)


def cards_played(deck: list[int]) -> int:
    """How many cards have left the deck since it was full."""
    left = cards_left(deck)
    return COPIES * len(deck) - left


def may_draw(deck: list[int]) -> bool:
    """The player may draw as long as one card stays for the dealer."""
    return cards_left(deck) > 1


def draw_or_refill(deck: list[int]) -> int:
    """Draw a card. An empty deck is filled again first."""
    if cards_left(deck) == 0:
        # Change the list itself: `deck = ...` would leave the caller's deck empty.
        for index in range(len(deck)):
            deck[index] = COPIES
    return draw_card(deck)


def play_game(deck: list[int], rounds: int) -> list[str]:
    """Play several rounds on one deck, and return the winner of each."""
    if not is_whole_number(rounds) or rounds < 0:
        raise ValueError(
            _(
                "{value} is not a number of rounds. Use a whole number, such as 3.",
                value=repr(rounds),
            )
        )

    def next_value() -> int:
        return card_value(draw_or_refill(deck))

    return [play_with(next_value) for _round in range(rounds)]


def choose_ace_value() -> int:
    """Ask until the player types 1 or 11."""
    while True:
        answer = input(_("Is your ace worth 1 or 11?") + " ").strip()
        if answer in ("1", "11"):
            return int(answer)
        print(_("Please type 1 or 11."))


def low_total(cards: list[int]) -> int:
    """The total when every ace counts 1."""
    if not isinstance(cards, list | tuple):
        raise ValueError(
            _(
                "{value} is not a hand. A hand is a list of cards, such as [14, 6].",
                value=repr(cards),
            )
        )
    return sum(1 if card == ACE else card_value(card) for card in cards)


def is_soft(cards: list[int]) -> bool:
    """Can an ace count 11 without a bust? Two never can: they would make 22."""
    return ACE in cards and not is_bust(low_total(cards) + 10)


def hand_total(cards: list[int]) -> int:
    """The best total of a hand.

    >>> hand_total([14, 6]), hand_total([14, 6, 10]), hand_total([14, 14])
    (17, 17, 12)
    """
    total = low_total(cards)
    if is_soft(cards):
        return total + 10
    return total


def draw_with_aces(deck: list[int]) -> int:
    """Draw a card from 2 to 14 from a deck with 13 slots. An empty deck is filled again first."""
    require_deck(deck)
    if len(deck) == RANKS:
        raise NotADeck(_("This deck has no slot for the ace. A deck with aces is [4] * 13."), deck)
    return draw_or_refill(deck)


def chosen_value(card: int) -> int:
    """The points of one of the player's cards: for an ace, the player decides."""
    if card == ACE:
        return choose_ace_value()
    return card_value(card)


def play_ace_round(deck: list[int]) -> str:
    """Play one round with aces, and return the winner."""
    dealer_cards = [draw_with_aces(deck)]
    first, second = draw_with_aces(deck), draw_with_aces(deck)
    print(
        _(
            "The dealer has {dealer}. Your cards are {first} and {second}.",
            dealer=hand_total(dealer_cards),
            first=first,
            second=second,
        )
    )
    player_total = chosen_value(first) + chosen_value(second)
    print(_("You have {total}.", total=player_total))

    while not is_bust(player_total) and wants_card():
        player_total += chosen_value(draw_with_aces(deck))
        print(_("You have {total}.", total=player_total))

    while dealer_must_draw(hand_total(dealer_cards)):
        dealer_cards.append(draw_with_aces(deck))
        print(_("The dealer has {total}.", total=hand_total(dealer_cards)))

    announce_winner(player_total, hand_total(dealer_cards))
    return winner(player_total, hand_total(dealer_cards))
