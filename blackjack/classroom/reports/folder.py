"""The folder of results: reads the teacher's edits out of it, and makes every report anew."""

from contextlib import suppress

from blackjack.classroom.gradebook.columns import table_of
from blackjack.classroom.gradebook.edits import edits_in
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.gradebook.saved import SPREADSHEETS, read_saved
from blackjack.classroom.gradebook.typed import take_edits
from blackjack.classroom.reports.copies import find_copies
from blackjack.classroom.reports.feedback import feedback_page, has_feedback
from blackjack.classroom.reports.output import Output, page_names
from blackjack.classroom.reports.report import report_page
from blackjack.classroom.reports.spreadsheets import as_csv, as_xlsx
from blackjack.classroom.reports.uploads import write_uploads
from blackjack.course.course import Course
from blackjack.words import _, _n


class Folder:
    def __init__(self, record: Record, course: Course, code_page: str | None) -> None:
        self._record, self._course, self._code_page = record, course, code_page
        self.output = Output(record)

    def read_edits(self) -> list[str]:
        """Take in both spreadsheets, or neither. Return what there is to tell."""
        record, saved = self._record, {}
        for name in SPREADSHEETS:
            path = record.folder / name
            with suppress(FileNotFoundError, PermissionError):  # then it is not replaced either
                if not self.output.is_ours(name, content := path.read_bytes()):
                    saved[path] = read_saved(path, content, self._course, self._code_page)
        with record.transaction():
            members = {member.id: member for member in record.members()}
            known = set(members)
            edits = [e for p, rows in saved.items() for e in edits_in(p, rows, members, record)]
            warnings = take_edits(edits, record, self._course) if edits else []
        count = len({(edit.member.id, edit.heading) for edit in edits})
        taken = _n("Took {count} cell that you typed.", "Took {count} cells that you typed.", count)
        added = [
            _('Added your row "{name}" as a student.', name=member.name)
            for member in members.values()
            if member.id not in known
        ]
        return [taken] * bool(edits) + added + warnings

    def write(self) -> tuple[Gradebook, list[str]]:
        """Call `read_edits` just before. Return the marks, and what there is to tell."""
        record, output = self._record, self.output
        book = Gradebook(record, self._course)
        table = table_of(book, record)
        contents = as_csv(table), as_xlsx(table, [set(row.member.typed) for row in book.rows])
        for name, content in zip(SPREADSHEETS, contents, strict=True):
            if output.replace(name, content):
                record.save_fact("unreplaced", name, False)
        rows = list(filter(has_feedback, book.rows))
        pages = {
            row.member.id: output.write(name, feedback_page(row, book, record, []))
            for row, name in zip(rows, page_names(row.name for row in rows), strict=True)
        }
        copies = find_copies(book, record)
        output.replace("report.html", report_page(book, record, pages, copies))
        warnings = write_uploads(book, record, output)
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
