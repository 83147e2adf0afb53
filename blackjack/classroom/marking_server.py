"""`blackjack mark`: serves the page for marking by hand, to this computer alone.

Each mark goes straight into the record, which is open only for one request. So the page keeps
nothing that could be lost, and `grade` and `report` can run beside it.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from threading import Lock
from urllib.parse import parse_qsl

from blackjack.classroom import term
from blackjack.classroom.gradebook.columns import as_number
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.record import Record, open_record
from blackjack.classroom.gradebook.saved import SPREADSHEETS
from blackjack.classroom.gradebook.typed import enter
from blackjack.classroom.local_server import LocalServer, QuietHandler
from blackjack.classroom.reports.marking_page import answer_page, overview_page, rows_to_mark
from blackjack.classroom.reports.page import as_bytes
from blackjack.course.course import Course
from blackjack.course.folder import load_course
from blackjack.course.headings import comment_heading
from blackjack.words import _

PAUSE = 5  # seconds without a request, after which the spreadsheets and uploads are written

Fields = dict[str, str]


class MarkingServer(LocalServer):
    def __init__(self, request: term.MarkingJob, course: Course, port: int = 0) -> None:
        self.request, self.course = request, course
        # Other users of this computer, and other sites in the browser, cannot guess it.
        self.secret_path = f"/{secrets.token_urlsafe(16)}"
        self.nonce = secrets.token_urlsafe(16)  # of the one script that may run
        super().__init__(_Handler, port, self.secret_path)
        self.one_at_a_time, self.last_request = Lock(), 0.0
        self._latest: dict[tuple[str, bool], int] = {}  # by page and field
        self._has_news, self._problem, self._stamps = False, "", self._spreadsheet_stamps()

    def show(self, fields: Fields, record: Record, book: Gradebook) -> str:
        values = {"problem": self._problem, "nonce": self.nonce}
        hide_names = record.fact("marking page", "hide names", False)
        if row := _row_in(fields, book):
            return answer_page(book, record, fields["item"], row, hide_names, **values)
        return overview_page(book, hide_names, **values)

    def save(self, fields: Fields, record: Record, book: Gradebook) -> str:
        """Only what the teacher has touched is sent, so an old tab undoes nothing."""
        if "hide_names" in fields:
            record.save_fact("marking page", "hide names", bool(fields["hide_names"]))
            return ""
        if not (row := _row_in(fields, book)):
            raise ValueError(_("This student's row has changed. Load the page again."))
        source, number = (fields["page"], "points" in fields), int(fields["number"])
        if number < self._latest.get(source, 0):
            return ""  # a later key has overtaken this one
        self._latest[source] = number
        item, self._has_news = fields["item"], True
        if "comment" in fields:
            with record.transaction():
                enter(comment_heading(item), fields["comment"].strip(), row, book, record)
        if "points" in fields:
            # Each key is sent, so "0," comes on the way to "0,5".
            text, most = fields["points"].strip().rstrip(".,"), book.items[item].points
            points = as_number(text)
            if text and (points is None or not 0 <= points <= most or "%" in text):
                raise ValueError(_("Type a number from 0 to {most:g}.", most=most))
            with record.transaction():
                enter(item, text, row, book, record)
        return ""

    def agree_with_files(self, write_news: bool) -> None:
        """Take in a spreadsheet that has been saved, and write the page's marks out."""
        if self._stamps == self._spreadsheet_stamps() and not (write_news and self._has_news):
            return
        try:
            status = self.report()
            self._problem = ""
            if status == term.UNFINISHED:
                self._problem = _("A file is open in another program, and is not up to date.")
        except (ValueError, OSError) as error:
            status, self._problem = term.UNFINISHED, str(error)
            term.say(*self._problem.splitlines())
        self._has_news, self._stamps = bool(self._problem), self._spreadsheet_stamps()
        if status == term.STOPPED:
            raise KeyboardInterrupt

    def report(self) -> int:
        """The course may have been edited meanwhile, and old points must not come back."""
        self.course = replace(load_course(self.course.folder), language=self.course.language)
        return term.run(self.request, self.course)

    def service_actions(self) -> None:
        with self.one_at_a_time:
            if self.last_request and time.monotonic() - self.last_request > PAUSE:
                self.last_request = 0
                self.agree_with_files(write_news=True)

    def _spreadsheet_stamps(self) -> list[int]:
        stamps = []
        for name in SPREADSHEETS:
            with suppress(OSError):  # Excel moves the file away while it saves
                stamps.append((self.request.out / name).stat().st_mtime_ns)
        return stamps


def _row_in(fields: Fields, book: Gradebook) -> Row | None:
    rows = rows_to_mark(book, fields["item"], False) if fields.get("item") in book.items else []
    return next((row for row in rows if str(row.member.id) == fields.get("student")), None)


class _Handler(QuietHandler):
    server: MarkingServer

    def do_GET(self) -> None:
        self._reply(self.server.show, "")

    def do_POST(self) -> None:
        self._reply(self.server.save, self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _reply(self, act: Callable[[Fields, Record, Gradebook], str], form: str) -> None:
        server, (path, _mark, query) = self.server, self.path.partition("?")
        if not secrets.compare_digest(path.encode(), server.secret_path.encode()):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        fields = dict(parse_qsl(f"{query}&{form}", keep_blank_values=True))
        with server.one_at_a_time:
            server.agree_with_files(write_news=not fields)
            try:
                with open_record(server.request.out, lambda record: None, term.say) as record:
                    text = act(fields, record, Gradebook(record, server.course))
                status = HTTPStatus.OK
            except (ValueError, OSError) as error:
                status, text = HTTPStatus.BAD_REQUEST, str(error)
            server.last_request = time.monotonic()
        self.send_response(status)
        kind = "html" if status == HTTPStatus.OK else "plain"
        self.send_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        with suppress(ConnectionError):  # the tab has been closed
            self.wfile.write(as_bytes(text))


def serve(request: term.MarkingJob, course: Course, port: int, open_browser: bool) -> int:
    if not course.hand_items:
        message = _(
            "This course has nothing to mark by hand. Add items under [by_hand] in course.toml, "
            "or name your course's folder with --course."
        )
        raise ValueError(message)
    term.run(request, course)
    server = MarkingServer(request, course, port)
    message = _(
        "Mark at {address} and keep this window open. Press Ctrl-C to stop.", address=server.address
    )
    server.serve_until_ctrl_c(lambda: term.say(message), open_browser)
    with server.one_at_a_time:
        return server.report()
