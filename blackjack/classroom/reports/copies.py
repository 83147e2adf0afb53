"""Finds sheets that are alike beyond what the tasks force, and answers from the kit's module.

Only a fingerprint that few students have is evidence, so only those are looked up: the work grows
with the size of the class, not with the number of pairs.
"""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, pairwise

from blackjack.cells import Cell, read_cells
from blackjack.classroom.gradebook.entries import Sheet
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.handout.sheets import BEGIN
from blackjack.classroom.reports.fingerprints import Shape, definitions_in, shapes_of
from blackjack.course.course import Course
from blackjack.course.material import notebooks_in
from blackjack.words import _

SHORT = 30  # tokens. Everyone writes a shorter answer alike.
ALIKE = 0.75  # the share of their fingerprints that two alike answers have in common
EVIDENCE = 50  # rare fingerprints in alike answers, from which on a pair is listed
IN_SOLUTION = 0.25  # the weight of a fingerprint that the solutions have
MESSAGE = 4  # the weight of a message of the students' own
IDENTICAL = 150  # tokens. Sheets with so many, the same down to the messages, are listed.
FROM_KIT = 8  # fingerprints that the kit's function has and the solutions have not
MOST_WITH_CODE = 40
SMALL_GROUP = 5

Shapes = dict[str, Shape]  # of one sheet, by task


@dataclass
class Copy:
    title: str
    left: str
    right: str
    answers: list[tuple[str, str, str]]  # the task, and the code on each side


class Taught:
    """What anyone may write, because the course leads there."""

    def __init__(self, course: Course) -> None:
        self.weights: dict[int, float] = {}  # by fingerprint
        self.docstrings: set[str] = set()
        for cell in (each.source for each in cells_of_course(course) if each.is_code):
            weight = IN_SOLUTION if BEGIN.strip() in cell else 0  # the rest, students are given
            for shape in (each.shape for each in definitions_in(cell)):
                self.docstrings |= shape.docstrings
                for each in shape.prints | shape.messages | {shape.whole}:
                    self.weights[each] = min(weight, self.weights.get(each, weight))

    def is_given(self, answer: Shape) -> bool:
        """All but a few of its fingerprints stand in a lesson or on the blank sheet."""
        return sum(self.weights.get(each) != 0 for each in answer.prints) < 0.1 * answer.length


def cells_of_course(course: Course) -> list[Cell]:
    cells = []
    for folder in ("solutions", "notebooks"):
        for path in notebooks_in(folder, course.folder):
            with suppress(OSError, ValueError):  # it has taught nothing
                cells += read_cells(path)
    return cells


class KitFunctions:
    """The module that students get holds working answers to the kit's own sheets."""

    def __init__(self, course: Course, taught: Taught) -> None:
        self._taught = taught
        files = course.subject.answer_files
        found = (definitions_in(file.read_text(encoding="utf-8")) for file in files)
        self._shapes = {each.code: each.shape for some in found for each in some}

    def source_of(self, answer: Shape) -> str:
        """The function that this answer is a copy of, or ""."""
        for code, shape in self._shapes.items():
            shared = answer.prints & shape.prints
            if (answer.docstrings & shape.docstrings) - self._taught.docstrings or (
                len(shared) >= ALIKE * len(shape.prints)
                and len(shared - self._taught.weights.keys()) >= FROM_KIT
            ):
                return code
        return ""


def alike_pairs(sheets: list[Shapes], taught: Taught) -> list[tuple[int, int, list[str]]]:
    """The two positions and the alike tasks of each pair, the most alike first."""
    long = [{task: s for task, s in each.items() if s.length >= SHORT} for each in sheets]
    twins = defaultdict(list)
    for n, shapes in enumerate(long):
        is_long = sum(s.length for s in shapes.values() if not taught.is_given(s)) >= IDENTICAL
        twins[frozenset((t, s.whole) for t, s in shapes.items()) if is_long else n].append(n)
    pairs = [(a, b, list(long[b])) for group in twins.values() for a, b in _pairs_in(group)]
    distinct = [group[0] for group in twins.values()]
    evidence: Counter[tuple[int, int]] = Counter()
    tasks = defaultdict(list)
    for task in dict.fromkeys(task for shapes in long for task in shapes):
        answers = {n: long[n][task] for n in distinct if task in long[n]}
        for pair, weight in _shared_and_rare(answers, taught).items():
            one, other = (answers[n].prints for n in pair)
            if 2 * len(one & other) >= ALIKE * (len(one) + len(other)):
                evidence[pair] += round(weight)
                tasks[pair].append(task)
    return pairs + [(*pair, tasks[pair]) for pair, sum in evidence.most_common() if sum >= EVIDENCE]


def _pairs_in(group: list[int]) -> list[tuple[int, int]]:
    """Each with each, so that nobody looks like the source. Too many for that stand in a chain."""
    return list(combinations(group, 2) if len(group) <= SMALL_GROUP else pairwise(group))


def _shared_and_rare(answers: dict[int, Shape], taught: Taught) -> dict[tuple[int, int], float]:
    few = min(max(4, len(answers) // 5), 10)
    # The larger the class, the more it means that only a few have the very same answer.
    whole = 2 * math.log2(max(1, len(answers) / 4))
    holders: dict[tuple[int, float], list[int]] = defaultdict(list)
    for n, shape in answers.items():
        for weight, prints in (
            (1, shape.prints),
            (MESSAGE, shape.messages),
            (whole, [shape.whole]),
        ):
            for each in prints:
                holders[each, weight].append(n)
    shared: dict[tuple[int, int], float] = defaultdict(float)
    for (each, weight), some in holders.items():
        for pair in combinations(some, 2) if len(some) <= few else ():
            shared[pair] += taught.weights.get(each, weight)
    return shared


def find_copies(book: Gradebook, record: Record) -> list[Copy]:
    taught = Taught(book.course)
    kit = KitFunctions(book.course, taught)
    copies: list[Copy] = []
    for number in book.formats:
        counted = [(row, sheet) for row in book.rows if (sheet := row.sheets[number].counted)]
        copies += _of_one_sheet(counted, book.course, record, taught, kit)
    return copies


def _of_one_sheet(
    counted: list[tuple[Row, Sheet]],
    course: Course,
    record: Record,
    taught: Taught,
    kit: KitFunctions,
) -> list[Copy]:
    def code(n: int) -> dict[str, str]:
        return dict(record.work(counted[n][1]).get("code", {}))

    shapes = [shapes_of(code(n), course.known) for n in range(len(counted))]
    copies: list[Copy] = []
    for one, other, tasks in alike_pairs(shapes, taught):
        (left, sheet), (right, twin) = counted[one], counted[other]
        if sheet.digest == twin.digest and _are_a_group(left, right, sheet):
            continue
        title = _(
            "Sheet {number}: {one} and {other}",
            number=sheet.number,
            one=left.name,
            other=right.name,
        )
        shown = tasks if len(copies) < MOST_WITH_CODE else []
        answers = [(task, code(one)[task], code(other)[task]) for task in shown]
        copies.append(Copy(title, left.name, right.name, answers))
    for n, (row, sheet) in enumerate(counted):
        sources = {task: source for task, s in shapes[n].items() if (source := kit.source_of(s))}
        if sources:
            title = _(
                "Sheet {number}: {name} and the kit's own module",
                number=sheet.number,
                name=row.name,
            )
            shown = list(sources) if len(copies) < 2 * MOST_WITH_CODE else []
            answers = [(task, code(n)[task], sources[task]) for task in shown]
            copies.append(Copy(title, row.name, "blackjack", answers))
    return copies


def _are_a_group(one: Row, other: Row, sheet: Sheet) -> bool:
    """The platform has one file for both."""
    first, second = (
        {(file.download, file.path) for file in row.files if file.digest == sheet.digest}
        for row in (one, other)
    )
    return bool(first & second)
