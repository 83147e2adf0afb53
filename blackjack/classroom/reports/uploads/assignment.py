"""A platform knows assignments, and the kit knows sheets. This tells which go together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from blackjack.classroom.gradebook.columns import as_number, as_text
from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.joining import row_now
from blackjack.classroom.gradebook.marks import Gradebook, Row, sum_of
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.attention import listed
from blackjack.classroom.reports.uploads.worksheet import Worksheet
from blackjack.course.course import Score
from blackjack.words import _


@dataclass
class Assignment:
    platform: str
    sheets: list[int]
    book: Gradebook
    record: Record
    downloads: list[list[HandedIn]] = field(default_factory=list)
    worksheet: Worksheet | None = None
    # What the teacher must know before uploading: the students' names under each title.
    _notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def file_name(self, ending: str) -> str:
        return upload_name(self.platform, self.sheets, ending)

    def note(self, title: str, student: str = "") -> None:
        self._notes[title] += [student] if student else []

    @property
    def notes(self) -> list[str]:
        return [listed(title, names) if names else title for title, names in self._notes.items()]

    def lines(self) -> Iterator[tuple[list[str], Row | None]]:
        """Each row of the worksheet, as wide as its heading, and the gradebook's row for it."""
        if sheet := self.worksheet:
            moved = self.record.facts("moved")
            for cells, student in zip(sheet.rows, sheet.students, strict=True):
                whole = (cells + [""] * len(sheet.heading))[: len(sheet.heading)]
                yield whole, self.book.by_id.get(row_now(student, moved))

    def has_work(self, row: Row) -> bool:
        """They have handed something in, or the teacher has given them points."""
        marks = [row.sheets[number] for number in self.sheets if number in row.sheets]
        has_files = any(file.sheet in self.sheets for file in row.files)
        return has_files or any(mark.counted or mark.is_typed for mark in marks)

    def score(self, row: Row | None) -> Score | None:
        """None for a student who has no mark yet, or has handed nothing in."""
        if not row or not self.has_work(row):
            return None
        scores = [row.sheets[number].score for number in self.sheets if number in row.sheets]
        return sum_of(list(filter(None, scores))) if scores and all(scores) else None

    def replacing(self, there: str, grade: str, row: Row) -> str:
        """The teacher may have given that grade on the platform, and would lose it unawares."""
        is_same = there.strip() == grade or as_number(there) == as_number(grade) is not None
        if there.strip() and not is_same:
            name = self.file_name("grades.csv")
            title = _("Uploading {file} changes these grades on the platform", file=name)
            self.note(title, f"{row.name} {there.strip()} → {grade}")
        return grade


def points_out_of(maximum: float | None, score: Score) -> str:
    """Never above the maximum, because Moodle would skip that grade."""
    return as_text(round(min(score.percent, 100) / 100 * maximum if maximum else score.points, 2))


def main_sheets(files: Iterable[HandedIn], book: Gradebook) -> list[int]:
    """The sheets that these files are about, without blank ones and a few students' extras."""
    worked, handed_in = set(), set()
    for file in files:
        if file.sheet in book.formats:
            handed_in.add((file.student, file.sheet))
            for sheet in book.by_id[file.student].versions:
                if sheet.digest == file.digest and (sheet.started or not sheet.states):
                    worked.add((file.student, file.sheet))
    counts = Counter(sheet for student, sheet in worked or handed_in)
    return sorted(sheet for sheet, count in counts.items() if 2 * count > max(counts.values()))


def upload_name(platform: str, sheets: list[int], ending: str) -> str:
    return f"upload/sheet{'+'.join(map(str, sheets))}-{platform}-{ending}"
