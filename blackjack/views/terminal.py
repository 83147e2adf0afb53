"""The game in a terminal: what both assignments finally ask for."""

from collections.abc import Iterable

from blackjack.assignment.part3 import ACE_VALUES
from blackjack.assignment.table import Suit
from blackjack.game.events import Drawn, Event, Settled
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.views.console import ask, can_print, choose, printable, show
from blackjack.views.language import Language
from blackjack.views.narrator import Narrator


def play(
    rules: Rules,
    lang: str = "en",
    seed: int | None = None,
    deck: list[int] | None = None,
    first_cards: Iterable[int] | None = None,
) -> None:
    say = Language(lang)
    if not can_print(printable(say("dealer"))):
        show(f"This console cannot show the language '{lang}', so the game is in English.")
        say = Language("en")
    game = Game(rules, seed=seed, deck=deck, first_cards=first_cards)
    try:
        if rules.most_players > 1:
            # The game above has shown a wrong deck or card before anyone types seven names.
            names = _ask_names(say, rules.most_players)
            game = Game(rules, seed=seed, players=names, deck=deck, first_cards=first_cards)
        TerminalGame(game, say).play()
    except (EOFError, KeyboardInterrupt):
        show()
    show(say("goodbye"))


def _ask_names(say: Language, most: int) -> list[str]:
    counts = {str(count): count for count in range(1, most + 1)}
    count = choose(say("ask_count", most=most), counts, say("accepted_count", most=most))
    names = [ask(say("ask_name", number=seat + 1)) for seat in range(count)]
    # Control characters in a name could move the cursor or clear the screen.
    return ["".join(c for c in name if c.isprintable() or c == "\u3000") for name in names]


class TerminalGame:
    def __init__(self, game: Game, say: Language) -> None:
        self.game = game
        self.say = say
        self.words = Narrator(game, say, can_print("".join(suit.value for suit in Suit)))
        self._has_seats = game.rules.most_players > 1
        self._told = 0  # how many of the game's events have been printed

    def play(self) -> None:
        while True:
            self._play_round()
            needs_deck = "new_round" not in self.game.moves()
            if not self._yes_or_no("ask_new_deck" if needs_deck else "ask_again"):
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
            self.game.choose_ace(choose(self.words.question(), values, self.say("accepted_ace")))
            return
        who = f"{self.words.name(self.game.round.turn)}: " if self._has_seats else ""
        if self._yes_or_no("ask_hit", who):
            self.game.hit()
        else:
            self.game.stand()

    def _yes_or_no(self, key: str, who: str = "") -> bool:
        say = self.say
        question = who + say(key, yes=say("usual_yes"), no=say("usual_no"))
        answers = dict.fromkeys(say.yes, True) | dict.fromkeys(say.no, False)
        reminder = say("accepted", yes=", ".join(say.yes), no=", ".join(say.no))
        return choose(question, answers, reminder)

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
            show(f"    {self.say('deck')}: {list(event.after)}")

    def _show_hands(self, seats: Iterable[int]) -> None:
        show()
        for seat in (None, *seats):
            show(self.words.hand(seat))
        if self.game.rules.shuffles_each_round and not self.game.rules.is_endless:
            show(f"{self.say('deck')}: {self.game.deck}")

    def _show_results(self) -> None:
        if self.game.round.is_void:
            return
        self._show_hands(range(len(self.game.players)))
        for result in self.game.round.results:
            unnamed = self._has_seats and result.winner != "player"
            who = f"{self.words.name(result.seat)}: " if unnamed else ""
            show(f"{who}{self.words.event(result)}  [{self.words.score(result.seat)}]")
        if not self.game.rules.is_endless:
            show(self.words.counts())
