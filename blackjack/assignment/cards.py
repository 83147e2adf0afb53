"""What a card and a deck are, and clear errors for things that are neither."""

from numbers import Integral

LOWEST_CARD = 2
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
COPIES = 4  # a real deck has four cards of each rank
RANKS = 12  # 2 to King; the ace makes a 13th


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
    """Stop with an explanation unless this is a card.

    >>> require_card("K", highest=KING)
    Traceback (most recent call last):
    ValueError: 'K' is not a card here. Use a whole number from 2 to 13 (11 Jack, 12 Queen, 13 King).
    """  # noqa: E501
    if not is_whole_number(card) or not LOWEST_CARD <= card <= highest:
        names = "11 Jack, 12 Queen, 13 King" + (", 14 Ace" if highest == ACE else "")
        raise ValueError(
            f"{card!r} is not a card here. Use a whole number from 2 to {highest} ({names})."
        )


def require_total(total: int) -> None:
    if not is_whole_number(total):
        raise ValueError(f"{total!r} is not a total. A total is a whole number, such as 17.")


def require_deck(deck: list[int]) -> None:
    if not isinstance(deck, list) or len(deck) not in (RANKS, RANKS + 1):
        raise ValueError(
            f"{deck!r} is not a deck. A deck is a list of 12 counts, or 13 with aces. "
            "new_deck() makes one."
        )
    for index, count in enumerate(deck):
        if count not in range(COPIES + 1):
            raise ValueError(
                f"deck[{index}] is {count!r}, but each count in a deck is a whole number "
                "from 0 to 4."
            )
