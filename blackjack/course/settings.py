"""Reads course.toml and checks a course's catalogues. A wrong key or value is named."""

import difflib
import math
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from blackjack.course.by_hand import HandItem
from blackjack.course.material import read_text
from blackjack.words import ENGLISH, _, read_catalogue, require_language

KEYS = ("title", "language", "leave_out", "line_puzzles", "sandbox", "points", "grades", "by_hand")
_ITEM_KEYS = ("sheet", "task", "points")
_ITEM_EXAMPLE = "{ sheet = 1, points = 2 }"


def read_settings(path: Path, tasks: Collection[str]) -> dict[str, Any]:
    """The file's keys, as the fields of a `Course`."""
    text = read_text(path)
    try:
        return _fields(_parsed(text), tasks)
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


def doubts_about_scale(scale: Mapping[str, float]) -> Iterator[str]:
    """Such a scale still works, but it is hardly what the teacher meant."""
    percents = list(scale.values())
    if percents and min(percents) > 0:
        yield _(
            "course.toml gives no grade below {percent:g} %. Add the lowest grade under [grades], "
            'such as "F" = 0.',
            percent=min(percents),
        )
    if 0 < max(percents, default=0) < (50 if len(percents) > 2 else 20):  # 40 may be a pass
        yield _(
            "In course.toml the best grade starts at {percent:g} %. Is that meant? [grades] takes "
            "percentages, such as 90, and neither points nor fractions.",
            percent=max(percents),
        )
    if percents not in (sorted(percents), sorted(percents, reverse=True)):
        yield _(
            "In course.toml the grades are out of order. From the best down they are: {grades}. "
            "Is that meant?",
            grades=", ".join(sorted(scale, key=scale.__getitem__, reverse=True)),
        )


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))  # none at the end of the file
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line = lines[number - 1].strip()
        mended = _mended(line)
        if mended and _is_toml("\n".join([*lines[: number - 1], mended])):
            advice = _("Write it like this: {example}", example=mended)
        else:
            advice = str(error)
        problem = _("Cannot read line {number}: {line}", number=number, line=line)
        raise ValueError(f"{problem}\n{advice}") from None


def _mended(line: str) -> str:
    """A line as people type it, as TOML wants it.

    >>> _mended("A+ = 97,5 %"), _mended("title: „Year 10“")
    ('"A+" = 97.5', 'title = "Year 10"')
    """
    line = re.sub("[“”„]", '"', unicodedata.normalize("NFKC", line))
    parts = re.fullmatch(r"(.+?)\s*[=:]\s*([^#]+?)\s*(#.*)?", line)
    if not parts:
        return ""
    key, value = parts[1].strip('"'), re.sub(r"(?<=\d),(?=\d)", ".", parts[2]).rstrip(" %")
    if not re.fullmatch(r"[\w-]+", key, re.ASCII):
        key = f'"{key}"'
    return f"{key} = {value}" if _is_toml(f"{key} = {value}") else f'{key} = "{parts[2]}"'


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _fields(given: dict[str, Any], tasks: Collection[str]) -> dict[str, Any]:
    for key in given.keys() - KEYS:
        _require_no_task(key, tasks)
        require_known(key, KEYS)
    title, left_out = given.get("title", ""), given.get("leave_out", [])
    _require(isinstance(title, str), "title", title, 'title = "Python in year 10"')
    is_names = isinstance(left_out, list) and all(isinstance(name, str) for name in left_out)
    _require(is_names, "leave_out", left_out, 'leave_out = ["should_hit"]')
    puzzles = given.get("line_puzzles", True)
    _require(isinstance(puzzles, bool), "line_puzzles", puzzles, "line_puzzles = false")
    sandbox = given.get("sandbox", False)
    _require(isinstance(sandbox, bool), "sandbox", sandbox, "sandbox = true")
    points = _table(given, "points", tasks)
    for name, value in points.items():
        _require(_is_number(value), name, value, f"{name} = 3")
    for name in (*left_out, *points):
        require_known(name, tasks)
    items = _table(given, "by_hand", tasks)
    return {
        "title": title,
        "language": require_language(given.get("language", ENGLISH)),
        "left_out": frozenset(left_out),
        "line_puzzles": puzzles,
        "sandbox": sandbox,
        "points": points,
        "scale": _scale(_table(given, "grades", tasks), tasks),
        "by_hand": {" ".join(name.split()): _item(name, items[name], tasks) for name in items},
    }


def _table(given: dict[str, Any], name: str, tasks: Collection[str]) -> dict[str, Any]:
    table = given.get(name, {})
    _require(isinstance(table, dict), name, table, f"[{name}]")
    for key, value in table.items():
        if key in KEYS and not (key in tasks and _is_number(value)):
            raise ValueError(_("Move {key} up, above the first line in [brackets].", key=key))
    return dict(table)


def _scale(table: dict[str, Any], tasks: Collection[str]) -> dict[str, float]:
    scale: dict[str, Any] = {}
    for grade, value in table.items():
        if isinstance(value, dict) and all(map(str.isdigit, value)):
            # TOML reads the line `1.3 = 90` as a table called 1.
            scale |= {f"{grade}.{tenths}": percent for tenths, percent in value.items()}
        else:
            scale[grade] = value
    for grade, percent in scale.items():
        _require_no_task(grade, tasks)
        _require(_is_number(percent) and percent <= 100, grade, percent, '"A" = 90')
        if list(scale.values()).count(percent) > 1:
            raise ValueError(
                _("The grade {grade} starts at the same percentage as another.", grade=grade)
            )
    return scale


def _item(name: str, given: Any, tasks: Collection[str]) -> HandItem:
    if not isinstance(given, dict):
        _require_no_task(name, tasks)
    example = f'"{name}" = {_ITEM_EXAMPLE}'
    _require(isinstance(given, dict) and bool(name.strip()), name, given, example)
    for key in given:
        require_known(key, _ITEM_KEYS)
    item = HandItem(**given)
    fits = type(item.sheet) is int and _is_number(item.points) and isinstance(item.task, str)
    _require(fits and bool(item.sheet or item.task), name, given, example)
    if item.task:
        require_known(item.task, tasks)
    return item


def _require_no_task(key: str, tasks: Collection[str]) -> None:
    """A misspelt task is no grade either."""
    if difflib.get_close_matches(key, tasks, cutoff=0.85):
        raise ValueError(_("The points of {name} belong below the line [points].", name=key))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value) and value >= 0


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
