"""Every exercise, on a blank answer, on right ones and on wrong ones."""

import pytest
from answers_right import RIGHT
from answers_wrong import WRONG
from students import EXERCISES, sheet_with, solution

from blackjack import check


def cases(answers):
    return [
        pytest.param(name, answer, id=f"{name}-{number}")
        for name in answers
        for number, answer in enumerate(answers[name])
    ]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_has_hints_and_test_answers(name):
    assert len(EXERCISES[name].hints) >= 3
    assert len(RIGHT[name]) >= 2 and len(WRONG[name]) >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_answer_is_not_started(name):
    result = check(sheet_with(name, folder="exercises")[name])
    assert result.state == "not started" and not result


@pytest.mark.parametrize(("name", "source"), cases(RIGHT))
def test_a_right_answer_passes(name, source):
    result = check(sheet_with(name, source)[name])
    assert result.passed, result.message


@pytest.mark.parametrize(("name", "case"), cases(WRONG))
def test_a_wrong_answer_gets_its_diagnosis(name, case):
    mistake, source = case
    result = check(sheet_with(name, source)[name])
    assert (result.state, result.failure.mistake) == ("not yet", mistake), result.message
    assert "blackjack/" not in result.message.replace("\\", "/")


@pytest.mark.parametrize("name", EXERCISES)
def test_a_solution_passes_while_the_rest_of_its_sheet_is_blank(name):
    result = check(sheet_with(name, solution(name), folder="exercises")[name])
    assert result.passed, result.message
