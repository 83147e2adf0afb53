"""Takes out of an answer whatever could tell whose it is.

A list of what to hide would miss a nickname. So only what the course itself has written is kept.
"""

import builtins
import itertools
import keyword
import math
import random
import re
import string
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from blackjack.cells import Cell
from blackjack.classroom.collecting.identity import plain
from blackjack.tutor.result import Failure
from blackjack.words import Lines, Text, from_data, to_data

HIDDEN = "…"

_PYTHONS = {
    *keyword.kwlist,
    *keyword.softkwlist,
    *(name for each in (builtins, str, list, dict, set, random, math) for name in dir(each)),
    *("self", "end", "sep", "key"),
}
# Python's own errors stay readable.
_IN_ERRORS = """a an and argument arguments assignment associated attribute base be before between
by callable can cannot concatenate defined depth division empty enough exceeded expected for from
function given got has index indices instances integer integers interpreted invalid is iterable
literal local access many maximum method missing must name no nonetype not object of only operand or
out positional range recursion referenced required s slices string subscriptable supported takes the
to too type unpack unsupported value values variable was were where with zero""".split()  # noqa: SIM905
# A listing may cut a text short, so its closing quotes are not relied on.
_IN_CODE = re.compile(
    r"""(?P<comment>[ \t]*\#.*)
    |(?P<prefix>\b[rbfu]{1,2})?(?:(?P<long>\"{3}|'{3})(?P<lines>(?s:.*?))(?:(?P=long)|\Z)
                               |(?P<quote>["'])(?P<text>(?:\\.|.)*?)(?:(?P=quote)|$))
    |(?P<word>\w+)|(?P<sign>[^\x00-\x7f])""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_IN_EVIDENCE = re.compile(
    r"""(?P<comment>\ \ ?\#.*)
    |(?<!\w)(?P<prefix>f)?(?P<quote>["'])(?P<text>(?:\\.|[^\\\n])*?)(?P=quote)
    |(?P<word>\w+)|(?P<sign>[^\x00-\x7f…])""",
    re.VERBOSE,
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")  # of dealerTotal too


def _words_in(text: str) -> tuple[str, ...]:
    return tuple(map(plain, _WORD.findall(text)))


def _wording(text: str) -> tuple[str, ...]:
    """A text is still the course's when a total has been put into it."""
    return tuple(word for word in _words_in(text) if not re.fullmatch(r"\d{1,3}", word))


def _texts_in(code: str) -> list[str]:
    texts = (found["text"] for found in _IN_CODE.finditer(code) if found["text"])
    return [line for text in texts for line in text.split(r"\n")]


class Vocabulary:
    """The words and the texts of a course's notebooks, less the names of its students."""

    def __init__(self, cells: list[Cell], students: Iterable[str]) -> None:
        code = "\n".join(cell.source for cell in cells if cell.is_code)
        # The code of the course may need a word that is a name too, such as "king".
        needed = set(_words_in(_IN_CODE.sub(lambda found: found["word"] or " ", code)))
        self.names = {word for name in students for word in _words_in(name) if len(word) > 1}
        self.names -= needed
        self.words = {word for cell in cells for word in _words_in(cell.source)} - self.names
        self.texts = set(map(_wording, _texts_in(code)))
        self.signs = {sign for cell in cells for sign in re.findall(r"[^\w\0-~]", cell.source)}


def anonymous(failure: Failure, vocabulary: Vocabulary) -> Failure:
    """Without comments and the student's own texts, and with letters for their own names."""
    disguise = _Disguise(failure, vocabulary)
    changed = {
        field.name: disguise.of(getattr(failure, field.name))
        for field in fields(failure)
        if field.name not in ("mistake", "stages", "only_for")
    }
    sources = disguise.code.split("\n")
    code = [replace(line, source=s) for line, s in zip(changed["code"], sources, strict=False)]
    changed["code"] = tuple(line for line in code if line.source.strip())
    return replace(failure, **changed)


class _Disguise:
    def __init__(self, failure: Failure, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        source = "\n".join(line.source for line in failure.code)
        asked = f"{failure.call} {failure.expected}"  # by the check, so not the student's
        self._texts = vocabulary.texts | set(map(_wording, _texts_in(asked)))
        self._words = vocabulary.words | set(_words_in(" ".join(_texts_in(asked))))
        self._words -= vocabulary.names
        used = set(re.findall(r"\w+", source))
        letters = (f"{a}{n or ''}" for n in itertools.count() for a in string.ascii_lowercase)
        self._letters = (letter for letter in letters if letter not in used)
        self._renamed: dict[str, str] = {}
        self._hidden: set[str] = set()  # the texts, which the evidence may show without quotes
        self.code = _IN_CODE.sub(self._in_code, source)

    def of(self, value: Any) -> Any:
        """The sentences of a `Text` are the kit's. Only the values in them may be the student's."""
        if isinstance(value, Lines):
            return Lines(*map(self.of, value.parts))
        if isinstance(value, Text):
            values = {name: to_data(self.of(each)) for name, each in value.values.items()}
            return from_data(to_data(value) | {"values": values})
        if isinstance(value, tuple):
            return tuple(map(self.of, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{name: self.of(each) for name, each in vars(value).items()})
        if not isinstance(value, str):
            return value
        for text in sorted(self._hidden, key=len, reverse=True):
            value = value.replace(text, HIDDEN)
        return re.sub(f"{HIDDEN}( ?{HIDDEN})+", HIDDEN, _IN_EVIDENCE.sub(self._in_evidence, value))

    def _in_code(self, found: re.Match[str]) -> str:
        if found["long"]:
            is_docstring = not found.string[: found.start()].rpartition("\n")[2].strip()
            return ("" if is_docstring else f'"{HIDDEN}"') + "\n" * found["lines"].count("\n")
        word = found["word"]
        if word and not self._is_known(word) and word not in self._renamed:
            self._renamed[word] = HIDDEN if word[0].isdigit() else next(self._letters)
        return self._in_evidence(found)

    def _in_evidence(self, found: re.Match[str]) -> str:
        if word := found["word"]:
            # A number in the student's code has been renamed, and a login is among the names.
            is_number = word.isdigit() and (len(word) < 5 or word not in self._vocabulary.names)
            is_known = is_number or word.lower() in _IN_ERRORS or self._is_known(word)
            return self._renamed.get(word, word if is_known else HIDDEN)
        if quote := found["quote"]:
            text = found["text"]
            if "f" not in (found["prefix"] or "").lower():
                return f"{found['prefix'] or ''}{quote}{self._text(text)}{quote}"
            pieces = re.split(r"(\{[^{}]*\})", text)
            pieces[::2] = map(self._text, pieces[::2])
            pieces[1::2] = (_IN_CODE.sub(self._in_code, piece) for piece in pieces[1::2])
            return f"f{quote}{''.join(pieces)}{quote}"
        if sign := found["sign"]:
            return sign if sign in self._vocabulary.signs else HIDDEN
        return ""

    def _is_known(self, word: str) -> bool:
        parts = _words_in(word)
        are_initials = sum(len(part) == 1 and part.isalpha() for part in parts) > 1
        short = {p for p in parts if p.isascii() and len(p) < (5 if p.isdigit() else 2)}
        return word in _PYTHONS or (not are_initials and set(parts) - short <= self._words)

    def _text(self, text: str) -> str:
        if text in self._renamed:  # an error quotes a name
            return self._renamed[text]
        if r"\n" in text:
            return r"\n".join(map(self._text, text.split(r"\n")))
        words, signs = _wording(text), re.findall(r"[^\w ]", text)
        unusual = {sign for sign in signs if not sign.isascii()} - {*"，。：！？"}
        is_plain = len(signs) <= 6 and unusual <= self._vocabulary.signs  # and no picture
        is_taught = words in self._texts or (len(words) <= 1 and self._is_known(text))
        is_pythons = text in _PYTHONS or text == "NoneType"
        if is_pythons or (is_plain and is_taught and self._vocabulary.names.isdisjoint(words)):
            return text
        self._hidden |= {text.strip()} if len(words) > 1 else set()
        return HIDDEN
