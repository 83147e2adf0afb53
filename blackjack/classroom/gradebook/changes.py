"""Says whose marks a run has changed, and why.

The record keeps each student's marks as they were last told, with all that they were made from.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from blackjack.classroom.gradebook.columns import UNFINISHED, arrow, as_text, cells_of
from blackjack.classroom.gradebook.entries import Member, Sheet
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.course.headings import (
    ADDED,
    OF_THE_TERM,
    OWN_HEADINGS,
    is_kits_heading,
    sheet_heading,
    task_heading,
)
from blackjack.tutor.result import PASSED
from blackjack.words import _

_GIVEN = "given"  # a kind of fact
_SUMS = (*OF_THE_TERM, "grade")


@dataclass
class _Given:
    marks: dict[str, str]  # by heading
    typed: dict[str, Any]
    passed: dict[str, dict[str, bool]]  # by sheet and version, then by task


@dataclass
class Changes:
    lines: list[str] = field(default_factory=list)
    by_teacher: bool = False  # whether marks that were given have been typed over
    by_others: bool = False  # or have changed for any other reason


def _given(cells: dict[str, Any], member: Member, versions: list[Sheet]) -> _Given:
    def is_mark(heading: str) -> bool:
        return heading in _SUMS or not (heading in OWN_HEADINGS or heading.startswith(ADDED))

    return _Given(
        {heading: as_text(cell) for heading, cell in cells.items() if is_mark(heading)},
        {heading: value for heading, value in member.typed.items() if is_mark(heading)},
        {
            f"{sheet.number} {sheet.digest}": {n: s == PASSED for n, s in sheet.states.items()}
            for sheet in versions
        },
    )


def adopt_earlier_marks(record: Record) -> None:
    """A record of an earlier release has the marks that were given only as its rows were shown."""
    if not record.facts(_GIVEN):
        with record.transaction():
            for member in record.members():
                for cells in list(record.shown(member.id).values())[-1:]:
                    given = _given(cells, member, record.sheets(member.id))
                    record.save_fact(_GIVEN, str(member.id), asdict(given))


def changes_in(book: Gradebook, record: Record) -> Changes:
    changes, told = Changes(), record.facts(_GIVEN)
    settings = _differences(record.fact("course", "points", _settings(book)), _settings(book))
    new_sheets = set()
    for row in (row for row in book.rows if str(row.member.id) in told):
        old = _Given(**told[str(row.member.id)])
        new = _given(cells_of(book, row), row.member, row.versions)
        changed = [h for h, text in old.marks.items() if text != new.marks.get(h, "")]
        changed = [heading for heading in changed if old.marks[heading] or heading in _SUMS]
        added = [n for n in book.formats if sheet_heading(n) not in old.marks]
        added *= any(sheet_heading(n) in old.marks for n in book.formats)
        is_typed = old.typed != new.typed
        reasons = _work_reasons(old, new, added) + [_("the course has changed")] * bool(settings)
        if added and not reasons and not is_typed and set(changed) <= set(_SUMS):
            new_sheets.update(added)
        elif changed:
            if not reasons and not is_typed:
                reasons = [_("the course or the kit is not that of the last run")]
            is_loss = any(old.marks[heading] not in ("", UNFINISHED) for heading in changed)
            changes.by_others |= is_loss and bool(reasons)
            changes.by_teacher |= is_loss and is_typed
            # Tasks that were typed have been listed, and new work changes many.
            if len(changed) > 8 or not reasons:
                changed = list(filter(is_kits_heading, changed)) or changed
            reasons += [_("your own marks")] * is_typed
            reasons += [_("sheet {number} counts too", number=number) for number in added]
            marks = (f"{h} {arrow(old.marks[h], new.marks.get(h, ''))}" for h in changed)
            changes.lines.append(f"  {row.name}: {', '.join(marks)} ({'; '.join(reasons)})")
    titles = [
        _(
            "Sheet {number} is new. Every student's total, percentage and grade includes it.",
            number=n,
        )
        for n in sorted(new_sheets)
    ]
    if settings:
        titles.append(_("The course has changed: {changes}", changes="; ".join(settings)))
    titles += _unscaled(book, record.fact("course", "points", {}))
    if changes.lines:
        titles.append(_("Students whose marks have changed: {count}", count=len(changes.lines)))
    changes.lines[:0] = titles
    return changes


def note_as_told(book: Gradebook, record: Record) -> None:
    with record.transaction():
        record.save_fact("course", "points", _settings(book))
        for row in book.rows:
            given = _given(cells_of(book, row), row.member, row.versions)
            record.save_fact(_GIVEN, str(row.member.id), asdict(given))


def _work_reasons(old: _Given, new: _Given, added: list[int]) -> list[str]:
    reasons = []
    for version, passed in new.passed.items():
        number = int(version.split()[0])
        if passed == old.passed.get(version) or number in added:
            continue
        if not passed:
            reasons.append(_("work that is not marked yet"))
        elif old.passed.get(version):
            reasons.append(_("the checks judge the same sheet {number} otherwise", number=number))
        else:
            reasons.append(_("new work on sheet {number}", number=number))
    return list(dict.fromkeys(reasons))


def _unscaled(book: Gradebook, old: dict[str, str]) -> Iterator[str]:
    """A typed 2 was full marks. Now that the task has 4 points, it is half."""
    sheets = {name: task.sheet for name, task in book.course.known.items()}
    sheets |= {name: item.sheet for name, item in book.items.items()}
    new, headings = _settings(book), set[str]()
    for name, sheet in sheets.items():
        if old and old.get(name) != new.get(name):
            headings |= {task_heading(name), sheet_heading(sheet)}
    for heading in sorted(headings):
        if names := [row.name for row in book.rows if heading in row.member.typed]:
            yield _(
                'What you have typed under "{column}" stays as it is, though the full points have '
                "changed: {names}",
                column=heading,
                names="; ".join(names),
            )


def _settings(book: Gradebook) -> dict[str, str]:
    course = book.course
    points = {name: course.worth(name) for name in course.tasks}
    points |= {name: item.points for name, item in book.items.items()}
    points |= {f"[grades] {grade}": percent for grade, percent in course.scale.items()}
    return {name: as_text(value) for name, value in points.items()}


def _differences(old: dict[str, str], new: dict[str, str]) -> list[str]:
    names = [name for name in old | new if old.get(name) != new.get(name)]
    return [f"{name} {arrow(old.get(name, ''), new.get(name, ''))}" for name in names]
