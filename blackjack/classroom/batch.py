"""Marks a class: finds the students, marks several at a time, and writes the results."""

import os
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

import psutil
from tqdm import tqdm

from blackjack.classroom.collecting.files import SYSTEM_FILE, files_in
from blackjack.classroom.collecting.roster import (
    NOT_ON_ROSTER,
    NOTHING_HANDED_IN,
    apply_roster,
    read_roster,
)
from blackjack.classroom.collecting.students import Student, sort_by_student, tell_namesakes_apart
from blackjack.classroom.gradebook.marks import Row, mark_student
from blackjack.classroom.limits import Limits
from blackjack.classroom.reports.feedback import feedback_page
from blackjack.classroom.reports.output import Output, page_names
from blackjack.classroom.reports.report import report_page
from blackjack.classroom.reports.spreadsheets import as_csv, as_xlsx, table_of

NOT_REACHED = "Not marked: marking was stopped first."


@dataclass(frozen=True)
class Outcome:
    rows: list[Row]
    warnings: list[str]
    written: list[Path]


def grade(source: Path, out: Path, roster: Path | None, limits: Limits) -> Outcome:
    if out.resolve() == source.resolve():
        raise ValueError("--out must be another folder than the submissions.")
    output = Output(out)
    output.require_unedited("grades.csv", "grades.xlsx")
    people = read_roster(roster) if roster else []
    with files_in(source, out) as files:
        students, strays = sort_by_student(files)
        if not students:
            raise ValueError(f"{source} holds no notebooks.")
        if people:
            apply_roster(students, people)
        students.sort(key=lambda student: (student.name.casefold(), student.number))
        tell_namesakes_apart(students)
        _require_same_class(len(students), out)
        rows = _mark_all(students, output, limits)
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


def _mark_all(students: list[Student], output: Output, limits: Limits) -> list[Row]:
    rows = [_unmarked(student) for student in students]
    pages = page_names(student.name for student in students)
    cancel, writing = Event(), Lock()

    def mark(n: int) -> None:
        # The page is written at once, so that nobody's code stays in memory.
        row, sheets = mark_student(students[n], limits, cancel)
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
        return Row(student.name, student.notes)
    files = [(str(file.path), "not reached") for file in student.files]
    return Row(student.name, [*student.notes, NOT_REACHED], files=files, finished=False)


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
        "Ignored files": [p for p, why in strays if why != SYSTEM_FILE and p not in expected],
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
