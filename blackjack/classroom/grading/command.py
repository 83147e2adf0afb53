"""The options of `blackjack grade`. The rest is loaded only when it is run."""

import argparse
from pathlib import Path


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
        default=Path("marks"),
        metavar="FOLDER",
        help="where the gradebook and the pages go (default: %(default)s)",
    )
    parser.add_argument("--roster", type=Path, metavar="FILE", help="the class list, as CSV")


def run(arguments: argparse.Namespace) -> int:
    raise ValueError("Marking is not ready yet.")
