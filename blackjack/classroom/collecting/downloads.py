"""Opens what the teacher has downloaded, and finds the students in it."""

import codecs
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from blackjack.classroom.collecting import files as listing
from blackjack.classroom.collecting.by_hand import NAMELESS, ByHand
from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.labels import looks_like_work, stem
from blackjack.classroom.collecting.notes import MachineFault, Note, Unusable
from blackjack.classroom.collecting.platforms import PLATFORMS
from blackjack.classroom.collecting.platforms.reader import Owned, Platform
from blackjack.classroom.collecting.students import Student
from blackjack.classroom.collecting.zips import ANY_BYTES, CODE_PAGES, files_in_zip
from blackjack.course.course import Course
from blackjack.words import Plural, Text, Words, _

NOBODYS_FILE = Text("not a notebook, and in no student's folder")

_BY_HAND = {
    "one-student": Text("one student's work"),
    "folders": Text("a folder for each student"),
    "files": Text("a file for each student"),
}
# The lines, blocks and signs of DOS, which stand in a name only if its code page is another.
_GARBLED = re.compile("[²ⁿ\u0391-\u03c9\u2219-\u25a0]")


@dataclass
class Download:
    source: str
    platform: str
    title: Words  # of the platform
    students: list[Student]
    strays: list[tuple[str, Words]] = field(default_factory=list)  # nobody's files, and why
    hidden: list[tuple[str, Words]] = field(default_factory=list)  # those not worth a warning
    notes: list[Note] = field(default_factory=list)


@contextmanager
def open_downloads(
    sources: Sequence[Path], course: Course, out: Path | None = None, code_page: str | None = None
) -> Iterator[list[Download]]:
    """Each source is a zip, a folder or a file. The files can be read until the block ends."""
    require_code_page(code_page)
    with ExitStack() as stack:
        opener = _Opener(course, code_page, stack)
        yield [download for source in sources for download in opener.downloads(source, out)]


def require_code_page(code_page: str | None) -> None:
    try:
        codecs.lookup(code_page or ANY_BYTES)
    except LookupError:
        raise ValueError(
            _("{name} is not a code page. Try cp852 for Czech, or gbk for Chinese.", name=code_page)
        ) from None


class _Opener:
    def __init__(self, course: Course, code_page: str | None, stack: ExitStack) -> None:
        self._course, self._code_page, self._stack = course, code_page, stack

    def downloads(self, source: Path, out: Path | None) -> list[Download]:
        if not source.exists():
            raise ValueError(_("There is no file or folder called {path}.", path=source))
        whole = listing.tidy(source.absolute().as_posix() if source.is_file() else "")
        if source.is_dir():
            files = listing.within_limits(listing.files_in_folder(source, out), str(source))
            name = listing.tidy(source.resolve().name).name
            found = self._in_files(files, name, name)
        elif (file := listing.on_disk(source, PurePosixPath(whole.name))).is_zip or (
            source.suffix.lower() not in (".docx", ".xlsx") and zipfile.is_zipfile(source)
        ):
            found = self._in_zip(file)
        else:
            found = self._in_files([file], file.name, "", around=whole.parent.name)
        if not any(download.students for download in found):
            raise ValueError(_("{path} holds no notebooks.", path=source))
        return found

    def _in_zip(self, file: File) -> list[Download]:
        members, notes = self._members(file)
        found = self._in_files(
            listing.within_limits(members, file.name), str(file.path), stem(file.name)
        )
        found[0].notes += notes
        return found

    def _members(self, file: File) -> tuple[list[File], list[Note]]:
        """A Mac writes the names in UTF-8 and Windows in its code page, and neither says so."""
        code_page = self._code_page or CODE_PAGES.get(self._course.language, ANY_BYTES)
        for encoding in [code_page] if self._code_page else ["utf-8", code_page]:
            try:
                members = self._stack.enter_context(files_in_zip(file, encoding))
            except UnicodeError:
                continue
            if encoding == "utf-8" or self._code_page:
                return members, []
            if not any(_GARBLED.search(str(each.path)) for each in members):
                words = Text(
                    "The names in {file} were read in the code page {code_page}. If they look "
                    "wrong, name another with --code-page.",
                    file=file.name,
                    code_page=code_page,
                )
                return members, [Note("code-page", words)]
        raise ValueError(
            _(
                "The names in {file} are not in the code page {code_page}. Add --code-page cp852 "
                "if a Czech Windows made the zip, or --code-page gbk if a Chinese one did.",
                file=file.name,
                code_page=code_page,
            )
        )

    def _in_files(
        self, files: list[File], source: str, name: str, around: str = ""
    ) -> list[Download]:
        """`name` may be a student's. `around` counts only if a platform has made it."""
        left = [file for file in files if not file.ignored]
        found, left = _from_platforms(left, source, around or name)
        for file in [file for file in left if file.is_zip]:
            if self._is_download(file):
                found += self._in_zip(file)
                left.remove(file)
        if found:
            _require_whole_zips(left)
        students = ByHand(self._course).students(left, "" if found else name)
        if students or not found:
            found.append(_by_hand(source, students))
        taken = {file.path for student in students for file in student.files}
        found[0].strays += [
            (str(each.path), NOBODYS_FILE) for each in left if each.path not in taken
        ]
        for file in files:
            if file.ignored in (listing.SYSTEM_FILE, listing.SOFTWARE):
                found[0].hidden.append((str(file.path), file.ignored))
            elif file.ignored:
                found[0].strays.append((str(file.path), file.ignored))
        return found

    def _is_download(self, file: File) -> bool:
        """A zip among the files is a whole class, or one student's work."""
        try:
            with files_in_zip(file, ANY_BYTES) as members:
                inside = [each for each in members if not each.ignored]
                return any(platform.read(inside) for platform in PLATFORMS) or ByHand(
                    self._course
                ).is_class(inside, stem(file.name))
        except (Unusable, MachineFault):
            return False


def _require_whole_zips(files: list[File]) -> None:
    """Beside other downloads, a damaged zip is one more of them, and no student."""
    for file in files:
        if file.is_zip and len(file.path.parts) == 1:
            with files_in_zip(file, ANY_BYTES):
                pass


def _from_platforms(files: list[File], source: str, name: str) -> tuple[list[Download], list[File]]:
    """The downloads that platforms have made, and the files that are left."""
    found: list[Download] = []
    while files:
        platform, owned = _best_reading(files)
        if not owned and not found and name:
            # The platform's name for a student may be that of the folder itself.
            platform, owned = _best_reading([replace(f, path=name / f.path) for f in files])
            owned = [
                replace(each, file=replace(each.file, path=each.file.path.relative_to(name)))
                for each in owned
            ]
            owned = [replace(each, folder=()) for each in owned]
        if not owned:
            break
        found += _gathered(platform, owned, source)
        taken = {one.file.path for one in owned}
        files = [file for file in files if file.path not in taken]
    return found, files


def _best_reading(files: list[File]) -> tuple[Platform, list[Owned]]:
    readings = [(platform, platform.read(files)) for platform in PLATFORMS]
    return max(readings, key=lambda reading: len(reading[1]))


def _gathered(platform: Platform, owned: list[Owned], source: str) -> list[Download]:
    folders: dict[tuple[str, ...], dict[tuple[str, str], Student]] = defaultdict(dict)
    for one in owned:
        if new := one.student:
            student = folders[one.folder].setdefault((new.name, new.number), new)
            student.late |= new.late
            student.files.append(one.file)
    found = [
        Download("/".join((source, *folder)), platform.id, platform.title, list(students.values()))
        for folder, students in folders.items()
    ]
    others = (one.file for one in owned if not one.student and looks_like_work(one.file))
    found[0].hidden += [(str(file.path), Text("not turned in")) for file in others]
    return found


def _by_hand(source: str, students: list[Student]) -> Download:
    in_folders = any(
        student.name in file.path.parts[:-1] for student in students for file in student.files
    )
    kind = "one-student" if len(students) == 1 else "folders" if in_folders else "files"
    download = Download(source, kind, _BY_HAND[kind], students)
    if nameless := sum(NAMELESS in student.notes for student in students):
        words = Plural(
            "{count} file does not say whose it is, and has a row of its own. Name it after the "
            "student, or put it in a folder with the student's name.",
            "{count} files do not say whose they are, and each has a row of its own. Name them "
            "after the students, or put them in folders with the students' names.",
            nameless,
        )
        download.notes.append(Note("nameless", words))
    return download
