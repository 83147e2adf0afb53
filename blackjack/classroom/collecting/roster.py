"""Reads a class list as a spreadsheet saves it, and matches it with the submissions."""

import codecs
import csv
import io
import locale
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from blackjack.classroom.collecting.students import Student
from blackjack.classroom.limits import MOST_BYTES_IN_FILE

NOT_ON_ROSTER = "Not on the roster."
NOTHING_HANDED_IN = "Nothing was handed in."

# Headings, as `_plain` writes them: English, Czech and Chinese.
_FULL = ("fullname", "studentname", "name", "student", "names", "students", "celejmeno", "姓名")
_FIRST = ("firstname", "givenname", "forename", "first", "krestnijmeno", "jmeno", "名")
_LAST = ("lastname", "surname", "familyname", "last", "prijmeni", "姓")
_LOGIN = ("username", "login", "sisloginid", "email", "emailaddress", "id", "studentid", "学号")


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    logins: tuple[str, ...] = ()


def read_roster(path: Path) -> list[Person]:
    text = _text_of(path)
    try:
        tables = [_rows(text, delimiter) for delimiter in ",;\t|"]
    except csv.Error as error:
        raise ValueError(f"The roster {path} cannot be read as CSV: {error}.") from None
    # A title such as "Students" looks like a heading, so the fullest heading wins, then the later.
    headings = [
        (sum(map(_is_heading, row)), len(row), -order, n)
        for order, rows in enumerate(tables)
        for n, row in enumerate(rows[:20])
        if any(map(_is_heading, row))
    ]
    if headings:
        _, _, order, n = max(headings)
        people = [_person(tables[-order][n], row) for row in tables[-order][n + 1 :]]
    elif all(sum(map(bool, row)) == 1 for rows in tables[1:] for row in rows) and all(
        sum(map(bool, row)) == 1 for row in tables[0]
    ):
        people = [Person("".join(row)) for row in tables[0]]
    else:
        raise ValueError(
            f'The roster {path} has no column of names. Write "name" above that column, or '
            '"first name" and "last name" above two.'
        )
    people = [each for each in people if each.name and each.name != "Points Possible"]  # Canvas
    if not people:
        raise ValueError(f"The roster {path} holds no names.")
    return people


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise ValueError(f"There is no roster at {path}.")
    if path.stat().st_size > MOST_BYTES_IN_FILE:
        raise ValueError(f"{path} is too large to be a roster.")
    content = path.read_bytes()
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Excel's plain "CSV" is in the computer's own encoding.
    for encoding in ["utf-16"] if is_wide else ["utf-8-sig", locale.getencoding()]:
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text)
    raise ValueError(f'The roster {path} is not text in UTF-8. Save it as "CSV UTF-8".')


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = ([" ".join(cell.split()) for cell in row] for row in reader)
    return [row for row in rows if any(row)]


def _is_heading(cell: str) -> bool:
    return _plain(cell) in (*_FULL, *_FIRST, *_LAST, *_LOGIN)


def _person(heading: list[str], row: list[str]) -> Person:
    if row == heading:
        return Person("")
    if len(heading) == 1:
        row = [", ".join(filter(None, row))]  # Lee, Ann without quotes
    cells = dict(zip(map(_plain, heading), row, strict=False))

    def under(headings: tuple[str, ...]) -> str:
        return next((cells[each] for each in headings if cells.get(each)), "")

    full, first, last = under(_FULL), under(_FIRST), under(_LAST)
    if last and last not in full:
        full = f"{first or full} {last}".strip()
    logins = tuple(cells[each].partition("@")[0] for each in _LOGIN if cells.get(each))
    return Person(full or first or next(iter(logins), ""), logins)


def apply_roster(students: list[Student], roster: list[Person]) -> None:
    """Note who is not on the roster, and add those who handed in nothing."""
    exact, loose = defaultdict(list), defaultdict(list)
    for person in roster:
        exact[person.name.casefold()].append(person)
        for spelling in _spellings(person):
            loose[spelling].append(person)
    found: set[Person] = set()
    for student in students:
        fits = exact.get(student.name.casefold()) or loose.get(_plain(student.name), [])
        fits = [person for person in fits if student.number in person.logins] or fits
        names = sorted({person.name for person in fits})
        if not fits:
            student.notes.append(NOT_ON_ROSTER)
        elif len({name.casefold() for name in names}) > 1:
            student.notes += [NOT_ON_ROSTER, f"Could be {' or '.join(names)}."]
        else:
            found.add(next((person for person in fits if person not in found), fits[0]))
            if student.name.casefold() not in exact:
                student.name = names[0]
    students += [
        Student(each.name, notes=[NOTHING_HANDED_IN]) for each in roster if each not in found
    ]


def _spellings(person: Person) -> set[str]:
    """Ann Lee is also "Lee, Ann", Canvas's "leeann", and her login."""
    words = re.split(r"[\s,]+", person.name)
    turns = ("".join(words[n:] + words[:n]) for n in range(len(words)))
    return {_plain(spelling) for spelling in (*turns, *person.logins)} - {""}


def _plain(text: str) -> str:
    """Only letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
