"""What the columns of a roster are called, in English, Czech, German and Chinese."""

import re

from blackjack.classroom.collecting.identity import Identity, plain

# As `plain` writes them.
_FULL = (
    *("fullname", "studentname", "name", "student", "names", "students"),
    *("learner", "learners", "learnername", "pupil", "pupils", "pupilname"),
    *("celejmeno", "celynazev", "jmenoaprijmeni", "prijmeniajmeno", "zak", "zaci", "studenti"),
    *("vollstandigername", "姓名", "全名", "名字", "学生", "学生姓名"),
)
_FIRST = ("firstname", "givenname", "forename", "first", "krestnijmeno", "jmeno", "vorname", "名")
_LAST = ("lastname", "surname", "familyname", "last", "prijmeni", "nachname", "姓")
_LOGIN = (
    *("username", "login", "sisloginid", "email", "emailaddress", "id", "studentid"),
    *("uzivatelskejmeno", "emailovaadresa", "emailadresse", "学号", "用户名", "电子邮件地址"),
)
IDENTIFIER = ("identifier", "identifikator", "id", "标识符")  # Moodle's first column
MAXIMUM = ("maximumgrade", "maximalniznamka", "bestwertung", "最高分")  # in its worksheet
CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")


def is_heading(cell: str) -> bool:
    return plain(cell) in (*_FULL, *_FIRST, *_LAST, *_LOGIN, *IDENTIFIER)


def is_a_platforms(heading: list[str]) -> bool:
    """Moodle's or Canvas's, in whatever order."""
    names = set(map(plain, heading))
    is_canvas = "section" in names and any(map(CANVAS_ASSIGNMENT.fullmatch, heading))
    return is_canvas or not names.isdisjoint(MAXIMUM)


def person_in(heading: list[str], row: list[str]) -> Identity:
    cells = dict(zip(map(plain, heading), row, strict=False))

    def under(headings: tuple[str, ...]) -> str:
        return next((cells[each] for each in headings if cells.get(each)), "")

    full, first, last = under(_FULL), under(_FIRST), under(_LAST)
    if last and last not in full:
        full = f"{first or full} {last}".strip()
    elif first and not last and "vorname" in cells and first not in full:
        full = f"{first} {full}".strip()  # German "Name" is the surname
    logins = tuple(cells[each] for each in _LOGIN if cells.get(each))
    return Identity(tuple(filter(None, [full or first])), logins)
