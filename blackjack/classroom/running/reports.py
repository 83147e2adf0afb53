"""Reads a worker's reports. A sheet's code can write them too, so nothing in them is trusted."""

import json
import re
from dataclasses import is_dataclass
from functools import cache
from string import Formatter
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.running.wording import STOPS
from blackjack.tutor.result import Result
from blackjack.tutor.sample import Sample
from blackjack.words import Lines, Text, Words, from_data, to_data

Report = dict[str, Any]

_MOST_GROWTH = 5  # of a sentence that names its values again and again
_ODD_FORM = re.compile(r"[{}]|\d{3}")  # such as a width of millions
# Each kind of report, by its first key. A step is reported before it is taken.
_KINDS: dict[str, dict[str, Any]] = {
    "reading": {"reading": bool},
    "statement": {"statement": int, "place": Words, "uses": list[str], "quiet": bool, "slow": bool},
    "task": {"task": str, "cell": int, "code": str},
    "ran": {"ran": bool},
    "error": {"error": Note, "quiet": bool},
    "result": {"result": Result, "cell": int, "code": str},
    "sample": {"sample": Sample, "of": str},
    "note": {"note": Note},
    "made_up_input": {"made_up_input": bool},
    "lacks": {"lacks": str},  # a module
    "gave_up": {"gave_up": str},  # one of STOPS
    "fault": {"fault": str},
    "done": {"done": bool},
}
STEPS = ("reading", "statement", "task")
_READERS = {
    Note: Note.from_data,
    Result: Result.from_data,
    Sample: lambda fields: Sample(**fields),
    Words: from_data,
}


def read_report(line: bytes, job: dict[str, Any]) -> Report | None:
    """With results, notes and words as objects. None if no worker would send it for this job."""
    try:
        # Half of a surrogate pair could not be saved.
        data = json.loads(json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace"))
        kinds = _KINDS[next(iter(data))]
        report = {key: _READERS.get(kind, _as_it_is)(data[key]) for key, kind in kinds.items()}
        is_sound = all(_is_a(kinds[key], value) for key, value in report.items())
        return report if is_sound and _belongs_to(job, report) else None
    except Exception:  # whatever is wrong with it
        return None


def _as_it_is(value: Any) -> Any:
    return value


def _belongs_to(job: dict[str, Any], report: Report) -> bool:
    match report:
        case {"result": result}:
            is_known = result.name in job["tasks"] and _can_be_shown(result)
        case {"sample": sample, "of": name}:
            is_known = name in job["tasks"] and all(len(turn) == 2 for turn in sample.turns)
        case {"task": name}:
            is_known = name in job["tasks"]
        case {"gave_up": reason}:
            is_known = reason in STOPS
        case _:
            is_known = True
    return is_known and 0 <= report.get("cell", 0) <= len(job["cells"])


def _can_be_shown(result: Result) -> bool:
    counts = [n for bar in result.failure.picture for n in (bar.seen, bar.expected)]
    return all(n >= 0 for n in counts) and bool(result.html(in_notebook=False) and result.message)


_fields_of = cache(get_type_hints)


def _is_a(kind: Any, value: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_is_a(each, value) for each in get_args(kind))
    if container := get_origin(kind):
        return type(value) is container and all(_is_a(get_args(kind)[0], each) for each in value)
    if not isinstance(value, int | float if kind is float else kind):
        return False
    if is_dataclass(value):
        return all(_is_a(each, getattr(value, name)) for name, each in _fields_of(kind).items())
    if kind is Text:
        is_short = _length(value) <= _MOST_GROWTH * len(repr(to_data(value)))
        return is_short and isinstance(str(value), str)  # `str` raises if a value is missing
    return True


def _length(words: Any) -> int:
    """Without filling them in: a placeholder such as {a.b} would read what marking holds."""
    if isinstance(words, Lines):
        return sum(map(_length, words.parts))
    if not isinstance(words, Text):
        return len(str(words))
    lengths = {name: _length(value) for name, value in words.values.items()}
    length = 0
    for sentence in words.parts[:2]:
        length += len(sentence)
        if words.values or len(words.parts) > 1:
            for _text, name, form, _conversion in Formatter().parse(sentence):
                if name is not None and (not name.isidentifier() or _ODD_FORM.search(form or "")):
                    raise ValueError(sentence)
                length += lengths.get(name or "", 0)
    return length
