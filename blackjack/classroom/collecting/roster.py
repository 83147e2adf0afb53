"""Reads a class list: a teacher's own, Moodle's grading worksheet, or Canvas's export."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from blackjack.classroom.collecting.names import plain
from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.collecting.tables import Rows, Table, readings
from blackjack.words import ENGLISH, Text, _

# Headings, as `plain` writes them: English, Czech, German and Chinese.
_FULL = (
    *("fullname", "studentname", "name", "student", "names", "students"),
    *("celejmeno", "celynazev", "jmenoaprijmeni", "prijmeniajmeno", "zak"),
    *("vollstandigername", "姓名", "全名"),
)
_FIRST = ("firstname", "givenname", "forename", "first", "krestnijmeno", "jmeno", "vorname", "名")
_LAST = ("lastname", "surname", "familyname", "last", "prijmeni", "nachname", "姓")
_LOGIN = (
    *("username", "login", "sisloginid", "email", "emailaddress", "id", "studentid"),
    *("uzivatelskejmeno", "emailovaadresa", "emailadresse", "学号", "用户名", "电子邮件地址"),
)
_IDENTIFIER = ("identifier", "identifikator", "id", "标识符")
_BLIND = ("status", "stav", "状态", "group", "skupina", "gruppe", "小组")  # in the names' place
_MOODLE_COLUMNS = 7  # a worksheet has at least so many
_MOODLE_ID = re.compile(r"[^\W\d_][^\d]+?(\d+)")  # a translated word, and the number
_CANVAS_TEST_STUDENT = ("studenttest", "teststudent")


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    logins: tuple[str, ...] = ()
    number: str = ""  # Moodle's for this assignment, or Canvas's ID
    row: int = 0


@dataclass(frozen=True)
class Roster:
    path: Path
    people: list[Person]
    rows: Rows  # as they were read
    heading: int | None  # which row it is
    delimiter: str  # "" for a workbook
    platform: str = ""  # "moodle" or "canvas", if the marks can go back in this file
    notes: list[Note] = field(default_factory=list)


def read_roster(path: Path, language: str = ENGLISH, code_page: str | None = None) -> Roster:
    tables = readings(path, language, code_page)
    table, heading = _with_heading(tables) or (_plain_list(tables, path), None)
    rows = [list(map(_tidy, row)) for row in table.rows]
    if heading is None:
        platform = ""
        people = [Person(_joined(row), row=n) for n, row in enumerate(rows)]
    else:
        below = {n: row for n, row in enumerate(rows) if n > heading and row != rows[heading]}
        platform = _platform(rows[heading], list(below.values()))
        people = [_person(rows[heading], row, n, platform) for n, row in below.items() if any(row)]
    people = [each for each in people if _is_student(each, platform)]
    if not people:
        raise ValueError(_("The roster {path} holds no names.", path=path))
    return Roster(path, people, table.rows, heading, table.delimiter, platform, _notes(path, table))


def _with_heading(tables: list[Table]) -> tuple[Table, int] | None:
    # A title such as "Students" looks like a heading, so the fullest heading wins, then the later.
    headings = [
        (sum(map(_is_heading, row)), len(row), -order, n)
        for order, table in enumerate(tables)
        for n, row in enumerate(table.rows[:40])
        if any(map(_is_heading, row))
    ]
    if not headings:  # Moodle's worksheet in yet another language?
        worksheets = (t for t in tables if t.rows and _platform(t.rows[0], t.rows[1:]) == "moodle")
        return next(((table, 0) for table in worksheets), None)
    *_fullness, order, n = max(headings)
    return tables[-order], n


def _plain_list(tables: list[Table], path: Path) -> Table:
    """A name on each line. "Lee, Ann" without quotes is one name, not two columns."""
    first, *others = tables
    is_csv = bool(first.delimiter)
    cells = [[cell for cell in row if cell.strip()] for row in first.rows]
    pairs = [row for row in cells if len(row) > 1]
    are_names = all(len(row) == 2 and not re.search(r"[\d@]", "".join(row)) for row in pairs)
    if is_csv and (split := [table for table in others if any(len(r) > 1 for r in table.rows)]):
        if all(sum(bool(cell.strip()) for cell in row) < 2 for row in split[0].rows):
            return split[0]  # with empty columns beside the names
    elif are_names and not (pairs and all(len(cell) == 1 for row in pairs for cell in row)):
        return first
    raise ValueError(
        _(
            'The roster {path} has no column of names. Write "name" above that column, or '
            '"first name" and "last name" above two.',
            path=path,
        )
    )


def _platform(heading: list[str], rows: Rows) -> str:
    names, rows = [*map(plain, heading), ""], [row for row in rows if any(row)]
    if names[:2] == ["student", "id"] and "section" in names:
        return "canvas"
    words = {re.sub(r"\d", "", row[0]) for row in rows}
    is_numbered = len(words) == 1 and all(_MOODLE_ID.fullmatch(row[0]) for row in rows)
    # "ID" is German Moodle's word, but also that of any list with numbers such as "AB12".
    is_moodles = names[0] in _IDENTIFIER and (names[0] != "id" or "bewertung" in names)
    is_foreign = len(heading) >= _MOODLE_COLUMNS and not _is_heading(heading[0])
    return "moodle" if is_numbered and (is_moodles or is_foreign) else ""


def _person(heading: list[str], row: list[str], n: int, platform: str) -> Person:
    if len(heading) == 1:
        row = [_joined(row)]  # Lee, Ann without quotes
    cells = dict(zip(map(plain, heading), row, strict=False))

    def under(headings: tuple[str, ...]) -> str:
        return next((cells[each] for each in headings if cells.get(each)), "")

    full, first, last = under(_FULL), under(_FIRST), under(_LAST)
    if last and last not in full:
        full = f"{first or full} {last}".strip()
    elif first and not last and "vorname" in cells and first not in full:
        full = f"{first} {full}".strip()  # German "Name" is the surname
    number = cells.get("id", "") if platform == "canvas" else ""
    if platform == "moodle" and (found := _MOODLE_ID.fullmatch(row[0])):
        number = found[1]
        cells.pop("id", None)
        if not full and len(row) > 1 and plain(heading[1]) not in _BLIND:
            full = row[1]  # each language pack has its own word for the name
        # Blind marking leaves the names out. The download then has the same word and number.
        full = full or f"{row[0].removesuffix(number).strip()} {number}"
    logins = tuple(cells[each].partition("@")[0] for each in _LOGIN if cells.get(each))
    return Person(full or first or next(iter(logins), ""), logins, number, n)


def _is_student(person: Person, platform: str) -> bool:
    """Canvas's export also has rows for its settings, and for a student who does not exist."""
    if platform == "canvas":
        return bool(person.number) and plain(person.name) not in _CANVAS_TEST_STUDENT
    return plain(person.name) not in ("", "pointspossible")


def _is_heading(cell: str) -> bool:
    return plain(cell) in (*_FULL, *_FIRST, *_LAST, *_LOGIN, *_IDENTIFIER)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _joined(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def _notes(path: Path, table: Table) -> list[Note]:
    words = Text(
        "The names in {file} were read in the code page {code_page}. If they look wrong, save it "
        'as .xlsx or "CSV UTF-8".',
        file=path.name,
        code_page=table.code_page,
    )
    return [Note("code-page", words)] if table.code_page else []
