"""Times `blackjack grade` against `nbgrader autograde`, and on classes of growing size.

    python benchmarks/grading.py [--nbgrader PROGRAM] [--sheets 1 2] [--sizes 30 300]
                                 [--copies 1000] [--students 12] [--sandbox] [--pyodide PATH]

Both mark the very same files: nbgrader's released sheet, filled in with the answers of the
made-up class in turn. Both are held to the same two cores. nbgrader marks one student at a time,
so it gets the cores as two courses of half the class each, marked side by side.
With --sandbox, the kit marks them there too. Preparing the sandbox is part of the warming up.

The search for copies is timed by itself, on sheets that all differ and so all have to be looked at.
"""

import argparse
import csv
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

HOME = Path(__file__).resolve().parent.parent
SIGNS = ["+", "-", "*", "//", "%", "and", "or"]
KIT = [sys.executable, "-m", "blackjack"]


@dataclass
class Usage:
    seconds: float = 0
    cpu_seconds: float = 0  # of all its processes; Windows does not tell
    main_megabytes: float = 0
    all_megabytes: float = 0


def measure(*commands: tuple[list[str], Path]) -> Usage:
    """Run the commands side by side, each in its folder."""
    usage, start, cpu = Usage(), time.perf_counter(), sum(os.times()[2:4])
    quiet = subprocess.DEVNULL
    running = [psutil.Popen(words, cwd=cwd, stdout=quiet, stderr=quiet) for words, cwd in commands]
    while any(each.poll() is None for each in running):
        with suppress(psutil.Error):
            alive = [each for each in running if each.poll() is None]
            main = sum(each.memory_info().rss for each in alive)
            below = [child for each in alive for child in each.children(recursive=True)]
            everything = main + sum(child.memory_info().rss for child in below)
            usage.main_megabytes = max(usage.main_megabytes, main / 1e6)
            usage.all_megabytes = max(usage.all_megabytes, everything / 1e6)
        time.sleep(0.1)
    if any(each.returncode for each in running):
        sys.exit(f"This failed: {commands}")
    usage.seconds, usage.cpu_seconds = time.perf_counter() - start, sum(os.times()[2:4]) - cpu
    return usage


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def task_of(cell: Any) -> str:
    marks = cell["metadata"].get("nbgrader", {})
    return str(marks["grade_id"]) if marks.get("solution") else ""


def hand_in(blank: Path, folder: Path, students: range) -> None:
    examples = sorted((HOME / "example_class").glob(f"*/{blank.name}"))
    for n in students:
        cells = read(examples[n % len(examples)])["cells"]
        answers = {task_of(cell): cell["source"] for cell in cells if task_of(cell)}
        notebook = read(blank)
        for cell in notebook["cells"]:
            cell["source"] = answers.get(task_of(cell), cell["source"])
        path = folder / f"student{n:03}" / blank.stem / blank.name
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(notebook), encoding="utf-8")


def grade(folder: Path, *options: str) -> tuple[Usage, int]:
    shutil.rmtree(folder / "marks", ignore_errors=True)
    usage = measure(([*KIT, "grade", "submitted", "--out", "marks", *options], folder))
    with (folder / "marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return usage, round(
            sum(float(r["total"]) + float(r["bonus"]) for r in csv.DictReader(file))
        )


def points_in(course: Path) -> int:
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        return int(database.execute("select sum(auto_score) from grade").fetchone()[0])


def compare(nbgrader: str, sandbox: list[str], sheet: int, students: int, top: Path) -> None:
    name = f"sheet{sheet}"
    courses = [top / "first", top / "second"]
    measure(([*KIT, "handout", "first", "--format", "nbgrader", "--parts", str(sheet)], top))
    measure(([nbgrader, "generate_assignment", name], courses[0]))
    shutil.copytree(courses[0], courses[1])
    blank = courses[0] / "release" / name / f"{name}.ipynb"
    hand_in(blank, top / "submitted", range(students))
    hand_in(blank, courses[0] / "submitted", range(students // 2))
    hand_in(blank, courses[1] / "submitted", range(students // 2, students))
    # Our run is short, so one slow spell of the machine would decide it: take the median of three.
    ways = {"blackjack": []} | ({"--sandbox": sandbox} if sandbox else {})
    runs = {label: [grade(top, *options)] for label, options in ways.items()}
    theirs = measure(*(([nbgrader, "autograde", name], course) for course in courses))
    for label in [*ways, *ways]:
        runs[label].append(grade(top, *ways[label]))
    results = {label: sorted(runs[label], key=lambda run: run[0].seconds)[1] for label in ways}
    plain = results["blackjack"][0].seconds
    results["nbgrader"] = theirs, sum(map(points_in, courses))
    print(f"sheet {sheet}, {students} students")
    for label, (usage, points) in results.items():
        print(
            f"  {label:9} {usage.seconds:6.1f} s, {usage.seconds / plain:.1f} times as "
            f"long ({usage.cpu_seconds:.1f} s CPU, {usage.all_megabytes:.0f} MB, {points} points)"
        )


def scale(students: int, top: Path) -> None:
    hand_in(HOME / "exercises" / "sheet1.ipynb", top / "submitted", range(students))
    usage, _ = grade(top)
    print(
        f"sheet 1, {students} students: {usage.seconds:.1f} s, "
        f"{usage.seconds / students:.2f} s each ({usage.cpu_seconds / students:.2f} s CPU); peak "
        f"memory {usage.main_megabytes:.0f} MB, with its workers {usage.all_megabytes:.0f} MB"
    )


def varied(sheet: dict[str, str], chance: random.Random) -> dict[str, str]:
    """The same answers, with some lines of the student's own between theirs."""

    def line() -> str:
        values = (chance.choice(["x", "len(x)", "-x", str(chance.randrange(99))]) for _ in "abc")
        return f" x = {f' {chance.choice(SIGNS)} '.join(values)}"

    def with_lines(code: str) -> str:
        head, *rest = code.split("\n")
        return "\n".join([head, *(line() for _ in range(3)), *rest])

    return {task: with_lines(code) for task, code in sheet.items()}


def copies(students: int) -> None:
    sys.path[:0] = [str(HOME), str(HOME / "tests" / "support")]
    from answers_independent import independent_sheet

    from blackjack.classroom.reports.copies import KitFunctions, Taught, alike_pairs
    from blackjack.classroom.reports.fingerprints import shapes_of
    from blackjack.course.folder import load_course

    chance, course = random.Random(1), load_course()
    sheets = [varied(independent_sheet(n), chance) for n in range(students - 10)]
    for sheet in sheets[:10]:  # each copy has one answer left out, and another name for x
        sheets.append({t: code.replace("x", "y") for t, code in sheet.items() if t != "winner"})
    start = time.process_time()
    taught = Taught(course)
    kit = KitFunctions(course, taught)
    shapes = [shapes_of(sheet, course.known) for sheet in sheets]
    pairs = {(one, other) for one, other, _ in alike_pairs(shapes, taught)}
    from_kit = sum(bool(kit.source_of(shape)) for each in shapes for shape in each.values())
    found = len(pairs & {(n, students - 10 + n) for n in range(10)})
    print(
        f"copies among {students} students: {time.process_time() - start:.1f} s CPU, {found} of 10 "
        f"found, {len(pairs) - found + from_kit} others listed"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time blackjack grade against nbgrader.")
    parser.add_argument("--nbgrader", default=shutil.which("nbgrader"), metavar="PROGRAM")
    parser.add_argument("--sheets", nargs="*", type=int, default=[1, 2, 3, 4])
    parser.add_argument("--students", type=int, default=12, help="in each comparison")
    parser.add_argument("--sizes", nargs="*", type=int, default=[30, 300])
    parser.add_argument("--copies", nargs="*", type=int, default=[1000])
    parser.add_argument("--sandbox", action="store_true", help="in each comparison, as well")
    parser.add_argument("--pyodide", type=Path, metavar="PATH", help="as for blackjack grade")
    arguments = parser.parse_args()
    runtime = ["--pyodide", str(arguments.pyodide.resolve())] if arguments.pyodide else []
    sandbox = ["--sandbox", *runtime] if arguments.sandbox else []
    if arguments.sheets and not arguments.nbgrader:
        parser.error("nbgrader is not installed. Install it, or name it with --nbgrader.")
    with suppress(AttributeError):  # macOS cannot hold a process to some cores
        psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[:2])
    with tempfile.TemporaryDirectory() as name:
        # Both use this copy of the kit, and both keep compiled modules, as an installation does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPATH=str(HOME), PYTHONPYCACHEPREFIX=f"{name}/compiled")
        if arguments.sheets:
            # nbgrader calls other programs of its own environment.
            programs = str(Path(arguments.nbgrader).parent)
            os.environ["PATH"] = os.pathsep.join([programs, os.environ["PATH"]])
            print("To warm up: ", end="")
            compare(arguments.nbgrader, sandbox, 3, 2, Path(tempfile.mkdtemp(dir=name)))
        for sheet in arguments.sheets:
            top = Path(tempfile.mkdtemp(dir=name))
            compare(arguments.nbgrader, sandbox, sheet, arguments.students, top)
        for size in arguments.sizes:
            scale(size, Path(tempfile.mkdtemp(dir=name)))
    for size in arguments.copies:
        copies(size)
    print(f"Load over the last 5 minutes, this benchmark included: {psutil.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()
