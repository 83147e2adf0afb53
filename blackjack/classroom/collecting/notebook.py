"""Reads a notebook, and tells which sheet it is."""

import json
import re
from dataclasses import dataclass
from typing import Any

from blackjack.classroom.collecting.files import Unusable
from blackjack.classroom.limits import MOST_CODE
from blackjack.course.tasks import EXERCISES, SHEETS

_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or an Office document",
    b"<": "a web page",
    b"\x89PNG": "a picture",
    b"\xff\xd8": "a picture",
}
_TITLE = re.compile(r"^# (Sheet|Lesson) (\d)\b", re.MULTILINE)
_DEFINITION = re.compile(r"^\s?(?:def|class) +(\w+)|^(\w+) *= *lambda\b", re.MULTILINE)
_PROGRESS = re.compile(r"^progress\((\d)\)", re.MULTILINE)
_HINT_SEEN = re.compile(r"Hint (\d) of \d for (\w+):")


@dataclass(frozen=True)
class Notebook:
    sheet: int
    cells: list[str]  # the code, with "" for any other cell, so that the numbers stay
    hints_seen: dict[str, int]
    note: str = ""


def read_notebook(content: bytes) -> Notebook:
    """nbformat would refuse notebooks that can be marked perfectly well, so this reads the JSON."""
    text = _decoded(content)
    saved = _parsed(text, content)
    cells = [cell for cell in saved["cells"] if isinstance(cell, dict)]
    code = [_source(cell) if cell.get("cell_type", "code") == "code" else "" for cell in cells]
    if sum(map(len, code)) > MOST_CODE:
        raise Unusable(f"holds more than {MOST_CODE:,} characters of code")
    prose = "\n".join(_source(cell) for cell in cells if cell.get("cell_type") == "markdown")
    sheet, note = _which_sheet(saved.get("metadata"), prose, "\n".join(code))
    hints_seen = {name: int(number) for number, name in sorted(_HINT_SEEN.findall(text))}
    return Notebook(sheet, code, hints_seen, note)


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        return content.decode("cp1252", "replace")  # saved again by an old Windows editor


def _parsed(text: str, content: bytes) -> dict[str, Any]:
    if not text.strip():
        raise Unusable("is empty")
    if not text.lstrip().startswith("{"):
        kinds = (kind for start, kind in _OTHER_KINDS.items() if content.lstrip().startswith(start))
        kind = next(kinds, "")
        raise Unusable(f"is {kind}, not a notebook" if kind else "is not a notebook")
    try:
        saved: dict[str, Any] = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise Unusable("is cut short or damaged") from None
    if not isinstance(saved.get("cells"), list):
        raise Unusable("is not a notebook")
    return saved


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return re.sub(r"\r\n?", "\n", text).encode("utf-8", "replace").decode()


def _which_sheet(metadata: Any, prose: str, code: str) -> tuple[int, str]:
    defined = {"".join(names) for names in _DEFINITION.findall(code)} & set(EXERCISES)
    counts = {sheet: sum(EXERCISES[name].sheet == sheet for name in defined) for sheet in SHEETS}
    label = metadata.get("blackjack") if isinstance(metadata, dict) else None
    claims = [label.get("sheet")] if isinstance(label, dict) else []
    if title := _TITLE.search(prose):
        if title[1] == "Lesson" and not any(claims):
            raise Unusable(f"is lesson {title[2]}, not a sheet")
        claims.append(int(title[2]))
    claims += sorted(map(int, _PROGRESS.findall(code)), reverse=True)
    for claim in claims:
        # A student may have emptied an old sheet and written another in it.
        if claim in SHEETS and (counts[claim] or not defined):
            return int(claim), ""
    if not defined:
        raise Unusable("is a notebook without any exercise of the sheets")
    # Earlier sheets' functions are pasted in as helpers, and one later name may be chance.
    sheet = max(SHEETS, key=lambda sheet: (min(counts[sheet], 2), sheet))
    unsure = counts[sheet] < len(defined)
    return sheet, f"It holds functions of several sheets, and was taken as sheet {sheet}." * unsure
