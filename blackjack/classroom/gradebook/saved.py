"""Reads grades.csv and grades.xlsx as a spreadsheet program has saved them again."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackjack.classroom.collecting.identity import plain
from blackjack.classroom.collecting.tables import (
    CODE_PAGES,
    DELIMITERS,
    UTF_16_MARKS,
    WESTERN_CODE_PAGE,
    Rows,
    workbook_tabs,
)
from blackjack.classroom.gradebook.columns import KEY_PATTERN, as_text
from blackjack.course.headings import KEY
from blackjack.words import _

SPREADSHEETS = ("grades.csv", "grades.xlsx")
_QUOTE_BEFORE_FORMULA = re.compile(r"""(^|;)'(?=[ "]*[=+@-])""")
_HEADINGS = ("student", "note", KEY)


@dataclass(eq=False)
class SavedRow:
    path: Path
    line: int
    cells: dict[str, str]  # by heading, as the file spells it
    other_tab: str = ""  # its name, if the row is not on the gradebook's own

    @property
    def name(self) -> str:
        return " ".join(self.cells["student"].split())

    @property
    def key(self) -> str:
        return self.cells.get(KEY, "").lower()

    def error(self, problem: str, column: str = "") -> ValueError:
        place = _("{path}, row {line} ({name})", path=self.path, line=self.line, name=self.name)
        place += _(', column "{column}"', column=column) if column else ""
        return ValueError(f"{place}: {problem}")


def read_saved(
    path: Path, content: bytes, names: list[str], language: str, code_page: str | None
) -> list[SavedRow]:
    """`names` are those of the students who are known to be in it."""
    text = _decoded(path, content, names, language, code_page) if path.suffix == ".csv" else ""
    tabs = []
    with suppress(Exception):  # a damaged file fails in many ways
        tabs = list(_tabs_of_text(text) if path.suffix == ".csv" else _tabs_of_workbook(content))
    if not tabs:
        message = _(
            '{path} has been edited, and cannot be read as a gradebook with a column "student". '
            "Mend it, or move it out of the folder.",
            path=path,
        )
        raise ValueError(message)
    return [row for n, (tab, lines) in enumerate(tabs) for row in _rows(path, lines, tab * bool(n))]


def _rows(path: Path, lines: Rows, other_tab: str) -> Iterator[SavedRow]:
    top, width = _heading_lines(lines)[0], max(map(len, lines))
    padded = [line + [""] * (width - len(line)) for line in lines]
    named = [" ".join(cell.split()) or f"column {x}" for x, cell in enumerate(padded[top], 1)]
    # Beside "student", a column "Student" is a task's.
    missing = {plain(heading): heading for heading in _HEADINGS if heading not in named}
    headings = [missing.get(plain(heading), heading) for heading in named]
    if not other_tab:
        require_distinct(headings, path)
    for y, line in enumerate(padded[top + 1 :], top + 2):
        texts = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n").strip() for cell in line]
        if any(texts) and line != padded[top]:
            yield SavedRow(path, y, dict(zip(headings, texts, strict=True)), other_tab)


def require_distinct(headings: list[str], path: Path) -> None:
    for name in (name for name, count in Counter(headings).items() if count > 1):
        raise ValueError(
            _("{path} has two columns called {name}. Rename one.", path=path, name=name)
        )


def _heading_lines(lines: Rows) -> list[int]:
    """A title may stand above the heading."""
    tops = ([cell.strip().casefold() for cell in line if cell] for line in lines[:20])
    return [y for y, cells in enumerate(tops) if "student" in cells and len(cells) > 1]


def _decoded(path: Path, content: bytes, names: list[str], language: str, page: str | None) -> str:
    """Bytes do not tell their code page. The spelling of the students' names may."""
    with suppress(UnicodeError):
        return content.decode("utf-16" if content.startswith(UTF_16_MARKS) else "utf-8-sig")
    texts = {}
    for each in [page] if page else [WESTERN_CODE_PAGE, *CODE_PAGES.values()]:
        with suppress(UnicodeError):
            texts[each] = content.decode(each)
    found = {text: sum(name in text for name in names) for text in texts.values()}
    best = [text for text in found if found[text] == max(found.values())]
    if texts.get(CODE_PAGES.get(language, "")) in best:
        return texts[CODE_PAGES[language]]
    if len(best) != 1:
        message = _(
            '{path} does not tell how its letters are stored. Save it as "CSV UTF-8", or add '
            "--code-page with cp1252 (Western Europe, America), cp1250 (Central Europe) or gbk.",
            path=path,
        )
        raise ValueError(message)
    return best[0]


def _tabs_of_text(text: str) -> list[tuple[str, Rows]]:
    tables = [
        list(csv.reader(io.StringIO(text, newline=""), delimiter=each, skipinitialspace=True))
        for each in DELIMITERS
    ]
    by_commas, by_semicolons = tables[:2]
    # A Czech Excel opens a file with commas as one column, and saves each line as one cell.
    is_packed = any(len(line) < 3 and "," in "".join(line) for line in by_commas)
    if "".join(by_semicolons[0]).startswith("student,") and (is_packed or by_semicolons[0][1:]):
        tables = [[_unpacked(line) for line in by_semicolons]]
    table = next(filter(_heading_lines, tables))
    return [("", [[_QUOTE_BEFORE_FORMULA.sub(r"\1", cell) for cell in line] for line in table])]


def _unpacked(line: list[str]) -> list[str]:
    *cells, last = next(csv.reader([";".join(line).rstrip(";")])) or [""]
    # What is typed beside that one column comes after the row's last cell.
    return cells + (last.split(";") if last.startswith(KEY) or KEY_PATTERN.match(last) else [last])


def _tabs_of_workbook(content: bytes) -> Iterator[tuple[str, Rows]]:
    for tab in sorted(workbook_tabs(content), key=lambda tab: tab.title != "grades"):
        lines = [list(map(_cell_text, row)) for row in tab.iter_rows()]
        for top in _heading_lines(lines)[:1]:
            # Excel's yellow notes count as words typed under "note".
            if "note" not in map(plain, lines[top]):
                lines = [[*line, "note" * (y == top)] for y, line in enumerate(lines)]
            note = list(map(plain, lines[top])).index("note")
            for line, row in zip(lines[top + 1 :], tab.iter_rows(top + 2), strict=False):
                line[note] += "".join(f"\n{cell.comment.text}" for cell in row if cell.comment)
            yield tab.title, lines


def _cell_text(cell: Any) -> str:
    if not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")
    if "%" in cell.number_format and 0 < cell.value <= 1.5:  # 90% is stored as 0.9
        return f"{as_text(cell.value * 100)}%"
    return as_text(cell.value)
