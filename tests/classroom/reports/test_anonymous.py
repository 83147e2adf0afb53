"""Nothing on the page for the projector tells whose answer it is, and its evidence still reads."""

from dataclasses import replace

import pytest
from answers_wrong import WRONG
from hypothesis import example, given, strategies
from students import COURSE, sheet_with

from blackjack.classroom.reports.anonymous import Vocabulary, anonymous
from blackjack.classroom.reports.copies import cells_of_course
from blackjack.tutor.display import CodeLine
from blackjack.tutor.result import NOT_YET, Failure, Result

CLASS = ["Ida Král", "Will Young", "李娜", "20261234"]
HEAD = "def card_value(card):\n"


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(cells_of_course(COURSE), CLASS)


def failure_of(task, code):
    return COURSE.explained(task, sheet_with(task, code)[task]).failure


def text_of(failure):
    unfolded = tuple(replace(line, folded=False) for line in failure.code)
    return Result("", NOT_YET, replace(failure, code=unfolded)).message


@pytest.mark.parametrize(
    ("sign", "code"),
    [
        ("Pumpkin", HEAD + "    return card  # Pumpkin's"),
        ("first one", HEAD + "    return card  # the first one"),
        ("first one", HEAD + '    """By\n    the first one."""\n    return card'),
        ("first one", HEAD + '    return "the first one"'),
        ("first one", HEAD + '    return f"the first one {card}"'),
        ("first one", HEAD + '    return "You win\\nthe first one"'),
        ("first one", HEAD + '    raise ValueError("the first one")'),
        ("first one", HEAD + '    print("# the first one")'),
        ("Pumpkin", HEAD + "    totalOfPumpkin = card\n    return totalOfPumpkin"),
        ("pumpkin", HEAD + "    return pumpkin"),
        ("pumpkin", HEAD + "    return card.pumpkin"),
        ("pumpkin", HEAD + "    import pumpkin"),
        ("pumpkin", HEAD + "    return {}['pumpkin']"),
        ("pumpkin", "def pumpkin(c):\n    return c / 0\n" + HEAD + "    return pumpkin(card)"),
        ("Pumpkin", "class Pumpkin(Exception): pass\n" + HEAD + "    raise Pumpkin"),
        ("Pumpkin", "me = 'Pumpkin'\n" + HEAD + "    return me"),
        ("will", HEAD + "    will_card = card\n    return will_card"),
        ("Will", HEAD + "    return 'Will'"),
        ("kral", HEAD + "    kral = card\n    return kral"),
        ("i_k", HEAD + "    i_k = card\n    return i_k"),
        ("李娜", HEAD + "    李娜 = card\n    return 李娜"),
        ("🎃", HEAD + "    return '🎃'"),
        ("777123456", HEAD + "    return 777123456"),
        ("20261234", "number = 20261233 + 1\n" + HEAD + "    return number"),
    ],
)
def test_what_a_student_has_signed_with_is_gone(sign, code, vocabulary):
    failure = failure_of("card_value", code)
    assert sign in text_of(failure)
    shown = text_of(anonymous(failure, vocabulary))
    assert sign not in shown and "def card_value(card):" in shown


def test_a_name_is_the_same_letter_in_the_code_and_in_its_evidence(vocabulary):
    failure = failure_of("card_value", HEAD + "    # mine\n    zuzu = card\n    return zuzu + zaza")
    hidden = anonymous(failure, vocabulary)
    assert [(line.number, line.source) for line in hidden.code[1:]] == [
        (3, "    a = card"),
        (4, "    return a + b"),
    ]
    assert "name 'b' is not defined" in text_of(hidden)


@pytest.mark.parametrize("task", ["card_value", "winner", "announce_winner", "make_deck"])
def test_the_evidence_of_common_mistakes_is_whole(task, vocabulary):
    for _id, code in WRONG[task][:5]:
        failure = failure_of(task, code)
        hidden = anonymous(failure, vocabulary)
        for part in ("title", "call", "expected", "got"):
            assert str(getattr(hidden, part)) == str(getattr(failure, part))


@given(strategies.lists(strategies.sampled_from([*"'\"#\\\n{} f", '"""', " zuzu "])).map("".join))
@example("'" + "\\n" * 80 + " zuzu")
def test_no_quotes_however_broken_let_a_name_through(vocabulary, text):
    code = tuple(CodeLine(n, line) for n, line in enumerate(text.split("\n"), 1))
    assert "zuzu" not in repr(anonymous(Failure(got=text, happened=text, code=code), vocabulary))
