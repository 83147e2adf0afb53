"""How an error in a cell is shown: with the cause of a slip, and never with the kit's source."""

import ast
import re
import sys
import traceback
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

from blackjack.session.cell_guard import STOP_BUTTON
from blackjack.session.history import History
from blackjack.session.slips import cause_of, extra_brackets
from blackjack.tutor.errors import describe
from blackjack.tutor.guard import Stopped
from blackjack.tutor.places import Place, students_steps
from blackjack.words import _

SESSION = Path(__file__).parent


def show_error(
    shell: Any, error: BaseException, statement: ast.stmt | None, history: History
) -> None:
    if isinstance(error, SyntaxError):
        shell.showtraceback()
    elif lines := _in_short(error, statement, history):
        # IPython shows what this gives in place of the traceback.
        vars(error)["_render_traceback_"] = lambda: lines
        shell.showtraceback()
    elif _drop_the_kit(error, set()):
        # The kit's own kinds of ValueError are for programs, and mean nothing to a student.
        is_ours = isinstance(error, ValueError) and type(error).__module__.startswith("blackjack.")
        kind = ValueError if is_ours else type(error)
        shell.showtraceback((kind, error, error.__traceback__), tb_offset=0)
    else:
        shell.showtraceback()


def explain_odd_character(error: BaseException | None) -> None:
    """A Chinese keyboard's brackets, or a word processor's quotes, look just like Python's own."""
    if isinstance(error, SyntaxError) and re.search(r"character .*U\+[0-9A-F]{4}", str(error)):
        advice = _(
            "Python cannot read the character in this error. It may come from another keyboard or "
            "from copied text. Delete it, and type it again with an English keyboard."
        )
        print(advice, file=sys.stderr)


def _in_short(error: BaseException, statement: ast.stmt | None, history: History) -> list[str]:
    if interrupted := _interrupted(error, history):
        return interrupted
    if isinstance(error, Stopped):
        limit = _("If a loop is only very long, give it fewer rounds: a browser is slow.")
        return [str(describe(error, _("Your code"))), *[limit] * (error.reason == "loop")]
    if brackets := extra_brackets(statement, history):
        return [str(brackets)]
    said = f"{type(error).__name__}: {error}"
    if cause := cause_of(error, history):
        return [said, str(cause)]
    frames = _frames(error)
    if isinstance(error, ValueError) and frames and _is_in(frames[-1], SESSION):
        return [said]  # a bad argument, and the message says what to type
    return []


def _interrupted(error: BaseException, history: History) -> list[str]:
    """The same words for JupyterLab's stop button and the site's."""
    is_the_sites = isinstance(error, Stopped) and error.reason == STOP_BUTTON
    if not (is_the_sites or isinstance(error, KeyboardInterrupt) and history.is_of_the_course()):
        return []
    place = [str(Place.at(step)) for step in students_steps(error)[-1:] if step.tb_lineno]
    return [_("You have stopped this cell. Nothing is lost."), *place]


def _drop_the_kit(error: BaseException | None, seen: set[int]) -> bool:
    """If the error came through the kit, keep only the student's lines, in its causes too."""
    if error is None or id(error) in seen:
        return False
    seen.add(id(error))
    through_the_kit = any(_is_in(frame, SESSION.parent) for frame in _frames(error))
    if through_the_kit:
        error.__traceback__ = _students_part(error)
    for cause in (error.__cause__, error.__context__):
        _drop_the_kit(cause, seen)
    return through_the_kit


def _students_part(error: BaseException) -> TracebackType | None:
    kept = None
    for each in reversed(students_steps(error)):
        kept = TracebackType(kept, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return kept


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _line in traceback.walk_tb(error.__traceback__)]


def _is_in(frame: FrameType, folder: Path) -> bool:
    return Path(frame.f_code.co_filename).is_relative_to(folder)
