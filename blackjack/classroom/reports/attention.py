"""What needs the teacher's attention, for the terminal and the report alike."""

from dataclasses import dataclass

from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.notes import could_be, doubts_about_marks, has_nothing
from blackjack.course.course import Score
from blackjack.words import Words, _

MOST_NAMES = 20
NEEDS_HELP = 50  # below this percentage of a sheet's tasks


@dataclass(frozen=True)
class Concern:
    title: str
    rows: list[Row]

    def __str__(self) -> str:
        return listed(self.title, [row.name for row in self.rows])


def is_marked(row: Row) -> bool:
    return any(mark.counted for mark in row.sheets.values())


def is_waiting(row: Row) -> bool:
    """Something of theirs is not marked, and the teacher has not given the points instead."""
    marks = [row.sheets.get(sheet.number) for sheet in row.versions if not sheet.states]
    return any(not (mark and mark.score and not mark.counted) for mark in marks)


def warnings_about(book: Gradebook) -> list[str]:
    return list(map(str, [*doubts(book), *absences(book)]))


def doubts(book: Gradebook) -> list[Concern]:
    """What only the teacher can settle."""
    rows = book.rows
    concerns = [
        Concern(_("Not marked yet"), list(filter(is_waiting, rows))),
        Concern(
            _('May have two rows; settle it under "same as" in the gradebook'),
            [row for row in rows if could_be(book, row)],
        ),
        Concern(
            _("Look again at a mark that you typed; the note says why"),
            [row for row in rows if doubts_about_marks(book, row)],
        ),
        Concern(_("Not on the roster"), [row for row in rows if row.member.off_roster]),
    ]
    return [each for each in concerns if each.rows]


def absences(book: Gradebook) -> list[Concern]:
    concerns = [
        Concern(_("Handed in nothing"), list(filter(has_nothing, book.rows))),
        Concern(
            _("Handed in no sheet that can be marked"),
            [row for row in book.rows if row.files and not row.versions],
        ),
        *(
            Concern(_("Sheet {number} is missing", number=number), _without(number, book))
            for number in book.formats
        ),
    ]
    return [each for each in concerns if each.rows]


def struggling(book: Gradebook) -> list[tuple[Row, int, Score]]:
    """Those whose latest sheet went badly, with its number and its score. The worst first."""
    found = []
    for row in book.rows:
        marks = [mark for mark in row.sheets.values() if mark.counted]
        started = [mark for mark in marks if mark.counted and mark.counted.started]
        for mark in (started or marks)[-1:]:
            of_tasks = book.course.score({task: got or 0 for task, got in mark.earned.items()})
            score = mark.score or of_tasks  # while the teacher's own points are open
            if score.most and score.percent < NEEDS_HELP:
                found.append((row, mark.number, Score(score.points, score.most)))
    return sorted(found, key=lambda each: each[2].percent)


def _without(number: int, book: Gradebook) -> list[Row]:
    """Those who have handed in other sheets, but not this one."""
    return [r for r in book.rows if r.versions and all(s.number != number for s in r.versions)]


def listed(title: Words, names: list[str]) -> str:
    some = "; ".join(names[:MOST_NAMES] + ["…"] * (len(names) > MOST_NAMES))
    return f"{title} ({len(names)}): {some}"
