"""The gradebook's own columns. No task and no item has the heading of one."""

import re

SAME_AS, BY_TEACHER, KEY = "same as", "set by teacher", "row id"
OF_THE_TERM = ("total", "bonus", "percent")
OWN_HEADINGS = ("student", *OF_THE_TERM, "note", "grade", "comment", BY_TEACHER, SAME_AS, KEY)
ADDED = "+"  # in the record, in front of the heading of a column that the teacher has added


def sheet_heading(number: int) -> str:
    return f"sheet {number}"


def task_heading(name: str) -> str:
    """
    >>> task_heading("winner"), task_heading("total")
    ('winner', 'total (task)')
    """
    return f"{name} (task)" if name in OWN_HEADINGS else name


def comment_heading(about: int | str) -> str:
    """Of the comments on one sheet or one item. The column is there once it holds something."""
    return f"{ADDED}comment {about}"


def is_kits_heading(name: str) -> bool:
    """Headings are read back without regard to case, spaces and underscores.

    >>> [is_kits_heading(name) for name in ("Total", "row_id", "sheet2", "total_of")]
    [True, True, True, False]
    """
    own = "|".join(heading.replace(" ", "") for heading in OWN_HEADINGS)
    return bool(re.fullmatch(rf"{own}|(sheet|comment)\d+", re.sub(r"[\W_]", "", name.lower())))
