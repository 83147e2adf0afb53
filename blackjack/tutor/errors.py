"""Explains an exception or a stopped call at the student's own line, without the kit's frames."""

import re
import traceback

from blackjack.tutor.guard import Place, Stopped, is_students

# What a stop means: (name of the mistake, what happened, what to think about).
STOPS = {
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
    (
        r"IndexError",
        "The index is outside the list. A list of 12 items has the indexes 0 to 11.",
    ),
    (r"KeyError: (.*)", "The dictionary has no key {0}."),
    (r"TypeError: .*NoneType", "A value is None here. A function without `return` gives None."),
    (
        r"TypeError: .*'(?:function|method|builtin_function_or_method)'|ValueError: <function",
        "A function is used as if it were a value. Call it, with brackets: name().",
    ),
    (r"TypeError: .*not callable", "The name before the brackets is not a function here."),
    (r"TypeError: .*(?:positional|keyword) argument", "The call and the `def` line disagree."),
    (
        r"TypeError: .*(?:'str'|\bstr\b)",
        "Text and numbers do not mix. input() always gives text, int() turns text into a "
        "number, and str() turns a number into text.",
    ),
    (
        r"ValueError: invalid literal for int",
        "int() fails on text that is no number. Compare the text first, and convert it after.",
    ),
    (r"AttributeError: .*attribute '(\w+)'", "Check the spelling of `{0}`, and where it is set."),
    (r"SystemExit", "exit() ends the whole program. Use `return` to leave a function."),
    (r"MemoryError", "The computer ran out of memory. Look for something that keeps growing."),
]


def explain(error: BaseException, call: str) -> tuple[str, str]:
    """The name of the mistake, and a few lines about what `call` did."""
    if isinstance(error, Stopped):
        name, happened, advice = STOPS[error.reason]
        where = f" at {error.place}" if error.place else "."
        return name, f"{call} {happened}{where}\n{advice}"
    said = f"{type(error).__name__}: {_message(error)}".removesuffix(": ")
    place = _last_own_line(error)
    where = f" at {place}" if place else "."
    lines = [f"{call} stopped with an error{where}", said]
    for pattern, advice in ADVICE:
        if found := re.match(pattern, said):
            lines.append(advice.format(*found.groups()))
            break
    return f"error: {type(error).__name__}", "\n".join(lines)


def _message(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:300]


def _last_own_line(error: BaseException) -> Place | None:
    places = [
        Place.of(frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_students(frame.f_code.co_filename)
    ]
    return places[-1] if places else None
