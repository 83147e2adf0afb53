"""The odds of a rule set as plain text, for `blackjack odds`."""

from blackjack.assignment.cards import rank_label
from blackjack.game.rules import Rules
from blackjack.odds import Odds, decision_map, exact_odds
from blackjack.views.odds_charts import THRESHOLDS, dealer_cards, move_letter
from blackjack.words import _, _p, format_number


def odds_table(rules: Rules) -> str:
    win, tie, loss = _p("column", "Win"), _p("column", "Tie"), _p("column", "Loss")
    strategy, edge = _p("column", "Strategy"), _p("column", "Edge")
    lines = [
        _(
            "Exact odds of {rules} (drawing: {drawing}), one player, from a full deck",
            rules=rules.name,
            drawing=rules.drawing,
        ),
        "",
        f"{strategy:<12}{win:>10}{tie:>10}{loss:>10}{edge:>11}",
        *(
            _row(_("stand on {total}", total=total), exact_odds(rules, stand_on=total))
            for total in THRESHOLDS
        ),
        _row(_("best play"), exact_odds(rules)),
        "",
        _("The edge is win minus loss. Best play sees its own cards and the dealer's open card."),
        "",
        _(
            "The better move for a total: {hit} is hit, {stand} is stand.",
            hit=move_letter(True),
            stand=move_letter(False),
        ),
        _("Dealer shows").ljust(12) + "".join(f"{rank_label(c):>3}" for c in dealer_cards(rules)),
    ]
    gains = decision_map(rules)
    for soft, total in sorted({(soft, total) for total, _card, soft in gains}):
        moves = [move_letter(gains[total, card, soft] > 0) for card in dealer_cards(rules)]
        hand = _("soft {total}", total=total) if soft else str(total)
        lines.append(f"{hand:>12}" + "".join(f"{move:>3}" for move in moves))
    return "\n".join(lines)


def _row(strategy: str, odds: Odds) -> str:
    shares = "".join(format_number(each, ">10.6f") for each in (odds.win, odds.tie, odds.loss))
    return f"{strategy:<12}{shares}{format_number(odds.edge, '>+z11.6f')}"
