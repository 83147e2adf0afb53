"""The options of `blackjack grade`, `report` and `mark`. The rest is loaded only to run them."""

import argparse
from dataclasses import replace
from pathlib import Path

from blackjack.course import material
from blackjack.course.course import Course
from blackjack.words import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "submissions",
        nargs="*",
        type=Path,
        help="downloads from a learning platform, folders, or single notebooks",
    )
    parser.add_argument("--example", action="store_true", help="mark a small made-up class")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the class's gradebook and pages; use the same folder for the whole term",
    )
    parser.add_argument(
        "--sandbox",
        action=argparse.BooleanOptionalAction,
        help="keep the students' code from your files, the network and programs",
    )
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="for --sandbox: a Pyodide release, as a folder or archive, in place of a download",
    )
    _add_roster_options(parser)


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="FOLDER", help="the --out of `blackjack grade`")
    parser.set_defaults(submissions=[], example=False, sandbox=False, pyodide=None)
    _add_roster_options(parser)


def add_mark_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="FOLDER", help="the --out of `blackjack grade`")
    parser.add_argument("--port", type=int, default=0, help="default: any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _add_roster_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--roster",
        type=Path,
        action="append",
        metavar="FILE",
        help="the class list as CSV or .xlsx, Moodle's grading worksheet, or Canvas's export",
    )
    parser.add_argument(
        "--code-page", metavar="NAME", help="of a zip's names or a CSV file, such as cp852 or gbk"
    )
    parser.add_argument(
        "--confirm", action="store_true", help="take edits that were refused as a likely accident"
    )
    upload = parser.add_argument_group("filling in Moodle's worksheet or Canvas's export")
    upload.add_argument(
        "--sheet",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help="the sheet whose points go in; repeat it for a sum (default: the download's)",
    )
    upload.add_argument("--column", default="", metavar="HEADING", help="where the points go")
    upload.add_argument("--comment-column", default="", metavar="HEADING", help="in Moodle")


def run(arguments: argparse.Namespace, course: Course) -> int:
    from blackjack.classroom import term
    from blackjack.classroom.reports.uploads.worksheet import UploadOptions

    if arguments.command == "mark":
        from blackjack.classroom.marking_server import serve

        return serve(
            term.MarkingJob(arguments.out), course, arguments.port, not arguments.no_browser
        )
    sources, (roster, *others) = arguments.submissions, arguments.roster or [None]
    if others:
        raise ValueError(_("A run takes one --roster. Mark each download with its own, in turn."))
    if arguments.command == "grade" and bool(sources) == arguments.example:
        raise ValueError(_("Name the downloads to mark, or else write --example."))
    if arguments.example:
        sources = [material.HOME / "example_class"]
        if not sources[0].is_dir():
            raise ValueError(_("The made-up class comes only with the teacher's copy of the kit."))
        roster = roster or sources[0] / "roster.csv"
    sheets = tuple(sorted(set(arguments.sheet)))
    choices = UploadOptions(sheets, arguments.column, arguments.comment_column)
    request = term.MarkingJob(
        arguments.out, sources, roster, arguments.code_page, choices, is_confirmed=arguments.confirm
    )
    if course.sandbox if arguments.sandbox is None else arguments.sandbox:
        from blackjack.classroom.running.sandbox.preparing import in_sandbox

        limits = in_sandbox(request.limits, course, arguments.pyodide, term.say)
        return term.run(replace(request, limits=limits), course)
    if arguments.pyodide:
        raise ValueError(_("--pyodide needs --sandbox."))
    if arguments.sandbox is None:
        term.say(_("The students' code runs with your rights. --sandbox keeps it from your files."))
    return term.run(request, course)
