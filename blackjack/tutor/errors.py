"""Explains an exception or a stopped call at the student's own line, without the kit's frames."""

import re
import traceback
from types import FrameType

from blackjack.tutor.guard import Stopped
from blackjack.tutor.places import Place, is_students

# What a stop means: (name of the mistake, what happened, what to think about).
STOPS = {
    "debugger": ("the debugger is still in", "starts the debugger", "Delete that line."),
    "loop": (
        "endless loop",
        "never finished, so it was stopped",
        "A loop only ends if something inside it changes what its condition tests.",
    ),
    "recursion": (
        "endless recursion",
        "kept calling itself, so it was stopped",
        "A function that calls itself needs a case in which it does not.",
    ),
    "memory": (
        "eats memory",
        "was filling the computer's memory, so it was stopped",
        "Look for a list or a string that grows in a loop that never ends.",
    ),
    "input": (
        "asks when it should not",
        "called input()",
        "This function asks nothing. What it needs comes in through its parameters.",
    ),
    "copied": (
        "uses the kit's answer",
        "calls the kit's own function for this task",
        "The task is to write this one yourself.",
    ),
    "ready-made": (
        "uses a ready-made shuffle",
        "lets the random module do the shuffling",
        "The task is to write the swaps yourself, with random.randint.",
    ),
}

# For a common error: a pattern in Python's own words, and the same in a beginner's.
ADVICE = [
    (r"NotImplementedError", "This line marks a gap in the sheet. Replace it with your code."),
    (r"NameError: name '(random|time|math)'", "Run the cell with `import {0}` first."),
    (r"NameError: name '(?:true|false)'", "`True` and `False` start with a capital letter."),
    (r"NameError: name 'self'", "A method needs `self` as its first parameter."),
    (
        r"NameError: name '(\w+)'",
        "Python does not know `{0}`. Check its spelling, and run the cell that makes it. "
        "If you mean the text, put it in quotes.",
    ),
    (
        r"UnboundLocalError: .*'(\w+)'",
        "`{0}` is used before this function has given it a value. Did you give a variable the "
        "same name as a function, or forget to set it before the loop?",
    ),
    (r"IndexError", "The index is outside the list. The last index is the list's length minus 1."),
    (r"KeyError: (.*)", "The dictionary has no key {0}."),
    (r"(?:Type|Attribute)Error: .*NoneType", "A value is None: something returned nothing."),
    (r"ValueError: None is not", "Something returned nothing. Is a `return` missing?"),
    (
        r"(?:Type|Attribute)Error: .*'(?:function|method|builtin_function_or_method)'"
        r"|ValueError: <function",
        "A function is used as if it were a value. To run it, put brackets after its name.",
    ),
    (r"TypeError: 'list' object is not callable", "An index goes in square brackets: `deck[0]`."),
    (r"TypeError: .*not callable", "The name before the brackets is not a function here."),
    (
        r"TypeError: \w+\.\w+\(\) takes \d+ positional",
        "A method gets the object itself too, so its `def` line needs `self` first.",
    ),
    (r"TypeError: .*(?:positional|keyword) argument", "The call and the `def` line disagree."),
    (r"TypeError: 'int' object is not iterable", "To repeat n times, loop over `range(n)`."),
    (r"TypeError: .*assign an iterable", "`deck[:] = ...` needs a whole list on its right side."),
    (
        r"TypeError: .*(?:'list' and 'int'|'int' and 'list')",
        "A whole list is used like a number. Pick one item, or add the items up.",
    ),
    (r"TypeError: .*\bSuit\b", "A suit is not text. Its sign is its `.value`."),
    (r"(?:Type|Value)Error: .*\bCard\b(?! \d)", "A number is needed here: the card's `.rank`."),
    (
        r"TypeError: .*\bstr\b",
        "Text and numbers do not mix. `int()` turns text into a number, and `str()` turns a "
        "number into text. `input()` always gives text.",
    ),
    (
        r"ValueError: invalid literal for int",
        "`int()` fails on text that is no number. Check the text first, and convert it after.",
    ),
    (
        r"ValueError: list.remove",
        "`remove` searches for an item. The deck holds counts, so lower one of those.",
    ),
    (r"AttributeError: .*attribute '(\w+)'", "Check the spelling of `{0}`, and where it is set."),
    (r"SystemExit", "`exit()` ends the whole program. Use `return` to leave a function."),
    (r"MemoryError", "The computer ran out of memory. Look for something that keeps growing."),
]


def explain(error: BaseException, call: str) -> tuple[str, str]:
    """The name of the mistake, and a few lines about what `call` did."""
    if isinstance(error, Stopped):
        name, happened, advice = STOPS[error.reason]
        where = f". {error.place}" if error.place else "."
        return name, f"{call} {happened}{where}\n{advice}"
    said = f"{type(error).__name__}: {_message(error)}".removesuffix(": ")
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_students(frame.f_code.co_filename)
    ]
    where = f". {Place.of(own[-1][0].f_code, own[-1][1])}" if own else "."
    advice = (own and _forgotten_self(error, own[-1][0])) or _advice(said)
    lines = [f"{call} stopped with an error{where}", said, advice]
    return f"error: {type(error).__name__}", "\n".join(filter(None, lines))


def _advice(said: str) -> str:
    matches = ((re.match(pattern, said), advice) for pattern, advice in ADVICE)
    return next((advice.format(*found.groups()) for found, advice in matches if found), "")


def _forgotten_self(error: BaseException, frame: FrameType) -> str:
    name = error.name if isinstance(error, NameError) else None
    if name and "self" in frame.f_locals and name in object.__dir__(frame.f_locals["self"]):
        return f"`{name}` belongs to the object, so write `self.{name}`."
    return ""


def _message(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:300]
