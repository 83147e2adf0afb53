"""Whatever happens in a term, in any order: typed marks are kept, and no total changes unsaid."""

import io
import re
import shutil
import tempfile
from contextlib import redirect_stdout, suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch

from grading_helpers import (
    DEALER,
    NEW_DECK,
    VALUE,
    WRONG_DEALER,
    grade,
    gradebook,
    moodle,
    notebook,
    report,
    save_table,
    type_in,
)
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from blackjack.classroom.gradebook.record import Record

NAMES = ["Ida", "Jiří", "Ota", "王伟"]
WORK = [
    notebook(VALUE),
    notebook(VALUE, DEALER),
    notebook(WRONG_DEALER),
    notebook(NEW_DECK, sheet=2),
    b"",
]
COURSES = [
    "",
    "[points]\ncard_value = 3",
    'leave_out = ["dealer_must_draw"]',
    "[by_hand]\ntalk = { sheet = 1, points = 2 }",
]
students = st.lists(st.sampled_from(NAMES), min_size=1, unique=True)
# How many more things a run saves before it is killed.
deaths = st.none() | st.integers(0, 25)


class Killed(BaseException):
    pass


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.out, self.course = self.folder / "marks", self.folder / "course"
        self.course.mkdir()
        self.typed = {}  # by student and heading
        self.totals, self.said = {}, ""  # at the last run that ended, and since then
        self.values = count(1)

    def teardown(self):
        shutil.rmtree(self.folder)

    @initialize()
    def first_sheet(self):
        self.change_course("")
        self.hand_in(NAMES[:2], WORK[0], None)

    @rule(settings=st.sampled_from(COURSES))
    def change_course(self, settings):
        (self.course / "course.toml").write_text(settings, encoding="utf-8")

    @rule(names=students, work=st.sampled_from(WORK), death=deaths)
    def hand_in(self, names, work, death):
        sheets = {f"{name}_{NAMES.index(name) + 1}": work for name in names}
        self.run(death, grade, moodle(self.folder / "a.zip", sheets), self.out)

    @rule(names=students, death=deaths)
    def give_roster(self, names, death):
        roster = save_table(self.folder / "class.csv", [["name"], *([name] for name in names)])
        self.run(death, report, self.out, "--roster", roster)

    @rule(
        name=st.sampled_from(NAMES[:2]),
        heading=st.sampled_from(["winner", "card_value", "comment"]),
        file=st.sampled_from(["grades.csv", "grades.xlsx"]),
        death=deaths,
    )
    def type_a_mark(self, name, heading, file, death):
        if (name, heading) in self.typed and self.said:
            self.run(None, report, self.out)  # or the two files could disagree
        self.typed[name, heading] = value = f"0.{next(self.values):02}1"
        type_in(self.out / file, name, {heading: value})
        self.run(death, report, self.out)

    def run(self, death, command, *arguments):
        saves, save_fact, save_sheet = count(), Record.save_fact, Record.save_sheet

        def dying(save):
            def save_or_die(*values):
                if next(saves) == death:
                    raise Killed
                save(*values)

            return save_or_die

        status, said = None, io.StringIO()
        mortal = {"save_fact": dying(save_fact), "save_sheet": dying(save_sheet)}
        with patch.multiple(Record, **mortal), redirect_stdout(said), suppress(Killed):
            status = command(*arguments, "--course", self.course)
        self.said += said.getvalue()
        if status is not None:
            assert status == 0
            self.look_at_the_gradebook()

    def look_at_the_gradebook(self):
        rows = gradebook(self.out)
        assert {(name, heading): rows[name][heading] for name, heading in self.typed} == self.typed
        for name, total in self.totals.items():
            if rows[name]["total"] != total:
                assert re.search(rf"^  {name}: .*total|^Sheet \d is new", self.said, re.MULTILINE)
        self.totals, self.said = {name: row["total"] for name, row in rows.items()}, ""


def test_any_order_of_events(quick_checks):
    run_state_machine_as_test(Term, settings=settings(max_examples=12, stateful_step_count=10))
