"""The play panel: a card table in a notebook."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import ipywidgets as widgets

from blackjack.assignment.part3 import ACE_VALUES
from blackjack.game.functions import Function, FunctionFailed
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.markup import Html, join, tag
from blackjack.tutor.own_code import OwnCode
from blackjack.views import panel_html
from blackjack.views.coach import Coach
from blackjack.views.language import Language
from blackjack.views.narrator import Narrator

STYLE = tag("style", Html(Path(__file__).with_name("panel.css").read_text(encoding="utf-8")))


def play_panel(
    rules: Rules | str = "part1",
    *,
    seed: int | None = None,
    lang: str = "en",
    players: int | Sequence[str] | None = None,
    deck: list[int] | None = None,
    first_cards: Iterable[int] | None = None,
    using: Iterable[Function] | None = None,
) -> "Panel":
    """A card table to play at, with the first round dealt.

    rules        "part1", "part2", "part3", "aces", "table", or a Rules value
    seed         the same number gives the same cards again
    lang         "en", "cs" or "zh"
    players      at the table: how many, or a list of names
    deck         the deck array to start with
    first_cards  the first cards to be dealt, the dealer's first
    using        your own functions, which play in the place of the kit's
    """
    own = OwnCode(using)
    game = Game(
        rules, seed=seed, players=players, deck=deck, first_cards=first_cards, using=own.functions
    )
    return Panel(game, Language(lang), own)


class Panel(widgets.VBox):
    """The widget that `play_panel` returns. `.game` is its game."""

    def __init__(self, game: Game, say: Language, own: OwnCode) -> None:
        super().__init__()
        self.game = game
        self._words = Narrator(game, say)
        self._news_start = 0  # notices are about the events from here on
        self._buttons: list[tuple[str, widgets.Button]] = []
        self._add_button("hit", say("hit"), game.hit)
        self._add_button("stand", say("stand"), game.stand)
        if game.rules.ace_value == "ask":
            for value in ACE_VALUES:
                self._add_button("choose_ace", str(value), partial(game.choose_ace, value))
        self._add_button("new_round", say("new_round"), game.new_round)
        self._add_button("new_deck", say("new_deck"), game.new_deck)

        self._felt, self._messages, self._deck, self._tips = (widgets.HTML() for _ in range(4))
        self._coach = Coach(game, say)
        self._show_odds = widgets.Checkbox(description=say("show_odds"), indent=False)
        self._show_odds.observe(lambda _: self._play(lambda: None), names="value")
        buttons = widgets.HBox([button for _, button in self._buttons]).add_class("bj-buttons")
        main = widgets.VBox([self._felt, buttons, self._messages]).add_class("bj-main")
        if len(game.players) > 3:
            main.add_class("bj-wide")
        beside = widgets.VBox([self._deck, self._show_odds, self._tips]).add_class("bj-beside")
        columns = widgets.HBox([main, beside])
        header = widgets.HTML(join([STYLE, self._whose_code(own)]))
        self.children = [header, columns.add_class("bj-columns")]
        self.add_class("bj-panel")
        self._play(game.new_round)

    def __repr__(self) -> str:
        """What a reader sees where widgets do not run, such as on GitHub."""
        return f"[Card table, {self._words.say(self.game.rules.name)}. Run this cell to play.]"

    def _add_button(self, move: str, label: str, action: Callable[[], None]) -> None:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self._clicked(button, move, action))
        self._buttons.append((move, button))

    def _clicked(self, button: widgets.Button, move: str, action: Callable[[], None]) -> None:
        # The second half of a double click can arrive after its button was disabled.
        allowed = move in self.game.moves()
        self._play(partial(self._move, move, action) if allowed else lambda: None)
        if button.disabled:
            # A disabled button drops the keyboard's focus, so pass the focus on.
            next(other for _, other in self._buttons if not other.disabled).focus()

    def _move(self, move: str, action: Callable[[], None]) -> None:
        if move in ("new_round", "new_deck"):
            self._news_start = len(self.game.events)
        if self._show_odds.value:
            at_table = len(self.game.players) > 1
            self._coach.before(move, f"{self._words.name(self.game.round.turn)}: " * at_table)
        action()

    def _play(self, action: Callable[[], None]) -> None:
        try:
            action()
            self._repaint(self._advice())
        except Exception as error:
            # Jupyter shows nothing for an error in a callback, so the panel must.
            known = isinstance(error, FunctionFailed)
            self._repaint([], str(error) if known else f"{type(error).__name__}: {error}")

    def _advice(self) -> list[str]:
        game, say = self.game, self._words.say
        lines = self._coach.lines() if self._show_odds.value else []
        if "should_hit" in game.functions.theirs and "hit" in game.moves():
            hand, dealer_card = game.round.hand, game.round.dealer.ranks[0]
            hits = game.functions.call("should_hit", hand.total, dealer_card, hand.soft)
            lines.append(say("advice", move=say("hit" if hits else "stand")))
        return lines

    def _repaint(self, advice: list[str], error: str = "") -> None:
        words = self._words
        problem = [tag("strong", words.say("error")), error] if error else []
        self._messages.value = join(
            [
                panel_html.box(problem, "bj-error", role="alert"),
                panel_html.notices(words, self.game.seen_events(self._news_start)),
            ]
        )
        self._felt.value = panel_html.felt(words)
        self._deck.value = panel_html.beside(words)
        self._tips.value = panel_html.box(advice)
        moves = self.game.moves()
        for move, button in self._buttons:
            button.disabled = move not in moves

    def _whose_code(self, own: OwnCode) -> Html:
        say, playing = self._words.say, self.game.functions.theirs
        lines = [f"{name}: {say('not_started')}" for name in own.not_started]
        lines += [f"{name}: {say('unused')}" for name in own.functions if name not in playing]
        covered = {name: big for name in playing if (big := self.game.functions.covered_by(name))}
        lines += [f"{name}: {say('through', name=big)}" for name, big in covered.items()]
        if direct := [name for name in playing if name not in covered]:
            lines.insert(0, join([tag("strong", say("theirs")), " ", ", ".join(direct)]))
        return panel_html.box(lines, role="note")
