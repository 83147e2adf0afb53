"""Makes one row of two that belong to the same student."""

from dataclasses import replace

from blackjack.classroom.gradebook.entries import Member
from blackjack.classroom.gradebook.record import Record
from blackjack.course.headings import ADDED
from blackjack.words import _

NOBODY, REMOVE = "nobody", "remove"  # words for the column "same as"


def settle(student: int, same_as: str, members: dict[int, Member], record: Record) -> None:
    """Do what the teacher has written under "same as". `members` are those before any joining."""
    member, word = members[student], " ".join(same_as.split()).casefold()
    if word in (NOBODY, REMOVE):
        member.could_be, member.removed = [], word == REMOVE
        record.save_member(member)
        return
    named = [key for key, each in members.items() if each.name.casefold() == word]
    if not named or named == [student]:
        problem = _(
            'No other row is called "{text}". Write a name as it stands under "student", '
            'or "nobody", or "remove".',
            text=same_as,
        )
        raise ValueError(problem)
    moved = record.facts("moved")
    member, other = (members[row_now(each, moved)] for each in (student, named[0]))
    if member is not other:  # each of the two rows may name the other
        join(member, other, record)


def row_now(student: int, moved: dict[str, int]) -> int:
    """The row that holds a student's work, after any joining."""
    while str(student) in moved:
        student = moved[str(student)]
    return student


def join(member: Member, into: Member, record: Record) -> None:
    for heading, value in member.typed.items():
        if heading == "comment" and into.typed.get(heading, value) != value:
            into.typed[heading] += f"\n{value}"
        elif into.typed.setdefault(heading, value) != value:
            problem = _(
                'You have typed different things under "{column}" in the two rows. Empty one.',
                column=heading.removeprefix(ADDED),
            )
            raise ValueError(problem)
    into.learn(replace(member.identity, names=tuple(member.names)))
    into.comment_sheets += member.comment_sheets
    into.could_be = [other for other in into.could_be if other != member.id]
    into.old_note = f"{into.old_note} {member.old_note}".strip()
    into.off_roster = into.off_roster and member.off_roster
    record.move(member.id, into.id)
    record.save_member(into)
