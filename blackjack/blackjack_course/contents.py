"""The Blackjack sheets as a student's copy knows them, which has no solutions/ to read."""

import random
from dataclasses import replace
from enum import Enum
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from blackjack.assignment.part3 import draw_with_aces
from blackjack.blackjack_course.practice import PRACTICE
from blackjack.course.course import Subject
from blackjack.course.material import PACKAGE
from blackjack.course.task_file import decorated, task_with_code
from blackjack.game.rules import RULE_NAMES, SWITCHES, Rules
from blackjack.tutor.exercise import Exercise
from blackjack.words import Text

# Each has a file of its name in tasks/.
SHEETS = {
    1: [
        "random_card()",
        "card_value(card)",
        "random_value()",
        "dealer_must_draw(total)",
        "winner(player_total, dealer_total)",
        "announce_winner(player_total, dealer_total)",
        "wants_card()",
        "play_round()",
    ],
    2: [
        "new_deck()",
        "is_in_deck(deck, card)",
        "update_deck(deck, card)",
        "draw_card(deck)",
        "play_deck_round(deck)",
    ],
    3: [
        "cards_left(deck)",
        "cards_played(deck)",
        "may_draw(deck)",
        "draw_or_refill(deck)",
        "play_game(deck, rounds)",
        "my_blackjack()",
        "choose_ace_value()",
        "hand_total(cards)",
        "play_ace_round(deck)",
        "should_hit(total, dealer_card, soft)",
    ],
    4: [
        "Card(rank, suit)",
        "make_deck()",
        "shuffle(cards)",
        "ask_player_count()",
        "table_result(player_total, dealer_total)",
        "Table(names, cards)",
    ],
}
# The second is where files that are written with `@exercise` may also lie.
_FOLDERS = ("blackjack_course/tasks", "course/tasks")


@cache
def subject() -> Subject:
    tasks = {task.name: replace(task, module="blackjack") for task in _tasks()}
    in_module = {name: task.right for name, task in tasks.items() if task.sheet < 4 and task.right}
    others = {"random": random, "Enum": Enum, "Rules": Rules, "draw_with_aces": draw_with_aces}
    compared = {"player", "dealer", "tie", *RULE_NAMES, *SWITCHES, *sum(SWITCHES.values(), ())}
    title = Text("Learn Python with Blackjack")
    answer_files = tuple(sorted((PACKAGE / "assignment").glob("*.py")))
    return Subject(title, tasks, in_module | others, frozenset(compared), PRACTICE, answer_files)


def _tasks() -> list[Exercise]:
    files = {
        each.name: vars(import_module(f"blackjack.{folder.replace('/', '.')}.{each.name}"))
        for folder in _FOLDERS
        for each in iter_modules([str(PACKAGE / folder)])
    }
    tasks = [
        replace(task, number=number)
        for sheet, calls in SHEETS.items()
        for number, call in enumerate(calls, 1)
        if (task := task_with_code(call, sheet, files.pop(call.partition("(")[0])))
    ]
    tasks += filter(None, map(decorated, files.values()))
    return sorted(tasks, key=lambda task: (task.sheet, task.number))
