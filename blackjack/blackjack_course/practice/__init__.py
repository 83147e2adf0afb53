"""The course's faulty functions, and its lines to put in order."""

from blackjack.blackjack_course.practice.neighbour_bugs import NEIGHBOUR_BUGS
from blackjack.blackjack_course.practice.puzzles import PUZZLES
from blackjack.blackjack_course.practice.task_bugs import TASK_BUGS
from blackjack.tutor.practice import Practice

PRACTICE = Practice(TASK_BUGS | NEIGHBOUR_BUGS, PUZZLES)
