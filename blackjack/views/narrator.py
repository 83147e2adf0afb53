"""Puts a game into words. The panel and the terminal say the same things."""

from blackjack.assignment.cards import ACE, JACK, KING, QUEEN
from blackjack.assignment.part1 import is_bust
from blackjack.assignment.table import Card, Suit
from blackjack.game.events import Drawn, Event, NewDeck, Notice, Revealed, Settled, WrongResult
from blackjack.game.game import Game
from blackjack.game.hand import Hand
from blackjack.words import Text, _, _n

MOST_REJECTED_SHOWN = 8
LONGEST_NAME = 80
FACES = {JACK: Text("Jack"), QUEEN: Text("Queen"), KING: Text("King"), ACE: Text("Ace")}
SUITS = {
    Suit.SPADES: Text("spades"),
    Suit.HEARTS: Text("hearts"),
    Suit.DIAMONDS: Text("diamonds"),
    Suit.CLUBS: Text("clubs"),
}
RULE_TITLES = {
    "part1": Text("Part 1: random cards"),
    "part2": Text("Part 2: the deck array"),
    "part3": Text("Part 3: running out"),
    "aces": Text("Bonus: aces"),
    "table": Text("The table"),
}
MOVES = {
    "hit": Text("Hit"),
    "stand": Text("Stand"),
    "new_round": Text("New round"),
    "new_deck": Text("New deck"),
}
NOTICES = {
    "void": Text(
        "The deck is empty, so this round does not count. Part 3 shows what to do about that. "
        "Take a new deck to play on."
    ),
    "kept_back": Text("The last card was kept for the dealer."),
    "dealer_dry": Text("No card is left, so the dealer must stand."),
}


def rank_name(rank: int) -> str:
    return str(FACES.get(rank, rank))


def card_name(card: Card) -> str:
    if card.suit is None:
        return rank_name(card.rank)
    return _("{rank} of {suit}", rank=rank_name(card.rank), suit=SUITS[card.suit])


def _shortened(name: str, most: int) -> str:
    """Names that begin alike often end differently, so the middle goes."""
    if len(name) <= most:
        return name
    end = most // 3
    return f"{name[: most - end - 1].rstrip()}…{name[-end:].lstrip()}"


class Narrator:
    def __init__(self, game: Game, suit_signs: bool = True) -> None:
        self.game = game
        self._suit_signs = suit_signs

    def title(self) -> str:
        number = _("Round {number}", number=self.game.rounds)
        return f"{RULE_TITLES[self.game.rules.name]} · {number}"

    def name(self, seat: int | None) -> str:
        if seat is None:
            return _("Dealer")
        if self.game.players[seat]:
            return self.game.players[seat]
        return _("You") if self._is_you() else _("Player {number}", number=seat + 1)

    def short_name(self, seat: int | None, most: int) -> str:
        """In about so many characters. Players who would look the same get their seat's number."""
        name = _shortened(self.name(seat), most)
        alike = sum(_shortened(other, most) == name for other in self.game.players)
        return f"{seat + 1}. {name}" if seat is not None and alike > 1 else name

    def _is_you(self) -> bool:
        return self.game.players == [""]

    def card(self, card: Card) -> str:
        return str(card) if card.suit and self._suit_signs else card_name(card)

    def total(self, hand: Hand) -> str:
        if hand is self.game.round.dealer and self.game.round.hidden:
            return "?"
        if hand.waiting_aces:
            counted = [str(hand.total)] if hand.total else []
            return " + ".join(counted + [_("ace")] * hand.waiting_aces)
        if hand.is_bust:
            return _("{total}, bust", total=hand.total)
        return _("soft {total}", total=hand.total) if hand.soft else str(hand.total)

    def hand(self, seat: int | None) -> str:
        """A whole hand on one line."""
        current = self.game.round
        hand = current.dealer if seat is None else current.hands[seat]
        cards = [self.card(card) for card in hand.cards]
        if seat is None and current.hidden:
            cards.insert(0, _("face-down card"))
        label = _("Total")
        return f"{self.name(seat)}: {', '.join(cards)}  ({label}: {self.total(hand)})"

    def question(self, longest_name: int = LONGEST_NAME) -> str:
        """What the player whose turn it is must decide."""
        about_ace = self.game.round.hand.waiting_aces
        if self._is_you():
            return _("Is your ace worth 1 or 11?") if about_ace else _("Hit or stand?")
        name = self.short_name(self.game.round.turn, longest_name)
        if about_ace:
            return _("{name}: is your ace worth 1 or 11?", name=name)
        return _("{name}: hit or stand?", name=name)

    def verdict(self, result: Settled, longest_name: int = LONGEST_NAME) -> str:
        if result.winner != "player":
            return _("Dealer wins") if result.winner == "dealer" else _("Tie")
        if self._is_you():
            return _("You win")
        return _("{name} wins", name=self.short_name(result.seat, longest_name))

    def reason(self, result: Settled) -> str:
        player, dealer = result.player_total, result.dealer_total
        if result.winner != self.game.rules.result(player, dealer):
            return _(
                "That is what your winner function says for {player} against {dealer}.",
                player=player,
                dealer=dealer,
            )
        if is_bust(player) and is_bust(dealer):
            if result.winner == "tie":
                return _("Both are over 21.")
            return _("Both are over 21, but the player went bust first.")
        if is_bust(player):
            return _("{player} is over 21.", player=player)
        if is_bust(dealer):
            return _("The dealer went bust with {dealer}.", dealer=dealer)
        if result.winner == "tie":
            return _("Both have {player}.", player=player)
        return _("{higher} beats {lower}.", higher=max(player, dealer), lower=min(player, dealer))

    def score(self, seat: int) -> str:
        won, lost, tied = (self.game.score[seat][who] for who in ("player", "dealer", "tie"))
        return _("Won {won} · Lost {lost} · Tied {tied}", won=won, lost=lost, tied=tied)

    def counts(self) -> str:
        pile = self.game.pile
        if pile.gone_before:
            return _(
                "Played: {played} ({before} before this game) · Left: {left}",
                played=pile.played,
                before=pile.gone_before,
                left=pile.left,
            )
        return _("Played: {played} · Left: {left}", played=pile.played, left=pile.left)

    def rejected(self, drawn: Drawn) -> str:
        cards = ", ".join(rank_name(rank) for rank in drawn.rejected[:MOST_REJECTED_SHOWN])
        if len(drawn.rejected) > MOST_REJECTED_SHOWN:
            cards += f", ... ({len(drawn.rejected)}x)"
        return _("{cards} generated, but none left: rejected", cards=cards)

    def event(self, event: Event) -> str:
        match event:
            case Drawn():
                return self._drawn(event)
            case NewDeck() if self.game.rules.shuffles_each_round:
                return _("The deck is shuffled anew.")
            case NewDeck():
                return _("A new deck is opened.")
            case Revealed(card=card):
                return _("The dealer turns the hidden card: {card}", card=self.card(card))
            case Notice(kind=kind):
                return str(NOTICES[kind])
            case WrongResult():
                return _wrong_result(event)
            case Settled():
                verdict, reason = self.verdict(event), self.reason(event)
                who = f"{self.name(event.seat)}: " if len(self.game.players) > 1 else ""
                return who + _("{verdict}. {reason}", verdict=verdict, reason=reason)

    def _drawn(self, drawn: Drawn) -> str:
        name = self.name(drawn.seat)
        card = self.card(drawn.card) if drawn.card.rank else _("face-down card")
        if drawn.card.rank and drawn.generated and self.game.rules.drawing == "regenerate":
            return _("{name}: {card} generated and drawn", name=name, card=card)
        return _("{name}: {card} drawn", name=name, card=card)


def _wrong_result(event: WrongResult) -> str:
    subject, got, expected = event.subject, event.got, event.expected
    if event.kind == "answer":
        return _(
            "Your {subject} gave {got}. By the rules it is {expected}. Check it, and the "
            "functions that it calls.",
            subject=subject,
            got=got,
            expected=expected,
        )
    if event.kind == "deck":
        return _(
            "After {subject} was drawn, the deck should be {expected}. Yours is {got}.",
            subject=subject,
            got=got,
            expected=expected,
        )
    return _n(
        "That makes {count} card of rank {subject} from one deck. A deck has only 4.",
        "That makes {count} cards of rank {subject} from one deck. A deck has only 4.",
        int(got),
        subject=subject,
    )
