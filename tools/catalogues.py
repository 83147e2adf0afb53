"""Brings the catalogues in blackjack/locale up to date with the English, and says what is left.

python start.py catalogues       every language
python start.py catalogues de    that one, which is begun if it is new
"""

import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator

import polib
from babel.messages.plurals import get_plural

from blackjack.classroom.handout.phrases import CODE, COMMENT, SPAN, TYPED, Phrases
from blackjack.course.settings import placeholders
from blackjack.words import CATALOGUES, ENGLISH, languages, read_catalogue
from tools.messages import Key, english_entries, key_of


def updated(code: str) -> polib.POFile:
    """Every English entry in its order, with the translation that the catalogue has for it."""
    path = CATALOGUES / f"{code}.po"
    old = read_catalogue(path) if path.exists() else polib.POFile()
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = old.metadata or {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(code).plural_forms,
    }
    english = english_entries()
    known = {key_of(entry): entry for entry in old if entry.msgstr or entry.translated()}
    known |= {key_of(entry): entry for entry in old if any(entry.msgstr_plural.values())}
    unused = {key: known[key] for key in known if key not in english}
    for key, entry in english.items():
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(plural_count(new)), "")
        if former := known.get(key) or _nearest(key, unused):
            entry.msgstr, entry.msgstr_plural = former.msgstr, former.msgstr_plural
            entry.tcomment = former.tcomment
            if former.fuzzy or key not in known:  # the English has changed: it is not shown
                entry.flags, entry.previous_msgid = ["fuzzy"], former.previous_msgid or former.msgid
        new.append(entry)
    return new


def _nearest(key: Key, unused: dict[Key, polib.POEntry]) -> polib.POEntry | None:
    alike = {other[1]: unused[other] for other in unused if bool(other[2]) == bool(key[2])}
    close = difflib.get_close_matches(key[1], alike, n=1, cutoff=0.7)
    return alike[close[0]] if close else None


def plural_count(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """What a translation has changed that it must keep."""
    known = {key_of(entry)[:2]: entry.msgstr for entry in catalogue.translated_entries()}
    phrases = Phrases(lambda *key: known.get(key), ())
    offer = "/".join(known.get((TYPED, answer), answer) for answer in "yn")
    for entry in catalogue.translated_entries():
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        found = [fault for form in forms for fault in _differences(entry, form, phrases)]
        if entry.msgid_plural and len(forms) != plural_count(catalogue):
            found.append("number of plural forms")
        if entry.msgctxt == CODE and "y/n" in entry.msgid and offer not in entry.msgstr:
            found.append(f"answers, which must be {offer}")
        if found:
            yield f"{', '.join(dict.fromkeys(found))}: {entry.msgid!r}"


def _differences(entry: polib.POEntry, text: str, phrases: Phrases) -> Iterator[str]:
    english = entry.msgid_plural or entry.msgid
    # One form may spell its number out: "a card".
    optional = {"{count}"} if entry.msgid_plural else set()
    if placeholders(text) | optional != placeholders(english) | optional:
        yield "placeholders"
    # A message is shown as it is translated, so there `y` may be the language's own answer.
    if set(SPAN.findall(phrases.spans(text))) != set(SPAN.findall(phrases.spans(english))):
        yield "code"
    for name, pattern in _KEPT.items():
        if Counter(re.findall(pattern, text)) != Counter(re.findall(pattern, english)):
            yield name
    if entry.msgctxt in (CODE, COMMENT) and text.count("\n") != english.count("\n"):
        yield "line breaks"
    if entry.msgctxt == CODE and re.findall(r"\\.?", text) != re.findall(r"\\.?", english):
        yield "backslashes"


_KEPT = {
    "links": r"\]\(([^)]*)\)",
    "HTML": r"</?[a-z]+[^<>]*>",
    "heading marks": r"(?m)^#+ ",
    "table cells": r"\|",
}


def main(codes: list[str]) -> int:
    CATALOGUES.mkdir(exist_ok=True)
    unfinished = 0
    for code in codes or [each for each in languages() if each != ENGLISH]:
        catalogue = updated(code)
        (CATALOGUES / f"{code}.po").write_text(str(catalogue), encoding="utf-8", newline="\n")
        missing, fuzzy = catalogue.untranslated_entries(), catalogue.fuzzy_entries()
        found = list(faults(catalogue))
        print(f"{code}: {len(catalogue)} entries, {len(missing)} missing, {len(fuzzy)} fuzzy")
        for fault in found:
            print(f"  differs in its {fault}")
        unfinished += len(missing) + len(fuzzy) + len(found)
    return int(unfinished > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
