"""One student's files in one download."""

from dataclasses import dataclass, field

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.identity import Identity
from blackjack.classroom.collecting.notes import Note


@dataclass
class Student:
    name: str  # as the download has it, even if that is "Participant 11" or a file's
    identity: Identity
    late: bool = False
    files: list[File] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @staticmethod
    def called(name: str, *logins: str) -> "Student":
        return Student(name, Identity((name,), logins))

    @property
    def number(self) -> str:
        return self.identity.number
