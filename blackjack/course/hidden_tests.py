"""A task's secret inputs as nbgrader's hidden tests, which it keeps from students."""

from typing import Any

from blackjack.course.folder import course_here
from blackjack.course.task_data import task_from_text, task_to_text
from blackjack.tutor.checking import explained
from blackjack.tutor.exercise import Exercise


def hidden_tests(task: Exercise) -> str:
    """The lines to put below the task's check."""
    return f"""### BEGIN HIDDEN TESTS
from blackjack.course.hidden_tests import require_unseen
require_unseen({task.name}, {task_to_text(task, with_secrets=True)!r})
### END HIDDEN TESTS"""


def require_unseen(answer: Any, recorded: str) -> None:
    task = task_from_text(recorded)
    result = explained({**course_here().known, task.name: task}, task.name, answer)
    assert result.passed, result.message
