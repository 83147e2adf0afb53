"""Marks a class: finds the students, marks several at a time, and writes the results."""

import os
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

import psutil
from tqdm import tqdm

from blackjack.classroom.collecting.downloads import open_downloads
from blackjack.classroom.collecting.files import SYSTEM_FILE
from blackjack.classroom.collecting.names import plain, spellings
from blackjack.classroom.collecting.notes import Note
from blackjack.classroom.collecting.roster import Person, read_roster
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.gradebook.marks import Row, mark_student
from blackjack.classroom.limits import Limits
from blackjack.classroom.reports.feedback import feedback_page
from blackjack.classroom.reports.output import Output, page_names
from blackjack.classroom.reports.report import report_page
from blackjack.classroom.reports.spreadsheets import as_csv, as_xlsx, table_of
from blackjack.course.course import Course

NOT_ON_ROSTER = "Not on the roster."
NOTHING_HANDED_IN = "Nothing was handed in."
NOT_REACHED = "Not marked: marking was stopped first."


@dataclass(frozen=True)
class Outcome:
    rows: list[Row]
    warnings: list[str]
    written: list[Path]


def grade(course: Course, source: Path, out: Path, roster: Path | None, limits: Limits) -> Outcome:
    if out.resolve() == source.resolve():
        raise ValueError("--out must be another folder than the submissions.")
    output = Output(out)
    output.require_unedited("grades.csv", "grades.xlsx")
    people = read_roster(roster, course.language).people if roster else []
    with open_downloads([source], course, out) as downloads:
        students = [student for each in downloads for student in each.students]
        strays = [(path, str(why)) for each in downloads for path, why in each.strays + each.hidden]
        if people:
            apply_roster(students, people)
        students.sort(key=lambda student: (student.name.casefold(), student.number))
        tell_namesakes_apart(students)
        _require_same_class(len(students), out)
        rows = _mark_all(course, students, output, limits)
    warnings = _warnings(rows, strays, roster)
    return Outcome(rows, warnings, _write(rows, strays, warnings, output))


def _require_same_class(students: int, out: Path) -> None:
    """Marking one latecomer must not wipe out the results of the whole class."""
    earlier = out / "grades.csv"
    before = len(earlier.read_bytes().splitlines()) - 1 if earlier.exists() else 0
    if 2 * students < before:
        raise ValueError(
            f"{earlier} holds the marks of {before} students, and these submissions would replace "
            f"them with {students}. Choose another folder with --out."
        )


def _mark_all(course: Course, students: list[Student], output: Output, limits: Limits) -> list[Row]:
    rows = [_unmarked(student) for student in students]
    pages = page_names(student.name for student in students)
    cancel, writing = Event(), Lock()

    def mark(n: int) -> None:
        # The page is written at once, so that nobody's code stays in memory.
        row, sheets = mark_student(course, students[n], limits, cancel)
        content = feedback_page(row, sheets)
        with writing:
            row.page = output.write(pages[n], content)
        rows[n] = row

    pool = ThreadPoolExecutor(_workers(limits))
    try:
        jobs = [pool.submit(mark, n) for n, student in enumerate(students) if student.files]
        for job in tqdm(jobs, desc="Marking", unit=" students", disable=None, leave=False):
            while not wait([job], timeout=0.2).done:
                pass  # on Windows, Ctrl-C gets through only between two waits
            job.result()
    except KeyboardInterrupt:
        pass  # the rows say who was not reached
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
    return rows


def _unmarked(student: Student) -> Row:
    if not student.files:
        return Row(student.name, list(map(str, student.notes)))
    files = [(str(file.path), "not reached") for file in student.files]
    return Row(student.name, [*map(str, student.notes), NOT_REACHED], files=files, finished=False)


def _workers(limits: Limits) -> int:
    """One for each core that we may use, as far as the memory goes round."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // limits.memory))


def _warnings(rows: list[Row], strays: list[tuple[str, str]], roster: Path | None) -> list[str]:
    expected = ("README.md", roster.name if roster else "")
    groups = {
        "Not marked, because marking was stopped": [r.name for r in rows if not r.finished],
        "Not on the roster": [r.name for r in rows if NOT_ON_ROSTER in r.notes],
        "Handed in nothing": [r.name for r in rows if NOTHING_HANDED_IN in r.notes],
        "Handed in no sheet that can be marked": [r.name for r in rows if r.page and not r.states],
        "Ignored files": [p for p, why in strays if why != str(SYSTEM_FILE) and p not in expected],
    }
    return [
        f"{title} ({len(names)}): {'; '.join(names[:20])}{'; …' * (len(names) > 20)}"
        for title, names in groups.items()
        if names
    ]


def _write(
    rows: list[Row], strays: list[tuple[str, str]], warnings: list[str], output: Output
) -> list[Path]:
    finished = all(row.finished for row in rows)
    # Half a gradebook must not replace a whole one.
    label = "-unfinished" if not finished and (output.folder / "grades.csv").exists() else ""
    table = table_of(rows)
    names = [
        output.write(f"grades{label}.csv", as_csv(table)),
        output.write(f"grades{label}.xlsx", as_xlsx(table)),
        output.write(f"report{label}.html", report_page(rows, strays, warnings)),
    ]
    if finished:
        output.remove_leftovers()
    return [output.folder / name for name in (*names, "feedback")]


def apply_roster(students: list[Student], roster: list[Person]) -> None:
    """Note who is not on the roster, and add those who handed in nothing."""
    exact, loose = defaultdict(list), defaultdict(list)
    for person in roster:
        exact[person.name.casefold()].append(person)
        for spelling in spellings(person.name, person.logins):
            loose[spelling].append(person)
    found: set[Person] = set()
    for student in students:
        fits = exact.get(student.name.casefold()) or loose.get(plain(student.name), [])
        fits = [person for person in fits if student.number in person.logins] or fits
        names = sorted({person.name for person in fits})
        if not fits:
            student.notes.append(Note("roster", NOT_ON_ROSTER))
        elif len({name.casefold() for name in names}) > 1:
            student.notes += [
                Note("roster", NOT_ON_ROSTER),
                Note("roster", f"Could be {' or '.join(names)}."),
            ]
        else:
            found.add(next((person for person in fits if person not in found), fits[0]))
            if student.name.casefold() not in exact:
                student.name = names[0]
    students += [
        Student(each.name, notes=[Note("absent", NOTHING_HANDED_IN)])
        for each in roster
        if each not in found
    ]


def tell_namesakes_apart(students: list[Student]) -> None:
    counts = Counter(student.name.casefold() for student in students)
    seen: Counter[str] = Counter()
    for student in students:
        key = student.name.casefold()
        if counts[key] > 1:
            seen[key] += 1
            student.notes.append(
                Note("namesakes", f"{counts[key]} students are called {student.name}.")
            )
            student.name += f" ({student.number or seen[key]})"
