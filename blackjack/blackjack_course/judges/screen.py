"""Reads what a game has printed. The tasks leave the words and the layout free."""

import re
import unicodedata

from blackjack.tutor.values import shown
from blackjack.words import Text, Words

UNREAD_CARDS = Text(
    "The check could not read how this program writes its cards. Play it, to see that they are "
    "the right ones."
)

# English, Czech and Chinese. A Czech name changes its ending, and is often typed without accents.
_NAMES = {
    2: r"two|deuce|dvojk\w+|dva|dve|二|两",
    3: r"three|trojk\w+|tri|三",
    4: r"four|ctyr\w+|四",
    5: r"five|pet(k\w+)?|五",
    6: r"six|sest\w*|六",
    7: r"seven|sedm\w*|七",
    8: r"eight|osm\w*|八",
    9: r"nine|devitk\w+|devet|九",
    10: r"ten|desitk\w+|deset|十",
}
_PATTERNS = {n: re.compile(f"(?<![a-z])({names})(?![a-z])") for n, names in _NAMES.items()}
_DIGITS = re.compile("[0-9]{1,9}")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_ACCENT = re.compile("[\u0300-\u036f]")  # once it is split off its letter


def shows(text: str, number: int) -> bool:
    """Is the number there, in digits or as the name of a card?

    >>> shows("You: 17", 7), shows("the Seven of Hearts", 7), shows("Táhneš čtyřku", 4)
    (False, True, True)
    """
    if number in map(int, _DIGITS.findall(text)):
        return True
    plain = _plain(text)
    is_named = number in _PATTERNS and _PATTERNS[number].search(plain)
    return bool(is_named) or number in map(int, _DIGITS.findall(plain))


def without_numbers(text: str) -> str:
    """What is left when all that `shows` can read is taken out."""
    text = _plain(text)
    for pattern in (*_PATTERNS.values(), _DIGITS):
        text = pattern.sub("", text)
    return "".join(text.split())


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", _COLOUR.sub("", text))
    text = _ACCENT.sub("", text).lower()
    return re.sub(r"([^\x00-\x7f])", r" \1 ", text)  # Chinese leaves no spaces round a word


def printed_words(text: str) -> Words:
    if not text.strip():
        return Text("nothing is printed")
    return Text("{text} is printed", text=shown(text.strip()[-100:]))


def remark(remarks: list[Words], words: Words) -> None:
    """Once, however many games show it."""
    if words not in remarks:
        remarks.append(words)
