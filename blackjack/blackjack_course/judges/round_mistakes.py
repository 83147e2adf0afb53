"""What a round can be seen to do wrong: a title says what was seen, and its advice is the rule."""

from blackjack.tutor.mistake import Mistake

EMPTY_DECK = Mistake(
    "draws from an empty deck",
    "The deck can run out at any card. Take every card from {source}.",
    id="empty-deck",
)
NO_CARD = Mistake(
    "no card is drawn", "Take every card from {source}. The check deals through it.", id="no-card"
)
NOT_FROM_DECK = Mistake(
    "does not draw from the deck",
    "Draw every card from the deck, with {source}.",
    id="not-from-the-deck",
)
OTHER_DECK = Mistake(
    "the deck is wrong afterwards",
    "Each card that is played must leave the deck that you were given, exactly once. Take every "
    "card from {source}.",
    id="other-deck",
)
TOO_FEW_ROUNDS = Mistake("too few rounds", "Every round must be played.", id="too-few-rounds")
TOO_MANY_ROUNDS = Mistake("too many rounds", "", id="too-many-rounds")
WRONG_DEAL = Mistake(
    "too few cards at the start",
    "Before the first question the dealer gets one card, and the player two.",
    id="wrong-deal",
)
DRAWS_UNASKED = Mistake(
    "draws without asking",
    "After the first three cards, the player gets one only after a yes. The dealer's other cards "
    "come after the player's turn.",
    id="draws-unasked",
)
CARD_FOR_YES = Mistake(
    "not one card for each yes",
    "Each yes brings exactly one card. Each call of `wants_card()` asks anew.",
    id="card-for-each-yes",
)
AFTER_BUST = Mistake(
    "goes on after a bust", "A player who is over 21 is not asked again.", id="asks-after-bust"
)
ONCE_TOO_OFTEN = Mistake(
    "asks once too often",
    "After a no, the player's turn is over. Each call of `wants_card()` asks anew.",
    id="asks-too-often",
)
NOT_ASKED = Mistake(
    "a question is missing",
    "The player is asked again and again. Only a no or a bust ends the turn.",
    id="question-missing",
)
ACE_NOT_CHOSEN = Mistake(
    "an ace is not chosen",
    "The player chooses the value of each of their aces: in the first two cards, and after a yes.",
    id="ace-not-chosen",
)
WRONG_ACE = Mistake(
    "asks about the wrong ace",
    "Ask once for each of the player's aces. The dealer takes the best total.",
    id="wrong-ace",
)
ACE_ASKED_AGAIN = Mistake(
    "asks about an ace again",
    "The player has chosen a value for each ace so far. Keep that value, so that you need not ask "
    "again when the next card comes.",
    id="ace-asked-again",
)
DEALER_IDLE = Mistake(
    "the dealer does not draw",
    "After the player's turn, the dealer draws up to 17.",
    id="dealer-idle",
)
DEALER_STOPS = Mistake(
    "the dealer stops too early",
    "The dealer draws again and again while the total is below 17, on 16 too.",
    id="dealer-stops-early",
)
DEALER_GOES_ON = Mistake(
    "too many cards are drawn",
    "The dealer stands from 17, and the player gets no card after a no.",
    id="too-many-cards",
)
TOTALS_SWAPPED = Mistake(
    "the totals are swapped",
    "The player's total comes first, then the dealer's.",
    id="totals-swapped",
)
WRONG_TOTAL = Mistake(
    "a total is wrong",
    "The first card is the dealer's. Each card's points are added once, to the total of the one "
    "who drew it.",
    id="wrong-total",
)
TOTALS_HIDDEN = Mistake(
    "a total is not shown",
    "Print both totals before the first question, and each new total after its card.",
    id="totals-not-shown",
)
NOT_ANNOUNCED = Mistake(
    "the winner is not announced",
    "However the round goes, call `announce_winner` once, at its end.",
    id="not-announced",
)
ANNOUNCED_TWICE = Mistake("announces more than once", NOT_ANNOUNCED.advice, id="announced-twice")
ANNOUNCED_EARLY = Mistake("announces too early", NOT_ANNOUNCED.advice, id="announced-early")
NO_WINNER = Mistake(
    "returns nothing",
    "The round must `return` what `winner` says. `announce_winner` only prints.",
    id="returns-nothing",
)
WRONG_WINNER = Mistake(
    "returns the wrong result",
    "`winner` decides each round, from the player's total and then the dealer's.",
    id="wrong-result",
)
NOT_THE_WINNERS = Mistake(
    "not the list of winners",
    "Return one list, with the winner of each round in it.",
    id="not-the-winners",
)

# These name a cause. An answer gets one only if it plays every game as that wrong rule does.
PLAYER_FIRST = Mistake(
    "the player is dealt first", "The first card of a round is the dealer's.", id="player-first"
)
CARDS_FOR_POINTS = Mistake(
    "adds cards instead of points",
    "A Queen is card 12 but counts 10. Turn each card into points before you add it.",
    id="cards-for-points",
)
CHOICE_UNUSED = Mistake(
    "the chosen value is not used",
    "Add the value that the player chose for the ace. It stays.",
    id="ace-choice-unused",
)
DEALERS_ACE = Mistake(
    "the dealer's ace is miscounted",
    "The dealer's total is the `hand_total` of all the dealer's cards, so an ace can drop to 1.",
    id="dealers-ace",
)
