"""Part 1: a random card and the winner."""

import random
from collections.abc import Callable

from blackjack.assignment.cards import ACE, JACK, KING, LOWEST_CARD, require_card, require_total
from blackjack.words import _, _p

LIMIT = 21
DEALER_STANDS_ON = 17


def random_card() -> int:
    """A card from 2 to 13, each equally likely."""
    return random.randint(LOWEST_CARD, KING)


def card_value(card: int) -> int:
    """The points of a card. An ace gives 11; `hand_total` knows when it must be 1.

    >>> card_value(7), card_value(12)
    (7, 10)
    """
    require_card(card)
    if card == ACE:
        return 11
    if card >= JACK:
        return 10
    return card


def random_value() -> int:
    """The points of one random card."""
    return card_value(random_card())


def is_bust(total: int) -> bool:
    require_total(total)
    return total > LIMIT


def dealer_must_draw(total: int) -> bool:
    """The dealer has no choice: draw below 17, stand from 17.

    >>> dealer_must_draw(16), dealer_must_draw(17)
    (True, False)
    """
    require_total(total)
    return total < DEALER_STANDS_ON


def winner(player_total: int, dealer_total: int) -> str:
    """Who won: "player", "dealer" or "tie".

    >>> winner(20, 18), winner(18, 18), winner(22, 25)
    ('player', 'tie', 'dealer')
    """
    player_is_bust = is_bust(player_total)
    dealer_is_bust = is_bust(dealer_total)
    # The order matters: a bust player loses even when the dealer is bust too.
    if player_is_bust:
        return "dealer"
    if dealer_is_bust or player_total > dealer_total:
        return "player"
    if player_total < dealer_total:
        return "dealer"
    return "tie"


def announce_winner(player_total: int, dealer_total: int) -> None:
    """Print who won.

    >>> announce_winner(20, 18)
    You win (20 against 18)
    """
    who = winner(player_total, dealer_total)
    # _("...") gives the sentence in the language of the class, with its {gaps} filled in.
    if who == "player":
        print(_("You win ({you} against {dealer})", you=player_total, dealer=dealer_total))
    elif who == "dealer":
        print(_("Dealer wins ({you} against {dealer})", you=player_total, dealer=dealer_total))
    else:
        print(_("Tie ({you} against {dealer})", you=player_total, dealer=dealer_total))


def yes_answers() -> list[str]:
    """What means yes: the words of the class's language, and always y."""
    return [*_p("what a player may type for yes", "y").split(), "y"]


def no_answers() -> list[str]:
    return [*_p("what a player may type for no", "n").split(), "n"]


def wants_card() -> bool:
    """Ask until the player types y or n."""
    while True:
        answer = input(_("Another card? (y/n)") + " ").strip().lower()
        if answer in yes_answers():
            return True
        if answer in no_answers():
            return False
        print(_("Please type y or n."))


def play_round() -> str:
    """Play one round with random cards, and return the winner."""
    return play_with(random_value)


def play_with(next_value: Callable[[], int]) -> str:
    """Play one round. `next_value` is the function that gives the points of the next card."""
    dealer_total = next_value()
    player_total = next_value() + next_value()
    print(_("The dealer has {dealer}. You have {you}.", dealer=dealer_total, you=player_total))

    while not is_bust(player_total) and wants_card():
        player_total += next_value()
        print(_("You have {total}.", total=player_total))

    while dealer_must_draw(dealer_total):
        dealer_total += next_value()
        print(_("The dealer has {total}.", total=dealer_total))

    announce_winner(player_total, dealer_total)
    return winner(player_total, dealer_total)
