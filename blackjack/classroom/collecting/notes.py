"""What marking has to say beside the marks, and the two reasons why there may be no mark."""

from dataclasses import dataclass
from typing import Any

from blackjack.words import Words, from_data, to_data


@dataclass(frozen=True)
class Note:
    id: str  # stays the same in every language
    words: Words  # a whole sentence

    def __str__(self) -> str:
        return str(self.words)

    def to_data(self) -> dict[str, Any]:
        return {"id": self.id, "words": to_data(self.words)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Note":
        return Note(data["id"], from_data(data["words"]))


class Unusable(ValueError):
    """One file cannot be marked, for a cause that lies in the file."""

    def __init__(self, id: str, words: Words) -> None:
        super().__init__(words)
        self.note = Note(id, words)


class MachineFault(Exception):
    """The computer has failed, so the mark must stay empty. `str()` says why."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.note = Note("machine-fault", words)
