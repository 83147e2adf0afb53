"""A platform knows assignments, and the kit knows sheets. This tells which go together."""

from collections import Counter
from collections.abc import Iterable, Sequence

from blackjack.classroom.gradebook.entries import HandedIn
from blackjack.classroom.gradebook.marks import Gradebook


def main_sheets(files: Iterable[HandedIn], book: Gradebook) -> list[int]:
    """The sheets that these files are about, without blank ones and a few students' extras."""
    worked, handed_in = set(), set()
    for file in files:
        if file.sheet in book.formats:
            handed_in.add((file.student, file.sheet))
            for sheet in book.by_id[file.student].versions:
                if sheet.digest == file.digest and (sheet.started or not sheet.states):
                    worked.add((file.student, file.sheet))
    counts = Counter(sheet for student, sheet in worked or handed_in)
    return sorted(sheet for sheet, count in counts.items() if 2 * count > max(counts.values()))


def upload_name(platform: str, sheets: Sequence[int], ending: str) -> str:
    return f"upload/sheet{'+'.join(map(str, sheets))}-{platform}-{ending}"
