"""Canvas: `leeann_LATE_4711_98765_sheet1.ipynb`. 4711 is the student, and 98765 the file."""

import re
from dataclasses import replace

from blackjack.classroom.collecting import headings
from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity, Number, plain
from blackjack.classroom.collecting.labels import is_nobodys, looks_like_work, name_in
from blackjack.classroom.collecting.platforms.reader import Owned, PathMatch, matches
from blackjack.classroom.collecting.students import Student

_PATH = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>.+?)(?P<late>_LATE|_late)?_(?!20\d\d_\d\d?_)(?P<user>\d+))"  # but not a date
    r"_(?:(?P<file>\d+)_(?=.)|(?=(?:text|link)\.html$))"
)
_TEST_STUDENT = ("studenttest", "teststudent")


def read(files: list[File]) -> list[Owned]:
    found = [each for each in matches(_PATH, files) if not is_nobodys(each.found["name"] or "")]
    if 2 * len(found) < sum(map(looks_like_work, files)) or not _is_from_canvas(found):
        return []
    return [Owned(each.file, _student(each), each.folder) for each in found]


def _student(match: PathMatch) -> Student:
    found = match.found
    late = bool(found["late"] or found["late_anon"])
    if found["anon"]:
        anonymous = Identity(numbers=(Number("canvas", found["anon"]),))
        return Student(f"anon_{found['anon']}", anonymous, late)
    return Student(found["name"], Identity((found["name"],), numbers=_id(found["user"])), late)


def _id(user: str) -> tuple[Number]:
    return (Number("canvas", user, is_stable=True),)


def _is_from_canvas(found: list[PathMatch]) -> bool:
    """Teachers name files much like this too, as in `cs_1_20260001_Ann.ipynb`."""
    people = {(student.name, student.number) for student in map(_student, found)}
    if len({number for name, number in people}) < len(people):
        return False
    uploads = {(each.folder, each.found.string): each for each in found if each.found["file"]}
    if len({name for name, number in people}) > 1:
        return True
    # One name for all: it is one student only if nothing else tells the files apart.
    notebooks = [each for each in uploads.values() if each.file.name.endswith(".ipynb")]
    own_names = {(each.folder, each.found["user"], each.file.name) for each in notebooks}
    others = {name_in(each.file.name) for each in notebooks} - {""}
    return len(own_names) == len(notebooks) and len(others) < 2


def read_roster(heading: list[str], rows: dict[int, list[str]]) -> dict[int, Identity]:
    """Its export also has rows for settings, and for a student who does not exist."""
    names = list(map(plain, heading))
    is_export = names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]
    if not is_export or "section" not in names:
        return {}
    x = names.index("id")
    people = {
        n: replace(headings.person_in(heading, row), numbers=_id(row[x]))
        for n, row in rows.items()
        if any(row[x : x + 1])
    }
    return {n: person for n, person in people.items() if plain(person.name) not in _TEST_STUDENT}
