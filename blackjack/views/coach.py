"""What the panel says while its odds switch is on."""

from typing import TYPE_CHECKING

from blackjack.game.game import Game
from blackjack.markup import tag
from blackjack.views.narrator import MOVES
from blackjack.words import _

if TYPE_CHECKING:
    from blackjack.odds import PositionOdds

SAME_WORTH = 1e-9


class Coach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._position: tuple[int, int | None, int] | None = None
        self._odds: PositionOdds | None = None
        self._round = game.rounds
        self._reviews: list[str] = []  # one for each move of this round; empty if it was sound

    def before(self, move: str, name: str = "") -> None:
        """Note a move that is about to be made, for the review after the round."""
        if self._round != self._game.rounds:
            self._round, self._reviews = self._game.rounds, []
        if move not in ("hit", "stand"):
            return
        better, review = _better_move(self._current_odds()), ""
        if better and better != move:
            review = name + _(
                "On {total}, the better move was {move}, whatever the luck.",
                total=self._game.round.hand.total,
                move=MOVES[better],
            )
        self._reviews.append(review)

    def lines(self) -> list[str]:
        if "hit" in self._game.moves():
            return _advice(self._current_odds())
        if self._game.round.turn is None and self._round == self._game.rounds and self._reviews:
            unsound = [line for line in self._reviews if line]
            return unsound or [_("Every move made with the odds on was sound, whatever the luck.")]
        return [_("The odds appear when there is a choice between hit and stand.")]

    def _current_odds(self) -> "PositionOdds":
        from blackjack.odds import position_odds  # NumPy loads here, and not with the first panel

        current = self._game.round
        position = (len(self._game.events), current.turn, current.hand.total)
        if self._odds is None or position != self._position:
            self._position, self._odds = position, position_odds(self._game)
        return self._odds


def _advice(odds: "PositionOdds") -> list[str]:
    if better := _better_move(odds):
        verdict = _("Better move: {move}.", move=MOVES[better])
    else:
        verdict = _("Both moves are worth the same.")
    return [
        _("The next card busts: {chance:.1%}", chance=odds.bust),
        tag("strong", verdict),
        _(
            "In 100 such rounds, wins minus losses come to {hit:+z.1f} if you hit, and "
            "{stand:+z.1f} if you stand.",
            hit=100 * odds.hit,
            stand=100 * odds.stand,
        ),
        *([] if odds.exact else [_("These figures are close, but not exact.")]),
    ]


def _better_move(odds: "PositionOdds") -> str | None:
    if abs(odds.hit - odds.stand) < SAME_WORTH:
        return None
    return "hit" if odds.hit > odds.stand else "stand"
