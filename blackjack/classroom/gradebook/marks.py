"""Works out the marks from the record, the course's points, and what the teacher has typed."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from blackjack.classroom.gradebook.entries import HandedIn, Member, Sheet
from blackjack.classroom.gradebook.record import Record
from blackjack.course.course import SHEET_FORMAT, Course, Score
from blackjack.course.headings import comment_heading, sheet_heading, task_heading
from blackjack.tutor.result import Result

OLD = "first release"  # how the digest of a sheet begins that was taken over from an old folder
MARKED_BY_HAND = "marked by hand"  # a kind of fact: which version a student's item was marked in


@dataclass
class SheetMark:
    """One student's mark for one sheet. None stands for "not marked yet", which is not 0."""

    number: int
    counted: Sheet | None
    checked: dict[str, float | None]  # by task, as the checks have it
    earned: dict[str, float | None]  # the same, with the teacher's marks
    by_teacher: dict[str, float]  # those marks alone
    by_hand: dict[str, float | None]  # by item
    open: list[str]  # the items that the score waits for
    so_far: Score  # without what is not marked yet
    added_up: Score | None
    score: Score | None  # the same, unless the teacher has typed the sheet's points
    is_typed: bool  # whether the teacher has given any of it
    comments: list[str]  # the teacher's, on the sheet and on its items


@dataclass
class Row:
    member: Member
    versions: list[Sheet]  # all that were handed in
    files: list[HandedIn]
    sheets: dict[int, SheetMark] = field(default_factory=dict)
    added_up: Score | None = None
    score: Score | None = None
    percent: float | None = None
    grade: str = ""

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def open(self) -> list[str]:
        return [item for mark in self.sheets.values() for item in mark.open]

    def marked_versions(self, number: int) -> list[Sheet]:
        return [sheet for sheet in self.versions if sheet.number == number and sheet.states]


class Gradebook:
    def __init__(self, record: Record, course: Course) -> None:
        self.course, self.items = course, course.hand_items
        self.task_under = {task_heading(name): task for name, task in course.tasks.items()}
        self._marked_by_hand = record.facts(MARKED_BY_HAND)
        versions, files = defaultdict(list), defaultdict(list)
        for sheet in record.sheets():
            versions[sheet.student].append(sheet)
        for file in record.files():
            files[file.student].append(file)
        self.strays = files[0]
        members = [member for member in record.members() if not member.removed]
        members.sort(key=lambda member: member.name.casefold())
        self.rows = [Row(member, versions[member.id], files[member.id]) for member in members]
        self.by_id = {row.member.id: row for row in self.rows}
        self.rows_by_name = Counter(name for member in members for name in set(member.names))
        self.formats = self._formats()
        for row in self.rows:
            self.add_up(row)

    @property
    def tasks(self) -> list[str]:
        """Those that have a column, in the order of the sheets."""
        names = {name for row in self.rows for mark in row.sheets.values() for name in mark.earned}
        return [name for name in self.course.tasks if name in names]

    def open_items(self) -> dict[str, list[Row]]:
        """Whose work the teacher has still to mark, by item."""
        waiting = {item: [row for row in self.rows if item in row.open] for item in self.items}
        return {item: rows for item, rows in waiting.items() if rows}

    def is_outdated(self, row: Row, item: str) -> bool:
        """Has the teacher marked this item in another version than the one that counts?"""
        counted = row.sheets[self.items[item].sheet].counted
        read = self._marked_by_hand.get(f"{row.member.id} {item}")
        return item in row.member.typed and bool(counted and read not in (None, counted.digest))

    def _formats(self) -> dict[int, int]:
        """The sheets that count for the class, each with its newest format.

        Whoever hands in their whole folder must not add next week's blank sheets.
        """
        handed_in = [sheet for row in self.rows for sheet in row.versions]
        worked = [s for s in handed_in if s.started or not s.states or s.digest.startswith(OLD)]
        formats: dict[int, int] = {}
        for sheet in worked or handed_in:
            formats[sheet.number] = max(sheet.format, formats.get(sheet.number, 1))
        typed = {heading for row in self.rows for heading in row.member.typed}
        for number in self.course.sheets:
            names = {task_heading(task.name) for task in self.course.tasks_of(number)}
            names |= {name for name, item in self.items.items() if item.sheet == number}
            if typed & {sheet_heading(number), *names}:
                formats.setdefault(number, SHEET_FORMAT)
        return {number: formats[number] for number in self.course.sheets if number in formats}

    def add_up(self, row: Row) -> None:
        typed = row.member.typed
        row.sheets = {number: self._mark(row, number) for number in self.formats}
        scores = [mark.score for mark in row.sheets.values() if mark.score]
        row.added_up = row.score = row.percent = None
        is_waiting = any(not sheet.states for sheet in row.versions) and not row.sheets
        if len(scores) == len(row.sheets) and not is_waiting:
            row.added_up = whole = sum_of(scores)
            # A typed total is kept as a difference, so that later sheets still add to it.
            points, bonus = (
                whole.points + typed.get("total", 0),
                whole.bonus + typed.get("bonus", 0),
            )
            row.score = replace(whole, points=points, bonus=bonus)
            row.percent = row.score.percent if whole.most else None
        row.percent = typed.get("percent", row.percent)
        grade = "" if row.percent is None else self.course.grade(Score(row.percent, 100))
        row.grade = typed.get("grade", grade)

    def _mark(self, row: Row, number: int) -> SheetMark:
        typed = row.member.typed
        counted = max(row.marked_versions(number), key=self._rank, default=None)
        checked: dict[str, float | None] = {}
        if counted:
            checked |= self.earned_by(counted)
        else:
            is_waiting = any(s.number in (0, number) and not s.states for s in row.versions)
            tasks = self.course.tasks_of(number, self.formats[number])
            checked = {task.name: None if is_waiting else 0 for task in tasks}
        by_teacher = {
            task.name: typed[heading]
            for heading, task in self.task_under.items()
            if task.sheet == number and heading in typed
        }
        earned = checked | by_teacher
        by_hand = {
            name: typed.get(name)
            for name, item in self.items.items()
            if item.sheet == number and (name in typed or item.task in ("", *earned))
        }
        tasks_score = self.course.score({name: points or 0 for name, points in earned.items()})
        so_far = sum_of([tasks_score, *(self._item_score(n, p or 0) for n, p in by_hand.items())])
        # Where nothing is handed in, there is nothing to read.
        open = [name for name, points in by_hand.items() if points is None and counted]
        is_whole = all(p is not None or self.course.tasks[n].bonus for n, p in earned.items())
        score = added_up = so_far if is_whole and not open else None
        if sheet_heading(number) in typed:
            score, open = replace(so_far, points=typed[sheet_heading(number)]), []
        is_typed = bool(by_teacher or typed.keys() & {sheet_heading(number), *by_hand})
        titles = {comment_heading(number): ""} | {comment_heading(n): f"{n}: " for n in by_hand}
        comments = [title + typed[heading] for heading, title in titles.items() if heading in typed]
        scores = so_far, added_up, score
        return SheetMark(
            number, counted, checked, earned, by_teacher, by_hand, open, *scores, is_typed, comments
        )

    def _item_score(self, name: str, points: float) -> Score:
        item = self.items[name]
        if item.task and self.course.tasks[item.task].bonus:
            return Score(bonus=points, most_bonus=item.points)
        return Score(points, item.points)

    def earned_by(self, sheet: Sheet) -> dict[str, float]:
        names = [task.name for task in self.course.tasks_of(sheet.number, sheet.format)]
        return self.course.earned(Result(n, sheet.states[n]) for n in names if n in sheet.states)

    def score_of(self, sheet: Sheet) -> Score:
        return self.course.score(self.earned_by(sheet))

    def _rank(self, sheet: Sheet) -> tuple[float, ...]:
        """Of two versions the better counts, since few downloads tell which is the later."""
        score = self.score_of(sheet)
        return score.points, score.percent, score.bonus, sheet.started, sheet.id


def sum_of(scores: list[Score]) -> Score:
    return Score(**{part: sum(vars(score)[part] for score in scores) for part in vars(Score())})
