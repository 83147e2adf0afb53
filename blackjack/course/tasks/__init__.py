"""Every exercise, in the order of the sheets. Importing a sheet's module registers its own."""

from blackjack.course.tasks import sheet1, sheet2, sheet3, sheet4  # noqa: F401
from blackjack.tutor.exercise import REGISTERED, Exercise

EXERCISES: dict[str, Exercise] = dict(sorted(REGISTERED.items(), key=lambda item: item[1].sheet))
SHEETS = sorted({exercise.sheet for exercise in EXERCISES.values()})


def exercises_of(sheet: int) -> list[Exercise]:
    return [exercise for exercise in EXERCISES.values() if exercise.sheet == sheet]


def shipped_tasks() -> dict[str, Exercise]:
    return dict(EXERCISES)
