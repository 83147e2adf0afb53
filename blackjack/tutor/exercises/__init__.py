"""Every exercise, in the order of the sheets. Importing a sheet's module registers its own."""

from blackjack.tutor.exercise import REGISTERED, Exercise
from blackjack.tutor.exercises import sheet1, sheet2, sheet3, sheet4  # noqa: F401

EXERCISES: dict[str, Exercise] = dict(sorted(REGISTERED.items(), key=lambda item: item[1].sheet))
SHEETS = sorted({exercise.sheet for exercise in EXERCISES.values()})


def exercises_of(sheet: int) -> list[Exercise]:
    return [exercise for exercise in EXERCISES.values() if exercise.sheet == sheet]
