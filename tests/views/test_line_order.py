import ipywidgets as widgets
import pytest
from IPython.utils.capture import capture_output
from widget_helpers import click, parts, text

from blackjack import hint
from blackjack.course.folder import load_course
from blackjack.course.handed_out import for_students
from blackjack.course.material import HANDED_OUT
from blackjack.session import checker
from blackjack.tutor.trying import check_source
from blackjack.views.line_order import LineOrder
from blackjack.words import speaking

COURSE = load_course()
DEPTHS = {
    "wants_card": [1, 2, 2, 2, 3, 2, 3],
    "draw_card": [1, 1, 2, 1, 1],
    "play_round": [1, 1, 1, 1, 2, 2, 1, 2, 2, 1, 1],
}
REPLACED_BY_EXTRA = {"wants_card": 5, "draw_card": 1, "play_round": 6}


@pytest.fixture(autouse=True)
def no_hints_given(monkeypatch):
    monkeypatch.setattr(checker, "_hints_given", type(checker._hints_given)())
    monkeypatch.setattr(checker, "_puzzles", {})


def widget_of(name):
    return LineOrder(COURSE.subject.practice.puzzles[name](), COURSE.known[name], COURSE.known)


def program(widget):
    rows = parts(widget.children[3], widgets.Button)
    return [row.description[4:] for row in rows if row.layout.display != "none"]


@pytest.mark.parametrize("language", ["en", "cs", "zh"])
@pytest.mark.parametrize("name", COURSE.subject.practice.puzzles)
def test_the_lines_pass_in_every_language_and_the_extra_one_does_not(name, language):
    def passes(lines):
        body = ["    " * depth + line for depth, line in zip(DEPTHS[name], lines, strict=True)]
        source = "\n".join([f"def {COURSE.known[name].call}:", *body])
        return check_source(COURSE.known, name, source).passed

    with speaking(language):
        puzzle = COURSE.subject.practice.puzzles[name]()
        lines = list(puzzle.lines)
        assert passes(lines)
        offers = parts(widget_of(name).children[1], widgets.Button)
        assert [
            each.description[2:] for each in offers if puzzle.extra not in each.description
        ] != lines
        lines[REPLACED_BY_EXTRA[name]] = puzzle.extra
        assert not passes(lines)


def test_lines_are_added_moved_indented_and_taken_out():
    widget, draw = widget_of("draw_card"), "+ card = random_card()"
    click(widget, "↑ Up", "↓ Down", "→ Right", "Take out", "Check")
    assert "no lines yet" in text(widget)
    click(widget, "+ if not is_in_deck(deck, card):", draw, "Check")
    assert "cannot read the indents at line 3" in text(widget)
    click(
        widget, "→ Right", "+ return card", "← Left", "← Left", "+ update_deck(deck, card)", "↑ Up"
    )
    assert "Line 4, indent 1: update_deck(deck, card)" in text(widget)
    click(widget, draw, "↑ Up", "↑ Up", "↑ Up", "↑ Up", "Check")
    assert "not yet" in text(widget)
    click(widget, "✓ if not is_in_deck(deck, card):", "+ while not is_in_deck(deck, card):")
    click(widget, "✓ if not is_in_deck(deck, card):", "Take out", "Check")
    assert program(widget) == [
        "    card = random_card()",
        "    while not is_in_deck(deck, card):",
        "        card = random_card()",
        "    update_deck(deck, card)",
        "    return card",
    ]
    assert "These lines work. They earn no point here" in text(widget)


def test_it_is_the_last_hint_and_stays_when_its_cell_runs_again_after_work_on_it():
    def next_hint():
        given = hint("draw_card")
        with capture_output():
            getattr(given, "_ipython_display_", str)()
        return given[:11]

    assert [next_hint() for _ in range(4)] == [f"Hint {n} of 4" for n in (1, 2, 3, 4)]
    [widget] = checker._puzzles.values()
    click(widget, "+ return card")
    assert [next_hint() for _ in range(5)] == [f"Hint {n} of 4" for n in (4, 1, 2, 3, 4)]
    assert [*checker._puzzles.values()] == [widget]


def test_a_teacher_switches_it_off_and_the_handout_follows(tmp_path, monkeypatch):
    teacher, student = tmp_path / "teacher", tmp_path / "student"
    teacher.mkdir(), student.mkdir()
    (teacher / "course.toml").write_text("line_puzzles = false", encoding="utf-8")
    (student / HANDED_OUT).write_bytes(for_students(load_course(teacher)))
    monkeypatch.setattr(checker, "course_here", lambda: load_course(student))
    assert [hint("draw_card")[:11] for _ in range(4)] == [f"Hint {n} of 3" for n in (1, 2, 3, 1)]
    (teacher / "course.toml").write_text('line_puzzles = "no"', encoding="utf-8")
    with pytest.raises(ValueError, match="line_puzzles = false"):
        load_course(teacher)
