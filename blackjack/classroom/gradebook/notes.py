"""What the student and the teacher are told beside the marks, in the language now spoken."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from blackjack.classroom.collecting.by_hand import NAMELESS
from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.marks import OLD, Gradebook, Row
from blackjack.course.headings import sheet_heading, task_heading
from blackjack.words import _, _n, from_data, to_data

MOST_NOTES = 5  # of one kind, in the gradebook


def spoken(stored: Iterable[Any]) -> list[str]:
    return [str(from_data(words)) for words in stored]


def teachers_notes(book: Gradebook, row: Row) -> list[str]:
    notes = []
    if others := could_be(book, row):
        notes.append(
            _(
                "This could be the same student as: {names}. If so, write that name under "
                '"same as".',
                names="; ".join(others),
            )
        )
    if row.member.logins and _has_a_namesake(book, row):
        notes.append(_("The login of this one is {logins}.", logins=", ".join(row.member.logins)))
    notes += doubts_about_marks(book, row)
    for number, mark in row.sheets.items():
        if mark.open:
            values = {"number": number, "score": mark.so_far, "items": ", ".join(mark.open)}
            notes.append(
                _("Sheet {number} is unfinished: {score} so far. Still open: {items}.", **values)
            )
    if row.member.off_roster:
        notes.append(_("Not on the roster."))
    if has_nothing(row):
        notes.append(_("Nothing was handed in."))
    if row.member.old_note:
        notes.append(row.member.old_note)
    settled = [to_data(NAMELESS.words)] if row.member.names else []
    for number, mark in row.sheets.items():
        if mark.counted:
            remarks = [remark for remark in mark.counted.remarks if remark not in settled]
            lines = _at_most(spoken([*remarks, *mark.counted.notes]))
            notes += [_("Sheet {number}: {note}", number=number, note=line) for line in lines]
    for sheet in row.versions:
        if not sheet.states:
            cause = from_data(sheet.fault) or _("Marking was stopped first.")
            notes.append(_("{file} is not marked yet. {cause}", file=sheet.file, cause=cause))
    return list(dict.fromkeys(notes + file_notes(book, row)))


def _has_a_namesake(book: Gradebook, row: Row) -> bool:
    return any(book.rows_by_name[name] > 1 for name in row.member.names)


def doubts_about_marks(book: Gradebook, row: Row) -> list[str]:
    """A typed mark stays as it is, when the work or the course's points change under it."""
    doubts = []
    for number, mark in row.sheets.items():
        is_again = sum(sheet.number == number and sheet.started > 0 for sheet in row.versions) > 1
        figures = {task_heading(n): (own, book.course.worth(n)) for n, own in mark.checked.items()}
        figures |= {name: (None, book.items[name].points) for name in mark.by_hand}
        doubts += [
            _('You marked "{item}" before the version that counts was handed in.', item=name)
            for name in mark.by_hand
            if book.is_outdated(row, name)
        ]
        if mark.added_up:
            figures[sheet_heading(number)] = mark.added_up.points, mark.added_up.most
        for heading, (own, most) in figures.items():
            if (typed := row.member.typed.get(heading)) is None:
                continue
            values = {"heading": heading, "typed": typed}
            if typed > most:
                doubts.append(
                    _(
                        "Your {typed:g} for {heading} is above the full {most:g}.",
                        most=most,
                        **values,
                    )
                )
            elif is_again and own and typed < own:
                doubts.append(
                    _(
                        "Your {typed:g} for {heading} counts, but the best version that was handed "
                        "in earns {own:g}.",
                        own=own,
                        **values,
                    )
                )
    return doubts


def file_notes(book: Gradebook, row: Row) -> list[str]:
    """These are for the student too."""
    notes = []
    for number in sorted({sheet.number for sheet in row.versions if sheet.states}):
        # A sheet of an old folder that is marked again has not been handed in again.
        versions = row.marked_versions(number)
        new = {sheet.file for sheet in versions if not sheet.digest.startswith(OLD)}
        versions = [s for s in versions if not (s.digest.startswith(OLD) and s.file in new)]
        worked = sum(bool(sheet.started) for sheet in versions)
        counted = row.sheets[number].counted if number in row.sheets else None
        if not worked:
            notes.append(_("Sheet {number} is not started.", number=number))
        elif worked > 1 and counted:
            notes.append(
                _n(
                    "Sheet {number} was handed in {count} time. The best counts: {file}.",
                    "Sheet {number} was handed in {count} times. The best counts: {file}.",
                    worked,
                    number=number,
                    file=counted.file,
                )
            )
            points = "; ".join(f"{book.score_of(s).points:g}" for s in versions if s.started)
            notes.append(
                _("Points of sheet {number}, as they came: {points}.", number=number, points=points)
            )
    problems = [file for file in row.files if file.problem and not _is_made_good(file, row)]
    problems.sort(key=lambda file: ".ipynb" not in PurePosixPath(file.path).name)
    notes += _at_most(list(dict.fromkeys(spoken(file.problem for file in problems))))
    if row.files and not row.versions and not problems and not row.member.old_note:
        notes.append(_("No notebook was handed in."))
    return notes


def with_fewer_tasks(book: Gradebook) -> list[Row]:
    """Those whose copy of a sheet is worth less than a classmate's."""
    most = {n: max(row.sheets[n].so_far.most for row in book.rows) for n in book.formats}
    return [r for r in book.rows if any(m.so_far.most < most[n] for n, m in r.sheets.items())]


def has_nothing(row: Row) -> bool:
    return not row.files and not row.versions


def could_be(book: Gradebook, row: Row) -> list[str]:
    return [book.by_id[other].name for other in row.member.could_be if other in book.by_id]


def _is_made_good(file: HandedIn, row: Row) -> bool:
    """A later download has brought the sheet in a file that can be marked."""
    later = row.files[row.files.index(file) :]
    return any(
        other.digest and other.download != file.download and file.sheet in (0, other.sheet)
        for other in later
        if not other.problem
    )


def _at_most(notes: list[str]) -> list[str]:
    more = len(notes) - MOST_NOTES
    if more <= 1:
        return notes
    rest = _n("And {count} more like this.", "And {count} more like these.", more)
    return [*notes[:MOST_NOTES], rest]
