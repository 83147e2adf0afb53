"""Enters downloads in the record: first who has handed in what, then each result as it comes."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from blackjack.cells import defined_in
from blackjack.classroom.collecting.downloads import Download
from blackjack.classroom.collecting.hand_in import read_hand_in
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.collecting.notes import MachineFault, Unusable
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.gradebook.enrolling import Enrolment
from blackjack.classroom.gradebook.entries import HandedIn, Member, Sheet
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.running.supervisor import Checked
from blackjack.course.course import Course
from blackjack.course.handouts import always_handed_out
from blackjack.tutor.result import NOT_STARTED, PASSED, Result
from blackjack.words import Text, _, to_data

SheetRun = tuple[Notebook, Checked] | Unusable | MachineFault


@dataclass(eq=False)
class Job:
    """What one student has to be marked. It holds no code, so that memory stays flat."""

    student: Student
    sheets: dict[str, Sheet] = field(default_factory=dict)  # by digest
    files: list[HandedIn] = field(default_factory=list)
    fault: MachineFault | None = None
    lacks: dict[str, frozenset[str]] = field(default_factory=dict)  # the tasks, by digest
    excused: set[str] = field(default_factory=set)  # those of them that were not set for them
    is_from_own_course: bool = False  # while the kit's course is the one in use


def digest_of(notebook: Notebook) -> str:
    """Of all that decides its marks and its notes."""
    beside = {name: hashlib.sha256(each).hexdigest() for name, each in notebook.beside.items()}
    rest = (sorted(each.items()) for each in (notebook.in_text, notebook.dialogues, beside))
    parts = [notebook.sheet, notebook.format, notebook.language, notebook.cells, *rest]
    return _digest(parts + sorted(notebook.written.items()))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def enter_download(
    download: Download, enrolment: Enrolment, record: Record, course: Course
) -> list[Job]:
    """Every sheet is entered as not marked yet, so that a run that is killed leaves nobody a 0."""
    jobs = [_look_at(student, course) for student in enrolment.in_groups(download)]
    sheet = _commonest(n for job in jobs for n in {each.number for each in job.sheets.values()})
    students = [(job.student, _digest([(f.path, f.digest) for f in job.files])) for job in jobs]
    members = enrolment.download(sheet, students)
    label = _digest([download.source, [digest for student, digest in students]])
    nameless = enrolment.nameless_rows(besides=members)
    for job, member in zip(jobs, members, strict=True):
        _ask_if_renamed(job, member, nameless, record)
        if job.fault:
            name, fault = job.student.files[0].name, to_data(job.fault.note.words)
            record.save_sheet(Sheet(member.id, sheet, "", name, fault=fault))
        for each in job.sheets.values():
            each.student = member.id
            record.save_sheet(each)
        for file in job.files:
            file.student, file.sheet = member.id, file.sheet or sheet
            file.download, file.platform = label, download.platform
            file.owner, file.number = job.student.name, job.student.number
            record.save_file(file)
    for path, why in [*download.strays, *download.hidden]:
        record.save_file(HandedIn(0, path, ignored=to_data(why)))
    return jobs


def _ask_if_renamed(job: Job, member: Member, nameless: list[Member], record: Record) -> None:
    """A file that said nobody's name may be back under one. It could be a copy, so only ask."""
    if not nameless or not member.names:
        return
    new = set(job.sheets) - {sheet.digest for sheet in record.sheets(member.id)}
    for row in nameless:
        if any(sheet.digest in new for sheet in record.sheets(row.id)):
            row.could_be.append(member.id)
            record.save_member(row)


def _commonest(sheets: Iterable[int]) -> int:
    counts = Counter(sheets)
    return max(counts, key=lambda sheet: (counts[sheet], sheet), default=0)


def _look_at(student: Student, course: Course) -> Job:
    try:
        found = read_hand_in(student, course)
    except MachineFault as fault:
        return Job(student, fault=fault)
    job = Job(student)
    remarks = [note.words for note in student.notes] + [Text("Handed in late.")] * student.late
    for file, notebook in found.sheets:
        digest = digest_of(notebook)
        if notebook.points and not course.is_own:
            kits = course.points_of(notebook.sheet, notebook.format)
            job.is_from_own_course |= notebook.points != kits
        sheet = Sheet(0, notebook.sheet, digest, file.name, notebook.format, notebook.language)
        job.sheets.setdefault(digest, replace(sheet, remarks=list(map(to_data, remarks))))
        job.lacks[digest] = notebook.lacks
        job.files.append(HandedIn(0, str(file.path), digest, notebook.sheet))
    job.files += [HandedIn(0, str(f.path), problem=to_data(n.words)) for f, n in found.problems]
    job.files += [HandedIn(0, str(f.path), ignored=to_data(why)) for f, why in found.passed_over]
    return job


def excuse_added_tasks(jobs: list[Job], record: Record, course: Course) -> list[str]:
    """A copy may lack a task that came later, or one that its student has deleted.

    Its own word does not decide which. Return what the teacher must know.
    """
    lacking = defaultdict(list)
    for job in jobs:
        for name in sorted(set().union(*job.lacks.values())):
            lacking[name].append(job)
    told = []
    for name, theirs in lacking.items():
        if _was_added_later(name, len(theirs), record, course):
            for job in theirs:
                job.excused.add(name)
        else:
            message = _(
                "{task} is missing from the sheet of: {names}. No handout without it is known, "
                "so it counts as not started.",
                task=name,
                names="; ".join(job.student.name for job in theirs),
            )
            told.append(message)
    return told


def _was_added_later(name: str, lacking: int, record: Record, course: Course) -> bool:
    number = course.tasks[name].sheet
    sheets = [sheet for sheet in record.sheets() if sheet.number == number]
    handed_out = always_handed_out(course).get(number)
    if any(sheet.states and name not in sheet.states for sheet in sheets):
        return True
    if handed_out is not None and name not in handed_out:
        return True
    # A handout may have been made elsewhere, or by an earlier release. Then the class tells.
    is_likely = handed_out is None and (course.folder / "tasks" / f"{name}.py").exists()
    return 2 * lacking > len({sheet.student for sheet in sheets}) and (lacking > 1 or is_likely)


def save_outcome(record: Record, job: Job, digest: str, outcome: SheetRun) -> None:
    sheet = job.sheets[digest]
    with record.transaction():
        if isinstance(outcome, MachineFault):
            record.save_sheet(replace(sheet, fault=to_data(outcome.note.words)))
        elif isinstance(outcome, Unusable):
            record.forget_unmarked(sheet)
            for file in job.files:
                if file.digest == sheet.digest:
                    record.save_file(replace(file, problem=to_data(outcome.note.words)))
        else:
            _save_results(record, sheet, *outcome, job.excused)


def _save_results(
    record: Record, sheet: Sheet, notebook: Notebook, checked: Checked, excused: set[str]
) -> None:
    results = checked.results | {n: Result(n, NOT_STARTED) for n in notebook.lacks - excused}
    notes = [
        Text("This copy of the sheet has no task `{name}`, so that does not count.", name=name)
        if name in excused
        else Text("The task `{name}` is missing from this copy of the sheet. It counts.", name=name)
        for name in sorted(notebook.lacks)
    ]
    failures = {n: r.failure for n, r in results.items() if r.state not in (PASSED, NOT_STARTED)}
    marked = replace(
        sheet,
        states={name: result.state for name, result in results.items()},
        mistakes={name: [each.mistake, to_data(each.title)] for name, each in failures.items()},
        notes=list(map(to_data, [*notes, *(note.words for note in checked.notes)])),
    )
    work = {
        "results": {name: result.to_data() for name, result in results.items()},
        "code": {name: answer.code for name, answer in checked.answers.items()},
        "helpers": {n: _helpers(a.code, notebook, results) for n, a in checked.answers.items()},
        "games": {name: vars(sample) for name, sample in checked.samples.items()},
        "written": dict(notebook.written),
        "hints_seen": dict(notebook.hints_seen),
    }
    record.save_sheet(marked, work)


def _helpers(code: str, notebook: Notebook, tasks: Collection[str]) -> list[str]:
    """The other cells whose functions an answer uses, if they are no answers themselves."""
    others = {cell: set(defined_in(cell)) for cell in notebook.cells if code not in cell}
    others = {cell: names for cell, names in others.items() if names.isdisjoint(tasks)}
    used = [code]
    for cell in used:  # the list grows while we walk it
        words = set(re.findall(r"\w+", cell))
        used += [other for other, names in others.items() if names & words and other not in used]
    return [cell for cell in others if cell in used]
