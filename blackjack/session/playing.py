"""`run_game`: a student plays their own game, guarded like a check."""

import sys
from typing import Any

from blackjack.session.checker import NOTHING, require_function
from blackjack.session.console import Console
from blackjack.session.notebook import history_here
from blackjack.session.output_limit import OutputLimit
from blackjack.session.slips import cause_of
from blackjack.tutor.display import COLOURS, framed, paragraphs
from blackjack.tutor.errors import describe
from blackjack.tutor.guard import Guard, Limits, Stopped
from blackjack.tutor.inspection import is_blank
from blackjack.tutor.places import Place, students_steps
from blackjack.tutor.result import NOT_STARTED, NOT_YET
from blackjack.tutor.values import shown, shown_call
from blackjack.views.controls import stop_button
from blackjack.words import Words, _

# All three count from the player's last answer.
LIMITS = Limits(steps=3_000_000)
MOST_LINES = 100
PATIENCE = 0.8

STOP = "stop"  # the word that leaves a game, in every language
LEFT = "left"


class PlayersConsole(Console):
    def __init__(self, guard: Guard) -> None:
        super().__init__(guard, PATIENCE)
        self.output = OutputLimit(MOST_LINES)

    def ask(self, prompt: object = "") -> str:
        self.output.start_again()
        try:
            answer = super().ask(prompt)
        except KeyboardInterrupt:
            self.guard.stop(LEFT)  # or a bare `except:` in the game would ask again
            raise
        # A game that asks "hit or stop?" needs the word itself.
        if answer.strip().lower() == STOP and STOP not in str(prompt).lower():
            raise self.guard.stop(LEFT)
        return answer


def run_game(function: Any = NOTHING, *arguments: Any) -> Any:
    """Play your own game: `run_game(my_game)`. Values for its brackets follow its name.

    It gives what the function returns, or None if the game did not come to its end.
    """
    require_function(function, "run_game")
    name = getattr(function, "__name__", shown(function))
    if is_blank(function):
        _say(_("`{name}` is still empty. Write it and run its cell, then play.", name=name))
        return None
    if history_here():
        # This line is all that is left to read after the page is reloaded in a game.
        leave = _(
            "To leave the game, type {word}, or press {button} at the top.",
            word=STOP,
            button=stop_button(),
        )
        print(leave)
    else:
        print(_("To leave the game, type {word}.", word=STOP))
    try:
        return _play(function, arguments, sys._getframe(1).f_globals)
    except SystemExit:
        pass  # the game's own way to end
    except (Stopped, Exception) as error:
        if isinstance(error, Stopped) and error.reason == LEFT:
            _say(_("You have left the game."))
        else:
            _say(_what_happened(error, shown_call(name, arguments)), NOT_YET)
    return None


def _play(function: Any, arguments: tuple[Any, ...], names: dict[str, Any]) -> Any:
    guard = Guard(LIMITS)
    console = PlayersConsole(guard)
    with console.open(names) as patches:
        console.output.limit_printing(patches)
        patches.replace_exit()
        return guard.run(lambda: function(*arguments))


def _what_happened(error: BaseException, call: str) -> Words:
    history = history_here()
    cause = cause_of(error, history) if history else ""
    if not cause:
        return describe(error, call)
    return f"{type(error).__name__}: {error}\n{Place.at(students_steps(error)[-1])}\n{cause}"


def _say(words: Words, state: str = NOT_STARTED) -> None:
    if history_here() is None:
        print(words)
        return
    from IPython.display import display

    html = framed(COLOURS[state], paragraphs(str(words)))
    display({"text/plain": str(words), "text/html": str(html)}, raw=True)
