"""`blackjack handout FOLDER --format web`. This file needs none of the extra's libraries."""

import sys
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path

from blackjack.classroom.handout.packing import require_ready, what_it_holds
from blackjack.course import material
from blackjack.course.course import Course
from blackjack.words import _


def hand_out_site(
    course: Course, target: Path, parts: Collection[int], teacher: bool, pyodide: Path | None
) -> None:
    if teacher:
        raise ValueError(
            _("Anyone can read a site, so it holds no solutions. Leave out --teacher.")
        )
    if target.suffix.lower() == ".zip" or target.is_file():
        raise ValueError(_("A site is a folder. Name one, such as: handout site --format web"))
    if (target / "solutions").is_dir():
        raise ValueError(
            _("{folder} holds solutions. Give the site a folder of its own.", folder=target)
        )
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(
            _(
                "A site needs more libraries. Run this command through start.py, or install them "
                'in the kit\'s folder: pip install ".[web]"'
            )
        )
    from blackjack.classroom.handout.web.site import write_site

    require_ready(course, parts)
    for warning in write_site(course, target, parts, pyodide):
        print(warning, file=sys.stderr)
    print(
        _(
            "Wrote the site to {folder}. Copy that folder to a web server that has HTTPS.",
            folder=target,
        )
    )
    program = "blackjack" if material.IS_INSTALLED else "python start.py"
    print(_("To try it first: {command}", command=f'{program} preview "{target}"'))
    print(what_it_holds(course))
