"""The play panel: a card table in a notebook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from datetime import datetime
from functools import partial

import ipywidgets as widgets
from markupsafe import Markup

from blackjack.assignment.part3 import ACE_VALUES
from blackjack.blackjack_course.own_code import OwnCode
from blackjack.game.functions import Function, FunctionFailed
from blackjack.game.game import Game
from blackjack.game.rules import Rules
from blackjack.markup import join, tag
from blackjack.views import panel_html
from blackjack.views.card_html import STYLE
from blackjack.views.coach import Coach
from blackjack.views.live_widget import (
    LiveWidget,
    focus,
    in_one_line,
    is_double_click,
    time_of_click,
)
from blackjack.views.narrator import MOVES, RULE_TITLES, Narrator
from blackjack.views.picture import table_picture
from blackjack.views.reruns import code_of, same_as_last_run
from blackjack.views.status import spoken_only
from blackjack.words import _, language, require_language, speaking


def play_panel(
    rules: Rules | str = "part1",
    *,
    seed: int | None = None,
    lang: str | None = None,
    players: int | Sequence[str] | None = None,
    deck: list[int] | None = None,
    first_cards: Iterable[int] | None = None,
    using: Iterable[Function] | None = None,
) -> "Panel":
    """A card table to play at, with the first round dealt.

    rules        "part1", "part2", "part3", "aces", "table", or a Rules value
    seed         the same number gives the same cards again
    lang         "en", "cs" or "zh"; without it, the language of the notebook
    players      at the table: how many, or a list of names
    deck         the deck array to start with
    first_cards  the first cards to be dealt, the dealer's first
    using        your own functions, which play in the place of the kit's

    Running the same cell again keeps the game. The button "Start again" begins a new one.
    """
    lang = language() if lang is None else require_language(lang)
    own = OwnCode(using)
    # Copies, so that "Start again" starts as this call did, whatever happens to the lists.
    cards = list(first_cards) if isinstance(first_cards, Iterator) else copy(first_cards)
    new_game = partial(
        Game, rules, seed=seed, players=copy(players), deck=copy(deck), first_cards=cards
    )
    settings = (repr((rules, seed, lang, players, deck, cards)), code_of(using))
    with speaking(lang):
        return same_as_last_run(
            settings, lambda: Panel(partial(new_game, using=own.functions), own)
        )


class Panel(LiveWidget):
    """The widget that `play_panel` returns. `.game` is its game."""

    def __init__(self, new_game: Callable[[], Game], own: OwnCode) -> None:
        game = new_game()  # first, so that a bad argument leaves no half-made widget behind
        title = RULE_TITLES[game.rules.name]
        super().__init__(_("[Card table, {title}. Run this cell to play.]", title=title))
        self._new_game = new_game
        self._use(game)
        self._clicked: dict[widgets.Button, datetime] = {}  # when each last made a move
        self._pause = "bj-pause-a"
        self._painted: object = None
        self._make_controls()
        self._lay_out(own)
        self._play(self._deal_first_round)

    def state(self) -> object:
        game = self.game
        aces = [hand.waiting_aces for hand in game.round.hands]
        return game, len(game.events), game.round.turn, game.moves(), aces

    def picture(self) -> dict[str, str]:
        return table_picture(self._words)

    def _ipython_display_(self, **options: object) -> None:
        if self._painted != self.state():  # a program has made moves in `.game`
            self._news_start = self.game.round_start
            self._play(lambda: None)
        super()._ipython_display_(**options)

    def _use(self, game: Game) -> None:
        self.game, self._words, self._coach = game, Narrator(game), Coach(game)
        self._news_start = 0  # notices are about the events from here on
        self._announced = 0  # so many events have been read out
        self._opening: object = None

    def _deal_first_round(self) -> None:
        self.game.new_round()
        self._opening = self.state()

    def _start_again(self) -> None:
        self._use(self._new_game())
        self._deal_first_round()

    def _make_controls(self) -> None:
        self._buttons: list[tuple[str, widgets.Button]] = []
        self._add_button("hit")
        self._add_button("stand")
        if self.game.rules.ace_value == "ask":
            for value in ACE_VALUES:
                self._add_button("choose_ace", value)
        self._add_button("new_round")
        self._add_button("new_deck")
        self._show_odds = widgets.Checkbox(description=_("Show odds"), indent=False)
        self._show_odds.observe(lambda change: self._play(lambda: None), names="value")
        self._restart = widgets.Button(description=_("Start again")).add_class("bj-restart")
        self._restart.on_click(lambda button: self._press(button, self._start_again))

    def _add_button(self, move: str, *values: int) -> None:
        button = widgets.Button(description=str(values[0] if values else MOVES[move]))
        action = partial(self._move, button, move, *values)
        button.on_click(lambda button: self._press(button, action))
        self._buttons.append((move, button))

    def _lay_out(self, own: OwnCode) -> None:
        self._felt, self._messages = widgets.HTML(), widgets.HTML()
        self._deck, self._tips = widgets.HTML(), widgets.HTML()
        row = widgets.HBox([button for _move, button in self._buttons]).add_class("bj-buttons")
        main = widgets.VBox([self._felt, row, self._messages])
        if len(self.game.players) > 2:
            main.add_class("bj-wide")
        # "Start again" ends the game, so it keeps its distance from the moves.
        options = widgets.HBox([self._show_odds, self._restart]).add_class("bj-options")
        beside = widgets.VBox([self._deck, options, self._tips]).add_class("bj-beside")
        columns = widgets.HBox([main.add_class("bj-main"), beside]).add_class("bj-columns")
        heading = widgets.HTML(join([STYLE, _whose_code(self.game, own)]))
        self.children = [heading, columns, self._status]
        self.add_class("bj-panel")

    def _press(self, button: widgets.Button, action: Callable[[], None]) -> None:
        self._play(action)
        if button.disabled:
            focus(next(other for _move, other in self._buttons if not other.disabled))

    def _move(self, button: widgets.Button, move: str, *values: int) -> None:
        now = time_of_click()
        if move not in self.game.moves() or is_double_click(now, self._clicked.get(button)):
            return
        seat = self.game.round.turn
        if move in ("new_round", "new_deck"):
            self._news_start = len(self.game.events)
        if self._show_odds.value:
            at_table = len(self.game.players) > 1
            self._coach.before(move, f"{self._words.name(seat)}: " if at_table else "")
        getattr(self.game, move)(*values)
        if now and move in self.game.moves():
            self._clicked[button] = now
            self._pause_button(button)

    def _pause_button(self, button: widgets.Button) -> None:
        """Show that it waits a moment. An animation restarts when its name changes."""
        for _move, each in self._buttons:
            each.remove_class(self._pause)
        self._pause = "bj-pause-b" if self._pause == "bj-pause-a" else "bj-pause-a"
        button.add_class(self._pause)

    def _play(self, action: Callable[[], None]) -> None:
        def move_and_show() -> None:
            action()
            self._repaint(self._advice())

        self._act(move_and_show)

    def _show_error(self, error: Exception) -> None:
        self._repaint([], str(error) if isinstance(error, FunctionFailed) else in_one_line(error))

    def _advice(self) -> list[str]:
        game = self.game
        lines = self._coach.lines() if self._show_odds.value else []
        if "should_hit" in game.functions.theirs and "hit" in game.moves():
            hand, dealer_card = game.round.hand, game.round.dealer.ranks[0]
            hits = game.functions.call("should_hit", hand.total, dealer_card, hand.soft)
            lines.append(_("Your should_hit says: {move}", move=MOVES["hit" if hits else "stand"]))
        return lines

    def _repaint(self, advice: list[str], error: str = "") -> None:
        words = self._words
        problem = [tag("strong", _("Something went wrong")), error] if error else []
        self._messages.value = join(
            [
                panel_html.box(problem, "bj-error"),
                panel_html.reasons(words),
                panel_html.notices(words, self.game.seen_events(self._news_start)),
            ]
        )
        self._felt.value = panel_html.felt(words)
        self._deck.value = panel_html.beside(words)
        self._tips.value = panel_html.box(advice)
        news = panel_html.announcement(words, self.game.seen_events(self._announced))
        self._status.say(spoken_only(*problem, *news, *advice))
        self._announced = len(self.game.events)
        moves = self.game.moves()
        for move, button in self._buttons:
            button.disabled = move not in moves
        self._painted = self.state()
        self._restart.disabled = self._painted == self._opening


def _whose_code(game: Game, own: OwnCode) -> Markup:
    playing = game.functions.theirs
    covered = {name: big for name in playing if (big := game.functions.covered_by(name))}
    remarks = dict.fromkeys(own.not_started, _("not started, so a ready-made one is used"))
    remarks |= {name: _("not used by these rules") for name in own.functions if name not in playing}
    for name, big in covered.items():
        remarks[name] = _("plays wherever your {name} calls it", name=big)
    lines = [f"{name}: {remark}" for name, remark in remarks.items()]
    if direct := [name for name in playing if name not in covered]:
        lines.insert(0, join([tag("strong", _("Playing with your code:")), " ", ", ".join(direct)]))
    return panel_html.box(lines)
