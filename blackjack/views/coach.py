"""What the panel says while its odds switch is on."""

from blackjack.game.game import Game
from blackjack.markup import tag
from blackjack.odds import PositionOdds, position_odds
from blackjack.views.language import Language

SAME_WORTH = 1e-9


class Coach:
    def __init__(self, game: Game, say: Language) -> None:
        self._game = game
        self._say = say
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
        if better not in (move, None):
            total = self._game.round.hand.total
            review = name + self._say("odds_unsound", total=total, move=self._say(str(better)))
        self._reviews.append(review)

    def lines(self) -> list[str]:
        if "hit" in self._game.moves():
            return self._advice(self._current_odds())
        if self._game.round.turn is None and self._round == self._game.rounds and self._reviews:
            return [line for line in self._reviews if line] or [self._say("odds_sound")]
        return [self._say("odds_wait")]

    def _current_odds(self) -> PositionOdds:
        current = self._game.round
        position = (len(self._game.events), current.turn, current.hand.total)
        if self._odds is None or position != self._position:
            self._position, self._odds = position, position_odds(self._game)
        return self._odds

    def _advice(self, odds: PositionOdds) -> list[str]:
        say, better = self._say, _better_move(odds)
        return [
            say("odds_bust", chance=f"{odds.bust:.1%}"),
            tag("strong", say("odds_better", move=say(better)) if better else say("odds_same")),
            say("odds_why", hit=f"{100 * odds.hit:+z.1f}", stand=f"{100 * odds.stand:+z.1f}"),
            *([] if odds.exact else [say("odds_rough")]),
        ]


def _better_move(odds: PositionOdds) -> str | None:
    if abs(odds.hit - odds.stand) < SAME_WORTH:
        return None
    return "hit" if odds.hit > odds.stand else "stand"
