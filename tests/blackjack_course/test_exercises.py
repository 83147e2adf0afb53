"""Every exercise, on a blank answer, on right ones and on wrong ones."""

import pytest
from answers_right import RIGHT
from answers_styles import STYLES
from answers_wrong import WRONG
from students import COURSE, EXERCISES, sheet_with, solution

from blackjack import check, words


def cases(answers):
    return [
        pytest.param(name, answer, id=f"{name}-{number}")
        for name in answers
        for number, answer in enumerate(answers[name])
    ]


STYLES_BY_TASK = [pytest.param(name, source, id=f"{name}-style") for name, source in STYLES]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_has_hints_and_test_answers(name):
    assert len(EXERCISES[name].hints) >= 3
    assert len(RIGHT[name]) >= 2 and len(WRONG[name]) >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_answer_is_not_started(name):
    result = check(sheet_with(name, folder="exercises")[name])
    assert result.state == "not started" and not result


@pytest.mark.slow
@pytest.mark.parametrize(("name", "source"), [*cases(RIGHT), *STYLES_BY_TASK])
def test_a_right_answer_passes(name, source):
    result = COURSE.verdict(name, sheet_with(name, source)[name])
    assert result.passed, result.message


@pytest.mark.slow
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


def outcome(name, source, language, judge):
    answer = sheet_with(name, source)[name]
    with words.speaking(language):
        result = judge(name, answer)
    return result.state, result.failure.mistake, result.line


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_gets_the_same_mistake_in_every_language(name, pseudo_language):
    assert len(words.languages()) == 4
    # A real language, and the slow search for a cause, matter only to what is typed or announced.
    has_words = name in ("wants_card", "announce_winner")
    languages = words.languages() if has_words else ["en", pseudo_language]
    judge = COURSE.check if has_words else COURSE.verdict
    for _mistake, source in WRONG[name]:
        assert len({outcome(name, source, code, judge) for code in languages}) == 1, source


@pytest.mark.parametrize("language", ["cs", "zh"])
@pytest.mark.parametrize("name", ["wants_card", "announce_winner", "my_blackjack"])
def test_english_answers_pass_in_every_language(name, language):
    assert outcome(name, "", language, COURSE.verdict)[0] == "passed"
