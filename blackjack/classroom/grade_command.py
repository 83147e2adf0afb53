"""The options of `blackjack grade`. The rest is loaded only when it is run."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blackjack.course.course import Course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "submissions",
        nargs="?",
        type=Path,
        help="a zip from Moodle, Canvas or Blackboard, a folder, or one notebook",
    )
    source.add_argument("--example", action="store_true", help="mark a small made-up class")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="where the gradebook and the pages go; use a new one for each assignment",
    )
    parser.add_argument("--roster", type=Path, metavar="FILE", help="the class list, as CSV")


def run(arguments: argparse.Namespace, course: "Course") -> int:
    from blackjack.classroom.batch import grade
    from blackjack.classroom.limits import Limits
    from blackjack.course import material

    source, roster = arguments.submissions, arguments.roster
    if arguments.example:
        source = material.HOME / "example_class"
        if not source.is_dir():
            raise ValueError("The made-up class comes only with the teacher's copy of the kit.")
        roster = roster or source / "roster.csv"
    outcome = grade(course, source, arguments.out, roster, Limits())
    marked = sum(bool(row.states) for row in outcome.rows)
    print(f"Marked the sheets of {marked} of {len(outcome.rows)} students.")
    for warning in outcome.warnings:
        # A file's name could hold codes that a terminal obeys.
        print("".join(letter if letter.isprintable() else " " for letter in warning))
    print("Wrote:", *outcome.written, sep="\n  ")
    return 0 if all(row.finished for row in outcome.rows) else 130
