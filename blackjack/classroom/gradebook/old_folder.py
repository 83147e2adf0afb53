"""Takes over a folder of the first release, which kept its marks only in its reports.

The pages and an unedited spreadsheet say what the checks gave. Whatever an edited spreadsheet says
beyond that is the teacher's, and is then read like any other edit. The sentences matched here are
that release's file format.
"""

import hashlib
import html
import re
from dataclasses import dataclass, field
from pathlib import Path

from blackjack.classroom.gradebook.columns import FIRST_TASKS, as_number, remember_row
from blackjack.classroom.gradebook.edits import is_student
from blackjack.classroom.gradebook.entries import HandedIn, Member, Sheet
from blackjack.classroom.gradebook.marks import OLD
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SPREADSHEETS, read_saved
from blackjack.course.course import Course
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED
from blackjack.words import _

OLD_LIST = ".blackjack-marks"  # a line for every file written: its SHA-256, a space, and its name

_STATES = {"passed": PASSED, "not-yet": NOT_YET, "not-started": NOT_STARTED}
_CHIP = re.compile(r'<span class="(passed|not-yet|not-started)">. (\w+)')
_RESULT = re.compile(r"<b>. (\w+): (?:passed|not yet|not started)(?: \((.*?)\))?</b>")
_OFF_ROSTER = "Not on the roster."
_WORKED_OUT = (_OFF_ROSTER, "Nothing was handed in.", "Not marked: marking was stopped first.")


@dataclass
class _OldStudent:
    cells: dict[str, str] = field(default_factory=dict)
    is_unedited: bool = False  # whether the cells are as they were written
    page: str = ""
    is_page_gone: bool = False


def take_over(record: Record, course: Course, code_page: str | None) -> None:
    folder = record.folder
    if not (folder / OLD_LIST).exists():
        for path in (folder / name for name in SPREADSHEETS):
            if path.exists():
                message = _(
                    "{path} was not written by this command, or the folder has lost its "
                    "gradebook.sqlite. Choose another folder with --out.",
                    path=path,
                )
                raise ValueError(message)
        return
    lines = (folder / OLD_LIST).read_text("utf-8", "replace").splitlines()
    names = dict.fromkeys(line.partition(" ")[2] for line in lines)
    present = [name for name in names if (folder / name).is_file()]
    digests = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in present}
    unedited = {name for name in present if f"{digests[name]} {name}" in lines}
    students = _from_spreadsheets(folder, unedited, course, code_page)
    pages = [name for name in present if name.startswith("feedback/")]
    for name in sorted(pages, key=unedited.__contains__):
        page = (folder / name).read_text("utf-8", "replace")
        if title := re.search(r"<h1>Feedback for (.*?)</h1>", page):
            students.setdefault(" ".join(_text(title[1]).split()), _OldStudent()).page = page
            if name in unedited:  # all of it is in the record now, so it may be replaced
                record.save_fact("written", name, [digests[name]])
    if any(name.startswith("feedback/") and name not in present for name in names):
        for old in students.values():
            old.is_page_gone = not old.page
    report = folder / "report.html"
    text = report.read_text("utf-8", "replace") if report.is_file() else ""
    members = {name: _enter(name, old, text, record, course) for name, old in students.items()}
    _enter_files(text, members, record)


def _from_spreadsheets(
    folder: Path, unedited: set[str], course: Course, code_page: str | None
) -> dict[str, _OldStudent]:
    names = [name for name in reversed(SPREADSHEETS) if (folder / name).is_file()]
    for name in sorted(names, key=lambda name: name not in unedited)[:1]:
        path, pages = folder / name, [page.stem for page in folder.glob("feedback/*")]
        rows = read_saved(path, path.read_bytes(), pages, course.language, code_page)
        own = [row for row in rows if is_student(row.name) and not row.other_tab]
        return {row.name: _OldStudent(row.cells, name in unedited) for row in own}
    return {}


def _enter(name: str, old: _OldStudent, report: str, record: Record, course: Course) -> Member:
    note = old.cells.get("note", "") if old.is_unedited else _note_in(report, name, old)
    member = Member(name, [name], off_roster=_OFF_ROSTER in note, old_note=note)
    for sentence in _WORKED_OUT:
        member.old_note = member.old_note.replace(sentence, "").strip()
    record.save_member(member)
    columns = [task for task in FIRST_TASKS if task in old.cells and task in course.known]
    numbers = sorted({course.known[task].sheet for task in columns})
    passed: set[str] = set()
    for part in re.split(r"(?=<h2>Sheet \d+:)", old.page.partition("</body>")[0])[1:]:
        passed |= _enter_page(part, member, record)
    for number in numbers:
        cells = {task: old.cells[task] for task in columns if course.known[task].sheet == number}
        ones = {task for task, text in cells.items() if as_number(text) == 1}
        if ones - passed and (old.is_unedited or old.is_page_gone):
            states = {task: PASSED if task in ones else NOT_YET for task in cells}
            record.save_sheet(
                Sheet(member.id, number, f"{OLD} table", "grades.csv", states=states), {"page": ""}
            )
            passed |= ones
        elif _WORKED_OUT[-1] in note:
            record.save_sheet(Sheet(member.id, number, "", "?"))
    written = old.cells if old.is_unedited else _as_written(name, note, columns, passed, course)
    total = old.cells.get("total", "")
    if old.is_page_gone and (as_number(total) or 0) < (as_number(written.get("total", "")) or 0):
        written["total"] = total  # the teacher has not added a new mark in
    remember_row(record, member.id, written)
    if (namesake := re.fullmatch(r"(.+) \((\d+)\)", name)) and "students are called" in note:
        member.names = [namesake[1]]
        member.numbers = {f"moodle {number}": [namesake[2]] for number in numbers}
        if namesake[1].islower() and " " not in namesake[1]:  # as Canvas writes a name
            member.numbers = {"canvas": [namesake[2]]}
        record.save_member(member)
    return member


def _as_written(
    name: str, note: str, columns: list[str], passed: set[str], course: Course
) -> dict[str, str]:
    """That release gave each task one point."""
    bonus = sum(course.known[task].bonus for task in passed if task in course.known)
    marks = {task: str(int(task in passed)) for task in columns}
    marks |= {"total": str(len(passed) - bonus), "bonus": str(bonus)}
    return {"student": name, "note": note} | ({} if _WORKED_OUT[-1] in note else marks)


def _enter_page(part: str, member: Member, record: Record) -> set[str]:
    """One sheet of a feedback page. Return the tasks that passed."""
    head, found, body = part.partition('<p class="chips">')
    chips, found, body = body.partition("</p>")
    states = {task: _STATES[state] for state, task in _CHIP.findall(chips)}
    number, file = re.findall(r"\d+", _text(head))[0], _text(head).partition("From ")[2]
    sheet = Sheet(member.id, int(number), OLD, file, states=states)
    code = {}
    for section in body.split("<section>")[1:]:
        if result := _RESULT.search(section):
            if states.get(result[1]) == NOT_YET:
                sheet.mistakes[result[1]] = [_text(result[2] or "")] * 2
            if listing := re.search(r"<pre>.*?</pre>", section, re.DOTALL):
                code[result[1]] = _text(listing[0])
    if states:
        record.save_sheet(sheet, {"page": body, "code": code})
    return {task for task, state in states.items() if state == PASSED}


def _note_in(report: str, name: str, old: _OldStudent) -> str:
    """The note as it was written. Without the report, all of it is taken as written."""
    if not report:
        return old.cells.get("note", "")
    rows = _table_rows(report.partition("<h2>Notes</h2>")[2].partition("</table>")[0])
    return next((" ".join(note.split()) for student, note in rows if student == name), "")


def _enter_files(report: str, members: dict[str, Member], record: Record) -> None:
    for path, student, fate in _table_rows(report.partition("<h2>Files</h2>")[2]):
        owner = members[student].id if student in members else 0
        record.save_file(HandedIn(owner, path, ignored=fate.removeprefix("ignored: ")))


def _table_rows(table: str) -> list[list[str]]:
    rows = (re.findall(r"<td>(.*?)</td>", row, re.DOTALL) for row in table.split("<tr>"))
    return [[_text(cell.replace("</div>", " ")).strip() for cell in row] for row in rows if row]


def _text(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))
