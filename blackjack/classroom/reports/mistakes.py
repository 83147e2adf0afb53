"""The mistakes that the class has made, the commonest first."""

from collections import defaultdict
from dataclasses import dataclass, field

from blackjack.classroom.gradebook.entries import Sheet
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.record import Record
from blackjack.tutor.result import Failure, Result
from blackjack.words import from_data


@dataclass
class ClassMistake:
    task: str
    id: str  # "" for all that are not known, and so may differ from each other
    title: str
    made_in: list[tuple[Row, Sheet]] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [row for row, sheet in self.made_in]


def counted_sheets(book: Gradebook) -> list[tuple[Row, Sheet]]:
    return [(row, m.counted) for row in book.rows for m in row.sheets.values() if m.counted]


def commonest(book: Gradebook) -> list[ClassMistake]:
    found: dict[tuple[str, str], ClassMistake] = {}
    places = {name: n for n, name in enumerate(book.course.tasks)}
    for row, sheet in counted_sheets(book):
        for task, (id, title) in sheet.mistakes.items():
            if task in places:
                new = ClassMistake(task, id, str(from_data(title)))
                found.setdefault((task, id), new).made_in.append((row, sheet))
    return sorted(found.values(), key=lambda each: (-len(each.made_in), places[each.task]))


def failure_in(sheet: Sheet, task: str, record: Record) -> Failure:
    """An empty one for a sheet of the first release, which kept no results."""
    result = record.work(sheet).get("results", {}).get(task)
    return Result.from_data(result).failure if result else Failure()


def failed_only_for(book: Gradebook, record: Record) -> dict[tuple[str, str], list[Row]]:
    """By task, and by the key of its file that alone keeps their answers from passing."""
    found = defaultdict(list)
    for row, sheet in counted_sheets(book):
        results = record.work(sheet).get("results", {}) if sheet.mistakes else {}
        for task in sheet.mistakes.keys() & results.keys() & book.course.tasks.keys():
            if key := results[task]["failure"].get("only_for"):
                found[task, key].append(row)
    return dict(sorted(found.items()))
