"""The odds of a rule set as plain text, for `blackjack odds`."""

from blackjack.assignment.cards import JACK, KING, cards_of, rank_label
from blackjack.game.rules import Rules, as_rules
from blackjack.odds import Odds, decision_map, exact_odds

THRESHOLDS = range(11, 22)


def dealer_cards(rules: Rules | str) -> list[int]:
    """The 10 stands for the face cards too, because in a full deck they play alike."""
    return [card for card in cards_of(as_rules(rules).full_deck()) if not JACK <= card <= KING]


def odds_table(rules: Rules) -> str:
    lines = [
        f"Exact odds of {rules.name} (drawing: {rules.drawing}), one player, from a full deck",
        "",
        f"{'Strategy':<12}{'Win':>10}{'Tie':>10}{'Loss':>10}{'Edge':>11}",
        *(_row(f"stand on {total}", exact_odds(rules, stand_on=total)) for total in THRESHOLDS),
        _row("best play", exact_odds(rules)),
        "",
        "The edge is win minus loss. Best play sees its own cards and the dealer's open card.",
        "",
        "The better move for a total: H is hit, S is stand.",
        f"{'Dealer shows':<12}" + "".join(f"{rank_label(c):>3}" for c in dealer_cards(rules)),
    ]
    gains = decision_map(rules)
    for soft, total in sorted({(soft, total) for total, _, soft in gains}):
        moves = ["H" if gains[total, card, soft] > 0 else "S" for card in dealer_cards(rules)]
        hand = f"soft {total}" if soft else str(total)
        lines.append(f"{hand:>12}" + "".join(f"{move:>3}" for move in moves))
    return "\n".join(lines)


def _row(strategy: str, odds: Odds) -> str:
    return f"{strategy:<12}{odds.win:>10.6f}{odds.tie:>10.6f}{odds.loss:>10.6f}{odds.edge:>+z11.6f}"
