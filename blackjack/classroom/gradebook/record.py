"""The class's record: one SQLite file, from which every spreadsheet and page is made."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from blackjack.classroom.gradebook.entries import HandedIn, Member, Sheet
from blackjack.words import _

RECORD = "gradebook.sqlite"
LOCK = ".lock"
FORMAT = 1  # SQLite's user_version. A change to the tables or the entries needs a migration.

_TABLES = (
    "students (id INTEGER PRIMARY KEY AUTOINCREMENT, entry TEXT NOT NULL)",
    "sheets (id INTEGER PRIMARY KEY, student INTEGER, number INTEGER, digest TEXT,"
    " entry TEXT NOT NULL, work TEXT, UNIQUE (student, number, digest))",
    "files (student INTEGER, path TEXT, digest TEXT, entry TEXT NOT NULL,"
    " UNIQUE (student, path, digest))",
    # Each row as a spreadsheet has shown it. What differs from that, the teacher has typed.
    "shown (key TEXT UNIQUE, student INTEGER, cells TEXT NOT NULL)",
    "facts (kind TEXT, name TEXT, value TEXT NOT NULL, UNIQUE (kind, name))",
)


class Record:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._database = database
        self._run = database.execute

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is kept, or none of it."""
        self._run("BEGIN IMMEDIATE")
        with self._database:
            yield

    def members(self) -> list[Member]:
        rows = self._run("SELECT id, entry FROM students ORDER BY id")
        return [Member(**json.loads(entry) | {"id": id}) for id, entry in rows]

    def save_member(self, member: Member) -> None:
        values = (member.id or None, json.dumps(vars(member)))
        member.id = self._run("REPLACE INTO students VALUES (?, ?)", values).lastrowid or 0

    def sheets(self, student: int | None = None) -> list[Sheet]:
        query = "SELECT id, student, entry FROM sheets"
        if student is None:
            rows = self._run(f"{query} ORDER BY id")
        else:
            rows = self._run(f"{query} WHERE student = ? ORDER BY id", (student,))
        return [Sheet(**json.loads(entry) | {"id": id, "student": who}) for id, who, entry in rows]

    def save_sheet(self, sheet: Sheet, work: dict[str, Any] | None = None) -> None:
        """The same code marked again replaces its result. What is unmarked replaces no result."""
        self._run(
            "INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (student, number, digest)"
            " DO UPDATE SET entry = excluded.entry, work = excluded.work"
            " WHERE excluded.work IS NOT NULL OR work IS NULL",
            (
                sheet.student,
                sheet.number,
                sheet.digest,
                json.dumps(vars(sheet)),
                None if work is None else json.dumps(work),
            ),
        )
        if sheet.digest:  # the file that could not be read has come after all
            self._run(
                "DELETE FROM sheets WHERE student = ? AND number IN (0, ?) AND digest = ''",
                (sheet.student, sheet.number),
            )

    def forget_unmarked(self, sheet: Sheet) -> None:
        self._run(
            "DELETE FROM sheets WHERE student = ? AND number = ? AND digest = ? AND work IS NULL",
            (sheet.student, sheet.number, sheet.digest),
        )

    def work(self, sheet: Sheet) -> dict[str, Any]:
        """The code and the results. They are read one at a time, so that memory stays flat."""
        (work,) = self._run("SELECT work FROM sheets WHERE id = ?", (sheet.id,)).fetchone()
        return dict(json.loads(work or "{}"))

    def files(self) -> list[HandedIn]:
        rows = self._run("SELECT student, entry FROM files ORDER BY rowid")
        return [HandedIn(**json.loads(entry) | {"student": who}) for who, entry in rows]

    def save_file(self, file: HandedIn) -> None:
        values = (file.student, file.path, file.digest, json.dumps(vars(file)))
        self._run("REPLACE INTO files VALUES (?, ?, ?, ?)", values)

    def shown(self, student: int) -> dict[str, dict[str, str]]:
        """Every version of a student's row, by its key, the oldest first."""
        rows = self._run("SELECT key, cells FROM shown WHERE student = ? ORDER BY rowid", [student])
        return {key: json.loads(cells) for key, cells in rows}

    def owner_of(self, key: str) -> int:
        found = self._run("SELECT student FROM shown WHERE key = ?", (key,)).fetchone()
        return int(found[0]) if found else 0

    def was_edited(self, key: str) -> bool:
        query = "SELECT 1 FROM facts WHERE kind IN (?, ?) AND name = ?"
        return bool(self._run(query, ("read grades.csv", "read grades.xlsx", key)).fetchone())

    def save_shown(self, key: str, student: int, cells: dict[str, str]) -> None:
        self._run("INSERT INTO shown VALUES (?, ?, ?)", (key, student, json.dumps(cells)))

    def facts(self, kind: str) -> dict[str, Any]:
        rows = self._run("SELECT name, value FROM facts WHERE kind = ? ORDER BY rowid", (kind,))
        return {name: json.loads(value) for name, value in rows}

    def fact(self, kind: str, name: str, otherwise: Any) -> Any:
        query = "SELECT value FROM facts WHERE kind = ? AND name = ?"
        found = self._run(query, (kind, name)).fetchone()
        return json.loads(found[0]) if found else otherwise

    def save_fact(self, kind: str, name: str, value: Any) -> None:
        self._run("REPLACE INTO facts VALUES (?, ?, ?)", (kind, name, json.dumps(value)))

    def move(self, student: int, into: int) -> None:
        """Give all of one row to another, and drop it."""
        for sheet in self.sheets(student):
            work, sheet.student = self.work(sheet), into
            self.save_sheet(sheet, work or None)
        self._run("DELETE FROM sheets WHERE student = ?", (student,))
        for table in ("files", "shown"):
            self._run(f"UPDATE OR REPLACE {table} SET student=? WHERE student=?", (into, student))
        self._run("DELETE FROM students WHERE id = ?", (student,))
        self.save_fact("moved", str(student), into)

    def prepare(self, fill: Callable[["Record"], None]) -> None:
        (found,) = self._run("PRAGMA user_version").fetchone()
        if found > FORMAT:
            message = _(
                "{path} was written by a newer version of the kit. Update the kit.",
                path=self.folder / RECORD,
            )
            raise ValueError(message)
        if not found:
            with self.transaction():
                for table in _TABLES:
                    self._run(f"CREATE TABLE {table}")
                self._run("CREATE INDEX shown_by_student ON shown (student)")
                fill(self)
                self._run(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def open_record(
    folder: Path, fill: Callable[[Record], None], say: Callable[[str], None]
) -> Iterator[Record]:
    """`fill` is called once, for a new record. A second run waits here for the first."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with (
            _lock(folder, say),
            closing(sqlite3.connect(folder / RECORD, isolation_level=None, timeout=60)) as database,
        ):
            record = Record(folder, database)
            record.prepare(fill)
            yield record
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            message = _("{path} is damaged. Put back a copy of it.", path=folder / RECORD)
        else:
            message = _(
                "{path} could not be written ({cause}). See whether its disk is full or "
                "read-only, then run the command again. The marks saved before are safe.",
                path=folder / RECORD,
                cause=error,
            )
        raise OSError(message) from error


@contextmanager
def _lock(folder: Path, say: Callable[[str], None]) -> Iterator[None]:
    """SQLite's lock on an empty file works on every system, and ends when the process does."""
    with closing(sqlite3.connect(folder / LOCK, isolation_level=None, timeout=0.3)) as lock:
        if not _take(lock):
            say(_("Another run is working in {folder}. Waiting for it to end.", folder=folder))
            while not _take(lock):
                pass
        yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
