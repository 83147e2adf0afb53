"""Takes the teacher's marks and comments into the record."""

import re
from collections import defaultdict

from blackjack.classroom.gradebook.columns import (
    OF_THE_TERM,
    SAME_AS,
    as_number,
    one_line,
)
from blackjack.classroom.gradebook.edits import REMARKS, Edit, is_same
from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.marks import ADDED, Gradebook, Row, sheet_heading
from blackjack.classroom.gradebook.record import Record
from blackjack.course.course import Course, Score
from blackjack.words import _

NOBODY, REMOVE = "nobody", "remove"  # words for the column "same as"
_COMMENTS = ("comment", "note", REMARKS)
_WORDS = ("student", "grade", SAME_AS, *_COMMENTS)


def take_edits(edits: list[Edit], record: Record, course: Course) -> list[str]:
    """Call this in a transaction. It returns warnings, and raises ValueError for a wrong cell."""
    by_student: dict[int, dict[str, Edit]] = defaultdict(dict)
    for edit in edits:
        _require_number(edit)
        _require_agreement(by_student[edit.member.id].setdefault(edit.heading, edit), edit)
    book = Gradebook(record, course)
    warnings = []
    for student, own in by_student.items():
        if student in book.by_id:
            row = book.by_id[student]
            warnings += _take_marks(own, row, book)
            _take_words(own, row, book)
            record.save_member(row.member)
    members = {member.id: member for member in record.members()}
    for student, own in by_student.items():
        if SAME_AS in own and own[SAME_AS].text:
            _settle(own[SAME_AS], members[student], members, record)
    return warnings


def _refusal(edit: Edit, problem: str) -> ValueError:
    place = _(
        '{path}, row {line} ({name}), column "{column}":',
        path=edit.path,
        line=edit.line,
        name=edit.member.name,
        column=edit.heading.removeprefix(ADDED),
    )
    return ValueError(f"{place} {problem}")


def _require_number(edit: Edit) -> None:
    is_mark = edit.heading not in _WORDS and not edit.heading.startswith(ADDED)
    number = as_number(edit.text)
    if is_mark and edit.text and (number is None or number < 0):
        problem = _(
            '"{text}" is not a number of points. If Excel has made a date of it, type 1,5 for 1.5, '
            'or the other way round. Words go under "comment".',
            text=edit.text,
        )
        raise _refusal(edit, problem)


def _require_agreement(first: Edit, second: Edit) -> None:
    if not is_same(first.text, second.text) and not is_same(second.text, first.text):
        problem = _(
            'It says "{text}", but row {line} of {file} says "{other}". Make them agree.',
            text=second.text,
            line=first.line,
            file=first.path.name,
            other=first.text,
        )
        raise _refusal(second, problem)


def _take_marks(edits: dict[str, Edit], row: Row, book: Gradebook) -> list[str]:
    """From the tasks up to the grade, since each is worked out from those before it."""
    typed, warnings = row.member.typed, []
    sheets = [sheet_heading(number) for number in book.course.sheets]
    if "total" in edits and len(book.formats) == 1:
        # With one sheet, the total is that sheet's points, and so it reaches the platform.
        edits.setdefault(sheet_heading(*book.formats), edits["total"])
    for heading in (*book.course.known, *sheets, *OF_THE_TERM):
        if heading not in edits:
            continue
        typed.pop(heading, None)
        book.add_up(row)
        number = as_number(edits[heading].text)
        own, most = _worked_out(heading, row, book.course)
        if number is None or (own is not None and abs(number - own) < 1e-6):
            continue  # the kit's own mark is back
        if heading in ("total", "bonus"):
            if own is None:
                problem = _("A sheet is not marked yet. Type the points under that sheet.")
                raise _refusal(edits[heading], problem)
            typed[heading] = round(number - own, 6)
        else:
            typed[heading] = number
        if most is not None and number > most:
            problem = _(
                "{points:g} is more than the full {most:g}. It counts until you change it.",
                points=number,
                most=most,
            )
            warnings.append(str(_refusal(edits[heading], problem)))
    book.add_up(row)
    return warnings


def _worked_out(heading: str, row: Row, course: Course) -> tuple[float | None, float | None]:
    """What the cell holds without the teacher, and the most that it can be."""
    if heading in course.known:
        mark = row.sheets.get(course.known[heading].sheet)
        return mark.checked.get(heading) if mark else None, course.worth(heading)
    if heading == "percent":
        return row.percent and round(row.percent, 1), 100
    scores: dict[str, Score | None] = {sheet_heading(n): m.added_up for n, m in row.sheets.items()}
    score = row.added_up if heading in OF_THE_TERM else scores.get(heading)
    if not score:
        return None, None
    return (score.bonus, None) if heading == "bonus" else (score.points, score.most)


def _take_words(edits: dict[str, Edit], row: Row, book: Gradebook) -> None:
    member = row.member
    comment = member.typed.get("comment", "")
    for heading, edit in edits.items():
        if heading == "student":
            member.name = one_line(edit.text)
            member.names.append(member.name)
        elif heading in ("grade", "comment") or heading.startswith(ADDED):
            member.typed.pop(heading, None)
            book.add_up(row)
            if edit.text and not (heading == "grade" and edit.text == row.grade):
                member.typed[heading] = edit.text
    for heading in ("note", REMARKS):
        own = _own_words(edits[heading]) if heading in edits else ""
        if own not in member.typed.get("comment", ""):
            member.typed["comment"] = f"{member.typed.get('comment', '')}\n{own}".strip()
    if member.typed.get("comment", "") != comment:
        member.comment_sheets = list(book.formats)


def _own_words(edit: Edit) -> str:
    """What was typed into a note, without the sentences that stood there."""
    text = " ".join(edit.text.split())
    before = " ".join(edit.before.split())
    for sentence in [before, *re.split(r"(?<=[.。]) ", before)]:
        letters = (re.escape(each) if each.isascii() else f"[{each}?]" for each in sentence)
        text = re.sub("".join(letters), "", text, count=1)
    return "" if text.strip() in before else " ".join(text.split()).lstrip(";, ")


def _settle(edit: Edit, member: Member, members: dict[int, Member], record: Record) -> None:
    word = " ".join(edit.text.split()).casefold()
    if word in (NOBODY, REMOVE):
        member.could_be, member.removed = [], word == REMOVE
        record.save_member(member)
        return
    named = [key for key, each in members.items() if each.name.casefold() == word]
    if not named or named == [member.id]:
        problem = _(
            'No other row is called "{text}". Write a name as it stands under "student", '
            'or "nobody", or "remove".',
            text=edit.text,
        )
        raise _refusal(edit, problem)
    moved = record.facts("moved")
    member, other = (members[row_now(each, moved)] for each in (member.id, named[0]))
    if member is not other:  # each of the two rows may name the other
        _merge(edit, member, other)
        record.move(member.id, other.id)
        record.save_member(other)


def row_now(student: int, moved: dict[str, int]) -> int:
    """The row that holds a student's work, after any merging."""
    while str(student) in moved:
        student = moved[str(student)]
    return student


def _merge(edit: Edit, member: Member, into: Member) -> None:
    for heading, value in member.typed.items():
        if heading == "comment" and into.typed.get(heading, value) != value:
            into.typed[heading] += f"\n{value}"
        elif into.typed.setdefault(heading, value) != value:
            problem = _(
                'You have typed different things under "{column}" in the two rows. Empty one.',
                column=heading.removeprefix(ADDED),
            )
            raise _refusal(edit, problem)
    into.names += member.names
    into.logins += member.logins
    into.comment_sheets += member.comment_sheets
    into.could_be = [other for other in into.could_be if other != member.id]
    into.old_note = f"{into.old_note} {member.old_note}".strip()
    into.off_roster = into.off_roster and member.off_roster
    for kind, numbers in member.numbers.items():
        into.numbers.setdefault(kind, []).extend(numbers)
