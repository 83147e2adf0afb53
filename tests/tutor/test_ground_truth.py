"""Right answers are broken in known places, and each claim of the check is held to that."""

import random
from collections import Counter

import pytest
from answers_staged import PROGRAMS
from answers_styles import STYLES
from mutations import DELETED, ONE, TWO, mutants, untruths, where
from students import COURSE, sheet_with

ANSWERS = [*PROGRAMS, *STYLES[::4]]  # benchmarks/lines.py takes them all, and more of each


@pytest.mark.slow
@pytest.mark.parametrize(("group", "share"), [(ONE, 0.8), (TWO, 0.7), (DELETED, 0.55)])
def test_nothing_untrue_is_said_and_the_line_is_mostly_found(group, share):
    outcomes, untrue = Counter(), []
    for answer in ANSWERS:
        mutant = next(mutants(*answer, group, random.Random(f"{group} {answer}")), None)
        if mutant and (result := mutant.result()) is not None:
            outcomes[where(mutant, result)] += 1
            untrue += [f"{claim}, of {mutant}" for claim in untruths(mutant, result)]
    assert not untrue
    assert outcomes.total() >= 15
    assert outcomes["that line"] >= share * outcomes.total(), outcomes


def broken(task, *changes):
    """The failure of the first right answer that has these texts, once they are replaced."""
    old, new = changes[::2], changes[1::2]
    source = next(s for name, s in STYLES + PROGRAMS if name == task and all(t in s for t in old))
    for pair in zip(old, new, strict=True):
        source = source.replace(*pair)
    return COURSE.explained(task, sheet_with(task, source)[task]).failure


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "innocent"),
    [
        (("play_game", "runde += 1", "runde = 1", "< 22 and wants", "< 22 or wants"), "< 22"),
        (
            ("my_blackjack", "<= 21 and wants", "<= 21 or wants", "dealer < 17", "dealer <= 17"),
            "21",
        ),
        (("shuffle", "cards[pos] = cards[other]", "pass"), "pos > 0"),
    ],
)
def test_an_edit_that_helps_no_more_than_another_is_no_cause(changes, innocent):
    assert innocent not in str(broken(*changes).cause)


def test_a_missing_variable_is_no_slip_for_a_built_in_function():
    failure = broken("play_round", "mine = [random_value(), random_value()]", "pass")
    assert "`mine`" in str(failure.cause) and "`min`" not in str(failure.cause)


def test_a_missing_step_is_not_said_to_leave_more_to_mend():
    failure = broken("card_value", "    punkte = card\n", "")
    assert str(failure.proof) == "This may not be the only thing to mend."


def test_a_forgotten_return_is_found_though_a_later_one_runs():
    failure = broken("Card", 'return f"{BILDER', 'f"{BILDER')
    assert (failure.mistake, failure.line) == ("missing-return", 10)
