"""Mistakes in deciding who has won. Each must fit all the pairs of totals that fail."""

from blackjack.assignment.part1 import LIMIT, is_bust, winner
from blackjack.tutor.mistake import Mistake

OTHER_WORD = Mistake(
    "not one of the three answers",
    'Return exactly "player", "dealer" or "tie". Other code compares this text.',
    when=lambda player, dealer, got: got not in ("player", "dealer", "tie"),
    id="other-word",
)
WINNER_MISTAKES = [
    Mistake(
        "21 against 21 is not a tie",
        "21 is an ordinary total. When both have it, that is a tie.",
        when=lambda player, dealer, got: player == dealer == LIMIT,
        id="21-wins",
    ),
    Mistake(
        "a tie goes to one side",
        "Equal totals of 21 or less are a tie.",
        when=lambda player, dealer, got: player == dealer <= LIMIT,
        id="tie-to-one-side",
    ),
    Mistake(
        "21 loses",
        "21 itself is still good. A bust begins at 22.",
        when=lambda player, dealer, got: (
            (player == LIMIT and got == winner(LIMIT + 1, dealer))
            or (dealer == LIMIT and got == winner(player, LIMIT + 1))
        ),
        id="21-loses",
    ),
    Mistake(
        "both bust is a tie",
        "A bust player has lost, whatever the dealer has.",
        when=lambda player, dealer, got: is_bust(min(player, dealer)) and got == "tie",
        id="both-bust-ties",
    ),
    Mistake(
        "a bust player wins",
        "The player goes bust before the dealer plays, and so loses even if the dealer is bust "
        "too.",
        when=lambda player, dealer, got: is_bust(min(player, dealer)) and got == "player",
        id="both-bust-wins",
    ),
    Mistake(
        "a bust does not lose",
        "A total over 21 loses, although it is higher.",
        when=lambda player, dealer, got: is_bust(max(player, dealer)),
        id="bust-overlooked",
    ),
    Mistake(
        "the lower total wins",
        "When nobody is bust, the higher total wins. The player's total is the first parameter.",
        when=lambda player, dealer, got: (
            player != dealer and got == ("player" if player < dealer else "dealer")
        ),
        id="lower-wins",
    ),
]
