"""Puts a game into words. The panel and the terminal say the same things."""

from blackjack.assignment.cards import JACK
from blackjack.assignment.part1 import is_bust
from blackjack.assignment.table import Card, Suit
from blackjack.game.events import Drawn, Event, NewDeck, Notice, Revealed, Settled, WrongResult
from blackjack.game.game import Game
from blackjack.game.hand import Hand
from blackjack.views.language import Language

MOST_REJECTED_SHOWN = 8


class Narrator:
    def __init__(self, game: Game, say: Language, suit_signs: bool = True) -> None:
        self.game = game
        self.say = say
        self._suit_signs = suit_signs

    def title(self) -> str:
        return f"{self.say(self.game.rules.name)} · {self.say('round', number=self.game.rounds)}"

    def name(self, seat: int | None) -> str:
        if seat is None:
            return self.say("dealer")
        if self.game.players[seat]:
            return self.game.players[seat]
        return self.say("you") if self._is_you() else self.say("player", number=seat + 1)

    def _is_you(self) -> bool:
        return self.game.players == [""]

    def rank(self, rank: int) -> str:
        return self.say.faces[rank - JACK] if rank >= JACK else str(rank)

    def spoken_card(self, card: Card) -> str:
        if card.suit is None:
            return self.rank(card.rank)
        suit = self.say.suits[list(Suit).index(card.suit)]
        return self.say("card_with_suit", rank=self.rank(card.rank), suit=suit)

    def card(self, card: Card) -> str:
        return str(card) if card.suit and self._suit_signs else self.spoken_card(card)

    def total(self, hand: Hand) -> str:
        if hand is self.game.round.dealer and self.game.round.hidden:
            return "?"
        if hand.waiting_aces:
            return self.say("plus_ace", total=hand.total)
        if hand.is_bust:
            return self.say("bust", total=hand.total)
        return self.say("soft", total=hand.total) if hand.soft else str(hand.total)

    def hand(self, seat: int | None) -> str:
        """A whole hand on one line."""
        current = self.game.round
        hand = current.dealer if seat is None else current.hands[seat]
        cards = [self.card(card) for card in hand.cards]
        if seat is None and current.hidden:
            cards.insert(0, self.say("face_down"))
        return f"{self.name(seat)}: {', '.join(cards)}  ({self.say('total')}: {self.total(hand)})"

    def question(self) -> str:
        """What the player whose turn it is must decide."""
        about_ace = self.game.round.hand.waiting_aces
        if self._is_you():
            return self.say("ace_question" if about_ace else "your_turn")
        name = self.name(self.game.round.turn)
        return self.say("ace_question_of" if about_ace else "turn_of", name=name)

    def verdict(self, result: Settled) -> str:
        if result.winner != "player":
            return self.say("dealer_wins" if result.winner == "dealer" else "tie")
        if self._is_you():
            return self.say("you_win")
        return self.say("wins", name=self.name(result.seat))

    def reason(self, result: Settled) -> str:
        player, dealer = result.player_total, result.dealer_total
        if result.winner != self.game.rules.result(player, dealer):
            key = "why_theirs"
        elif is_bust(player) and is_bust(dealer):
            key = "why_both_bust_tie" if result.winner == "tie" else "why_both_bust"
        elif is_bust(player):
            key = "why_bust"
        elif is_bust(dealer):
            key = "why_dealer_bust"
        else:
            key = {"player": "why_higher", "dealer": "why_lower", "tie": "why_equal"}[result.winner]
        return self.say(key, player=player, dealer=dealer)

    def score(self, seat: int) -> str:
        score = self.game.score[seat]
        return self.say("score", won=score["player"], lost=score["dealer"], tied=score["tie"])

    def counts(self) -> str:
        return self.say("counts", played=self.game.pile.played, left=self.game.pile.left)

    def rejected(self, drawn: Drawn) -> str:
        cards = ", ".join(self.rank(rank) for rank in drawn.rejected[:MOST_REJECTED_SHOWN])
        if len(drawn.rejected) > MOST_REJECTED_SHOWN:
            cards += f", ... ({len(drawn.rejected)}x)"
        return self.say("rejected", cards=cards)

    def event(self, event: Event) -> str:
        match event:
            case Drawn(card=card, seat=seat):
                if card.rank == 0:
                    return self.say("drawn", name=self.name(seat), card=self.say("face_down"))
                regenerates = event.generated and self.game.rules.drawing == "regenerate"
                key = "generated" if regenerates else "drawn"
                return self.say(key, name=self.name(seat), card=self.card(card))
            case NewDeck():
                return self.say("shuffled" if self.game.rules.shuffles_each_round else "opened")
            case Revealed(card=card):
                return self.say("revealed", card=self.card(card))
            case Notice(kind=kind):
                return self.say(kind)
            case WrongResult(kind=kind, subject=subject, got=got, expected=expected):
                return self.say(f"doubt_{kind}", subject=subject, got=got, expected=expected)
            case Settled():
                return self.say("result", verdict=self.verdict(event), reason=self.reason(event))
