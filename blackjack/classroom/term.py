"""One run of `blackjack grade` or `blackjack report`: it adds to the class's record."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from blackjack.classroom.batch import ctrl_c_cancels, mark_all
from blackjack.classroom.collecting.downloads import Download, open_downloads, require_code_page
from blackjack.classroom.collecting.notes import MachineFault
from blackjack.classroom.collecting.roster import Roster, read_roster
from blackjack.classroom.gradebook.enrolling import Enrolment
from blackjack.classroom.gradebook.handing_in import Job, enter_download, excuse_added_tasks
from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.notes import with_fewer_tasks
from blackjack.classroom.gradebook.old_folder import OLD_LIST, take_over
from blackjack.classroom.gradebook.record import RECORD, Record, open_record
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.reports.attention import is_marked, is_waiting, listed, warnings_about
from blackjack.classroom.reports.folder import Folder
from blackjack.classroom.reports.uploads import keep_worksheet, require_columns
from blackjack.classroom.reports.uploads.worksheet import UploadOptions
from blackjack.classroom.running.supervisor import require_room
from blackjack.course.course import Course
from blackjack.course.settings import doubts_about_scale
from blackjack.words import Text, _

DONE, UNFINISHED, STOPPED = 0, 1, 130


@dataclass(frozen=True)
class MarkingJob:
    out: Path
    sources: list[Path] = field(default_factory=list)  # none, to make only the reports
    roster: Path | None = None
    code_page: str | None = None
    choices: UploadOptions = UploadOptions()
    limits: WorkerLimits = WorkerLimits()
    is_confirmed: bool = False  # edits that look like an accident are meant


def run(request: MarkingJob, course: Course) -> int:
    """Return the exit status. What can be refused is refused before the record is touched."""
    _require_folder(request)
    course.hand_items  # noqa: B018  (it raises for an item that cannot be)
    require_code_page(request.code_page)
    roster = None
    if request.roster:
        roster = read_roster(request.roster, course.language, request.code_page)
    require_columns(roster, request.choices, course)
    with ExitStack() as stack:
        try:
            opened = open_downloads(request.sources, course, request.out, request.code_page)
            downloads = stack.enter_context(opened)
            if downloads:
                require_room(request.limits)
        except MachineFault as fault:
            raise OSError(str(fault)) from fault
        _describe(downloads, roster)
        fill = partial(take_over, course=course, code_page=request.code_page)
        record = stack.enter_context(open_record(request.out, fill, say))
        return _add(downloads, roster, request, record, course)


def _add(
    downloads: list[Download],
    roster: Roster | None,
    request: MarkingJob,
    record: Record,
    course: Course,
) -> int:
    _require_same_course(record, course)
    folder = Folder(record, course, request.code_page, request.is_confirmed)
    say(*folder.read_edits())
    with record.transaction():
        enrolment = Enrolment(record, roster)
        jobs = [
            job for each in downloads for job in enter_download(each, enrolment, record, course)
        ]
        enrolment.rest_of_roster()
        _require_their_course(jobs)
    missing_tasks = excuse_added_tasks(jobs, record, course)
    with ctrl_c_cancels() as cancel:
        faults = [str(job.fault) for job in jobs if job.fault]
        faults += mark_all(
            [job for job in jobs if job.sheets], record, course, request.limits, cancel
        )
        if roster and roster.platform:
            labels = {file.download for job in jobs for file in job.files}
            book = Gradebook(record, course)
            say(*keep_worksheet(roster, enrolment.rows, labels, request.choices, book, record))
        if jobs:
            say(*folder.read_edits())  # the teacher may have gone on typing meanwhile
        book, warnings = folder.write(say)
        _sum_up(book, [*missing_tasks, *warnings, *dict.fromkeys(faults)], folder)
    if cancel.is_set():
        return STOPPED
    return UNFINISHED if faults or folder.output.locked else DONE


def say(*lines: str) -> None:
    for line in lines:
        # A file's name could hold codes that a terminal obeys.
        with suppress(BrokenPipeError):  # marking goes on if nobody reads along
            print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)


def _require_folder(request: MarkingJob) -> None:
    out = request.out
    if out.exists() and not out.is_dir():
        raise ValueError(_("{path} is a file. The marks need a folder.", path=out))
    if any(out.resolve() == source.resolve() for source in request.sources):
        raise ValueError(_("--out must be another folder than the submissions."))
    if not request.sources and not any((out / name).exists() for name in (RECORD, OLD_LIST)):
        raise ValueError(_("{path} holds no marks. `blackjack grade` makes them.", path=out))


def _require_same_course(record: Record, course: Course) -> None:
    """A forgotten --course would quietly change the points and the grades."""
    before = record.facts("course").get("folder")
    if course.is_own:
        record.save_fact("course", "folder", str(course.folder))
    elif before:
        message = _(
            "These marks belong to the course in {folder}. Name its folder with --course.",
            folder=before,
        )
        raise ValueError(message)


def _require_their_course(jobs: list[Job]) -> None:
    """The same slip, in a first run. A few such sheets may have come from another class."""
    if 2 * sum(job.is_from_own_course for job in jobs) > sum(bool(job.sheets) for job in jobs):
        raise ValueError(
            _(
                "These sheets come from a course with tasks or points of its own. Name its folder "
                "with --course."
            )
        )


def _describe(downloads: list[Download], roster: Roster | None) -> None:
    expected = ("README.md", roster.path.name if roster else "")
    for each in downloads:
        values = {"source": each.source, "platform": each.title, "count": len(each.students)}
        say(_("{source} is read as: {platform}. Students: {count}.", **values))
        say(*map(str, each.notes))
        if strays := [path for path, why in each.strays if path not in expected]:
            say(listed(Text("Ignored files"), strays))
    say(*map(str, roster.notes if roster else []))


def _sum_up(book: Gradebook, warnings: list[str], folder: Folder) -> None:
    marked = sum(map(is_marked, book.rows))
    say(
        _(
            "Students: {students}. With a marked sheet: {marked}.",
            students=len(book.rows),
            marked=marked,
        )
    )
    say(*warnings_about(book), *doubts_about_scale(book.course.scale), *warnings)
    if fewer := [row.name for row in with_fewer_tasks(book)]:
        say(listed(Text("Their copy of a sheet has fewer tasks, so their maximum is lower"), fewer))
    if items := book.open_items():
        message = _(
            "Marks that you have still to give by hand: {count} ({items}). These totals are "
            "unfinished: they have no grade, and are not uploaded.",
            count=sum(map(len, items.values())),
            items="; ".join(f"{item}: {len(rows)}" for item, rows in items.items()),
        )
        say(message)
    if any(map(is_waiting, book.rows)):
        say(_("What is not marked yet is left empty. Mark that download again."))
    # An upload that is as it was need not go to the platform again.
    written = [n for n in folder.output.written if n in folder.output.changed or "upload/" not in n]
    names = ("feedback" if name.startswith("feedback/") else name for name in written)
    say(_("Wrote:"), *(f"  {folder.output.folder / name}" for name in dict.fromkeys(names)))
