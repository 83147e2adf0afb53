"""What a card and a deck are, and clear errors for things that are neither."""

from numbers import Integral

from blackjack.words import _

LOWEST_CARD = 2
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
COPIES = 4  # a real deck has four cards of each rank
RANKS = 12  # 2 to King; the ace makes a 13th
DECK_SIZES = (RANKS, RANKS + 1)
POSSIBLE_COUNTS = frozenset(range(COPIES + 1))


class WrongValue(ValueError):
    """A function was given something that it cannot use. That thing is kept as `value`."""

    def __init__(self, message: str, value: object = None) -> None:
        super().__init__(message)
        self.value = value


class NotACard(WrongValue):
    """A card is a whole number from 2 to 13, or to 14 with aces."""


class NotATotal(WrongValue):
    """A total is a whole number."""


class NotADeck(WrongValue):
    """A deck is a list of 12 or 13 counts, each from 0 to 4."""


def rank_label(card: int) -> str:
    """The sign in a card's corner.

    >>> rank_label(7), rank_label(12)
    ('7', 'Q')
    """
    return {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}.get(card, str(card))


def cards_of(deck: list[int]) -> range:
    """The card that each slot of the deck counts: 2-13, or 2-14 with aces."""
    return range(LOWEST_CARD, LOWEST_CARD + len(deck))


def is_whole_number(value: object) -> bool:
    # To Python, True is the number 1. Here it is always a mistake.
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def require_card(card: int, highest: int = ACE) -> None:
    """Stop with an explanation unless this is a card."""
    if is_whole_number(card) and LOWEST_CARD <= card <= highest:
        return
    if highest == ACE:
        names = _("11 Jack, 12 Queen, 13 King, 14 Ace")
    else:
        names = _("11 Jack, 12 Queen, 13 King")
    message = _(
        "{value} is not a card here. Use a whole number from 2 to {highest} ({names}).",
        value=repr(card),
        highest=highest,
        names=names,
    )
    raise NotACard(message, card)


def require_total(total: int) -> None:
    if not is_whole_number(total):
        message = _(
            "{value} is not a total. A total is a whole number, such as 17.", value=repr(total)
        )
        raise NotATotal(message, total)


def require_deck(deck: list[int]) -> None:
    if not isinstance(deck, list) or len(deck) not in DECK_SIZES:
        message = _(
            "{value} is not a deck. A deck is a list of 12 counts, or 13 with aces. "
            "new_deck() makes one.",
            value=repr(deck),
        )
        raise NotADeck(message, deck)
    # Every draw comes through here, so all the counts are first tested in one quick step.
    try:
        if POSSIBLE_COUNTS.issuperset(deck):
            return
    except TypeError:
        pass  # something such as a list is in the deck, and the loop will name it
    for index, count in enumerate(deck):
        if count not in range(COPIES + 1):
            message = _(
                "deck[{index}] is {value}, but each count in a deck is a whole number from 0 to 4.",
                index=index,
                value=repr(count),
            )
            raise NotADeck(message, deck)
