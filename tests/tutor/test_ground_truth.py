"""Right answers are broken in known places, and each claim of the check is held to that."""

import random
from collections import Counter

import pytest
from answers_staged import PROGRAMS
from answers_styles import STYLES
from mutations import DELETED, ONE, TWO, mutants, untruths, where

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
