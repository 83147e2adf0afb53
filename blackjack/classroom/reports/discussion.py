"""The page for the projector: the commonest mistakes, and nothing that tells whose they are."""

from dataclasses import dataclass

from blackjack.classroom.gradebook.marks import Gradebook
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.anonymous import HIDDEN, Vocabulary, anonymous
from blackjack.classroom.reports.copies import cells_of_course
from blackjack.classroom.reports.mistakes import ClassMistake, failure_in
from blackjack.classroom.reports.page import as_bytes, render
from blackjack.tutor.judges.comparison import SECRET
from blackjack.tutor.result import Failure
from blackjack.words import _

MOST_SLIDES = 8
MOST_TRIED = 10  # answers with one mistake, of which the clearest is shown


@dataclass
class _Slide:
    mistake: ClassMistake
    failure: Failure
    question: str


def discussion_page(book: Gradebook, record: Record, mistakes: list[ClassMistake]) -> bytes:
    names = (name for row in book.rows for name in row.member.known_as)
    vocabulary = Vocabulary(cells_of_course(book.course), names)
    slides: list[_Slide] = []
    for mistake in mistakes:
        if len(slides) < MOST_SLIDES and (failure := _example(mistake, record, vocabulary)):
            slides.append(_Slide(mistake, failure, _question(failure)))
    return as_bytes(render("discuss.html", slides=slides))


def _example(mistake: ClassMistake, record: Record, vocabulary: Vocabulary) -> Failure | None:
    """The one that loses least by its disguise, and then the shortest."""
    failures = (failure_in(s, mistake.task, record) for row, s in mistake.made_in[:MOST_TRIED])
    shown = [
        anonymous(failure, vocabulary)
        for failure in failures
        if failure.code and failure.only_for != SECRET  # those inputs must stay secret
    ]
    return min(shown, key=lambda each: (repr(each).count(HIDDEN), len(each.code)), default=None)


def _question(failure: Failure) -> str:
    if failure.picture:
        return _("Which results come too often, and which too rarely? Which line decides that?")
    if failure.expected and failure.got:
        return _("Follow the call line by line. Where does it go wrong, and what would you change?")
    return _("Which line leads to this? What did its author expect that line to do?")
