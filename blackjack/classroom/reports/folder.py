"""The folder of results: reads the teacher's edits out of it, and makes every report anew."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from blackjack.classroom.gradebook.changes import adopt_earlier_marks, changes_in, note_as_told
from blackjack.classroom.gradebook.columns import keep_columns_apart, table_of
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.read_back import read_back
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SPREADSHEETS, read_saved
from blackjack.classroom.reports.copies import find_copies
from blackjack.classroom.reports.discussion import discussion_page
from blackjack.classroom.reports.feedback import feedback_page, has_feedback
from blackjack.classroom.reports.mistakes import commonest
from blackjack.classroom.reports.output import EARLIER, Output, page_names
from blackjack.classroom.reports.report import report_page
from blackjack.classroom.reports.spreadsheets import as_csv, as_xlsx
from blackjack.classroom.reports.uploads import write_uploads
from blackjack.course.course import Course
from blackjack.words import _


class Folder:
    def __init__(
        self, record: Record, course: Course, code_page: str | None, is_confirmed: bool = False
    ) -> None:
        self._record, self._course, self._code_page = record, course, code_page
        self._is_confirmed = is_confirmed
        self._read: dict[str, bytes] = {}  # the edited spreadsheets, as they were last read
        self.output = Output(record)
        adopt_earlier_marks(record)

    def read_edits(self) -> list[str]:
        """Take in both spreadsheets, or neither. Return what there is to tell."""
        record, course, edited = self._record, self._course, {}
        for name in SPREADSHEETS:
            with suppress(FileNotFoundError, PermissionError):  # then it is not replaced either
                content = (record.folder / name).read_bytes()
                if not self.output.is_ours(name, content) and content != self._read.get(name):
                    edited[name] = content
        names = [member.name for member in record.members()]
        files = [
            read_saved(record.folder / name, content, names, course.language, self._code_page)
            for name, content in edited.items()
        ]
        told = read_back(files, record, course, self._is_confirmed)
        self._read |= edited
        return [*told, *keep_columns_apart(record, course), *self._unread_copies()]

    def _unread_copies(self) -> Iterator[str]:
        """Such as grades.ods or "grades (1).xlsx". Each is named once after it was saved."""
        for path in sorted(self._record.folder.glob("*grades*.*")):
            is_copy = path.name not in SPREADSHEETS and path.name[0] not in "~."  # no lock file
            if is_copy and self._record.fact("unread", path.name, 0) != path.stat().st_mtime:
                self._record.save_fact("unread", path.name, path.stat().st_mtime)
                yield _(
                    "Nothing is taken from {path}. Save your marks as grades.xlsx or grades.csv.",
                    path=path,
                )

    def _tell_changes(self, book: Gradebook, say: Callable[..., None]) -> None:
        """They count as told only afterwards, so a run that is killed here tells them again."""
        changes = changes_in(book, self._record)
        # An edited spreadsheet is kept in any case.
        if changes.by_others or (changes.by_teacher and not self._read):
            for name in SPREADSHEETS:
                self.output.keep_copy(name)
            path = self._record.folder / EARLIER
            changes.lines.append(_("The spreadsheets as they were are kept in {path}.", path=path))
        say(*changes.lines)
        note_as_told(book, self._record)

    def write(self, say: Callable[..., None]) -> tuple[Gradebook, list[str]]:
        """Call `read_edits` just before. Return the marks, and what there is still to tell."""
        record, output = self._record, self.output
        book = Gradebook(record, self._course)
        self._tell_changes(book, say)
        table = table_of(book, record)
        contents = as_csv(table), as_xlsx(table, book)
        for name, content in zip(SPREADSHEETS, contents, strict=True):
            if output.replace(name, content):
                record.save_fact("unreplaced", name, False)
        rows = list(filter(has_feedback, book.rows))
        pages = {
            row.member.id: output.write(name, feedback_page(row, book, record, []))
            for row, name in zip(rows, page_names(row.name for row in rows), strict=True)
        }
        copies, mistakes = find_copies(book, record), commonest(book)
        refusals, news = write_uploads(book, record, output)
        output.replace("report.html", report_page(book, record, pages, mistakes, copies, refusals))
        output.replace("discuss.html", discussion_page(book, record, mistakes))
        warnings = [*refusals, *news]
        output.remove_leftovers()
        if copies:
            warnings.append(
                _("Cases of alike work, shown in the report: {count}", count=len(copies))
            )
        for name in output.locked:
            warnings.append(
                _(
                    "{path} is open in another program or read-only, and is not up to date. "
                    "Close it, then run `blackjack report` on the folder.",
                    path=record.folder / name,
                )
            )
        return book, warnings
