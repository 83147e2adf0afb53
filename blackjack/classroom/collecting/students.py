"""A student as one download shows them."""

from dataclasses import dataclass, field

from blackjack.classroom.collecting.files import File
from blackjack.classroom.collecting.notes import Note


@dataclass
class Student:
    name: str
    number: str = ""  # the platform's, which tells namesakes apart
    stable: bool = False  # the number is the same in every assignment
    login: str = ""
    late: bool = False
    group: bool = False  # the name and the number are a group's
    anonymous: bool = False
    named: bool = True  # False if the name is a file's, and says nothing of whose it is
    files: list[File] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
