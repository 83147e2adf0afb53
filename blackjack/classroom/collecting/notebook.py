"""Reads a notebook or a .py file, and tells which sheet it is."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from blackjack.cells import ANSWER_ID, Cell, cells_of, defined_in
from blackjack.classroom.collecting.notes import Note, Unusable
from blackjack.classroom.limits import MOST_CODE
from blackjack.course.by_hand import answer_to
from blackjack.course.course import Course
from blackjack.tutor.exercise import Exercise
from blackjack.words import ENGLISH, Text, languages

_OTHER_KINDS = {
    b"%PDF": "PDF",
    b"PK\x03\x04": "ZIP/Office",
    b"<": "HTML",
    b"\x89PNG": "PNG",
    b"\xff\xd8": "JPEG",
}
# A browser may add an ending to a file's name, and even put its text into a page.
_SCRIPT = re.compile(r"\.py(?: ?\(\d+\))?(?:\.txt|\.html?)?$", re.IGNORECASE)
_SAVED_AS_PAGE = re.compile(r"\.(?:py|ipynb)\b.*\.html?$", re.IGNORECASE)
_TEXT_IN_PAGE = re.compile(r"\A\s*<.*?<pre\b[^>]*>([^<]*)</pre>", re.DOTALL)
_SHEET_IN_CODE = re.compile(
    r"^(?:blackjack\.)?(?:progress|start_notebook)\((?:sheet *= *)?(\d+)", re.MULTILINE
)
_LESSON_IN_CODE = re.compile(r"^(?:blackjack\.)?start_notebook\(\)", re.MULTILINE)
_LANGUAGE_IN_CODE = re.compile(r"^(?:blackjack\.)?set_language\(\W*(\w+)['\"]", re.MULTILINE)
_HINT_SEEN = re.compile(r'data-blackjack-hint=\\*"(\w+):(\d{1,3})')
# Format 1 marked these only by its English words, which can no longer change.
_FORMAT_1_HINT_SEEN = re.compile(r"Hint (\d) of \d for (\w+):")
_FORMAT_1_LESSON = re.compile(r"^# Lesson \d\b", re.MULTILINE)


@dataclass(frozen=True)
class Notebook:
    sheet: int
    cells: list[str]  # the code, with "" for any other cell, so that the numbers stay
    format: int = 1
    language: str = ENGLISH
    name: str = ""  # of the file
    is_script: bool = False  # a .py file, which is one cell
    ids: tuple[str, ...] = ()  # of the cells
    hints_seen: Mapping[str, int] = field(default_factory=dict)
    in_text: Mapping[str, tuple[int, str]] = field(default_factory=dict)  # answers in text cells
    dialogues: Mapping[int, str] = field(default_factory=dict)  # saved output, with what was typed
    beside: Mapping[str, bytes] = field(default_factory=dict)  # files that it may import or open
    notes: tuple[Note, ...] = ()
    points: Mapping[str, Any] = field(default_factory=dict)  # as a teacher's course handed it out
    written: Mapping[str, str] = field(default_factory=dict)  # answers in words, by their cell
    lacks: frozenset[str] = frozenset()  # the course's tasks that it says it never had


def read_notebook(content: bytes, course: Course, name: str = "") -> Notebook:
    text = _decoded(content)
    is_page = _SAVED_AS_PAGE.search(name) and text.count("<pre") == 1
    if is_page and (shown := _TEXT_IN_PAGE.match(text)):
        text = Markup(shown[1]).unescape()
        content = text.encode("utf-8", "replace")
    is_script = bool(_SCRIPT.search(name)) and text.lstrip()[:1] not in ("{", "<")
    saved = {"cells": [{"source": text}]} if is_script else _parsed(text, content, name)
    cells = cells_of(saved)
    code = [cell.source if cell.is_code else "" for cell in cells]
    if sum(map(len, code)) > MOST_CODE:
        words = Text(
            "{file} holds more than {most:,} characters of code.", file=name, most=MOST_CODE
        )
        raise Unusable("too-much-code", words)
    label = _inside(_inside(saved, "metadata"), "blackjack")
    all_code = "\n".join(code)
    defined = {name for cell in code for name in defined_in(cell)} & course.known.keys()
    in_text = dict(_answers_in_text(cells, course))
    claims = _claims(label, cells, all_code, course)
    if _is_lesson(label, cells, all_code):
        raise Unusable("lesson", Text("{file} is a lesson, not a sheet.", file=name))
    sheet, notes = _which_sheet(claims, defined, course, name)
    format = _format(label, sheet, defined | in_text.keys(), course)
    # A task's own cell says more about the format than the metadata, which is easily changed.
    ids = {cell.id for cell in cells}
    format = max([format, *(t.since for t in course.tasks_of(sheet) if ANSWER_ID + t.name in ids)])
    points = _inside(label, "points") if label.get("sheet") == sheet else {}
    lacks = _added_since(points, defined | in_text.keys(), course.tasks_of(sheet, format), course)
    language = _language(label, all_code, course.language if format > 1 else ENGLISH)
    questions = (item.question for item in course.hand_items.values() if item.question.answer_id)
    answers = {question.answer_id: answer_to(question, cells, language) for question in questions}
    return Notebook(
        sheet,
        code,
        format,
        language,
        name,
        is_script,
        tuple(cell.id for cell in cells),
        _hints_seen(text),
        in_text,
        {n: cell.printed[:2000] for n, cell in enumerate(cells, 1) if "=" in code[n - 1]},
        notes=notes,
        points=points,
        written={id: text for id, text in answers.items() if text is not None},
        lacks=frozenset(lacks),
    )


def _added_since(
    points: dict[str, Any], written: set[str], tasks: list[Exercise], course: Course
) -> list[str]:
    if not course.is_own or not any(task.name in points for task in tasks):
        return []
    return [task.name for task in tasks if task.name not in points and task.name not in written]


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        return content.decode("cp1252", "replace")  # saved again by an old Windows editor


def _parsed(text: str, content: bytes, name: str) -> dict[str, Any]:
    if not text.strip():
        raise Unusable("empty", Text("{file} is empty.", file=name))
    for start, kind in _OTHER_KINDS.items():
        if content.lstrip().startswith(start):
            words = Text("{file} is a {kind} file, not a notebook.", file=name, kind=kind)
            raise Unusable("other-kind", words)
    try:
        saved = json.loads(text, strict=False) if text.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        raise Unusable("damaged", Text("{file} is cut short or damaged.", file=name)) from None
    if not isinstance(saved.get("cells"), list):
        raise Unusable("not-a-notebook", Text("{file} is not a notebook.", file=name))
    return saved


def _inside(saved: dict[str, Any], key: str) -> dict[str, Any]:
    value = saved.get(key)
    return value if isinstance(value, dict) else {}


def _answers_in_text(cells: list[Cell], course: Course) -> Iterator[tuple[str, tuple[int, str]]]:
    """One key turns a cell into Markdown. The sheet's own text has its code between ``` marks."""
    for number, cell in enumerate(cells, 1):
        if not cell.is_code and "```" not in cell.source:
            for name in defined_in(cell.source):
                if name in course.known:
                    yield name, (number, cell.source)


def _claims(label: dict[str, Any], cells: list[Cell], code: str, course: Course) -> list[Any]:
    """What the notebook says of its sheet, the surest first."""
    tasks = (cell.id.removeprefix(ANSWER_ID) for cell in cells)
    in_ids = [course.known[name].sheet for name in tasks if name in course.known]
    in_code = sorted(map(int, _SHEET_IN_CODE.findall(code)), reverse=True)
    return [label.get("sheet"), *in_ids, *in_code]


def _is_lesson(label: dict[str, Any], cells: list[Cell], code: str) -> bool:
    """A lesson defines functions of the sheets too, and must not earn their points."""
    if label.get("sheet") or any(cell.id.startswith(ANSWER_ID) for cell in cells):
        return False
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    is_started_so = _LESSON_IN_CODE.search(code) and text and not _SHEET_IN_CODE.search(code)
    return bool(label.get("lesson") or is_started_so or _FORMAT_1_LESSON.search(text))


def _which_sheet(
    claims: list[Any], defined: set[str], course: Course, name: str
) -> tuple[int, tuple[Note, ...]]:
    counts = {n: sum(course.known[each].sheet == n for each in defined) for n in course.sheets}
    for claim in claims:
        # A student may have emptied an old sheet and written another in it.
        if claim in course.sheets and (counts[claim] or not defined):
            return int(claim), ()
    if not any(counts.values()):
        raise Unusable("no-exercise", Text("{file} holds no exercise of the sheets.", file=name))
    # Earlier sheets' functions are pasted in as helpers, and one later name may be chance.
    sheet = max(counts, key=lambda sheet: (min(counts[sheet], 2), sheet))
    if counts[sheet] == len(defined):
        return sheet, ()
    words = Text("It holds functions of several sheets, and was taken as sheet {n}.", n=sheet)
    return sheet, (Note("several-sheets", words),)


def _format(label: dict[str, Any], sheet: int, written: set[str], course: Course) -> int:
    stated = label.get("format")
    later = [task.since for task in course.tasks_of(sheet) if task.name in written]
    if isinstance(stated, int) and stated > 0 and label.get("sheet") == sheet:
        return stated
    return max([1, *later])


def _language(label: dict[str, Any], code: str, otherwise: str) -> str:
    """As in the kernel, the last call of `set_language` wins."""
    stated = [*reversed(_LANGUAGE_IN_CODE.findall(code)), label.get("language")]
    return next((each for each in stated if each in languages()), otherwise)


def _hints_seen(text: str) -> dict[str, int]:
    seen = [(int(number), name) for name, number in _HINT_SEEN.findall(text)]
    seen += [(int(number), name) for number, name in _FORMAT_1_HINT_SEEN.findall(text)]
    return {name: number for number, name in sorted(seen)}
