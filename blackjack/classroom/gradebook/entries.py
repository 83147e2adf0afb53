"""What the record keeps of a student, a sheet and a file. Words in them are untranslated data."""

from dataclasses import dataclass, field
from typing import Any

from blackjack.classroom.collecting.identity import Identity, Number
from blackjack.tutor.result import NOT_STARTED


@dataclass(eq=False)
class Member:
    """One row of the gradebook."""

    name: str  # no other row has it
    names: list[str] = field(default_factory=list)  # as downloads and rosters write it
    logins: list[str] = field(default_factory=list)
    numbers: dict[str, list[str]] = field(default_factory=dict)  # by who gave them out
    could_be: list[int] = field(default_factory=list)  # rows that may be the same person
    off_roster: bool = False
    removed: bool = False
    old_note: str = ""  # from a folder of the first release
    typed: dict[str, Any] = field(default_factory=dict)  # the teacher's own cells, by heading
    comment_sheets: list[int] = field(default_factory=list)  # marked when the comment was typed
    id: int = 0

    @property
    def identity(self) -> Identity:
        numbers = [Number(issuer, n) for issuer, some in self.numbers.items() for n in some]
        names = (*self.names, self.name) if self.names else ()
        return Identity(names, tuple(self.logins), tuple(numbers))

    @property
    def known_as(self) -> list[str]:
        """All that a page without names must hide."""
        return [self.name, *self.names, *self.logins]

    def learn(self, person: Identity) -> None:
        self.names = list(dict.fromkeys([*self.names, *person.names]))
        self.logins = list(dict.fromkeys([*self.logins, *person.logins]))
        for number in person.numbers:
            if number.value not in self.numbers.setdefault(number.issuer, []):
                self.numbers[number.issuer].append(number.value)


@dataclass(eq=False)
class Sheet:
    """One version of one sheet of one student. Its code and its results are kept apart."""

    student: int
    number: int  # 0 if the file could not be read, and nothing tells which sheet it is
    digest: str  # of its code; "" if that is not known
    file: str = ""
    format: int = 1
    language: str = "en"
    states: dict[str, str] = field(default_factory=dict)  # by task; none until it is marked
    mistakes: dict[str, list[Any]] = field(default_factory=dict)  # by task: its id and title
    notes: list[Any] = field(default_factory=list)  # for the student and the teacher
    remarks: list[Any] = field(default_factory=list)  # for the teacher: "Handed in late."
    fault: Any = ""  # why the machine could not mark it
    id: int = 0

    @property
    def started(self) -> int:
        return sum(state != NOT_STARTED for state in self.states.values())


@dataclass(eq=False)
class HandedIn:
    """One file of one download."""

    student: int  # 0 for nobody's
    path: str
    digest: str = ""  # with `sheet`, the sheet that it holds
    sheet: int = 0  # without a digest: the sheet that most of its download is about
    problem: Any = ""  # why it earns nothing
    ignored: Any = ""  # why it is nobody's work
    download: str = ""
    platform: str = ""
    owner: str = ""  # the platform's name and number for the student
    number: str = ""
