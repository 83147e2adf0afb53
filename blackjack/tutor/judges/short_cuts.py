"""Refuses an answer that uses a name which its task forbids."""

import dis
from collections.abc import Collection

from blackjack.tutor.inspection import functions_in
from blackjack.tutor.mistake import Mistake, NotYet
from blackjack.tutor.places import Place
from blackjack.tutor.source import all_code
from blackjack.tutor.trial import Trial
from blackjack.tutor.values import is_data

SHORT_CUT = Mistake(
    "takes a short cut", "This task is to be done without `{name}`.", id="short-cut"
)
_USES = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_NAME", "IMPORT_FROM")


def require_unused(trial: Trial, forbidden: Collection[str]) -> None:
    """A variable, attribute or function of the student's own may have such a name."""
    functions, theirs = trial.stand_ins.functions, trial.stand_ins.theirs
    codes = [code for function in functions for code in all_code(function.__code__)]
    steps = [(code, step) for code in codes for step in dis.get_instructions(code)]
    own = {step.argval for _code, step in steps if step.opname == "STORE_ATTR"}
    own |= {function.__name__ for function in functions if "." in function.__qualname__}
    for code, step in steps:
        if step.opname not in _USES:
            continue
        name = step.argval
        if step.opname in _USES[:2] and name in theirs:  # it may be a second name for one of them
            is_own = is_data(theirs[name]) or functions_in(theirs[name])
            name = "" if is_own else getattr(theirs[name], "__name__", name)
        elif step.opname not in _USES[:2] and name in own:
            continue
        if name in forbidden:
            place = Place.of(code, (step.positions and step.positions.lineno) or 0)
            problem = NotYet(SHORT_CUT.about(name=name), place=place, line=place.line)
            problem.needs_cause = False
            raise problem
