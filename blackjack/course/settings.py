"""Reads course.toml and checks a course's catalogues. A wrong key or value is named."""

import difflib
import math
import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from blackjack.course.material import read_text
from blackjack.words import ENGLISH, _, read_catalogue, require_language

KEYS = ("title", "language", "leave_out", "points", "grades")


def read_settings(path: Path, tasks: Collection[str]) -> dict[str, Any]:
    """The file's keys, as the fields of a `Course`."""
    text = read_text(path)
    try:
        return _fields(tomllib.loads(text), tasks)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def require_sound_corrections(folder: Path) -> None:
    """A placeholder that the kit does not fill would stop a student's check."""
    for path in folder.glob("*.po"):
        for entry in read_catalogue(path).translated_entries():
            known = placeholders(entry.msgid + entry.msgid_plural)
            for text in entry.msgstr_plural.values() or [entry.msgstr]:
                if known and not placeholders(text) <= known:
                    raise ValueError(
                        _(
                            "{file}: keep the names in curly brackets as they are in: {english}",
                            file=path,
                            english=entry.msgid,
                        )
                    )


def placeholders(text: str) -> set[str]:
    """Each {name}, and any brace that is left over."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


def require_known(name: str, known: Collection[str]) -> None:
    if name in known:
        return
    if close := difflib.get_close_matches(name.lower(), known, n=1):
        raise ValueError(_("{name} is not known. Did you mean {other}?", name=name, other=close[0]))
    raise ValueError(
        _("{name} is not known. Choose from: {choices}.", name=name, choices=", ".join(known))
    )


def _fields(given: dict[str, Any], tasks: Collection[str]) -> dict[str, Any]:
    for key in given:
        if key in tasks:
            raise ValueError(_("The points of {name} belong below the line [points].", name=key))
        require_known(key, KEYS)
    title, left_out = given.get("title", ""), given.get("leave_out", [])
    _require(isinstance(title, str), "title", title, 'title = "Python in year 10"')
    is_names = isinstance(left_out, list) and all(isinstance(name, str) for name in left_out)
    _require(is_names, "leave_out", left_out, 'leave_out = ["should_hit"]')
    points = _numbers(given, "points", math.inf, "3")
    for name in (*left_out, *points):
        require_known(name, tasks)
    scale = _numbers(given, "grades", 100, "90")
    for grade, percent in scale.items():
        if list(scale.values()).count(percent) > 1:
            raise ValueError(
                _("The grade {grade} starts at the same percentage as another.", grade=grade)
            )
    return {
        "title": title,
        "language": require_language(given.get("language", ENGLISH)),
        "left_out": frozenset(left_out),
        "points": points,
        "scale": scale,
    }


def _numbers(given: dict[str, Any], table: str, most: float, example: str) -> dict[str, float]:
    numbers = given.get(table, {})
    _require(isinstance(numbers, dict), table, numbers, f"[{table}]")
    for key, value in numbers.items():
        if key in KEYS:
            raise ValueError(_("Move {key} up, above the first line in [brackets].", key=key))
        fits = type(value) in (int, float) and math.isfinite(value) and 0 <= value <= most
        _require(fits, key, value, f"{key} = {example}")
    return dict(numbers)


def _require(fits: bool, key: str, value: object, example: str) -> None:
    if not fits:
        raise ValueError(
            _(
                "{key} cannot be {value}. Write it like this: {example}",
                key=key,
                value=repr(value),
                example=example,
            )
        )
