"""The game in a terminal: what both assignments finally ask for."""

from collections.abc import Iterable

from blackjack.assignment.part1 import no_answers, yes_answers
from blackjack.assignment.part3 import ACE_VALUES
from blackjack.assignment.table import Suit
from blackjack.game.events import Drawn, Event, Settled
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.views.console import ask, can_print, choose, printable, show
from blackjack.views.narrator import Narrator
from blackjack.words import ENGLISH, _, language, speaking

# These are understood in every language.
YES = ["y", "yes", "h", "hit", "1"]
NO = ["n", "no", "s", "stand", "0"]


def play(
    rules: Rules,
    lang: str | None = None,
    seed: int | None = None,
    deck: list[int] | None = None,
    first_cards: Iterable[int] | None = None,
) -> None:
    with speaking(_printable_language(lang or language())):
        game = Game(rules, seed=seed, deck=deck, first_cards=first_cards)
        try:
            if rules.most_players > 1:
                # The game above has shown a wrong deck or card before anyone types seven names.
                names = _ask_names(rules.most_players)
                game = Game(rules, seed=seed, players=names, deck=deck, first_cards=first_cards)
            TerminalGame(game).play()
        except (EOFError, KeyboardInterrupt):
            show()
        show(_("Thanks for playing. Goodbye!"))


def _printable_language(lang: str) -> str:
    with speaking(lang):
        if can_print(printable(_("Dealer"))):
            return lang
    # Not translated: the console could not show that either.
    show(f"This console cannot show the language '{lang}', so the game is in English.")
    return ENGLISH


def _yes_or_no(question: str) -> bool:
    yes, no = dict.fromkeys(yes_answers() + YES, True), dict.fromkeys(no_answers() + NO, False)
    reminder = _("For yes, type one of: {yes}. For no: {no}.", yes=", ".join(yes), no=", ".join(no))
    return choose(question, yes | no, reminder)


def _ask_names(most: int) -> list[str]:
    counts = {str(count): count for count in range(1, most + 1)}
    reminder = _("Please type a whole number from 1 to {most}.", most=most)
    count = choose(_("How many players? (1-{most})", most=most), counts, reminder)
    names = [ask(_("Name of player {number}:", number=seat + 1)) for seat in range(count)]
    # Control characters in a name could move the cursor or clear the screen.
    return ["".join(c for c in name if c.isprintable() or c == "\u3000") for name in names]


class TerminalGame:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.words = Narrator(game, can_print("".join(suit.value for suit in Suit)))
        self._has_seats = game.rules.most_players > 1
        self._told = 0  # how many of the game's events have been printed

    def play(self) -> None:
        while True:
            self._play_round()
            needs_deck = "new_round" not in self.game.moves()
            again = (
                _("Open a new deck and play again? (y/n)") if needs_deck else _("Play again? (y/n)")
            )
            if not _yes_or_no(again):
                return
            if needs_deck:
                self.game.new_deck()

    def _play_round(self) -> None:
        self.game.new_round()
        show(f"\n=== {self.words.title()} ===")
        self._tell_news(dealing=True)
        if self.game.round.turn is not None:
            self._show_hands(range(len(self.game.players)))
        while (seat := self.game.round.turn) is not None:
            self._move()
            self._tell_news()
            if self.game.round.turn is not None:
                self._show_hands(dict.fromkeys([seat, self.game.round.turn]))
        self._show_results()

    def _move(self) -> None:
        if "choose_ace" in self.game.moves():
            values = {str(value): value for value in ACE_VALUES}
            self.game.choose_ace(choose(self.words.question(), values, _("Please type 1 or 11.")))
            return
        who = f"{self.words.name(self.game.round.turn)}: " if self._has_seats else ""
        if _yes_or_no(who + _("Another card? (y/n)")):
            self.game.hit()
        else:
            self.game.stand()

    def _tell_news(self, dealing: bool = False) -> None:
        news = self.game.seen_events(self._told)
        self._told = len(self.game.events)
        for event in news:
            # A full table's deal is 16 cards, which the hands show better.
            if not (dealing and self._has_seats and isinstance(event, Drawn)):
                self._tell(event)

    def _tell(self, event: Event) -> None:
        if isinstance(event, Settled):
            return
        if isinstance(event, Drawn) and event.rejected:
            show(f"  {self.words.rejected(event)}")
        show(f"  {self.words.event(event)}")
        if isinstance(event, Drawn) and self.game.rules.keeps_deck:
            show("    " + _("Deck") + f": {list(event.after)}")

    def _show_hands(self, seats: Iterable[int]) -> None:
        show()
        for seat in (None, *seats):
            show(self.words.hand(seat))
        if self.game.rules.shuffles_each_round and not self.game.rules.is_endless:
            show(_("Deck") + f": {self.game.deck}")

    def _show_results(self) -> None:
        if self.game.round.is_void:
            return
        self._show_hands(range(len(self.game.players)))
        for result in self.game.round.results:
            show(f"{self.words.event(result)}  [{self.words.score(result.seat)}]")
        if not self.game.rules.is_endless:
            show(self.words.counts())
