"""Reads a class list: a teacher's own, Moodle's grading worksheet, or Canvas's export."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from blackjack.classroom.collecting import headings
from blackjack.classroom.collecting.identity import Identity, plain
from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.collecting.platforms import PLATFORMS
from blackjack.classroom.collecting.tables import Rows, Table, readings
from blackjack.words import ENGLISH, Text, _

_NUMBERING = re.compile(r"^(?:\(?\d{1,3}(?:[.):、]+ ?-?| -| )|[-*•–]) *(?=[^\W\d_])")
_NO_NAME = re.compile(
    r"^(?:total|sum|count|number of|celkem|součet|počet|gesamt|summe|anzahl)\b(?!,? [^\W\d_]+$)"
    r"|^total students|^(?:合计|总计|人数|共\W*\d)|^points possible$"
    r"|^\d+ (?:students|pupils|learners|žá[kc]\w+|student\w+|schüler)$"
    r"|^(?:class|group|period|section|year|třída|skupina|klasse) (?:\d|\w$)|\d\W*班$"
    r"|[:：]|\d+[-./] ?\d+[-./] ?\d+",  # a label, or a date
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Roster:
    path: Path
    people: dict[int, Identity]  # by row
    rows: Rows  # as they were read
    heading: int | None  # which row it is
    platform: str = ""  # if the marks can go back in this file
    notes: list[Note] = field(default_factory=list)


def read_roster(path: Path, language: str = ENGLISH, code_page: str | None = None) -> Roster:
    tables = readings(path, language, code_page)
    table, top = _with_heading(tables) or (_plain_list(tables, path), None)
    rows = [list(map(_tidy, row)) for row in table.rows]
    heading = ["name"] if top is None else rows[top]
    below = {n: row for n, row in enumerate(rows) if any(row) and (top is None or n > top)}
    below = {n: row for n, row in below.items() if row != heading}
    notes = _notes(path, table, tables)
    platform, people = _from_platform(heading, below)
    if platform:
        others = (row[0] for n, row in below.items() if n not in people)
        left_out = [name for name in others if name and not _NO_NAME.search(name)]
    else:
        people, left_out = _listed(heading, below)
        notes += _not_as_downloaded(heading, path)
        if top is None:
            _require_no_title(people, path)
    if left_out:
        words = Text(
            "These lines of {file} were not taken for students: {lines}",
            file=path.name,
            lines="; ".join(left_out),
        )
        notes.append(Note("left-out", words))
    if not people:
        raise ValueError(_("The roster {path} holds no names.", path=path))
    people = {n: replace(person, on_roster=True) for n, person in people.items()}
    return Roster(path, people, table.rows, top, platform, notes)


def _with_heading(tables: list[Table]) -> tuple[Table, int] | None:
    # A title such as "Students" looks like a heading, so the fullest heading wins, then the later.
    found = [
        (sum(map(headings.is_heading, row)), len(row), -order, n)
        for order, table in enumerate(tables)
        for n, row in enumerate(table.rows[:40])
        if any(map(headings.is_heading, row)) and not _is_a_surname(table.rows, n)
    ]
    if not found:  # Moodle's worksheet in yet another language?
        tables = [table for table in tables if table.rows]
        rests = ((t, {n: row for n, row in enumerate(t.rows) if n and any(row)}) for t in tables)
        return next(((t, 0) for t, rest in rests if _from_platform(t.rows[0], rest)[0]), None)
    *_fullness, order, n = max(found)
    return tables[-order], n


def _is_a_surname(rows: Rows, n: int) -> bool:
    """Such as "Žák, Petr", in a list that has no heading."""
    are_pairs = n > 0 and all(len(row) == 2 and all(row) for row in rows[: n + 1])
    return are_pairs and not all(map(headings.is_heading, rows[n]))


def _plain_list(tables: list[Table], path: Path) -> Table:
    """A name on each line. "Lee, Ann" without quotes is one name, not two columns."""
    first, *others = tables
    cells = [[cell for cell in row if cell.strip()] for row in first.rows]
    pairs = [row for row in cells if len(row) > 1 and not _NO_NAME.search(" ".join(row))]
    pairs = [[_NUMBERING.sub("", row[0]), *row[1:]] for row in pairs]
    are_names = all(len(row) == 2 and not re.search(r"[\d@]", "".join(row)) for row in pairs)
    are_letters = pairs and all(len(cell) == 1 for row in pairs for cell in row)
    are_columns = pairs and all(_is_beside_a_name(*row[:2]) for row in pairs)
    split = [table for table in others if any(len(row) > 1 for row in table.rows)]
    if first.delimiter and split:
        if all(sum(bool(cell.strip()) for cell in row) < 2 for row in split[0].rows):
            return split[0]  # with empty columns beside the names
    elif are_names and not are_letters and not are_columns:
        return first
    raise ValueError(
        _(
            'The roster {path} has no column of names. Write "name" above that column, or '
            '"first name" and "last name" above two.',
            path=path,
        )
    )


def _is_beside_a_name(first: str, second: str) -> bool:
    """Another person or a remark, but not the given name of a typed "de Wit, Jan"."""
    return " " in first.strip() and (" " in second.strip() or not second.startswith(" "))


def _from_platform(
    heading: list[str], rows: dict[int, list[str]]
) -> tuple[str, dict[int, Identity]]:
    for platform in PLATFORMS:
        if platform.read_roster and (people := platform.read_roster(heading, rows)):
            return platform.id, people
    return "", {}


def _not_as_downloaded(heading: list[str], path: Path) -> list[Note]:
    if not headings.is_a_platforms(heading):
        return []
    words = Text(
        "{file} looks like a platform's file whose columns were changed, so only its names are "
        "read. To get a file for uploading, download it again.",
        file=path.name,
    )
    return [Note("changed-columns", words)]


def _listed(
    heading: list[str], rows: dict[int, list[str]]
) -> tuple[dict[int, Identity], list[str]]:
    """The people of a teacher's own list, and its titles and sums."""
    people: dict[int, Identity] = {}
    left_out, seen = [], set()
    for n, row in rows.items():
        cells = [", ".join(filter(None, row))] if len(heading) == 1 else row
        cells = [cell if _NO_NAME.match(cell) else _NUMBERING.sub("", cell) for cell in cells]
        person = headings.person_in(heading, cells)
        name = person.name or next(iter(person.logins), "")
        is_count = person.name.isdigit() and len(name) < 4
        if _NO_NAME.search(name) or is_count:
            left_out.append(" ".join(filter(None, row)))
        elif plain(name) and not (person.logins and person in seen):  # one in two groups, say
            people[n] = replace(person, names=(name,))
            seen.add(person)
    return people, left_out


def _require_no_title(people: dict[int, Identity], path: Path) -> None:
    """Without a heading, only its look tells a title or a last remark from a name."""
    if len(names := [person.name for person in people.values()]) < 2:
        return
    first, last = names[0], names[-1]
    odd = [first] * any(
        map(headings.is_heading, re.split(r"[\s']+", first)[:1] + first.split()[-1:])
    )
    if 2 * sum(map(_is_full_name, names[1:])) > len(names[1:]):
        odd += [first] * (not _is_full_name(first))
        odd += [last] * (not _is_full_name(last) and " " in last)
    if odd:
        raise ValueError(
            _(
                'Is "{line}" in {path} a student? If not, delete that line. If so, write "name" '
                "on a line above the first student.",
                line=odd[0],
                path=path,
            )
        )


def _is_full_name(line: str) -> bool:
    """
    >>> list(map(_is_full_name, ["Jan de Wit", "ann lee", "李娜", "Kids", "Our class", "Room 12"]))
    [True, True, True, False, False, False]
    """
    if re.fullmatch(r"[\u3400-\u9fff ]+", line):
        return len(line) <= 4 and not re.search("名单|名册|班级", line)
    is_sentence = line[0].isupper() and line.split()[-1].islower()
    return " " in line and not is_sentence and not re.search(r"\d", line)


def _tidy(cell: str) -> str:
    """Some programs write the id 4711 as 4711.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFC", " ".join(cell.split())))


def _notes(path: Path, table: Table, tables: list[Table]) -> list[Note]:
    notes = []
    if table.code_page:
        words = Text(
            "The names in {file} were read in the code page {code_page}. If they look wrong, save "
            'it as .xlsx or "CSV UTF-8".',
            file=path.name,
            code_page=table.code_page,
        )
        notes.append(Note("code-page", words))
    if table.tab and sum(len(each.rows) > 1 for each in tables) > 1:
        words = Text(
            'Of {file}, only the tab "{tab}" was read. For another, save it as a file of its own.',
            file=path.name,
            tab=table.tab,
        )
        notes.append(Note("tabs", words))
    return notes
