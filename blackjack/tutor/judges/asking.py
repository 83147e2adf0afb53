"""Why an answer has asked more often with `input()` than the solution did, or less often."""

from collections.abc import Callable

from blackjack.tutor.mistake import Mistake

Typed = tuple[str, ...]

REFUSED = Mistake(
    "a good answer is refused",
    "{typed} is a good answer, but your function asks again.",
    id="good-answer-refused",
)
SECOND_LOST = Mistake(
    "loses the second answer",
    "It takes {typed} as a first answer, but not after a bad one. Test each new answer as you "
    "did the first.",
    id="second-answer-lost",
)
SPACES = Mistake(
    "spaces are refused",
    "Take the spaces off before you compare: `.strip()` does that.",
    id="spaces-refused",
)
CAPITALS = Mistake(
    "capitals are refused",
    "To Python `'Y'` is not `'y'`. `.lower()` makes them equal.",
    id="capitals-refused",
)
NEVER_ASKS = Mistake("never asks", "Get the answer with `input()`.", id="never-asks")
GIVES_UP = Mistake(
    "gives up asking",
    "There can be any number of bad answers. Ask again after each of them.",
    id="gives-up-asking",
)
BAD_ACCEPTED = Mistake(
    "a bad answer is accepted",
    "{typed} is not an answer to the question: ask again.",
    id="bad-answer-accepted",
)
EMPTY_ACCEPTED = Mistake(
    "accepts an empty answer",
    "An empty answer is no answer. Take care with `in`: the empty text is in every text.",
    id="empty-answer-accepted",
)
TOO_FEW = Mistake("asks too few questions", "", id="too-few-questions")


def why_again(typed: Typed, takes: Callable[[Typed], bool]) -> Mistake:
    """`takes` tries the answer on other replies, and says if it then gives the same result."""
    if len(typed) > 1 and takes(typed[-1:]):
        return SECOND_LOST.about(typed=repr(typed[-1]))
    return why_misread(typed, takes) or REFUSED.about(typed=repr(typed[-1]))


def why_misread(typed: Typed, takes: Callable[[Typed], bool]) -> Mistake | None:
    for mistake, tidy in ((SPACES, str.strip), (CAPITALS, str.lower)):
        if (tidied := tuple(map(tidy, typed))) != typed and takes(tidied):
            return mistake
    return None


def why_early(used: Typed, were_bad: bool) -> Mistake:
    """`were_bad` if the solution is known to pass over these replies."""
    if not used:
        return NEVER_ASKS
    if not were_bad:
        return TOO_FEW
    if len(used) > 1:
        return GIVES_UP
    return BAD_ACCEPTED.about(typed=repr(used[0])) if used[0] else EMPTY_ACCEPTED
