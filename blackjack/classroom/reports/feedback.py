"""One student's page: their code, what the check says, and the next hint."""

from blackjack.classroom.gradebook.marks import Row, Sheet
from blackjack.classroom.reports.page import bullets, page
from blackjack.course.tasks import exercises_of
from blackjack.markup import Html, join, tag
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.result import NOT_STARTED, SIGNS, paragraphs

MOST_LINES, MOST_LETTERS = 200, 300


def feedback_page(row: Row, sheets: list[Sheet]) -> bytes:
    nothing = "" if sheets else tag("p", "No sheet could be marked, so there are no points.")
    return page(f"Feedback for {row.name}", nothing, bullets(row.file_notes), *map(_sheet, sheets))


def _sheet(sheet: Sheet) -> Html:
    exercises = exercises_of(sheet.notebook.sheet)
    chips = []
    for exercise in exercises:
        state = sheet.checked.results[exercise.name].state
        label = f"{SIGNS[state]} {exercise.name}{' (bonus)' if exercise.bonus else ''}"
        chips.append(tag("span", label, class_=state.replace(" ", "-")))
    shown: set[int] = set()
    # What still needs work comes first.
    in_order = sorted(exercises, key=lambda each: sheet.checked.results[each.name].passed)
    return join(
        [
            tag("h2", f"Sheet {sheet.notebook.sheet}: {sheet.score()}"),
            tag("p", f"From {sheet.file.path.name}", class_="quiet"),
            tag("p", *chips, class_="chips"),
            bullets(sheet.notes()[:50]),
            *(_exercise(exercise, sheet, shown) for exercise in in_order),
        ]
    )


def _exercise(exercise: Exercise, sheet: Sheet, shown: set[int]) -> Html:
    result = sheet.checked.results[exercise.name]
    parts = [result.html(in_notebook=False)]
    cell = getattr(sheet.checked.answers.get(exercise.name), "cell", 0)
    if cell in shown:
        parts.append(tag("p", "Its code is in a cell shown above.", class_="quiet"))
    elif cell and result.state != NOT_STARTED:
        shown.add(cell)
        parts.append(_code(sheet.notebook.cells[cell - 1]))
    if not result.passed:
        parts.append(_next_hint(exercise, sheet.notebook.hints_seen.get(exercise.name, 0)))
    return tag("section", *parts)


def _code(cell: str) -> Html:
    lines = cell.rstrip().split("\n")
    kept = [line[:MOST_LETTERS] + "…" * (len(line) > MOST_LETTERS) for line in lines[:MOST_LINES]]
    kept += ["…"] * (len(lines) > MOST_LINES)
    return tag("pre", *(tag("span", line + "\n") for line in kept))


def _next_hint(exercise: Exercise, seen: int) -> Html:
    count = len(exercise.hints)
    number = min(seen + 1, count)
    title = tag("b", f"Hint {number} of {count}")
    return tag("div", title, paragraphs(exercise.hints[number - 1]), class_="hint")
