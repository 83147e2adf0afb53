"""Cuts code and Markdown into the phrases that are translated, and puts translations in place.

A text in code has one translation, wherever it stands. Code in a paragraph is left in English by
the translator, and its texts are replaced here, so that prose and code cannot disagree.
"""

import ast
import re
from collections.abc import Callable, Collection

# Gives the translation of a phrase in a context ("" for prose), or None.
LookUp = Callable[[str, str], str | None]

CODE, COMMENT, SAMPLE = "code", "comment", "sample output"
# The checks accept these in each language, through the same entries.
TYPED, ANNOUNCED = "typed answer", "announcement"
_CONTEXTS = dict.fromkeys(("y", "n"), TYPED) | dict.fromkeys(
    ("You win", "Dealer wins", "Tie"), ANNOUNCED
)

_TOKEN = re.compile(
    r"""(?P<hashes>\#+\ *)(?P<comment>.*)|(?P<quote>"{3}|'{3}|"|')"""
    r"""(?P<text>(?:\\.|(?!(?P=quote))[\s\S])*)(?P=quote)"""
)
_BLOCK = re.compile(r"^```.*?^```$|^(?:(?!```)[^\n]*\S[^\n]*(?:\n|\Z))+", re.MULTILINE | re.DOTALL)
SPAN = re.compile(r"`([^`\n]+)`")


class Phrases:
    def __init__(self, look_up: LookUp, fixed: Collection[str], code: str = "") -> None:
        """The `fixed` texts stay as they are. `code` is all the code of the notebook."""
        self.look_up, self.fixed = look_up, fixed
        self.missing: list[str] = []
        self._texts = {token["text"] for token in _TOKEN.finditer(code)}
        self._bare_texts = self._texts - set(re.findall(r"\w+", _TOKEN.sub(" ", code)))

    def code(self, source: str) -> str:
        """Translated whole or not at all, because its texts may be compared with each other."""
        known = len(self.missing)
        translated = _TOKEN.sub(self._token, source)
        return translated if len(self.missing) == known else source

    def markdown(self, source: str) -> str:
        return _BLOCK.sub(self._block, source)

    def spans(self, text: str) -> str:
        """Translate only the texts in the code between backticks."""
        return SPAN.sub(self._span, text)

    def _phrase(self, context: str, english: str) -> str:
        translated = self.look_up(context, english)
        if translated is None:
            self.missing.append(english)
        return translated or english

    def _token(self, token: re.Match[str]) -> str:
        if quote := token["quote"]:
            text = re.sub(rf"(?<!\\){quote}", rf"\\{quote}", self._text(token["text"]))
            return f"{quote}{text}{quote}"
        comment = token["comment"]
        if _is_code(comment):
            return token["hashes"] + _TOKEN.sub(self._token, comment)
        if not _has_words(comment) or re.match(r"(?i)(BEGIN|END)\W+SOLUTION|noqa|type:", comment):
            return token[0]
        return token["hashes"] + self._phrase(COMMENT, comment)

    def _text(self, text: str) -> str:
        if text in _CONTEXTS:
            return self._phrase(_CONTEXTS[text], text)
        if text in ("Y", "N"):
            return self._text(text.lower()).upper()
        return self._phrase(CODE, text) if _has_words(text) and text not in self.fixed else text

    def _block(self, found: re.Match[str]) -> str:
        block = found[0].rstrip("\n")
        end = found[0][len(block) :]
        if block.startswith("```"):
            fence, _newline, inner = block.removesuffix("\n```").partition("\n")
            if fence == "```python":
                return f"{fence}\n{self.code(inner)}\n```"
            return f"{fence}\n{self._phrase(SAMPLE, inner)}\n```" if fence == "```text" else block
        if not _has_words(re.sub(r"<[^>]*>", "", SPAN.sub("", block))):
            return found[0]
        known = len(self.missing)
        translated = self._phrase("", block)
        return found[0] if len(self.missing) > known else self.spans(translated) + end

    def _span(self, span: re.Match[str]) -> str:
        """Follows the notebook's code, and asks for no translations of its own."""
        code, known = span[1], len(self.missing)
        if code in (*_CONTEXTS, "Y", "N") or code in self._bare_texts:
            code = self._text(code)
        else:
            code = _TOKEN.sub(self._quoted, code)
        del self.missing[known:]
        return f"`{code}`"

    def _quoted(self, token: re.Match[str]) -> str:
        text = token["text"] or ""
        follows = text in self._texts or text in _CONTEXTS or text in ("Y", "N")
        return self._token(token) if token["quote"] and follows else token[0]


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))


def _is_code(comment: str) -> bool:
    """A line that the student is to switch on, such as `# ask_colour()`."""
    try:
        statements = ast.parse(comment).body
    except SyntaxError:
        return False
    return bool(statements) and bool(re.match(r"[\w.]+(\(| = )|import |from ", comment))
