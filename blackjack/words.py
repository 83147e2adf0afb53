"""Every sentence that a student or a teacher reads goes through here, to one gettext catalogue.

`_` gives the words at once. `Text` keeps the English and its values, and is translated when it is
shown: use it for a constant, and for anything that is stored.
"""

import gettext
import io
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polib import POFile

CATALOGUES = Path(__file__).parent / "locale"
ENGLISH = "en"
_UNTRANSLATED = gettext.NullTranslations()

_chosen = ENGLISH
_corrections: dict[Path, int] = {}  # each with the time of its last change
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def languages() -> list[str]:
    return sorted({ENGLISH, *(path.stem for path in (*CATALOGUES.glob("*.po"), *_corrections))})


def use_corrections(folder: Path) -> None:
    """The entries of a course's own catalogues, in this folder, take the place of the kit's."""
    global _corrections
    found = {path: path.stat().st_mtime_ns for path in folder.glob("*.po")}
    if found != _corrections:
        _corrections = found
        entries.cache_clear()
        _compiled.cache_clear()


def language() -> str:
    return _for_now.get() or _chosen


def set_language(code: str) -> None:
    """Speak this language from now on: `set_language("cs")`."""
    global _chosen
    _chosen = require_language(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak another language for one panel or one page. Other threads do not notice."""
    before = _for_now.set(require_language(code))
    try:
        yield
    finally:
        _for_now.reset(before)


def require_language(code: str) -> str:
    if code not in languages():
        raise ValueError(
            _(
                "{code} is not a language of the kit. Choose from: {choices}.",
                code=repr(code),
                choices=", ".join(languages()),
            )
        )
    return code


def catalogue(code: str) -> gettext.NullTranslations:
    return _UNTRANSLATED if code == ENGLISH else _compiled(code)


@cache
def _compiled(code: str) -> gettext.NullTranslations:
    return gettext.GNUTranslations(io.BytesIO(entries(code).to_binary()))


@cache
def entries(code: str) -> "POFile":
    """Read from the .po files themselves, so that a corrected sentence needs no compiling."""
    import polib

    whole = polib.POFile()
    found: dict[tuple[str | None, str], polib.POEntry] = {}
    for path in (CATALOGUES / f"{code}.po", *_corrections):
        if path.stem == code and path.is_file():
            file = read_catalogue(path)
            whole.metadata = file.metadata | whole.metadata
            for entry in file.translated_entries():
                key = (entry.msgctxt, entry.msgid)
                entry.occurrences = found.get(key, entry).occurrences
                found[key] = entry
    whole.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    whole.extend(found.values())
    return whole


def read_catalogue(path: Path) -> "POFile":
    import polib

    try:
        return polib.pofile(path.read_text(encoding="utf-8-sig"), encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise ValueError(f"{path}: {error}") from None  # not translated: that needs this file


def _(message: str, /, **values: object) -> str:
    """A whole sentence with named placeholders. Without values, braces are plain text.

    >>> _("Round {number}", number=2)
    'Round 2'
    """
    words = catalogue(language()).gettext(message) if message else ""
    return _fill(words, **values) if values else words


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    """A sentence whose form depends on `{count}`.

    >>> _n("{count} card", "{count} cards", 3)
    '3 cards'
    """
    return _fill(catalogue(language()).ngettext(one, many, count), count=count, **values)


def _p(context: str, message: str, /, **values: object) -> str:
    """For a short word that means different things in different places."""
    return _fill(catalogue(language()).pgettext(context, message), **values)


def format_number(number: float, form: str = "") -> str:
    """Like `format`, as the language writes numbers. A sentence's placeholders do so themselves.

    >>> with speaking("cs"):
    ...     format_number(-2.5, "+.2f"), _("{points:g}", points=0.5)
    ('-2,50', '0,5')
    """
    marks = {".": _p("decimal mark", "."), ",": _p("mark between thousands", ",")}
    digits = format(number, form).translate(str.maketrans(marks))
    return _p("per cent", "{number}%", number=digits[:-1]) if form.endswith("%") else digits


class _NumberFormatter(string.Formatter):
    def format_field(self, value: Any, form: str) -> str:
        return format_number(value, form) if isinstance(value, int | float) else format(value, form)


_fill = _NumberFormatter().format


class Text:
    """`_`, put off until `str()` asks. A value is text, a number or another `Text`."""

    def __init__(self, message: str, /, **values: "Words | float") -> None:
        self.parts: tuple[Any, ...] = (message,)
        self.values = values

    def __str__(self) -> str:
        return _(*self.parts, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and to_data(self) == to_data(other)

    def __hash__(self) -> int:
        return hash(self.parts)


class Plural(Text):
    """`_n`, put off until `str()` asks."""

    def __init__(self, one: str, many: str, count: int, /, **values: "Words | float") -> None:
        self.parts = (one, many, count)
        self.values = values

    def __str__(self) -> str:
        return _n(*self.parts, **self.values)


class Lines(Text):
    """Several sentences, each on a line of its own. Empty ones are left out."""

    def __init__(self, *lines: "Words") -> None:
        self.parts = tuple(line for line in lines if line)
        self.values = {}

    def __str__(self) -> str:
        return "\n".join(map(str, self.parts))

    def __bool__(self) -> bool:
        return bool(self.parts)


# A plain string is shown as it is: a name, a line of code, a value.
Words = Text | str


def to_data(words: Words | float) -> Any:
    """Words as JSON can keep them, still untranslated."""
    if not isinstance(words, Text):
        return words
    if isinstance(words, Lines):
        return {"lines": [to_data(line) for line in words.parts]}
    return {"text": list(words.parts), "values": {k: to_data(v) for k, v in words.values.items()}}


def from_data(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if "lines" in data:
        return Lines(*map(from_data, data["lines"]))
    kind = Text if len(data["text"]) == 1 else Plural
    return kind(*data["text"], **{k: from_data(v) for k, v in data["values"].items()})
