"""Compares the names of people."""

import re
import unicodedata
from collections.abc import Iterable


def plain(text: str) -> str:
    """Only letters and digits, without case or accents.

    >>> plain("Novák, Jiří")
    'novakjiri'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def same_name(one: str, other: str) -> bool:
    """Equal but for case, spacing and the way an accent is stored."""
    first, second = (unicodedata.normalize("NFC", name).casefold().split() for name in (one, other))
    return first == second


def spellings(name: str, logins: Iterable[str] = ()) -> set[str]:
    """Ann Lee is also "Lee, Ann", Canvas's "leeann", and her login.

    >>> sorted(spellings("Ann Lee", ["al7"]))
    ['al7', 'annlee', 'leeann']
    """
    words = re.split(r"[\s,]+", name)
    turns = ("".join(words[n:] + words[:n]) for n in range(len(words)))
    return {plain(spelling) for spelling in (*turns, *logins)} - {""}
