"""What needs the teacher's attention, for the terminal and the report alike."""

from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.notes import could_be, doubts_about_marks, has_nothing
from blackjack.words import Text, Words

MOST_NAMES = 20


def is_marked(row: Row) -> bool:
    return any(mark.counted for mark in row.sheets.values())


def is_waiting(row: Row) -> bool:
    """Something of theirs is not marked, and the teacher has not given the points instead."""
    marks = [row.sheets.get(sheet.number) for sheet in row.versions if not sheet.states]
    return any(not (mark and mark.score and not mark.counted) for mark in marks)


def warnings_about(book: Gradebook) -> list[str]:
    def names(words: Text, rows: list[Row]) -> list[str]:
        return [listed(words, [row.name for row in rows])] if rows else []

    rows = book.rows
    return [
        *names(Text("Not marked yet"), list(filter(is_waiting, rows))),
        *names(
            Text('May have two rows; settle it under "same as" in the gradebook'),
            [row for row in rows if could_be(book, row)],
        ),
        *names(
            Text("Look again at a mark that you typed; the note says why"),
            [row for row in rows if doubts_about_marks(book, row)],
        ),
        *names(Text("Not on the roster"), [row for row in rows if row.member.off_roster]),
        *names(Text("Handed in nothing"), list(filter(has_nothing, rows))),
        *names(
            Text("Handed in no sheet that can be marked"),
            [row for row in rows if row.files and not row.versions],
        ),
        *(
            line
            for number in book.formats
            for line in names(
                Text("Sheet {number} is missing", number=number), _without(number, book)
            )
        ),
    ]


def _without(number: int, book: Gradebook) -> list[Row]:
    """Those who have handed in other sheets, but not this one."""
    return [r for r in book.rows if r.versions and all(s.number != number for s in r.versions)]


def listed(title: Words, names: list[str]) -> str:
    some = "; ".join(names[:MOST_NAMES] + ["…"] * (len(names) > MOST_NAMES))
    return f"{title} ({len(names)}): {some}"
