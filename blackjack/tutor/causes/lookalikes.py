"""Characters that look alike, but are different to Python."""

import unicodedata

from blackjack.tutor.mistake import Mistake

# Cyrillic and Greek letters that pass for Latin ones, hollow suits, and digits among letters.
_TWINS = str.maketrans(
    "аеорсухіјѕАВЕКМНОРСТХοΑΒΕΚΜΝΟΡΤΥ♤♡♢♧❤01I", "aeopcyxijsABEKMHOPCTXoABEKMNOPTY♠♥♦♣♥Oll"
)

LOOKALIKE = Mistake(
    "characters that look alike",
    "`{theirs}` looks like `{other}`, but Python sees a different character in it: {code}. "
    "Type it again with an English keyboard.",
    id="lookalike",
)


def as_it_looks(text: str) -> str:
    visible = (c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    return unicodedata.normalize("NFKC", "".join(visible)).translate(_TWINS)


def lookalike(theirs: object, other: object) -> Mistake | None:
    """Are these two texts different, although they look the same?

    >>> lookalike("ti\u0435", "tie").values["code"]
    'CYRILLIC SMALL LETTER IE'
    """
    if not (isinstance(theirs, str) and isinstance(other, str)):
        return None
    if theirs == other or as_it_looks(theirs) != as_it_looks(other):
        return None
    odd = next((a for a, b in zip(theirs, other + "\0", strict=False) if a != b), theirs[-1:])
    return LOOKALIKE.about(
        theirs=theirs, other=other, code=unicodedata.name(odd or " ", ascii(odd))
    )
