"""Which mistake a round has made, as far as its cards and totals show."""

from blackjack.assignment.cards import ACE
from blackjack.assignment.part1 import card_value, dealer_must_draw
from blackjack.assignment.part3 import hand_total
from blackjack.blackjack_course.judges import round_mistakes as wrong
from blackjack.blackjack_course.judges.deals import Deal
from blackjack.tutor.mistake import Mistake


def why_dealer(deal: Deal, hand: list[int], announced: list[tuple[int, int]]) -> Mistake:
    theirs = announced[0][1] if announced else None
    if theirs == sum(hand) != hand_total(hand) and not dealer_must_draw(sum(hand)):
        return wrong.CARDS_FOR_POINTS
    if _is_ace_miscounted(hand, theirs):
        return wrong.DEALERS_ACE
    if len(hand) > len(deal.dealer):
        return wrong.DEALER_GOES_ON
    return wrong.DEALER_IDLE if len(hand) == 1 else wrong.DEALER_STOPS


def _is_ace_miscounted(hand: list[int], total: int | None) -> bool:
    high = sum(map(card_value, hand))
    ways = [high - 10 * lowered for lowered in range(hand.count(ACE) + 1)]
    return total in ways and total != hand_total(hand)


def is_player_first(deal: Deal, announced: tuple[int, int]) -> bool:
    return len(deal.player) == 2 and announced[0] == hand_total(deal.cards[:2]) != deal.player_total


def why_totals(deal: Deal, announced: tuple[int, int]) -> Mistake:
    player, dealer = announced
    if announced == (deal.dealer_total, deal.player_total):
        return wrong.TOTALS_SWAPPED
    if is_player_first(deal, announced):
        return wrong.PLAYER_FIRST
    if player == sum(deal.player) != deal.player_total and ACE not in deal.player:
        return wrong.CARDS_FOR_POINTS
    if dealer == sum(deal.dealer) != deal.dealer_total:
        return wrong.CARDS_FOR_POINTS
    if ACE in deal.player and player - deal.player_total in (-20, -10, 3, 10, 13, 20):
        return wrong.CHOICE_UNUSED
    return wrong.DEALERS_ACE if _is_ace_miscounted(list(deal.dealer), dealer) else wrong.WRONG_TOTAL


def why_ace_question(deal: Deal, cards_dealt: int) -> Mistake:
    """For a question about an ace, when each of the player's has its value already."""
    so_far = deal.cards[:cards_dealt]
    players = so_far[1 : 1 + len(deal.player)].count(ACE)
    if so_far.count(ACE) > players:
        return wrong.WRONG_ACE if players else wrong.DEALERS_ACE_ASKED
    return wrong.ACE_ASKED_AGAIN if players else wrong.WRONG_ACE
