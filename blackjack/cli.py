"""The `blackjack` command. Each subcommand loads its libraries only when it is run."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack.game.rules import RULE_NAMES, SWITCHES, Rules
from blackjack.views.console import forgive_odd_characters
from blackjack.words import _, language, languages, set_language, use_corrections

if TYPE_CHECKING:
    from blackjack.course.course import Course

CAN_MARK = find_spec("blackjack.classroom.grade_command") is not None  # not in a student's copy
SWITCH_HELP = {
    "drawing": "how a card is drawn",
    "running_out": "what happens when the deck runs low",
    "ace_value": "who decides what an ace is worth",
}


def main(argv: Sequence[str] | None = None) -> int:
    forgive_odd_characters()
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    if others and arguments.command not in (
        ("lab",) if CAN_MARK else ("lab", "grade", "report", "mark")
    ):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.others = others
    try:
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has left, as `head` does. Python must not try to flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, OSError) as error:
        print(f"blackjack {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="blackjack", description="Learn Python with Blackjack.")
    commands = parser.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="open lesson 1 in JupyterLab",
        epilog="--no-browser, and any other option written as --name=value, go to JupyterLab.",
    )
    lab.add_argument("folder", nargs="?", type=Path, help="where the notebooks are kept")
    lab.add_argument("--port", type=int, help="the port that JupyterLab listens on")
    lab.add_argument("--ip", help="the address that it listens on (default: 127.0.0.1)")
    lab.add_argument("--notebook-dir", type=Path, help="the top folder of its file browser")
    lab.set_defaults(run=_lab)

    play = commands.add_parser("play", help="play in the terminal")
    _add_rule_options(play, list(SWITCHES))
    play.add_argument("--lang", choices=languages(), default="en")
    play.add_argument("--seed", type=int, help="the same number gives the same cards again")
    play.add_argument("--deck", type=_numbers, help="the deck array to start with: 4,4,0,...")
    play.add_argument("--first-cards", type=_numbers, help="the first cards dealt: 10,11,6")
    play.set_defaults(run=_play)

    odds = commands.add_parser("odds", help="print the exact odds of a rule set")
    _add_rule_options(odds, ["drawing"])
    odds.set_defaults(run=_odds)

    handout = commands.add_parser("handout", help="pack lessons and blank sheets for a class")
    handout.add_argument(
        "target",
        nargs="?",
        type=Path,
        default=Path("blackjack-handout.zip"),
        help="a zip or a folder to write (default: %(default)s)",
    )
    handout.add_argument(
        "--parts", nargs="+", type=_numbers, default=[], help="such as 1 2; 4 is the project"
    )
    handout.add_argument(
        "--teacher", action="store_true", help="a course folder of your own, with solutions"
    )
    handout.add_argument("--format", choices=("jupyter", "nbgrader", "web"), default="jupyter")
    handout.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="for --format web: a Pyodide release, as a folder or archive, to put into the site",
    )
    handout.set_defaults(run=_handout)

    preview = commands.add_parser("preview", help="show a web handout on this computer")
    preview.add_argument("folder", type=Path, help="what `handout --format web` wrote")
    preview.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    preview.add_argument("--no-browser", action="store_true", help="only print the address")
    preview.set_defaults(run=_preview)

    grade = commands.add_parser("grade", help="mark the sheets that a class has handed in")
    report = commands.add_parser("report", help="take in your own marks, and make the reports anew")
    mark = commands.add_parser("mark", help="give points by hand, on a page in your browser")
    if CAN_MARK:
        from blackjack.classroom import grade_command

        grade_command.add_arguments(grade)
        grade_command.add_report_arguments(report)
        grade_command.add_mark_arguments(mark)
    for command in (grade, report, mark):
        command.set_defaults(run=_grade)
    for command in (lab, handout, grade, report, mark):
        command.add_argument(
            "--course",
            type=Path,
            metavar="FOLDER",
            help="a course folder (default: the current folder if it is one, or the kit's own)",
        )
        command.add_argument("--lang", metavar="CODE", help="en, cs or zh (default: the course's)")
    return parser


def _add_rule_options(parser: argparse.ArgumentParser, switches: list[str]) -> None:
    parser.add_argument("--rules", choices=RULE_NAMES, default="part1", help="default: part1")
    for switch in switches:
        flag = "--" + switch.replace("_", "-")
        parser.add_argument(flag, choices=SWITCHES[switch], help=SWITCH_HELP[switch])


def _rules(arguments: argparse.Namespace) -> Rules:
    given = {switch: getattr(arguments, switch, None) for switch in SWITCHES}
    return Rules.named(arguments.rules, **{name: value for name, value in given.items() if value})


def _numbers(text: str) -> list[int]:
    try:
        return [int(word) for word in text.strip("[]").replace(",", " ").split()]
    except ValueError:
        message = f"{text!r} is not a list of whole numbers with commas between them"
        raise argparse.ArgumentTypeError(message) from None


@contextmanager
def _course(
    folder: Path, code: str | None, warn: Callable[[str], None] | None = None
) -> Iterator["Course"]:
    """Load the course, say which it is, and speak its language while the command runs."""
    from blackjack.course.folder import load_course
    from blackjack.course.material import CORRECTIONS, PACKAGE

    before = language()
    try:
        use_corrections(folder / CORRECTIONS)  # it may hold a language of its own
        set_language(code or before)
        course = load_course(folder, warn)
        course = replace(course, language=code or course.language)
        set_language(course.language)
        if course.folder.is_relative_to(PACKAGE):
            print(_("Using the course that is installed with the kit."))
        else:
            print(_("Using the course in {folder}", folder=course.folder))
        yield course
    finally:
        set_language(before)


def _lab(arguments: argparse.Namespace) -> None:
    from blackjack.classroom.lab import choose_folders, open_lab
    from blackjack.classroom.lab_folder import prepare

    for word in arguments.others:
        # In "--browser firefox", the value would be taken for the folder.
        if "=" not in word and word not in ("--no-browser", "--allow-root", "--debug"):
            raise ValueError(
                _(
                    "{word} is not known here. Write JupyterLab's options as --name=value.",
                    word=word,
                )
            )
    named = {"port": arguments.port, "ip": arguments.ip, "notebook-dir": arguments.notebook_dir}
    options = [f"--{name}={value}" for name, value in named.items() if value is not None]
    folder, source = choose_folders(arguments.folder or arguments.notebook_dir, arguments.course)
    with _course(source, arguments.lang, print if folder == source else None) as course:
        lesson = prepare(course, folder, arguments.lang)
        open_lab(folder, lesson, [*options, *arguments.others])


def _play(arguments: argparse.Namespace) -> None:
    from blackjack.views.terminal import play

    play(_rules(arguments), arguments.lang, arguments.seed, arguments.deck, arguments.first_cards)


def _odds(arguments: argparse.Namespace) -> None:
    from blackjack.views.odds_table import odds_table

    print(odds_table(_rules(arguments)))


def _handout(arguments: argparse.Namespace) -> None:
    from blackjack.classroom.handout.packing import write_handout
    from blackjack.course.folder import chosen_folder
    from blackjack.course.handouts import note_handout

    parts = [part for listed in arguments.parts for part in listed]
    with _course(chosen_folder(arguments.course), arguments.lang) as course:
        if arguments.format == "web":
            _require_teachers_copy()
            from blackjack.classroom.handout.web.command import hand_out_site

            hand_out_site(course, arguments.target, parts, arguments.teacher, arguments.pyodide)
        elif arguments.pyodide:
            raise ValueError(_("--pyodide needs --format web."))
        else:
            nbgrader = arguments.format == "nbgrader"
            write_handout(course, arguments.target, parts, arguments.teacher, nbgrader)
        if not arguments.teacher:
            note_handout(course, parts)


def _preview(arguments: argparse.Namespace) -> None:
    _require_teachers_copy()
    from blackjack.classroom.handout.web.preview import preview

    preview(arguments.folder, arguments.port, not arguments.no_browser)


def _require_teachers_copy() -> None:
    if not CAN_MARK:
        raise ValueError(_("This is a student's copy. The web site comes with the teacher's copy."))


def _grade(arguments: argparse.Namespace) -> int:
    from blackjack.course.folder import chosen_folder

    if not CAN_MARK:
        raise ValueError(_("This is a student's copy. Marking comes with the teacher's copy."))
    from blackjack.classroom import grade_command

    with _course(chosen_folder(arguments.course), arguments.lang) as course:
        return grade_command.run(arguments, course)
